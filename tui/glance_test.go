package tui

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"robotsview/internal/launch"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
)

const shop = star + "Disallow: /account/\nDisallow: /shop/\nAllow: /shop/sale\nDisallow: /*.pdf$\n\nUser-agent: GPTBot\nDisallow: /\n"

// clickOn clicks the first cell of some text.
func (d *driver) clickOn(text string) *driver {
	d.tb.Helper()
	for y, row := range strings.Split(d.screen(), "\n") {
		if before, _, found := strings.Cut(row, text); found {
			d.send(tea.MouseClickMsg{X: ansi.StringWidth(before), Y: y, Button: tea.MouseLeft})
			d.settle()
			return d
		}
	}
	d.tb.Fatalf("no %q to click:\n%s", text, d.screen())
	return d
}

func TestTheMapShowsWhatAFileDoes(t *testing.T) {
	d := driveText(t, shop, "").shows("1 blocked", "▾ All other crawlers (*)", "✗ /account/", "▸ ◐ /shop/", "2 rules, 1 allow", "!✓ sale")
	d.keys("tab down").shows("for example /account/", "BLOCKED by line 2")
	d.keys("down right down").shows("✓ sale", "for example /shop/sale", "ALLOWED by line 4")
	d.keys("left").shows("!✓ sale").keys("/").types("sale").shows("✓ sale", "!✗ /account/")
}

func TestManyBannedBotsAreOneRow(t *testing.T) {
	var text strings.Builder
	for i := range 660 {
		fmt.Fprintf(&text, "User-agent: bot%c%c\nDisallow: /\n", 'a'+i/26, 'a'+i%26)
	}
	driveText(t, text.String(), "").shows("botaa and 659 more", "!✗ botab").keys("tab G enter").shows("✗ botab")
}

func TestCrawlersAreFoundByWhatPeopleKnow(t *testing.T) {
	d := driveText(t, shop, "/account/a").keys("ctrl+t").shows("Who may fetch /account/a", "blocked here")
	d.keys("tab /").types("chatgpt").shows("GPTBot", "blocked everywhere", "OAI-SearchBot", "ChatGPT-User", "AI training", "!bingbot")
	d.keys("esc ctrl+g").types("chatgpt").shows("GPTBot", "OpenAI · AI search", "visits for a user", "!use this name")
}

func TestARowThatDiffersIsNeverFoldedAway(t *testing.T) {
	d := driveText(t, "User-agent: Kagibot\nDisallow: /\n", "").keys("ctrl+t").shows("1 blocked", "✗ Kagibot")
	d.keys("up").shows("as Kagibot").keys("down down").shows("as bingbot")
}

func TestEveryLineOfAFindingCanBeReached(t *testing.T) {
	d := driveText(t, star+"Disallow /a\nDisallow /b\nDisallow /c\nDisallow /d\n", "").keys("ctrl+t ctrl+t")
	d.shows("A colon is missing", "- Disallow /a", "+ Disallow: /a", "3 more lines like this", "!missing-colon")
	d.keys("tab down enter G").shows("Write Disallow: /d.").keys("f").holds(star + "Disallow /a\nDisallow /b\nDisallow /c\nDisallow: /d\n")
	d.keys("tab g down down").shows("Write Disallow: /b.", "Press f")
}

func TestTheExamplePathGivesWay(t *testing.T) {
	drive(t, launch.Options{}, 80, 24).types("/account/").shows("BLOCKED by line 4", "!price")
	drive(t, launch.Options{}, 80, 24).keys("ctrl+l").types(testenv.Write(t, "robots.txt", star)).keys("enter").shows("Type a path", "!price")
}

func TestAClickedCrawlerStays(t *testing.T) {
	driveText(t, shop, "/a").clickOn("fully blocked").clickOn("BLOCKED").shows("as GPTBot").types("b").shows("/ab", "BLOCKED")
	driveText(t, shop, "/a").keys("tab G tab").shows("as GPTBot")
	driveText(t, shop, "/a").keys("tab G").shows("as GPTBot").keys("esc").shows("as Googlebot")
}

func TestTheFooterIsClickableAndAlwaysHasOpenAndHelp(t *testing.T) {
	d := driveText(t, shop, "")
	for _, keys := range []string{"", "tab", "tab", "space", "e", "esc ctrl+g"} {
		d.keys(keys).shows(" open ", " help ")
	}
	d.clickOn("F1 help").shows("Marks").clickOn("Ctrl+L open").shows("a site, the URL of a page")
	d.keys("esc U").shows("nothing to redo").keys("f").shows("no automatic fix")
}

func TestThePathCompletes(t *testing.T) {
	d := driveText(t, shop, "").types("/sh").shows("/shop/ ", "completes", "ALLOWED").keys("right").shows("BLOCKED").keys("right").shows("ALLOWED by line 4")
	d.send(tea.PasteMsg{Content: "/blog/one\n/account/two\n"})
	d.settle()
	d.shows("URLs 2", "1 blocked").keys("ctrl+u").types("/bl").keys("right right").shows("/blog/one")
}

