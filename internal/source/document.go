// Package source joins the bytes of a robots.txt, the server's answer and
// the site into the one document that every command asks.
package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"robotsview/fetch"
	"robotsview/internal/input/limit"
	"robotsview/internal/safefile"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/lint"
)

// A Document is a robots.txt with where it came from. It never changes; an
// edit makes another.
type Document struct {
	Address  Address
	File     *robots.File
	Site     weburl.Origin   // empty if unknown
	Response *fetch.Response // nil unless it was fetched; its body is spent
	ReadAt   time.Time       // zero for text that comes with the program
	Draft    bool            // File is not what the address holds
}

// FromText returns a document that has no address but a name.
func FromText(name, text string) *Document {
	return &Document{Address: Address{Name: name}, File: robots.Parse(text)}
}

// Edited returns a draft of the document with another file. One with its own text
// gives the document itself.
func (d *Document) Edited(file *robots.File) *Document {
	if file.Text() == d.File.Text() {
		return d
	}
	draft := *d
	draft.File, draft.Draft = file, true
	return &draft
}

// FromPublicHost reports whether the addresses in the file must not lead to
// a private one.
func (d *Document) FromPublicHost() bool { return d.Response != nil && d.Response.Public }

// LintInput returns what the linter needs to know.
func (d *Document) LintInput() lint.Input {
	in := lint.Input{File: d.File, Site: d.Site}
	if d.Address.Path != "" {
		in.FileName = filepath.Base(d.Address.Path)
	}
	if d.Response != nil && !d.Draft {
		in.Served, in.URLPath, in.ContentType = true, d.Address.urlPath, d.Response.Header.Get("Content-Type")
		in.Answer, in.RedirectedTo = d.Response.Describe(), d.RedirectedTo()
	}
	return in
}

// RedirectedTo returns the URL that answered, if a redirect led to it.
func (d *Document) RedirectedTo() string {
	if d.Response == nil || d.Draft || len(d.Response.Redirects) == 0 {
		return ""
	}
	return d.Response.URL
}

// BelowRoot reports whether the file is served where no crawler looks.
func (d *Document) BelowRoot() bool {
	return d.Address.IsRemote() && d.Address.urlPath != "/robots.txt"
}

// An Opener reads documents.
type Opener struct {
	Client *fetch.Client
	Stdin  io.Reader
	Site   weburl.Origin // the site that the documents are for, if the user said

	fromPublic bool // a public host led here
}

// Open locates and reads a SOURCE argument.
func (o Opener) Open(ctx context.Context, argument string) (*Document, error) {
	address, err := Locate(argument)
	if err != nil {
		return nil, err
	}
	return o.Read(ctx, address)
}

// Read reads the document at an address. Any answer from a server is a
// document; only the lack of one is an error.
func (o Opener) Read(ctx context.Context, address Address) (*Document, error) {
	d := &Document{Address: address, Site: cmp.Or(o.Site, address.origin), ReadAt: time.Now()}
	status := 200
	var text string
	var err error
	switch {
	case address.IsRemote():
		if d.Response, err = o.Client.Follow(ctx, address.url, o.fromPublic); err != nil {
			break
		}
		defer d.Response.Body.Close()
		status = d.Response.Status
		if status/100 == 2 {
			text, err = limit.ReadRobots(d.Response.Body)
		} else if d.BelowRoot() {
			// What a missing file means to crawlers holds only at the root.
			err = fmt.Errorf("there is no such draft: the server answers %d", status)
		}
	case address.Path != "":
		text, err = safefile.Read(address.Path)
	default:
		d.Address.Name = "standard input"
		if text, err = limit.ReadRobots(o.Stdin); err == nil && text == "" {
			err = errors.New("it is empty, as after a failed download")
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Address.Name, err)
	}
	d.File = robots.ParseAnswer(status, text)
	return d, nil
}
