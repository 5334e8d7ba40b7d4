//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
)

// A workshop is a folder with the files that the manual's commands name, and
// a local server that stands in for example.com.
type workshop struct{ folder, site string }

func newWorkshop(t *testing.T) workshop {
	t.Helper()
	w := workshop{folder: t.TempDir()}
	server := site(w.folder)
	t.Cleanup(server.Close)
	w.site = server.URL
	w.put(t, "www/robots.txt", "User-agent: *\nDisallow: /admin/\nSitemap: $SITE/sitemap.xml\n")
	w.put(t, "www/sitemap.xml", "<urlset><url><loc>$SITE/</loc></url></urlset>")
	w.put(t, "public/robots.txt", "User-agent: *\nDisallow: /admin/\nDisallow: /cart\n")
	w.put(t, "search-console.csv", "Top pages,Clicks\n"+w.site+"/admin/,1\n")
	w.put(t, "access.log", `192.0.2.1 - - [02/Mar/2026:10:00:00 +0000] "GET /cart HTTP/1.1" 200 5 "-" "GPTBot/1.0"`)
	w.put(t, "clients.txt", w.site+"\npublic/robots.txt\n")
	return w
}

func (w workshop) put(t *testing.T, name, text string) {
	t.Helper()
	path := filepath.Join(w.folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// run runs a script in a terminal, and leaves any explorer that it opens.
func (w workshop) run(t *testing.T, script string) (status int, screen string) {
	t.Helper()
	command := exec.Command("sh", "-c", strings.NewReplacer("https://example.com", w.site, "example.com", w.site).Replace(script))
	command.Dir = w.folder
	s := startCommand(t, command)
	if s.Until(func() bool { return regexp.MustCompile(`(?is)(allowed|blocked).* quit`).MatchString(s.Screen()) }) {
		s.Type(ctrlC)
	}
	return s.Wait(), s.Screen()
}

func blocks(text, language string) (all []string) {
	for _, m := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(text, -1) {
		all = append(all, m[1])
	}
	return all
}

func TestEveryCommandInTheManualAnswers(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	count := 0
	for _, page := range append(pages, "README.md") {
		text, w := testenv.Read(t, page), newWorkshop(t)
		commands := regexp.MustCompile(`(?m)^robotsview.*`).FindAllString(strings.Join(blocks(text, "sh"), ""), -1)
		for _, m := range regexp.MustCompile("(?m)`(robotsview [^`]*)` \\|$").FindAllStringSubmatch(text, -1) {
			commands = append(commands, m[1])
		}
		for _, lesson := range blocks(text, "lesson") {
			w.put(t, "my-lesson.txt", lesson)
			commands = append(commands, "robotsview learn my-lesson.txt")
		}
		for _, command := range commands {
			count++
			if status, screen := w.run(t, command); status != 0 && status != 1 {
				t.Errorf("%s: %s exits %d:\n%s", page, command, status, screen)
			}
		}
	}
	if count < 30 {
		t.Errorf("found only %d commands", count)
	}
}

func TestTheDeployGateGates(t *testing.T) {
	text, w := testenv.Read(t, "docs/deploy-gate.md"), newWorkshop(t)
	w.run(t, blocks(text, "sh")[0])
	for _, tc := range []struct {
		file, text string
		want       int
	}{
		{"unrelated.txt", "", 0},
		{"www/robots.txt", "@Status: 503\n", 1},
		{"www/robots.txt", "", 0},
		{"public/robots.txt", "User-agent: *\nDisallow: /admin/\nDisallow: /b\n", 1},
	} {
		w.put(t, tc.file, tc.text)
		if status, screen := w.run(t, blocks(text, "bash")[0]); status != tc.want {
			t.Errorf("with %s as %q, it exits %d:\n%s", tc.file, tc.text, status, screen)
		}
	}
}
