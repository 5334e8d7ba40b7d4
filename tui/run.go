// Package tui is the explorer. It shows values that are computed below it,
// in the words of package words, and decides no verdict itself.
//
// There is one question, a crawler and a path. The source pane and the answer
// always show it. Each tab of the left pane is a list whose rows are questions.
//
// Only [Model] changes what is shared. Its parts get a read-only view, and
// answer with intents. Files are named by role: file_ for what belongs to the
// open file, and pane_, tab_ and dialog_ for what is on screen.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"runtime"
	"syscall"

	"robotsview/internal/launch"
	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"

	tea "charm.land/bubbletea/v2"
)

// Run shows the explorer until the user leaves it. If it ends in any other
// way, unsaved work goes to recovery files.
func Run(options launch.Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()

	// The wait for input holds a processor until Go takes it back. Beside a busy job,
	// a key would then wait up to 20 ms for one.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2)

	m := New(ctx, options, styled.Profile())
	if len(options.Lessons) == 0 {
		m.apply(offerRescued())
	}
	// The frame tick is most of the time from a key to the screen.
	_, err := tea.NewProgram(m, tea.WithContext(ctx), tea.WithFPS(120), tea.WithColorProfile(m.profile)).Run()
	for _, sentence := range append(m.written, m.mode.farewell()) {
		if sentence != "" {
			fmt.Println(safe.Text(sentence))
		}
	}
	if m.leaving {
		return nil
	}
	if ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted) || err == nil {
		err = errors.New("ended by a signal")
	}
	paths, rescueErr := rescue(m.file, &m.pins, m.mode.abilities())
	for _, path := range paths {
		err = fmt.Errorf("%w; unsaved work is in %s", err, path)
	}
	return errors.Join(err, rescueErr)
}

func suspend(view) intent {
	if !canSuspend() {
		return refuse("There is no shell to return to.")
	}
	return command(tea.Suspend)
}
