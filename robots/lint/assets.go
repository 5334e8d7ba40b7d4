package lint

import (
	"slices"
	"strings"

	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// This file has the checks of the files that crawlers need beside the pages.

// An assetPlace is where sites keep scripts and styles. A rule counts only if it
// has the marker, which shows that this site is such a one.
type assetPlace struct {
	marker, framework string // without a framework, it is only likely
	samples           []robots.Path
}

var assetPlaces = []assetPlace{
	{"_next", "Next.js", []robots.Path{"/_next/static/chunks/main.js", "/_next/static/css/app.css"}},
	{"_nuxt", "Nuxt", []robots.Path{"/_nuxt/entry.js", "/_nuxt/entry.css"}},
	{"_astro", "Astro", []robots.Path{"/_astro/index.js", "/_astro/index.css"}},
	{"wp-", "WordPress", []robots.Path{"/wp-includes/js/jquery/jquery.min.js?ver=3.7.1"}},
	{"wp-", "WordPress", []robots.Path{"/wp-content/themes/theme/style.css?ver=1.0"}},
	{"wp-", "", []robots.Path{"/wp-content/plugins/plugin/script.js?ver=1.0"}},
	{"assets", "", []robots.Path{"/assets/app.js", "/assets/app.css"}},
	{"static", "", []robots.Path{"/static/app.js", "/static/app.css"}},
	{"js", "", []robots.Path{"/js/app.js"}},
	{"css", "", []robots.Path{"/css/app.css"}},
}

const checkAPage = "To be sure, test a page with `check --page`, or with `i` in the explorer."

func assetsBlocked(r *run) {
	// No rule names this folder, so one that reaches into it is site-wide.
	const stem = "/any-folder/any-file"
	googlebot := r.follower(crawler.Default())
	// report takes a message whose first value is the rule.
	report := func(path robots.Path, marker string, severity Severity, format string, args ...any) bool {
		verdict := googlebot.policy.Decide(string(path))
		if verdict.Allowed || r.isClaimed(verdict.Line()) || !strings.Contains(verdict.Rule.Value, marker) {
			return false
		}
		r.report(finding(severity, format, append([]any{quote(verdict.Rule.String())}, args...)...).shownBy(googlebot, path).on(verdict.Line()))
		return true
	}
	allows := func(path string) bool { return googlebot.policy.Decide(path).Allowed }
	if verdict := googlebot.policy.Decide(stem + ".html"); !verdict.Allowed && coversSite(verdict.Rule) {
		if allows("/") && !allowsAssets(googlebot) {
			report("/assets/app.js", "", Note, "%s blocks all that is not allowed by name, and no rule allows scripts or styles. Googlebot needs them to see pages as visitors do. %s", checkAPage)
		}
		return
	}
	for _, asset := range [][2]string{{".css", "styles"}, {".js", "scripts"}} {
		report(robots.Path(stem+asset[0]), asset[0], Warning,
			"%s blocks Googlebot from the site's %s, so it cannot render pages as visitors see them. Remove the rule, or allow the files that pages need.", asset[1])
	}
	for _, place := range assetPlaces {
		if allowsATheme(googlebot) && strings.Contains(string(place.samples[0]), "/themes/") {
			continue // it may be the one in use
		}
		_ = slices.ContainsFunc(place.samples, func(path robots.Path) bool {
			if place.framework == "" {
				return report(path, place.marker, Note, "%s blocks a folder that often holds scripts or styles. Googlebot needs those to see pages as visitors do. %s", checkAPage)
			}
			return report(path, place.marker, Warning,
				"%s blocks the scripts or styles that %s keeps there, so Googlebot cannot render pages as visitors see them. Remove the rule, or allow those files. %s", place.framework, checkAPage)
		})
	}
	if allows(stem + ".js") {
		report(stem+".js?v=2", "?", Note, "%s also blocks scripts and styles that have a version in their URL. Googlebot needs those to see pages as visitors do. %s", checkAPage)
	}
}

// allowsAssets reports whether any Allow seems to be meant for scripts or styles.
func allowsAssets(who follower) bool {
	signs := []string{"js", "css", "asset", "static", "script", "style", "theme", "bundle", "dist", "build", "wp-", "_next", "_nuxt", "_astro"}
	for rule := range who.policy.Rules.All() {
		if rule.Allow && slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(strings.ToLower(rule.Value), sign) }) {
			return true
		}
	}
	return false
}

func allowsATheme(who follower) bool {
	for rule := range who.policy.Rules.All() {
		if rule.Allow && strings.HasPrefix(rule.Value, "/wp-content/themes/") && !strings.Contains(rule.Value, "*") {
			return true
		}
	}
	return false
}

func sitemapBlocked(r *run, l *line) *Finding {
	if l.strict.Kind != robots.Sitemap {
		return nil
	}
	target, err := new(weburl.Resolver).Resolve(l.strict.Value)
	if err != nil || r.Site != "" && target.Origin.Host() != r.Site.Host() {
		return nil
	}
	blocked := slices.DeleteFunc(r.mainSearchCrawlers(), func(who follower) bool {
		return who.policy.Decide(string(target.Path)).Allowed || r.prover.BlocksAll(who.policy)
	})
	if len(blocked) == 0 {
		return nil
	}
	rule := blocked[0].policy.Decide(string(target.Path)).Rule
	return finding(Warning, "%s on line %d blocks this sitemap for %s, so the URLs in it are not read. Allow the sitemap, or move it.", quote(rule.String()), rule.Line, namesOf(blocked)).
		shownBy(blocked[0], target.Path)
}
