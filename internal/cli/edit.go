package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/amend"
	"robotsview/robots/crawler"
	"robotsview/robots/lint"
)

// An editor is one run of the edit or the new command.
type editor struct {
	*app
	request     amend.Request
	ban, unban  []string
	tidy, write bool
	output      string
}

func purposeNames() (names []string) {
	for _, purpose := range crawler.Purposes() {
		names = append(names, string(purpose))
	}
	return names
}

// changeFlags declares the flags that edit and new have in common.
func (e *editor) changeFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&e.request.Block, "block", nil, "block a `PATH` and all below it (repeatable)")
	flags.StringArrayVar(&e.request.Allow, "allow", nil, "allow a `PATH` and all below it (repeatable)")
	flags.StringArrayVar(&e.ban, "block-crawler", nil, "block the site for a crawler's `NAME`, a purpose or an operator (repeatable)")
	flags.StringArrayVar(&e.request.Sitemaps, "sitemap", nil, "name a sitemap by its full `URL` (repeatable)")
	flags.VarP(single{&e.output}, "output", "o", "write to a new `FILE`, or with - to standard output")
	completeCrawlers(command, "block-crawler")
}

func (a *app) editCommand() *cobra.Command {
	e := &editor{app: a}
	command := &cobra.Command{
		Use:   "edit SOURCE",
		Short: "Change a file by saying what it should do, with proof",
		Long: `Change a file by saying what it should do. It prints the patch, once it has proved
that the asked verdicts hold and that no other changes.

The purposes are ` + strings.Join(purposeNames(), ", ") + `.

Exits 0 if that is proved, and 2 if not. Then nothing is written.`,
		Example: `  robotsview edit example.com --block-crawler training
  robotsview edit robots.txt --block /drafts/ --allow /drafts/public/ --write
  robotsview edit robots.txt --tidy -o tidy.txt`,
		Args: arguments(1, 1),
		RunE: e.edit,
	}
	e.changeFlags(command)
	a.sourceFlags(command)
	flags := command.Flags()
	flags.StringArrayVar(&e.unban, "allow-crawler", nil, "lift the ban on a crawler's `NAME`, a purpose or an operator (repeatable)")
	flags.StringArrayVarP(&a.flags.given.agents, "agent", "a", nil, "make --block and --allow hold only for a crawler's `NAME`, a purpose or an operator (repeatable)")
	flags.BoolVar(&e.tidy, "tidy", false, "remove the rules that change no verdict")
	flags.BoolVar(&e.write, "write", false, "save the change in the local file")
	completeCrawlers(command, "allow-crawler")
	completeCrawlers(command, "agent")
	return command
}

func (e *editor) edit(command *cobra.Command, args []string) error {
	switch paths := len(e.request.Block) + len(e.request.Allow); {
	case paths+len(e.ban)+len(e.unban)+len(e.request.Sitemaps) == 0 && !e.tidy:
		return usage(command, "say what to change, for example --block-crawler training")
	case paths == 0 && len(e.flags.given.agents) > 0:
		return usage(command, "-a goes with --block or --allow")
	case e.write && e.output != "":
		return usage(command, "give --write or -o, not both")
	}
	d, err := e.openAsked(command.Context(), args[0])
	switch {
	case err != nil:
		return err
	case !d.File.Reliable():
		return errors.New("nothing was changed, because there is no robots.txt to rely on")
	case e.write && d.Address.Path == "":
		return fmt.Errorf("%s: --write needs a local file; save it with -o FILE", d.Address.Name)
	}
	if err := e.completeRequest(d.File); err != nil {
		return err
	}
	result, err := amend.Apply(command.Context(), d.File, e.request)
	if err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	e.warnOfNewMistakes(command.Context(), d.File, result.File)
	return e.deliver(d, result)
}

// completeRequest works out whom the names mean. One that is given by itself is an
// exception to a purpose or an operator of the opposite flag.
func (e *editor) completeRequest(file *robots.File) (err error) {
	if e.request.Ban, err = e.resolve(e.ban, e.unban, file); err != nil {
		return err
	}
	if e.tidy {
		e.request.Tidy = amend.EveryLine
	}
	e.request.For = e.flags.crawlers
	for _, c := range e.request.For {
		if c.Is("all") || c.Is("everyone") {
			return fmt.Errorf("no crawler is called %s; for every crawler, leave -a out", c.Token)
		}
		if words.Hint(c) == "" && !c.IsAnyone() {
			e.warnIfUnknown(c, file)
		}
	}
	e.request.Unban, err = e.resolve(e.unban, e.ban, file)
	return err
}

func (e *editor) resolve(names, opposite []string, file *robots.File) ([]crawler.Crawler, error) {
	crawlers, err := amend.Crawlers(names, file)
	for _, name := range names {
		if err == nil && crawler.Set(name) == nil {
			e.warnIfUnknown(crawler.Named(name), file)
		}
	}
	return slices.DeleteFunc(crawlers, func(c crawler.Crawler) bool {
		return slices.ContainsFunc(opposite, c.Is) && !slices.ContainsFunc(names, c.Is)
	}), err
}

func (e *editor) warnIfUnknown(c crawler.Crawler, file *robots.File) {
	if !c.Known() && !c.Is(c.Policy(file).Token) {
		e.warn("%s", cmp.Or(words.Hint(c), c.Token+" is not a known crawler, or one of the purposes: "+strings.Join(purposeNames(), ", ")))
	}
}

// warnOfNewMistakes names the harm that a request itself may do, such as blocking the whole site.
func (e *editor) warnOfNewMistakes(ctx context.Context, before, after *robots.File) {
	known := map[string]int{}
	for _, f := range lint.Harms(ctx, before) {
		known[f.Code]++
	}
	for _, f := range lint.Harms(ctx, after) {
		known[f.Code]--
		if known[f.Code] < 0 {
			e.warn("%s [%s]", f.Message, f.Code)
		}
	}
}

func (e *editor) deliver(d *source.Document, result amend.Result) error {
	text, account := result.File.Text(), words.Amendment(e.request, result, math.MaxInt16)
	isSame := text == d.File.Text()
	if isSame {
		account = append([]string{"Nothing changes."}, account...)
	} else {
		account = append(account, "Proved: no other verdict changes.")
	}
	if e.tidy {
		account = append(account, "A rule that is a mistake stays. robotsview lint finds those, and fixes some with --fix.")
	}
	if e.output == source.Stdin {
		e.warn("%s", strings.Join(account, " "))
		return e.save(text)
	}
	if !isSame {
		e.printPatch(d, d.Edited(result.File))
	}
	for _, sentence := range account {
		e.out.say(styled.Text(styled.Plain, sentence), 2)
	}
	var err error
	switch {
	case e.output != "":
		err = e.save(text)
	case isSame:
		return nil
	case e.write:
		err = writeOver(d, text)
	default:
		e.warn("%s: not written; add --write for a local file, or -o FILE", d.Address.Name)
		return nil
	}
	if err == nil {
		e.warn("saved %s", cmp.Or(e.output, d.Address.Name))
	}
	return err
}

// save writes to the new file of -o, or else to standard output.
func (e *editor) save(text string) error {
	if e.output == "" || e.output == source.Stdin {
		if e.out.terminal {
			text = safe.Lines(text)
		}
		e.out.print(text)
		return nil
	}
	if err := source.RequireFileName(e.output); err != nil {
		return err
	}
	err := safefile.Create(e.output, text)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and -o never overwrites", e.output)
	}
	return err
}
