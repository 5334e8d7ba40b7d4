// Package fetch makes HTTP requests as a crawler does, and returns the facts of
// the answer. It knows nothing about rules.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// The numbers of redirects that crawlers follow.
const (
	fileRedirects = 5
	PageRedirects = 10
)

// DefaultTimeout is how long a request waits for its server, unless told.
const DefaultTimeout = 15 * time.Second

// A Client makes GET requests. It is safe for concurrent use once its fields
// are set.
type Client struct {
	UserAgent string
	// Timeout bounds all the time that one request spends waiting for servers,
	// through its redirects and to the end of its body.
	Timeout time.Duration
	// Header is sent only to the origin of the URL in HeaderSite.
	Header     http.Header
	HeaderSite string

	routes routes

	mu          sync.Mutex
	credentials map[string]*url.Userinfo // by origin
	pauses      map[string]pause         // by origin
}

// A Response is a server's last answer.
type Response struct {
	URL       string // that gave the answer, without credentials
	Redirects []Redirect
	Status    int
	DeadEnd   string // why a 3xx was not followed, as in "it has no Location header"
	Header    http.Header
	Public    bool          // a host on the public internet took part
	Body      io.ReadCloser // the caller closes it
}

// Status writes 404 as "404 Not Found".
func Status(status int) string {
	return strings.TrimSpace(fmt.Sprint(status, " ", http.StatusText(status)))
}

// Describe names the answer, with the reason if it is a dead end.
func (r *Response) Describe() string {
	if r.DeadEnd == "" {
		return Status(r.Status)
	}
	return Status(r.Status) + " (" + r.DeadEnd + ")"
}

// A Redirect is one step on the way to an answer.
type Redirect struct {
	Status int
	To     string
}

func originOf(u *url.URL) string {
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	return u.Scheme + "://" + strings.ToLower(u.Hostname()) + ":" + port
}

// Get requests an address that the user asked for.
func (c *Client) Get(ctx context.Context, address string) (*Response, error) {
	return c.Follow(ctx, address, false)
}

// Follow requests an address that a file named. If that file came from a
// public host, the request may not reach a private one.
func (c *Client) Follow(ctx context.Context, address string, fromPublic bool) (*Response, error) {
	return c.follow(ctx, address, fromPublic, fileRedirects)
}

// Page is [Client.Politely] with as many redirects as crawlers follow for a page.
func (c *Client) Page(ctx context.Context, address string, fromPublic bool) (*Response, error) {
	return c.politely(ctx, address, func() (*Response, error) { return c.follow(ctx, address, fromPublic, PageRedirects) })
}

func (c *Client) follow(ctx context.Context, address string, fromPublic bool, mostRedirects int) (*Response, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, errors.New("not a valid URL") // err would repeat any password
	}
	clock := startClock(ctx, cmp.Or(c.Timeout, DefaultTimeout))
	answer := &Response{Public: fromPublic}
	var visited []string
	for {
		response, err := c.request(clock.ctx, u, answer)
		if err != nil {
			clock.stop()
			if len(answer.Redirects) > 0 {
				return nil, fmt.Errorf("after a redirect to %s: %w", answer.URL, clock.explain(err))
			}
			return nil, clock.explain(err)
		}
		visited = append(visited, answer.URL)
		next, deadEnd := redirectTarget(u, response, visited, mostRedirects)
		if next == nil {
			answer.Status, answer.DeadEnd, answer.Header = response.StatusCode, deadEnd, response.Header
			answer.Body = clock.watch(decode(response))
			return answer, nil
		}
		response.Body.Close()
		answer.Redirects = append(answer.Redirects, Redirect{response.StatusCode, withoutCredentials(next)})
		u = next
	}
}

// redirectTarget returns where an answer leads, or else why a 3xx leads nowhere.
func redirectTarget(from *url.URL, response *http.Response, visited []string, most int) (_ *url.URL, deadEnd string) {
	location := response.Header.Get("Location")
	next, err := from.Parse(strings.ReplaceAll(location, " ", "%20"))
	switch {
	case response.StatusCode/100 != 3:
		return nil, ""
	case !slices.Contains([]int{301, 302, 303, 307, 308}, response.StatusCode):
		return nil, "it is neither a file nor a redirect"
	case location == "":
		return nil, "it has no Location header"
	case err != nil:
		return nil, "its Location header is not a valid URL"
	case len(visited) > most:
		return nil, "crawlers follow only " + map[int]string{fileRedirects: "five", PageRedirects: "ten"}[most] + " redirects"
	case most == PageRedirects && slices.Contains(visited, withoutCredentials(next)):
		return nil, "the redirects go round in a loop"
	default:
		return next, ""
	}
}

func withoutCredentials(u *url.URL) string {
	bare := *u
	bare.User = nil
	return bare.String()
}

// request makes one request, and notes in answer where it went.
func (c *Client) request(ctx context.Context, u *url.URL, answer *Response) (*http.Response, error) {
	answer.URL = withoutCredentials(u)
	if u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return nil, errors.New("not an http or https URL")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, answer.URL, nil)
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"User-Agent": {c.UserAgent}, "Accept": {"*/*"}, "Accept-Encoding": {acceptedEncodings}}
	c.authorize(request, u)
	response, public, err := c.routes.send(request, answer.Public)
	answer.Public = answer.Public || public
	return response, err
}

// authorize adds the credentials and headers that are for a request's origin.
func (c *Client) authorize(request *http.Request, u *url.URL) {
	c.mu.Lock()
	defer c.mu.Unlock()
	origin := originOf(u)
	if u.User != nil {
		if c.credentials == nil {
			c.credentials = map[string]*url.Userinfo{}
		}
		c.credentials[origin] = u.User
	}
	if user := c.credentials[origin]; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	if site, err := url.Parse(c.HeaderSite); err == nil && origin == originOf(site) {
		maps.Copy(request.Header, c.Header)
		request.Host = cmp.Or(c.Header.Get("Host"), request.Host)
	}
}
