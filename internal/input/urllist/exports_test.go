package urllist_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"robotsview/internal/input/urllist"
	"robotsview/internal/test/testenv"

	"github.com/xuri/excelize/v2"
)

func archive(namesAndTexts ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for member := range slices.Chunk(namesAndTexts, 2) {
		content, _ := w.Create(member[0])
		_, _ = io.WriteString(content, member[1])
	}
	w.Close()
	return out.String()
}

func workbook(tb testing.TB, sheets ...[][]any) string {
	tb.Helper()
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, err := book.NewSheet(name)
		for j, row := range rows {
			err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", j+1), &row))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	out, _ := book.WriteToBuffer()
	return out.String()
}

func har(urls ...string) string {
	var entries []string
	for _, url := range urls {
		entries = append(entries, `{"request": {"url": "`+url+`"}, "response": {"redirectURL": "/no"}}`)
	}
	return "{\n" + `"log": {"pages": [{}], "entries": [` + strings.Join(entries, ",") + "]}}"
}

func TestExports(t *testing.T) {
	const site = "https://example.com"
	pages := "Top pages,Clicks\n" + site + "/a,5\n" + site + "/b,1\n"
	for text, want := range map[string]string{
		"Source,Destination\n/x,/a\n/y,/b\n":                                                                      "/a /b",
		"Quelle;Ziel\n/x;/a\n/y;/a\n":                                                                             "/a /a",
		"A,B\nhttps://other.test/x," + site + "/a\nhttps://else.test/y,/b\n":                                      "/a /b",
		"Referrer,Page\n/x,/a\n/y,(not set)\n":                                                                    "/a",
		"URL,Redirects to\n/a,/x\n/b,/y\n":                                                                        "/a /b",
		"Keyword,Previous URL,Current URL\nhats,/x,/a\ncaps,,/b\n":                                                "/a /b",
		"Source,Destination\n/x,mailto:a@example.com\n/x,tel:1\n/y,/a\n":                                          "/a",
		"Page,Views\n/a,12\n/b,1\n\nDay,Views\n1/1/20,1\n1/2/20,2\n1/3/20,3\n\n# Events\nEvent,Count\nscroll,5\n": "/a /b",
		"Address,Canonical\n/a,/x\n/b,/y\n":                                                                       "/a /b",
		"Category,Page,Views\nMen/Shoes,a/b.pdf,1\nMen/Hats,a/c,2\nx,cart,3\n":                                    "/a/b.pdf /a/c /cart",
		"Property," + site + "/\n\nKeyword,URL,Volume\nhats,,1\ncaps,/a,2\nx,/b,3\n":                              "/a /b",
		"URL,Seen\n\"/a b\nc\",x\n/d e,y\n":                                                                       "/a%20b%0Ac /d%20e",
		"URL,Title\n/a,\"open\n/b,x\n/c,\"closed\"\n":                                                             "/a /b /c",
		site + "/a.pdf,200,text/html;charset=UTF-8\n":                                                             "/a.pdf",
		archive("Queries.csv", "Top queries,Clicks\nhats,1\n", "Pages.csv", pages, "Filters.csv", "Filter,Value\nPage,"+site+"/x\n", "__MACOSX/._Pages.csv", "\x00"): "/a /b",
		workbook(t, [][]any{{"Date", "Pages"}, {"x", 1}}, [][]any{{"Report"}, {}, {"URL", "Seen"}, {site + "/a"}, {site + "/b c", 1}}):                               "/a /b%20c",
		har(site+"/a", "data:image/png;base64,x", site+"/b", site+"/a"):                                                                                              "/a /b",
		"<rss><channel><link>/no</link><item><link>/a</link></item></channel></rss>":                                                                                 "/a",
		`<feed><link href="/no"/><entry><link rel="edit" href="/no"/><link href="/a"/></entry></feed>`:                                                               "/a",
		`<urlset><url><loc>` + site + `/a</loc><x:link href="` + site + `/b"/><i:image><i:loc>https://cdn.test/c</i:loc></i:image></url>` +
			`<url><loc>` + site + `/b</loc><v:video><v:content_loc>` + site + `/v</v:content_loc></v:video></url></urlset>`: "/a /b /v",
	} {
		if rows, _, err := scan(urllist.Options{Site: site, Stdin: strings.NewReader(text)}, nil, "-"); pathsOf(rows) != want || err != nil {
			t.Errorf("%.150q: got %q, %v; want %q", text, pathsOf(rows), err, want)
		}
	}
}

func TestNoURLIsMissedInSilence(t *testing.T) {
	var inventory strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&inventory, "/%d,/x%[1]d\n", i%19_000)
	}
	for text, want := range map[string]string{
		"URL,Title\n/a,\"Best\n/b,x\n/c,24\"\n":                                            "row 2: a stray",
		"Title,URL\n\"Best,/a\nx,/b\n24\",/c\n":                                            "row 2: a stray",
		"Title,URL\nx,/a\nHats, red,/b\ny,/c\n":                                            "row 3: the URL is not in its column",
		"Title,URL\nx,/a\n/b\ny,/c\n":                                                      "row 3: the URL is not in its column",
		"URL,Clicks\n/a,1\n/b,c.pdf,2\n":                                                   "row 3: the row has more cells",
		"/a.pdf 200\n":                                                                     "row 1: there is more than a URL",
		"/a\n/b\n/c\n/d.pdf,200\n":                                                         "row 4: there is more than a URL",
		"/a\n/b\n/c\n/d,https://example.com/e\n":                                           "row 4: there is more than a URL",
		"/a\nsee https://example.com/b\n/c\n":                                              "row 2: a URL stands among",
		"https://example.com/a,https://example.com/b":                                      "--column",
		"A,B\n/x,/a\n/x,/b\n/y,/c\n":                                                       `column 1 ("A") and column 2 ("B")`,
		"A,B\n" + inventory.String():                                                       "repeats URLs",
		"Page URL,Link URL\n/x,/a\n/y,/b\n":                                                "--column",
		"Referrer,Visits\n/a,1\n":                                                          "only URLs are referrers",
		"Keyword;Volume\na b;1\nexample.com/c;2\nd e;3\n":                                  "no column of URLs",
		archive("Chart.csv", "Date,Indexed\n2026-01-01,5\n"):                               "Indexing > Pages",
		archive("a.csv", "/a\n/b\n", "b.csv", "/c\n/d\n"):                                  "--sheet",
		har("https://example.com/a", "https://example.com/b")[:130]:                        "breaks off",
		"<urlset><loc>/a</loc></urlset>":                                                   "<loc> stands in <urlset>",
		zipped("<urlset><url><note>" + strings.Repeat("a", 3<<20)):                         "limit of 2 MiB",
		zipped("<urlset>" + strings.Repeat("<a/>", 27<<20)):                                "limit of 100 MiB",
		archive("xl/workbook.xml", "", "xl/sharedStrings.xml", strings.Repeat("a", 3<<20)): "limit of 2 MiB",
		archive(slices.Repeat([]string{"a", ""}, 1001)...):                                 "1000 files",
	} {
		if _, _, err := read(strings.NewReader(text), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q from %.40q", err, want, text)
		}
	}
}

