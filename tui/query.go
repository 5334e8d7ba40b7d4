package tui

import (
	"cmp"
	"slices"
	"strings"

	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// A query is what the user has chosen and typed.
type query struct {
	crawler crawler.Crawler
	reading *robots.Reading // nil for the crawler's own
	path    field
	starred []crawler.Crawler

	history  []string
	recalled int // the place in history, which is its length while typing
}

func newQuery(options Options) query {
	q := query{crawler: crawler.Default(), reading: options.Reading}
	q.path.set(options.Path)
	return q
}

// A question is a crawler, in the reading to use, and a path as typed. In a
// row, either may be left empty for the query's.
type question struct {
	crawler crawler.Crawler
	path    string
}

func (q *query) question() question { return question{q.crawler.In(q.reading), q.path.text} }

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
		q.path.set(asked.path)
	}
}

func (q *query) remember() {
	if q.path.text != "" {
		q.history = append(slices.DeleteFunc(q.history, func(old string) bool { return old == q.path.text }), q.path.text)
	}
	q.recalled = len(q.history)
}

// recall steps through the history. What was being typed joins it first.
func (q *query) recall(step int) {
	if q.recalled >= len(q.history) || q.history[q.recalled] != q.path.text {
		if q.remember(); q.path.text != "" {
			q.recalled--
		}
	}
	if to := q.recalled + step; 0 <= to && to < len(q.history) {
		q.recalled = to
		q.path.set(q.history[to])
	}
}

func indexOf(crawlers []crawler.Crawler, c crawler.Crawler) int {
	return slices.IndexFunc(crawlers, func(other crawler.Crawler) bool { return other.Is(c.Token) })
}

func (q *query) isStarred(c crawler.Crawler) bool { return indexOf(q.starred, c) >= 0 }

func (q *query) toggleStar(c crawler.Crawler) {
	if at := indexOf(q.starred, c); at >= 0 {
		q.starred = slices.Delete(q.starred, at, at+1)
	} else {
		q.starred = append(q.starred, crawler.Named(c.Token))
	}
}

// cycleCrawler steps through the starred crawlers, or if that leads nowhere,
// through those that the file names and the best known.
func (m *Model) cycleCrawler(step int) {
	q := &m.query
	ring := q.starred
	if len(ring) == 0 || len(ring) == 1 && q.isStarred(q.crawler) {
		ring = crawler.NamedIn(m.document.File)
		for _, c := range crawler.All() {
			if c.Prominence == crawler.Major && indexOf(ring, c) < 0 {
				ring = append(ring, c)
			}
		}
		if indexOf(ring[:1], crawler.Default()) < 0 {
			ring = slices.Insert(slices.DeleteFunc(ring, func(c crawler.Crawler) bool { return c.Is(crawler.Default().Token) }), 0, crawler.Default())
		}
		ring = append(ring, crawler.Anyone())
	}
	at := indexOf(ring, q.crawler)
	if at < 0 && step < 0 {
		at = 0
	}
	q.crawler = ring[(at+step+len(ring))%len(ring)]
}

// cycleReading goes through the readings, and so back to the crawler's own.
func (m *Model) cycleReading() {
	q, readings := &m.query, robots.Readings()
	q.reading = readings[(slices.Index(readings, q.question().crawler.Reading)+1)%len(readings)]
	if q.reading == q.crawler.Reading {
		q.reading = nil
	}
}

// shown is the question on screen, with its answer.
type shown struct {
	question
	document *source.Document
	answer   *source.ExplainedResult // nil with a fault, or with no file yet
	fault    error                   // in the path as typed
	changed  bool                    // the question is new in this update
}

// answer asks the query's question, or the one that a list previews.
func (m *Model) answer() {
	asked := m.query.question()
	if preview, ok := m.preview(); ok {
		asked.path = cmp.Or(preview.path, asked.path)
		if preview.crawler.Token != "" {
			asked.crawler = preview.crawler
		}
	}
	old := m.shown
	same := old.path == asked.path && old.crawler.Token == asked.crawler.Token && old.crawler.Reading == asked.crawler.Reading
	if m.shown.changed = false; same && old.document == m.document {
		return
	}
	m.shown = shown{question: asked, document: m.document, changed: !same || old.answer == nil}
	target, err := m.resolve(asked.path)
	if m.shown.fault = err; err == nil && !m.opening.awaited {
		m.shown.answer = m.document.Ask(asked.crawler, target)
	}
}

// resolve takes an empty field for the home page.
func (m *Model) resolve(typed string) (weburl.Target, error) {
	return m.document.Resolve(cmp.Or(strings.TrimSpace(typed), "/"))
}

// answered returns the answer on screen if it is a verdict, and else says why not.
func (m *Model) answered() (*source.ExplainedResult, bool) {
	if a := m.shown.answer; a != nil && a.Outcome != source.OtherSite {
		return a, true
	}
	m.refuse("First type a path that this file governs.")
	return nil, false
}

// confirmPath is Enter in the path field.
func (m *Model) confirmPath() {
	m.query.remember()
	switch a := m.shown.answer; {
	case m.opening.awaited && !m.opening.job.running():
		m.reload()
	case a != nil && a.Outcome == source.OtherSite:
		m.openArgument(string(a.Target.Origin))
	}
}