func TestAPromptCompletesAndKeepsWhatWasTyped(t *testing.T) {
	t.Chdir(filepath.Dir(testenv.Write(t, "robots.txt", shop)))
	d := driveText(t, star, "").keys("ctrl+l").types("robx").keys("enter").shows("no such file", "› robx")
	d.keys("backspace tab enter").shows("/account/")
}

func TestClicksAndOtherSitesInTheExplorer(t *testing.T) {
	other := serve(t, map[string]string{"/robots.txt": star + "Disallow: /theirs"})
	list := testenv.Write(t, "pages.csv", "Page,Clicks\n/shop/a,5\n/shop/b,6\n/a.pdf,900\n"+other+"/theirs,40\n")
	document := source.FromText("new", shop)
	document.Site = "https://example.com"
	d := drive(t, launch.Options{Document: document, Against: source.FromText("old", star), Lists: []string{list}}, 120, 36)
	d.shows("Changes from old", "blocks 3 pages with 911 of 911", "900× Disallow", "11× Disallow")
	d.keys("tab T T").shows("911 of 951", "1 on other sites").keys("O").shows("4 blocked", "951 of 951", "!on other sites")
}

func TestARowsExampleDoesNotFollowIntoTheNextFile(t *testing.T) {
	next := testenv.Write(t, "next.txt", "User-agent: *\nDisallow: /b\n")
	d := driveText(t, "User-agent: *\nDisallow: /first/\n", "").keys("tab down tab").shows("BLOCKED by line 2")
	d.keys("o").types(next).keys("enter").shows("Disallow: /b", "!/first/")
}

func TestALogIsListedByCrawler(t *testing.T) {
	var log string
	for _, request := range [][2]string{{"/a", "GPTBot/1"}, {"/a", "GPTBot/1"}, {"/b", "GPTBot/1"}, {"/b", "OddBot/1"}, {"/a", "Mozilla/5.0 (X11) Firefox/9"}} {
		log += `192.0.2.1 - - [02/Mar/2026:10:00:00 +0000] "GET ` + request[0] + ` HTTP/1.1" 200 5 "-" "` + request[1] + "\"\n"
	}
	document := source.FromText("robots.txt", star+"Disallow: /a\n# Disallow: /b\n")
	d := drive(t, launch.Options{Document: document, Lists: []string{testenv.Write(t, "access.log", log)}}, 120, 36)
	d.shows("4 of 5 requests claim", "GPTBot  2 forbidden", "OddBot", "2× Disallow: /a")
	d.keys("tab right down right down").shows("/a  line 2", "Test a path as GPTBot", "BLOCKED by line 2")
	d.keys("tab G space t t").shows("would stop 2 of the crawlers' 4", "GPTBot: 1 of 3", "OddBot: 1 of 1")
	d.keys("t t").shows("GPTBot  3 requests")
}

func TestTheGroupInForceStaysNearTheSummary(t *testing.T) {
	var text strings.Builder
	for i := range 30 {
		fmt.Fprintf(&text, "User-agent: bot%d\nDisallow: /%[1]d\n", i)
	}
	driveText(t, text.String()+"User-agent: Googlebot\nDisallow: /own/\n", "").shows("AI training", "▾ Googlebot", "✗ /own/")
}

func TestAFixNamesTheLinesThatItChanges(t *testing.T) {
	const unsure = "Disallow: /arts and crafts\nDisallow: /cats and dogs\nDisallow: /salt and pepper\n"
	for rules, said := range map[string]string{
		"Disallow: /My Art/\n":                               "it:",
		unsure + "Disallow: /My Art/\n":                      "line 5:",
		unsure + "Disallow: /My Art/\nDisallow: /My Cars/\n": "2 lines, such as line 5:",
	} {
		d := drive(t, launch.Options{Document: source.FromText("robots.txt", star+rules)}, 200, 60)
		d.keys("ctrl+t ctrl+t").shows("to fix "+said, "+ Disallow: /My%20Art/")
	}
}

func TestANarrowHeaderKeepsTheHost(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, star+"Disallow /a\n") }))
	defer server.Close()
	driveFile(t, server.URL, "").shows(server.URL+"  200 OK", "  1 warning")
}

func TestALocalFileSaysWhenAListMixesHosts(t *testing.T) {
	for list, said := range map[string]string{
		"https://example.com/a\nhttps://example.org/a\n": "The URLs mix hosts",
		"https://example.com/a\n/b\n":                    "!mix hosts",
	} {
		d := driveText(t, star+"Disallow: /a\n", "")
		d.send(tea.PasteMsg{Content: list})
		d.settle()
		d.shows("URLs 2", said).keys("tab tab G d tab ctrl+t ctrl+t").shows("This change allows", said)
	}
}
