package lint

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
)

// This file has the checks of a line's value.

func isWebAddress(text string) bool {
	u := weburl.Split(text)
	_, err := weburl.NewOrigin(u.Scheme, u.Host)
	return err == nil && (strings.EqualFold(u.Scheme, "http") || strings.EqualFold(u.Scheme, "https"))
}

func badSitemap(_ *run, l *line) *Finding {
	switch value := l.strict.Value; {
	case l.strict.Kind == robots.Unknown && isWebAddress(l.code):
		return finding(Warning, "Crawlers skip a bare URL. If it is a sitemap, write `Sitemap: ` in front of it.")
	case l.strict.Kind != robots.Sitemap:
		return nil
	case value == "":
		return finding(Warning, "This Sitemap line has no address. Give a full URL, or remove the line.")
	case !isWebAddress(value) || len(strings.Fields(value)) > 1:
		return finding(Warning, "Crawlers will not fetch %s: a sitemap must be one full URL that starts with https:// or http://.", quote(value))
	default:
		return nil
	}
}

func badCrawlDelay(_ *run, l *line) *Finding {
	const likeMilliseconds, secondsInDay = 1000, 86_400
	if l.strict.Kind != robots.CrawlDelay {
		return nil
	}
	seconds, ok := robots.ParseSeconds(l.strict.Value)
	switch {
	case !ok:
		return finding(Warning, "%s is not a number, so crawlers skip the line. Write the seconds alone, as in `Crawl-delay: 5`.", quote(l.code))
	case seconds >= likeMilliseconds:
		return finding(Warning, "Crawl-delay is in seconds, not milliseconds, so this allows about %.0f requests a day. Write a smaller number, such as 5.", secondsInDay/seconds)
	default:
		return nil
	}
}

func badAgent(_ *run, l *line) *Finding {
	if l.strict.Kind != robots.UserAgent {
		return nil
	}
	value := l.strict.Value
	leading := crawler.Named(robots.LeadingToken(value))
	rest := value[len(leading.Token):]
	switch {
	case value == robots.Star || rest == "" && value != "" || crawler.Named(value).Known():
		return nil
	case value == "":
		return finding(Warning, "This User-agent line names no crawler. Write a name, or * for all.")
	case robots.Google.Names(value, robots.Star):
		return finding(Warning, "Only Google reads %s as *. Leave * alone on the line.", quote(value))
	case leading.Is("Mozilla") && strings.Contains(rest, "("):
		return finding(Warning, "Crawlers look for their token here, not for a whole User-Agent header, so this names only `Mozilla`. Write the crawler's token alone.")
	case strings.Contains(value, ",") && !strings.Contains(value, "("):
		return finding(Warning, "A User-agent line takes one name, so %s names at most the first. Give each crawler a line of its own.", quote(value))
	case strings.Contains(strings.TrimRight(value, "*"), "*") || value[0] == '*', strings.HasPrefix(rest, "*") && startsKnownToken(leading):
		return finding(Warning, "A name takes no wildcards, so %s does not name the crawlers that it seems to. Give each its own line.", quote(value))
	case leading.Known() && crawler.Named(strings.ReplaceAll(value, " ", "-")).Known():
		return finding(Warning, "A name ends at a space, so %s names %s itself. Write %s.", quote(value), leading.Token, quote(crawler.Named(strings.ReplaceAll(value, " ", "-")).Token))
	default:
		return nil
	}
}

// startsKnownToken reports whether an unknown name, such as Google, is the
// start of a known one.
func startsKnownToken(c crawler.Crawler) bool {
	return !c.Known() && slices.ContainsFunc(crawler.All(), func(known crawler.Crawler) bool {
		return strings.HasPrefix(strings.ToLower(known.Token), strings.ToLower(c.Token))
	})
}

func ruleOutsideGroup(r *run, l *line) *Finding {
	if !l.lenient.Kind.IsRule() || r.google.GroupAt(l.Number) != nil {
		return nil
	}
	// A User-agent line that is broken is the one cause.
	if r.brokenAgent > 0 && r.brokenAgent < l.Number {
		r.claimed[l.Number] = r.claimed[r.brokenAgent]
		return nil
	}
	f := finding(Error, "This rule is above the first User-agent line, so it applies to no crawler. Move it into a group, or put `User-agent: *` above it.")
	if len(r.findings) == 0 || r.findings[len(r.findings)-1].Code != r.code {
		r.showChange(f, l.Number, robots.Parse(edit.Apply(r.File, edit.InsertAfter(r.File, l.Number-1, "User-agent: *"))))
	}
	return f
}

