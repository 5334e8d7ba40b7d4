package urllist

import (
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// A scratch is a temporary folder that not even a signal leaves behind, as it may
// hold a copy of the user's data.
type scratch struct {
	path    string
	signals chan os.Signal
}

var scratches sync.Map

func newScratch() (*scratch, error) {
	path, err := os.MkdirTemp("", "robotsview-")
	if err != nil {
		return nil, fmt.Errorf("it needs a temporary folder: %w", err)
	}
	s := &scratch{path, make(chan os.Signal, 1)}
	scratches.Store(s, nil)
	signal.Notify(s.signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		if caught, ok := <-s.signals; ok {
			RemoveTemporaryFiles()
			passOn(caught)
		}
	}()
	return s, nil
}

// passOn lets a signal do what it would have done, had no one caught it.
func passOn(caught os.Signal) {
	self, err := os.FindProcess(os.Getpid())
	if err != nil || self.Signal(caught) != nil {
		os.Exit(2) // Windows cannot send it
	}
}

func (s *scratch) Close() error {
	if _, isOpen := scratches.LoadAndDelete(s); !isOpen {
		return nil
	}
	err := os.RemoveAll(s.path)
	signal.Stop(s.signals)
	close(s.signals)
	return err
}

// RemoveTemporaryFiles is for a program that ends while it still reads a list.
func RemoveTemporaryFiles() {
	for s := range scratches.Range {
		s.(*scratch).Close()
	}
}
