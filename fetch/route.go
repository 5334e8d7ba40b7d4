package fetch

import (
	"errors"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
)

var errPrivate = errors.New("refused: a public host may not lead to a private or loopback address")

// notPublic are the ranges that netip has no test for.
var notPublic = []netip.Prefix{netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10")}

func isPrivate(address netip.Addr) bool {
	address = address.Unmap()
	return !address.IsGlobalUnicast() || address.IsPrivate() || notPublic[0].Contains(address) || notPublic[1].Contains(address)
}

// IsLoopback reports whether a host, without its port, is this machine by
// its very name.
func IsLoopback(host string) bool {
	host = strings.ToLower(strings.Trim(host, "[]."))
	address, err := netip.ParseAddr(host)
	return err == nil && (address.IsLoopback() || address.IsUnspecified()) || host == "localhost" || strings.HasSuffix(host, ".localhost")
}

func isPrivateByName(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && isPrivate(address) || IsLoopback(host)
}

// refusePrivate judges the address that a name resolved to, just before
// connecting, so that no DNS answer can typo past.
func refusePrivate(_, address string, _ syscall.RawConn) error {
	if peer, err := netip.ParseAddrPort(address); err != nil || isPrivate(peer.Addr()) {
		return errPrivate
	}
	return nil
}

// routes keeps two pools of connections, so that a guarded request cannot
// reuse one that an open request made to a private host.
type routes struct {
	once          sync.Once
	open, guarded *http.Transport
}

func (r *routes) init() {
	r.once.Do(func() {
		r.open = &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 4, MaxResponseHeaderBytes: 1 << 20}
		r.guarded = r.open.Clone()
		r.guarded.DialContext = (&net.Dialer{Control: refusePrivate}).DialContext
	})
}

// pick returns the transport for a URL. Behind a proxy, which resolves names
// itself, only the name can be judged.
func (r *routes) pick(u *url.URL, proxied, publicOnly bool) (*http.Transport, error) {
	switch {
	case publicOnly && isPrivateByName(u.Hostname()):
		return nil, errPrivate
	case publicOnly && !proxied:
		return r.guarded, nil
	default:
		return r.open, nil
	}
}

// send also reports whether the request went to a public host.
func (r *routes) send(request *http.Request, publicOnly bool) (_ *http.Response, public bool, _ error) {
	r.init()
	proxy, err := r.open.Proxy(request)
	if err != nil {
		return nil, false, errors.New("the proxy variable is not a valid URL")
	}
	transport, err := r.pick(request.URL, proxy != nil, publicOnly)
	if err != nil {
		return nil, false, err
	}
	var reachedPrivate atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) {
		reachedPrivate.Store(proxy == nil && refusePrivate("", info.Conn.RemoteAddr().String(), nil) != nil)
	}}
	response, err := transport.RoundTrip(request.WithContext(httptrace.WithClientTrace(request.Context(), trace)))
	return response, !reachedPrivate.Load() && !isPrivateByName(request.URL.Hostname()), err
}
