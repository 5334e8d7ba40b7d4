package overview

import (
	"cmp"
	"slices"
	"strings"

	"robotsview/internal/ascii"
	"robotsview/robots"
	"robotsview/robots/prove"
)

// A Node is a folder or a rule's pattern, with all that lies in it.
type Node struct {
	// Pattern matches the node's paths. It is empty for the node that holds the
	// rules that start with a wildcard, which stands for the whole site.
	Pattern  string
	Lower    string // Pattern in lower case, for searching
	Label    string // what Pattern adds to that of its parent
	Children []*Node
	Line     int // of the first rule
	Rules    int
	Allows   int // among the rules

	Access  prove.Access
	Example robots.Path // empty if the pattern matches no path

	own     int // the rules whose value is Pattern
	byLabel map[string]*Node
}

// tree sorts the rules of a policy into folders, in file order.
func (s *Site) tree(policy *robots.Policy) (_ []*Node, rules int) {
	root := &Node{}
	for rule := range policy.Rules.All() {
		if rule.Form != robots.AsWritten || rule.Value == "" || rule.Line == 0 {
			continue
		}
		node := root
		for _, label := range labelsOf(rule.Value, policy.View.Reading.HasWildcards()) {
			node = node.child(label, rule)
		}
		node.own++
		rules++
	}
	s.finish(root, policy)
	return root.Children, rules
}

// labelsOf splits a rule's value after each folder that stands before any
// wildcard or query. One that starts with a wildcard gets an empty first label.
func labelsOf(value string, hasWildcards bool) (labels []string) {
	literal := value[:ascii.IndexOrEnd(value, '?')]
	if hasWildcards {
		literal = literal[:ascii.IndexOrEnd(literal, '*')]
		if rest := strings.TrimPrefix(value, "/"); strings.HasPrefix(rest, "*") && strings.Trim(rest, "*") != "" {
			return []string{"", value}
		}
	}
	const deepest = 32 // it bounds the work for a pattern of thousands of slashes
	start := 0
	for i := 1; i < len(literal) && len(labels) < deepest; i++ {
		if literal[i] == '/' {
			labels, start = append(labels, value[start:i+1]), i+1
		}
	}
	if start < len(value) {
		labels = append(labels, value[start:])
	}
	return labels
}

// child returns the child with a label, and counts a rule in it.
func (n *Node) child(label string, rule *robots.Rule) *Node {
	child := n.byLabel[label]
	if child == nil {
		child = &Node{Pattern: rule.Value[:len(n.Pattern)+len(label)], Label: label, Line: rule.Line}
		child.Lower = strings.ToLower(child.Pattern)
		if n.byLabel == nil {
			n.byLabel = map[string]*Node{}
		}
		n.byLabel[label], n.Children = child, append(n.Children, child)
	}
	child.Rules++
	if rule.Allow {
		child.Allows++
	}
	return child
}

// finish joins each chain of single children, and proves the marks.
func (s *Site) finish(parent *Node, policy *robots.Policy) {
	parent.byLabel = nil
	for i, node := range parent.Children {
		for len(node.Children) == 1 && node.own == 0 {
			node.Children[0].Label = node.Label + node.Children[0].Label
			node = node.Children[0]
		}
		survey := s.prover.Within(policy, node.Pattern)
		node.Access, node.Example = survey.Access, node.example(survey)
		parent.Children[i] = node
		s.finish(node, policy)
	}
	if at := slices.IndexFunc(parent.Children, func(node *Node) bool { return node.Pattern == "" }); at >= 0 {
		anywhere := parent.Children[at]
		anywhere.Example = anywhere.Children[0].Example
		parent.Children = append(slices.Delete(parent.Children, at, at+1), anywhere)
	}
}

// example is a folder's own path, or one that shows what a rule is there for.
func (n *Node) example(survey prove.Survey) robots.Path {
	switch {
	case len(n.Children) > 0:
		return survey.Plainest
	case n.Allows > 0:
		return cmp.Or(survey.Allowed, survey.Blocked)
	default:
		return cmp.Or(survey.Blocked, survey.Allowed)
	}
}
