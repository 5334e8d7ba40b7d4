package crawler

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"

	"robotsview/internal/ascii"
	"robotsview/robots"
)

// A Directory finds the crawler in a User-Agent header. It is safe for
// concurrent use.
type Directory struct {
	table, named names
}

// NewDirectory returns one that knows the table, and the names in some files.
func NewDirectory(files ...*robots.File) *Directory {
	return &Directory{table: tableNames(), named: newNames(NamedIn(files...))}
}

var tableNames = sync.OnceValue(func() names { return newNames(known().rows) })

// InHeader tries the table, then the files' names, and then the header's own
// words. It reports false for a browser, and where only a generic word is left.
func (d *Directory) InHeader(header string) (Crawler, bool) {
	text, hasContact := withoutAsides(header)
	lower := ascii.Lower(text)
	if c, ok := d.table.firstIn(lower); ok {
		return c, true
	}
	if c, ok := d.named.firstIn(lower); ok {
		return c, true
	}
	name := guessName(text, lower, hasContact)
	return Named(name), name != ""
}

// withoutAsides drops the parts of a header that may mention another crawler:
// web and mail addresses, and the word after "like".
func withoutAsides(header string) (_ string, hasContact bool) {
	var kept strings.Builder
	kept.Grow(len(header))
	previous := ""
	for header != "" {
		end := strings.IndexAny(header, " ();,")
		if end < 0 {
			end = len(header)
		}
		word := header[:end]
		switch link := max(strings.Index(word, "http:"), strings.Index(word, "https:")); {
		case link >= 0:
			kept.WriteString(word[:link] + ";")
			hasContact = true
		case strings.Contains(word, "@"), strings.HasPrefix(strings.TrimPrefix(word, "+"), "www."):
			kept.WriteByte(';')
			hasContact = true
		case previous != "like":
			kept.WriteString(word)
		}
		next := min(end+1, len(header))
		kept.WriteString(header[end:next])
		previous, header = word, header[next:]
	}
	return kept.String(), hasContact
}

// names files crawlers under the first word of their token, the longest first.
type names map[string][]namedCrawler

type namedCrawler struct {
	lowerToken string
	Crawler
}

func newNames(crawlers []Crawler) names {
	n := names{}
	for _, c := range crawlers {
		if token := ascii.Lower(c.Token); !isGeneric(token) {
			first := robots.LeadingToken(token)
			n[first] = append(n[first], namedCrawler{token, c})
		}
	}
	for _, alike := range n {
		slices.SortStableFunc(alike, func(a, b namedCrawler) int { return len(b.lowerToken) - len(a.lowerToken) })
	}
	return n
}

// firstIn returns the first crawler whose token stands in a text as whole words.
func (n names) firstIn(lower string) (Crawler, bool) {
	for lower != "" {
		word := robots.LeadingToken(lower)
		if word == "" {
			lower = lower[1:]
			continue
		}
		for _, c := range n[word] {
			if rest, ok := strings.CutPrefix(lower, c.lowerToken); ok && robots.LeadingToken(rest) == "" {
				return c.Crawler, true
			}
		}
		lower = lower[len(word):]
	}
	return Crawler{}, false
}

// genericWords name no crawler: they are browsers, systems and kinds of program.
var genericWords = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`mozilla compatible applewebkit webkit khtml like gecko chrome chromium crios safari
		firefox fxios opera opr presto edg edge edga edgios msie trident konqueror samsungbrowser ucbrowser yabrowser version
		mobile tablet build rv windows nt win wow macintosh intel ppc mac os x linux ubuntu android iphone ipad ipod cpu cros
		u i n k en us gb wv amd arm net clr sv the a an by for of and via from http https www com org html
		web bot bots robot spider crawler crawl fetcher agent user client scanner checker browser search link v ver beta`) {
		words[word] = true
	}
	return words
})

// isGeneric reports whether a name in lower case has only generic words and numbers.
func isGeneric(lower string) bool {
	for word := range strings.FieldsFuncSeq(lower, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		word = strings.TrimRight(word, "0123456789")
		if word != "" && !genericWords()[word] {
			return false
		}
	}
	return true
}

func soundsLikeCrawler(lower string) bool {
	signs := []string{"bot", "spider", "crawl", "fetch", "scrap", "scan", "check", "monitor", "preview", "archiv", "index", "headless"}
	return !strings.Contains(lower, "cubot") && // a make of phone
		slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(lower, sign) })
}

// guessName returns the name that a header gives itself, or "". Browsers list
// many products, so one that starts like a browser needs a sign of a crawler.
func guessName(text, lower string, hasContact bool) string {
	var first, last, compatible string
	previous := ""
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("();,[]", r) }) {
		for name := range namesInPart(part) {
			switch lowerName := ascii.Lower(name); {
			case isGeneric(lowerName):
			case soundsLikeCrawler(lowerName):
				return name
			case previous == "compatible":
				compatible = cmp.Or(compatible, name)
			default:
				first, last = cmp.Or(first, name), name
			}
		}
		previous = strings.TrimSpace(part)
	}
	switch {
	case !strings.HasPrefix(lower, "mozilla") && !strings.HasPrefix(lower, "opera"):
		return first
	case hasContact || soundsLikeCrawler(lower):
		return cmp.Or(compatible, last)
	default:
		return compatible
	}
}

// namesInPart yields each run of words up to a version, such as "Odd Thing"
// in "Odd Thing/2.0".
func namesInPart(part string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var words []string
		for word := range strings.FieldsSeq(part) {
			word, _, hasVersion := strings.Cut(word, "/")
			word = strings.Trim(word, `"'+-:.`)
			isWord := robots.LeadingToken(word) != "" && strings.Trim(word, "v0123456789._") != ""
			if isWord {
				words = append(words, word)
			}
			if isWord && !hasVersion || words == nil {
				continue
			}
			if !yield(strings.Join(words, " ")) {
				return
			}
			words = nil
		}
		if words != nil {
			yield(strings.Join(words, " "))
		}
	}
}
