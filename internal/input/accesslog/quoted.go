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
	_, first, afterFirst, hasFirst := nextQuoted(rest)
	if r.Status = statusOf(strings.TrimPrefix(rest, " ")); r.Status == 0 {
		return parseBalancer(p, before, first, r)
	}
	if r.Host != "" && strings.Count(target[:min(len(target), len("https://:")+len(r.Host))], ":") < 2 {
		return IsJunk // someone looks for an open proxy
	}
	p.parseStart(before, r)
	if len(rest) > len(" 200 ") {
		r.Size, _, _ = strings.Cut(rest[len(" 200 "):], " ")
	}
	if _, second, _, hasSecond := nextQuoted(afterFirst); hasSecond {
		r.setAgent(second)
	} else if strings.IndexByte(afterFirst, '"') >= 0 || !hasFirst && strings.IndexByte(rest, '"') >= 0 {
		return IsBroken // it was cut inside the referrer or the User-Agent
	} else if hasFirst && first != "-" && !strings.HasPrefix(first, "http") {
		r.setAgent(first)
	}
	return IsRequest
}

func junkOrBroken(line string) Line {
	if before, _, _, found := nextQuoted(line); found && (strings.HasSuffix(before, "] ") || strings.Contains(before, "Z ")) {
		return IsJunk
	}
	return IsBroken
}

// parseStart reads "[host:port] address ident user [time] ".
func (p *Parser) parseStart(before string, r *Request) {
	first, rest, _ := strings.Cut(before, " ")
	second, _, _ := strings.Cut(rest, " ")
	r.Client = strings.TrimSuffix(first, ",")
	if len(second) > 2 && second[0] != '[' && isAddress(second) && !strings.HasSuffix(first, ",") && !isAddress(first) {
		r.Client = second
		r.setHost(first)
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
