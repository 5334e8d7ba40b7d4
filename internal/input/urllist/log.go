package urllist

import (
	"fmt"
	"strings"

	"robotsview/internal/input/accesslog"
	"robotsview/internal/input/textfile"
	"robotsview/internal/weburl"
	"robotsview/robots"
)

func openLog(text *textfile.Text, parser accesslog.Parser, site weburl.Origin) *list {
	return &list{Report: Report{Form: parser.Form, Unit: Requests}, read: func(each func(batch) bool) error {
		return textfile.Chunks(text, textfile.NoSeparator, func(chunk textfile.Chunk) bool {
			lines := logLines{parser: parser, site: site}
			parser.Skip(chunk.Text)
			return each(func(s *sink) { lines.read(s, chunk) })
		})
	}}
}

// logLines reads one chunk of a log.
type logLines struct {
	parser accesslog.Parser
	site   weburl.Origin

	lastHost   string
	lastOrigin weburl.Origin
}

func (l *logLines) read(s *sink, chunk textfile.Chunk) {
	s.row.Weight = 1
	request := &s.row.Request
	for row := range chunk.Rows() {
		*request = accesslog.Request{}
		kind := l.parser.Parse(row.Cells[0], request)
		if kind == accesslog.IsForeign && l.originOf(request.Host) == l.site {
			kind = accesslog.IsRequest
		}
		switch {
		case kind == accesslog.IsBroken && row.Width() > 0:
			s.Broken++
			if s.brokenSample == "" {
				s.brokenSample = fmt.Sprintf("line %d: %.120q", row.Line, row.Cells[0])
			}
		case kind == accesslog.IsJunk, kind == accesslog.IsForeign, kind == accesslog.IsRequest && len(request.Target) > weburl.MaxLength:
			s.skip(row.Line)
		case kind == accesslog.IsRequest:
			s.row.Target = weburl.Target{Given: request.Target, Origin: l.originOf(request.Host), Path: robots.NormalizePath(request.Target)}
			if s.row.Origin != l.site && s.row.Origin != "" {
				s.row.Given = string(s.row.Origin) + request.Target
			}
			s.URLs++
			s.yield(&s.row)
		}
	}
}

// originOf goes by the host alone, as few logs have the scheme, and a proxy
// changes the port.
func (l *logLines) originOf(host string) weburl.Origin {
	if host == l.lastHost {
		return l.lastOrigin
	}
	origin, err := weburl.NewOrigin("https", strings.TrimSuffix(host, "."))
	switch siteHost, _, _ := strings.Cut(l.site.Host(), ":"); {
	case err != nil && host != "":
		origin = "https://invalid"
	case host != "" && (origin.Host() == siteHost || origin.Host() == l.site.Host()):
		origin = l.site
	}
	l.lastHost, l.lastOrigin = host, origin
	return origin
}
