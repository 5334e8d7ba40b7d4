//go:build unix

package main

import (
	"fmt"
	"os"
	"strings"
)

func repeat(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// scale runs each command on some input and on ten times as much.
func (b bench) scale() {
	fmt.Println("| Input | Command | Time | Ten times the input | Memory | Ten times the input |\n|---|---|--:|--:|--:|--:|")
	row := func(input, command string, small, large cost) {
		fmt.Printf("| %s | %s | %s | %s | %.0f MB | %.0f MB |\n", input, command, milliseconds(small.cpu), milliseconds(large.cpu), small.megabytes, large.megabytes)
	}
	for _, shape := range []struct {
		name string
		text func(n int) string
	}{
		{"2,000 rules", func(n int) string {
			return "User-agent: *\n" + repeat(500*n, "Disallow: /d%[1]d/\nAllow: /d%[1]d/open\nDisallow: /*?p%[1]d=\nDisallow: /e%[1]d*.pdf$\n")
		}},
		{"1,000 agents", func(n int) string {
			return "User-agent: *\nDisallow: /a\n" + repeat(1000*n, "User-agent: bot%[1]d\nDisallow: /%[1]d\n")
		}},
		{"a line of 40 KB", func(n int) string { return "User-agent: *\nDisallow: /" + repeat(8000*n, "%05d") + "\n" }},
	} {
		for _, args := range [][]string{{"check", "-", "/d7/a"}, {"crawlers", "-"}, {"lint", "-"}, {"edit", "-", "--tidy", "--block-crawler", "training"}, {"diff", "-", "NEW"}} {
			var costs []cost
			for _, n := range []int{1, 10} {
				text, args := shape.text(n), append([]string(nil), args...)
				if args[0] == "diff" {
					args[2] = b.write("new.txt", strings.Replace(text, "\n", "\nDisallow: /new\n", 1))
				}
				costs = append(costs, measure(3, b.write("robots.txt", text), b.robotsview, args...))
			}
			row(shape.name, args[0], costs[0], costs[1])
		}
	}
	held := func(count int) cost {
		return measure(3, b.write("robots.txt", "User-agent: *\n"+strings.Repeat("Dsiallow: /\n", count)), b.robotsview, "lint", "-", "--fix")
	}
	row("500 held repairs", "lint --fix", held(500), held(5000))
	etsy := b.site("www.etsy.com")
	urls := strings.Join(urlsFor(string(must(os.ReadFile(etsy))), 1_000_000), "\n") + "\n"
	small, large := b.write("small.txt", urls), b.write("large.txt", strings.Repeat(urls, 10))
	for _, args := range [][]string{{"check", etsy}, {"diff", etsy, b.write("new.txt", string(must(os.ReadFile(etsy)))+"\nUser-agent: *\nDisallow: /help/about/news-1")}} {
		args = append(args, "--urls", "-")
		row("1,000,000 URLs", args[0], measure(1, small, b.robotsview, args...), measure(1, large, b.robotsview, args...))
	}
}

// cores compares one core with all, and diff with check, on a million URLs.
func (b bench) cores() {
	etsy := b.site("www.etsy.com")
	text := string(must(os.ReadFile(etsy)))
	urls := b.write("urls.txt", strings.Join(urlsFor(text, 1_000_000), "\n"))
	fmt.Println("| Command | CPU time | Wall time |\n|---|--:|--:|")
	for _, run := range []struct {
		name string
		args []string
	}{
		{"check, on one core", []string{"GOMAXPROCS=1", b.robotsview, "check", etsy}},
		{"check", []string{b.robotsview, "check", etsy}},
		{"diff of one new line", []string{b.robotsview, "diff", etsy, b.write("one.txt", text+"\nUser-agent: *\nDisallow: /help/about/news-1")}},
		{"diff that blocks the whole site", []string{b.robotsview, "diff", etsy, b.write("all.txt", "User-agent: *\nDisallow: /")}},
		{"diff of unrelated files, summed up", []string{b.robotsview, "diff", etsy, b.site("www.aeroflot.ru"), "--summary"}},
	} {
		c := measure(5, urls, "env", append(run.args, "--urls", "-")...)
		fmt.Printf("| %s | %.2f s | %.2f s |\n", run.name, c.cpu.Seconds(), c.wall.Seconds())
	}
	fmt.Printf("| --version | %s | |\n", milliseconds(measure(21, os.DevNull, b.robotsview, "--version").cpu))
}
