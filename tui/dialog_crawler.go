package tui

import (
	"slices"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/robots/crawler"
	"robotsview/tui/widget"
)

// pickCrawler offers Googlebot and the file's own agents first, and accepts any name.
func pickCrawler(v view) intent {
	named := crawler.NamedIn(v.document.File)
	candidates := crawler.Distinct(slices.Concat([]crawler.Crawler{crawler.Default()}, named, []crawler.Crawler{crawler.Anyone()}, crawler.All()))
	inFile := map[string]bool{}
	for _, c := range named {
		inFile[c.Token] = true
	}
	option := func(c crawler.Crawler, remark string) choice {
		return choice{Left: styled.Text(styled.Plain, words.Name(c)), Right: styled.Text(styled.Dim, remark), Value: inOrder{focusOn(inPath), ask{crawler: c.In(v.forced)}}}
	}
	return openDialog{&dialog{Title: "Choose a crawler", Input: widget.NewField(""), Placeholder: "a name such as Googlebot or ChatGPT, or a whole User-Agent header", Choices: func(typed string) []choice {
		var choices []choice
		exact, err := crawler.Identify(typed, v.document.File)
		for _, at := range bestMatches(candidates, typed) {
			if c := candidates[at]; !c.Is(exact.Token) {
				choices = append(choices, option(c, crawlerRemark(c, inFile[c.Token])))
			}
		}
		switch at := indexOf(candidates, exact); {
		case err != nil:
			return choices
		case at < 0 && crawler.Set(exact.Token) != nil: // it stands for those that were found
			return choices
		case at >= 0:
			return slices.Insert(choices, 0, option(exact, crawlerRemark(exact, inFile[exact.Token])))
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
		remarks = append(remarks, c.Operator)
	}
	if purpose := words.Purpose(c); purpose != "" {
		remarks = append(remarks, purpose)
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
		case len(typed) <= 5 && len(name) <= 16 && name[0] == typed[0] && shortens(typed, name):
			shortened = append(shortened, i)
		case widget.NewFilter(typed).Passes(words.Keywords(c)):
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
