package accesslog

import (
	"net/url"
	"slices"
	"strings"

	"robotsview/internal/ascii"
)

// This file reads logs that name their fields in a #Fields line, as those of
// IIS and CloudFront do.

const (
	w3cForm         = "a W3C log"
	fieldsDirective = "#Fields:"
)

// w3cFields holds where each field is, counted from 1. It is 0 for none.
type w3cFields struct {
	count                                                      int
	date, time, stem, query, host, agent, client, status, size int
	isCloudFront                                               bool
}

func readFields(directive string) w3cFields {
	names := strings.Fields(strings.ToLower(strings.TrimPrefix(directive, fieldsDirective)))
	at := func(wanted ...string) int {
		for _, name := range wanted {
			if i := slices.Index(names, name); i >= 0 {
				return i + 1
			}
		}
		return 0
	}
	f := w3cFields{
		count: len(names), date: at("date"), time: at("time"), stem: at("cs-uri-stem", "cs-uri"), query: at("cs-uri-query"),
		host: at("x-host-header", "cs-host", "cs(host)"), agent: at("cs(user-agent)"), client: at("c-ip"), status: at("sc-status"), size: at("sc-content-len"),
		isCloudFront: at("x-edge-location", "x-edge-result-type", "x-edge-request-id", "x-host-header") > 0,
	}
	if f.isCloudFront {
		f.host = at("x-host-header") // its cs(Host) is the name of the distribution
	}
	return f
}

// Skip brings the parser past lines that a copy of it reads.
func (p *Parser) Skip(lines string) {
	if p.Form != w3cForm {
		return
	}
	if at := strings.LastIndex(lines, fieldsDirective); at == 0 || at > 0 && lines[at-1] == '\n' {
		p.fields = readFields(lines[at : at+ascii.IndexOrEnd(lines[at:], '\n')])
	}
}

// iisEscapes encodes again what IIS has decoded in a path.
var iisEscapes = strings.NewReplacer("+", "%20", "#", "%23", "?", "%3F")

func parseW3C(p *Parser, line string, r *Request) Line {
	if strings.HasPrefix(line, fieldsDirective) {
		p.fields = readFields(line)
	}
	if line[0] == '#' {
		return IsComment
	}
	f, separator := &p.fields, " "
	if strings.IndexByte(line, '\t') >= 0 {
		separator = "\t"
	}
	cells := make([]string, 1, 64) // the first stands for a field that the log lacks
	for cell := range strings.SplitSeq(strings.TrimRight(line, " "), separator) {
		cells = append(cells, cell)
	}
	if f.stem == 0 || len(cells)-1 != f.count {
		return IsBroken
	}
	stem, query, agent := cells[f.stem], cells[f.query], cells[f.agent]
	if f.isCloudFront {
		stem, query, agent = decodeOnce(stem), decodeOnce(query), decodeOnce(agent)
	} else {
		// "++http" was " +http".
		agent = strings.ReplaceAll(strings.ReplaceAll(agent, "+", " "), "  http", " +http")
		if f.query > 0 && strings.ContainsAny(stem, "+#?") {
			stem = iisEscapes.Replace(stem)
		}
	}
	if query != "" && query != "-" {
		stem += "?" + query
	}
	if f.agent > 0 {
		r.setAgent(agent)
	}
	r.setHost(cells[f.host])
	r.Size = cells[f.size]
	r.Client, r.Status, r.Time = cells[f.client], statusOf(cells[f.status]), p.clock.read(cells[f.date]+" "+cells[f.time])
	return r.setTarget(stem)
}

func decodeOnce(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}
