package tui

import (
	"charm.land/bubbles/v2/key"

	"robotsview/robots"
	"robotsview/tui/widget"
)

// A scope is the set of foci in which an action's keys work.
type scope uint8

const (
	ofPath   scope = 1 << inPath
	ofList   scope = 1 << inList
	ofSource scope = 1 << inSource
	ofPanes        = ofList | ofSource
	anywhere       = ofPath | ofPanes
)

func (s scope) has(f focus) bool { return s&(1<<f) != 0 }

// The topics of the help, in its order.
const (
	topicLesson = "Lesson"
	topicTest   = "Test"
	topicFile   = "File"
	topicEdit   = "Edit"
	topicLists  = "URL lists and pins"
	topicMove   = "Move"
)

// An action is something that a user can do. It drives the keys, the hints, the
// help and the list of actions.
type action struct {
	topic, name string // without a name, it is listed nowhere
	// The binding's help is a hint for the last row, if it has a word. A
	// printable key works only outside a field.
	key.Binding
	scope  scope
	run    func(view) intent
	needs  ability
	guards []guard
	// keepsLine leaves a line that is being typed open. Other actions apply it first.
	keepsLine bool
}

// A guard returns why an action cannot be done now, or "".
type guard func(view) string

// act returns an action. Its keys are separated by spaces.
func act(topic, name, keys string, where scope, run func(view) intent) action {
	return action{topic: topic, name: name, Binding: widget.Bind(keys, ""), scope: where, run: run}
}

// do adapts an effect that needs no view and asks for nothing more.
func do(effect func()) func(view) intent {
	return func(view) intent {
		effect()
		return nil
	}
}

func (a action) hinted(word string) action {
	a.SetHelp(a.Help().Key, word)
	return a
}

func (a action) keepingLine() action {
	a.keepsLine = true
	return a
}

func (a action) needing(needs ability, guards ...guard) action {
	a.needs, a.guards = needs, guards
	return a
}

// refusal returns why the action cannot be done now, or "".
func (a *action) refusal(v view, able ability) string {
	switch missing := a.needs &^ able; {
	case missing&hasFile != 0:
		return "The file has not arrived yet."
	case missing != 0:
		return "That cannot be done in this step of the lesson."
	}
	for _, check := range a.guards {
		if why := check(v); why != "" {
			return why
		}
	}
	return ""
}

// unless returns a guard that refuses for one reason.
func unless(ok func(view) bool, why string) guard {
	return func(v view) string {
		if ok(v) {
			return ""
		}
		return why
	}
}

var (
	onVerdict = unless(func(v view) bool { return v.shown.isVerdict() }, "First type a path of this site.")
	// The lines in view are decoded ones, and not the file's own.
	notUTF16 = unless(func(v view) bool { return v.document.File.Format() != robots.UTF16 }, "This file is UTF-16. First press f in the source to save it as UTF-8.")
)
