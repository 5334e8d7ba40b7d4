package cli

import (
	"errors"
	"slices"
	"strings"

	"robotsview/internal/output/words"
	"robotsview/robots/crawler"

	"github.com/spf13/cobra"
)

// A single is the value of a flag that must not be dropped in silence: by a
// second one, or by an unset variable in a script.
type single struct{ value *string }

func (s single) String() string { return *s.value }
func (single) Type() string     { return "TEXT" }

func (s single) Set(value string) error {
	switch {
	case value == "":
		return errors.New("it is empty")
	case *s.value != "" && *s.value != value:
		return errors.New("it can be given only once")
	}
	*s.value = value
	return nil
}

// oneOf declares a flag with a few values, the first of them its default.
func oneOf(command *cobra.Command, name, purpose string, values ...string) *choice {
	c := &choice{values[0], values}
	command.Flags().Var(c, name, purpose+": "+strings.Join(values, ", "))
	complete(command, name, values...)
	return c
}

type choice struct {
	value  string
	values []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "NAME" }

func (c *choice) Set(value string) error {
	c.value = strings.ToLower(value)
	if !slices.Contains(c.values, c.value) {
		return errors.New("use one of: " + strings.Join(c.values, ", "))
	}
	return nil
}

func complete(command *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that is not declared.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// A several is the value of a flag that repeats, and that an unset variable in
// a script must not leave empty.
type several struct{ values *[]string }

func (s several) String() string { return strings.Join(*s.values, " ") }
func (several) Type() string     { return "TEXT" }

func (s several) Set(value string) error {
	if value == "" {
		return errors.New("it is empty")
	}
	*s.values = append(*s.values, value)
	return nil
}

// completeCrawlers offers the purposes, and then each token with what it is for.
func completeCrawlers(command *cobra.Command, flag string) {
	_ = command.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		names := purposeNames()
		for _, c := range crawler.All() {
			names = append(names, cobra.CompletionWithDesc(c.Token, strings.TrimSuffix(c.Operator+", "+words.Purpose(c), ", ")))
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	})
}
