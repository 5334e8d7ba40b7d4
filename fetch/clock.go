package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"time"
)

// A clock runs only while a request waits for its server. So it ends a body
// that drips, but not one that the caller is slow to read.
type clock struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	timer  *time.Timer
	left   time.Duration
	since  time.Time
	body   io.ReadCloser
}

func startClock(ctx context.Context, timeout time.Duration) *clock {
	c := &clock{left: timeout, since: time.Now()}
	c.ctx, c.cancel = context.WithCancelCause(ctx)
	c.timer = time.AfterFunc(timeout, func() { c.cancel(fmt.Errorf("timed out after %s", timeout)) })
	return c
}

func (c *clock) pause() {
	c.timer.Stop()
	c.left -= time.Since(c.since)
}

func (c *clock) stop() { c.timer.Stop() }

func (c *clock) watch(body io.ReadCloser) io.ReadCloser {
	c.pause()
	c.body = body
	return c
}

func (c *clock) Read(p []byte) (int, error) {
	c.since = time.Now()
	c.timer.Reset(c.left)
	n, err := c.body.Read(p)
	c.pause()
	if err != nil && (!errors.Is(err, io.EOF) || c.ctx.Err() != nil) {
		err = fmt.Errorf("the body breaks off or cannot be read: %w", c.explain(err))
	}
	return n, err
}

func (c *clock) Close() error {
	defer c.cancel(nil)
	return c.body.Close()
}

// explain puts a failure in the words of its cause.
func (c *clock) explain(err error) error {
	if c.ctx.Err() != nil {
		return context.Cause(c.ctx)
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("DNS lookup of %s failed: %s", dns.Name, dns.Err)
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("bad TLS certificate: %w", certificate.Err)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return errors.New("the server does not speak TLS; write http:// if that is meant")
	}
	if errors.Is(err, errPrivate) {
		return errPrivate
	}
	if errors.Is(err, io.EOF) {
		return errors.New("the server closed the connection without an answer")
	}
	return err
}
