package accesslog_test

import (
	"strings"
	"testing"

	"robotsview/internal/input/accesslog"
	"robotsview/robots"
)

// lastRequest reads a log, and returns its last line.
func lastRequest(log string) (r accesslog.Request, kind accesslog.Line, isLog bool) {
	parser, isLog := accesslog.Detect(log)
	for line := range strings.Lines(log) {
		if line = strings.TrimRight(line, "\r\n"); isLog && line != "" {
			r = accesslog.Request{}
			kind = parser.Parse(line, &r)
		}
	}
	return r, kind, isLog
}

const (
	tail     = ` - - [02/Mar/2026:11:00:05 +0100] "GET /caf\xC3\xA9?a=1 HTTP/1.1" 503 9 "-" "A bot/1 (a; +http://x)"`
	combined = "192.0.2.1" + tail
)

var forms = map[string]string{
	"combined":           combined,
	"virtual host":       "example.com:443 " + combined + ` "10.0.0.1" 0.1`,
	"ALB":                `h2 2026-03-02T10:00:05.1Z app/1 192.0.2.1:99 10.0.0.1:80 0 0 0 503 - 1 9 "GET https://example.com:443/caf%C3%A9?a=1 HTTP/2.0" "A bot/1 (a; +http://x)" - -`,
	"Varnish":            strings.Replace(combined, "GET ", "GET http://example.com", 1),
	"host for the ident": strings.Replace(combined, " - ", " example.com ", 1),
	"Docker":             "2026-03-02T10:00:05.1Z " + combined,
	"more quoted fields": strings.Replace(combined, `503 9 "-"`, `"503" 9 "x" "https://a.example/"`, 1),
	"ingress-nginx":      `{"time":"2026-03-02T10:00:05Z","remote_addr":"192.0.2.1","vhost":"example.com","host":"web-1","path":"/caf%C3%A9","request_query":"a=1","status":503,"http_user_agent":"A bot/1 (a; +http://x)"}`,
	"rewritten":          `{"date":"2026-03-02","time":"10:00:05","ip":"192.0.2.1","request":"/caf%C3%A9?a=1","uri":"/index.php","args":"q=x","status":503,"ua":"A bot/1 (a; +http://x)"}`,
	"S3":                 `owner bucket [02/Mar/2026:10:00:05 +0000] 192.0.2.1 - ID WEBSITE.GET.OBJECT k "GET /caf%C3%A9?a=1 HTTP/1.1" 503 - 9 9 1 1 "-" "A bot/1 (a; +http://x)" -`,
	"IIS":                "#Fields: cs-uri-stem\n/x\n#Fields: date time cs-uri-stem cs-uri-query c-ip cs(User-Agent) sc-status\n2026-03-02 10:00:05 /café a=1 192.0.2.1 A+bot/1+(a;++http://x) 503",
	"CloudFront": "#Fields: date time c-ip cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query x-host-header\n" +
		"2026-03-02\t10:00:05\t192.0.2.1\td.cloudfront.net\t/caf%25C3%25A9\t503\tA%20bot/1%20(a;%20+http://x)\ta=1\texample.com",
	"Caddy":      `{"ts":1772445605.2,"request":{"remote_ip":"192.0.2.1","host":"example.com","uri":"/caf%C3%A9?a=1","headers":{"User-Agent":["A bot/1 (a; +http://x)"]}},"status":503}`,
	"Cloudflare": `{"ClientIP":"192.0.2.1","ClientRequestURI":"/caf%C3%A9?a=1","ClientRequestUserAgent":"A bot/1 (a; +http://x)","EdgeResponseStatus":503,"EdgeStartTimestamp":1772445605000000000}`,
	"nginx JSON": `{"time_iso8601":"2026-03-02T11:00:05+01:00","remote_addr":"192.0.2.1","request":"GET /caf%C3%A9?a=1 HTTP/1.1","status":"503","http_user_agent":"A bot\/1 (a; +http:\/\/x)"}`,
}

func TestEveryFormGivesTheSameRequest(t *testing.T) {
	for name, log := range forms {
		r, kind, isLog := lastRequest(log)
		if !isLog || kind != accesslog.IsRequest || robots.NormalizePath(r.Target) != "/caf%C3%A9?a=1" || r.Agent != "A bot/1 (a; +http://x)" || r.Status != 503 ||
			r.Time != 1772445605 || !strings.HasPrefix(r.Client, "192.0.2.1") || strings.Contains(log, "example.com") != (r.Host == "example.com") {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

func TestOddLines(t *testing.T) {
	for line, want := range map[string]accesslog.Line{
		`192.0.2.1 - - [02/Mar/2026:10:00:05 +0000] "\x16\x03" 400 0 "-" "-"`:                       accesslog.IsJunk,
		`192.0.2.1 - - [02/Mar/2026:10:00:05 +0000] "GET http://a.example/ HTTP/1.1" 400 0 "-" "-"`: accesslog.IsForeign,
		combined[:len(combined)-4]: accesslog.IsBroken,
		combined[:50]:              accesslog.IsBroken,
	} {
		if _, kind, _ := lastRequest(combined + "\n" + line); kind != want {
			t.Errorf("%s: got %d, want %d", line, kind, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, log := range forms {
		f.Add(log)
	}
	f.Fuzz(func(t *testing.T, log string) {
		if r, kind, isLog := lastRequest(log); isLog && kind == accesslog.IsRequest && !strings.HasPrefix(r.Target, "/") {
			t.Errorf("got %+v", r)
		}
	})
}
