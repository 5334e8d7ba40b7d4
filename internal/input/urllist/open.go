package urllist

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"robotsview/fetch"
	"robotsview/internal/input/accesslog"
	"robotsview/internal/input/textfile"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
)

// Options say how to read lists.
type Options struct {
	Site     weburl.Origin
	Column   string // a number from 1, a heading or "line"; found by its contents if empty
	Weight   string // a number or a heading; a column of clicks if empty
	Sheet    string // of a workbook, or a file in an archive; found by its contents if empty
	AllSites bool   // a sitemap's images and alternates on other sites count too
	OnlyLogs bool   // anything else is refused

	Client    *fetch.Client
	Stdin     io.Reader
	StdinName string // what reports call it, if it is not standard input

	seen urlSet
}

// A list is an input whose form is known, and whose rows are yet to be read.
type list struct {
	Report
	name    string
	public  bool
	isEmpty bool
	repeats int
	table   *table // nil for any other form
	read    func(each func(batch) bool) error
	closers []io.Closer
}

func (l *list) close() {
	for _, closer := range l.closers {
		closer.Close()
	}
}

// Lists are inputs that have been opened.
type Lists struct {
	options  Options
	opened   []*list
	sitemaps []link

	size int64 // of all the inputs, or -1 if one's is unknown
	done atomic.Int64
}

// Open opens files, URLs or standard input, and works out the form of each.
// With a document, its sitemaps follow. Nothing is left open after an error.
func Open(ctx context.Context, arguments []string, sitemapsOf *source.Document, o Options) (*Lists, error) {
	o.seen = urlSet{}
	lists := &Lists{options: o}
	for _, argument := range arguments {
		if err := lists.open(ctx, argument); err != nil {
			lists.Close()
			return nil, err
		}
	}
	// Only a log may be empty, as one is just after it was rotated.
	hasLog := o.OnlyLogs || slices.ContainsFunc(lists.opened, func(l *list) bool { return l.Unit == Requests })
	if at := slices.IndexFunc(lists.opened, func(l *list) bool { return l.isEmpty }); at >= 0 && !hasLog {
		lists.Close()
		return nil, fmt.Errorf("%s: %w", lists.opened[at].name, errNoURLs)
	}
	if sitemapsOf == nil {
		return lists, nil
	}
	lists.size, lists.sitemaps = -1, links(sitemapsOf.File.Sitemaps(), sitemapsOf.FromPublicHost())
	if len(lists.sitemaps) == 0 {
		lists.Close()
		return nil, fmt.Errorf("%s: it names no sitemap", sitemapsOf.Address.Name)
	}
	return lists, nil
}

// Close is for lists that are not scanned after all.
func (ls *Lists) Close() {
	for _, l := range ls.opened {
		l.close()
	}
}

// Progress returns the share of the input that is read, or -1 if that is not
// known. It is safe for concurrent use.
func (ls *Lists) Progress() float64 {
	if ls.size <= 0 {
		return -1
	}
	return float64(ls.done.Load()) / float64(ls.size)
}

func (ls *Lists) open(ctx context.Context, argument string) error {
	name, input, public, err := ls.input(ctx, argument)
	if err != nil {
		return fmt.Errorf("%s: %w", name, safefile.Cause(err))
	}
	if file, isFile := input.(*os.File); isFile && ls.size >= 0 && safefile.IsRegular(argument) {
		size, _ := file.Seek(0, io.SeekEnd)
		_, _ = file.Seek(0, io.SeekStart)
		ls.size += size
	} else {
		ls.size = -1
	}
	l, err := openAny(readerFunc(func(p []byte) (int, error) {
		n, err := input.Read(p)
		ls.done.Add(int64(n))
		return n, cmp.Or(err, ctx.Err())
	}), ls.options)
	if err != nil {
		input.Close()
		return fmt.Errorf("%s: %w", name, safefile.Cause(err))
	}
	l.name, l.public, l.closers = name, public, append(l.closers, input)
	ls.opened = append(ls.opened, l)
	return nil
}

func (ls *Lists) input(ctx context.Context, argument string) (name string, _ io.ReadCloser, public bool, _ error) {
	if argument == source.Stdin {
		return cmp.Or(ls.options.StdinName, "standard input"), io.NopCloser(ls.options.Stdin), false, nil
	}
	u := weburl.Split(argument)
	if u.Scheme == "" {
		file, err := os.Open(argument)
		if errors.Is(err, os.ErrNotExist) && u.Rest != "" && weburl.LooksLikeHost(u.Host) {
			return u.String(), nil, false, errors.New("no such file; start it with https:// if it is a URL")
		}
		if err != nil && strings.Contains(u.Credentials, ":") {
			argument = u.String()
		}
		return argument, file, false, err
	}
	response, err := ls.get(ctx, link{address: argument})
	if err != nil {
		return u.String(), nil, false, err
	}
	return u.String(), response.Body, response.Public, nil
}

func openAny(input io.Reader, o Options) (*list, error) {
	buffered := bufio.NewReaderSize(input, 16)
	magic, err := buffered.Peek(4)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case (string(magic) == "PK\x03\x04" || string(magic) == "PK\x05\x06") && !o.OnlyLogs:
		return openArchive(buffered, o)
	default:
		return openText(buffered, o)
	}
}

type form uint8

const (
	tableForm form = iota
	xmlForm
	jsonForm
	logForm
)

// formOf also returns the parser, for a log.
func formOf(head string, o Options) (form, accesslog.Parser) {
	start := strings.TrimSpace(head)
	if strings.HasPrefix(start, "<") {
		return xmlForm, accesslog.Parser{}
	}
	switch parser, isLog := accesslog.Detect(head); {
	case isLog && o.Column == "":
		return logForm, parser
	case strings.HasPrefix(start, "{") || len(start) > 1 && start[0] == '[' && strings.ContainsAny(start[1:2], "\"{ \r\n"):
		return jsonForm, accesslog.Parser{}
	default:
		return tableForm, accesslog.Parser{}
	}
}

func openText(input io.Reader, o Options) (*list, error) {
	text, err := textfile.Open(input)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text.Head) == "" && len(text.Head) < 1024 {
		return &list{Report: Report{Form: "an empty file"}, isEmpty: true, read: func(func(batch) bool) error { return nil }}, nil
	}
	switch form, parser := formOf(text.Head, o); {
	case form == logForm:
		if o.OnlyLogs && !parser.HasAgents {
			return nil, errors.New("this log has no User-Agent, so it cannot tell who asked; robotsview check --urls tests its URLs")
		}
		return openLog(text, parser, o.Site), nil
	case o.OnlyLogs:
		sample, _, _ := strings.Cut(strings.TrimSpace(text.Head), "\n")
		return nil, fmt.Errorf("this is not an access log in a known form; it starts with %.120q", sample)
	case form != tableForm && o.Weight != "":
		return nil, errors.New("--weight: this is not a table")
	case form == xmlForm:
		return openXML(text, o)
	case form == jsonForm:
		return openHAR(text, o)
	default:
		return openTable(text, o)
	}
}
