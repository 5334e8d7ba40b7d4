package words

import (
	"slices"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/overview"
	"robotsview/internal/source"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
)

// This file has the words for what a file does as a whole.

// AccessMark returns the sign for how much is blocked.
func AccessMark(access prove.Access) styled.Line {
	switch access {
	case prove.AllAllowed:
		return Sign(source.Allowed)
	case prove.SomeBlocked:
		return styled.Text(styled.Warn, "◐")
	case prove.AllBlocked:
		return Sign(source.Blocked)
	case prove.NoPaths:
		return styled.Text(styled.Dim, "–")
	default:
		return styled.Text(styled.Warn, "?")
	}
}

// Access says in a word or two how much is blocked.
func Access(access prove.Access) styled.Line {
	switch access {
	case prove.AllAllowed:
		return styled.Text(styled.Good, "allowed")
	case prove.SomeBlocked:
		return styled.Text(styled.Warn, "partly blocked")
	case prove.AllBlocked:
		return styled.Text(styled.Bad, "blocked")
	case prove.NoPaths:
		return styled.Text(styled.Dim, "matches nothing")
	default:
		return styled.Text(styled.Warn, "not proved")
	}
}

// Standing says what one crawler may fetch of a site.
func Standing(s overview.Standing) styled.Line {
	switch {
	case s.Access == prove.AllBlocked:
		return styled.Text(styled.BadStrong, "fully blocked")
	case s.HomeBlocked:
		return styled.Text(styled.Bad, "home page blocked")
	case s.Access == prove.SomeBlocked:
		return styled.Text(styled.Plain, "partly blocked")
	default:
		return Access(s.Access)
	}
}

// MayCrawl is Standing in the words of [SectionState], for a table that has both.
func MayCrawl(s overview.Standing) styled.Line {
	if s.Access == prove.SomeBlocked && !s.HomeBlocked {
		return styled.Text(styled.Good, "may crawl")
	}
	return Standing(s)
}

// SectionBar shows the share of a section's crawlers that may crawl the site.
func SectionBar(s overview.Section, width int) styled.Line {
	free := len(s.Standings) - len(s.Blocked()) - len(s.HomeBlocked())
	return styled.Share(float64(free), float64(len(s.Standings)), width, styled.Good, styled.Bad)
}

// SectionState says how many of a section's crawlers are blocked on every path.
func SectionState(s overview.Section) styled.Line {
	switch blocked := len(s.Blocked()); {
	case blocked == len(s.Standings):
		return styled.Text(styled.Bad, "all blocked")
	case len(s.HomeBlocked()) > blocked:
		return styled.Text(styled.Bad, Number(blocked+len(s.HomeBlocked()))+" blocked at /")
	case blocked > 0:
		return styled.Text(styled.Bad, Number(blocked)+" blocked")
	case s.Any(prove.Undecided):
		return Access(prove.Undecided)
	case s.Any(prove.SomeBlocked):
		return styled.Text(styled.Good, "all may crawl")
	default:
		return styled.Text(styled.Good, "all allowed")
	}
}

// SectionDetail names up to some of a section's blocked crawlers.
func SectionDetail(s overview.Section, most int) string {
	var sentences []string
	if blocked := s.Blocked(); len(blocked) > 0 {
		sentences = append(sentences, "Blocked on every path: "+Audience(blocked, most)+".")
	}
	if blocked := s.HomeBlocked(); len(blocked) > 0 {
		sentences = append(sentences, "Blocked on the home page, but not everywhere: "+Audience(blocked, most)+".")
	}
	return strings.Join(sentences, " ")
}

// AudienceName names the crawlers that a file treats alike.
func AudienceName(a *overview.Audience, alone bool) string {
	others := len(a.Standings) - 1
	best := slices.MaxFunc(a.Standings, func(x, y overview.Standing) int { return int(x.Prominence) - int(y.Prominence) })
	switch {
	case a.IsForAnyone() && alone:
		return "All crawlers (*)"
	case a.IsForAnyone():
		return "All other crawlers (*)"
	case others == 0:
		return Name(best.Crawler)
	case others == 1:
		return Name(a.Standings[0].Crawler) + " and " + Name(a.Standings[1].Crawler)
	default:
		return Name(best.Crawler) + " and " + Number(others) + " more"
	}
}

// AudienceState sums up what an audience may fetch.
func AudienceState(a *overview.Audience) styled.Line {
	switch a.Access {
	case prove.AllBlocked:
		return styled.Text(styled.Bad, "fully blocked")
	case prove.AllAllowed:
		return styled.Text(styled.Good, "all allowed")
	default:
		return styled.Text(styled.Dim, Count(a.Rules, "rule"))
	}
}

// NodeName returns the mark and the name of a folder or a pattern.
func NodeName(n *overview.Node) styled.Line {
	name := styled.Join(AccessMark(n.Access), styled.Text(styled.Plain, " "))
	switch n.Pattern {
	case "":
		return name.Add(styled.Plain, "In any folder")
	case "/", "/*", "*":
		return addPattern(name, n.Label).Add(styled.Dim, " whole site")
	case "/$":
		return addPattern(name, n.Label).Add(styled.Dim, " home page")
	default:
		return addPattern(name, Excerpt(n.Label, 300))
	}
}

// NodeState counts the rules of a folder, or says what becomes of a pattern.
func NodeState(n *overview.Node) styled.Line {
	switch {
	case len(n.Children) == 0:
		return Access(n.Access)
	case n.Allows > 0:
		return styled.Textf(styled.Dim, "%s, %s allow", Count(n.Rules, "rule"), Number(n.Allows))
	default:
		return styled.Text(styled.Dim, Count(n.Rules, "rule"))
	}
}

var purposes = map[crawler.Purpose]string{
	crawler.Search: "search", crawler.AISearch: "AI search", crawler.Training: "AI training", crawler.TrainingControl: "AI training opt-out",
	crawler.UserTriggered: "visits for a user", crawler.Ads: "ads", crawler.Preview: "link previews", crawler.SEO: "SEO tool", crawler.Archive: "archive",
}

// Purpose says what a crawler is for, or is empty if that is not known.
func Purpose(c crawler.Crawler) string {
	if c.Also != "" {
		return purposes[c.Purpose] + ", " + purposes[c.Also]
	}
	return purposes[c.Purpose]
}

// Keywords returns all that someone may type to find a crawler.
func Keywords(c crawler.Crawler) string {
	return strings.Join(append(c.Products(), Name(c), c.Operator, string(c.Purpose), Purpose(c)), " ")
}
