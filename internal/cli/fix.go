package cli

import (
	"context"
	"fmt"

	"robotsview/internal/output/report"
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
		note := styled.Textf(styled.Warn, "%s:%d: not fixed: that would block the home page for %s [%s]", d.Address.Name, held.Line, held.Crawler, held.Code)
		if l.wantsReport() {
			l.report.Notes = append(l.report.Notes, note)
		} else {
			l.out.say(note, 2)
		}
	}
	if fix.File.Text() == d.File.Text() {
		l.warn("%s: nothing to fix", d.Address.Name)
		return d, nil
	}
	repaired := d.Edited(fix.File)
	if l.wantsReport() {
		l.report.Patch += report.Patch(d, repaired)
	} else {
		l.printPatch(d, repaired)
		l.printChanges(d.File, repaired.File, diff.New(d.File, repaired.File, diff.Options{}).Prove(ctx))
		l.out.println(nil)
	}
	if !l.write {
		l.warn("%s: not written; add --write to make these fixes", d.Address.Name)
		return d, nil
	}
	if err := writeOver(d, repaired.File.Text()); err != nil {
		return nil, err
	}
	l.warn("%s: fixed", d.Address.Name)
	return repaired, nil
}

// writeOver saves new text as a local document, unless that has changed since it was read.
func writeOver(d *source.Document, text string) error {
	if !safefile.Holds(d.Address.Path, d.File.Text()) {
		return fmt.Errorf("%s: it changed on disk meanwhile, so nothing was written", d.Address.Name)
	}
	return safefile.Write(d.Address.Path, text)
}
