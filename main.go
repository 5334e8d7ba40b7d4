// Robotsview is a terminal explorer for robots.txt.
package main

import (
	"os"

	"robotsview/internal/cli"
	"robotsview/tui"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr, tui.Run)) }
