//go:build unix

// Bench times whole robotsview processes, and prints the tables of
// docs/performance.md. Run it from the root of the repository:
//
//	go run -C tools ./bench [bulk] [parse] [screen] [large] [cores] [scale] [logs]
//
// It needs GNU time, and for logs gzip and GoAccess. ROBOTSVIEW_TESTDATA must
// name the test data.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// A bench has the built programs and a scratch folder.
type bench struct{ scratch, robotsview, temoto, real string }

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	data := os.Getenv("ROBOTSVIEW_TESTDATA")
	if data == "" {
		log.Fatal("set ROBOTSVIEW_TESTDATA to the absolute path of the test data")
	}
	b := bench{scratch: must(os.MkdirTemp("", "bench")), real: filepath.Join(data, "real", "files")}
	defer os.RemoveAll(b.scratch)
	b.robotsview, b.temoto = b.build("..", "robotsview"), b.build("temoto", "temoto")
	for _, part := range []struct {
		name string
		run  func()
	}{{"bulk", b.bulk}, {"parse", b.parse}, {"screen", b.screen}, {"large", b.large}, {"cores", b.cores}, {"scale", b.scale}, {"logs", b.logs}} {
		if len(os.Args) == 1 || slices.Contains(os.Args, part.name) {
			part.run()
			fmt.Println()
		}
	}
}

func (b bench) build(folder, name string) string {
	path := filepath.Join(b.scratch, name)
	command := exec.Command("go", "build", "-C", folder, "-o", path, ".")
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	must(0, command.Run())
	return path
}

func (b bench) site(name string) string { return filepath.Join(b.real, name+".txt") }

func (b bench) write(name, text string) string {
	path := filepath.Join(b.scratch, name)
	must(0, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// A cost is what one process took.
type cost struct {
	cpu       time.Duration // user and system
	wall      time.Duration
	megabytes float64
}

// measure returns the least cost of some runs, with a file as standard input
// and the output thrown away.
func measure(runs int, input, program string, args ...string) cost {
	least := cost{cpu: time.Hour}
	for range runs {
		file := must(os.Open(input))
		// On Linux a child's peak memory starts from its parent's. GNU time is a small parent.
		report := filepath.Join(os.TempDir(), fmt.Sprint("bench-memory-", os.Getpid()))
		command := exec.Command("/usr/bin/time", append([]string{"-q", "-f", "%M", "-o", report, program}, args...)...)
		command.Stdin = file
		start := time.Now()
		if err := command.Run(); command.ProcessState.ExitCode() > 1 || command.ProcessState.ExitCode() < 0 {
			log.Fatal(program, args, ": ", err)
		}
		wall := time.Since(start)
		file.Close()
		var kilobytes float64
		must(fmt.Sscan(string(must(os.ReadFile(report))), &kilobytes))
		os.Remove(report)
		if cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime(); cpu < least.cpu {
			least = cost{cpu, wall, kilobytes / 1000}
		}
	}
	return least
}
