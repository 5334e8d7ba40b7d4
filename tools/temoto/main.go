// Temoto is the peer that bulk checks are timed against: URLs in on standard
// input, verdicts out, through github.com/temoto/robotstxt.
package main

import (
	"bufio"
	"log"
	"net/url"
	"os"

	"github.com/temoto/robotstxt"
)

func main() {
	text, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	// Crawlers read no more than this, and so neither side does.
	robots, err := robotstxt.FromBytes(text[:min(len(text), 512_000)])
	if err != nil {
		log.Fatal(err)
	}
	group := robots.FindGroup("Googlebot")
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	lines := bufio.NewScanner(bufio.NewReaderSize(os.Stdin, 64<<10))
	for lines.Scan() {
		u, err := url.Parse(lines.Text())
		if err != nil {
			continue
		}
		verdict := "BLOCKED\t"
		if group.Test(u.RequestURI()) {
			verdict = "ALLOWED\t"
		}
		_, _ = out.Write(append(append(append(out.AvailableBuffer(), verdict...), lines.Bytes()...), '\n'))
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
