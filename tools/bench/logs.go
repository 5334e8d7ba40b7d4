//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"robotsview/robots/crawler"
)

// writeLog writes lines in a format that takes the address, the time, the path
// and the User-Agent. A third of them are from crawlers.
func (b bench) writeLog(name, format, layout string, agents int) string {
	const lines = 1_000_000
	random, start := rand.New(rand.NewPCG(3, 4)), time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)
	tokens, urls := crawler.Tokens(crawler.All()), urlsFor(string(must(os.ReadFile(b.site("www.etsy.com")))), lines)
	var text strings.Builder
	for i, url := range urls {
		version := random.IntN(agents)
		agent := fmt.Sprintf("Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%d.0.0.0 Safari/537.36", version)
		if version%3 == 0 {
			agent = fmt.Sprintf("Mozilla/5.0 (compatible; %s/%d.0; +https://example.com/bot)", tokens[version/3%len(tokens)], version)
		}
		address := fmt.Sprintf("10.0.%d.%d", random.IntN(40), random.IntN(250))
		fmt.Fprintf(&text, format, address, start.Add(time.Duration(i)*80*time.Millisecond).Format(layout), strings.TrimPrefix(url, "https://www.example.com"), agent)
	}
	return b.write(name, text.String())
}

// logs runs GoAccess beside robotsview, on a million lines.
func (b bench) logs() {
	const combined, layout = `%s - - [%s] "GET %s HTTP/1.1" 200 5120 "https://www.example.com/" "%s"` + "\n", "02/Jan/2006:15:04:05 -0700"
	const json = `{"remote_addr":%q,"time_iso8601":%q,"request_method":"GET","request_uri":%q,"status":200,"body_bytes_sent":5120,"http_referer":"https://www.example.com/","http_user_agent":%q}` + "\n"
	plain, etsy := b.writeLog("access.log", combined, layout, 400), b.site("www.etsy.com")
	must(0, exec.Command("gzip", "--keep", plain).Run())
	fmt.Println("| Program | Log | CPU time | Wall time | Memory |\n|---|---|--:|--:|--:|")
	row := func(program, log string, c cost) {
		fmt.Printf("| %s | %s | %.2f s | %.2f s | %.0f MB |\n", program, log, c.cpu.Seconds(), c.wall.Seconds(), c.megabytes)
	}
	row("GoAccess", "combined", measure(2, os.DevNull, "goaccess", plain, "--log-format=COMBINED", "--crawlers-only", "--no-progress", "-o", filepath.Join(b.scratch, "report.json")))
	for _, log := range [][2]string{{"combined", plain}, {"gzipped", plain + ".gz"}, {"JSON", b.writeLog("json.log", json, time.RFC3339, 400)}} {
		row("robotsview", log[0], measure(5, os.DevNull, b.robotsview, "logs", etsy, log[1]))
	}
	varied := slices.Repeat([]string{b.writeLog("varied.log", combined, layout, 1e9)}, 30)
	row("robotsview", "30 million lines, with a million URLs and User-Agents", measure(1, os.DevNull, b.robotsview, append([]string{"logs", etsy}, varied...)...))
}