func TestWeights(t *testing.T) {
	for _, tc := range []struct{ text, column, want string }{
		{"Top pages,Clicks\n/a,\"1,234\"\n/b,\n/c,7\n", "", "clicks [1234 0 7]"},
		{"Seiten;Klicks\n/a;1.234.567\n/b;1\u202f000\n", "", "clicks [1.234567e+06 1000]"},
		{"Σελίδες,Κλικ,Εμφανίσεις,CTR,Θέση\n/a,5,90,5.6%,2.1\n", "", "clicks [5]"},
		{"Page,Impressions,Clicks\n/a,90,5\n", "", "clicks [5]"},
		{"Page;Revenue\n/a;1.234,5\n/b;2,125\n", "revenue", "revenue [1234.5 2.125]"},
		{"Page,Views\n/a,5\n", "", " [0]"},
		{workbook(t, [][]any{{"Page", "Clicks"}, {"/a", 1234}}), "", "clicks [1234]"},
		{"Page,Views\n/a,many\n", "2", `row 2: the weight "many" is not a number`},
		{"Page,Views\n/a,5\n", "Clicks", "no column has the heading"},
	} {
		rows, report, err := scan(urllist.Options{Stdin: strings.NewReader(tc.text), Weight: tc.column}, nil, "-")
		var weights []float64
		for _, row := range rows {
			weights = append(weights, row.Weight)
		}
		if got := fmt.Sprint(report.Unit, " ", weights); err == nil && got != tc.want || err != nil && !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%.60q: got %s, %v; want %s", tc.text, got, err, tc.want)
		}
	}
}

