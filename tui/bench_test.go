package tui

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"robotsview/internal/launch"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
)

var benchWidth, benchHeight = flag.Int("width", 200, "of the screen in benchmarks"), flag.Int("height", 60, "of the screen in benchmarks")

// benchmarkKeys measures Update and View for one key. Background work is queued
// and cancelled as in use, but not run.
func benchmarkKeys(b *testing.B, options launch.Options, setup, keys string) {
	b.Helper()
	d := drive(b, options, *benchWidth, *benchHeight).keys(setup)
	names := strings.Fields(keys)
	for i := 0; b.Loop(); i++ {
		d.Update(keyNamed(names[i%len(names)]))
		d.View()
	}
}

// benchmarkFiles runs a benchmark on a small file, the largest real one, and
// two of other shapes.
func benchmarkFiles(b *testing.B, run func(*testing.B, launch.Options)) {
	b.Helper()
	for _, site := range []string{"example", "docs.oracle.com", "www.24hourfitness.com", "www.etsy.com"} {
		b.Run(site, func(b *testing.B) {
			text := exampleText
			if site != "example" {
				text = testenv.Real(b, site)
			}
			run(b, launch.Options{Document: source.FromText(site, text), Path: "/cd/E19253-01/a.html?b=c"})
		})
	}
}

func BenchmarkKey(b *testing.B) {
	const typing = "/ c d / E 1 9 2 5 3 - 0 1 / ctrl+u"
	const campaign = "&utm_source=newsletter&utm_medium=email&utm_campaign=spring_sale_2025&gclid=Cj0KCQjw9Km3BhDjARIsAGUb4nzQ7xT1vYp8LkWf"
	benchmarkFiles(b, func(b *testing.B, options launch.Options) {
		b.Helper()
		for _, use := range []struct{ name, setup, keys string }{
			{"path", "", typing},
			{"path on Crawlers", "ctrl+t", typing},
			{"next crawler", "", "down"},
			{"scroll", "tab tab", "pgdown down down pgup"},
			{"search", "tab tab /", typing},
			{"filter", "tab /", typing},
			{"move in list", "tab", "down down down up up up"},
			{"next view", "", "ctrl+t"},
			{"choose a crawler", "ctrl+g", "g b o t ctrl+u"},
			{"help", "f1", "down up"},
			// The first edit keeps the others from bringing back the file as it was read.
			{"switch a line off", "tab tab g down down down down space down", "space"},
			{"in a line", "tab tab g down down down down e x", "x backspace"},
			{"in a line with a long URL", strings.Join(strings.Split(campaign, ""), " ") + " tab tab g down down down down e x", "x backspace"},
			{"add a line", "tab tab g down down down down", "a esc"},
			{"delete and undo", "tab tab g down down down down space down", "d u"},
			{"next reading", "", "ctrl+r"},
			{"open help", "", "f1 esc"},
			{"search backwards", "tab tab g / r o b o t s enter", "N"},
		} {
			b.Run(use.name, func(b *testing.B) { benchmarkKeys(b, options, use.setup, use.keys) })
		}
	})
}

func BenchmarkKeyWithAMillionURLs(b *testing.B) {
	var list strings.Builder
	for i := range 1_000_000 {
		fmt.Fprintf(&list, "https://example.com/shop/%d?sort=up\n", i)
	}
	benchmarkKeys(b, launch.Options{Lists: []string{testenv.Write(b, "urls.txt", list.String())}}, "tab enter", "down pgdown")
}

// tour presses the keys of the tabs, the panes and the common dialogs. It leaves out those that
// wait for the disk, the network or another program.
const tour = `c d / E 1 enter ctrl+p ctrl+n down up ctrl+r ctrl+r ctrl+r ctrl+r ctrl+r ctrl+x down esc ctrl+y
	ctrl+g g esc ctrl+o a esc ctrl+l esc f1 pgdown esc
	tab down down down down down right left / c d enter G g / esc L esc W esc p P esc
	tab / c d enter n N N G g right left pgdown pgup down down down down enter esc
	e x y enter space u U d u a x esc B esc u A esc u n space G space g down down down down d
	shift+tab t down space right left t down down G g t t t down down R esc D esc u T T T f u q esc`

// BenchmarkSlowestKey times each key of the tour by itself, in a new explorer, so
// that what only the first use costs is not averaged away. Background work ends
// between the keys. With -v it lists the median of every key.
func BenchmarkSlowestKey(b *testing.B) {
	benchmarkFiles(b, func(b *testing.B, options launch.Options) {
		b.Helper()
		names := strings.Fields(tour)
		times := make([][]time.Duration, len(names))
		for b.Loop() {
			options.Document = source.FromText("robots.txt", options.Document.File.Text())
			d := drive(b, options, *benchWidth, *benchHeight)
			for i, name := range names {
				start := time.Now()
				_, work := d.Update(keyNamed(name))
				d.View()
				times[i] = append(times[i], time.Since(start))
				d.run(work)
				d.settle()
			}
			d.jobs.Close()
		}
		var slowest time.Duration
		for i, name := range names {
			slices.Sort(times[i])
			median := times[i][len(times[i])/2]
			slowest, names[i] = max(slowest, median), fmt.Sprintf("%s:%d", name, median.Microseconds())
		}
		b.ReportMetric(float64(slowest), "ns/op")
		if testing.Verbose() {
			b.Log("microseconds:", names)
		}
	})
}
