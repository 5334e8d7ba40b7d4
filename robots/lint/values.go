package lint

import (
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/edit"
)

// This file has the checks of a line's value.

func isWebAddress(text string) bool {
	u := weburl.Split(text)
	_, err := weburl.NewOrigin(u.Scheme, u.Host)
	return err == nil && (strings.EqualFold(u.Scheme, "http") || strings.EqualFold(u.Scheme, "https"))
}

func hostOf(address string) string {
	return strings.ToLower((&url.URL{Host: weburl.Split(address).Host}).Hostname())
}

// isUnreachable reports whether a host is private, or is what an unset variable leaves.
func isUnreachable(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return !address.IsGlobalUnicast() || address.IsPrivate()
	}
	return slices.Contains([]string{"localhost", "undefined", "null"}, host) || strings.HasSuffix(host, ".localhost") || strings.HasSuffix(host, ".local")
}

func badSitemap(r *run, l *line) *Finding {
	switch value := l.strict.Value; {
	case l.strict.Kind == robots.Unknown && isWebAddress(l.code):
		return finding(Warning, "Crawlers skip a bare URL. If it is a sitemap, write `Sitemap: ` in front of it.")
	case l.strict.Kind != robots.Sitemap:
		return nil
	case value == "":
		return finding(Warning, "This Sitemap line has no address. Give a full URL, or remove the line.")
	case !isWebAddress(value) || len(strings.Fields(value)) > 1:
		return finding(Warning, "Crawlers will not fetch %s: a sitemap must be one full URL that starts with https:// or http://.", quote(value))
	case isUnreachable(hostOf(value)) && hostOf(value) != hostOf(string(r.Site)):
		return finding(Warning, "Crawlers cannot reach %s. It looks like a value from development. Write the site's public address.", quote(hostOf(value)))
	default:
		return nil
	}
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
