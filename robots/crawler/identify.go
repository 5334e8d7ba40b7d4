package crawler

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"robotsview/robots"
)

// Identify returns the crawler that a token or a whole User-Agent header
// stands for.
func Identify(text string) (Crawler, error) {
	text = strings.TrimSpace(text)
	if name, header, ok := strings.Cut(text, ":"); ok && strings.EqualFold(name, "User-Agent") {
		text = strings.TrimSpace(header)
	}
	if isHeader(text) {
		text = tokenInHeader(text)
	} else if strings.Contains(text, ",") {
		return Crawler{}, errors.New("a crawler has one name, with no comma; give each by itself")
	}
	if text == "" {
		return Crawler{}, errors.New("the crawler has no name; give a token such as Googlebot, or * for any other")
	}
	return Named(text), nil
}

func isHeader(text string) bool { return strings.ContainsAny(text, "/(;") }

// asides are the parts of a header that may mention another crawler.
var asides = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)https?://[^\s;)]*|[^\s;(]+@[^\s;)]+|\blike \w+`)
})

var browserWords = []string{
	"mozilla", "applewebkit", "khtml", "gecko", "chrome", "safari", "firefox", "version", "mobile", "build", "edg", "trident",
}

func tokenInHeader(header string) string {
	var products []string
	for part := range strings.FieldsFuncSeq(asides().ReplaceAllString(header, ""), func(r rune) bool {
		return strings.ContainsRune("();,", r)
	}) {
		// Some tokens have spaces in them.
		name, _, _ := strings.Cut(strings.TrimSpace(part), "/")
		if Named(name).Known() {
			return name
		}
		for word := range strings.FieldsSeq(part) {
			token := robots.LeadingToken(word)
			if Named(token).Known() {
				return token
			}
			lower := strings.ToLower(token)
			if strings.Contains(word, "/") && token != "" && !slices.Contains(browserWords, lower) ||
				strings.HasSuffix(lower, "bot") || strings.HasSuffix(lower, "spider") || strings.HasSuffix(lower, "crawler") {
				products = append(products, token)
			}
		}
	}
	if len(products) > 0 {
		return products[0]
	}
	return robots.LeadingToken(header)
}

// Suggest returns the known token that an unknown crawler's is a likely
// slip for, or "".
func (c Crawler) Suggest() string {
	if c.Known() || len(c.Token) < 4 || len(c.Token) > 64 {
		return ""
	}
	typed := strings.ToLower(c.Token)
	best, least := "", min(3, 1+len(typed)/4)
	for _, candidate := range known().rows {
		token := strings.ToLower(candidate.Token)
		if token == typed+"bot" || len(token) == len(typed) && swapsNeighbours(typed, token) {
			return candidate.Token
		}
		if distance := levenshtein.ComputeDistance(typed, token); distance < least {
			best, least = candidate.Token, distance
		}
	}
	return best
}

// swapsNeighbours reports whether two names of one length differ just so.
func swapsNeighbours(a, b string) bool {
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
