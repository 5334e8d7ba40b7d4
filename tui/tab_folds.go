package tui

import (
	"sort"

	"robotsview/internal/output/styled"
)

// folds holds which sections of a tab the user has opened or closed.
type folds map[string]bool

func (f folds) isOpen(key string, byDefault bool) bool {
	if open, set := f[key]; set {
		return open
	}
	return byDefault
}

func (f *folds) set(key string, open bool) {
	if *f == nil {
		*f = folds{}
	}
	(*f)[key] = open
}

// folder returns a row's fold for a section whose heading is at a place.
func (f *folds) folder(key string, at int) func(bool) int {
	return func(open bool) int {
		f.set(key, open)
		return at
	}
}

// heading makes a row the heading of a section, which Enter opens and closes.
func (f *folds) heading(heading row, key string, at int, open bool) row {
	heading.fold = f.folder(key, at)
	heading.choose = later(func() intent {
		f.set(key, !open)
		return nil
	})
	return heading
}

func foldMark(open bool) styled.Line {
	if open {
		return styled.Text(styled.Dim, "▾ ")
	}
	return styled.Text(styled.Dim, "▸ ")
}

// A section is a heading with rows that it can hide. They are made on demand.
type section struct {
	key        string
	count      int
	startsOpen bool
	heading    func(view) row
	member     func(i int) row
}

// rows lists sections, which will stand from row first on.
func (f *folds) rows(v view, sections []section, first int, allOpen bool) rows {
	starts := make([]int, len(sections)+1)
	for i, s := range sections {
		starts[i+1] = starts[i] + 1
		if f.isOpen(s.key, s.startsOpen) || allOpen {
			starts[i+1] += s.count
		}
	}
	return rows{Count: starts[len(sections)], At: func(i int) row {
		at := sort.SearchInts(starts, i+1) - 1
		s, place := sections[at], first+starts[at]
		if i > starts[at] {
			r := s.member(i - starts[at] - 1)
			r.fold = f.folder(s.key, place)
			return r
		}
		r, open := s.heading(v), starts[at+1] > i+1
		r.left = styled.Join(foldMark(open), r.left)
		return f.heading(r, s.key, place, open)
	}}
}
