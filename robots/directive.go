package robots

import (
	"strings"

	"robotsview/internal/ascii"
)

// Kind is what a line is to a crawler.
type Kind uint8

// The kinds of line.
const (
	Blank   Kind = iota // nothing but white space or a comment
	Prose               // text that is not "key: value"
	Unknown             // "key: value" with a key that means nothing
	Unread              // past the size limit
	UserAgent
	Allow
	Disallow
	Sitemap
	CrawlDelay
	ContentSignal
	ContentUsage
	CleanParam
	License
	Host
	RequestRate
	VisitTime
)

var keys = [...]string{
	UserAgent: "User-agent", Allow: "Allow", Disallow: "Disallow", Sitemap: "Sitemap",
	CrawlDelay: "Crawl-delay", ContentSignal: "Content-Signal", ContentUsage: "Content-Usage",
	CleanParam: "Clean-param", License: "License", Host: "Host",
	RequestRate: "Request-rate", VisitTime: "Visit-time",
}

// Key returns the usual spelling of a known kind's key, and else "".
func (k Kind) Key() string { return keys[k] }

// Known reports whether the kind is a standard line or a known extension.
func (k Kind) Known() bool { return k >= UserAgent }

// IsRule reports whether the kind is Allow or Disallow.
func (k Kind) IsRule() bool { return k == Allow || k == Disallow }

// KindOf returns the kind that has a key, in any case, or Unknown.
func KindOf(key string) Kind {
	switch key { // the usual ones need no search
	case "User-agent":
		return UserAgent
	case "Allow":
		return Allow
	}
	for kind := UserAgent; int(kind) < len(keys); kind++ {
		// Equal lengths keep EqualFold to ASCII: other letters are longer.
		if len(key) == len(keys[kind]) && strings.EqualFold(key, keys[kind]) {
			return kind
		}
	}
	return Unknown
}

// lenientKeys are what Google looks for at the start of a key.
var lenientKeys = []struct {
	prefix string
	kind   Kind
}{
	{"user-agent", UserAgent}, {"useragent", UserAgent}, {"user agent", UserAgent},
	{"allow", Allow},
	{"disallow", Disallow}, {"dissallow", Disallow}, {"dissalow", Disallow},
	{"disalow", Disallow}, {"diasllow", Disallow}, {"disallaw", Disallow},
	{"sitemap", Sitemap}, {"site-map", Sitemap},
}

// lenientLineLimit is the number of bytes of a line that Google keeps.
const lenientLineLimit = 16_663

// A Directive is a line as one reading understands it.
type Directive struct {
	Line       int
	Kind       Kind
	Key, Value string // as written, without white space or a comment
	KeyAt      int    // offsets in the line's text
	ValueAt    int
}

// ParseLine reads the text of one line.
func (r *Reading) ParseLine(text string) Directive {
	var d Directive
	c := r.newCutter(text)
	r.parseCode(&d, text[:c.codeEnd(0, len(text))])
	return d
}

// A cutter finds where the part of a line that counts ends: at a comment, and
// for Google at a NUL or at its limit for a line.
type cutter struct {
	hashes, nuls finder
	lenient      bool
	clearTo      int // nothing cuts a later line that ends by here
}

func (r *Reading) newCutter(text string) cutter {
	return cutter{newFinder(text, '#'), newFinder(text, 0), r.lenient, -1}
}

func (c *cutter) codeEnd(start, end int) int {
	if end <= c.clearTo {
		return end
	}
	return c.search(start, end)
}

func (c *cutter) search(start, end int) int {
	c.clearTo = c.hashes.from(start)
	if c.lenient {
		c.clearTo = min(c.clearTo, c.nuls.from(start), start+lenientLineLimit)
	}
	return min(end, c.clearTo)
}

// parseCode reads a line that a cutter has cut.
func (r *Reading) parseCode(d *Directive, text string) {
	text = ascii.TrimRight(text)
	code := ascii.TrimLeft(text)
	if code == "" {
		return
	}
	separator := strings.IndexByte(code, ':')
	colon := separator >= 0
	if !colon && r.lenient {
		separator = gapBetweenTwoWords(code)
	}
	if separator <= 0 {
		d.Kind = Prose
		return
	}
	d.Key, d.Value = ascii.TrimRight(code[:separator]), ascii.TrimLeft(code[separator+1:])
	d.KeyAt, d.ValueAt = len(text)-len(code), len(text)-len(d.Value)
	d.Kind = Unknown
	if colon {
		d.Kind = KindOf(d.Key)
	}
	if d.Kind == Unknown && r.lenient {
		d.Kind = lenientKindOf(d.Key)
	}
}

func lenientKindOf(key string) Kind {
	for _, lenient := range lenientKeys {
		if ascii.HasLowerPrefix(key, lenient.prefix) {
			return lenient.kind
		}
	}
	return Unknown
}

// gapBetweenTwoWords returns where the first word ends, or -1 unless there
// are exactly two.
func gapBetweenTwoWords(code string) int {
	const gaps = " \t"
	gap := strings.IndexAny(code, gaps)
	if gap < 0 || strings.ContainsAny(strings.TrimLeft(code[gap:], gaps), gaps) {
		return -1
	}
	return gap
}
