package robots

import "strings"

// A Path is a path and query as a crawler would request it. [NormalizePath]
// makes one from any text.
type Path string

// NormalizePath drops the fragment, adds a missing first slash, resolves dot
// segments, and percent-encodes spaces, control bytes and all that is not
// ASCII. It leaves everything else as it is, since crawlers do.
func NormalizePath(text string) Path {
	text = text[:indexOrEnd(text, '#')]
	if !strings.HasPrefix(text, "/") {
		text = "/" + text
	}
	if encodedInPath.index(text) == len(text) && !strings.Contains(text, "/.") {
		return Path(text)
	}
	text = encode(text, &encodedInPath)
	if queryAt := indexOrEnd(text, '?'); strings.Contains(text[:queryAt], "/.") || strings.Contains(text[:queryAt], "/%2E") {
		text = resolveDots(text[:queryAt]) + text[queryAt:]
	}
	return Path(text)
}

// resolveDots differs from path.Clean in keeping empty segments and a last slash.
func resolveDots(path string) string {
	var kept []string
	isFolder := false
	for segment := range strings.SplitSeq(path[1:], "/") {
		dots := strings.ReplaceAll(segment, "%2E", ".")
		if isFolder = dots == "." || dots == ".."; !isFolder {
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
