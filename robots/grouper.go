package robots

import (
	"slices"

	"robotsview/internal/ascii"
)

// A statement is where the value of a line is in its file. It holds no
// pointer, which spares the collector most of the cost of parsing.
type statement struct {
	line, start, end int32
	kind             Kind
}

func (v *View) valueOf(s statement) string { return v.File.text[s.start:s.end] }

func newView(file *File, reading *Reading) *View {
	v := &View{File: file, Reading: reading}
	v.all.view = v
	text := file.text[:v.readLength()]
	lines := min(file.LineCount(), file.LineAt(len(text)-1))
	statements := make([]statement, 0, lines)
	agents, runs, previous := 0, 0, Blank
	cuts := reading.newCutter(text)
	for number := 1; number <= lines && text != ""; number++ {
		start, end := file.bounds(number)
		start, end = v.codeStart(start), min(end, len(text))
		var d Directive
		reading.parseCode(&d, text[start:cuts.codeEnd(start, end)])
		if d.Kind == Blank && (!reading.blankEndsGroup || ascii.TrimLeft(text[start:end]) != "") {
			continue
		}
		start += d.ValueAt
		statements = append(statements, statement{int32(number), int32(start), int32(start + len(d.Value)), d.Kind})
		if d.Kind == UserAgent {
			agents++
			if previous != UserAgent {
				runs++
			}
		}
		previous = d.Kind
	}
	v.statements, v.agents, v.Groups = statements, make([]Field, 0, agents), make([]Group, 0, runs)
	v.group()
	return v
}

// group sorts the statements into groups.
func (v *View) group() {
	open := &Group{} // this one takes the rules that belong to nobody
	firstAgent, first, takesAgents := 0, 0, false
	for i, s := range v.statements {
		if s.kind.IsRule() {
			open.Last, open.statements, takesAgents = int(s.line), v.statements[first:i+1], false
			continue
		}
		field := Field{Line: int(s.line), Kind: s.kind, Value: v.valueOf(s)}
		switch s.kind {
		case Prose:
			continue
		case Blank:
			open, takesAgents = &Group{}, false
		case UserAgent:
			if !takesAgents {
				v.Groups = append(v.Groups, Group{First: field.Line, view: v, index: len(v.Groups)})
				open, firstAgent, first, takesAgents = &v.Groups[len(v.Groups)-1], len(v.agents), i, true
			}
			v.agents = append(v.agents, field)
			open.Last, open.Agents = field.Line, slices.Clip(v.agents[firstAgent:])
			continue
		case Sitemap:
			v.Sitemaps = append(v.Sitemaps, field)
		case Unknown:
		default:
			v.Extras, open.Last = append(v.Extras, field), field.Line
		}
		takesAgents = takesAgents && !v.Reading.fieldEndsAgents
	}
}
