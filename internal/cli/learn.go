package cli

import (
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"robotsview/internal/launch"
	"robotsview/internal/lesson"
	"robotsview/internal/output/styled"
	"robotsview/internal/source"
)

func (a *app) learnCommand() *cobra.Command {
	var list bool
	command := &cobra.Command{
		Use:   "learn [LESSON]",
		Short: "Learn how robots.txt works, with short exercises",
		Long:  "Learn how robots.txt works, with short exercises, in about 20 minutes.\n\nLESSON is a number or a name from --list, or a lesson file of your own.",
		Example: `  robotsview learn
  robotsview learn wildcards
  robotsview learn my-lesson.txt`,
		Args: arguments(0, 1),
		RunE: func(command *cobra.Command, args []string) error {
			lessons, first, err := chooseLessons(args)
			switch {
			case err != nil:
				return err
			case list:
				for i, l := range lessons {
					a.out.println(styled.Textf(styled.Dim, "%2d  ", i+1).Addf(styled.Strong, "%-10s ", l.Name).Add(styled.Plain, l.Title))
				}
				return nil
			case !a.out.terminal:
				return usage(command, "the lessons need a terminal")
			default:
				return a.explorer(launch.Options{Opener: a.opener(), Lessons: lessons, FirstLesson: first})
			}
		},
	}
	command.Flags().BoolVar(&list, "list", false, "list the lessons; with a file, just check it")
	return command
}

func chooseLessons(args []string) (lessons []lesson.Lesson, first int, err error) {
	if lessons, err = lesson.Course(); err != nil || len(args) == 0 {
		return lessons, 0, err
	}
	if number, err := strconv.Atoi(args[0]); err == nil && 1 <= number && number <= len(lessons) {
		return lessons, number - 1, nil
	}
	if at := slices.IndexFunc(lessons, func(l lesson.Lesson) bool { return l.Name == args[0] }); at >= 0 {
		return lessons, at, nil
	}
	if err := source.RequireFileName(args[0]); err != nil {
		return nil, 0, err
	}
	if _, err := os.Stat(args[0]); err != nil {
		return nil, 0, fmt.Errorf("%s: no such lesson or file; robotsview learn --list names the lessons", args[0])
	}
	own, err := lesson.Load(args[0])
	return []lesson.Lesson{own}, 0, err
}
