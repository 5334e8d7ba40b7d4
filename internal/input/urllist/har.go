package urllist

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"robotsview/internal/input/textfile"
)

// maxHAREntry is the size of the largest request of a HAR file, with its response.
const maxHAREntry = 16 << 20

// openHAR reads the requests that a browser recorded, one at a time.
func openHAR(text *textfile.Text, o Options) (*list, error) {
	limited := &meter{Reader: text, limit: maxHAREntry}
	decoder := json.NewDecoder(limited)
	if !enterField(decoder, "log") || !enterField(decoder, "entries") {
		return nil, errors.New("this is JSON, but not a HAR file or a log; give one URL a line, a table or a sitemap")
	}
	return &list{Report: Report{Form: "a HAR file"}, read: func(each func(batch) bool) error {
		found := entries(each)
		defer found.flush()
		_, err := decoder.Token()
		for number := 1; err == nil && decoder.More() && !found.stopped; number++ {
			var recorded struct{ Request struct{ URL string } }
			limited.taken = 0
			err = decoder.Decode(&recorded)
			// Such as data: and blob: URLs are no requests to a server.
			if url := recorded.Request.URL; strings.HasPrefix(url, "http") && o.seen.isNew(url) {
				found.add(entry{number, url}, len(url))
			}
		}
		if err == nil && !found.stopped {
			_, err = decoder.Token()
		}
		if err != nil {
			return fmt.Errorf("the HAR file breaks off or is damaged: %w", err)
		}
		return nil
	}}, nil
}

// enterField reads the start of an object, up to the value of one field.
func enterField(decoder *json.Decoder, name string) bool {
	if start, _ := decoder.Token(); start != json.Delim('{') {
		return false
	}
	for decoder.More() {
		if key, _ := decoder.Token(); key == name {
			return true
		}
		if decoder.Decode(new(json.RawMessage)) != nil {
			return false
		}
	}
	return false
}
