package robots

import "slices"

func newView(file *File, reading *Reading) *View {
	v := &View{File: file, Reading: reading}
	if !v.IgnoredForSize() {
		v.statements = file.statementsFor(reading)
	}
	v.makeRoom()
	v.group()
	if v.Override() == BlockAll {
		v.closed = &RuleSet{view: v, groups: []*Group{{}}} // such an answer has no body, and so no other group
	}
	return v
}

// makeRoom spares the agents and the groups from growing, which is slow for a
// file that has thousands.
func (v *View) makeRoom() {
	agents, runs := 0, 0
	for i, s := range v.statements {
		if s.kind() == UserAgent {
			agents++
			if i == 0 || v.statements[i-1].kind() != UserAgent {
				runs++
			}
		}
	}
	v.agents, v.Groups = make([]Field, 0, agents), make([]Group, 0, runs)
}

// group sorts the statements into groups.
func (v *View) group() {
	open := &Group{} // this one takes the rules that belong to nobody
	firstAgent, takesAgents := 0, false
	for i := 0; i < len(v.statements); i++ {
		s := v.statements[i]
		if s.kind().IsRule() {
			i += countLeadingRules(v.statements[i+1:])
			open.Last, open.to, takesAgents = v.statements[i].line(), i+1, false
			continue
		}
		field := Field{Line: s.line(), Kind: s.kind(), Value: v.File.valueOf(s)}
		switch s.kind() {
		case Prose:
			continue
		case Blank:
			if v.Reading.blankEndsGroup {
				open, takesAgents = &Group{}, false
			}
			continue
		case UserAgent:
			if !takesAgents {
				v.Groups = append(v.Groups, Group{First: field.Line, view: v, index: len(v.Groups), from: i, to: i})
				open, firstAgent, takesAgents = &v.Groups[len(v.Groups)-1], len(v.agents), true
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

func countLeadingRules(statements []statement) int {
	for i, s := range statements {
		if !s.kind().IsRule() {
			return i
		}
	}
	return len(statements)
}
