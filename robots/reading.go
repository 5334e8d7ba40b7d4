package robots

import (
	"slices"
	"strings"

	"robotsview/internal/ascii"
	"robotsview/robots/internal/match"
)

// A Reading is one operator's set of choices about what a file means. There
// is one parser and one matcher; a reading only sets their options.
type Reading struct {
	id   int
	name string

	lenient          bool // takes misspelt keys and missing colons; cuts long lines
	naming           naming
	fieldEndsAgents  bool // any "key: value" line ends a run of User-agent lines
	blankEndsGroup   bool
	firstGroupOnly   bool
	firstMatchWins   bool
	syntax           match.Syntax
	emptyAllowsAll   bool // "Disallow:" acts as "Allow: /"
	indexOpensFolder bool // "Allow: /a/index.html" adds "Allow: /a/$"
	ignoresLargeFile bool
	needs200         bool  // any other 2xx counts as no file
	blockedBy5xx     bool  // a server error closes the site
	blockedBy        []int // and so do these statuses
}

// naming is the way in which a User-agent value names a crawler.
type naming uint8

const (
	byWholeOrLeadingToken naming = iota
	byLeadingLetters
	byWholeValue
	bySubstring
)

const readingCount = 5

// The readings. docs/verdicts.md gives the source of each choice.
var (
	// Google agrees with Google's open-source parser.
	Google = &Reading{
		id: 0, name: "google",
		lenient: true, naming: byLeadingLetters, indexOpensFolder: true,
		blockedBy5xx: true, blockedBy: []int{429},
	}
	// RFC9309 is the standard, and the choice for an unknown crawler.
	RFC9309 = &Reading{
		id: 1, name: "rfc9309",
		syntax: match.Syntax{DecodesEscapes: true, ExemptsRobotsTxt: true}, blockedBy5xx: true,
	}
	// Bing follows reports from Bing's tester.
	Bing = &Reading{
		id: 2, name: "bing",
		fieldEndsAgents: true, blockedBy5xx: true,
	}
	// Yandex follows Yandex's manual and reports from its tester.
	Yandex = &Reading{
		id: 3, name: "yandex",
		naming: byWholeValue, syntax: match.Syntax{LiteralLength: true},
		emptyAllowsAll: true, ignoresLargeFile: true, needs200: true,
	}
	// Draft1996 is the first-match draft that old libraries implement.
	Draft1996 = &Reading{
		id: 4, name: "1996",
		naming: bySubstring, firstMatchWins: true,
		blankEndsGroup: true, firstGroupOnly: true,
		syntax:       match.Syntax{LiteralWildcards: true, DecodesEscapes: true, ExemptsRobotsTxt: true},
		blockedBy5xx: true, blockedBy: []int{401, 403},
	}
)

// Readings returns every reading.
func Readings() []*Reading { return append(ReadingsInUse(), Draft1996) }

// ReadingsInUse returns the readings that today's crawlers follow.
func ReadingsInUse() []*Reading { return []*Reading{Google, RFC9309, Bing, Yandex} }

// ReadingNamed returns the reading with a name, in any case, or nil.
func ReadingNamed(name string) *Reading {
	for _, reading := range Readings() {
		if strings.EqualFold(name, reading.name) {
			return reading
		}
	}
	return nil
}

// String returns the reading's name, such as "rfc9309".
func (r *Reading) String() string { return r.name }

// Title returns the reading's name for people, such as "Google's rules".
func (r *Reading) Title() string {
	return [readingCount]string{"Google's rules", "Standard rules", "Bing's rules", "Yandex's rules", "the 1996 rules"}[r.id]
}

// HasWildcards reports whether * and a final $ are special in a pattern.
func (r *Reading) HasWildcards() bool { return !r.syntax.LiteralWildcards }

// RanksByLength reports whether the longest match wins, and not the first.
func (r *Reading) RanksByLength() bool { return !r.firstMatchWins }

// LeadingToken returns the product token that a User-agent value starts
// with: "MJ12bot" for "MJ12bot/1.4".
func LeadingToken(value string) string { return leadingRun(value, true) }

func leadingRun(value string, digits bool) string {
	for i := range len(value) {
		if c := value[i]; !ascii.IsLetter(c) && c != '-' && c != '_' && (!digits || !ascii.IsDigit(c)) {
			return value[:i]
		}
	}
	return value
}

// namesIn returns the one or two tokens that a User-agent value spells out.
// The second is empty or the same as the first when there is only one.
func (r *Reading) namesIn(value string) (first, second string) {
	switch r.naming {
	case byLeadingLetters:
		if value == Star || len(value) > 1 && value[0] == '*' && ascii.IsSpace(value[1]) {
			return Star, ""
		}
		return leadingRun(value, false), ""
	case byWholeOrLeadingToken:
		return value, LeadingToken(value)
	default:
		return value, ""
	}
}

// TokensIn returns the tokens that a User-agent value spells out.
func (r *Reading) TokensIn(value string) []string {
	first, second := r.namesIn(value)
	return slices.DeleteFunc([]string{first, second}, func(token string) bool { return token == "" })
}

// Names reports whether a User-agent value names the crawler with a token.
func (r *Reading) Names(value, token string) bool { return r.names(value, ascii.Lower(token)) }

func (r *Reading) names(value, lowerToken string) bool {
	switch {
	case lowerToken == "":
		return false
	case r.naming == bySubstring && lowerToken != Star:
		return strings.Contains(ascii.Lower(value), lowerToken)
	case !ascii.HasLowerPrefix(value, lowerToken):
		return false
	}
	first, second := r.namesIn(value)
	return len(first) == len(lowerToken) || len(second) == len(lowerToken)
}
