// Package tui is the explorer. It shows values that are computed below it,
// in the words of package display, and decides no verdict itself.
//
// There is one question, a crawler and a path. The source pane and the answer
// always show it. Each tab of the left pane is a list whose rows are questions.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"robotsview/internal/lesson"
	"robotsview/internal/source"
	"robotsview/robots"
)

// Options say what the explorer opens with. With no document, address or
// lesson, that is a small example.
type Options struct {
	Opener   source.Opener
	Document *source.Document // one that is already read
	Address  source.Address   // else one to fetch
	Path     string
	Agents   []string // the crawlers that these name are starred, and the first is chosen
	Reading  *robots.Reading

	List, Column string // of URLs to load
	Sitemaps     bool

	Lessons     []lesson.Lesson
	FirstLesson int
}

// Run shows the explorer until the user leaves it. If it ends in any other
// way, unsaved work goes to recovery files.
func Run(options Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()

	// colorprofile.Detect would wait for tmux, and takes only NO_COLOR=1.
	profile := max(colorprofile.Env(os.Environ()), colorprofile.ASCII)
	if os.Getenv("NO_COLOR") != "" {
		profile = colorprofile.ASCII
	}
	m := New(ctx, options)
	m.profile = profile
	m.mentionRescued()
	// The frame tick is most of the time from a key to the screen.
	_, err := tea.NewProgram(m, tea.WithContext(ctx), tea.WithFPS(120), tea.WithColorProfile(profile)).Run()
	if m.leaving {
		return nil
	}
	if ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted) || err == nil {
		err = errors.New("ended by a signal")
	}
	paths, rescueErr := m.rescue()
	for _, path := range paths {
		err = fmt.Errorf("%w; unsaved work is in %s", err, path)
	}
	return errors.Join(err, rescueErr)
}

func (m *Model) suspend() {
	if !canSuspend() {
		m.refuse("There is no shell to return to.")
		return
	}
	m.jobs.queue(tea.Suspend)
}
