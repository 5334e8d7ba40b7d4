package accesslog

import (
	"cmp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// A meaning is what a field of a JSON log holds.
type meaning uint8

const (
	unknown meaning = iota
	fullURI         // the path with its query, as it was requested
	address         // most often the same
	path            // perhaps rewritten, and perhaps with its query
	query
	request // a request line, a path, or an object with more fields
	host
	machine // the host, unless another field has that
	date
	agent
	client
	status
	size
	timestamp
	meaningCount
)

// fieldNames are those of Caddy, Cloudflare, Traefik, CloudFront and Google
// Cloud, and those that people give to nginx's variables.
var fieldNames = [meaningCount]string{
	fullURI:   "request_uri requestUri requestURI ClientRequestURI RequestPath request_url requestUrl",
	address:   "url",
	path:      "uri path request_path ClientRequestPath cs-uri-stem",
	query:     "query args query_string queryString querystring request_query uri_query cs-uri-query",
	machine:   "host",
	date:      "date",
	request:   "request headers httpRequest request_line",
	host:      "http_host vhost ClientRequestHost RequestHost x-host-header",
	agent:     "User-Agent user-agent user_agent http_user_agent useragent userAgent agent ua ClientRequestUserAgent request_User-Agent cs(User-Agent)",
	client:    "client_ip remote_ip remote_addr remoteIp ip ClientIP ClientHost c-ip",
	status:    "status status_code response_status EdgeResponseStatus DownstreamStatus sc-status",
	size:      "size body_bytes_sent EdgeResponseBodyBytes DownstreamContentSize sc-content-len",
	timestamp: "ts time timestamp @timestamp time_iso8601 time_local msec EdgeStartTimestamp StartUTC",
}

var meanings = sync.OnceValue(func() map[string]meaning {
	byName := map[string]meaning{}
	for m, names := range fieldNames {
		for name := range strings.FieldsSeq(names) {
			byName[name] = meaning(m)
		}
	}
	return byName
})

type jsonValues [meaningCount]string

func (v *jsonValues) collect(object gjson.Result, depth int) {
	byName := meanings()
	object.ForEach(func(name, value gjson.Result) bool {
		switch m := byName[name.Str]; {
		case m == unknown:
		case value.IsObject():
			if m == request && depth < 2 {
				v.collect(value, depth+1)
			}
		case value.IsArray():
			v[m] = value.Get("0").Str
		case value.Type == gjson.Number:
			v[m] = value.Raw
		default:
			v[m] = cmp.Or(value.Str, "-")
		}
		if name.Str == "headers" && v[agent] == "" {
			v[agent] = "-"
		}
		return true
	})
}

// target takes the field that is surest to be what the client asked for.
func (v *jsonValues) target() string {
	if target, isLine := splitRequest(v[request]); isLine {
		return target
	} else if v[fullURI] != "" {
		return v[fullURI]
	}
	target := cmp.Or(v[address], v[path])
	if strings.HasPrefix(v[request], "/") {
		target = v[request]
	}
	if v[query] != "" && v[query] != "-" && !strings.Contains(target, "?") {
		target += "?" + strings.TrimPrefix(v[query], "?")
	}
	return target
}

func parseJSON(p *Parser, line string, r *Request) Line {
	if line[0] != '{' || !strings.HasSuffix(strings.TrimRight(line, " "), "}") {
		return IsBroken
	}
	var v jsonValues
	v.collect(gjson.Result{Type: gjson.JSON, Raw: line}, 0)
	target := v.target()
	if v[agent] != "" {
		r.setAgent(v[agent])
	}
	if strings.Contains(line, `"cs-uri-stem"`) { // CloudFront encodes its values again
		target, r.Agent = decodeOnce(target), decodeOnce(r.Agent)
	}
	r.setHost(cmp.Or(v[host], v[machine]))
	r.Client, r.Status, r.Size = v[client], statusOf(v[status]), v[size]
	if len(v[timestamp]) == len(time.TimeOnly) {
		v[timestamp] = v[date] + " " + v[timestamp]
	}
	r.Time = p.clock.read(v[timestamp])
	if r.Time == 0 && v[timestamp] != "" {
		number, _ := strconv.ParseFloat(v[timestamp], 64)
		r.Time = sinceEpoch(number)
	}
	return r.setTarget(target)
}
