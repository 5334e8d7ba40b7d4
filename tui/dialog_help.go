package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/tui/widget"
)

// This file shows the actions: as help, and as a list to search.

func (a *action) keyLabels() string {
	labels := slices.Clone(a.Keys())
	for i, name := range labels {
		labels[i] = widget.KeyLabel(name)
	}
	return strings.Join(labels, " ")
}

func showHelp(actions []*action) intent {
	intro := []styled.Line{
		styled.Text(styled.Plain, "In a field, letters type. After Tab or Esc, they are keys."), nil,
		styled.Text(styled.Strong, "Marks"),
		styled.Textf(styled.Plain, "  %s wins   %s loses   %s matches, but does not apply", words.WinnerMark, words.LoserMark, words.ElsewhereMark),
		styled.Textf(styled.Plain, "  %s almost matches   %s group in force   E W N error, warning, note", words.NearMissMark, inForceMark),
		styled.Text(styled.Plain, "  ✗ fully blocked   ◐ partly blocked   ✓ fully allowed"),
	}
	places := map[scope]string{ofPath: " (in the path)", ofList: " (in the list)", ofSource: " (in the source)"}
	byTopic := map[string][]key.Binding{}
	for _, a := range actions {
		if a.name != "" {
			listed := a.Binding
			listed.SetHelp(a.keyLabels(), a.name+places[a.scope])
			byTopic[a.topic] = append(byTopic[a.topic], listed)
		}
	}
	return openDialog{&dialog{Title: "Help", Body: func(theme *styled.Theme, width int) string {
		parts := []string{theme.Render(styled.WrapAll(width, 2, intro...)...)}
		for _, topic := range []string{topicLesson, topicTest, topicFile, topicEdit, topicLists, topicMove} {
			if bindings := byTopic[topic]; bindings != nil {
				parts = append(parts, "", theme.Render(styled.Text(styled.Strong, topic)), widget.KeyTable(theme, width, bindings))
			}
		}
		return strings.Join(parts, "\n")
	}}}
}

// showActions offers those that can be done now. Each is performed where its keys work.
func showActions(actions []*action, v view, able ability, perform func(*action) intent) intent {
	offered := slices.DeleteFunc(actions, func(a *action) bool {
		movesCursor := a.topic == topicMove && a.Help().Desc == ""
		return a.name == "" || movesCursor || a.Keys()[0] == "ctrl+o" || a.refusal(v, able) != ""
	})
	return openDialog{&dialog{Title: "Actions", Input: widget.NewField(""), Placeholder: "type to search", Choices: func(typed string) []choice {
		var choices []choice
		for _, at := range widget.Search(len(offered), typed, func(i int) string { return offered[i].name + " " + offered[i].topic }) {
			a, places := offered[at], []focus{v.focus, inSource, inList, inPath}
			choices = append(choices, choice{
				Left: styled.Text(styled.Plain, a.name), Right: styled.Text(styled.Code, a.keyLabels()),
				Value: inOrder{focusOn(places[slices.IndexFunc(places, a.scope.has)]), later(func() intent { return perform(a) })},
			})
		}
		return choices
	}}}
}
