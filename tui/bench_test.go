package tui

import (
	"flag"
	"fmt"
	"strings"
	"testing"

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
