package urllist

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"robotsview/internal/input/textfile"
	"robotsview/internal/weburl"
)

// deepest bounds the memory that nested elements can take.
const deepest = 64

// A meter fails once too much is read between two resets, which bounds what a
// decoder can hold at once.
type meter struct {
	io.Reader
	limit, taken int
}

func (m *meter) Read(p []byte) (int, error) {
	if m.taken > m.limit {
		return 0, fmt.Errorf("one element is longer than the limit of %d MiB", m.limit>>20)
	}
	n, err := m.Reader.Read(p)
	m.taken += n
	return n, err
}

// maxToken is the size of the largest piece of XML: a tag, or the text between two.
const maxToken = 2 << 20

// xmlForms are named by their root element.
var xmlForms = map[string]string{"urlset": "a sitemap", "sitemapindex": "a sitemap index", "rss": "an RSS feed", "RDF": "an RSS feed", "feed": "an Atom feed"}

// An xmlRole is what an element is to its file.
type xmlRole uint8

const (
	noRole xmlRole = iota
	pageURL
	extraURL // an image, a video or an alternate of a page
	sitemapURL
)

// xmlRoles are named by the path to the element, without namespaces.
var xmlRoles = map[string]xmlRole{
	"urlset/url/loc": pageURL, "sitemapindex/sitemap/loc": sitemapURL,
	"rss/channel/item/link": pageURL, "RDF/item/link": pageURL, "feed/entry/link": pageURL,
	"urlset/url/image/loc": extraURL, "urlset/url/link": extraURL, "urlset/url/video/content_loc": extraURL,
	"urlset/url/video/player_loc": extraURL, "urlset/url/video/thumbnail_loc": extraURL,
}

// An xmlReader reads a sitemap or a feed.
type xmlReader struct {
	*list
	options Options
	decoder *xml.Decoder
	meter   *meter
	found   *batcher[entry]
	path    []string
	site    weburl.Origin // that the present page's extras must be on
	located bool          // the present entry has had its URL
}

func openXML(text *textfile.Text, o Options) (*list, error) {
	if head := strings.ToLower(text.Head); !slices.ContainsFunc([]string{"urlset", "sitemapindex", "<rss", "<feed", "<rdf"}, func(root string) bool { return strings.Contains(head, root) }) &&
		(strings.Contains(head, "<html") || strings.Contains(head, "<!doctype html") || !strings.Contains(head, "<?xml")) {
		return nil, errors.New("this is an HTML page, not a list of URLs")
	}
	whole, err := spool(text, maxSitemap)
	if err != nil {
		return nil, err
	}
	r := &xmlReader{list: &list{closers: []io.Closer{whole}}, options: o, meter: &meter{Reader: whole.Reader(), limit: maxToken}}
	r.decoder = xml.NewDecoder(r.meter)
	r.decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return input, nil // its byte order mark has seen to that
		}
		return charset.NewReaderLabel(label, input)
	}
	r.read = func(each func(batch) bool) error {
		r.found = entries(each)
		defer r.found.flush()
		return r.readAll()
	}
	// The root tells what the file is, before anything is printed.
	for len(r.path) == 0 {
		if err := r.next(); err != nil {
			whole.Close()
			return nil, describeXML(err)
		}
	}
	return r.list, nil
}

func (r *xmlReader) readAll() error {
	for !r.found.stopped {
		if err := r.next(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return describeXML(err)
		}
	}
	return nil
}

func (r *xmlReader) token() (xml.Token, error) {
	r.meter.taken = 0
	return r.decoder.Token()
}

func (r *xmlReader) next() error {
	token, err := r.token()
	switch element := token.(type) {
	case xml.StartElement:
		return r.enter(element)
	case xml.EndElement:
		r.path = r.path[:len(r.path)-1]
		if slices.Contains([]string{"url", "sitemap", "item", "entry"}, element.Name.Local) && len(r.path) > 0 && (len(r.path) == 1 || element.Name.Local == "item") {
			if line, _ := r.decoder.InputPos(); !r.located {
				r.skip(line)
			}
			r.located = false
		}
	}
	return err
}

func (r *xmlReader) enter(element xml.StartElement) error {
	r.path = append(r.path, element.Name.Local)
	if len(r.path) == 1 {
		r.Form = xmlForms[element.Name.Local]
	}
	var role xmlRole
	if name := element.Name.Local; name == "link" || strings.HasSuffix(name, "loc") {
		role = xmlRoles[strings.Join(r.path, "/")]
	}
	line, _ := r.decoder.InputPos()
	switch {
	case r.Form == "":
		return fmt.Errorf("this is XML with the root <%.40s>, not a sitemap or a feed", element.Name.Local)
	case len(r.path) > deepest:
		return fmt.Errorf("the XML is nested deeper than the limit of %d", deepest)
	case role == noRole && element.Name.Local == "loc" && len(r.path) <= 4 && !slices.Contains(r.path, "image"):
		r.fault(line, fmt.Errorf("a <loc> stands in <%.40s>, where no crawler looks", r.path[len(r.path)-2]))
	}
	if role == noRole {
		return nil
	}
	address, err := r.addressIn(element)
	address = trim(address)
	if err != nil || address == "" {
		return err
	}
	return r.take(role, entry{line, address})
}

// addressIn reads an element whose URL is in href, or else in its text. Links of
// other kinds than to the page itself have none.
func (r *xmlReader) addressIn(element xml.StartElement) (string, error) {
	attributes := map[string]string{}
	for _, attribute := range element.Attr {
		attributes[attribute.Name.Local] = attribute.Value
	}
	if href, has := attributes["href"]; has {
		if rel := attributes["rel"]; rel != "" && rel != "alternate" {
			return "", nil
		}
		return href, nil
	}
	var text []byte
	for len(text) <= maxToken {
		token, err := r.token()
		switch token := token.(type) {
		case nil:
			return "", err
		case xml.CharData:
			text = append(text, token...)
		case xml.StartElement:
			line, _ := r.decoder.InputPos()
			return "", fmt.Errorf("line %d: <%s> holds <%.40s>, and not just a URL", line, element.Name.Local, token.Name.Local)
		case xml.EndElement:
			r.path = r.path[:len(r.path)-1]
			return string(text), nil
		}
	}
	return "", weburl.ErrTooLong
}

func (r *xmlReader) take(role xmlRole, e entry) error {
	r.located = r.located || role != extraURL
	switch {
	case role == sitemapURL && (len(r.Sitemaps) == mostSitemaps || len(e.url) > 4096):
		return fmt.Errorf("an index may name at most %d sitemaps, each in at most 4096 bytes", mostSitemaps)
	case role == sitemapURL:
		r.Sitemaps = append(r.Sitemaps, e.url)
		return nil
	case role == pageURL && r.options.Site == "":
		r.site = siteOf(e.url)
	}
	if !r.options.seen.isNew(e.url) {
		r.repeats++
		return nil
	}
	if site := cmp.Or(r.options.Site, r.site); role == extraURL && !r.options.AllSites && site != "" && cmp.Or(siteOf(e.url), site) != site {
		r.OtherSites++
		return nil
	}
	r.found.add(e, len(e.url))
	return nil
}

func siteOf(address string) weburl.Origin {
	target, _ := new(weburl.Resolver).Resolve(address) // a bad one is reported with its row
	return target.Origin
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
