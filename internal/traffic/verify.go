package traffic

import (
	"context"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"robotsview/robots/crawler"
)

// A Standing is what DNS says of a claim.
type Standing uint8

// The standings. Whatever is in doubt is Unverified.
const (
	Unverified Standing = iota
	Verified
	Impostor
)

// crawlerDomains are those in which an operator, or one crawler, says that the names of its addresses end.
var crawlerDomains = map[string][]string{
	"Google":    {"googlebot.com", "google.com", "gae.googleusercontent.com"},
	"Microsoft": {"search.msn.com"},
	"Apple":     {"applebot.apple.com"},
	"Yandex":    {"yandex.ru", "yandex.net", "yandex.com"},
	"Baidu":     {"baidu.com", "baidu.jp"},
	"Yahoo":     {"crawl.yahoo.net"},
	"Amazonbot": {"crawl.amazonbot.amazon"},
	"CCBot":     {"crawl.commoncrawl.org"},
}

// proxyDomains are those of CDNs, whose address a server may log in the place of the client's.
var proxyDomains = []string{"cloudfront.net", "akamaitechnologies.com", "cloudflare.com", "fastly.net", "sucuri.net", "incapdns.net", "bunnyinfra.net", "1e100.net"}

// notPublic are the ranges that netip has no test for: shared ones, and those for documentation.
var notPublic = []string{"100.64.0.0/10", "192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32"}

func domainsOf(c crawler.Crawler) []string {
	if domains := crawlerDomains[c.Operator]; domains != nil {
		return domains
	}
	return crawlerDomains[c.Token]
}

// CanVerify reports whether a crawler's operator documents a check by DNS.
func CanVerify(c crawler.Crawler) bool { return c.Known() && domainsOf(c) != nil }

// A Resolver looks names up, as a [net.Resolver] does.
type Resolver interface {
	LookupAddr(ctx context.Context, address string) ([]string, error)
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// A Verifier looks each address up once. It is safe for concurrent use.
type Verifier struct {
	resolver Resolver
	timeout  time.Duration
	turns    chan struct{}

	mu      sync.Mutex
	lookups map[netip.Addr]*lookup
}

type lookup struct {
	done    chan struct{}
	names   []string // of crawlers, that lead back to the address
	inDoubt bool
}

// MostAddresses bounds the memory and the lookups of one run. Further ones are unverified.
const MostAddresses = 100_000

// NewVerifier returns one that waits some time for each address.
func NewVerifier(resolver Resolver, timeout time.Duration) *Verifier {
	return &Verifier{resolver: resolver, timeout: timeout, turns: make(chan struct{}, 16), lookups: map[netip.Addr]*lookup{}}
}

func parseClient(client string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(client); err == nil {
		return withPort.Addr().Unmap(), nil
	}
	address, err := netip.ParseAddr(client)
	return address.Unmap().WithZone(""), err
}

func isPublic(address netip.Addr) bool {
	return address.IsGlobalUnicast() && !address.IsPrivate() && !slices.ContainsFunc(notPublic, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) })
}

// start returns nil if there is nothing to look up.
func (v *Verifier) start(ctx context.Context, c crawler.Crawler, client string) *lookup {
	if !CanVerify(c) {
		return nil
	}
	address, err := parseClient(client)
	v.mu.Lock()
	defer v.mu.Unlock()
	if l := v.lookups[address]; l != nil || err != nil || len(v.lookups) == MostAddresses || !isPublic(address) {
		return l
	}
	l := &lookup{done: make(chan struct{})}
	v.lookups[address] = l
	go func() {
		v.turns <- struct{}{}
		v.look(ctx, address, l)
		<-v.turns
		close(l.done)
	}()
	return l
}

func (v *Verifier) look(ctx context.Context, address netip.Addr, l *lookup) {
	ctx, cancel := context.WithTimeout(ctx, v.timeout)
	defer cancel()
	names, err := v.resolver.LookupAddr(ctx, address.String())
	l.inDoubt = err != nil || len(names) == 0
	crawlers := slices.Concat(slices.Collect(maps.Values(crawlerDomains))...)
	for _, name := range names[:min(len(names), 5)] {
		if !isIn(name, crawlers) {
			l.inDoubt = l.inDoubt || isIn(name, proxyDomains)
			continue
		}
		addresses, err := v.resolver.LookupNetIP(ctx, "ip", name)
		l.inDoubt = l.inDoubt || err != nil
		if slices.ContainsFunc(addresses, func(found netip.Addr) bool { return found.Unmap() == address }) {
			l.names = append(l.names, name)
		}
	}
}

func isIn(name string, domains []string) bool {
	name = strings.ToLower(strings.TrimSuffix(name, "."))
	return slices.ContainsFunc(domains, func(domain string) bool { return strings.HasSuffix(name, "."+domain) })
}

// Verify confirms a client's address by reverse and then forward DNS.
func (v *Verifier) Verify(ctx context.Context, c crawler.Crawler, client string) Standing {
	l := v.start(ctx, c, client)
	if l == nil {
		return Unverified
	}
	<-l.done
	switch {
	case slices.ContainsFunc(l.names, func(name string) bool { return isIn(name, domainsOf(c)) }):
		return Verified
	case l.inDoubt:
		return Unverified
	default:
		return Impostor
	}
}
