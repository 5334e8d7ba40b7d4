package tui

import (
	"context"
	"slices"
	"strings"
	"sync"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/overview"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
	"robotsview/tui/widget"
)

const crawlersName = "Crawlers"

// crawlersTab shows which crawlers may fetch the path.
type crawlersTab struct {
	surveyed surveyOf
	survey   source.Survey
	poll     *source.Poll
	banned   widget.Job[surveyOf, map[*robots.RuleSet]bool] // the rules that block every path
	folds    folds
}

type surveyOf struct {
	document *source.Document
	forced   *robots.Reading
}

func (*crawlersTab) title() (name, count string) { return crawlersName, "" }
func (*crawlersTab) width(screen int) int        { return widget.Clamp(screen*2/5, 47, 72) }

func (t *crawlersTab) update(v view, jobs *widget.Runner) {
	asked := surveyOf{v.document, v.forced}
	if !v.inView {
		return
	}
	if asked != t.surveyed {
		t.surveyed, t.survey = asked, v.document.Survey(nil, v.forced)
	}
	t.banned.Want(jobs, asked, v.pace, func(ctx context.Context) map[*robots.RuleSet]bool {
		banned := map[*robots.RuleSet]bool{}
		for _, section := range overview.NewSite(ctx, v.document, v.forced).Sections(nil) {
			for _, s := range section.Standings {
				banned[s.Policy.Rules] = s.Access == prove.AllBlocked
			}
		}
		return banned
	})
}

func (t *crawlersTab) rows(v view) listing {
	path := v.asked.path
	if v.focus == inList && v.selected == nil { // beside another list, it follows what that previews
		path = v.shown.path
	}
	target, err := resolve(v.document, path)
	if err != nil || v.shown.concealed {
		return listing{rows: v.remark("No verdict yet."), title: "Who may fetch this page"}
	}
	if t.poll == nil || t.poll.Document != t.surveyed.document || t.poll.Target != target {
		t.poll = t.surveyed.document.Poll(target)
	}
	all := listing{title: "Who may fetch " + words.Excerpt(string(target.Path), 200)}
	if len(v.starred) > 0 && v.filter == "" {
		starred := source.Section{Title: "Starred"}
		for _, c := range v.starred {
			c = c.In(v.forced)
			starred.Members = append(starred.Members, source.Member{Crawler: c, Policy: c.Policy(t.surveyed.document.File)})
		}
		t.addSection(&all, v, starred, func(*source.Member) bool { return true })
	}
	leading := t.leading(v.size.Y - all.Count)
	for _, section := range t.survey.Sections {
		t.addSection(&all, v, section, func(m *source.Member) bool {
			return leading[m.Token] || m.Is(v.asked.crawler.Token) || v.urls != nil && v.urls.requests[strings.ToLower(m.Token)] > 0
		})
	}
	return all
}

var prominent = sync.OnceValue(func() []crawler.Crawler {
	return slices.DeleteFunc(crawler.All(), func(c crawler.Crawler) bool { return c.Prominence == crawler.Minor })
})

// leading returns the crawlers that a folded section still lists: the major
// ones, and as many of the well known as there is room for.
func (t *crawlersTab) leading(height int) map[string]bool {
	leading := map[string]bool{robots.Star: true}
	for _, c := range prominent() {
		if c.Prominence == crawler.Major || len(leading)+len(t.survey.Sections) <= height {
			leading[c.Token] = true
		}
	}
	return leading
}

// listedWhenFolded returns the members that a folded section lists. Those whose
// verdict is not that of most stand first, and are never hidden. Of the rest,
// it has the leading ones, or else one that shows the usual verdict.
func listedWhenFolded(section source.Section, results []source.Result, isLeading func(*source.Member) bool) []int {
	usual := section.Count(results).Allowed*2 >= len(results)
	var differing, leading []int
	for i := range section.Members {
		if results[i].Allowed != usual {
			differing = append(differing, i)
		} else if isLeading(&section.Members[i]) {
			leading = append(leading, i)
		}
	}
	if len(differing) > 0 && len(leading) == 0 {
		leading = append(leading, slices.IndexFunc(results, func(r source.Result) bool { return r.Allowed == usual }))
	}
	return append(differing, leading...)
}

