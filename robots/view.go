package robots

import (
	"encoding/binary"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
)

// A View is a file as one reading understands it.
type View struct {
	File     *File
	Reading  *Reading
	Groups   []Group
	Sitemaps []Field
	Extras   []Field // known lines that are not agents, rules or sitemaps

	agents []Field
	all    RuleSet // every rule, in a group or not

	lookups atomic.Int32
	byName  func() map[string][]Field

	mu   sync.Mutex
	sets map[string]*RuleSet
}

// A Field is the value of a line that is not a rule.
type Field struct {
	Line  int
	Kind  Kind
	Value string
}

// A Group is a run of User-agent lines with the rules that follow it.
type Group struct {
	First, Last int // the lines that it spans
	Agents      []Field
	Rules       []Rule
}

// Void reports whether the reading throws the whole file away for its size.
func (v *View) Void() bool { return v.Reading.oversizeVoids && len(v.File.text) > ReadLimit }

// Directive returns what a line means.
func (v *View) Directive(number int) Directive {
	var d Directive
	v.read(&d, v.File.Line(number))
	return d
}

func (v *View) read(d *Directive, line Line) {
	*d = Directive{Line: line.Number}
	if line.Start >= ReadLimit || v.Void() {
		d.Kind = Unread
		return
	}
	text := line.Text[:min(len(line.Text), ReadLimit-line.Start)]
	if line.Start > 0 || !v.Reading.lenient {
		v.Reading.parseLine(d, text)
		return
	}
	// Google skips the first bytes of a byte order mark like a whole one.
	rest, cut := strings.CutPrefix(text, byteOrderMark[:2])
	if !cut {
		rest = strings.TrimPrefix(text, byteOrderMark[:1])
	}
	v.Reading.parseLine(d, rest)
	d.KeyAt += len(text) - len(rest)
	d.ValueAt += len(text) - len(rest)
}

// GroupAt returns the group that spans a line, or nil.
func (v *View) GroupAt(line int) *Group {
	if i := v.groupIndexAt(line); i < len(v.Groups) && v.Groups[i].First <= line {
		return &v.Groups[i]
	}
	return nil
}

func (v *View) groupIndexAt(line int) int {
	return sort.Search(len(v.Groups), func(i int) bool { return v.Groups[i].Last >= line })
}

func newView(file *File, reading *Reading) *View {
	v := &View{File: file, Reading: reading}
	v.byName = sync.OnceValue(v.indexAgents)
	lines := file.LineCount()
	if cut := file.CutLine(); cut > 0 {
		lines = cut
	}
	g := grouper{view: v, rules: make([]Rule, 0, min(lines, ReadLimit/len("Allow:\n")))}
	var d Directive
	for number := 1; number <= lines; number++ {
		line := file.Line(number)
		v.read(&d, line)
		if d.Kind != Blank {
			g.add(&d)
		} else if reading.blankEndsGroup && trimLeft(line.Text) == "" {
			g.closeGroup()
		}
	}
	g.closeGroup()
	if v.Access() == AllBlocked {
		// A rule on no line lets proofs treat a closed site like any other.
		g.rules = reading.appendRules(nil, &Directive{Kind: Disallow, Value: "/"})
	}
	v.all.runs = [][]Rule{g.rules}
	return v
}

// A grouper sorts directives into groups as they come.
type grouper struct {
	view  *View
	rules []Rule

	// The open group. It has none while first is 0.
	first, last           int
	firstAgent, firstRule int
	agentsEnded           bool
}

func (g *grouper) add(d *Directive) {
	v := g.view
	field := Field{Line: d.Line, Kind: d.Kind, Value: d.Value}
	switch d.Kind {
	case Prose, Unread:
		return
	case UserAgent:
		if g.first == 0 || g.agentsEnded {
			g.closeGroup()
			g.first, g.firstAgent, g.firstRule, g.agentsEnded = d.Line, len(v.agents), len(g.rules), false
		}
		v.agents = append(v.agents, field)
		g.last = d.Line
		return
	case Allow, Disallow:
		g.rules = v.Reading.appendRules(g.rules, d)
		g.last, g.agentsEnded = d.Line, true
		return
	case Sitemap:
		v.Sitemaps = append(v.Sitemaps, field)
	case Unknown:
	default:
		v.Extras = append(v.Extras, field)
		g.last = d.Line
	}
	g.agentsEnded = g.agentsEnded || v.Reading.fieldEndsAgents
}

func (g *grouper) closeGroup() {
	if g.first == 0 {
		return
	}
	agents := g.view.agents
	g.view.Groups = append(g.view.Groups, Group{
		First: g.first, Last: g.last,
		Agents: agents[g.firstAgent:len(agents):len(agents)],
		Rules:  g.rules[g.firstRule:len(g.rules):len(g.rules)],
	})
	g.first = 0
}

// linesNaming returns the User-agent lines that name a token, in order.
func (v *View) linesNaming(token string) []Field {
	token = lower(token)
	if v.Reading.naming != bySubstring && v.lookups.Load() >= usesBeforeIndex {
		return v.byName()[token]
	}
	v.lookups.Add(1)
	var lines []Field
	for _, agent := range v.agents {
		if v.Reading.Names(agent.Value, token) {
			lines = append(lines, agent)
		}
	}
	return lines
}

func (v *View) indexAgents() map[string][]Field {
	byName := make(map[string][]Field, len(v.agents))
	for _, agent := range v.agents {
		first, second := v.Reading.namesIn(lower(agent.Value))
		if first != "" {
			byName[first] = append(byName[first], agent)
		}
		if second != "" && second != first {
			byName[second] = append(byName[second], agent)
		}
	}
	return byName
}

// ruleSet merges the rules of groups. Crawlers that follow the same groups
// get the same set, and so share its index.
func (v *View) ruleSet(groups []*Group) *RuleSet {
	key := make([]byte, 0, 32)
	for _, group := range groups {
		key = binary.AppendUvarint(key, uint64(group.First))
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	set := v.sets[string(key)]
	if set == nil {
		set = &RuleSet{runs: make([][]Rule, len(groups))}
		for i, group := range groups {
			set.runs[i] = group.Rules
		}
		if v.sets == nil {
			v.sets = map[string]*RuleSet{}
		}
		v.sets[string(key)] = set
	}
	return set
}
