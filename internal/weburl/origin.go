package weburl

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/ascii"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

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
	scheme = ascii.Lower(scheme)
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
	} else if name, err := hostNames.ToASCII(host); err == nil && name != "" &&
		!strings.ContainsFunc(name, func(r rune) bool { return !ascii.IsUnreserved(byte(r)) }) {
		return name, nil
	}
	return "", fmt.Errorf("%q is not a host name", host)
}

// fileEndings are last labels that make a name a file's and not a host's.
var fileEndings = strings.Fields(`txt text bak old orig tmp temp draft prod production staging stage backup copy
	csv tsv xml json html htm php asp aspx jsp pdf log gz md conf tpl tmpl template erb j2 js ts
	css png jpg jpeg gif svg webp avif ico doc docx xls xlsx ppt pptx zip mp3 mp4 woff woff2 cgi cfm shtml xhtml rss`)

// privateEndings are top-level domains that are in use, but not in public.
var privateEndings = strings.Fields("example test invalid localhost local internal lan")

// IsSurelyHost reports whether a name that looks like a host cannot well be a
// file's: it has a port, is an address, or ends in a real top-level domain.
func IsSurelyHost(name string) bool {
	origin, err := NewOrigin("any", name)
	host := strings.TrimRight(origin.Host(), ".")
	if err != nil || host == "" {
		return false
	}
	ending := host[strings.LastIndexByte(host, '.')+1:]
	_, isPublic := publicsuffix.PublicSuffix("example." + ending)
	return isPublic || strings.Contains(host, ":") || ascii.IsDigit(ending[0]) || slices.Contains(privateEndings, ending)
}

// LooksLikeHost reports whether the first segment of a name, with no scheme
// before it, is a host with an optional port.
func LooksLikeHost(segment string) bool {
	origin, err := NewOrigin("any", segment)
	if err != nil || segment[0] == '.' {
		return false
	}
	labels := strings.Split(strings.TrimSuffix(origin.Host(), "."), ".")
	_, notAddress := netip.ParseAddr(origin.Host())
	switch {
	case strings.Contains(origin.Host(), ":"), origin.Host() == "localhost", notAddress == nil:
		return true
	case len(labels) == 1, slices.Contains(labels[1:], "txt"), len(labels) == 2 && labels[0] == "robots":
		return false
	default:
		last := labels[len(labels)-1] // in v1.2 or a.b, it is no top-level domain
		return len(last) > 1 && ascii.IsLetter(last[0]) && !LooksLikeFile(origin.Host())
	}
}

// LooksLikeFile reports whether one word, such as guide.pdf, has a file's ending.
func LooksLikeFile(word string) bool {
	dot := strings.LastIndexByte(word, '.')
	return dot > 0 && !strings.ContainsAny(word, " \t") && slices.Contains(fileEndings, word[dot+1:])
}
