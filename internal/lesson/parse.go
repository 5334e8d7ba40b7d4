package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// keysOf are the fields that each kind of step needs, and those it may have.
var keysOf = map[Kind]struct{ needed, optional []string }{
	Read:    {[]string{"text"}, nil},
	Predict: {[]string{"text", "path", "answer"}, []string{"hint", "why"}},
	Find:    {[]string{"text", "goal", "solution"}, []string{"hint", "why", "like"}},
	Edit:    {[]string{"text", "goal"}, []string{"hint", "why"}},
}

var commonKeys = []string{"agent", "reading", "status", "site", "path"}

// Parse reads a lesson, and holds all that it claims against the engine. An
// error starts with the name and the line.
func Parse(name, text string) (Lesson, error) {
	l, err := parse(text)
	if err != nil {
		return Lesson{}, fmt.Errorf("%s:%w", name, err)
	}
	l.Name = name
	return l, nil
}

func parse(text string) (l Lesson, err error) {
	sections, err := split(text)
	if err != nil {
		return l, err
	}
	header, err := sections[0].fields("title", "format")
	if err != nil {
		return l, err
	}
	if format := header.get("format"); format.line > 0 && format.value != "1" {
		return l, faultf(format.line, "this robotsview reads only format 1")
	}
	l.Title = header.get("title").value
	if l.Title == "" {
		return l, faultf(1, "a lesson starts with \"title: ...\"")
	}
	var file *robots.File
	for sections = sections[1:]; len(sections) > 0; sections = sections[1:] {
		s := sections[0]
		if s.name == "file" {
			text, err := s.robotsText()
			if err != nil {
				return l, err
			}
			file = robots.Parse(text)
			continue
		}
		p := stepParser{section: s, file: file}
		if s.name == string(Edit) && len(sections) > 1 && sections[1].name == "solution" {
			sections = sections[1:]
			p.solution = &sections[0]
		}
		if err := p.parse(); err != nil {
			return l, err
		}
		l.Steps = append(l.Steps, p.step)
	}
	if len(l.Steps) == 0 {
		return l, faultf(1, "the lesson has no step; add \"== read\", \"== predict\", \"== find\" or \"== edit\"")
	}
	return l, nil
}

type stepParser struct {
	section
	file     *robots.File
	solution *section

	values  fields
	reading *robots.Reading
	step    Step
}

func (p *stepParser) parse() (err error) {
	p.step.Kind = Kind(p.name)
	keys, ok := keysOf[p.step.Kind]
	switch {
	case !ok:
		return faultf(p.line, "%.40q is no section; use file, read, predict, find, edit, or solution after an edit", p.name)
	case p.file == nil:
		return faultf(p.line, "a step needs a \"== file\" above it")
	}
	known := slices.Concat(keys.needed, keys.optional, commonKeys)
	slices.Sort(known)
	if p.values, err = p.fields(slices.Compact(known)...); err != nil {
		return err
	}
	for _, key := range keys.needed {
		if p.values.get(key).value == "" {
			return faultf(p.line, "this %s step has no %s", p.name, key)
		}
	}
	for _, part := range []func() error{p.question, p.document, p.goals, p.prose, p.task} {
		if err := part(); err != nil {
			return err
		}
	}
	return nil
}

func (p *stepParser) question() error {
	if f := p.values.get("reading"); f.line > 0 {
		p.reading = robots.ReadingNamed(f.value)
		if p.reading == nil {
			return faultf(f.line, "there is no reading %.40q", f.value)
		}
	}
	p.step.Crawler = crawler.Named(cmp.Or(p.values.get("agent").value, crawler.Default().Token)).In(p.reading)
	p.step.Path, p.step.like = p.values.get("path").value, p.values.get("like").value
	if p.step.Kind == Predict && p.step.Path[0] != '/' {
		return faultf(p.values.get("path").line, "the path to predict must start with /")
	}
	return nil
}

func (p *stepParser) document() (err error) {
	d := &source.Document{Address: source.Address{Name: "robots.txt"}, File: p.file}
	if f := p.values.get("status"); f.line > 0 {
		status, _ := strconv.Atoi(f.value)
		if status < 200 || status > 599 {
			return faultf(f.line, "the status must be a number from 200 to 599")
		}
		d.File = robots.ParseAnswer(status, p.file.Text())
	}
	if f := p.values.get("site"); f.line > 0 {
		if d.Site, err = source.ParseSite(f.value); err != nil {
			return faultf(f.line, "%v", err)
		}
		d.Address.Name = d.Site.Host() + "/robots.txt"
	}
	p.step.Document = d
	return nil
}

func (p *stepParser) goals() error {
	for _, f := range p.values {
		if f.key != "goal" {
			continue
		}
		goal, err := parseClaim(f.value, p.step.Crawler, p.reading)
		if err != nil {
			return faultf(f.line, "%v", err)
		}
		if hasBlank := goal.path == blank || goal.crawler.Token == blank; hasBlank != (p.step.Kind == Find) {
			return faultf(f.line, "each goal of a find step, and of no other, has ? for its path or its crawler")
		}
		p.step.Goals = append(p.step.Goals, goal)
	}
	return nil
}

// prose checks each {claim} in the step's texts, and drops the braces.
func (p *stepParser) prose() error {
	for _, text := range []struct {
		key string
		to  *string
	}{{"text", &p.step.Text}, {"hint", &p.step.Hint}, {"why", &p.step.Why}} {
		f := p.values.get(text.key)
		for rest := f.value; rest != ""; {
			before, inside, opened := strings.Cut(rest, "{")
			inside, after, closed := strings.Cut(inside, "}")
			*text.to, rest = *text.to+before+inside, after
			if !opened {
				break
			}
			claim, err := parseClaim(inside, p.step.Crawler, p.reading)
			if !closed {
				return faultf(f.line, "a { is not closed")
			} else if err != nil {
				return faultf(f.line, "%v", err)
			} else if claim.isAboutTheRest() {
				return faultf(f.line, "%q can only be a goal", inside)
			} else if j := claim.Check(p.step.Document.File); !j.Right {
				return faultf(f.line, "the text says that %s, but %s", inside, j.Why)
			}
		}
	}
	return nil
}

// task checks that there is something to do, and that it can be done.
func (p *stepParser) task() (err error) {
	s, line := &p.step, 0
	switch s.Kind {
	case Read:
		return nil
	case Predict:
		answer := p.values.get("answer")
		s.Solution = strings.ToLower(answer.value)
		if !s.Judge(s.Solved()).Right {
			return faultf(answer.line, "the answer must be the engine's verdict, allowed or blocked, and that is not %.20q", answer.value)
		}
		return nil
	case Find:
		s.Solution, line = p.values.get("solution").value, p.values.get("solution").line
	case Edit:
		if p.solution == nil {
			return faultf(p.line, "an edit step needs a \"== solution\" after it")
		}
		if s.Solution, err = p.solution.robotsText(); err != nil {
			return err
		}
		line = p.solution.line
	}
	if j := s.Judge(s.Solved()); !j.Right {
		return faultf(line, "the solution does not pass: %s", j.Why)
	}
	if s.Judge(s.Opening()).Right {
		return faultf(p.line, "this task is solved before it starts")
	}
	return nil
}
