package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/robots/diff"
	"robotsview/robots/lint"
)

// repair prints the repairs of a document and their effect, and with --write
// makes them. It returns the document as it then stands.
func (l *linter) repair(ctx context.Context, d *source.Document) (*source.Document, error) {
	if l.write && d.Address.Path == "" {
		return nil, fmt.Errorf("%s: --write needs a local file", d.Address.Name)
	}
	fix := lint.RepairAll(ctx, d.LintInput(), l.ignored)
	for _, held := range fix.Held {
		l.out.say(styled.Textf(styled.Warn, "%s:%d: not fixed: that would block the home page for %s [%s]", d.Address.Name, held.Line, held.Crawler, held.Code), 2)
	}
	if fix.File.Text() == d.File.Text() {
		l.warn("%s: nothing to fix", d.Address.Name)
		return d, nil
	}
	repaired := d.Edited(fix.File.Text())
	l.printPatch(d, repaired)
	l.printChanges(d.File, repaired.File, diff.New(d.File, repaired.File, diff.Options{}).Prove(ctx))
	l.out.println(nil)
	switch {
	case !l.write:
		l.warn("%s: not written; add --write to make these fixes", d.Address.Name)
		return d, nil
	case !safefile.Holds(d.Address.Path, d.File.Text()):
		return nil, fmt.Errorf("%s: it changed on disk meanwhile, so nothing was written", d.Address.Name)
	}
	if err := safefile.Write(d.Address.Path, repaired.File.Text()); err != nil {
		return nil, err
	}
	l.warn("%s: fixed", d.Address.Name)
	return repaired, nil
}

// printPatch writes a unified diff. Odd bytes are escaped like all outside
// text, but tabs and line ends stay, so that the patch of a usual file applies.
func (l *linter) printPatch(before, after *source.Document) {
	if before.File.Decoded() != before.File.Text() {
		l.out.println(styled.Textf(styled.Strong, "%s: re-encoded from UTF-16 to UTF-8", before.Address.Name))
	}
	name := safe.Text(before.Address.Name)
	tones := map[byte]styled.Tone{'+': styled.Good, '-': styled.Bad, '@': styled.Dim}
	for line := range strings.Lines(udiff.Unified(name, name, before.File.Decoded(), after.File.Text())) {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		for i, part := range strings.Split(text, "\t") {
			l.out.print(strings.Repeat("\t", min(i, 1)) + l.out.theme.Render(styled.Text(tones[line[0]], part)))
		}
		l.out.print(line[len(text):])
	}
	l.out.println(nil)
}
