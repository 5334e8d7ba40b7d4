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

// maxRedirects is the number of redirects that crawlers follow.
const maxRedirects = 5

// DefaultTimeout is how long a request waits for its server, unless told.
const DefaultTimeout = 15 * time.Second

// A Client makes GET requests. It is safe for concurrent use once its fields
// are set.
type Client struct {
	UserAgent string
	// Timeout bounds all the time that one request spends waiting for servers,
	// through its redirects and to the end of its body.
	Timeout time.Duration
	// Header is sent only to the origin that is first given to Introduce.
	Header http.Header

	routes routes

	mu           sync.Mutex
	headerOrigin string
	credentials  map[string]*url.Userinfo // by origin
}

// A Response is a server's last answer.
type Response struct {
	URL       string // that gave the answer, without credentials
	Redirects []Redirect
	Status    int // a 3xx is a redirect that could not be followed
	Header    http.Header
	Public    bool          // a host on the public internet took part
	Body      io.ReadCloser // the caller closes it
}

// Status writes 404 as "404 Not Found".
func Status(status int) string {
	return strings.TrimSpace(fmt.Sprint(status, " ", http.StatusText(status)))
}

// A Redirect is one step on the way to an answer.
type Redirect struct {
	Status int
	To     string
}

// Introduce marks an address as one that the user gave as a source.
func (c *Client) Introduce(address string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if u, err := url.Parse(address); err == nil && c.headerOrigin == "" {
		c.headerOrigin = originOf(u)
	}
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
	u, err := url.Parse(address)
	if err != nil {
		return nil, errors.New("not a valid URL") // err would repeat any password
	}
	clock := startClock(ctx, cmp.Or(c.Timeout, DefaultTimeout))
	answer := &Response{Public: fromPublic}
	for {
		response, err := c.request(clock.ctx, u, answer)
		if err != nil {
			clock.stop()
			if len(answer.Redirects) > 0 {
				return nil, fmt.Errorf("after a redirect to %s: %w", answer.URL, clock.explain(err))
			}
			return nil, clock.explain(err)
		}
		next := redirectTarget(u, response)
		if next == nil || len(answer.Redirects) == maxRedirects {
			answer.Status, answer.Header, answer.Body = response.StatusCode, response.Header, clock.watch(response.Body)
			return answer, nil
		}
		response.Body.Close()
		answer.Redirects = append(answer.Redirects, Redirect{response.StatusCode, withoutCredentials(next)})
		u = next
	}
}

func redirectTarget(from *url.URL, response *http.Response) *url.URL {
	location := response.Header.Get("Location")
	if location == "" || !slices.Contains([]int{301, 302, 303, 307, 308}, response.StatusCode) {
		return nil
	}
	next, _ := from.Parse(location) // nil if malformed, which leads nowhere
	return next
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
	request.Header.Set("User-Agent", c.UserAgent)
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
	if origin == c.headerOrigin {
		maps.Copy(request.Header, c.Header)
		request.Host = cmp.Or(c.Header.Get("Host"), request.Host)
	}
}
