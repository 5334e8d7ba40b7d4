package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/traffic"
)

// A logReader is one run of the logs command.
type logReader struct {
	*app
	since    string
	verify   bool
	document *source.Document
	tally    *traffic.Tally
}

func (a *app) logsCommand() *cobra.Command {
	l := &logReader{app: a}
	command := &cobra.Command{
		Use:   "logs SOURCE FILE...",
		Short: "Show what each crawler really fetched, from access logs",
		Long: `Show what each crawler really fetched, from a server's access logs: how many of its
requests the file forbids, and what it got when it asked for robots.txt.

Exits 0 whatever the logs show, and 2 if there is no sure answer.`,
		Example: `  robotsview logs example.com /var/log/nginx/access.log*
  robotsview logs draft.txt access.log -a training --since 7d
  robotsview logs example.com access.log -a Googlebot --verify`,
		Args: arguments(2, -1),
		RunE: l.run,
	}
	a.questionFlags(command, "all")
	a.sourceFlags(command, "json", "csv", "markdown")
	command.Flags().Var(single{&l.since}, "since", "count only requests from a `TIME` on: 2026-03-02, 2026-03-02T10:00 (UTC), 24h or 7d")
	command.Flags().BoolVar(&l.verify, "verify", false, "check by DNS that requests are from the crawlers that they name")
	return command
}

// parseSince reads a date, a time, or a length of time before now.
func parseSince(text string, now time.Time) (time.Time, error) {
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if since, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return since, nil
		}
	}
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil && strings.HasSuffix(text, "d") {
		return now.AddDate(0, 0, -int(days)), nil
	}
	if length, err := time.ParseDuration(text); err == nil && length > 0 {
		return now.Add(-length), nil
	}
	return time.Time{}, errors.New("--since takes a date such as 2026-03-02, a time such as 2026-03-02T10:00, or a length such as 24h or 7d")
}

func (l *logReader) run(command *cobra.Command, args []string) (err error) {
	options := traffic.Options{Reading: l.flags.reading}
	if l.since != "" {
		if options.Since, err = parseSince(l.since, time.Now()); err != nil {
			return usage(command, "%v", err)
		}
	}
	if l.verify {
		options.Verifier = traffic.NewVerifier(net.DefaultResolver, min(l.flags.client.Timeout, 5*time.Second))
	}
	if err := stdinOnce(command, args...); err != nil {
		return err
	}
	ctx := command.Context()
	if l.document, err = l.openAsked(ctx, args[0], args[1:]...); err != nil {
		return err
	}
	options.Crawlers = l.flags.crawlers
	l.tally = traffic.NewTally(l.document, options)
	if err := l.read(ctx, args[1:]); err != nil {
		return err
	}
	if err := l.refusal(); err != nil {
		return err
	}
	if untimed := l.tally.Untimed; untimed > 0 {
		l.fail(fmt.Errorf("--since: %s left out, for having no time that can be read", words.Count(untimed, "request")))
	}
	if l.tally.Requests > 0 || l.status != unsure {
		l.print()
	}
	return nil
}

func (l *logReader) read(ctx context.Context, files []string) error {
	debug.SetMemoryLimit(64 << 20) // near that, garbage is collected sooner
	options := l.listOptions(l.document.Site)
	options.OnlyLogs = true
	lists, err := urllist.Open(ctx, files, nil, options)
	if err != nil {
		return err
	}
	return scanLists(ctx, l.app, lists, true, func(rows iter.Seq[*urllist.Row]) *traffic.Batch { return l.tally.Read(ctx, rows) }, func(b *traffic.Batch) error {
		l.tally.Add(b)
		return nil
	})
}

// refusal returns why the logs cannot answer the question, or nil.
func (l *logReader) refusal() error {
	switch t := l.tally; {
	case l.document.Site == "" && (len(t.Hosts.First(2)) > 1 || t.Hosts.Approximate):
		return fmt.Errorf("the logs have several hosts (%s), and a robots.txt is for only one; name it with --site", words.TopList(&t.Hosts, 0, 5))
	case t.Requests+t.TooOld+t.Untimed == 0 && t.OtherHosts > 0:
		return fmt.Errorf("no request is for %s, but only for %s; if this file is for that host, name it with --site", l.document.Site.Host(), words.TopList(&t.Hosts, 0, 5))
	default:
		return nil
	}
}
