package tui

import (
	"slices"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/robots/crawler"
	"robotsview/tui/widget"
)

// pickCrawler offers the file's own agents first, and accepts any name.
func pickCrawler(v view) intent {
	named := crawler.NamedIn(v.document.File)
	candidates := append(slices.Clip(named), crawler.Anyone())
	for _, c := range crawler.All() {
		if indexOf(named, c) < 0 {
			candidates = append(candidates, c)
		}
	}
	option := func(c crawler.Crawler, remark string) choice {
		return choice{Left: styled.Text(styled.Plain, words.Name(c)), Right: styled.Text(styled.Dim, remark), Value: inOrder{focusOn(inPath), ask{crawler: c.In(v.forced)}}}
	}
	return openDialog{&dialog{Title: "Crawler", Input: widget.NewField(""), Placeholder: "a name, or a whole User-Agent header", Choices: func(typed string) []choice {
		var choices []choice
		exact, err := crawler.Identify(typed, v.document.File)
		for _, at := range bestMatches(candidates, typed) {
			if c := candidates[at]; !c.Is(exact.Token) {
				choices = append(choices, option(c, crawlerRemark(c, at < len(named))))
			}
		}
		switch at := indexOf(candidates, exact); {
		case err != nil:
			return choices
		case at < 0 && crawler.Set(exact.Token) != nil:
			choices = nil
			for _, c := range crawler.Set(exact.Token) {
				choices = append(choices, option(c, crawlerRemark(c, indexOf(named, c) >= 0)))
			}
			return choices
		case at >= 0:
			return slices.Insert(choices, 0, option(exact, crawlerRemark(exact, at < len(named))))
		case exact.Suggest() != "" && len(choices) == 0:
			choices = append(choices, option(crawler.Named(exact.Suggest()), "did you mean this?"))
		}
		return append(choices, option(exact, "use this name"))
	}}}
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

// bestMatches returns the places of the names that start with the typed text,
// then of those that it shortens, as gbot does Googlebot, then of the crawlers
// that have it anywhere. Each part keeps the order of the candidates.
func bestMatches(candidates []crawler.Crawler, typed string) []int {
	typed = strings.ToLower(strings.TrimSpace(typed))
	var starting, shortened, others []int
	for i, c := range candidates {
		switch name := strings.ToLower(c.Token); {
		case strings.HasPrefix(name, typed):
			starting = append(starting, i)
		case len(typed) <= 5 && name[0] == typed[0] && shortens(typed, name):
			shortened = append(shortened, i)
		case widget.NewFilter(typed).Passes(words.Name(c) + " " + c.Operator + " " + string(c.Purpose)):
			others = append(others, i)
		}
	}
	return slices.Concat(starting, shortened, others)
}

func shortens(short, name string) bool {
	for _, r := range short {
		var found bool
		_, name, found = strings.Cut(name, string(r))
		if !found {
			return false
		}
	}
	return true
}
