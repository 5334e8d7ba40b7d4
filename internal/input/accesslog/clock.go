package accesslog

import (
	"cmp"
	"strings"
	"time"

	"robotsview/internal/ascii"
)

// A clock reads times. It remembers the last minute, which is nearly always
// that of the next line too, since parsing one is most of the cost of a line.
type clock struct {
	minute, zone string
	start        int64
}

// read returns 0 for a time that it does not know. Without a zone, it is UTC.
func (c *clock) read(text string) int64 {
	secondsAt, layout := len("2006-01-02T15:04:"), "2006-01-02T15:04:"
	if len(text) > 2 && text[2] == '/' {
		secondsAt, layout = len("02/Jan/2006:15:04:"), "02/Jan/2006:15:04:"
	}
	if len(text) < secondsAt+2 || !ascii.IsDigit(text[secondsAt]) || !ascii.IsDigit(text[secondsAt+1]) {
		return 0
	}
	minute, zone := text[:secondsAt], text[secondsAt+2:]
	for zone != "" && (zone[0] == '.' || ascii.IsDigit(zone[0])) {
		zone = zone[1:]
	}
	if minute != c.minute || zone != c.zone {
		offset := strings.Trim(strings.Replace(zone, ":", "", 1), " Z")
		start, err := time.Parse(layout+"05 -0700", strings.Replace(minute, " ", "T", 1)+"00 "+cmp.Or(offset, "+0000"))
		if err != nil {
			return 0
		}
		c.minute, c.zone, c.start = minute, zone, start.Unix()
	}
	return c.start + int64(text[secondsAt]-'0')*10 + int64(text[secondsAt+1]-'0')
}

// sinceEpoch reads a number of seconds, or of any smaller unit, since 1970.
func sinceEpoch(number float64) int64 {
	for number > 1e11 && number < 1e22 {
		number /= 1000
	}
	return int64(number)
}
