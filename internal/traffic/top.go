package traffic

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A Top counts names in bounded memory. Once it has had to forget the rarest, its
// counts are lower bounds.
type Top struct {
	Approximate bool
	counts      map[string]*int
}

// A Count is how often a name was seen.
type Count struct {
	Name  string
	Count int
}

func (t *Top) add(name string, room int) {
	const longest = 80
	name = name[:min(len(name), longest)]
	if count := t.counts[name]; count != nil {
		*count++
		return
	}
	if t.counts == nil {
		t.counts = map[string]*int{}
	} else if len(t.counts) >= room {
		t.forgetRarest()
	}
	t.counts[strings.Clone(name)] = new(1)
}

func (t *Top) forgetRarest() {
	counts := make([]int, 0, len(t.counts))
	for _, count := range t.counts {
		counts = append(counts, *count)
	}
	slices.Sort(counts)
	maps.DeleteFunc(t.counts, func(_ string, count *int) bool { return *count <= counts[len(counts)/2] })
	t.Approximate = true
}

// First returns up to some names, the most frequent first.
func (t *Top) First(most int) []Count {
	all := make([]Count, 0, len(t.counts))
	for name, count := range t.counts {
		all = append(all, Count{name, *count})
	}
	slices.SortFunc(all, func(a, b Count) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Name, b.Name)) })
	return all[:min(most, len(all))]
}
