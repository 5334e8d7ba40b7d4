// Release builds an archive for each system, in dist at the root of the
// repository, with a file of checksums:
//
//	go run -C tools ./release 1.2.3
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const root = ".."

var targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: release VERSION")
	}
	if err := release(strings.TrimPrefix(os.Args[1], "v"), filepath.Join(root, "dist")); err != nil {
		log.Fatal(err)
	}
}

func release(version, dist string) error {
	if err := os.MkdirAll(dist, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		name, data, err := build(version, system, processor)
		if err == nil {
			err = os.WriteFile(filepath.Join(dist, name), data, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println("dist/" + name)
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

// build returns the name and the bytes of one archive.
func build(version, system, processor string) (name string, _ []byte, _ error) {
	folder, err := os.MkdirTemp("", "release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(folder)
	command := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X robotsview/internal/cli.version="+version, "-o", folder, ".")
	command.Dir, command.Stderr = root, os.Stderr
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	if err := errors.Join(command.Run(), copyManual(folder)); err != nil {
		return "", nil, err
	}
	var archive bytes.Buffer
	name = fmt.Sprintf("robotsview_%s_%s_%s", version, system, processor)
	if system == "windows" {
		name, err = name+".zip", pack(zip.NewWriter(&archive), folder)
	} else {
		zipped := gzip.NewWriter(&archive)
		name, err = name+".tar.gz", errors.Join(pack(tar.NewWriter(zipped), folder), zipped.Close())
	}
	return name, archive.Bytes(), err
}

func copyManual(folder string) error {
	for _, name := range []string{"README.md", "LICENSE", "CHANGELOG.md"} {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), data, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return os.CopyFS(filepath.Join(folder, "docs"), os.DirFS(filepath.Join(root, "docs")))
}

type archiver interface {
	AddFS(fs.FS) error
	io.Closer
}

func pack(archive archiver, folder string) error {
	return errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close())
}
