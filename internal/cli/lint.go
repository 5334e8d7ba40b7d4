package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"robotsview/internal/output/report"
	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/table"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/lint"
)

// A linter is one run of the lint command.
type linter struct {
	*app
	ignored    []string
	failOn     *choice
	fix, write bool
	report     report.Report
}

func (a *app) lintCommand() *cobra.Command {
	l := &linter{app: a}
	command := &cobra.Command{
		Use:   "lint SOURCE...",
		Short: "Find the mistakes in a file, each with an example",
		Long: `Find the mistakes in a file, each with an example.

Exits 0 if there is none as serious as --fail-on, 1 if there is, and 2 if there is no sure answer.`,
		Example: `  robotsview lint example.com
  robotsview lint public/robots.txt --format github
  robotsview lint robots.txt --fix           # show the patch and its effect
  robotsview lint robots.txt --fix --write`,
		Args: arguments(1, -1),
		RunE: l.run,
	}
	a.sourceFlags(command, "json", "csv", "markdown", "github")
	l.failOn = oneOf(command, "fail-on", "the lowest severity that fails", "warning", "error", "note")
	flags := command.Flags()
	flags.StringSliceVar(&l.ignored, "ignore", nil, "leave out the findings of a `CODE` (repeatable)")
	complete(command, "ignore", lint.Codes()...)
	flags.BoolVar(&l.fix, "fix", false, "print the fixes as a patch, and the verdicts that they change")
	flags.BoolVar(&l.write, "write", false, "with --fix, make the fixes in the file")
	return command
}

func (l *linter) run(command *cobra.Command, args []string) error {
	for _, code := range l.ignored {
		if !slices.Contains(lint.Codes(), code) {
			return usage(command, "--ignore: there is no finding %q", code)
		}
	}
	switch {
	case l.write && !l.fix:
		return usage(command, "--write goes with --fix")
	case l.fix && l.flags.format != "text" && l.flags.format != "markdown":
		return usage(command, "--fix prints a patch, and so only text or markdown")
	}
	if err := stdinOnce(command, args...); err != nil {
		return err
	}
	if err := l.flags.bindHeaders(args, nil); err != nil {
		return err
	}
	l.report = report.Report{Title: "robots.txt: what to fix", Tables: []table.Table{{Columns: []string{"Source", "Line", "Severity", "Code", "Finding", "Text"}}}}
	for _, argument := range args {
		// What is amiss with a source is a finding here, so nothing warns of it.
		d, err := l.opener().Open(command.Context(), argument)
		if err == nil && l.fix {
			d, err = l.repair(command.Context(), d)
		}
		if err != nil {
			l.fail(err)
			continue
		}
		l.lint(command.Context(), d)
	}
	if l.wantsReport() {
		l.printReport(&l.report)
	}
	return nil
}

func (l *linter) lint(ctx context.Context, d *source.Document) {
	checked := lint.Check(ctx, d.LintInput())
	findings := slices.DeleteFunc(checked.Findings, func(f lint.Finding) bool { return slices.Contains(l.ignored, f.Code) })
	least := lint.Severities()[slices.IndexFunc(lint.Severities(), func(s lint.Severity) bool { return s.String() == l.failOn.value })]
	for _, f := range findings {
		if f.Severity >= least {
			l.raise(no)
		}
		switch l.flags.format {
		case "json":
			l.out.printJSON(newFindingJSON(d, f))
		case "csv", "markdown":
			l.report.Tables[0].Add(findingCells(d, f)...)
		case "github":
			l.out.print(annotation(d, f))
		default:
			l.printFinding(d, f)
		}
	}
	counts := words.FindingCounts(findings, lint.Note)
	if len(findings) == 0 {
		counts = styled.Text(styled.Good, "no findings")
	}
	counts = styled.Join(styled.Text(styled.Strong, d.Address.Name+": "), counts)
	l.report.AddSource("Source", d)
	l.report.Headline = append(l.report.Headline, counts)
	if l.out.terminal && l.flags.format == "text" {
		if !l.fix && slices.ContainsFunc(findings, func(f lint.Finding) bool { return len(f.Repairs) > 0 }) {
			counts = styled.Join(counts, styled.Text(styled.Dim, ". --fix shows the fixes that are safe."))
		}
		l.out.println(counts)
	}
	if !d.File.Reliable() && !slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Severity == lint.Error }) {
		l.fail(fmt.Errorf("%s: %s", d.Address.Name, words.Problems(d)[0].Sentence)) // its finding was ignored
	}
	if checked.Undecided {
		l.fail(fmt.Errorf("%s: no sure answer: the rules are too complex to check in full", d.Address.Name))
	}
}

