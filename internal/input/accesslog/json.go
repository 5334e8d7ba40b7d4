package accesslog

import (
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// A meaning is what a field of a JSON log holds.
type meaning uint8

const (
	unknown meaning = iota
	uri             // the path with its query
	path
	query
	request // a request line, or an object with more fields
	host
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
	uri:       "uri request_uri requestUri ClientRequestURI RequestPath url request_url requestUrl",
	path:      "path request_path ClientRequestPath cs-uri-stem",
	query:     "query args query_string cs-uri-query",
	request:   "request headers httpRequest request_line",
	host:      "host http_host vhost ClientRequestHost RequestHost x-host-header",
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
		case m != uri || v[uri] == "" || name.Str == "request_uri": // nginx's own $uri lacks the query
			v[m] = cmp.Or(value.Str, "-")
		}
		if name.Str == "headers" && v[agent] == "" {
			v[agent] = "-"
		}
		return true
	})
}

func parseJSON(p *Parser, line string, r *Request) Line {
	if line[0] != '{' || !strings.HasSuffix(strings.TrimRight(line, " "), "}") {
		return IsBroken
	}
	var v jsonValues
	v.collect(gjson.Result{Type: gjson.JSON, Raw: line}, 0)
	target, isRequest := splitRequest(v[request])
	if !isRequest {
		target = cmp.Or(v[uri], v[path])
	}
	if v[query] != "" && v[query] != "-" && !strings.Contains(target, "?") {
		target += "?" + strings.TrimPrefix(v[query], "?")
	}
	if v[agent] != "" {
		r.setAgent(v[agent])
	}
	if v[uri] == "" && strings.Contains(line, `"cs-uri-stem"`) { // CloudFront encodes its values again
		target, r.Agent = decodeOnce(target), decodeOnce(r.Agent)
	}
	r.setHost(v[host])
	r.Client, r.Status, r.Size = v[client], statusOf(v[status]), v[size]
	if r.Time = p.clock.read(v[timestamp]); r.Time == 0 && v[timestamp] != "" {
		number, _ := strconv.ParseFloat(v[timestamp], 64)
		r.Time = sinceEpoch(number)
	}
	return r.setTarget(target)
}
