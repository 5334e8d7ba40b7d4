package tui

import "robotsview/internal/output/styled"

// A mode is what sets the course apart from free exploring.
type mode interface {
	tabs() []tab
	abilities() ability
	// conceals reports whether the verdict on a question must not be shown yet.
	conceals(asked question) bool
	// heading returns the ends of the header, or nil for the file's own.
	heading() (left, right styled.Line)
	// farewell is what to say after the explorer has closed, if anything.
	farewell() string
}

// An ability is a set of things that an action may need.
type ability uint8

const (
	hasFile ability = 1 << iota // the file has arrived
	canEdit
	canRoam // the user may open, save and fetch things
)

type exploring struct{}

func (exploring) tabs() []tab                        { return newTabs() }
func (exploring) abilities() ability                 { return hasFile | canEdit | canRoam }
func (exploring) conceals(question) bool             { return false }
func (exploring) heading() (left, right styled.Line) { return nil, nil }

func (exploring) farewell() string { return "" }
