package tui

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/launch"
	"robotsview/internal/source"
)

const star = "User-agent: *\n"

func TestTypingAnswersAtOnce(t *testing.T) {
	d := driveText(t, star+"Disallow: /q?\nDisallow: /é", "")
	d.types("/q").shows("ALLOWED").types("?").shows("BLOCKED", "●  2").keys("backspace").shows("ALLOWED")
	d.keys("ctrl+u").types("é").shows("é  → /%C3%A9", "BLOCKED")
	d.keys("ctrl+u").types("https://").shows("No verdict: the URL has no host")
}

func TestHistory(t *testing.T) {
	d := driveText(t, "", "")
	d.types("/one").keys("enter ctrl+u").types("/two").keys("enter ctrl+u").types("/three")
	d.keys("ctrl+p").shows("┃ /two ").keys("ctrl+p ctrl+p").shows("┃ /one ").keys("ctrl+n ctrl+n").shows("┃ /three ")
}

func TestChoosingCrawlers(t *testing.T) {
	d := drive(t, launch.Options{}, 80, 24)
	d.keys("down").shows("as bingbot").keys("up up").shows("as any other crawler", examplePath)
	d.keys("ctrl+g").types("gbot").keys("enter").shows("as Googlebot")
	d.keys("ctrl+g").types("My Bot").keys("enter").shows("as My Bot", "follows * (line 3)")
	d.keys("ctrl+g").types("Mozilla/5.0 (compatible; bingbot/2.0)").keys("enter").shows("as bingbot", "Bing's rules")
	d.keys("ctrl+r").shows("forced: Yandex").keys("ctrl+r ctrl+r ctrl+r ctrl+r").shows("!forced")

	starred := drive(t, launch.Options{Agents: []string{"CCBot", "Applebot"}}, 80, 24)
	starred.shows("as CCBot ★").keys("down").shows("as Applebot ★").keys("down").shows("as CCBot ★")
}

func TestCrawlersAtAGlance(t *testing.T) {
	d := driveText(t, "User-agent: GPTBot\nUser-agent: FooBot\nDisallow: /", "/a").keys("ctrl+t")
	d.shows("✓ Googlebot", "✓ OAI-SearchBot", "✓ PerplexityBot", "✗ GPTBot", "✓ ClaudeBot", "opt-out", "1 blocked, 22 allowed", "!Applebot")
	d.keys("tab right").shows("Applebot").keys("left").shows("!Applebot")
	d.keys("/").types("foo").keys("enter down space esc").shows("Starred", "★ ✗ FooBot")
	d.keys("esc down").shows("as FooBot ★")
}

func TestSourceScrollsSearchesAndTakesTheMouse(t *testing.T) {
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, "Disallow: /p%d/\n", i)
	}
	d := driveText(t, star+text.String(), "/p100/").shows("● 102")
	top := d.file.source.Top
	d.keys("left 1 left backspace").shows("● 103")
	if d.file.source.Top != top {
		t.Fatal("the view moved, though the winner was in sight")
	}
	d.keys("tab tab g /").types("P15").shows("Disallow: /p15/").keys("enter n").shows("/p150/").keys("N enter").shows("│ /p15/ ")
	d.keys("g")
	d.send(tea.MouseWheelMsg{X: 50, Y: 5, Button: tea.MouseWheelDown})
	d.send(tea.MouseClickMsg{X: 50, Y: 3, Button: tea.MouseLeft})
	d.keys("enter").shows("│ /p2/ ")
	d.send(tea.MouseClickMsg{X: 12, Y: 1, Button: tea.MouseLeft})
	d.shows("AI training")
}

func TestHelpAndActionsComeFromTheKeys(t *testing.T) {
	d := drive(t, launch.Options{}, 80, 100).keys("tab ?")
	for _, a := range d.actions() {
		if a.name != "" {
			d.shows(a.name)
		}
	}
	d.keys("esc esc ctrl+o").types("delete").keys("enter").shows("DRAFT", "Line 7 is deleted")
}

func serve(t *testing.T, files map[string]string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, strings.ReplaceAll(files[r.URL.Path], "$SITE", "http://"+r.Host))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func driveSite(t *testing.T, site string) *driver {
	t.Helper()
	address, err := source.Locate(site)
	if err != nil {
		t.Fatal(err)
	}
	return drive(t, launch.Options{Address: address}, 80, 24)
}

func TestOtherSitesPagesAndSitemaps(t *testing.T) {
	other := serve(t, map[string]string{
		"/robots.txt": star + "Disallow: /a\nSitemap: $SITE/map",
		"/a":          `<html><meta name="robots" content="noindex">`,
		"/map":        "<urlset><url><loc>$SITE/a</loc></url></urlset>",
	})
	d := driveSite(t, serve(t, map[string]string{"/robots.txt": star})+"/page").shows("┃ /page ", "ALLOWED")
	d.send(tea.PasteMsg{Content: other + "/a\n"})
	d.shows("OTHER-SITE", "Enter to open that file").keys("enter").shows("BLOCKED")
	d.keys("tab i").shows("meta robots: noindex", "never seen")
	d.keys("S").shows("1 blocked", "The sitemaps ask for 1 URL", "1× Disallow")
	d.keys("o").types("none.txt").keys("enter").shows("no such file").keys("esc").shows("BLOCKED")
}

func TestOddFilesNameTheirCause(t *testing.T) {
	driveText(t, "\xFF\xFEA\x00b\x00", "").shows("txt  ! UTF-16", "1   Ab").keys("tab tab e").shows("save it as UTF-8").keys("f").holds("Ab")
	driveText(t, "<html>", "").shows("HTML, not a robots.txt")
	driveText(t, star+strings.Repeat("#", 600_000), "").shows("over 500 KiB", "cut in line 2")
}

func TestThePageFollowsEditsWithoutAnotherFetch(t *testing.T) {
	files := map[string]string{"/robots.txt": star + "Disallow: /_next/\n", "/app": `<html><script src="/_next/a.js"></script>`}
	d := driveSite(t, serve(t, files)+"/app").keys("tab i").shows("Page 1", "may not fetch 1 script", "✗ /_next/a.js")
	delete(files, "/app")
	d.keys("G A f e").shows("✓ /_next/a.js").keys("u").shows("✗ /_next/a.js")
	d.keys("tab g down space").shows("✓ /_next/a.js", "can be indexed", "!may not fetch")
}

func TestTheWholeExplanationHasAllOfTheWinningRule(t *testing.T) {
	start := "/" + strings.Repeat("folder/", 9)
	driveText(t, star+"Disallow: "+start+"*end\n", start+"end").shows("!In full").keys("ctrl+x").shows("In full", "*end")
}
