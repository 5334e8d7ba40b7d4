package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"robotsview/internal/launch"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/overview"
	"robotsview/internal/source"
)

func (a *app) exploreCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "robotsview [SOURCE [PATH]]",
		Short: "Explore a robots.txt: which rule wins, for which crawler, and why",
		Long: `Explore a robots.txt: which rule wins, for which crawler, and why.

SOURCE is a site, the URL of a page, a file, a folder, or - for standard input.
With none, the explorer opens a small example.`,
		Example: `  robotsview example.com
  robotsview https://example.com/shop/hats?sort=price -a bingbot
  robotsview public/robots.txt --urls search-console.csv`,
		Args:                       cobra.ArbitraryArgs,
		SuggestionsMinimumDistance: 2,
		RunE:                       a.explore,
	}
	a.questionFlags(command, "Googlebot")
	a.sourceFlags(command, "json")
	a.listFlags(command)
	a.allSitesFlag(command)
	command.Flags().Var(single{&a.flags.against}, "against", "in Changes, show the difference from another `SOURCE`")
	return command
}

func (a *app) explore(command *cobra.Command, args []string) error {
	interactive := a.out.terminal && a.flags.format == "text"
	if interactive && slices.Contains(a.flags.urls, source.Stdin) && isTerminal(a.stdin) {
		return usage(command, "--urls - needs a pipe, as the explorer reads its keys from the terminal")
	}
	options := launch.Options{
		Opener: a.opener(), Agents: a.flags.given.agents, Reading: a.flags.reading,
		Lists: a.flags.urls, ListOptions: a.listOptions(""), Sitemaps: a.flags.sitemaps,
	}
	against := a.flags.against
	if err := a.flags.bindHeaders(append([]string{against}, args[:min(1, len(args))]...), args[min(1, len(args)):]); err != nil {
		return err
	}
	if len(args) == 0 {
		if !interactive || against != "" {
			return usage(command, "give a SOURCE: a site or a file")
		}
		return a.explorer(options)
	}
	address, err := source.Locate(args[0])
	if meant := command.SuggestionsFor(args[0]); err != nil && len(meant) > 0 {
		return fmt.Errorf("%w; did you mean robotsview %s?", err, meant[0])
	} else if err != nil {
		return err
	}
	if len(args) > 2 {
		return usage(command, "the explorer takes one PATH, and robotsview check takes many")
	}
	if err := stdinOnce(command, append([]string{args[0], against}, a.flags.urls...)...); err != nil {
		return err
	}
	if !interactive {
		if a.flags.hasList() || against != "" {
			return usage(command, "without a terminal, robotsview check reads lists, and robotsview diff compares files")
		}
		return a.printScreen(command.Context(), args)
	}
	if len(args) > 1 {
		options.Path = args[1]
	}
	if against != "" {
		if options.Against, err = options.Opener.Open(command.Context(), against); err != nil {
			return fmt.Errorf("--against: %w", err)
		}
	}
	// Only a server is slow enough to wait for on screen.
	options.Address = address
	if !address.IsRemote() {
		if options.Document, err = options.Opener.Read(command.Context(), address); err != nil {
			return err
		}
	}
	return a.explorer(options)
}

// printScreen is the explorer's screen as plain text.
func (a *app) printScreen(ctx context.Context, args []string) error {
	d, err := a.openAsked(ctx, args[0], args[1:]...)
	if err != nil {
		return err
	}
	target, err := a.oneTarget(d, args[1:])
	if err != nil {
		return err
	}
	crawlers := a.askedCrawlers()
	if a.flags.format == "json" {
		for _, c := range crawlers {
			a.printJSONResult(d, c, target)
		}
		return nil
	}
	a.out.println(words.Heading(d)...)
	view := d.File.View(crawlers[0].Reading)
	a.out.println(nil)
	site := overview.NewSite(ctx, d, a.flags.reading)
	for i := range view.Groups {
		group := &view.Groups[i]
		effect := words.GroupEffect(group, site.GroupAccess(group, view.Reading))
		a.out.println(styled.Join(styled.Textf(styled.Dim, "line %-5d ", group.First), words.GroupAgents(group).Add(styled.Plain, ": "), effect))
	}
	for _, sitemap := range view.Sitemaps {
		a.out.println(styled.Textf(styled.Dim, "line %-5d Sitemap: %s", sitemap.Line, sitemap.Value))
	}
	for _, c := range crawlers {
		answer := d.Ask(c, target)
		a.out.println(nil, words.Question(answer))
		a.out.println(words.Explanation(answer, a.out.width)...)
	}
	return nil
}
