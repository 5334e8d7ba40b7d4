// Package accesslog reads the lines of web servers' access logs.
package accesslog

import (
	"strings"

	"robotsview/internal/ascii"
	"robotsview/internal/weburl"
)

// A Request is one line of a log. What the log does not have is left zero.
type Request struct {
	Target   string // the path and query, as the client sent them
	Host     string // without its port
	Agent    string
	HasAgent bool   // the log has a field for it, though that may be empty
	Client   string // its address, perhaps with a port
	Status   int
	Size     string // of the answer's body, as it is logged
	Time     int64  // in seconds since 1970
}

// A Line is what a line of a log turned out to be.
type Line uint8

// The kinds of line.
const (
	IsRequest Line = iota
	IsComment
	IsJunk    // a whole line that asks for no page, as scanners and servers write
	IsForeign // a full URL among paths: a request only if its host is the site's, and else a search for an open proxy
	IsBroken  // not a line of this log's form
)

// A Parser reads the lines of one log, in order. A copy of it can read later
// lines on another core.
type Parser struct {
	Form      string // such as "an IIS log"
	HasAgents bool   // its first requests have a field for the User-Agent
	parse     func(p *Parser, line string, into *Request) Line

	hasFullURLs bool // as Varnish writes them
	fields      w3cFields
	clock       clock
}

// Parse reads a line, without its line end, into a zero Request.
func (p *Parser) Parse(line string, into *Request) Line { return p.parse(p, line, into) }

// Detect returns the parser for a file that starts so, if it is a log.
func Detect(head string) (_ Parser, isLog bool) {
	for _, p := range []Parser{
		{Form: w3cForm, parse: parseW3C}, {Form: "a JSON log", parse: parseJSON}, {Form: "an access log", parse: parseQuoted},
	} {
		trial, kinds := p, map[Line]int{}
		for line := range strings.Lines(head) {
			line = strings.TrimSpace(line)
			if line != "" && kinds[IsRequest]+kinds[IsForeign]+kinds[IsBroken] < 200 {
				var r Request
				kinds[trial.Parse(line, &r)]++
				p.HasAgents = p.HasAgents || r.HasAgent || trial.fields.agent > 0
			}
		}
		if kinds[IsForeign] > kinds[IsRequest] {
			p.hasFullURLs, kinds[IsRequest] = true, kinds[IsRequest]+kinds[IsForeign]
		}
		if kinds[IsRequest] > 0 && kinds[IsRequest]+kinds[IsJunk] >= kinds[IsBroken]/4 || trial.fields.stem > 0 {
			return p, true
		}
	}
	return Parser{}, false
}

// splitRequest reads "GET /path HTTP/1.1".
func splitRequest(request string) (target string, ok bool) {
	method, target, _ := strings.Cut(request, " ")
	if len(method) < 3 || len(method) > 10 || method[0] < 'A' || method[0] > 'Z' || method[1] < 'A' || method[1] > 'Z' {
		return "", false
	}
	if space := strings.LastIndexByte(target, ' '); space >= 0 && strings.HasPrefix(target[space+1:], "HTTP/") {
		return target[:space], true
	}
	return target, strings.HasPrefix(target, "/")
}

// setTarget takes a path, or a full URL as a load balancer logs it.
func (r *Request) setTarget(target string) Line {
	if target != "" && target[0] == '/' {
		r.Target = target
		return IsRequest
	}
	u := weburl.Split(target)
	if u.Scheme != "http" && u.Scheme != "https" {
		return IsJunk
	}
	r.Target = "/" + strings.TrimPrefix(u.Rest, "/")
	r.setHost(u.Host)
	return IsRequest
}

func (r *Request) setHost(host string) {
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host = host[:colon]
	}
	if host != "-" && host != "_" {
		r.Host = host
	}
}

func (r *Request) setAgent(agent string) {
	r.HasAgent = true
	if agent != "-" {
		r.Agent = agent
	}
}

// statusOf returns 0 for text that does not start with three digits.
func statusOf(text string) int {
	if len(text) < 3 || len(text) > 3 && text[3] != ' ' || !ascii.IsDigit(text[0]) || !ascii.IsDigit(text[1]) || !ascii.IsDigit(text[2]) {
		return 0
	}
	return int(text[0]-'0')*100 + int(text[1]-'0')*10 + int(text[2]-'0')
}
