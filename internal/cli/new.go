package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"robotsview/internal/output/words"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/internal/starter"
	"robotsview/robots/crawler"
)

func (a *app) newCommand() *cobra.Command {
	var request starter.Request
	var outputFile string
	var purposes []string
	for _, purpose := range crawler.Purposes() {
		purposes = append(purposes, string(purpose))
	}
	command := &cobra.Command{
		Use:   "new",
		Short: "Write a starter file",
		Long:  "Write a starter file that does just what is asked.\n\nThe purposes are " + strings.Join(purposes, ", ") + ".",
		Example: `  robotsview new --block /admin/ --sitemap https://example.com/sitemap.xml
  robotsview new --block-crawler training -o robots.txt`,
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			text, warnings, err := starter.Write(command.Context(), request)
			if err != nil {
				return err
			}
			for _, name := range request.BlockCrawlers {
				if crawler.Set(name) == nil && !crawler.Named(name).Known() {
					a.warn("%s", cmp.Or(words.Hint(crawler.Named(name)), name+" is not a known crawler, or one of the purposes: "+strings.Join(purposes, ", ")))
				}
			}
			for _, warning := range warnings {
				a.warn("%s [%s]", warning.Message, warning.Code)
			}
			if outputFile == "" || outputFile == "-" {
				a.out.print(text)
				return nil
			}
			if err := source.RequireFileName(outputFile); err != nil {
				return err
			}
			if err = safefile.Create(outputFile, text); errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s already exists, and new never overwrites", outputFile)
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&request.Block, "block", nil, "block a `PATH` and all below it (repeatable)")
	flags.StringArrayVar(&request.Allow, "allow", nil, "allow a `PATH` within a blocked one (repeatable)")
	flags.StringArrayVar(&request.BlockCrawlers, "block-crawler", nil, "block the site for a crawler's `NAME`, a purpose or an operator (repeatable)")
	flags.StringArrayVar(&request.Sitemaps, "sitemap", nil, "name a sitemap by its full `URL` (repeatable)")
	flags.StringVarP(&outputFile, "output", "o", "", "write to a new `FILE`")
	complete(command, "block-crawler", append(purposes, crawler.Tokens(crawler.All())...)...)
	return command
}