// randomTable writes some paths in a table of a random shape.
func randomTable(random testenv.Random, paths []string, damaged bool) string {
	separator, prefix := random.Pick(",", ",", ";", "\t", "|"), random.Pick("", "https://example.com")
	width, quoteAll := 1+random.IntN(5), random.IntN(3) == 0
	column, hasHeader := random.IntN(width), random.IntN(4) > 0
	quote := func(cell string) string {
		if quoteAll || strings.ContainsAny(cell, separator+"\"\n") {
			return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		return cell
	}
	var rows [][]string
	for i := -1; i < len(paths); i++ {
		cells := make([]string, width)
		for j := range cells {
			switch {
			case i < 0:
				cells[j] = quote([]string{"Note", "Adresse"}[min(1, max(0, 1-(j-column)*(j-column)))])
			case j == column:
				cells[j] = quote(prefix + paths[i])
			default:
				cells[j] = quote(random.Pick("200", "1,5", "Red hats", "Hats, red", "24\" screen", "two\nlines", "", "text/html", "a;b c"))
			}
		}
		if i >= 0 || hasHeader {
			rows = append(rows, cells)
		}
	}
	for i := 0; damaged && i < 2; i++ {
		row, j := len(rows)-1-random.IntN(len(paths)), random.IntN(width)
		switch cells := rows[row]; {
		case j == column || j >= len(cells) || strings.Contains(cells[j], "/p"):
			rows[row] = slices.Insert(cells, 0, "Extra")
		case random.IntN(4) == 0:
			rows[row] = slices.Delete(cells, j, j+1)
		default:
			cells[j] = random.Pick(`"Best hats`, `24"`, "Hats"+separator+" red", `"Best" hats`)
		}
	}
	text := random.Pick("", "", "Export of all pages\n\n")
	for _, cells := range rows {
		text += strings.Join(cells, separator) + "\n"
	}
	return text
}

func TestATableGivesExactlyItsURLsOrIsRefused(t *testing.T) {
	random, refused := testenv.NewRandom(1), map[bool]int{}
	const rounds = 20_000
	for round := range rounds {
		var paths []string
		for i := range 2 + random.IntN(8) {
			paths = append(paths, fmt.Sprint("/p", i, random.Pick("", "", "/", ".pdf", "?a=1", "/a-b", "/x,y")))
		}
		damaged := round%2 == 1
		text := randomTable(random, paths, damaged)
		if got, _, err := read(strings.NewReader(text), ""); err != nil {
			refused[damaged]++
		} else if got != strings.Join(paths, " ") {
			t.Fatalf("got %q, want %q from\n%s", got, paths, text)
		}
	}
	if refused[false] > rounds/2/20 || refused[true] > rounds/2*9/10 {
		t.Errorf("too many were refused: %v of %d each", refused, rounds/2)
	}
}

func TestRowsSurviveEveryCutBetweenChunks(t *testing.T) {
	var text, want strings.Builder
	text.WriteString("URL,Note\r\n")
	for i := range 60_000 {
		fmt.Fprintf(&text, "/%d,\"a\r\n\"\"b\"\" %s\"\r\n", i, strings.Repeat("c", i%7))
		fmt.Fprintf(&want, " /%d", i)
	}
	got, _, err := read(strings.NewReader(text.String()+"x,https://example.com/\r\n"), "")
	if " "+got != want.String() || err == nil || !strings.Contains(err.Error(), "row 120002:") {
		t.Errorf("got %d bytes of paths, %v", len(got), err)
	}
}

func TestABusyHostIsLeftAlone(t *testing.T) {
	for retryAfter, wanted := range map[string]int{"": 0, "3600": 0, "0": 50} {
		var requests atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch count := requests.Add(1); {
			case count == 1:
				fmt.Fprint(w, "<sitemapindex>")
				for i := range 50 {
					fmt.Fprintf(w, "<sitemap><loc>http://%s/%d</loc></sitemap>", r.Host, i)
				}
				fmt.Fprint(w, "</sitemapindex>")
			case count == 2 || wanted == 0:
				w.Header().Set("Retry-After", retryAfter)
				w.WriteHeader(http.StatusTooManyRequests)
			default:
				fmt.Fprint(w, r.URL.Path)
			}
		}))
		rows, _, err := scan(urllist.Options{}, nil, server.URL)
		server.Close()
		if len(rows) != wanted || wanted == 0 && (requests.Load() > 6 || !strings.Contains(fmt.Sprint(err), "more sitemaps: not requested")) {
			t.Errorf("Retry-After %q: %d rows after %d requests, %v", retryAfter, len(rows), requests.Load(), err)
		}
	}
}

