//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/temoto/robotstxt"

	"robotsview/robots"
)

// urlsFor makes URLs for a file. Half start like one of its rules.
func urlsFor(text string, count int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("news world 2019 shop listing article category help about search video blue-widget summer-sale how-to-choose en-us")
	word := func() string { return words[random.IntN(len(words))] }
	var starts []string
	for _, group := range robots.Parse(text).View(robots.Google).Groups {
		for _, rule := range group.Rules() {
			starts = append(starts, strings.NewReplacer("*", word(), "$", "").Replace(rule.Value))
		}
	}
	urls := make([]string, count)
	for i := range urls {
		path := "/" + word() + "/" + word() + "/"
		if i%2 == 0 {
			path = starts[random.IntN(len(starts))]
		}
		path += fmt.Sprint(word(), "-", random.IntN(1e6), []string{"", "", ".html", "?ref=" + word()}[random.IntN(4)])
		urls[i] = "https://www.example.com" + string(robots.NormalizePath(path))
	}
	return urls
}

func (b bench) bulk() {
	const count, peerCount = 1_000_000, 200_000
	fmt.Println("| File | URLs a second | temoto | Ratio | JSON out | CSV out | CSV in |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, name := range []string{"www.nytimes.com", "www.etsy.com", "www.aeroflot.ru", "docs.oracle.com", "github.com", "www.cambridge.org"} {
		urls := urlsFor(string(must(os.ReadFile(b.site(name)))), count)
		var export strings.Builder
		export.WriteString("Top pages,Clicks,Impressions,CTR,Position\n")
		for _, url := range urls {
			if strings.ContainsAny(url, `,"`) {
				url = `"` + strings.ReplaceAll(url, `"`, `""`) + `"`
			}
			export.WriteString(url + ",600,9000,5.64%,3.2\n")
		}
		plain, table := b.write("urls.txt", strings.Join(urls, "\n")), b.write("urls.csv", export.String())
		check := func(input, format string) float64 {
			return measure(5, input, b.robotsview, "check", b.site(name), "--urls", "-", "--format", format).cpu.Seconds()
		}
		text := check(plain, "text")
		peer := peerCount / measure(2, b.write("few.txt", strings.Join(urls[:peerCount], "\n")), b.temoto, b.site(name)).cpu.Seconds()
		fmt.Printf("| %s | %.0f | %.0f | %.1f | %.2f | %.2f | %.2f |\n",
			name, count/text, peer, count/text/peer, check(plain, "json")/text, check(plain, "csv")/text, check(table, "text")/text)
	}
}

// parse runs both libraries in this process, on the files that both accept.
func (b bench) parse() {
	const path = "/shop/hats?sort=price"
	var texts []string
	for _, name := range must(filepath.Glob(filepath.Join(b.real, "*"))) {
		text := string(must(os.ReadFile(name)))
		if _, err := robotstxt.FromString(text); err == nil && len(text) <= robots.ReadLimit {
			texts = append(texts, text)
		}
	}
	perPass := func(decide func(text string)) time.Duration {
		passes, start := 0, time.Now()
		for ; time.Since(start) < 3*time.Second; passes++ {
			for _, text := range texts {
				decide(text)
			}
		}
		return time.Since(start) / time.Duration(passes)
	}
	googlebot := robots.Identity{Tokens: []string{"Googlebot"}, Reading: robots.Google}
	ours := perPass(func(text string) { robots.Parse(text).For(googlebot).Decide(path) })
	peer := perPass(func(text string) { must(robotstxt.FromString(text)).TestAgent(path, "Googlebot") })
	fmt.Printf("Parse and one verdict, %d files: %v, temoto %v, ratio %.1f\n", len(texts), ours, peer, peer.Seconds()/ours.Seconds())
}
