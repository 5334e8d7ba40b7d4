package urllist

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"robotsview/internal/ascii"
	"robotsview/internal/weburl"
	"robotsview/robots"
)

// trim also drops the marks that copying, or joining files, leaves at the ends.
func trim(cell string) string {
	if cell == "" || cell[0] > ' ' && cell[0] < utf8.RuneSelf && cell[len(cell)-1] > ' ' && cell[len(cell)-1] < utf8.RuneSelf {
		return cell
	}
	return strings.Trim(cell, " \t\r\n\v\f\x1a\u00A0\u200B\uFEFF")
}

// A shape is how much a cell looks like a URL.
type shape uint8

const (
	noURL    shape = iota
	relative       // shop/hats, which could as well be a category
	bareHost       // example.com/shop
	certain        // /shop or https://example.com/shop
)

func shapeOf(cell string) shape {
	if strings.HasPrefix(cell, "/") || strings.HasPrefix(cell, "https:") || strings.HasPrefix(cell, "http:") {
		return certain
	}
	u := weburl.Split(cell)
	switch {
	case u.Scheme != "" && u.Scheme == robots.LeadingToken(u.Scheme):
		return certain
	case u.Scheme != "", u.Credentials != "", strings.ContainsAny(u.Host, " \t\"'=,;<("), isPlaceholder(cell), isMediaType(cell):
		return noURL
	case weburl.LooksLikeFile(u.Host):
		return relative
	case weburl.LooksLikeHost(u.Host) && (u.Rest != "" || weburl.IsSurelyHost(u.Host)):
		return bareHost
	case strings.HasPrefix(u.Rest, "/") && strings.ContainsFunc(cell, unicode.IsLetter) && u.Host != "":
		return relative
	default:
		return noURL
	}
}

func isURL(cell string) bool { return shapeOf(trim(cell)) >= bareHost }

// isPlaceholder reports whether a cell stands for no value, or for a sum.
func isPlaceholder(cell string) bool {
	return cell == "" || cell[0] == '(' || strings.HasPrefix(cell, "mailto:") || strings.HasPrefix(cell, "tel:") || strings.HasPrefix(cell, "javascript:") ||
		slices.Contains([]string{"-", "–", "—", "n/a", "#n/a", "na", "none", "null", "total", "totals", "grand total", "other"}, strings.ToLower(cell))
}

func isMediaType(cell string) bool {
	kind, rest, found := strings.Cut(cell, "/")
	subtype, _, _ := strings.Cut(rest, ";")
	return found && slices.Contains([]string{"text", "image", "application", "video", "audio", "font"}, kind) && !strings.Contains(subtype, "/") && !weburl.LooksLikeFile(subtype)
}

// isSlug reports whether a lone word, such as "cart", may well be a path.
func isSlug(cell string) bool {
	return !isPlaceholder(cell) && cell == robots.LeadingToken(cell) && cell == strings.ToLower(cell) && ascii.IsLetter(cell[0])
}

var (
	errNotUTF8  = errors.New(`the URL is not valid UTF-8; save the file as UTF-8 (in a spreadsheet, "CSV UTF-8")`)
	errSpace    = errors.New("there is more than a URL here; separate cells with tabs or commas, and write a space in a URL as %20 or add --column line")
	errSeveral  = errors.New("there is more than a URL here; put each URL on a line of its own")
	errAmidText = errors.New("a URL stands among other text or quotes here; leave the URL alone in its cell")
)

// take handles the cell that should hold a URL. Only a cell whose ends are
// certain may have a space in it.
func (s *sink) take(line int, cell string, maySpace bool) {
	cell = trim(cell)
	switch kind := shapeOf(cell); {
	case kind == noURL && holdsURL(cell):
		s.fault(line, errAmidText)
		return
	case kind == noURL && !isSlug(cell):
		s.skip(line)
		return
	case kind <= relative:
		cell = "/" + cell // its first segment is no host, whatever it looks like
	}
	if !isSimple(cell) {
		if err := checkCell(cell, maySpace); err != nil {
			s.fault(line, err)
			return
		}
	}
	s.emit(line, cell)
}

// holdsURL reports whether text that is no URL has one in it, or a path after a
// bullet, a number or a separator.
func holdsURL(cell string) bool {
	switch {
	case strings.Contains(cell, "://"):
		return true
	case !strings.Contains(cell, "/"):
		return false
	case ascii.IsDigit(cell[0]) && !strings.ContainsAny(cell, ",;|\t"):
		return strings.Contains(cell, " /") // but not a date
	}
	return slices.ContainsFunc(strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(",;|\t", r) }), func(part string) bool {
		return strings.HasPrefix(strings.TrimLeft(part, "\"'<[*-• "), "/") && strings.ContainsFunc(part, unicode.IsLetter)
	})
}

// isSimple is a quick test that most URLs pass: ASCII, with no space or separator.
func isSimple(cell string) bool {
	for ; len(cell) >= 8; cell = cell[8:] {
		if w := ascii.WordAt(cell); w.Outside('!', '{')|w.Equal(',')|w.Equal(';') != 0 {
			return false
		}
	}
	for i := range len(cell) {
		if c := cell[i]; c < '!' || c > '{' || c == ',' || c == ';' {
			return false
		}
	}
	return true
}

func checkCell(cell string, maySpace bool) error {
	if !utf8.ValidString(cell) || strings.ContainsRune(cell, utf8.RuneError) {
		return errNotUTF8
	}
	inQuery := false
	for i := range len(cell) {
		switch c, rest := cell[i], cell[i+1:]; {
		case c == '?':
			inQuery = true
		case c != ' ' && c != '\t' && c != '\n' && c != ',' && c != ';' && c != '|':
		case (strings.HasPrefix(rest, "http://") || strings.HasPrefix(rest, "https://")) && (!inQuery || c <= ' ' || cell[0] != '/'),
			strings.HasPrefix(rest, "/") && cell[0] == '/' && !inQuery && (c == '\n' || !maySpace):
			return errSeveral
		case !maySpace && (c <= ' ' || strings.HasPrefix(rest, `"`) || isMediaType(rest) || !inQuery && weburl.LooksLikeFile(cell[:i]) && strings.Trim(rest, "0123456789") == ""):
			return errSpace
		}
	}
	return nil
}
