package robots

import (
	"strings"

	"robotsview/robots/internal/match"
)

// A Path is a path and query as a crawler would request it. [NormalizePath]
// makes one from any text.
type Path string

// NormalizePath returns the path and query that a crawler requests for a URL or
// a path. It drops any scheme, host and fragment, adds a missing first slash,
// resolves dot segments, and percent-encodes spaces, control bytes and all that
// is not ASCII. It leaves everything else as it is, since crawlers do.
func NormalizePath(urlOrPath string) Path {
	if urlOrPath != "" && urlOrPath[0] != '/' {
		urlOrPath = withoutOrigin(urlOrPath)
	}
	return Path(match.Normalize(urlOrPath))
}

func withoutOrigin(text string) string {
	scheme, rest, isURL := strings.Cut(text, "://")
	if !isURL || strings.ContainsAny(scheme, "/?#=") {
		return text
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		return rest[end:]
	}
	return "/"
}
