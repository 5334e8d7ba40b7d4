package lint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
)

// This file has the checks of the file as a whole.

func httpStatus(r *run) *Finding {
	var f *Finding
	status := r.File.Status()
	answers := "The server answers " + cmp.Or(r.Answer, strconv.Itoa(status)) + r.afterRedirect()
	switch {
	case status == 200 || status == 204:
		return nil
	case status == 404 || status == 410:
		f = finding(Note, "%s. There is no robots.txt, so crawlers may fetch everything.", answers)
	case status >= 500:
		f = finding(Error, "%s, so Google and most others stop crawling the whole site. Answer 200, or 404 if there is no file.", answers)
	case status == 429:
		f = finding(Error, "%s, which Google treats as an outage: it stops crawling the whole site. Exempt /robots.txt from rate limits.", answers)
	case status/100 == 2:
		f = finding(Error, "%s, so this may be a firewall's challenge or only a part of the file. Serve the whole file with 200 to anyone.", answers)
	case status/100 == 3:
		f = finding(Error, "%s, so crawlers reach no file and fetch everything. Serve /robots.txt directly.", answers)
	default:
		f = finding(Error, "%s. A crawler that gets this answer assumes that there is no file and fetches everything. Let anyone read /robots.txt.", answers)
	}
	return f.shownBy(r.follower(crawler.Default()), "/")
}

func (r *run) afterRedirect() string {
	if r.RedirectedTo == "" {
		return ""
	}
	return " after a redirect to " + quote(r.RedirectedTo)
}

func utf16(r *run) *Finding {
	if r.File.Format() != robots.UTF16 {
		return nil
	}
	decoded := r.File.Decoded()
	f := finding(Error, "The file is saved as UTF-16, so crawlers see no rules in it. Save it as UTF-8.")
	r.showChange(f, 1, robots.Parse(decoded))
	if strings.ContainsRune(decoded, utf8.RuneError) {
		return f // decoding would lose the damaged parts
	}
	return f.repairedBy(edit.Change{End: len(r.File.Text()), Text: decoded})
}

func notRobots(r *run) *Finding {
	if r.File.Format() == robots.PlainText {
		return nil
	}
	return finding(Error, "What was read%s is %s, not a robots.txt. Crawlers obey only the lines in it that happen to look like rules. Serve plain text, or 404 if there is no file.", r.afterRedirect(), r.File.Format())
}

func contentType(r *run) {
	mediaType, _, _ := strings.Cut(r.ContentType, ";")
	if !r.Served || r.File.Text() == "" || !r.File.Reliable() || strings.EqualFold(strings.TrimSpace(mediaType), "text/plain") {
		return
	}
	served := "as " + quote(mediaType)
	if mediaType == "" {
		served = "with no content type"
	}
	r.report(*finding(Warning, "The file is served %s. The standard demands text/plain, and a strict crawler may ignore anything else.", served))
}

func notAtRoot(r *run) {
	if r.Served && r.URLPath != "/robots.txt" {
		r.report(*finding(Warning, "No crawler looks at %s, so these rules are only a draft. Serve the file as /robots.txt.", quote(r.URLPath)))
	}
}

func wrongName(r *run) {
	typos := []string{"robots.txt", "robots.txt.txt", "robot.txt"}
	if r.FileName != "robots.txt" && slices.Contains(typos, strings.ToLower(r.FileName)) {
		r.report(*finding(Note, "Crawlers ask only for robots.txt, in lower case, and this file is %s. Rename it.", quote(r.FileName)))
	}
}

func tooLarge(r *run) {
	cut := r.File.CutLine()
	if cut == 0 {
		return
	}
	lost := 0
	for number := cut; number <= r.File.LineCount(); number++ {
		if l := r.File.Line(number); l.End() > robots.ReadLimit && robots.Google.ParseLine(l.Text).Kind.IsRule() {
			lost++
		}
	}
	f := finding(Error, "The file has %d bytes, and crawlers stop reading at 512000, in this line. Rules lost: %d. Yandex ignores the whole file. Use fewer, wider rules.",
		len(r.File.Text()), lost)
	r.showLostRule(f, cut)
	r.report(f.on(cut))
}

// showLostRule looks just past the cut, where Googlebot's group may go on,
// for a plain Disallow whose path stays open.
func (r *run) showLostRule(f *Finding, cut int) {
	googlebot := r.follower(crawler.Default())
	if groups := r.google.Groups; len(groups) == 0 || !googlebot.policy.Follows(groups[len(groups)-1].First) {
		return
	}
	for number := cut; number <= min(cut+100, r.File.LineCount()); number++ {
		d := robots.Google.ParseLine(r.File.Line(number).Text)
		if d.Kind == robots.UserAgent {
			return
		}
		plain := d.Kind == robots.Disallow && strings.HasPrefix(d.Value, "/") && !strings.ContainsAny(d.Value, "*$ ")
		if path := robots.NormalizePath(d.Value); plain && googlebot.policy.Decide(string(path)).Allowed {
			f.shownBy(googlebot, path)
			return
		}
	}
}