// addSection adds a heading that counts all members, and a row for each that is listed.
func (t *crawlersTab) addSection(all *listing, v view, section source.Section, isLeading func(*source.Member) bool) {
	results, first := t.poll.Judge(section), all.Count
	open := t.folds.isOpen(section.Title, false)
	var listed []int
	if open || v.filter != "" {
		listed = widget.Search(len(results), v.filter, func(i int) string { return words.Keywords(section.Members[i].Crawler) + " " + section.Title })
	} else {
		listed = listedWhenFolded(section, results, isLeading)
	}
	if len(listed) == 0 && v.filter != "" {
		return
	}
	if !section.Members[0].IsAnyone() {
		heading := row{left: foldMark(len(listed) == len(results)).Add(styled.Strong, section.Title), item: crawlerSection{section.Title, section.Crawlers}}
		if v.filter == "" {
			heading.right = words.SectionCounts(section.Count(results))
		}
		all.rows = all.Then(rowsOf(t.folds.heading(heading, section.Title, first, open)))
	}
	for i, member := range listed {
		all.ring = append(all.ring, &section.Members[member].Crawler)
		if all.home == 0 && section.Members[member].Is(v.asked.crawler.Token) {
			all.home = all.Count + i + 1
		}
	}
	all.rows = all.Then(rows{Count: len(listed), At: func(i int) row {
		r := t.memberRow(v, section.Members[listed[i]], results[listed[i]])
		r.fold = t.folds.folder(section.Title, first)
		return r
	}})
}

func (t *crawlersTab) memberRow(v view, member source.Member, result source.Result) row {
	star, tone := "  ", styled.Plain
	if indexOf(v.starred, member.Crawler) >= 0 {
		star = "★ "
	}
	if member.Is(v.asked.crawler.Token) {
		tone = styled.Accent
	}
	r := row{question: question{crawler: member.Crawler}}
	r.left = styled.Join(styled.Text(styled.Warn, star), words.Sign(result.Outcome)).Add(tone, " "+words.Name(member.Crawler))
	switch {
	case result.Outcome != source.Blocked:
	case member.ObeysRobots == crawler.No:
		r.right = styled.Text(styled.Warn, "ignores robots.txt")
	case t.banned.Key() != t.surveyed:
		r.right = styled.Text(styled.Dim, "blocked")
	case t.banned.Value()[member.Policy.Rules]:
		r.right = styled.Text(styled.Bad, "blocked everywhere")
	default:
		r.right = styled.Text(styled.Dim, "blocked here")
	}
	// The first of these that there is room for goes after the name.
	remarks := []string{words.Remark(member.Crawler, member.Policy), member.Operator}
	if member.Purpose == crawler.TrainingControl {
		remarks[1] = "opt-out"
	}
	if v.urls != nil && v.urls.requests[strings.ToLower(member.Token)] > 0 {
		count := v.urls.requests[strings.ToLower(member.Token)]
		remarks = []string{words.Count(count, "request"), brief(count) + "×"}
	}
	for _, about := range remarks {
		if about != "" && about != r.right.String() && r.left.Width()+len(about)+r.right.Width()+3 <= v.size.X {
			r.left = r.left.Add(styled.Dim, "  "+about)
			break
		}
	}
	return r
}

func (*crawlersTab) actions() []action {
	onCrawler := unless(func(v view) bool { return v.selected != nil && v.selected.crawler.Token != "" && v.selected.path == "" }, "Move to a crawler's row to star it.")
	return []action{act(topicTest, "Star this crawler", "space", ofList, func(v view) intent { return starToggle(v.selected.crawler) }).hinted("star").needing(hasFile, onCrawler)}
}
