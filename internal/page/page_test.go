package page_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"robotsview/fetch"
	"robotsview/internal/page"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots/crawler"
)

func TestNoIndex(t *testing.T) {
	for _, tc := range []struct{ header, body, closedTo string }{
		{"", `<meta name="description" content="noindex"><!-- <meta name="robots" content="noindex"> -->`, ""},
		{"", `<script>'<meta name="robots" content="noindex">'</script>`, ""},
		{"", `<body><META CONTENT="NoIndex, follow" NAME=Robots>`, "Googlebot Googlebot-News Applebot YandexBot"},
		{"", `<meta name="googlebot" content="none"/>`, "Googlebot Googlebot-News"},
		{"", `<meta name="robots" content="noindex"><meta name="yandex" content="index">`, "Googlebot Googlebot-News Applebot"},
		{"", strings.Repeat(" ", page.MaxRead) + `<meta name="robots" content="noindex">`, ""},
		{"max-image-preview: none", "", ""},
		{"", strings.Repeat("<img src=a>", 30_000) + `<meta name="robots" content="noindex">`, ""},
		{"", `<svg><title/></svg><noscript><meta name="googlebot" content="noindex max-snippet:-1"></noscript>`, "Googlebot Googlebot-News"},
		{"unavailable_after: Friday, 25-Jun-10 15:00:00 PST", "", "Googlebot Googlebot-News Applebot YandexBot"},
		{"googlebot: unavailable_after: 2020-09-21T10:00:00+02:00", "", "Googlebot Googlebot-News"},
		{"unavailable_after: 25 Jun 2999 15:00:00 GMT", "", ""},
		{"", "\xff\xfe" + strings.Join(strings.Split(`<meta name=googlebot content=noindex>`, ""), "\x00") + "\x00", "Googlebot Googlebot-News"},
		{"nofollow, applebot: nosnippet, noindex", "", "Applebot"},
		{"unavailable_after: Friday, 25-Jun-10 15:00:00 PST, noindex", "", "Googlebot Googlebot-News Applebot YandexBot"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Robots-Tag", tc.header)
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, tc.body)
		}))
		p, err := page.Fetch(t.Context(), &fetch.Client{}, weburl.Origin(server.URL), weburl.Target{Path: "/100%"}, false)
		server.Close()
		if err != nil {
			t.Fatal(err)
		}
		var closedTo []string
		for _, token := range []string{"Googlebot", "Googlebot-News", "Applebot", "YandexBot"} {
			if p.NoIndex(crawler.Named(token)) {
				closedTo = append(closedTo, token)
			}
		}
		if got := strings.Join(closedTo, " "); got != tc.closedTo || p.Cut != (len(tc.body) > 100_000) {
			t.Errorf("%q, %.80q: noindex for %q, cut %v; want %q", tc.header, tc.body, got, p.Cut, tc.closedTo)
		}
	}
}

func TestResources(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=iso-8859-1")
		fmt.Fprint(w, `<link rel="Stylesheet" href="a.css?v=1&amp;w=2#x"><base href="/b/"><base href="/no/"><link rel=canonical href=/no>
			<link rel=preload as=font href=/f.woff2><link rel=modulepreload href=../m.js><script src=a.js></script><script src=a.js></script>
			<script type=text/template src=/no></script><template><img src=/no></template><img src="data:,x" srcset="/1,2.png 1x,/3.png 2x, /4.png">
			<style>/* url(/no) */ @import "/i.css"; p { src: url('/g.ttf?1') }</style><p>url(/no)</p><iframe src="/caf`+"\xe9"+`"></iframe>
			<meta property="og:image" content="/p.png"><a href=/no></a>`)
	}))
	defer server.Close()
	p, err := page.Fetch(t.Context(), &fetch.Client{}, weburl.Origin(server.URL), weburl.Target{Path: "/"}, false)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, resource := range p.Check(t.Context(), source.FromText("", ""), nil, crawler.Default()).Resources {
		got = append(got, string(resource.Kind)+" "+strings.TrimPrefix(resource.Given, server.URL))
	}
	want := "stylesheet /b/a.css?v=1&w=2; font /f.woff2; script /m.js; script /b/a.js; image /1,2.png; image /3.png; image /4.png; " +
		"stylesheet /i.css; font /g.ttf?1; frame /caf%C3%A9; preview-image /p.png"
	if strings.Join(got, "; ") != want {
		t.Errorf("got %s", strings.Join(got, "; "))
	}
}

func TestOnlySomeOtherSitesAreAsked(t *testing.T) {
	var html strings.Builder
	var asked atomic.Int32
	for range page.MostHosts + 3 {
		other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { asked.Add(1) }))
		defer other.Close()
		fmt.Fprintf(&html, "<html><img src=%s/a.png>", other.URL)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, &html) }))
	defer server.Close()
	client := &fetch.Client{}
	p, err := page.Fetch(t.Context(), client, weburl.Origin(server.URL), weburl.Target{Path: "/"}, false)
	if err != nil {
		t.Fatal(err)
	}
	if c := p.Check(t.Context(), source.FromText("", ""), source.NewSites(client, 100), crawler.Default()); c.PastLimit != 3 || asked.Load() != page.MostHosts {
		t.Errorf("%d sites were asked, and %d resources left out", asked.Load(), c.PastLimit)
	}
}