// repacked returns an archive with each member's text changed, and then only
// some tenths of its packed bytes kept if it has URLs.
func repacked(t *testing.T, packed string, change func(string) string, tenths int) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	r, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	for _, member := range r.File {
		content, _ := member.Open()
		read, _ := io.ReadAll(content)
		text := change(string(read))
		kept := text
		if strings.Contains(text, "/last") {
			kept = text[:len(text)*tenths/10]
		}
		raw, _ := w.CreateRaw(&zip.FileHeader{Name: member.Name, CRC32: crc32.ChecksumIEEE([]byte(text)), UncompressedSize64: uint64(len(text)), CompressedSize64: uint64(len(kept))})
		_, _ = io.WriteString(raw, kept)
	}
	w.Close()
	return out.String()
}

func TestADamagedArchiveIsNotReadInPart(t *testing.T) {
	book := workbook(t, [][]any{{"URL"}, {"/a"}, {"/b"}, {"/c"}, {"/last"}})
	same := func(text string) string { return text }
	if paths, _, err := read(strings.NewReader(repacked(t, book, same, 10)), ""); paths != "/a /b /c /last" || err != nil {
		t.Fatalf("the whole workbook gave %q, %v", paths, err)
	}
	for name, damaged := range map[string]string{
		"a short member cut": repacked(t, archive("a.txt", "/a\n/b\n/c\n/last\n"), same, 6),
		"a long member cut":  repacked(t, archive("a.txt", strings.Repeat("/a\n", 200_000)+"/last\n"), same, 6),
		"a workbook cut":     repacked(t, book, same, 9),
		"a sheet that ends early": repacked(t, book, func(text string) string {
			before, _, _ := strings.Cut(text, `<row r="5"`)
			return before
		}, 10),
		"a sheet that is not XML": repacked(t, book, strings.NewReplacer(`<row r="5"`, `& <row r="5"`).Replace, 10),
	} {
		if paths, _, err := read(strings.NewReader(damaged), ""); err == nil || !strings.Contains(err.Error(), "breaks off or is damaged") {
			t.Errorf("%s: got %.20q, %v", name, paths, err)
		}
	}
}
