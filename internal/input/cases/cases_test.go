package cases_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"robotsview/internal/input/cases"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

func read(text string) (string, error) {
	var rows []string
	err := cases.Read(strings.NewReader(text), robots.Parse(""), func(c cases.Case) error {
		rows = append(rows, fmt.Sprint(c.URL, "|", c.Crawler.Token, "|", c.Crawler.Reading, "|", c.Verdict))
		return nil
	})
	return strings.Join(rows, "\n"), err
}

func TestCellsAreNoFormulasAndReadBack(t *testing.T) {
	for _, text := range []string{"/a", "=1+1", "+a", "-a", "@a", "'a", "''=a", `/a,"b"`, "/a;=1", "/é"} {
		row := string(cases.AppendURL(nil, text)) + cases.Rest(crawler.Named(strings.NewReplacer("/", "", ";", "", ",", "").Replace(text)), source.Result{Outcome: source.Blocked})
		cells, err := csv.NewReader(strings.NewReader(row)).Read()
		if err != nil || strings.ContainsAny(cells[0][:1]+cells[1][:1], "=+-@") {
			t.Errorf("%q is written as %q, %v", text, row, err)
		}
		want := text + "|" + strings.NewReplacer("/", "", ";", "", ",", "").Replace(text) + "|rfc9309|blocked"
		if got, err := read(cases.Header + row); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	if got := string(cases.AppendURL(nil, "/a\x1b[2J\u202e")); got != "/a%1B[2J%E2%80%AE" {
		t.Errorf("hidden characters are written as %q", got)
	}
}

// testdata/format-1.csv stands for the files that users have. It never changes.
func TestFormat1(t *testing.T) {
	const want = "https://example.com/a,b|Googlebot|google|blocked\n=x|*|1996|allowed"
	stored := testenv.Read(t, "testdata/format-1.csv")
	for _, text := range []string{
		stored, stored + cases.Header, strings.TrimPrefix(stored, cases.Header) + cases.Header,
		"\uFEFFMy cases\r\nVerdict;Agent;URL;Reading\r\n;;;\r\nBLOCKED; googlebot ;https://example.com/a,b;\r\nallowed;*;'=x;1996\r\n",
	} {
		if got, err := read(text); got != want || err != nil {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"": "no cases",
		"url,agent,verdict,note\n/a,x,allowed,\"home\n/b,x,allowed,y\n/c,x,allowed,24\"\n": "row 2: a stray",
		cases.Header:                          "no cases",
		"/a\n":                                "no header",
		cases.Header + "/a,Googlebot,google":  "row 2: the verdict",
		cases.Header + "/a,,google,allowed":   "row 2: the crawler has no name",
		cases.Header + "/a,x,yahoo,allowed":   "row 2: there is no reading",
		cases.Header + "/\xe9,x,bing,allowed": "row 2: the URL is not valid UTF-8",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
