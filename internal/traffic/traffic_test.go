package traffic_test

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"robotsview/internal/input/accesslog"
	"robotsview/internal/input/urllist"
	"robotsview/internal/source"
	"robotsview/internal/traffic"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

func tallyOf(t *testing.T, options traffic.Options, rows ...urllist.Row) *traffic.Tally {
	t.Helper()
	tally := traffic.NewTally(source.FromText("", "User-agent: *\nDisallow: /\n"), options)
	tally.Add(tally.Read(t.Context(), func(yield func(*urllist.Row) bool) {
		for i := range rows {
			yield(&rows[i])
		}
	}))
	return tally
}

func row(path string, r accesslog.Request) urllist.Row {
	r.Target, r.HasAgent = path, true
	return urllist.Row{Target: weburl.Target{Path: robots.Path(path)}, Request: r}
}

// names is a resolver that has each name's address, and each address's name.
type names struct {
	records map[string]string
	lookups atomic.Int32
}

func (n *names) LookupAddr(_ context.Context, address string) ([]string, error) {
	n.lookups.Add(1)
	if name := n.records[address]; name != "" {
		return []string{name}, nil
	}
	return nil, errors.New("no answer")
}

func (n *names) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	address, err := netip.ParseAddr(n.records[host])
	return []netip.Addr{address}, err
}

func TestVerify(t *testing.T) {
	resolver := &names{records: map[string]string{
		"66.0.0.1": "a.googlebot.com.", "a.googlebot.com.": "66.0.0.1",
		"66.0.0.2": "a.googlebot.com.",
		"66.0.0.3": "notgooglebot.com.", "notgooglebot.com.": "66.0.0.3",
		"66.0.0.4": "b.googlebot.com.",
		"66.0.0.5": "edge.cloudfront.net.",
		"66.0.0.6": "vm.bc.googleusercontent.com.", "vm.bc.googleusercontent.com.": "66.0.0.6",
	}}
	verifier := traffic.NewVerifier(resolver, time.Minute)
	for client, want := range map[string]traffic.Standing{
		"66.0.0.1": traffic.Verified, "66.0.0.1:99": traffic.Verified, "66.0.0.2": traffic.Impostor, "66.0.0.3": traffic.Impostor, "66.0.0.6": traffic.Impostor,
		"66.0.0.4": traffic.Unverified, "66.0.0.5": traffic.Unverified, "66.0.0.7": traffic.Unverified, "10.0.0.1": traffic.Unverified, "-": traffic.Unverified,
	} {
		if got := verifier.Verify(t.Context(), crawler.Default(), client); got != want {
			t.Errorf("%s: got %d, want %d", client, got, want)
		}
	}
	visitors := tallyOf(t, traffic.Options{Verifier: verifier},
		row("/a", accesslog.Request{Agent: "Googlebot/2.1", Client: "66.0.0.1"}), row("/a", accesslog.Request{Agent: "Googlebot/2.1", Client: "10.0.0.1"}),
		row("/a", accesslog.Request{Agent: "Googlebot/2.1", Client: "66.0.0.3"}), row("/a", accesslog.Request{Agent: "GPTBot/1.0", Client: "66.0.0.8"}),
	).Visitors()
	if len(visitors) != 3 || visitors[0].Requests != 2 || visitors[0].Verified != 1 || !visitors[1].IsImpostor || visitors[2].IsImpostor || resolver.lookups.Load() != 7 {
		t.Errorf("got %+v after %d lookups", visitors, resolver.lookups.Load())
	}
}

func TestAChangeOfTheFileIsNoticed(t *testing.T) {
	for sizes, want := range map[string]int64{"5 5 9 9": 3, "5 9 5 9": 0, "5 0 5": 0} {
		var rows []urllist.Row
		for i, size := range strings.Fields(sizes) {
			rows = append(rows, row("/robots.txt", accesslog.Request{Agent: "Googlebot/2.1", Status: 200, Size: size, Time: int64(i + 1)}))
		}
		tally := tallyOf(t, traffic.Options{}, rows...)
		if when, changed := tally.LastChange(); when != want || changed != (want > 0) || tally.Visitors()[0].Forbidden > 0 {
			t.Errorf("%s: changed at %d, %v", sizes, when, changed)
		}
	}
}

func TestEndlessNamesAreBoundedButCounted(t *testing.T) {
	var rows []urllist.Row
	for i := range 5000 {
		rows = append(rows, row("/a", accesslog.Request{Agent: fmt.Sprint("Odd", i, "bot/1.0")}),
			row(fmt.Sprint("/", i, "/a"), accesslog.Request{Agent: "GPTBot/1.0"}), row("/shop/a?sort=1&sort=2", accesslog.Request{Agent: "GPTBot/1.0"}))
	}
	visitors, forbidden := tallyOf(t, traffic.Options{}, rows...).Visitors(), 0
	for _, v := range visitors {
		forbidden += v.Forbidden
	}
	first := visitors[0]
	if len(visitors) != 202 || forbidden != len(rows) || !first.Folders.Approximate || fmt.Sprint(first.Folders.First(1), first.Parameters.First(9)) != "[{/shop/ 5000}] [{sort 5000}]" {
		t.Errorf("%d visitors, %d forbidden, the first %+v", len(visitors), forbidden, first.Folders.First(2))
	}
}
