package styled

import "strings"

// Markdown returns the line as Markdown in which outside text cannot act: code,
// and each word with a sign that could start markup, a link or a mention, stands in a code span.
func (l Line) Markdown() string {
	var out, prose strings.Builder
	endProse := func() {
		for i, word := range strings.Split(prose.String(), " ") {
			out.WriteString(strings.Repeat(" ", min(i, 1)) + markdownWord(word))
		}
		prose.Reset()
	}
	for _, s := range l {
		if s.tone != Code {
			prose.WriteString(s.text)
			continue
		}
		endProse()
		if strings.HasSuffix(out.String(), "`") {
			out.WriteByte(' ') // two spans must not touch
		}
		out.WriteString(codeSpan(s.text))
	}
	ended := out.Len()
	endProse()
	if text := out.String(); ended > 0 && strings.HasPrefix(text[ended:], "`") {
		return text[:ended] + " " + text[ended:]
	}
	return out.String()
}

func markdownWord(word string) string {
	core := strings.TrimRight(word, ".,:;")
	if !strings.ContainsAny(core, "\\`*_[]<>|~&#$@/=+{}^") && !strings.Contains(core, "www.") && !strings.HasPrefix(core, "-") && !strings.HasPrefix(core, ":") {
		return word
	}
	return codeSpan(core) + word[len(core):]
}

func codeSpan(text string) string {
	fence := Fence(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Fence returns at least some backquotes, and more than a text has in a row.
func Fence(text string, least int) string {
	fence := strings.Repeat("`", least)
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}
