package urllist_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"robotsview/fetch"
	"robotsview/internal/input/urllist"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
	"robotsview/robots"
)

// scan reads lists, and returns their rows with the last report and all errors.
func scan(o urllist.Options, sitemapsOf *source.Document, arguments ...string) (rows []urllist.Row, report urllist.Report, failures error) {
	o.Client = &fetch.Client{}
	lists, err := urllist.Open(context.Background(), arguments, sitemapsOf, o)
	if err != nil {
		return nil, report, err
	}
	err = urllist.Scanner[[]urllist.Row]{
		Work: urllist.Collect,
		Merge: func(more []urllist.Row) error {
			rows = append(rows, more...)
			return nil
		},
		Done: func(name string, last urllist.Report, err error) {
			report = last
			if err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", name, err))
			}
		},
	}.Scan(context.Background(), lists)
	return rows, report, errors.Join(failures, err)
}

func pathsOf(rows []urllist.Row) string {
	var paths []string
	for _, row := range rows {
		paths = append(paths, string(row.Path))
	}
	return strings.Join(paths, " ")
}

func read(input io.Reader, column string) (paths string, _ urllist.Report, _ error) {
	rows, report, err := scan(urllist.Options{Stdin: input, Column: column}, nil, "-")
	return pathsOf(rows), report, err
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
		{"URL\n/\n/a,b;c\n/café\n3 rows\n", "one URL a line", 1},
		{"Pages, by clicks\n/\n/a,b;c\n/café\n", "one URL a line", 0},
		{"URL\n/\n\"/a,b;c\"\n/café\n", `column 1 ("URL")`, 0},
		{"Page,CTR\n/,5%\n\"/a,b;c\",1%\n,\n/café\nTotal,6%\n", `column 1 ("Page")`, 1},
		{"Export\nType;Adresse;Canonique\ntext/html;/;/x\n\"a\nb\";\"/a,b;c\";/x\n3,2;/café;/x\n", `column 2 ("Adresse")`, 0},
		{"sep=;\nn;url\n1;/\n2;\"/a,b;c\"\n3;/café\n", `column 2 ("url")`, 0},
		{"/\t12\" pizza\n/a,b;c\t\"Best\" hats\n/café\t\n", "column 1", 0},
		{"https://example.com/,1\n\"/a,b;c\",2\n/café,3\n", "column 1", 0},
		{logLine("GET / HTTP/1.1") + logLine("-") + logLine("POST /a,b;c HTTP/2.0") + logLine(`GET /caf\xc3\xa9 HTTP/1.0`), "an access log", 1},
		{`<?xml version="1.0"?>` + "\n" + `<urlset xmlns="s" xmlns:i="i"><url><loc>` + "\n" + `https://example.com/</loc></url>` +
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
		{table, "", "/b"}, {table, "2", "/b"}, {table, "to", "/b"}, {table, "line", "/a,/b"},
		{"/a,1\n/b,2\n/c,3\n", "1", "/a /b /c"}, {"URL\n/a,b\n", "url", "/a,b"},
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
		"":                                      "no URL",
		"User-agent: *\nDisallow: /a\n":         "no URL",
		"Query,Clicks\nred hats,5\n":            "no column of URLs",
		"PK\x03\x04\x14\x00":                    "xlsx",
		"/\x00a\x00":                            "UTF-16",
		"<!DOCTYPE html><a href=/a>":            "HTML page",
		`<?xml version="1.0"?><svg></svg>`:      "<svg>",
		`{"urls": ["/a"]}`:                      "JSON",
		"<urlset><url><loc>/a</loc></url>":      "breaks off",
		"<urlset><url><loc>/a?b&c</loc>":        "not valid XML",
		"<urlset>" + strings.Repeat("<a>", 100): "deeper",
		"URL,Title\n/a,x\n\"/b":                 "row 3: a URL stands among",
		"URL,Title\n/a,x\n/caf\xe9,y\n":         `row 3: the URL is not valid UTF-8; save the file as UTF-8`,
		"https://example.com/a.pdf 200\n":       "row 1: there is more than a URL",
		"/a https://example.com/b\n":            "row 1: there is more than a URL",
		"/a\nhttps://\n":                        "row 2: the URL has no host",
		"/a.pdf,200\n/b.pdf,301,x\n":            "--column 1 or --column line",
		"/a\n/" + strings.Repeat("a", 70_000):   "64 KiB",
		"/a\n/" + strings.Repeat("a", 5<<20):    "4 MiB",
		many[:len(many)-20]:                     "breaks off",
		zipped("/a\n/b\n")[:18]:                 "breaks off",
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
		rows, _, err := scan(urllist.Options{}, nil, testenv.Dir(t, "lists", entry.Name()))
		for _, row := range rows {
			if row.Path == "/i.png" {
				continue // the sitemap's image, which the other forms do not have
			}
			result := d.Judge(policy, row.Target)
			got += fmt.Sprintf("%s\t%s\t%d\n", row.Path, result.Outcome, result.Line())
		}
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
	for start, want := range map[string][2]string{
		server.URL + "/index": {"/leaf /text,1", "/missing: the server answers 404 Not Found"},
		server.URL + "/1":     {"/leaf1 /leaf2 /leaf3 /leaf4 /leaf5", "/6: sitemap indexes are nested deeper than the limit of 5 levels"},
		"file:///sitemap.xml": {"", "file:///sitemap.xml: not an http or https URL"},
	} {
		rows, _, err := scan(urllist.Options{}, source.FromText("", "Sitemap: "+start))
		if pathsOf(rows) != want[0] || strings.TrimPrefix(fmt.Sprint(err), server.URL) != want[1] {
			t.Errorf("%s: got %q, %v; want %q", start, pathsOf(rows), err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a;b\n/c;\"d\n\"\n", "<urlset><url><loc>/a</loc></url></urlset>", logLine("GET /a HTTP/1.1"), "\xff\xfe/\x00", "u:p@example.com/a\n"} {
		f.Add(seed, "")
	}
	for _, seed := range []string{archive("a.csv", "URL,Clicks\n/a,1\n"), workbook(f, [][]any{{"/a", 1}}), har("https://example.com/a"), "<feed><entry><link href='/a'/></entry></feed>"} {
		f.Add(seed, "")
	}
	f.Fuzz(func(t *testing.T, text, column string) {
		if strings.Contains(text, "sitemapindex") {
			return // it would be followed
		}
		paths, report, err := read(strings.NewReader(text), column)
		if len(strings.Fields(paths)) != report.URLs && len(report.Sitemaps) == 0 || err == nil && report.Form == "" {
			t.Errorf("got %q, %+v, %v", paths, report, err)
		}
	})
}
