package robots_test

import (
	"fmt"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// answer returns a verdict and its line, such as "blocked 3".
func answer(t *testing.T, file *robots.File, agent string, reading *robots.Reading, url string) string {
	t.Helper()
	c, err := crawler.Identify(agent)
	if err != nil {
		t.Fatal(err)
	}
	target, err := new(weburl.Resolver).Resolve(url)
	if err != nil {
		t.Fatal(err)
	}
	verdict := c.In(reading).Policy(file).Decide(string(target.Path))
	if verdict.Allowed {
		return fmt.Sprint("allowed ", verdict.Line())
	}
	return fmt.Sprint("blocked ", verdict.Line())
}

func TestOutsideSuites(t *testing.T) {
	for _, suite := range []string{"google-spec", "real", "yandex", "reports"} {
		t.Run(suite, func(t *testing.T) {
			rows := strings.Split(strings.TrimSpace(testenv.Read(t, testenv.Dir(t, suite, "cases.tsv"))), "\n")[1:]
			files := map[string]*robots.File{}
			for _, row := range rows {
				cells := strings.Split(row, "\t")
				if files[cells[0]] == nil {
					files[cells[0]] = robots.Parse(testenv.Read(t, testenv.Dir(t, suite, "files", cells[0])))
				}
				if got := answer(t, files[cells[0]], cells[1], robots.ReadingNamed(cells[2]), cells[3]); got != cells[4]+" "+cells[5] {
					t.Errorf("%s: got %s", row, got)
				}
			}
			t.Logf("%d cases", len(rows))
		})
	}
}
