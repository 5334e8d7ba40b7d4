package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"robotsview/fetch"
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
	origin  robots.Origin
}

// IsRemote reports whether the file is fetched over HTTP.
func (a Address) IsRemote() bool { return a.url != "" }

// CanReload reports whether the file can be read again.
func (a Address) CanReload() bool { return a.IsRemote() || a.Path != "" }

// Locate works out what a SOURCE argument means, without any request.
func Locate(argument string) (Address, error) {
	u := robots.SplitURL(argument)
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
	if LooksLikeHost(u.Host) {
		if folder, err := os.Stat(u.Host); err == nil && folder.IsDir() {
			return Address{}, fmt.Errorf("%s is both a host and a folder here; write ./%s or https://%[2]s", u.Host, u)
		}
		return remote(u)
	}
	if err == nil {
		argument = filepath.Join(argument, "robots.txt")
		_, err = os.Stat(argument)
	}
	if u.Credentials != "" && strings.Contains(u.Credentials, ":") {
		argument = u.String()
	}
	if errors.Is(err, fs.ErrNotExist) {
		return Address{}, fmt.Errorf("%s: no such file", argument)
	} else if err != nil {
		return Address{}, fmt.Errorf("%s: %w", argument, fetch.Cause(err))
	}
	return Address{Name: argument, Path: argument}, nil
}

// fileEndings are last labels that make a name a file's and not a host's.
var fileEndings = strings.Fields(`txt text bak old orig tmp temp draft prod production staging stage backup copy
	csv tsv xml json html htm php asp aspx jsp pdf log gz md conf tpl tmpl template erb j2 js ts`)

// LooksLikeHost reports whether the first segment of a name, with no scheme
// before it, is a host with an optional port.
func LooksLikeHost(segment string) bool {
	origin, err := robots.NewOrigin("any", segment)
	if err != nil || segment[0] == '.' {
		return false
	}
	labels := strings.Split(origin.Host(), ".")
	switch {
	case strings.Contains(origin.Host(), ":"), origin.Host() == "localhost":
		return true
	case len(labels) == 1, slices.Contains(labels[1:], "txt"), len(labels) == 2 && labels[0] == "robots":
		return false
	default:
		return !LooksLikeFile(origin.Host())
	}
}

// LooksLikeFile reports whether one word, such as guide.pdf, has a file's ending.
func LooksLikeFile(word string) bool {
	dot := strings.LastIndexByte(word, '.')
	return dot > 0 && !strings.ContainsAny(word, " \t") && slices.Contains(fileEndings, word[dot+1:])
}

// ParseSite reads a site's URL or host.
func ParseSite(text string) (robots.Origin, error) { return originOf(robots.SplitURL(text)) }

func originOf(u robots.URL) (robots.Origin, error) {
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
	origin, err := robots.NewOrigin(scheme, u.Host)
	if err != nil {
		return "", fmt.Errorf("not a valid URL: %w", err)
	}
	return origin, nil
}

func remote(u robots.URL) (Address, error) {
	origin, err := originOf(u)
	if err != nil {
		return Address{}, err
	}
	a := Address{origin: origin}
	request := string(robots.NormalizePath(u.Rest))
	if a.urlPath, _, _ = strings.Cut(request, "?"); !strings.HasSuffix(a.urlPath, "/robots.txt") {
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
