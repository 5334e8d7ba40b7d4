package tui

import (
	"slices"
	"strings"

	"robotsview/internal/display"
	"robotsview/robots/crawler"
)

// pickCrawler offers the file's own agents first, and accepts any name.
func (m *Model) pickCrawler() {
	named := crawler.NamedIn(m.document.File)
	candidates := append(slices.Clip(named), crawler.Anyone())
	for _, c := range crawler.All() {
		if indexOf(named, c) < 0 {
			candidates = append(candidates, c)
		}
	}
	option := func(c crawler.Crawler, remark string) choice {
		return choice{left: display.Text(display.Plain, display.Name(c)), right: display.Text(display.Dim, remark), run: func(m *Model) {
			m.query.crawler, m.list.moved = c, false
		}}
	}
	m.ask(&dialog{title: "Crawler", input: &field{}, placeholder: "a name, or a whole User-Agent header", choices: func(typed string) []choice {
		var choices []choice
		exact, err := crawler.Identify(typed)
		for _, at := range search(len(candidates), typed, func(i int) string {
			return display.Name(candidates[i]) + " " + candidates[i].Operator + " " + string(candidates[i].Purpose)
		}) {
			if c := candidates[at]; !c.Is(exact.Token) {
				choices = append(choices, option(c, crawlerRemark(c, at < len(named))))
			}
		}
		switch at := indexOf(candidates, exact); {
		case err != nil:
			return choices
		case at >= 0:
			return slices.Insert(choices, 0, option(exact, crawlerRemark(exact, at < len(named))))
		case exact.Suggest() != "" && len(choices) == 0:
			choices = append(choices, option(crawler.Named(exact.Suggest()), "did you mean this?"))
		}
		return append(choices, option(exact, "use this name"))
	}})
}

func crawlerRemark(c crawler.Crawler, inFile bool) string {
	var remarks []string
	if inFile {
		remarks = append(remarks, "in this file")
	}
	if c.Known() {
		remarks = append(remarks, c.Operator, string(c.Purpose))
	}
	return strings.Join(remarks, " · ")
}
