package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"robotsview/robots"
	"robotsview/robots/amend"
)

func (a *app) newCommand() *cobra.Command {
	e := &editor{app: a}
	command := &cobra.Command{
		Use:   "new",
		Short: "Write a starter file",
		Long:  "Write a starter file that does just what is asked.\n\nThe purposes are " + strings.Join(purposeNames(), ", ") + ".",
		Example: `  robotsview new --block /admin/ --sitemap https://example.com/sitemap.xml
  robotsview new --block-crawler training -o robots.txt`,
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			empty := robots.Parse("")
			if err := e.completeRequest(empty); err != nil {
				return err
			}
			result, err := amend.New(command.Context(), e.request)
			if err != nil {
				return err
			}
			e.warnOfNewMistakes(command.Context(), empty, result.File)
			return e.save(result.File.Text())
		},
	}
	e.changeFlags(command)
	return command
}
