package match

import (
	"strings"

	"robotsview/internal/ascii"
)

// Normalize does the work of robots.NormalizePath, for a path without a host.
func Normalize(text string) string {
	if isNormal(text) {
		return text
	}
	text = text[:ascii.IndexOrEnd(text, '#')]
	if !strings.HasPrefix(text, "/") {
		text = "/" + text
	}
	text = encode(text, &encodedInPath)
	queryAt := ascii.IndexOrEnd(text, '?')
	if path := text[:queryAt]; strings.Contains(path, "/.") || strings.Contains(path, "/%2E") {
		return resolveDots(path) + text[queryAt:]
	}
	return text
}

// isNormal is a quick test that most paths pass. It takes eight bytes at a
// time, since bulk checks ask it of every URL.
func isNormal(path string) bool {
	if path == "" || path[0] != '/' {
		return false
	}
	rest := path
	for ; len(rest) >= 8; rest = rest[7:] { // words overlap, so that no "/." is split
		w := ascii.WordAt(rest)
		if w.Outside('!', '~')|w.Equal('#')|w.Equal('%')|w.Equal('/')<<8&w.Equal('.') != 0 {
			return false
		}
	}
	for i := range len(rest) {
		if encodedInPath[rest[i]] || rest[i] == '#' || rest[i] == '.' && i > 0 && rest[i-1] == '/' {
			return false
		}
	}
	return true
}

// resolveDots differs from path.Clean in keeping empty segments and a last slash.
func resolveDots(path string) string {
	var kept []string
	isFolder := false
	for segment := range strings.SplitSeq(path[1:], "/") {
		dots := strings.ReplaceAll(segment, "%2E", ".")
		isFolder = dots == "." || dots == ".."
		if !isFolder {
			kept = append(kept, segment)
		} else if dots == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
	}
	if isFolder {
		kept = append(kept, "")
	}
	return "/" + strings.Join(kept, "/")
}
