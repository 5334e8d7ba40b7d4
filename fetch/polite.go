package fetch

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// ErrBusy reports a request that was not made, as its host asked for a pause.
var ErrBusy = errors.New("not requested, because the server said that it is too busy (429 or 503)")

// A pause is what a host has asked for by answering 429 or 503.
type pause struct {
	until   time.Time
	count   int
	givenUp bool
}

// mostPauses is how often one host may ask to wait, before it is left alone.
const mostPauses = 20

// Politely is Follow for one of many requests to a host. After a 429 or 503 it
// waits as long as Retry-After says, and tries once more. If that is longer than
// the timeout, or is not given, the host is asked nothing more.
func (c *Client) Politely(ctx context.Context, address string, fromPublic bool) (*Response, error) {
	return c.politely(ctx, address, func() (*Response, error) { return c.Follow(ctx, address, fromPublic) })
}

func (c *Client) politely(ctx context.Context, address string, send func() (*Response, error)) (*Response, error) {
	u, err := url.Parse(address)
	if err != nil {
		return send()
	}
	for isRetry := false; ; isRetry = true {
		if err := c.awaitTurn(ctx, originOf(u)); err != nil {
			return nil, err
		}
		response, err := send()
		if err != nil || response.Status != http.StatusTooManyRequests && response.Status != http.StatusServiceUnavailable {
			return response, err
		}
		if !c.notePause(originOf(u), response.Header.Get("Retry-After"), isRetry) {
			return response, nil
		}
		response.Body.Close()
	}
}

func (c *Client) awaitTurn(ctx context.Context, origin string) error {
	c.mu.Lock()
	p := c.pauses[origin]
	c.mu.Unlock()
	if p.givenUp && time.Now().Before(p.until) {
		return ErrBusy
	}
	select {
	case <-time.After(time.Until(p.until)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// notePause reports whether the request is worth another try.
func (c *Client) notePause(origin, retryAfter string, isRetry bool) bool {
	until, err := http.ParseTime(retryAfter)
	if seconds, notNumber := strconv.ParseUint(retryAfter, 10, 31); notNumber == nil {
		until, err = time.Now().Add(time.Duration(seconds)*time.Second), nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.pauses[origin]
	p.count++
	p.until, p.givenUp = until, p.givenUp && time.Now().Before(p.until) || err != nil || isRetry || p.count > mostPauses || time.Until(until) > cmp.Or(c.Timeout, DefaultTimeout)
	if soonest := time.Now().Add(5 * time.Minute); p.givenUp && until.Before(soonest) {
		p.until = soonest // longer than a command runs, but the explorer may try again
	}
	if c.pauses == nil {
		c.pauses = map[string]pause{}
	}
	c.pauses[origin] = p
	return !p.givenUp
}
