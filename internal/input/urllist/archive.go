package urllist

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/input/limit"
	"robotsview/internal/input/textfile"
	"robotsview/internal/weburl"
)

// The limits of a zip archive or a workbook.
const (
	maxArchive  = 100 << 20
	maxUnpacked = 1 << 30
	mostMembers = 1000
)

// A part is a member of an archive, or a sheet of a workbook, that could be the list.
type part struct {
	name string
	urls column // the zero one for a sitemap or a log
	err  error
	open func() (*list, error)
}

func openArchive(input io.Reader, o Options) (*list, error) {
	packed, err := spool(input, maxArchive)
	if err != nil {
		return nil, err
	}
	l, err := openPacked(packed, o)
	if err != nil {
		packed.Close()
		return nil, err
	}
	l.closers = append(l.closers, packed)
	return l, nil
}

func damaged(err error) error {
	return fmt.Errorf("the zip archive or xlsx workbook breaks off or is damaged: %w", err)
}

func openPacked(packed *spooled, o Options) (*list, error) {
	archive, err := zip.NewReader(packed, packed.size)
	if err = cmp.Or(packed.failure, err); err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, damaged(err)
	}
	if len(archive.File) > mostMembers {
		return nil, fmt.Errorf("the archive has more than the limit of %d files", mostMembers)
	}
	var unpacked uint64
	for _, member := range archive.File {
		// The reader fails on a member that is larger than it says.
		unpacked += min(member.UncompressedSize64, maxUnpacked+1)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(archive.File, func(member *zip.File) bool { return member.Name == name })
	}
	switch {
	case unpacked > maxUnpacked:
		return nil, fmt.Errorf("unpacked, it is %w", limit.Error{Limit: maxUnpacked})
	case has("xl/workbook.xml"):
		return openWorkbook(archive, packed, o)
	case has("[Content_Types].xml"), has("mimetype"), has("Index/Document.iwa"):
		return nil, errors.New("this is an office document, but not an xlsx workbook; save it as xlsx or CSV")
	}
	var parts []part
	for _, member := range archive.File {
		if !member.FileInfo().IsDir() && !strings.HasPrefix(path.Base(member.Name), ".") && (o.Sheet == "" || isNamed(member.Name, o.Sheet)) {
			parts = append(parts, memberPart(member, o))
		}
	}
	return openBest(parts, o)
}

func isNamed(name, wanted string) bool {
	return slices.ContainsFunc([]string{name, path.Base(name), strings.TrimSuffix(path.Base(name), path.Ext(name))}, func(form string) bool { return strings.EqualFold(form, wanted) })
}

func memberPart(member *zip.File, o Options) part {
	p := part{name: member.Name, open: func() (*list, error) {
		content, err := member.Open()
		if err != nil {
			return nil, err
		}
		return openText(readerFunc(func(p []byte) (int, error) {
			n, err := content.Read(p)
			if err != nil && !errors.Is(err, io.EOF) {
				err = damaged(err)
			}
			return n, err
		}), o)
	}}
	content, err := member.Open()
	var text *textfile.Text
	if err == nil {
		defer content.Close()
		text, err = textfile.Open(content)
	}
	if err != nil {
		p.err = err
		return p
	}
	if form, _ := formOf(text.Head, o); form == tableForm {
		var t table
		t, p.err = tableOf(text.Head, o)
		p.urls, p.err = t.describe(o.Site, p.err)
	}
	return p
}

// describe returns the table's column of URLs with its facts, however it was chosen.
func (t *table) describe(site weburl.Origin, err error) (column, error) {
	if err != nil {
		return column{}, err
	}
	if columns := t.columns(site); t.urls.index < len(columns) && columns[t.urls.index].isMostlyURLs() {
		return columns[t.urls.index], nil
	}
	return column{}, errNoColumn
}

// openBest chooses a part as one chooses a column.
func openBest(parts []part, o Options) (*list, error) {
	var names []string
	for _, p := range parts {
		names = append(names, strconv.Quote(p.name))
		if p.err != nil && !errors.Is(p.err, errNoColumn) && (o.Sheet != "" || errors.Is(p.err, errWhichColumn) || len(parts) == 1) {
			return nil, fmt.Errorf("%q: %w", p.name, p.err)
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.err != nil })
	switch {
	case len(parts) == 0 && o.Sheet != "":
		return nil, fmt.Errorf("there is no sheet or file %q in it", o.Sheet)
	case len(candidates) == 0 && (o.Column != "" || o.Weight != ""):
		return nil, fmt.Errorf("none of %.300s has both URLs and the columns that were asked for", strings.Join(names, ", "))
	case len(candidates) == 0:
		return nil, fmt.Errorf("none of %.300s has a column of URLs%s", strings.Join(names, ", "), searchConsoleHint)
	}
	for _, wanted := range []func(column) bool{
		func(c column) bool { return c.onSite || c.urls == nil },
		func(c column) bool { return c.best == certain || c.urls == nil },
		func(c column) bool { return isURLHeading(c.heading) || isTarget(c.heading) || len(c.urls) != 1 }, // a table of settings may name one URL
	} {
		candidates = prefer(candidates, func(p part) bool { return wanted(p.urls) })
	}
	if len(candidates) > 1 {
		names = names[:0]
		for _, p := range candidates {
			names = append(names, strconv.Quote(p.name))
		}
		return nil, fmt.Errorf("there are URLs in %.300s; say which to test with --sheet", strings.Join(names, " and "))
	}
	l, err := candidates[0].open()
	if err != nil {
		return nil, fmt.Errorf("%q: %w", candidates[0].name, err)
	}
	l.Form = fmt.Sprintf("%q, %s", candidates[0].name, l.Form)
	return l, nil
}
