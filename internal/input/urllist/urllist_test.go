package urllist_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"robotsview/fetch"
	"robotsview/internal/input/urllist"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
	"robotsview/internal/weburl"
	"robotsview/robots"
)

func read(input io.Reader, column string) (paths string, _ urllist.Report, _ error) {
	var found []string
	report, err := urllist.Read(input, urllist.Options{Column: column}, func(target weburl.Target) error {
		found = append(found, string(target.Path))
		return nil
	})
	return strings.Join(found, " "), report, err
}

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

// resavings returns a file as other programs would save it again.
func resavings(text string) map[string]string {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return map[string]string{
		"as it is": text, "gzipped": zipped(text), "with a byte order mark": "\uFEFF" + text, "UTF-16": utf16,
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"no last line end": strings.TrimSuffix(text, "\n"), "blank lines": "\n" + text + "\n\n",
	}
}

func logLine(request string) string {
	return `192.0.2.1 - - [02/Mar/2026:10:00:00 +0000] "` + request + `" 200 5 "https://example.com/ref" "A, b; c"` + "\n"
}

func TestForms(t *testing.T) {
	const want = "/ /a,b;c /caf%C3%A9"
	for _, tc := range []struct {
		text, form string
		skipped    int
	}{
		{"# top, pages\n https://example.com \n/a,b;c\nexample.com/café\n", "one URL a line", 0},
		{"URL\n/\n/a,b;c\n/café\n3 rows\n", "one URL a line", 2},
		{"Pages, by clicks\n/\n/a,b;c\n/café\n", "one URL a line", 1},
		{"URL\n/\n\"/a,b;c\"\n/café\n", `column 1 ("URL")`, 0},
		{"Page,CTR\n/,5%\n\"/a,b;c\",1%\n,\n/café\nTotal,6%\n", `column 1 ("Page")`, 1},
		{"Export\nType;Adresse;Canonique\ntext/html;/;/x\n\"a\nb\";\"/a,b;c\";/x\n3,2;/café;/x;more\n", `column 2 ("Adresse")`, 1},
		{"sep=;\nn;url\n1;/\n2;\"/a,b;c\"\n3;/café\n", `column 2 ("url")`, 1},
		{"/\t12\" pizza\n/a,b;c\t\"Best\" hats\n/café\t\n", "column 1", 0},
		{"https://example.com/,1\n\"/a,b;c\",2\n/café,3\n", "column 1", 0},
		{logLine("GET / HTTP/1.1") + logLine("-") + logLine("POST /a,b;c HTTP/2.0") + logLine(`GET /caf\xc3\xa9 HTTP/1.0`), "an access log", 1},
		{`<?xml version="1.0"?>` + "\n" + `<urlset xmlns="s" xmlns:i="i"><url><loc>` + "\n" + `https://example.com/</loc><i:image><i:loc>/x</i:loc></i:image></url>` +
			"<url><loc><![CDATA[/a,b;c]]></loc></url>\n<url><loc>/caf&#233;</loc></url></urlset>\n", "a sitemap", 0},
	} {
		for name, text := range resavings(tc.text) {
			got, report, err := read(iotest.HalfReader(strings.NewReader(text)), "")
			if got != want || err != nil || report.Form != tc.form || report.Skipped != tc.skipped {
				t.Errorf("%q, %s: got %q, %+v, %v", tc.text, name, got, report, err)
			}
		}
	}
}

