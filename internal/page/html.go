package page

import (
	"cmp"
	"errors"
	"io"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"robotsview/internal/weburl"
)

// A reference is a resource's address as the HTML has it.
type reference struct {
	address string
	kind    Kind
}

// A document collects what the elements of a page say.
type document struct {
	tags       []Tag
	references []reference
	base       string
}

func (p *Page) readHTML(body io.Reader, contentType string) error {
	limited := &io.LimitedReader{R: body, N: MaxRead}
	text, err := charset.NewReader(limited, contentType)
	if errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return err
	}
	var d document
	if err := d.read(html.NewTokenizer(text)); err != nil {
		return err
	}
	p.Cut, p.tags, p.resources = limited.N == 0, append(p.tags, d.tags...), d.resolve(p.URL)
	return nil
}

func (d *document) read(tokens *html.Tokenizer) error {
	inTemplate, previous := 0, ""
	for tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken && previous == "style" && inTemplate == 0:
			d.readStyles(token.Data)
		case token.Data == "template" && token.Type == html.StartTagToken: // a browser loads nothing in one
			inTemplate++
		case token.Data == "template" && token.Type == html.EndTagToken:
			inTemplate = max(0, inTemplate-1)
		case token.Type == html.EndTagToken:
			previous = ""
		case inTemplate == 0 && (token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken):
			previous = token.Data
			d.readElement(token)
		}
	}
	if errors.Is(tokens.Err(), io.EOF) {
		return nil
	}
	return tokens.Err()
}

var (
	preloadKinds = map[string]Kind{"style": Stylesheet, "script": Script, "font": Font, "image": Image}
	previewNames = []string{"og:image", "og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src"}
)

func (d *document) readElement(element html.Token) {
	attribute := func(name string) string {
		if at := slices.IndexFunc(element.Attr, func(a html.Attribute) bool { return a.Key == name }); at >= 0 {
			return strings.TrimSpace(element.Attr[at].Val)
		}
		return ""
	}
	word := func(name string) string { return strings.ToLower(attribute(name)) }
	d.readStyles(attribute("style"))
	switch element.Data {
	case "base":
		d.base = cmp.Or(d.base, attribute("href"))
	case "meta":
		d.tags = append(d.tags, Tag{Name: word("name"), Rules: splitRules(attribute("content"))})
		if slices.Contains(previewNames, word("property")) || slices.Contains(previewNames, word("name")) {
			d.add(PreviewImage, attribute("content"))
		}
	case "link":
		d.add(linkKind(strings.Fields(word("rel")), word("as")), attribute("href"))
		d.add(Image, sourceSet(attribute("imagesrcset"))...)
	case "script":
		if language := word("type"); language == "" || language == "module" || strings.Contains(language, "javascript") || strings.Contains(language, "ecmascript") {
			d.add(Script, attribute("src"))
		}
	case "img":
		d.add(Image, append([]string{attribute("src")}, sourceSet(attribute("srcset"))...)...)
	case "source":
		d.add(Image, sourceSet(attribute("srcset"))...)
	case "video":
		d.add(Image, attribute("poster"))
	case "iframe", "frame":
		d.add(Frame, attribute("src"))
	}
}

// linkKind returns "" for a link that is not loaded with the page.
func linkKind(relations []string, as string) Kind {
	switch {
	case slices.Contains(relations, "stylesheet"):
		return Stylesheet
	case slices.Contains(relations, "modulepreload"):
		return Script
	case slices.Contains(relations, "preload"):
		return preloadKinds[as]
	case slices.Contains(relations, "icon"):
		return Image
	default:
		return ""
	}
}

// sourceSet returns the addresses of a srcset, which may have commas in them.
func sourceSet(text string) (addresses []string) {
	const spaces = " \t\r\n\f"
	for {
		text = strings.TrimLeft(text, spaces+",")
		if text == "" {
			return addresses
		}
		end := strings.IndexAny(text+" ", spaces)
		address := text[:end]
		addresses, text = append(addresses, strings.TrimRight(address, ",")), text[end:]
		if !strings.HasSuffix(address, ",") {
			_, text, _ = strings.Cut(text, ",") // its width or density
		}
	}
}

var styleReference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)/\*.*?\*/|(@import\s*)?url\(\s*["']?([^"')]+)|(@import\s*)["']([^"']+)`)
})

func (d *document) readStyles(css string) {
	if !strings.Contains(css, "url(") && !strings.Contains(css, "@import") {
		return
	}
	for _, found := range styleReference().FindAllStringSubmatch(css, -1) {
		address := strings.TrimSpace(found[2] + found[4])
		file, _, _ := strings.Cut(strings.ReplaceAll(address, "#", "?"), "?")
		switch {
		case found[1]+found[3] != "":
			d.add(Stylesheet, address)
		case slices.Contains([]string{".woff", ".woff2", ".ttf", ".otf", ".eot"}, path.Ext(file)):
			d.add(Font, address)
		default:
			d.add(Image, address)
		}
	}
}

func (d *document) add(kind Kind, addresses ...string) {
	for _, address := range addresses {
		if kind != "" && address != "" && address[0] != '#' {
			d.references = append(d.references, reference{address, kind})
		}
	}
}

// resolve returns each resource that is a request to a server, once.
func (d *document) resolve(pageURL string) (links []Link) {
	// Browsers drop line breaks in an address.
	clean := strings.NewReplacer("\n", "", "\r", "", "\t", "", " ", "%20")
	base, _ := url.Parse(pageURL) // it has been fetched
	if declared, err := base.Parse(clean.Replace(d.base)); err == nil {
		base = declared
	}
	seen := map[reference]bool{}
	for _, r := range d.references {
		u, err := base.Parse(escapeStrayPercents(clean.Replace(r.address)))
		if err != nil || u.Scheme != "http" && u.Scheme != "https" {
			continue
		}
		u.Fragment = ""
		target, err := new(weburl.Resolver).Resolve(u.String())
		if r.address = target.Given; err == nil && !seen[r] {
			seen[r] = true
			links = append(links, Link{target, r.kind})
		}
	}
	return links
}