func withExample(f lint.Finding) string {
	if f.Example == nil {
		return words.Message(f)
	}
	return words.Message(f) + " " + words.Example(f.Example)
}

func (l *linter) printFinding(d *source.Document, f lint.Finding) {
	place := styled.Textf(styled.Strong, "%s:%d: ", d.Address.Name, f.Line).Add(words.SeverityTone(f.Severity), f.Severity.String()+": ")
	if !l.out.terminal {
		l.out.println(place.Add(styled.Plain, withExample(f)+" ["+f.Code+"]"))
		return
	}
	example := strings.TrimPrefix(withExample(f), words.Message(f)) // its path is no markup
	l.out.say(styled.Join(place, styled.Prose(styled.Plain, words.Message(f))).Add(styled.Plain, example).Add(styled.Dim, " ["+f.Code+"]"), 2)
	if f.Line > 0 {
		text := words.SourceLine(d.File.View(robots.Google), f.Line, 4*l.out.width)
		l.out.println(styled.Join(styled.Textf(styled.Dim, "%7d │ ", f.Line), text).Clip(l.out.width))
	}
	l.out.println(nil)
}

func findingCells(d *source.Document, f lint.Finding) []styled.Line {
	example, text := strings.TrimPrefix(withExample(f), words.Message(f)), ""
	if f.Line > 0 {
		text = words.Excerpt(d.File.Line(f.Line).Text, 300)
	}
	return []styled.Line{
		report.Code(d.Address.Name), report.Text(strconv.Itoa(f.Line)), report.Text(f.Severity.String()), report.Text(f.Code),
		styled.Prose(styled.Plain, words.Message(f)).Add(styled.Plain, example), report.Code(text),
	}
}

type findingJSON struct {
	Source   string       `json:"source"`
	Line     int          `json:"line"`
	Code     string       `json:"code"`
	Severity string       `json:"severity"`
	Message  string       `json:"message"`
	Example  *exampleJSON `json:"example,omitempty"`
	Alike    []int        `json:"alike,omitempty"`
	Fixable  bool         `json:"fixable"`
}

type exampleJSON struct {
	Agent   string         `json:"agent"`
	Path    robots.Path    `json:"path"`
	Verdict source.Outcome `json:"verdict"`
	Line    int            `json:"line"`
}

func newFindingJSON(d *source.Document, f lint.Finding) findingJSON {
	j := findingJSON{d.Address.Name, f.Line, f.Code, f.Severity.String(), words.Message(f), nil, f.AlikeLines(), len(f.Repairs) > 0}
	if e := f.Example; e != nil {
		j.Example = &exampleJSON{e.Agent, e.Path, source.OutcomeOf(e.Allowed), e.Line}
	}
	return j
}

// annotation writes a finding as a workflow command of GitHub Actions.
func annotation(d *source.Document, f lint.Finding) string {
	level := f.Severity.String()
	if f.Severity == lint.Note {
		level = "notice"
	}
	place, message := "", withExample(f)
	if d.Address.Path == "" { // only a file of the repository can be annotated
		message = fmt.Sprintf("%s:%d: %s", d.Address.Name, f.Line, message)
	} else {
		place = "file=" + strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C").Replace(safe.Text(d.Address.Name)) + ","
	}
	if place != "" && f.Line > 0 {
		place += "line=" + strconv.Itoa(f.Line) + ","
	}
	return fmt.Sprintf("::%s %stitle=%s::%s\n", level, place, f.Code, strings.ReplaceAll(safe.Text(message), "%", "%25"))
}
