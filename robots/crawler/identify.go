package crawler

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"robotsview/robots"
)

// Select returns the crawlers that a user means by a token, a User-Agent
// header, a purpose, an operator or a product. Files lend the names in them.
func Select(text string, files ...*robots.File) ([]Crawler, error) {
	if set := Set(strings.TrimSpace(text), files...); set != nil {
		return set, nil
	}
	c, err := Identify(text, files...)
	if err != nil {
		return nil, err
	}
	return []Crawler{c}, nil
}

// SelectAll is Select for several texts, without repeats. The reading is nil
// unless it overrides the crawlers' own.
func SelectAll(texts []string, reading *robots.Reading, files ...*robots.File) ([]Crawler, error) {
	var all roster
	for _, text := range texts {
		crawlers, err := Select(text, files...)
		if err != nil {
			return nil, err
		}
		for _, c := range crawlers {
			all.add(c.In(reading))
		}
	}
	return all.crawlers, nil
}

// products are the names by which people know an operator's crawlers.
var products = map[string]string{
	"chatgpt": "OpenAI", "claude": "Anthropic", "bing": "Microsoft", "copilot": "Microsoft", "gemini": "Google",
	"facebook": "Meta", "instagram": "Meta", "twitter": "X", "tiktok": "ByteDance", "mistral": "Mistral AI",
	"siri": "Apple", "alexa": "Amazon", "kimi": "Moonshot AI", "commoncrawl": "Common Crawl",
}

// Products returns the names, in lower case, by which people know the crawler's operator.
func (c Crawler) Products() []string {
	var names []string
	for name, operator := range products {
		if operator == c.Operator {
			names = append(names, name)
		}
	}
	return names
}

// Set returns the crawlers of a purpose, an operator or a product, with an
// agent of that very name if a file has one. For any other word it is nil.
func Set(word string, files ...*robots.File) []Crawler {
	purpose, isPurpose := PurposeNamed(word)
	operator := cmp.Or(products[strings.ToLower(word)], word)
	belongs := func(c Crawler) bool {
		return c.Known() && (isPurpose && c.Serves(purpose) || strings.EqualFold(c.Operator, operator))
	}
	if !slices.ContainsFunc(known().rows, belongs) {
		return nil
	}
	candidates := All()
	if own := Named(word); own.Known() {
		// Yandex is a token too, which speaks for the crawlers that no file names.
		candidates = []Crawler{own}
	}
	var set roster
	for _, c := range candidates {
		if belongs(c) {
			set.add(c)
		}
	}
	for _, c := range NamedIn(files...) {
		if belongs(c) || c.Is(word) {
			set.add(c)
		}
	}
	return set.crawlers
}

// ErrNoCrawler reports a User-Agent header that is a browser's, or has no name.
var ErrNoCrawler = errors.New("this User-Agent header names no crawler; give a token such as Googlebot, or * for any other")

// Identify returns the one crawler that a token or a whole User-Agent header
// stands for. Files lend the names in them.
func Identify(text string, files ...*robots.File) (Crawler, error) {
	text = strings.TrimSpace(text)
	if name, header, ok := strings.Cut(text, ":"); ok && strings.EqualFold(name, "User-Agent") {
		text = strings.TrimSpace(header)
	}
	switch {
	case text == "":
		return Crawler{}, errors.New("the crawler has no name; give a token such as Googlebot, or * for any other")
	case isName(text):
		return Named(text), nil
	case !isHeader(text):
		return Crawler{}, errors.New("a crawler has one name, with no comma; give each by itself")
	}
	if c, ok := NewDirectory(files...).InHeader(text); ok {
		return c, nil
	}
	return Crawler{}, ErrNoCrawler
}

func isHeader(text string) bool { return strings.ContainsAny(text, "/(;") }

func isName(text string) bool { return !isHeader(text) && !strings.Contains(text, ",") }

// Distinct returns crawlers without repeats, in their order.
func Distinct(crawlers []Crawler) []Crawler {
	var distinct roster
	for _, c := range crawlers {
		distinct.add(c)
	}
	return distinct.crawlers
}

// Suggest returns the known token that an unknown crawler's is a likely
// typo for, or "".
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
