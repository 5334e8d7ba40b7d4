// Manual writes the manual pages and the shell completions of a release into a folder.
//
//	go run -C tools ./manual ../build
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"robotsview/internal/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manual FOLDER")
	}
	pages, completions := filepath.Join(os.Args[1], "man"), filepath.Join(os.Args[1], "completions")
	root := cli.Commands()
	err := errors.Join(
		os.MkdirAll(pages, 0o755), os.MkdirAll(completions, 0o755),
		root.GenBashCompletionFileV2(filepath.Join(completions, "robotsview.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_robotsview")),
		root.GenFishCompletionFile(filepath.Join(completions, "robotsview.fish"), true),
	)
	root.DisableAutoGenTag = true
	for _, command := range append(root.Commands(), root) {
		err = errors.Join(err, writePage(command, pages))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func writePage(command *cobra.Command, folder string) error {
	// Cobra shows a flag's default after its name, where a reader expects what it takes.
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		isPlain := slices.Contains([]string{"", "[]", "false"}, flag.DefValue) || flag.Name == "user-agent"
		name, usage := pflag.UnquoteUsage(flag)
		if !isPlain {
			usage += " (default " + flag.DefValue + ")"
		}
		flag.Usage, flag.DefValue = strings.ReplaceAll(usage, "*", `\*`), cmp.Or(name, flag.DefValue)
	})
	var page bytes.Buffer
	zipped := gzip.NewWriter(&page)
	if err := errors.Join(doc.GenMan(command, &doc.GenManHeader{Section: "1", Source: "robotsview"}, zipped), zipped.Close()); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, strings.ReplaceAll(command.CommandPath(), " ", "-")+".1.gz"), page.Bytes(), 0o644)
}
