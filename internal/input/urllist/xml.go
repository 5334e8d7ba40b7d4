package urllist

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"

	"robotsview/internal/input/textfile"
)

// deepest bounds the memory that nested elements can take.
const deepest = 64

func (r *reader) readXML(text *textfile.Text) error {
	if head := strings.ToLower(text.Head); !strings.Contains(head, "urlset") && !strings.Contains(head, "sitemapindex") &&
		(strings.Contains(head, "<html") || strings.Contains(head, "<!doctype html") || !strings.Contains(head, "<?xml")) {
		return errors.New("this is an HTML page, not a list of URLs")
	}
	decoder := xml.NewDecoder(text)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return input, nil // its byte order mark has seen to that
		}
		return charset.NewReaderLabel(label, input)
	}
	var root xml.Name
	located := false // the present <url> or <sitemap> has had its <loc>
	for depth := 0; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return describeXML(err)
		}
		switch element := token.(type) {
		case xml.EndElement:
			depth--
			if depth == 1 && !located {
				line, _ := decoder.InputPos()
				r.skip(line)
			}
		case xml.StartElement:
			depth++
			switch {
			case depth > deepest:
				return fmt.Errorf("the XML is nested deeper than the limit of %d", deepest)
			case depth == 1:
				root, r.Form = element.Name, map[string]string{"urlset": "a sitemap", "sitemapindex": "a sitemap index"}[element.Name.Local]
				if r.Form == "" {
					return fmt.Errorf("this is XML with the root <%s>, not a sitemap", root.Local)
				}
			case depth == 2:
				located = false
			case depth == 3 && element.Name.Local == "loc" && (element.Name.Space == root.Space || element.Name.Space == ""):
				if err := r.readLoc(decoder, element, root.Local == "sitemapindex"); err != nil {
					return err
				}
				depth, located = depth-1, true
			}
		}
	}
}

func (r *reader) readLoc(decoder *xml.Decoder, element xml.StartElement, inIndex bool) error {
	line, _ := decoder.InputPos()
	var address strings.Builder
	for {
		token, err := decoder.Token()
		switch token := token.(type) {
		case nil:
			return describeXML(err)
		case xml.CharData:
			address.Write(token)
		case xml.StartElement:
			return fmt.Errorf("line %d: <%s> holds <%s>, and not just a URL", line, element.Name.Local, token.Name.Local)
		case xml.EndElement:
			if inIndex {
				r.Sitemaps = append(r.Sitemaps, trim(address.String()))
				return nil
			}
			return r.take(line, address.String())
		}
	}
}

func describeXML(err error) error {
	switch syntax, ok := errors.AsType[*xml.SyntaxError](err); {
	case !ok:
		return err
	case strings.Contains(syntax.Msg, "unexpected EOF"):
		return fmt.Errorf("the sitemap breaks off in line %d", syntax.Line)
	case strings.Contains(syntax.Msg, "invalid UTF-8"):
		return fmt.Errorf("line %d is not valid UTF-8; save the file as UTF-8", syntax.Line)
	default:
		return fmt.Errorf("line %d is not valid XML: %s", syntax.Line, syntax.Msg)
	}
}
