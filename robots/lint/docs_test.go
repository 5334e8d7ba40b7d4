package lint_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots/lint"
)

// documentedExample makes the input that a section of the manual describes.
func documentedExample(t *testing.T, section string) lint.Input {
	t.Helper()
	find := func(pattern string) []string { return regexp.MustCompile(pattern).FindStringSubmatch(section) }
	if m := find("(?s)```robots\n(.*)```|starts with `(.*?)`"); m != nil {
		file, err := strconv.Unquote(`"` + strings.ReplaceAll(m[1]+m[2], "\n", `\n`) + `"`)
		if err != nil {
			t.Fatal(err)
		}
		return text(file)
	}
	if m := find("`(.*)` is served with `(.*)` as `(.*)`"); m != nil {
		status, _ := strconv.Atoi(m[2])
		return served(status, m[1], m[3])
	}
	if m := find("a file named `(.*)`"); m != nil {
		return named(m[1])
	}
	size, _ := strconv.Atoi(find("a file of `(.*)` bytes")[1])
	return text(strings.Repeat("#", size))
}

func TestTheManualIsTrue(t *testing.T) {
	var documented []string
	for _, section := range strings.Split(testenv.Read(t, "../../docs/findings.md"), "\n## ")[1:] {
		code, _, _ := strings.Cut(section, "\n")
		documented = append(documented, code)
		findings := lint.Check(t.Context(), documentedExample(t, section)).Findings
		if len(findings) != 1 || findings[0].Code != code {
			t.Errorf("the example of %s gives %+v", code, findings)
			continue
		}
		prose := strings.ToLower(strings.Join(strings.Fields(section), " "))
		if !strings.Contains(prose, findings[0].Severity.String()) || strings.Contains(prose, "the fix") != (len(findings[0].Repairs) > 0) {
			t.Errorf("%s is a %s with %d repairs, and the manual says otherwise", code, findings[0].Severity, len(findings[0].Repairs))
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(documented)), slices.Sorted(slices.Values(lint.Codes()))) {
		t.Errorf("the manual has %q", documented)
	}
}
