package robots

import (
	"slices"
	"strings"

	"robotsview/internal/ascii"
)

// A statement is a line's number, its kind, and where its value is in the file.
// One word with no pointer spares the collector most of the cost of parsing, and
// within ReadLimit each number fits into 20 bits.
type statement uint64

const numberMask = 1<<20 - 1

func newStatement(line int, kind Kind, start, end int) statement {
	return statement(kind)<<60 | statement(line)<<40 | statement(start)<<20 | statement(end)
}

func (s statement) kind() Kind { return Kind(s >> 60) }
func (s statement) line() int  { return int(s >> 40 & numberMask) }

func (v *View) valueOf(s statement) string { return v.File.text[s>>20&numberMask : s&numberMask] }

const usualStart = "Disallow: /"

func newView(file *File, reading *Reading) *View {
	v := &View{File: file, Reading: reading}
	v.all.view = v
	text := file.text[:v.readLength()]
	statements := make([]statement, 0, strings.Count(text, "\n")+1)
	agents, runs, previous := 0, 0, Blank
	lines, cuts := newSplitter(text), reading.newCutter(text)
	for number := 1; lines.next < len(text); number++ {
		start, end := lines.cut()
		if number == 1 {
			start = v.codeStart(start)
		}
		code := ascii.TrimRight(text[start:cuts.codeEnd(start, end)])
		// Nine lines in ten start just so, and need no search.
		if len(code) >= len(usualStart) && code[:len(usualStart)] == usualStart {
			statements, previous = append(statements, newStatement(number, Disallow, start+len("Disallow: "), start+len(code))), Disallow
			continue
		}
		var d Directive
		reading.parseCode(&d, code)
		if d.Kind == Blank && (!reading.blankEndsGroup || ascii.TrimLeft(text[start:end]) != "") {
			continue
		}
		start += d.ValueAt
		statements = append(statements, newStatement(number, d.Kind, start, start+len(d.Value)))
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
		if s.kind().IsRule() {
			if i+1 == len(v.statements) || !v.statements[i+1].kind().IsRule() {
				open.Last, open.statements, takesAgents = s.line(), v.statements[first:i+1], false
			}
			continue
		}
		field := Field{Line: s.line(), Kind: s.kind(), Value: v.valueOf(s)}
		switch s.kind() {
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
