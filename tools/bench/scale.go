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
		for _, args := range [][]string{{"check", "-", "/d7/a"}, {"crawlers", "-"}, {"lint", "-"}, {"diff", "-", "NEW"}} {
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
	etsy := b.site("www.etsy.com")
	urls := strings.Join(urlsFor(string(must(os.ReadFile(etsy))), 1_000_000), "\n") + "\n"
	small, large := b.write("small.txt", urls), b.write("large.txt", strings.Repeat(urls, 10))
	for _, args := range [][]string{{"check", etsy}, {"diff", etsy, b.write("new.txt", string(must(os.ReadFile(etsy)))+"\nUser-agent: *\nDisallow: /help/about/news-1")}} {
		args = append(args, "--urls", "-")
		row("1,000,000 URLs", args[0], measure(1, small, b.robotsview, args...), measure(1, large, b.robotsview, args...))
	}
}
