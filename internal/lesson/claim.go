package lesson

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
)

// blank stands in a goal for what the learner is to find.
const blank = "?"

// A Claim states a verdict: "/cart is blocked for GPTBot by line 3". A * in
// its path makes it a claim about every path that matches.
type Claim struct {
	text    string
	path    string
	allowed bool
	crawler crawler.Crawler
	line    int
}

// String states the claim in words, such as "Everything under /cart/ is blocked".
func (c Claim) String() string {
	if c.isAboutTheRest() {
		return strings.ToUpper(c.text[:1]) + c.text[1:]
	}
	subject := c.path
	switch start, open := strings.CutSuffix(c.path, "*"); {
	case c.path == "/*":
		subject = "Every path"
	case strings.Contains(start, "*"):
		subject = "Every URL like " + strings.ReplaceAll(start, "*", "…")
	case open && strings.HasSuffix(start, "/"):
		subject = "Everything under " + start
	case open:
		subject = "Every path that starts with " + start
	}
	return subject + strings.TrimPrefix(c.text, c.path)
}

var claimSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(/\S*|\?) is (allowed|blocked)(?: for (.+?))?(?: by line (\d{1,6}))?$`)
})

// parseClaim takes the crawler from the step unless the claim names one.
func parseClaim(text string, usual crawler.Crawler, reading *robots.Reading) (Claim, error) {
	if rest := (Claim{text: text}); rest.isAboutTheRest() {
		return rest, nil
	}
	parts := claimSyntax().FindStringSubmatch(text)
	if parts == nil {
		return Claim{}, fmt.Errorf("%.60q is not of the form \"/path is blocked for NAME by line N\"", text)
	}
	c := Claim{text: text, path: parts[1], allowed: parts[2] == "allowed", crawler: usual}
	if parts[3] != "" {
		c.crawler = crawler.Named(strings.Replace(parts[3], "anyone else", robots.Star, 1)).In(reading)
	}
	c.line, _ = strconv.Atoi(parts[4])
	if strings.Contains(c.path, "*") && (c.line > 0 || !c.crawler.Reading.RanksByLength()) {
		return c, errors.New("a claim about many paths can have neither a line nor the 1996 reading")
	}
	return c, nil
}

// A Judgement is what the engine makes of an answer.
type Judgement struct {
	Right bool
	Why   string // if it is wrong
	// The question that shows it wrong, if there is one.
	Crawler crawler.Crawler
	Path    string
}

// Check holds a claim against a file.
func (c Claim) Check(file *robots.File) Judgement {
	policy := c.crawler.Policy(file)
	path := robots.NormalizePath(c.path)
	if strings.Contains(c.path, "*") {
		var decided bool
		path, decided = c.exception(policy)
		if !decided {
			return Judgement{Why: "The file is too complex to prove that " + c.text + "."}
		} else if path == "" {
			return Judgement{Right: true}
		}
	}
	return c.checkPath(policy, path)
}

func (c Claim) checkPath(policy *robots.Policy, path robots.Path) Judgement {
	verdict := policy.Decide(string(path))
	j := Judgement{Crawler: c.crawler, Path: string(path)}
	switch {
	case verdict.Allowed != c.allowed:
		j.Why = describe(c.crawler, path, verdict)
	case c.line > 0 && verdict.Line() != c.line:
		j.Why = fmt.Sprintf("%s is %s, but not by line %d.", path, source.OutcomeOf(verdict.Allowed), c.line)
	default:
		j.Right = true
	}
	return j
}

// describe states a verdict with its cause.
func describe(c crawler.Crawler, path robots.Path, verdict robots.Verdict) string {
	who, cause := c.Token, ", because no rule matches it"
	if c.IsAnyone() {
		who = "anyone else"
	}
	if verdict.Rule != nil {
		cause = fmt.Sprint(" by line ", verdict.Line())
	}
	return fmt.Sprintf("%s is %s for %s%s.", path, source.OutcomeOf(verdict.Allowed), who, cause)
}

// exception returns a path that matches the claim's and has the other verdict.
func (c Claim) exception(policy *robots.Policy) (_ robots.Path, decided bool) {
	ideal := func(rules string) *robots.Policy {
		return robots.Parse("User-agent: *\n" + rules + c.path + "$").For(robots.Identity{Reading: c.crawler.Reading})
	}
	closed, open := ideal("Disallow: "), policy
	if c.allowed {
		closed, open = policy, ideal("Disallow: /\nAllow: ")
	}
	prover := prove.New(context.Background())
	for witness := range prover.NewlyAllowed(closed, open) {
		return witness.Path, true
	}
	return "", !prover.Undecided()
}
