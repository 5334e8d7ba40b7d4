package robots

import (
	"encoding/binary"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"robotsview/internal/ascii"
)

// A View is a file as one reading understands it.
type View struct {
	File     *File
	Reading  *Reading
	Groups   []Group
	Sitemaps []Field
	Extras   []Field // known lines that are not agents, rules or sitemaps

	agents     []Field
	statements []statement
	compiled   sync.Once
	rules      [][]Rule // of each group
	closed     *RuleSet // nil unless the server's answer blocks every path

	lookups atomic.Int32
	byName  lazy[map[string][]Field]
	joined  lazy[string] // the agents in lower case, one on each line

	mu     sync.Mutex
	alone  []*RuleSet          // of each group by itself
	merged map[string]*RuleSet // of several groups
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

	view     *View
	index    int
	from, to int // the range of the view's statements that holds its rules
}

// Rules returns the group's rules in file order.
func (g *Group) Rules() []Rule {
	g.view.compile()
	return g.view.rules[g.index]
}

// compile makes the rules on first need, since one verdict does not repay it.
func (v *View) compile() {
	v.compiled.Do(func() {
		if v.closed != nil {
			// A rule on no line lets proofs treat a closed site like any other.
			v.rules = [][]Rule{v.Reading.appendRule(nil, Rule{Value: "/"}, "/")}
			return
		}
		rules := make([]Rule, 0, len(v.statements))
		for _, s := range v.statements {
			rules = v.File.appendRules(rules, v.Reading, s)
		}
		v.rules = make([][]Rule, len(v.Groups))
		for i := range v.Groups {
			group := &v.Groups[i]
			rules = rules[sort.Search(len(rules), func(i int) bool { return rules[i].Line > group.First }):]
			count := sort.Search(len(rules), func(i int) bool { return rules[i].Line > group.Last })
			v.rules[i] = rules[:count:count]
		}
	})
}

// IgnoredForSize reports whether the reading throws the whole file away for its size.
func (v *View) IgnoredForSize() bool {
	return v.Reading.ignoresLargeFile && len(v.File.text) > ReadLimit
}

// Directive returns what a line means.
func (v *View) Directive(number int) Directive {
	line := v.File.Line(number)
	if line.Start >= v.readLength() {
		return Directive{Line: number, Kind: Unread}
	}
	start := v.File.codeStart(v.Reading, line.Start)
	d := v.Reading.ParseLine(v.File.text[start:min(line.End(), ReadLimit)])
	d.Line, d.KeyAt, d.ValueAt = number, d.KeyAt+start-line.Start, d.ValueAt+start-line.Start
	return d
}

// readLength returns how many of the file's bytes count.
func (v *View) readLength() int {
	if v.IgnoredForSize() {
		return 0
	}
	return min(len(v.File.text), ReadLimit)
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

// linesNaming returns the User-agent lines that name a token, in order. Where
// only the first group counts, it may leave out the later ones.
func (v *View) linesNaming(token string) []Field {
	token = ascii.Lower(token)
	if v.lookups.Load() >= usesBeforeIndex {
		if v.Reading.naming == bySubstring && token != Star {
			return v.firstLineHolding(token)
		}
		return v.byName.get(v.indexAgents)[token]
	}
	v.lookups.Add(1)
	var lines []Field
	for _, agent := range v.agents {
		if v.Reading.names(agent.Value, token) {
			lines = append(lines, agent)
		}
	}
	return lines
}

// firstLineHolding searches all agents at once, as a file may have thousands
// and each of them is asked about.
func (v *View) firstLineHolding(token string) []Field {
	joined := v.joined.get(func() string {
		var text strings.Builder
		for _, agent := range v.agents {
			text.WriteString(agent.Value + "\n")
		}
		return ascii.Lower(text.String())
	})
	before, _, found := strings.Cut(joined, token)
	if !found || token == "" || strings.Contains(token, "\n") {
		return nil
	}
	return v.agents[strings.Count(before, "\n"):][:1:1]
}

func (v *View) indexAgents() map[string][]Field {
	byName := make(map[string][]Field, len(v.agents))
	for _, agent := range v.agents {
		first, second := v.Reading.namesIn(ascii.Lower(agent.Value))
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
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(groups) == 1 {
		if v.alone == nil {
			v.alone = make([]*RuleSet, len(v.Groups))
		}
		at := groups[0].index
		if v.alone[at] == nil {
			v.alone[at] = &RuleSet{view: v, groups: groups}
		}
		return v.alone[at]
	}
	key := make([]byte, 0, 32)
	for _, group := range groups {
		key = binary.AppendUvarint(key, uint64(group.First))
	}
	set := v.merged[string(key)]
	if set == nil {
		set = &RuleSet{view: v, groups: groups}
		if v.merged == nil {
			v.merged = map[string]*RuleSet{}
		}
		v.merged[string(key)] = set
	}
	return set
}
