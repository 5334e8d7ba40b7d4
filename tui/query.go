package tui

import (
	"cmp"
	"slices"
	"strings"

	"robotsview/internal/launch"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/tui/widget"
)

// A query is what the user has chosen and typed.
type query struct {
	crawler crawler.Crawler
	reading *robots.Reading // nil for the crawler's own
	path    *widget.Field
	example string // the last path that a row made up, which is of no use in another file
	starred []crawler.Crawler

	ring   []crawler.Crawler // those to cycle through in the file ringOf
	ringOf *robots.File

	history  []string
	recalled int // the place in history, which is its length while typing
}

func newQuery(options launch.Options) query {
	return query{crawler: crawler.Default(), reading: options.Reading, path: widget.NewField(options.Path)}
}

// chooseAgents stars the crawlers of --agent, once a file can lend its names.
func (q *query) chooseAgents(agents []string, file *robots.File) intent {
	starred, err := crawler.SelectAll(agents, nil, file)
	if err != nil {
		return inform("No crawler was chosen", "--agent: "+err.Error())
	}
	if len(starred) > 0 {
		q.crawler, q.starred = starred[0], starred
	}
	return nil
}

// A question is a crawler, in the reading to use, and a path as typed. In a
// row, either may be left empty for the query's.
type question struct {
	crawler crawler.Crawler
	path    string
}

func (q *query) question() question { return question{q.crawler.In(q.reading), q.path.Text()} }

// with returns the question with the parts that another one has.
func (q question) with(other question) question {
	if other.crawler.Token != "" {
		q.crawler = other.crawler
	}
	q.path = cmp.Or(other.path, q.path)
	return q
}

// replace takes all of a question, even an empty path, and keeps no history.
func (q *query) replace(asked question) {
	q.path.Set(asked.path)
	q.crawler, q.reading = crawler.Named(asked.crawler.Token), nil
	if asked.crawler.Reading != q.crawler.Reading {
		q.reading = asked.crawler.Reading
	}
}

// adopt makes a question the user's own.
func (q *query) adopt(asked question) {
	if asked.crawler.Token != "" {
		q.crawler = crawler.Named(asked.crawler.Token)
		if q.crawler.In(q.reading).Reading != asked.crawler.Reading {
			q.reading = nil
		}
	}
	if asked.path != "" {
		q.remember()
		q.path.Set(asked.path)
	}
}

// paste replaces the path with a whole URL, unless that is the value of a parameter.
func (q *query) paste(text string, typing bool) {
	isURL := strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
	if typing && !isURL || strings.HasSuffix(q.path.BeforeCursor(), "=") {
		q.path.Insert(text)
	} else {
		q.adopt(question{path: text})
	}
}

func (q *query) remember() {
	if q.path.Text() != "" {
		q.history = append(slices.DeleteFunc(q.history, func(old string) bool { return old == q.path.Text() }), q.path.Text())
	}
	q.recalled = len(q.history)
}

// recall steps through the history. What was being typed joins it first.
func (q *query) recall(step int) {
	if q.recalled >= len(q.history) || q.history[q.recalled] != q.path.Text() {
		q.remember()
		if q.path.Text() != "" {
			q.recalled--
		}
	}
	if to := q.recalled + step; 0 <= to && to < len(q.history) {
		q.recalled = to
		q.path.Set(q.history[to])
	}
}

func indexOf(crawlers []crawler.Crawler, c crawler.Crawler) int {
	return slices.IndexFunc(crawlers, func(other crawler.Crawler) bool { return other.Is(c.Token) })
}

func (q *query) isStarred(c crawler.Crawler) bool { return indexOf(q.starred, c) >= 0 }

func (q *query) toggleStar(c crawler.Crawler) intent {
	if at := indexOf(q.starred, c); at >= 0 {
		q.starred = slices.Delete(slices.Clone(q.starred), at, at+1)
		return nil
	}
	q.starred = append(q.starred, crawler.Named(c.Token))
	return tell("%s is starred. Up and Down in the path field now switch between the starred crawlers.", words.Name(c))
}

// cycleCrawler steps through the starred crawlers. If that leads nowhere, it
// takes those in sight, or else those that a file names and the best known.
func (q *query) cycleCrawler(file *robots.File, inSight []*crawler.Crawler, step int) intent {
	ring := q.starred
	switch {
	case len(ring) > 1 || len(ring) == 1 && !q.isStarred(q.crawler):
	case len(inSight) > 0:
		ring = make([]crawler.Crawler, len(inSight))
		for i, c := range inSight {
			ring[i] = *c
		}
		ring = crawler.Distinct(ring)
	case q.ringOf == file:
		ring = q.ring
	default:
		major := slices.DeleteFunc(crawler.All(), func(c crawler.Crawler) bool { return c.Prominence != crawler.Major })
		ring = crawler.Distinct(slices.Concat([]crawler.Crawler{crawler.Default()}, crawler.NamedIn(file), major, []crawler.Crawler{crawler.Anyone()}))
		q.ring, q.ringOf = ring, file
	}
	at := indexOf(ring, q.crawler)
	if at < 0 && step < 0 {
		at = 0
	}
	q.crawler = crawler.Named(ring[(at+step+len(ring))%len(ring)].Token)
	return nil
}

// cycleReading goes through the readings, and so back to the crawler's own.
func (q *query) cycleReading() {
	readings := robots.Readings()
	q.reading = readings[(slices.Index(readings, q.question().crawler.Reading)+1)%len(readings)]
	if q.reading == q.crawler.Reading {
		q.reading = nil
	}
}

// shown is the question on screen, with its answer.
type shown struct {
	question
	document  *source.Document
	answer    *source.ExplainedResult // nil with a fault, with no file yet, or while concealed
	fault     error                   // in the path as typed
	concealed bool                    // a lesson is asking for this very verdict
	changed   bool                    // the question is new in this update
}

func (s *shown) ask(d *source.Document, asked question, m mode) {
	concealed := m.conceals(asked)
	same := s.path == asked.path && s.crawler.Token == asked.crawler.Token && s.crawler.Reading == asked.crawler.Reading && s.concealed == concealed
	s.changed = false
	if same && s.document == d {
		return
	}
	target, err := resolve(d, asked.path)
	*s = shown{question: asked, document: d, fault: err, concealed: concealed, changed: !same || s.answer == nil}
	if err == nil && !concealed {
		s.answer = d.Ask(asked.crawler, target)
	}
}

// isVerdict reports whether the path on screen is allowed or blocked.
func (s *shown) isVerdict() bool { return s.answer != nil && s.answer.Outcome != source.OtherSite }

// follows reports whether a line is in a group that the crawler on screen follows.
func (s *shown) follows(line int) bool { return s.answer != nil && s.answer.Policy.Follows(line) }

// resolve takes an empty field for the home page.
func resolve(d *source.Document, typed string) (weburl.Target, error) {
	return d.Resolve(cmp.Or(strings.TrimSpace(typed), "/"))
}
