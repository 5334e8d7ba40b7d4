package tui

import (
	"slices"
	"strconv"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/tui/widget"
)

// crawlersTab puts the typed path to every crawler.
type crawlersTab struct {
	document *source.Document
	reading  *robots.Reading
	survey   source.Survey
	open     map[string]bool // the sections that list all of their members
}

func (*crawlersTab) title() (name, count string) { return "Crawlers", "" }
func (*crawlersTab) width(screen int) int        { return widget.Clamp(screen*2/5, 50, 72) }

func (t *crawlersTab) rows(v view) listing {
	filter := v.filter
	target, err := resolve(v.document, v.asked.path)
	if err != nil || v.shown.concealed {
		return listing{rows: v.remark("No verdict yet.")}
	}
	if t.document != v.document || t.reading != v.forced {
		t.document, t.reading, t.survey = v.document, v.forced, v.document.Survey(nil, v.forced)
	}
	var all rows
	if starred := v.starred; len(starred) > 0 && filter == "" {
		section := source.Section{Title: "Starred"}
		for _, c := range starred {
			c = c.In(t.reading)
			section.Members = append(section.Members, source.Member{Crawler: c, Policy: c.Policy(v.document.File)})
		}
		all = t.sectionRows(v, section, target, widget.Search(len(starred), "", nil), 0)
	}
	leading := t.leading(v.size.Y - all.Count)
	for _, section := range t.survey.Sections {
		listed := widget.Search(len(section.Members), filter, func(i int) string {
			return section.Members[i].Token + " " + section.Members[i].Operator + " " + section.Title
		})
		if filter == "" && !t.open[section.Title] {
			listed = slices.DeleteFunc(listed, func(i int) bool { return !leading[section.Members[i].Token] })
		}
		if filter == "" || len(listed) > 0 {
			all = all.Then(t.sectionRows(v, section, target, listed, all.Count))
		}
	}
	return listing{rows: all, columns: "group  line"}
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
func (t *crawlersTab) sectionRows(v view, section source.Section, target weburl.Target, listed []int, first int) rows {
	results := section.Judge(v.document, target)
	fold := func(open bool) int {
		if t.open == nil {
			t.open = map[string]bool{}
		}
		t.open[section.Title] = open
		return first
	}
	members := rows{Count: len(listed), At: func(i int) row {
		r := memberRow(v, section.Members[listed[i]], results[listed[i]])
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
		left: styled.Text(styled.Dim, mark).Add(styled.Strong, section.Title), right: words.SectionCounts(section.Count(results)),
		fold: fold, choose: later(func() intent {
			fold(!t.open[section.Title])
			return nil
		}),
	}).Then(members)
}

func memberRow(v view, member source.Member, result source.Result) row {
	r := row{question: question{crawler: member.Crawler}}
	star := "  "
	if indexOf(v.starred, member.Crawler) >= 0 {
		star = "★ "
	}
	tone := styled.Plain
	if member.Is(v.asked.crawler.Token) {
		tone = styled.Accent
	}
	r.left = styled.Join(styled.Text(styled.Warn, star), words.Sign(result.Outcome)).Add(tone, " "+words.Name(member.Crawler))
	if tag := words.Tag(member.Crawler, member.Policy); tag != "" {
		r.left = r.left.Add(styled.Dim, " "+tag)
	}
	if result.Outcome != source.OtherSite {
		line := "–"
		if result.Rule != nil {
			line = strconv.Itoa(result.Line())
		}
		r.right = styled.Textf(styled.Dim, "%s %5s", words.Following(member.Crawler, member.Policy), line)
	}
	return r
}

func (*crawlersTab) actions() []action {
	onCrawler := unless(func(v view) bool { return v.selected != nil && v.selected.crawler.Token != "" && v.selected.path == "" }, "Move to a crawler's row to star it.")
	return []action{act(topicTest, "Star this crawler", "space", ofList, func(v view) intent { return starToggle(v.selected.crawler) }).hinted("star").needing(hasFile, onCrawler)}
}
