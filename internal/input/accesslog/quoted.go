package accesslog

import (
	"net/netip"
	"strings"

	"robotsview/internal/ascii"
)

// This file reads any line with a quoted request: the common and combined
// formats, with a virtual host or more fields, and those of ALB and S3.

// nextQuoted returns the text before a quoted field, the field, and the rest.
func nextQuoted(line string) (before, field, after string, found bool) {
	open := strings.IndexByte(line, '"')
	if open < 0 {
		return line, "", "", false
	}
	for end := open + 1; ; end++ {
		end += ascii.IndexOrEnd(line[end:], '"')
		if end == len(line) {
			return line, "", "", false
		}
		if line[end-1] != '\\' || (end-len(strings.TrimRight(line[:end], `\`)))%2 == 0 {
			return line[:open], line[open+1 : end], line[end+1:], true
		}
	}
}

// escapes undoes what servers do to odd bytes: \xC3 is the URL's %C3.
var escapes = strings.NewReplacer(`\x`, "%", `\"`, `"`, `\\`, `\`)

func parseQuoted(p *Parser, line string, r *Request) Line {
	var before, target string
	rest := line
	for isRequest := false; !isRequest; {
		_, field, after, found := nextQuoted(rest)
		if !found {
			return junkOrBroken(line)
		}
		target, isRequest = splitRequest(field)
		before, rest = line[:len(line)-len(after)-len(field)-2], after
	}
	if !strings.HasSuffix(before, " ") {
		return IsBroken
	}
	if strings.IndexByte(target, '\\') >= 0 {
		target = escapes.Replace(target)
	}
	if kind := r.setTarget(target); kind != IsRequest {
		return kind
	}
	if len(rest) > len(` "200"`) && rest[1] == '"' && rest[5] == '"' && statusOf(rest[2:5]) > 0 {
		rest = " " + rest[2:5] + rest[6:]
	}
	r.Status = statusOf(strings.TrimPrefix(rest, " "))
	if r.Status == 0 {
		_, agent, _, _ := nextQuoted(rest)
		return parseBalancer(p, before, agent, r)
	}
	hasFullURL := r.Host != ""
	p.parseStart(before, r)
	if len(rest) > len(" 200 ") {
		r.Size, _, _ = strings.Cut(rest[len(" 200 "):], " ")
	}
	switch {
	case !r.findAgent(rest):
		return IsBroken
	case hasFullURL && !p.hasFullURLs:
		return IsForeign
	default:
		return IsRequest
	}
}

// findAgent takes the second quoted field, unless another is plainly the
// User-Agent. It reports false for a line that was cut before that.
func (r *Request) findAgent(fields string) bool {
	_, first, rest, hasFirst := nextQuoted(fields)
	_, second, later, hasSecond := nextQuoted(rest)
	switch {
	case !hasSecond && (strings.IndexByte(rest, '"') >= 0 || !hasFirst && strings.IndexByte(fields, '"') >= 0):
		return false
	case !hasSecond:
		if hasFirst && first != "-" && !strings.HasPrefix(first, "http") {
			r.setAgent(first)
		}
		return true
	case second != "" && ascii.IsLetter(second[0]) && !strings.HasPrefix(second, "http:") && !strings.HasPrefix(second, "https:") && !strings.HasPrefix(first, "Mozilla/"):
		r.setAgent(second)
		return true
	}
	for field, found := first, true; found; _, field, later, found = nextQuoted(later) {
		if isPlainlyAgent(field) {
			r.setAgent(field)
			return true
		}
	}
	if strings.Contains(second, "://") && !strings.Contains(second, " ") || isAddress(second) {
		second = "-"
	}
	r.setAgent(second)
	return true
}

// isPlainlyAgent reports whether a field starts like "Mozilla/5.0".
func isPlainlyAgent(field string) bool {
	name, version, _ := strings.Cut(field, "/")
	return name != "" && version != "" && ascii.IsLetter(name[0]) && ascii.IsDigit(version[0]) && !strings.HasPrefix(name, "HTTP")
}

func junkOrBroken(line string) Line {
	if before, _, _, found := nextQuoted(line); found && (strings.HasSuffix(before, "] ") || strings.Contains(before, "Z ")) {
		return IsJunk
	}
	return IsBroken
}

// parseStart reads "[host:port] address ident user [time] ". Some have the host for the ident.
func (p *Parser) parseStart(before string, r *Request) {
	first, rest, _ := strings.Cut(before, " ")
	second, _, _ := strings.Cut(rest, " ")
	r.Client = strings.TrimSuffix(first, ",")
	second = strings.TrimSuffix(second, ",")
	switch {
	case len(second) < 3 || second[0] == '[' || strings.HasSuffix(first, ","):
	case isAddress(second) && !isAddress(first):
		r.Client = second
		if !strings.HasSuffix(first, "Z") { // Docker puts its own time first
			r.setHost(first)
		}
	case isAddress(first) && strings.Contains(second, ".") && !isAddress(second):
		r.setHost(second)
	}
	if open := strings.LastIndexByte(before, '['); open >= 0 {
		stamp, afterStamp, _ := strings.Cut(before[open+1:], "] ")
		r.Time = p.clock.read(stamp)
		if client, _, isS3 := strings.Cut(afterStamp, " "); isS3 && isAddress(client) {
			r.Client = client
		}
	}
}

func isAddress(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

// parseBalancer reads the fields of AWS's load balancers, whose status stands
// before the request. The classic one lacks the first of them.
func parseBalancer(p *Parser, before, agent string, r *Request) Line {
	const fromTime = 11
	var fields [fromTime + 1]string
	count := 0
	for field := range strings.FieldsSeq(before) {
		if count == len(fields) {
			return IsBroken
		}
		fields[count], count = field, count+1
	}
	if count < fromTime {
		return IsBroken
	}
	from := fields[count-fromTime:]
	r.Time, r.Client, r.Status = p.clock.read(from[0]), from[2], statusOf(from[7])
	r.setAgent(agent)
	return IsRequest
}
