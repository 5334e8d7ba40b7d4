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
	refresh    string // such as "0; url=/new"
}

// mostResources bounds the memory that one page can take. Its meta tags count too.
const mostResources = 20_000

func (d *document) isFull() bool { return len(d.references)+len(d.tags) >= mostResources }

func (p *Page) readHTML(body io.Reader, contentType, refreshHeader string) error {
	limited := &io.LimitedReader{R: body, N: MaxRead}
	text, err := charset.NewReader(limited, contentType)
	if errors.Is(err, io.EOF) {
		text = strings.NewReader("")
	} else if err != nil {
		return err
	}
	d := document{refresh: refreshHeader}
	if err := d.read(html.NewTokenizer(text)); err != nil {
		return err
	}
	p.Cut, p.tags, p.resources = limited.N == 0 || d.isFull(), append(p.tags, d.tags...), d.resolve(p.URL, d.references)
	if found := refreshTarget().FindStringSubmatch(d.refresh); found != nil {
		if to := d.resolve(p.URL, []reference{{found[1], Redirect}}); len(to) > 0 && to[0].Given != p.URL {
			p.refresh = &to[0]
		}
	}
	return nil
}

var refreshTarget = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^[\d.\s]*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)`) })

func (d *document) read(tokens *html.Tokenizer) error {
	inStyle, inert := false, 0 // a crawler that runs scripts loads nothing in a template or a noscript
	for !d.isFull() && tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		isInert := token.Data == "noscript" || token.Data == "template" && attributeOf(token, "shadowrootmode") == ""
		if token.Type == html.SelfClosingTagToken || token.Type == html.StartTagToken && isInert {
			tokens.NextIsNotRawText() // as in SVG and XHTML, where <script/> hides nothing
		}
		switch {
		case token.Type == html.TextToken && inStyle && inert == 0:
			d.readStyles(token.Data)
		case token.Type == html.StartTagToken && isInert:
			inert++
		case token.Type == html.EndTagToken && isInert:
			inert = max(0, inert-1)
		case token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken:
			if token.Data == "meta" {
				d.tags = append(d.tags, Tag{Name: strings.ToLower(attributeOf(token, "name")), Rules: splitRules(attributeOf(token, "content"))})
			}
			if inert == 0 {
				d.readElement(token)
			}
		}
		inStyle = token.Type == html.StartTagToken && token.Data == "style"
	}
	if errors.Is(tokens.Err(), io.EOF) {
		return nil
	}
	return tokens.Err()
}

func attributeOf(element html.Token, name string) string {
	if at := slices.IndexFunc(element.Attr, func(a html.Attribute) bool { return a.Key == name }); at >= 0 {
		return strings.TrimSpace(element.Attr[at].Val)
	}
	return ""
}

var (
	preloadKinds = map[string]Kind{"style": Stylesheet, "script": Script, "font": Font, "image": Image}
	previewNames = []string{"og:image", "og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src"}
)

func (d *document) readElement(element html.Token) {
	attribute := func(name string) string { return attributeOf(element, name) }
	word := func(name string) string { return strings.ToLower(attribute(name)) }
	d.readStyles(attribute("style"))
	switch element.Data {
	case "base":
		d.base = cmp.Or(d.base, attribute("href"))
	case "meta":
		if word("http-equiv") == "refresh" {
			d.refresh = cmp.Or(d.refresh, attribute("content"))
		}
		if slices.Contains(previewNames, word("property")) || slices.Contains(previewNames, word("name")) {
			d.add(PreviewImage, attribute("content"))
		}
	case "link":
		d.add(linkKind(strings.Fields(word("rel")), word("as")), attribute("href"))
		d.add(Image, sourceSet(attribute("imagesrcset"))...)
	case "script":
		if language := word("type"); language == "" || strings.HasSuffix(language, "module") || strings.Contains(language, "javascript") || strings.Contains(language, "ecmascript") {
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
		if kind != "" && address != "" && address[0] != '#' && !strings.HasPrefix(address, "data:") && !d.isFull() {
			d.references = append(d.references, reference{address, kind})
		}
	}
}

// resolve returns each resource that is a request to a server, once.
func (d *document) resolve(pageURL string, references []reference) (links []Link) {
	// Browsers drop line breaks in an address, and take a backslash for a slash.
	clean := strings.NewReplacer("\n", "", "\r", "", "\t", "", " ", "%20", `\`, "/")
	base, _ := url.Parse(pageURL) // it has been fetched
	if declared, err := base.Parse(clean.Replace(d.base)); err == nil {
		base = declared
	}
	seen := map[reference]bool{}
	for _, r := range references {
		u, err := base.Parse(escapeStrayPercents(clean.Replace(r.address)))
		if err != nil || u.Scheme != "http" && u.Scheme != "https" {
			continue
		}
		u.Fragment = ""
		target, err := new(weburl.Resolver).Resolve(u.String())
		r.address = target.Given
		if err == nil && !seen[r] {
			seen[r] = true
			links = append(links, Link{target, r.kind})
		}
	}
	return links
}
