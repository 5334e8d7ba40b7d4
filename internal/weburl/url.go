// Package weburl works out what people mean by the URLs, hosts and paths that
// they type, and which site each belongs to.
package weburl

import (
	"cmp"
	"errors"
	"strings"

	"robotsview/internal/ascii"
	"robotsview/robots"
)

// MaxLength is the length in bytes of the longest URL that is accepted.
const MaxLength = 64 << 10

// ErrTooLong reports a URL longer than MaxLength.
var ErrTooLong = errors.New("the URL is longer than the limit of 64 KiB")

// ErrSiteOrPath reports a word such as logo.odd, which may be either.
var ErrSiteOrPath = errors.New("this could be a site or a path; start a site with https://, and a path with /")

// A URL is a web address in its parts, as written.
type URL struct {
	Scheme      string // empty when the text has no "scheme://"
	Credentials string
	Host        string // with its port
	Rest        string // path, query and fragment
}

// Split takes apart text that starts with a scheme or a host. Unlike
// net/url it refuses nothing, as sites really link to paths such as /100%.
func Split(text string) URL {
	var u URL
	if end := strings.Index(text, "://"); end > 0 && ascii.IsLetter(text[0]) && !strings.ContainsAny(text[:end], "/?#:@= ") {
		u.Scheme, text = text[:end], text[end+len("://"):]
	}
	if u.Scheme == "" && isWindowsPath(text) {
		return URL{Host: text[:hostEnd(text)], Rest: text[hostEnd(text):]}
	}
	// A password may hold a slash. Then what seems to be the port is no number.
	from, start := 0, text[:hostEnd(text)]
	if _, port, _ := strings.Cut(start, ":"); !strings.ContainsAny(start, "@[") && strings.Trim(port, "0123456789") != "" {
		from = max(0, strings.LastIndexByte(text, '@'))
	}
	end := from + hostEnd(text[from:])
	text, u.Rest = text[:end], text[end:]
	if at := strings.LastIndexByte(text, '@'); at >= 0 {
		u.Credentials, text = text[:at], text[at+1:]
	}
	u.Host = text
	return u
}

// isWindowsPath keeps the @ in a folder's name from being taken for the end of
// credentials.
func isWindowsPath(text string) bool {
	backslash := strings.IndexByte(text, '\\')
	return backslash >= 0 && !strings.ContainsAny(text[:backslash], ":@") || backslash == 2 && text[1] == ':'
}

func hostEnd(text string) int {
	if end := strings.IndexAny(text, "/?#"); end >= 0 {
		return end
	}
	return len(text)
}

// String returns the URL without its credentials.
func (u URL) String() string {
	if u.Scheme == "" {
		return u.Host + u.Rest
	}
	return u.Scheme + "://" + u.Host + u.Rest
}

// A Target is what a URL or path points to.
type Target struct {
	Given  string // the text, without credentials
	Origin Origin // empty for a bare path
	Path   robots.Path
}

// A Resolver turns what people type into targets. It remembers the last
// origin, which in a list is nearly always the next one too, and so is not
// safe for concurrent use.
type Resolver struct {
	Site Origin // it lends its scheme to a host that is typed without one

	lastStart  string // a scheme and host as written, and the slash after them
	lastOrigin Origin
}

// Resolve reads a URL or a path. Both example.com/shop and shop are /shop, and
// example.com is that site's home page.
func (r *Resolver) Resolve(given string) (Target, error) {
	text := ascii.TrimRight(ascii.TrimLeft(given))
	switch {
	case text == "":
		return Target{}, errors.New("the path is empty; the home page is /")
	case len(text) > MaxLength:
		return Target{}, ErrTooLong
	case text[0] == '/':
		return Target{Given: given, Path: robots.NormalizePath(text)}, nil
	case r.lastStart != "" && strings.HasPrefix(text, r.lastStart):
		return Target{Given: given, Origin: r.lastOrigin, Path: robots.NormalizePath(text[len(r.lastStart)-1:])}, nil
	}
	u := Split(text)
	if u.Scheme == "" && (ascii.HasLowerPrefix(text, "http:") || ascii.HasLowerPrefix(text, "https:")) {
		return Target{}, errors.New("a URL needs // after its scheme")
	}
	origin, err := NewOrigin(cmp.Or(u.Scheme, r.Site.Scheme(), "https"), u.Host)
	isOwn := origin != "" && origin == r.Site
	isHost := u.Scheme != "" || isOwn || LooksLikeHost(u.Host)
	switch {
	case isHost && !isOwn && u.Scheme == "" && !strings.HasPrefix(u.Rest, "/") && !IsSurelyHost(u.Host):
		return Target{}, ErrSiteOrPath
	case !isHost && strings.Contains(u.Credentials, ":"):
		return Target{}, errors.New("start a URL with credentials with https://, and a path with /")
	case !isHost:
		return Target{Given: given, Path: robots.NormalizePath(text)}, nil
	case err != nil:
		return Target{}, err
	case u.Credentials != "":
		given = u.String()
	default:
		r.lastStart, r.lastOrigin = text[:len(text)-len(u.Rest)]+"/", origin
	}
	return Target{Given: given, Origin: origin, Path: robots.NormalizePath(u.Rest)}, nil
}

// GovernedBy reports whether the file of a site speaks for the target. The
// file of an unknown site speaks for any.
func (t Target) GovernedBy(site Origin) bool {
	return t.Origin == "" || site == "" || t.Origin == site
}
