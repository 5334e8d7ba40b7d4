package tui

import (
	"slices"
	"strconv"

	"robotsview/internal/display"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// crawlersTab puts the typed path to every crawler.
type crawlersTab struct {
	document *source.Document
	reading  *robots.Reading
	survey   source.Survey
	open     map[string]bool // the sections that list all of their members
}

func (*crawlersTab) title() (name, count string) { return "Crawlers", "" }
func (*crawlersTab) width(screen int) int        { return clamp(screen*2/5, 50, 72) }
func (*crawlersTab) sync(*Model)                 {}

func (t *crawlersTab) rows(m *Model, filter string) rows {
	target, err := m.resolve(m.query.path.text)
	if err != nil || m.concealed() {
		return m.remark("No verdict yet.")
	}
	if t.document != m.document || t.reading != m.query.reading {
		t.document, t.reading, t.survey = m.document, m.query.reading, m.document.Survey(nil, m.query.reading)
	}
	var all rows
	if starred := m.query.starred; len(starred) > 0 && filter == "" {
		section := source.Section{Title: "Starred"}
		for _, c := range starred {
			c = c.In(t.reading)
			section.Members = append(section.Members, source.Member{Crawler: c, Policy: c.Policy(m.document.File)})
		}
		all = t.sectionRows(m, section, target, search(len(starred), "", nil), 0)
	}
	leading := t.leading(m.layout.list.inner().height - all.count)
	for _, section := range t.survey.Sections {
		listed := search(len(section.Members), filter, func(i int) string {
			return section.Members[i].Token + " " + section.Members[i].Operator + " " + section.Title
		})
		if filter == "" && !t.open[section.Title] {
			listed = slices.DeleteFunc(listed, func(i int) bool { return !leading[section.Members[i].Token] })
		}
		if filter == "" || len(listed) > 0 {
			all = all.then(t.sectionRows(m, section, target, listed, all.count))
		}
	}
	all.columns = "group  line"
	return all
}

// leading returns the crawlers that a folded section still lists: the top
// ones, and as many of the well known as there is room for.
func (t *crawlersTab) leading(height int) map[string]bool {
	leading := map[string]bool{robots.Star: true}
	for _, c := range crawler.All() {
		if c.Prominence == crawler.Major || c.Prominence == crawler.WellKnown && len(leading)+len(t.survey.Sections) <= height {
			leading[c.Token] = true
		}
	}
	return leading
}

// sectionRows returns a heading that counts all members, and a row for each
// that is listed. They will stand from row first on.
func (t *crawlersTab) sectionRows(m *Model, section source.Section, target weburl.Target, listed []int, first int) rows {
	results := section.Judge(m.document, target)
	fold := func(open bool) int {
		if t.open == nil {
			t.open = map[string]bool{}
		}
		t.open[section.Title] = open
		return first
	}
	members := rows{count: len(listed), at: func(i int) row {
		r := memberRow(m, section.Members[listed[i]], results[listed[i]])
		r.fold = fold
		return r
	}}
	if len(section.Members) == 1 && section.Members[0].IsAnyone() {
		return members
	}
	mark := "▸ "
	if len(listed) == len(section.Members) {
		mark = "▾ "
	}
	return rowsOf(row{
		left: display.Text(display.Dim, mark).Add(display.Strong, section.Title), right: display.Split(section, results),
		fold: fold, choose: func(*Model) { fold(!t.open[section.Title]) },
	}).then(members)
}

func memberRow(m *Model, member source.Member, result source.Result) row {
	r := row{question: question{crawler: member.Crawler}}
	star := "  "
	if m.query.isStarred(member.Crawler) {
		star = "★ "
	}
	tone := display.Plain
	if member.Is(m.query.crawler.Token) {
		tone = display.Accent
	}
	r.left = display.Join(display.Text(display.Warn, star), display.Sign(result.Outcome)).Add(tone, " "+display.Name(member.Crawler))
	if tag := display.Tag(member.Crawler, member.Policy); tag != "" {
		r.left = r.left.Add(display.Dim, " "+tag)
	}
	if result.Outcome != source.OtherSite {
		line := "–"
		if result.Rule != nil {
			line = strconv.Itoa(result.Line())
		}
		r.right = display.Textf(display.Dim, "%s %5s", display.Following(member.Crawler, member.Policy), line)
	}
	return r
}
