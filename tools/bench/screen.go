//go:build unix

package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"robotsview/internal/test/termtest"
)

const tenLines = "User-agent: *\nDisallow: /cart\nDisallow: /cd/\nAllow: /cd/E1\n\nUser-agent: GPTBot\nDisallow: /\n\n# Maps\nSitemap: https://example.com/s.xml\n"

func percentile[T int | time.Duration](values []T, percent int) T {
	slices.Sort(values)
	return values[len(values)*percent/100]
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

// open starts the explorer at 120x40, on a terminal that answers no query.
func (b bench) open(args ...string) (*termtest.Terminal, time.Duration) {
	command := exec.Command(b.robotsview, args...)
	command.Env = []string{"XDG_STATE_HOME=" + b.scratch}
	start := time.Now()
	terminal := must(termtest.Start(command, 120, 40, nil))
	if !terminal.Until(func() bool { return strings.Contains(terminal.Output(), "quit") }) {
		log.Fatal("no first frame: ", terminal.Screen())
	}
	return terminal, time.Since(start)
}

// typeInto returns how long each key took to reach the screen, and its bytes.
func typeInto(terminal *termtest.Terminal, keys []string) (delays []time.Duration, sizes []int) {
	for _, key := range keys {
		before, start := terminal.Written(), time.Now()
		terminal.Type(key)
		terminal.Until(func() bool { return terminal.Written() > before })
		delays = append(delays, time.Since(start))
		time.Sleep(30*time.Millisecond + rand.N(10*time.Millisecond))
		sizes = append(sizes, terminal.Written()-before)
	}
	return delays, sizes
}

func (b bench) screen() {
	path := slices.Repeat(append(strings.Split("/cd/E19253-01/a.html?b=c", ""), "\x15"), 4)
	fmt.Println("| File | First frame | Groups | Crawlers | Findings | URLs | Page | Changes | Editing a line | Bytes a key | Idle |\n|---|" + strings.Repeat("--:|", 10))
	for _, file := range [][2]string{{"ten lines", b.write("ten.txt", tenLines)}, {"docs.oracle.com", b.site("docs.oracle.com")}} {
		var firsts []time.Duration
		for range 21 {
			terminal, took := b.open(file[1])
			firsts = append(firsts, took)
			terminal.Kill()
			terminal.Wait()
		}
		fmt.Printf("| %s | %s |", file[0], milliseconds(percentile(firsts, 50)))

		// With a list and an edit, every tab has something to show.
		terminal, _ := b.open(file[1], "--urls", b.write("urls.txt", strings.Join(urlsFor(string(must(os.ReadFile(file[1]))), 10_000), "\n")))
		must(0, terminal.Await("URLs 10,000"))
		terminal.Type("\t\t/disallow\r \t\x14\x14") // the list opened on URLs, so this ends on Changes
		var sizes []int
		for range 6 {
			terminal.Type("\x14")
			time.Sleep(500 * time.Millisecond)
			delays, bytes := typeInto(terminal, path)
			sizes = append(sizes, bytes...)
			fmt.Printf(" %s |", milliseconds(percentile(delays, 95)))
		}
		terminal.Type("\t\ta")
		time.Sleep(500 * time.Millisecond)
		delays, _ := typeInto(terminal, slices.Repeat(append(strings.Split("Allow: /cd/E19253-01/", ""), "\x15"), 4))
		time.Sleep(time.Second)
		before := terminal.Written()
		time.Sleep(2 * time.Second)
		fmt.Printf(" %s | %d | %d |\n", milliseconds(percentile(delays, 95)), percentile(sizes, 50), terminal.Written()-before)
		terminal.Kill()
		terminal.Wait()
	}
}

// large types, switches crawler and edits while a long list is sorted again and again.
func (b bench) large() {
	etsy := b.site("www.etsy.com")
	million := strings.Join(urlsFor(string(must(os.ReadFile(etsy))), 1_000_000), "\n") + "\n"
	fmt.Println("| URLs | Loading | Slowest key | 95th percentile | Memory |\n|--:|--:|--:|--:|--:|")
	for _, millions := range []int{1, 5} {
		terminal, _ := b.open(etsy, "--urls", b.write("urls.txt", strings.Repeat(million, millions)))
		start := time.Now()
		for !terminal.Until(func() bool { return strings.Contains(terminal.Screen(), " blocked, ") }) {
			time.Sleep(time.Millisecond)
		}
		loading := time.Since(start)
		keys := slices.Concat(slices.Repeat([]string{"/", "a", "\x1b[B", "p", "i", "\x15"}, 8), []string{"\t", "l"}, slices.Repeat([]string{"j"}, 20), []string{"\t"}, slices.Repeat([]string{"j", " "}, 20))
		delays, _ := typeInto(terminal, keys)
		time.Sleep(5 * time.Second)
		var kilobytes float64
		_, peak, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", terminal.Command.Process.Pid)))), "VmHWM:")
		must(fmt.Sscan(peak, &kilobytes))
		fmt.Printf("| %d million | %.1f s | %s | %s | %.0f MB |\n", millions, loading.Seconds(), milliseconds(slices.Max(delays)), milliseconds(percentile(delays, 95)), kilobytes/1000)
		terminal.Kill()
		terminal.Wait()
	}
}
