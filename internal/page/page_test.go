package page_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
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
		{"nofollow, applebot: nosnippet, noindex", "", "Applebot"},
		{"unavailable_after: Friday, 25-Jun-10 15:00:00 PST, noindex", "", "Googlebot Googlebot-News Applebot YandexBot"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Robots-Tag", tc.header)
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, tc.body)
		}))
		p, err := page.Fetch(t.Context(), &fetch.Client{}, &source.Document{Site: weburl.Origin(server.URL)}, weburl.Target{Path: "/100%"})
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
		if got := strings.Join(closedTo, " "); got != tc.closedTo || p.Cut != (len(tc.body) > page.MaxRead) {
			t.Errorf("%q, %.80q: noindex for %q, cut %v; want %q", tc.header, tc.body, got, p.Cut, tc.closedTo)
		}
	}
}
