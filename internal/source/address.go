package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"robotsview/fetch"
	"robotsview/internal/safefile"
	"robotsview/internal/weburl"
	"robotsview/robots"
)

// Stdin is the name that stands for standard input.
const Stdin = "-"

// An Address is where a robots.txt is. Standard input, and text that comes
// with the program, have only a Name.
type Address struct {
	Name string // for people, without credentials
	Path string // of a local file
	Page string // the page, when the user gave its URL

	url     string // with any credentials
	urlPath string
	origin  weburl.Origin
}

// IsRemote reports whether the file is fetched over HTTP.
func (a Address) IsRemote() bool { return a.url != "" }

// Origin returns the site that serves the file, or "" for a local one.
func (a Address) Origin() weburl.Origin { return a.origin }

// Argument returns what leads to the file again from any folder, without
// credentials. It is empty for standard input and for built-in text.
func (a Address) Argument() string {
	if a.IsRemote() {
		return weburl.Split(a.url).String()
	}
	if path, err := filepath.Abs(a.Path); err == nil && a.Path != "" {
		return path
	}
	return a.Path
}

// RequireFileName refuses a URL where only a local file will do.
func RequireFileName(name string) error {
	if u := weburl.Split(name); u.Scheme != "" || strings.Contains(u.Credentials, ":") {
		return fmt.Errorf("%s is a URL; give the name of a local file", u)
	}
	return nil
}

// Locate works out what a SOURCE argument means, without any request.
func Locate(argument string) (Address, error) {
	u := weburl.Split(argument)
	switch {
	case argument == "":
		return Address{}, errors.New("the source is empty; give a site, a file or -")
	case argument == Stdin:
		return Address{Name: Stdin}, nil
	case u.Scheme != "":
		return remote(u)
	}
	info, err := os.Stat(argument)
	if err == nil && !info.IsDir() {
		return Address{Name: argument, Path: argument}, nil
	}
	if weburl.LooksLikeHost(u.Host) {
		if err == nil {
			return Address{}, fmt.Errorf("%s is both a host and a folder here; write ./%[1]s or https://%[1]s", argument)
		}
		if folder, err := os.Stat(u.Host); err == nil && folder.IsDir() {
			return Address{}, fmt.Errorf("%s is both a host and a folder here; write ./%s or https://%[2]s", u.Host, u)
		}
		return remote(u)
	}
	if err == nil {
		argument = filepath.Join(argument, "robots.txt")
		_, err = os.Stat(argument)
	}
	if strings.Contains(u.Credentials, ":") {
		argument = u.String()
	}
	if errors.Is(err, fs.ErrNotExist) {
		return Address{}, fmt.Errorf("%s: no such file", argument)
	} else if err != nil {
		return Address{}, fmt.Errorf("%s: %w", argument, safefile.Cause(err))
	}
	return Address{Name: argument, Path: argument}, nil
}

// ParseSite reads a site's URL or host.
func ParseSite(text string) (weburl.Origin, error) { return originOf(weburl.Split(text)) }

func originOf(u weburl.URL) (weburl.Origin, error) {
	scheme := strings.ToLower(u.Scheme)
	if scheme == "" {
		scheme = "https"
		if colon := strings.LastIndexByte(u.Host, ':'); fetch.IsLoopback(u.Host) || colon > 0 && fetch.IsLoopback(u.Host[:colon]) {
			scheme = "http"
		}
	}
	if scheme != "http" && scheme != "https" {
		return "", fmt.Errorf("%s: only http and https can be fetched", u)
	}
	origin, err := weburl.NewOrigin(scheme, u.Host)
	if err != nil {
		return "", fmt.Errorf("not a valid URL: %w", err)
	}
	return origin, nil
}

func remote(u weburl.URL) (Address, error) {
	origin, err := originOf(u)
	if err != nil {
		return Address{}, err
	}
	a := Address{origin: origin}
	request := string(robots.NormalizePath(u.Rest))
	a.urlPath, _, _ = strings.Cut(request, "?")
	if !strings.HasSuffix(a.urlPath, "/robots.txt") {
		if u.Rest != "" {
			a.Page = "/" + strings.TrimPrefix(u.Rest, "/")
		}
		request, a.urlPath = "/robots.txt", "/robots.txt"
	}
	a.Name = strings.TrimPrefix(string(origin), "https://") + request
	if u.Credentials != "" {
		u.Credentials += "@"
	}
	a.url = origin.Scheme() + "://" + u.Credentials + origin.Host() + request
	return a, nil
}
