package tui

import (
	"flag"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"robotsview/internal/launch"
	"robotsview/internal/output/safe"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
	"robotsview/internal/weburl"
	"robotsview/robots/edit"
)

func randomMessage(random testenv.Random, keys []string) tea.Msg {
	mouse := tea.Mouse{X: random.IntN(90), Y: random.IntN(30), Button: tea.MouseLeft}
	switch random.IntN(20) {
	case 0:
		return tea.WindowSizeMsg{Width: 1 + random.IntN(1<<random.IntN(9)), Height: 1 + random.IntN(1<<random.IntN(7))}
	case 1:
		return tea.MouseClickMsg(mouse)
	case 2:
		mouse.Button = []tea.MouseButton{tea.MouseWheelUp, tea.MouseWheelDown}[random.IntN(2)]
		return tea.MouseWheelMsg(mouse)
	case 3:
		return tea.PasteMsg{Content: random.Join(8, "/a", "日本", "\x1b[2J", "\xff", "\n", "\t", "e\u0301", "*", random.Rule(), strings.Repeat("x", 200))}
	default:
		return keyNamed(random.Pick(keys...))
	}
}

func TestRandomInputBreaksNothing(t *testing.T) {
	// Of all the keys, these would reach outside the test or end it.
	outside := " ctrl+c q ctrl+z E S O i r ctrl+o "
	keys := strings.Fields("enter enter tab tab esc backspace delete ctrl+u ctrl+w ctrl+k 日 * é w B A")
	for _, a := range driveText(t, "", "").actions() {
		for _, key := range a.Keys() {
			if !strings.Contains(outside, " "+key+" ") {
				keys = append(keys, key)
			}
		}
	}
	list := testenv.Write(t, "urls.txt", "/a\n/b?日\nhttps://example.com/ab\n")
	log := testenv.Write(t, "access.log", `1 - - [] "GET /a HTTP/1.1" 200 5 "-" "GPTBot/1"`+"\n"+`1 - - [] "GET /b\x1b HTTP/1.1" 200 5 "-" "日bot/1"`)
	site := serve(t, map[string]string{"/": "<html><script src=/a></script><img src='/b\x1b[2J'>"})
	for seed := range uint64(*seeds) {
		random := testenv.NewRandom(seed)
		text := random.Pick("", "\xFF\xFEa\x00", "<html>\x1b[2J\u202e日本\r"+random.File(), random.File(), random.File()+random.File())
		options := launch.Options{Document: source.FromText("\x1b[31m", text), Lists: []string{random.Pick(list, log)}}
		options.Document.Site = weburl.Origin(site)
		if seed%4 == 0 {
			options = launch.Options{Lessons: course(t), FirstLesson: random.IntN(14)}
		}
		d := drive(t, options, 80, 24)
		if seed%4 == 1 {
			d.keys("tab i")
		}
		for step := range 300 {
			if d.dialog != nil && d.dialog.Complete != nil {
				d.dialog.Submit = nil // a random name could be any file or host
			}
			d.send(randomMessage(random, keys))
			if random.IntN(3) == 0 {
				d.settle()
				if e, file := d.file.source.editing, d.file.draft.Current().File; e != nil && d.shown.document.File.Text() != edit.Apply(file, e.change(file)) {
					t.Fatalf("seed %d, step %d: the verdict is not for the line as typed:\n%s", seed, step, d.screen())
				}
			}
			rows := strings.Split(d.screen(), "\n")
			for _, row := range rows {
				if len(rows) > d.size.Y || ansi.StringWidth(row) > d.size.X || safe.Text(row) != row {
					t.Fatalf("seed %d, step %d: %q does not belong on %dx%d:\n%s", seed, step, row, d.size.X, d.size.Y, d.screen())
				}
			}
			if strings.Contains(d.View().Content, "\x1b[2J") {
				t.Fatalf("seed %d, step %d: an escape got through", seed, step)
			}
		}
	}
}

var seeds = flag.Int("seeds", 40, "how many runs of random input to try")
