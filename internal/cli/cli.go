// Package cli is the command line: one file for each command.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"robotsview/internal/input/urllist"
	"robotsview/internal/launch"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
)

// version is set by the release build.
var version string

// programVersion falls back to the version that Go takes from git.
func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return cmp.Or(version, "dev")
}

// status is an exit status. A higher one outranks a lower.
type status int

const (
	yes    status = iota // as expected, clean, the same
	no                   // not as expected, findings, differs
	unsure               // no sure answer
)

// An app is one run of the program.
type app struct {
	flags    commonFlags
	explorer launch.Explorer
	stdin    io.Reader
	out      *output
	err      *output
	status   status
	caveats  []string          // what a reader of a report must know first
	lists    []string          // how each list was read
	failures []string          // the first few reasons why there is no sure answer
	secrets  *strings.Replacer // takes the command line's passwords out of a message
}

// Main runs the program and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer, explorer launch.Explorer) int {
	// A list makes much short-lived garbage beside a tiny heap, so the usual pace
	// would spend a quarter of the time on collecting it.
	debug.SetGCPercent(300)
	defer urllist.RemoveTemporaryFiles()
	a := &app{explorer: explorer, stdin: stdin, out: newOutput(stdout), err: newOutput(stderr), secrets: secretsIn(args)}
	root := a.command()
	root.SetArgs(args)
	root.SetOut(a.out)
	root.SetErr(a.err)

	err := root.ExecuteContext(context.Background())
	if writeErr := a.out.Flush(); errors.Is(writeErr, syscall.EPIPE) {
		return int(unsure)
	} else if writeErr != nil {
		err = fmt.Errorf("cannot write the results: %w", writeErr)
	}
	if err != nil {
		a.fail(err)
	}
	_ = a.err.Flush() // there is nowhere left to report that
	return int(a.status)
}

// Commands returns them all, for the manual pages and the completions of a release.
func Commands() *cobra.Command { return new(app).command() }

func (a *app) command() *cobra.Command {
	root := a.exploreCommand()
	root.AddCommand(a.overviewCommand(), a.checkCommand(), a.crawlersCommand(), a.lintCommand(), a.diffCommand(), a.logsCommand(), a.editCommand(), a.learnCommand(), a.newCommand())
	root.Version, root.SilenceErrors, root.SilenceUsage = programVersion(), true, true
	root.SetVersionTemplate("robotsview {{.Version}}\n")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
			return usage(command, "--%s: %v", invalid.GetFlag().Name, invalid.Unwrap()) // without the value, which may hold a password
		}
		return usage(command, "%v", err)
	})
	return root
}

// secretsIn covers the messages that repeat an argument, where a URL was given
// in the place of something else.
func secretsIn(args []string) *strings.Replacer {
	var pairs []string
	for _, argument := range args {
		if strings.HasPrefix(argument, "-") {
			_, argument, _ = strings.Cut(argument, "=")
		}
		if u := weburl.Split(argument); u.Credentials != "" && u.Scheme != "" || strings.Contains(u.Credentials, ":") {
			quoted := strconv.Quote(u.Credentials)
			pairs = append(pairs, u.Credentials+"@", "", quoted[1:len(quoted)-1]+"@", "")
		}
	}
	return strings.NewReplacer(pairs...)
}

func usage(command *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%s; see %s --help", fmt.Sprintf(format, args...), command.CommandPath())
}

// arguments accepts from least to most of them; most is -1 for any number.
func arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return usage(command, "usage: %s", strings.TrimSuffix(command.UseLine(), " [flags]"))
		}
		return nil
	}
}

func (a *app) raise(s status) { a.status = max(a.status, s) }

// warn writes to stderr, after the results so far.
func (a *app) warn(format string, args ...any) {
	_ = a.out.Flush() // the error stays, and Main reports it
	a.err.clearProgress()
	a.err.println(styled.Text(styled.Dim, "robotsview: ").Add(styled.Plain, a.secrets.Replace(fmt.Sprintf(format, args...))))
	_ = a.err.Flush()
}

// fail reports why there is no sure answer, and lets the command go on.
func (a *app) fail(err error) {
	a.warn("%v", err)
	a.raise(unsure)
	if len(a.failures) < 10 {
		a.failures = append(a.failures, a.secrets.Replace(err.Error()))
	}
}

// open reads a SOURCE, and says what is amiss with it.
func (a *app) open(ctx context.Context, argument string) (*source.Document, error) {
	d, err := a.opener().Open(ctx, argument)
	if err != nil {
		return nil, err
	}
	for _, problem := range words.Problems(d) {
		a.warn("%s: %s", d.Address.Name, problem.Sentence)
	}
	if !d.File.Reliable() {
		a.raise(unsure)
	}
	return d, nil
}

// openAsked is open for a command that puts questions to one SOURCE.
func (a *app) openAsked(ctx context.Context, argument string, pages ...string) (*source.Document, error) {
	if err := a.flags.bindHeaders([]string{argument}, pages); err != nil {
		return nil, err
	}
	d, err := a.open(ctx, argument)
	if err != nil {
		return nil, err
	}
	return d, a.selectCrawlers(d.File)
}

func (a *app) opener() source.Opener {
	return source.Opener{Client: &a.flags.client, Stdin: a.stdin, Site: a.flags.site}
}

// stdinOnce refuses to read two things from standard input.
func stdinOnce(command *cobra.Command, names ...string) error {
	if first := slices.Index(names, source.Stdin); first >= 0 && slices.Contains(names[first+1:], source.Stdin) {
		return usage(command, "only one input can be standard input")
	}
	return nil
}

// openInput opens a local file, or standard input.
func (a *app) openInput(name string) (io.ReadCloser, error) {
	if name == source.Stdin {
		return io.NopCloser(a.stdin), nil
	}
	return os.Open(name)
}
