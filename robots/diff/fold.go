package diff

import (
	"encoding/binary"
	"slices"

	"robotsview/robots"
	"robotsview/robots/crawler"
)

// A folder makes one change of those that audiences have in common.
type folder struct {
	changes   []Change
	audiences [][]int // for each change
	places    map[foldKey]int
}

type foldKey struct {
	path             robots.Path
	oldLine, newLine int
	allowed          bool
}

func (f *folder) add(change Change, audience int) {
	key := foldKey{change.Path, change.Old.Line(), change.New.Line(), change.New.Allowed}
	place, ok := f.places[key]
	if !ok {
		if f.places == nil {
			f.places = map[foldKey]int{}
		}
		place, f.places[key] = len(f.changes), len(f.changes)
		f.changes, f.audiences = append(f.changes, change), append(f.audiences, nil)
	}
	f.audiences[place] = append(f.audiences[place], audience)
}

// unfold gives each change its crawlers.
func (c *Comparison) unfold(f folder) []Change {
	for i, audiences := range f.audiences {
		var key []byte
		for _, audience := range audiences {
			key = binary.AppendUvarint(key, uint64(audience))
		}
		f.changes[i].Crawlers = c.crawlersOf(string(key))
	}
	return f.changes
}

// crawlersOf takes the numbers of some audiences, one varint each. Changes with
// the same audiences share one list, as there can be thousands of both.
func (c *Comparison) crawlersOf(audiences string) []crawler.Crawler {
	list, known := c.lists.Load(audiences)
	if !known {
		var members []int
		for rest := []byte(audiences); len(rest) > 0; {
			audience, size := binary.Uvarint(rest)
			members, rest = append(members, c.audiences[audience].members...), rest[size:]
		}
		list, _ = c.lists.LoadOrStore(audiences, c.crawlersAt(members))
	}
	return list.([]crawler.Crawler)
}

// crawlersAt leaves out the unintended crawlers, unless there are no others.
func (c *Comparison) crawlersAt(members []int) []crawler.Crawler {
	slices.Sort(members)
	var crawlers []crawler.Crawler
	for _, member := range members {
		if member < c.intended || members[0] >= c.intended {
			crawlers = append(crawlers, c.crawlers[member])
		}
	}
	return crawlers
}
