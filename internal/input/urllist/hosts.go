package urllist

import "robotsview/internal/weburl"

// A HostWatch notices when a list has URLs of several sites.
type HostWatch struct{ First, Second weburl.Origin }

// See takes the origin of one URL, which is empty for a bare path.
func (w *HostWatch) See(origin weburl.Origin) {
	switch {
	case origin == w.First || origin == "" || w.IsMixed():
	case w.First == "":
		w.First = origin
	default:
		w.Second = origin
	}
}

// Merge adds what was seen of later URLs.
func (w *HostWatch) Merge(later HostWatch) {
	w.See(later.First)
	w.See(later.Second)
}

// IsMixed reports whether two sites have been seen.
func (w *HostWatch) IsMixed() bool { return w.Second != "" }
