package urllist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"iter"
	"runtime"

	"robotsview/internal/parallel"
	"robotsview/internal/safefile"
	"robotsview/internal/weburl"
)

// mostBatches bounds the memory on a machine with many cores, where reading is the limit anyway.
const mostBatches = 16

// errNoURLs reports a list that holds nothing to check.
var errNoURLs = errors.New("it holds no URL or path")

// A Scanner goes through all rows of some lists, on every core.
type Scanner[R any] struct {
	// Work is called side by side, once for each batch of rows. It must take all
	// of them. A row is valid until the next, but its strings stay so.
	Work func(rows iter.Seq[*Row]) R
	// Merge gets the results one at a time, in the order of the input. An error
	// from it ends the scan.
	Merge func(R) error
	// Done hears of every list and sitemap once it is read, or has failed. A
	// failure does not stop the others.
	Done func(name string, report Report, err error)
}

// Collect is the Work of a Scanner that needs its rows one at a time, in order.
func Collect(rows iter.Seq[*Row]) (all []Row) {
	for row := range rows {
		all = append(all, *row)
	}
	return all
}

// Scan reads and closes the lists. It fails only if Merge does, or if ctx ends.
func (sc Scanner[R]) Scan(ctx context.Context, ls *Lists) error {
	defer ls.Close()
	visit := func(l *list, failure error) error {
		if failure == nil {
			var stop error
			failure, stop = sc.scan(ctx, l, ls.options.Site)
			if stop != nil {
				return stop
			}
		}
		sc.Done(l.name, l.Report, failure)
		return nil
	}
	walker := sitemapWalker{Lists: ls, visit: visit, visited: map[string]bool{}}
	for _, l := range ls.opened {
		if err := visit(l, nil); err != nil {
			return err
		}
		l.close()
		if err := walker.follow(ctx, links(l.Sitemaps, l.public), 2); err != nil {
			return err
		}
	}
	return walker.follow(ctx, ls.sitemaps, 1)
}

type scanned[R any] struct {
	result R
	*sink
}

// scan returns why a list was not read in full, and apart from that why all
// scanning must stop.
func (sc Scanner[R]) scan(ctx context.Context, l *list, site weburl.Origin) (failure, stop error) {
	batches := func(yield func(batch) bool) { failure = l.read(yield) }
	work := func(b batch) scanned[R] {
		s := &sink{resolver: weburl.Resolver{Site: site}, row: Row{Unit: l.Unit, FromPublic: l.public}}
		return scanned[R]{sc.Work(func(yield func(*Row) bool) {
			s.yield = yield
			b(s)
		}), s}
	}
	inventory, repeats := urlSet{}, false
	for done := range parallel.Map(batches, min(2*runtime.GOMAXPROCS(0), mostBatches), work) {
		l.add(done.counts)
		for _, hash := range done.hashes {
			repeats = repeats || !inventory.isNewHash(hash)
		}
		stop = cmp.Or(sc.Merge(done.result), ctx.Err())
		if stop != nil {
			return nil, stop
		}
	}
	if repeats {
		failure = errors.Join(failure, fmt.Errorf("%s repeats URLs, and other columns have URLs too; say which to test with --column", l.Form))
	}
	return l.conclude(safefile.Cause(failure)), nil
}

// conclude returns why a list that has been read cannot be relied on, or nil.
func (l *list) conclude(err error) error {
	switch {
	case l.URLs == 0 && errors.Is(l.firstFault, errShifted):
		return fmt.Errorf("%s holds no URL or path, though another column does", l.Form)
	case l.faults > 1:
		return errors.Join(fmt.Errorf("%w (%d rows in all cannot be read)", l.firstFault, l.faults), err)
	case l.faults == 1:
		return errors.Join(l.firstFault, err)
	case err != nil:
		return err
	case l.Broken > l.URLs+l.Skipped:
		return fmt.Errorf("most lines are not those of %s, such as %s", l.Form, l.brokenSample)
	case l.URLs+l.repeats+l.OtherSites > 0 || len(l.Sitemaps) > 0 || l.isEmpty || l.Unit == Requests:
		return nil
	case l.table != nil && l.table.hasColumns():
		return fmt.Errorf("%s holds no URL or path", l.Form)
	default:
		return errNoURLs
	}
}

// A urlSet tells the first of several equal URLs. So that its memory is bounded,
// it learns no more after half a million.
type urlSet map[uint64]struct{}

func (s urlSet) isNew(url string) bool { return s.isNewHash(maphash.String(seed, url)) }

func (s urlSet) isNewHash(hash uint64) bool {
	_, seen := s[hash]
	if !seen && len(s) < 500_000 {
		s[hash] = struct{}{}
	}
	return !seen
}
