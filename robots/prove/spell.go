package prove

import (
	"slices"
	"strings"

	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/internal/match"
)

// fillers are what a star is spelt as. Any that no rule mentions will do.
const fillers = "xzqjkwyvghmnprstuilo_-~XZQJKWYVGHMNPRSTUILO0123456789abcdefABCDEF!'(),;:@+=&^`{|}[]<>\"\\$%/?."

// spell turns a glob into a path that can be typed. A spelling can land on
// another rule, so each is checked with the matcher.
func (p *Prover) spell(glob string, claims []claim) (Witness, bool) {
	reading := claims[0].policy.View.Reading
	spelling := readable(glob)
	for next := 0; ; next++ {
		path := robots.NormalizePath(match.Subject(spelling).Path())
		subject := reading.Syntax().Subject(string(path))
		unmatched := slices.ContainsFunc(claims, func(c claim) bool {
			return c.entry != nil && !c.entry.rule.Pattern().Matches(subject) || c.within != nil && !c.within.Matches(subject)
		})
		if !unmatched && path != p.Except && !p.isLeftOut(reading, subject) && !reading.Syntax().Exempts(subject) && len(path) <= weburl.MaxLength && !p.anyRefuted(claims, subject) {
			return Witness{Path: path, Glob: glob}, true
		}
		if next == len(fillers) || !p.spend(len(glob)) {
			p.doubts++
			return Witness{}, false
		}
		spelling = strings.ReplaceAll(glob, "*", fillers[next:next+1])
	}
}

// readable fills a glob's stars as a person would: "/shop/x?sort=".
func readable(glob string) string {
	if !strings.Contains(strings.TrimSuffix(glob, "*"), "*") {
		return strings.TrimSuffix(glob, "*")
	}
	pieces := strings.Split(glob, "*")
	var path strings.Builder
	path.WriteString(pieces[0])
	inQuery := strings.Contains(pieces[0], "?")
	for _, piece := range pieces[1:] {
		if piece == "" {
			continue
		}
		last := path.String()[path.Len()-1]
		opensQuery := strings.Contains(piece, "?")
		needsQuery := !inQuery && !opensQuery && strings.Contains(piece, "=") && !strings.ContainsAny(piece, "/;")
		if strings.IndexByte("/=?", last) >= 0 && (needsQuery || strings.IndexByte("/.?&=-_;", piece[0]) >= 0) {
			path.WriteByte('x')
		}
		if needsQuery {
			path.WriteByte('?')
			if piece[0] == '&' || piece[0] == '=' {
				path.WriteByte('x')
			}
		}
		path.WriteString(piece)
		inQuery = inQuery || opensQuery || needsQuery
	}
	return path.String()
}

// canOccur reports whether a glob's literal bytes can stand in a normalised
// path that rules apply to. A space cannot.
func canOccur(reading *robots.Reading, glob string) bool {
	if reading.Syntax().Exempts(match.Subject(glob)) {
		return false
	}
	// In a query, dot segments are left alone. The x keeps escapes apart.
	asQuery := match.Subject("/?" + strings.ReplaceAll(glob, "*", "x")).Path()
	return match.Normalize(asQuery) == asQuery
}

func hasDotSegment(glob string) bool {
	if !strings.Contains(glob, "/.") && !strings.Contains(glob, "/%2E") {
		return false
	}
	path := match.Subject(glob).Path()
	return match.Normalize(path) != path
}
