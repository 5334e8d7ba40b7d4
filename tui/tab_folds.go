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
	parts      []section // in the place of members
}

// rows lists sections, which will stand from row first on.
func (f *folds) rows(v view, sections []section, first int, allOpen bool) rows {
	starts, contents := make([]int, len(sections)+1), make([]rows, len(sections))
	for i, s := range sections {
		switch {
		case !f.isOpen(s.key, s.startsOpen) && !allOpen:
		case s.parts != nil:
			contents[i] = f.rows(v, s.parts, first+starts[i]+1, allOpen)
		default:
			contents[i] = rows{Count: s.count, At: s.member}
		}
		starts[i+1] = starts[i] + 1 + contents[i].Count
	}
	return rows{Count: starts[len(sections)], At: func(i int) row {
		at := sort.SearchInts(starts, i+1) - 1
		s, place := sections[at], first+starts[at]
		if i == starts[at] {
			r, open := s.heading(v), contents[at].Count > 0
			r.left = styled.Join(foldMark(open), r.left)
			return f.heading(r, s.key, place, open)
		}
		r := contents[at].At(i - starts[at] - 1)
		if s.parts == nil {
			r.fold = f.folder(s.key, place)
		} else {
			r.left = styled.Join(styled.Blank(2), r.left)
		}
		return r
	}}
}