func neverMatches(r *run, l *line) *Finding {
	value := l.strict.Value
	if !l.strict.Kind.IsRule() || value == "" {
		return nil
	}
	var why string
	var meant []string
	switch {
	case strings.ContainsAny(value, " \t"):
		why, meant = "a URL holds no spaces", spacedPatterns(value)
	case isWebAddress(value):
		why = "a rule takes a path, not a full URL, and another host needs a file of its own"
		// A bare host is no plain request to close this whole site.
		if target, err := new(weburl.Resolver).Resolve(value); err == nil && target.Origin == r.Site && target.Path != "/" {
			meant = []string{"/" + strings.TrimPrefix(weburl.Split(value).Rest, "/")}
		}
	case value[0] != '/' && value[0] != '*':
		why, meant = "every path starts with /", rootedPattern(value)
	case r.matchesNoPath(l):
		why = "crawlers resolve /./ and /../, and encode control characters, before they compare"
	default:
		return nil
	}
	f := finding(Warning, "%s matches nothing: %s.", quote(value), why)
	for i, pattern := range meant {
		meant[i] = l.strict.Key + ": " + pattern
	}
	switch {
	case len(meant) == 1:
		f.Message += " Write " + quote(meant[0]) + "."
	case len(meant) > 1:
		f.Message += " Give each path a line of its own."
	case strings.ContainsAny(value, " \t"):
		f.Message += " Give each path a line of its own, write %20 for a space, and put # before a comment."
	case !strings.Contains(value, "/"):
		f.Message += " Write " + quote("/"+value) + " to match the start of a path, or " + quote("/*"+value) + " to match it anywhere."
	case isWebAddress(value):
		f.Message += " If the URL is on this site, write just its path."
	default:
		f.Message += " Write just the path, from its first slash."
	}
	if len(meant) == 0 {
		return f
	}
	return f.repairedBy(r.rewrite(l, meant...))
}

func (r *run) matchesNoPath(l *line) bool {
	if !strings.Contains(l.strict.Value, "./") && !strings.ContainsFunc(l.strict.Value, func(r rune) bool { return r < ' ' }) {
		return false
	}
	reach := r.prover.Reach(robots.Parse("User-agent: *\n"+l.code).For(robots.Identity{Reading: robots.Bing}), 2)
	return reach.Path == "" && !reach.Undecided
}

// spacedPatterns returns what a value with spaces plainly means: several whole
// paths, or one with a space in a name. "/wp-content /uploads" may be either.
func spacedPatterns(value string) []string {
	words := strings.FieldsFunc(value, func(r rune) bool { return r == ' ' || r == '\t' })
	notPath := func(word string) bool {
		return len(word) < 2 || word[0] != '/' || word[1] == '/' || strings.HasSuffix(word, ",")
	}
	isWhole := func(word string) bool { return strings.HasSuffix(word, "/") || weburl.LooksLikeFile(word) }
	isCut := func(word string) bool { return !isWhole(word) }
	switch {
	case len(words) < 2 || notPath(words[0]):
		return nil
	case !slices.ContainsFunc(words, notPath) && !slices.ContainsFunc(words[:len(words)-1], isCut):
		return words
	case len(words) == 2 && value == words[0]+" "+words[1] && isCut(words[0]) && isWhole(words[1]) && robots.LeadingToken(words[1]) != "" && words[1][0] != '-':
		return []string{words[0] + "%20" + words[1]}
	default:
		return nil
	}
}

// rootedPattern returns what a value without its first slash plainly means.
func rootedPattern(value string) []string {
	first, _, hasSlash := strings.Cut(value, "/")
	switch unquoted := strings.Trim(value, `"'“”`); {
	case strings.HasPrefix(unquoted, "/"):
		return []string{unquoted}
	case robots.LeadingToken(value) == "", strings.HasPrefix(value, "www."), hasSlash && strings.Contains(first, "."), strings.ContainsAny(first, ":="):
		return nil
	case strings.Contains(value, "//"), !hasSlash && !weburl.LooksLikeFile(value):
		return nil // a lone word may be meant to match anywhere
	default:
		return []string{"/" + value}
	}
}

func dollarInside(_ *run, l *line) *Finding {
	if !l.strict.Kind.IsRule() || !strings.Contains(strings.TrimSuffix(l.strict.Value, "$"), "$") {
		return nil
	}
	return finding(Note, "$ marks the end of a URL only as a rule's last character. In %s it matches a real dollar sign. If it is meant to end the URL, remove what follows.", quote(l.strict.Value))
}

var secretWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/(backups?|confidential|secrets?|credentials|passwords|\.env|\.git|\.htpasswd|id_rsa)([/$]|\.(zip|tar|tgz|gz|txt|csv|json)|$)|/[^/*]+\.(sql|bak|pem)(\.gz|\.zip)?\$?$`)
})

func secretPath(_ *run, l *line) *Finding {
	if l.strict.Kind != robots.Disallow {
		return nil
	}
	value := strings.ToLower(l.strict.Value)
	// The expression is slow, and few rules have any of its words.
	hints := []string{"backup", "confidential", "secret", "credentials", "passwords", "/.", "id_rsa", ".sql", ".bak", ".pem"}
	if !slices.ContainsFunc(hints, func(hint string) bool { return strings.Contains(value, hint) }) || !secretWord().MatchString(value) {
		return nil
	}
	return finding(Note, "Anyone can read this file, so it advertises %s and protects nothing. If that is confidential, put it behind a login and remove the rule.", quote(l.strict.Value))
}
