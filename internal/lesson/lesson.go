// Package lesson reads lesson files and judges a learner's answers with the
// same engine that gives every other verdict. docs/lessons.md has the format.
package lesson

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"robotsview/internal/input/limit"
	"robotsview/internal/input/textfile"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/robots/crawler"
)

// A Lesson is a few steps on one subject.
type Lesson struct {
	Name  string // what `robotsview learn` takes
	Title string
	Steps []Step
}

// Kind is what a step asks of the learner.
type Kind string

// The kinds of step.
const (
	Read    Kind = "read"
	Predict Kind = "predict"
	Find    Kind = "find"
	Edit    Kind = "edit"
)

// A Step is one page of a lesson.
type Step struct {
	Kind     Kind
	Document *source.Document
	Crawler  crawler.Crawler // the question that the step opens with
	Path     string

	Text, Hint, Why string
	Goals           []Claim
	// Solution is a verdict, a path, a crawler or a whole file, by Kind.
	Solution string

	like string // a pattern that a found path must match
}

//go:embed course/*.txt
var course embed.FS

// Course returns the lessons that come with the program, in order.
func Course() ([]Lesson, error) {
	names, err := fs.Glob(course, "course/*.txt")
	if err != nil {
		return nil, err
	}
	lessons := make([]Lesson, len(names))
	for i, name := range names {
		text, err := course.ReadFile(name)
		if err == nil {
			lessons[i], err = Parse(name, string(text))
		}
		if err != nil {
			return nil, err
		}
		_, lessons[i].Name, _ = strings.Cut(strings.TrimSuffix(path.Base(name), ".txt"), "-")
	}
	return lessons, nil
}

const maxSize = 1 << 20

// Load reads a teacher's own lesson.
func Load(name string) (Lesson, error) {
	data, err := readText(name)
	if err != nil {
		return Lesson{}, fmt.Errorf("%s: %w", name, safefile.Cause(err))
	}
	return Parse(name, string(data))
}

func readText(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := textfile.Open(file)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text.Head) == "" {
		return nil, errors.New("the lesson is empty")
	}
	return io.ReadAll(limit.Reader(text, maxSize))
}
