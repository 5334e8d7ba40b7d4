package robots

import (
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// MaxURL is the length in bytes of the longest URL that is accepted.
const MaxURL = 64 << 10

// ErrURLTooLong reports a URL longer than MaxURL.
var ErrURLTooLong = errors.New("the URL is longer than the limit of 64 KiB")

// An Origin is the scheme, host and port that one file governs, spelt so
// that equal origins are equal strings: "https://example.com:8443". The
// empty Origin is unknown.
type Origin string

// Scheme returns the origin's scheme.
func (o Origin) Scheme() string {
	scheme, _, _ := strings.Cut(string(o), "://")
	return scheme
}

// Host returns the origin's host, with its port unless that is the default.
func (o Origin) Host() string {
	_, host, _ := strings.Cut(string(o), "://")
	return host
}

var (
	defaultPorts = map[string]uint64{"http": 80, "https": 443, "ftp": 21}
	// Real hosts have underscores and odd hyphens, which idna.Lookup refuses.
	hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))
)

// NewOrigin returns the origin of a scheme and a host with an optional port.
func NewOrigin(scheme, hostPort string) (Origin, error) {
	scheme = lower(scheme)
	host, port := hostPort, ""
	if colon := strings.LastIndexByte(hostPort, ':'); colon > strings.LastIndexByte(hostPort, ']') {
		host, port = hostPort[:colon], hostPort[colon+1:]
	}
	host, err := normalizeHost(host)
	if err != nil {
		return "", err
	}
	if port != "" {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil {
			return "", errors.New("the port is not a number from 0 to 65535")
		}
		if number != defaultPorts[scheme] {
			host += ":" + strconv.FormatUint(number, 10)
		}
	}
	return Origin(scheme + "://" + host), nil
}

func normalizeHost(host string) (string, error) {
	if host == "" {
		return "", errors.New("the URL has no host")
	}
	if inside, ok := strings.CutPrefix(host, "["); ok {
		if address, err := netip.ParseAddr(strings.TrimSuffix(inside, "]")); err == nil && address.Is6() {
			return "[" + address.String() + "]", nil
		}
	} else if ascii, err := hostNames.ToASCII(host); err == nil && ascii != "" &&
		!strings.ContainsFunc(ascii, func(r rune) bool { return !isUnreserved(byte(r)) }) {
		return ascii, nil
	}
	return "", fmt.Errorf("%q is not a host name", host)
}

// A URL is a web address in its parts, as written.
type URL struct {
	Scheme      string // empty when the text has no "scheme://"
	Credentials string
	Host        string // with its port
	Rest        string // path, query and fragment
}

// SplitURL takes apart text that starts with a scheme or a host. Unlike
// net/url it refuses nothing, as sites really link to paths such as /100%.
func SplitURL(text string) URL {
	var u URL
	if end := strings.Index(text, "://"); end > 0 && isLetter(text[0]) && !strings.ContainsAny(text[:end], "/?#:@= ") {
		u.Scheme, text = text[:end], text[end+len("://"):]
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
	Path   Path
}

// A Resolver turns what people type into targets. It remembers the last
// origin, which in a list is nearly always the next one too, and so is not
// safe for concurrent use.
type Resolver struct {
	Site Origin // the site whose host may be typed without a scheme

	lastStart  string // a scheme and host as written, and the slash after them
	lastOrigin Origin
}

// Resolve reads a URL or a path.
func (r *Resolver) Resolve(given string) (Target, error) {
	text := trimRight(trimLeft(given))
	switch {
	case text == "":
		return Target{}, errors.New("the path is empty; the home page is /")
	case len(text) > MaxURL:
		return Target{}, ErrURLTooLong
	case text[0] == '/':
		return Target{Given: given, Path: NormalizePath(text)}, nil
	case r.lastStart != "" && strings.HasPrefix(text, r.lastStart):
		return Target{Given: given, Origin: r.lastOrigin, Path: NormalizePath(text[len(r.lastStart)-1:])}, nil
	}
	u := SplitURL(text)
	if u.Scheme == "" && (hasLowerPrefix(text, "http:") || hasLowerPrefix(text, "https:")) {
		return Target{}, errors.New("a URL needs // after its scheme")
	}
	scheme := u.Scheme
	if scheme == "" {
		scheme = r.Site.Scheme()
	}
	origin, err := NewOrigin(scheme, u.Host)
	switch {
	case u.Scheme == "" && origin != r.Site && strings.Contains(u.Credentials, ":"):
		return Target{}, errors.New("start a URL with credentials with https://, and a path with /")
	case u.Scheme == "" && (origin == "" || origin != r.Site):
		return Target{Given: given, Path: NormalizePath(text)}, nil
	case err != nil:
		return Target{}, err
	case u.Credentials != "":
		given = u.String()
	default:
		r.lastStart, r.lastOrigin = text[:len(text)-len(u.Rest)]+"/", origin
	}
	return Target{Given: given, Origin: origin, Path: NormalizePath(u.Rest)}, nil
}

// GovernedBy reports whether the file of a site speaks for the target. The
// file of an unknown site speaks for any.
func (t Target) GovernedBy(site Origin) bool {
	return t.Origin == "" || site == "" || t.Origin == site
}