func TestColumn(t *testing.T) {
	const table = "From,To\n/a,/b\n"
	for _, tc := range []struct{ text, column, want string }{
		{table, "", "/a"}, {table, "2", "/b"}, {table, "to", "/b"}, {table, "line", "/a,/b"},
		{"/a,1\n/b,2\n/c,3\n", "1", "/a /b /c"}, {"/a,1\n", "", "/a,1"}, {"URL\n/a,b\n", "url", "/a,b"},
		{"Site,Page\n/,/a\n/,/b\n/,/c\n", "", "/a /b /c"},
		{"shop/a\t1\n/b\t2\nc.pdf\t3\n", "", "/shop/a /b /c.pdf"}, {"/go?to=a,https://example.com/b\n", "", "/go?to=a,https://example.com/b"},
		{"/a;id=1\n/b;id=2\n", "", "/a;id=1 /b;id=2"},
		{"Title,URL\ncaf\xe9,/a\n", "", "/a"},
	} {
		if got, _, err := read(strings.NewReader(tc.text), tc.column); got != tc.want || err != nil {
			t.Errorf("%q, column %q: got %q, %v", tc.text, tc.column, got, err)
		}
	}
	for _, column := range []string{"3", "0", "via"} {
		if _, _, err := read(strings.NewReader(table), column); err == nil || !strings.Contains(err.Error(), "no column") {
			t.Errorf("column %q: %v", column, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	many := zipped(strings.Repeat("/a\n", 100_000))
	for text, want := range map[string]string{
		"":                                         "no URL",
		"User-agent: *\nDisallow: /a\n":            "no URL",
		"Query,Clicks\nred hats,5\n":               "no URL",
		"PK\x03\x04\x14\x00":                       "xlsx",
		"/\x00a\x00":                               "UTF-16",
		"<!DOCTYPE html><a href=/a>":               "HTML page",
		`<?xml version="1.0"?><rss></rss>`:         "<rss>",
		`{"urls": ["/a"]}`:                         "JSON",
		"<urlset><url><loc>/a</loc></url>":         "breaks off",
		"<urlset><url><loc>/a?b&c</loc>":           "not valid XML",
		"<urlset>" + strings.Repeat("<a>", 100):    "deeper",
		"URL,Title\n/a,x\n\"/b":                    "row 3 breaks off",
		"URL,Title\n/a,\"x\n/b,y\n":                "row 2 breaks off",
		"Title,URL\nx,/a\n1\" x,/b\n":              "row 3: the row has a stray",
		"URL,Title\n/a,x\n/caf\xe9,y\n":            `row 3: the URL is not valid UTF-8; save the file as UTF-8`,
		"https://example.com/a.pdf 200\n":          "row 1: there is more than a URL",
		"/a https://example.com/b\n":               "row 1: there is more than a URL",
		"/a\nhttps://\n":                           "row 2: the URL has no host",
		"/a.pdf,200\n/b.pdf,301,x\n":               "--column 1 or --column line",
		"/a\n/" + strings.Repeat("a", 70_000):      "64 KiB",
		"/a\n/" + strings.Repeat("a", 5<<20):       "4 MiB",
		many[:len(many)-20]:                        "breaks off",
		zipped("/a\n/b\n")[:18]:                    "breaks off",
		logLine("GET / HTTP/1.1") + "192.0.2.1 - ": "breaks off",
	} {
		if _, _, err := read(strings.NewReader(text), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestSamples(t *testing.T) {
	d := source.FromText("", testenv.Read(t, testenv.Dir(t, "lists", "robots.txt")))
	policy := d.File.For(robots.Identity{Reading: robots.Google})
	entries, err := os.ReadDir(testenv.Dir(t, "lists"))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.Name() == "robots.txt" || entry.Name() == "expected.tsv" {
			continue
		}
		got := "path\tverdict\tline\n"
		_, err := urllist.Read(strings.NewReader(testenv.Read(t, testenv.Dir(t, "lists", entry.Name()))), urllist.Options{}, func(target weburl.Target) error {
			result := d.Judge(policy, target)
			got += fmt.Sprintf("%s\t%s\t%d\n", target.Path, result.Outcome, result.Line())
			return nil
		})
		if err != nil || got != testenv.Read(t, testenv.Dir(t, "lists", "expected.tsv")) {
			t.Errorf("%s: %v\n%s", entry.Name(), err, got)
		}
	}
}

func TestSitemaps(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		index := func(paths ...string) {
			fmt.Fprint(w, "<sitemapindex>")
			for _, path := range paths {
				fmt.Fprintf(w, "<sitemap><loc>http://%s%s</loc></sitemap>", r.Host, path)
			}
			fmt.Fprint(w, "</sitemapindex>")
		}
		switch depth, err := strconv.Atoi(r.URL.Path[1:]); {
		case err == nil:
			index(fmt.Sprint("/", depth+1), fmt.Sprint("/leaf", depth))
		case r.URL.Path == "/index":
			index("/index", "/missing", "/leaf", "/empty", "/leaf", "/text.gz")
		case r.URL.Path == "/empty":
			fmt.Fprint(w, "<urlset/>")
		case r.URL.Path == "/text.gz":
			fmt.Fprint(w, zipped("https://example.com/text,1\n"))
		case strings.HasPrefix(r.URL.Path, "/leaf"):
			fmt.Fprintf(w, "<urlset><url><loc>%s</loc></url></urlset>", r.URL.Path)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	for start, want := range map[string][]string{
		server.URL + "/index": {"/missing: the server answers 404 Not Found", "/leaf", "/text,1"},
		server.URL + "/1":     {"/leaf1", "/leaf2", "/leaf3", "/leaf4", "/6: sitemap indexes are nested deeper than the limit of 5 levels", "/leaf5"},
		"file:///sitemap.xml": {"file:///sitemap.xml: not an http or https URL"},
	} {
		var got []string
		loader := urllist.Loader{
			Client: &fetch.Client{},
			Each: func(target weburl.Target) error {
				got = append(got, string(target.Path))
				return nil
			},
			Done: func(name string, _ urllist.Report, err error) {
				if err != nil {
					got = append(got, strings.TrimPrefix(name, server.URL)+": "+err.Error())
				}
			},
		}
		if err := loader.Load(t.Context(), source.FromText("", "Sitemap: "+start), "", true); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", start, got, err, want)
		}
	}
}

func TestAnErrorFromTheCallerEndsTheList(t *testing.T) {
	stop := errors.New("stop")
	loader := urllist.Loader{Stdin: strings.NewReader("/a\n/b\n"), Each: func(weburl.Target) error { return stop }}
	if err := loader.Load(t.Context(), source.FromText("", ""), "-", false); !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a;b\n/c;\"d\n\"\n", "<urlset><url><loc>/a</loc></url></urlset>", logLine("GET /a HTTP/1.1"), "\xff\xfe/\x00", "u:p@example.com/a\n"} {
		f.Add(seed, "")
	}
	f.Fuzz(func(t *testing.T, text, column string) {
		paths, report, err := read(strings.NewReader(text), column)
		if len(strings.Fields(paths)) != report.URLs || err == nil && report.URLs+len(report.Sitemaps) == 0 {
			t.Errorf("got %q, %+v, %v", paths, report, err)
		}
	})
}
