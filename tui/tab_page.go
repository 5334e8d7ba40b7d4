package tui

import (
	"slices"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/page"
	"robotsview/internal/source"
	"robotsview/tui/widget"
)

const pageName = "Page"

// pageTab lists a fetched page's redirects and resources, each with its verdict.
type pageTab struct {
	checked *page.Check
	filter  string
	groups  []section
	folds   folds
}

func (t *pageTab) title() (name, count string) {
	if t.checked != nil {
		count = countIfAny(len(t.checked.Needed(source.Blocked)))
	}
	return pageName, count
}

func (*pageTab) width(screen int) int { return widget.Clamp(screen/2, 44, 100) }

func (t *pageTab) update(v view, _ *widget.Runner) {
	if v.page == t.checked && v.filter == t.filter {
		return
	}
	t.checked, t.filter, t.groups = v.page, v.filter, nil
	if v.page == nil {
		return
	}
	filter := widget.NewFilter(v.filter)
	for _, group := range v.page.ByRule() {
		members := slices.DeleteFunc(group.Members, func(j page.Judged) bool { return !filter.Passes(j.Given + " " + string(j.Kind)) })
		if len(members) == 0 {
			continue
		}
		t.groups = append(t.groups, section{
			key: string(group.Outcome) + string(group.Site) + group.RuleText(), count: len(members), startsOpen: group.Outcome != source.Allowed || len(v.page.Resources) < 20,
			heading: func(view) row {
				r := linkRow(members[0])
				r.left, r.right = styled.Join(words.Sign(group.Outcome), widget.Margin, words.BriefBasis(group.Result)), styled.Text(styled.Strong, words.Number(len(members)))
				return r
			},
			member: func(i int) row {
				r := linkRow(members[i])
				r.left = styled.Join(styled.Blank(4), r.left)
				return r
			},
		})
	}
}

func (t *pageTab) rows(v view) listing {
	all, c := listing{title: "What the page needs"}, t.checked
	if c == nil {
		all.rows = v.remark("A page can be allowed, and still redirect into a block or need scripts that are blocked. Type its path or URL below. " +
			pressing(v, "i") + " to fetch it.")
		return all
	}
	own := linkRow(page.Judged{Link: page.Link{Target: c.Asked, Kind: "page"}, Result: c.Own})
	top := []row{own}
	if conclusion := words.PageConclusion(c); conclusion != nil {
		top = append(top, v.paragraph(conclusion)...)
	}
	for _, to := range c.Redirects {
		top = append(top, linkRow(to))
	}
	top = append(top, v.paragraph(styled.Text(styled.Dim, words.PageFacts(c)))...)
	all.rows = rowsOf(top...)
	all.rows = all.Then(t.folds.rows(v, t.groups, all.Count, v.filter != "")).Then(rowsOf(v.paragraph(linesOf(styled.Dim, words.PageLimits(c))...)...))
	return all
}

func linkRow(link page.Judged) row {
	r := row{right: styled.Text(styled.Dim, words.KindName(link.Kind)), eager: true}
	if link.Site == "" {
		r.left, r.path = words.Sign(link.Outcome).Add(styled.Plain, " "+words.Excerpt(string(link.Path), 500)), link.Given
		return r
	}
	// The answer below speaks only for this site's file.
	r.left = words.Sign(link.Outcome).Add(styled.Plain, " "+words.Excerpt(link.Origin.Host()+string(link.Path), 500))
	r.detail = []styled.Line{styled.Join(styled.Text(styled.Plain, words.Excerpt(link.Given, 200)+" is "), words.Word(link.Outcome).Add(styled.Plain, ": "), words.ResultBasis(link.Result))}
	return r
}
