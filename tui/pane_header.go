package tui

import (
	"path/filepath"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/tui/widget"
)

// across spreads two lines over the screen, within its margins.
func across(left, right styled.Line, width int) styled.Line {
	return styled.Join(widget.Margin, styled.Spread(left, right, max(0, width-2))).Clip(width)
}

// header names the file and its state. Waiting is the job that is awaited, if any.
func header(f *openFile, m mode, waiting styled.Line, width int) styled.Line {
	d, flags := f.document(), draftFlag(f)
	if left, right := m.heading(); left != nil {
		return across(styled.Join(left, flags), right, width)
	}
	name, right := styled.Text(styled.Strong, d.Address.Name), waiting
	if f.awaited {
		return across(name, right, width)
	}
	for _, l := range f.lists {
		if t, ok := l.tab.(reporter); ok && right == nil {
			right = t.status()
		}
	}
	if onDisk := f.disk.flag(); onDisk != "" {
		flags = flags.Add(styled.Warn, "  "+onDisk)
	}
	for _, problem := range words.Problems(d) {
		flags = flags.Add(styled.Warn, "  ! "+problem.Label)
	}
	facts := styled.Text(styled.Dim, "  "+words.Facts(d))
	room := max(width/3, width-4-flags.Width()-facts.Width()-right.Width())
	return across(styled.Join(nameWithin(d, room), flags, facts), right, width)
}

// nameWithin drops what says least: the end of a URL, and then the start of any name.
func nameWithin(d *source.Document, room int) styled.Line {
	name := styled.Text(styled.Strong, d.Address.Name)
	if name.Width() > room && d.Response != nil {
		name = styled.Text(styled.Strong, strings.TrimSuffix(d.Address.Name, "/robots.txt"))
	}
	if name.Width() > room {
		return name.Scroll(name.Width()-room, room)
	}
	return name
}

func draftFlag(f *openFile) styled.Line {
	switch d := f.document(); {
	case !d.Draft:
		return nil
	case d == f.draft.Current() && !f.draft.Unsaved():
		return styled.Text(styled.Good, "  saved as "+filepath.Base(f.draft.CopyPath()))
	default:
		return styled.Text(styled.Plain, "  ").Add(styled.Warn|styled.Selected, " DRAFT ")
	}
}

func tabLabels(f *openFile, width int) []styled.Line {
	roomy := width >= 60
	labels := make([]styled.Line, len(f.lists))
	for i, l := range f.lists {
		title, count := l.tab.title()
		if roomy && count != "" {
			title += " " + count
		}
		labels[i] = styled.Text(styled.Dim, " "+title+" ")
		if l == f.list {
			labels[i] = styled.Text(styled.Accent|styled.Selected, " "+title+" ")
		}
		if roomy {
			labels[i] = styled.Join(widget.Margin, labels[i])
		}
	}
	return labels
}

func tabRow(f *openFile, width int) styled.Line {
	tabs, key := styled.Join(tabLabels(f, width)...), styled.Text(styled.Code, "Ctrl+T").Add(styled.Dim, " view ")
	if tabs.Width()+key.Width() >= width {
		key = nil
	}
	return styled.Spread(tabs, key, width)
}

func clickTab(f *openFile, width, column int) intent {
	if column >= width-len("Ctrl+T view ") && styled.Join(tabLabels(f, width)...).Width() <= column {
		return f.turnTab(1)
	}
	for i, label := range tabLabels(f, width) {
		if column < label.Width() {
			return showTab(f.lists[i].name())
		}
		column -= label.Width()
	}
	return nil
}
