package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"robotsview/internal/output/report"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/safefile"
	"robotsview/robots"
	"robotsview/robots/amend"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
	"robotsview/tui/widget"
)

// This file has the edits that are made by intent, and proved.

// An amendment is a request, with the path on screen if it is only about that.
type amendment struct {
	amend.Request
	question
	exact robots.Path
	stays bool // the tab in view shows the effect itself
}

// setVerdict asks how much to block or allow, and for whom.
func (f *openFile) setVerdict(v view, allow bool) intent {
	verb := map[bool]string{false: "Block", true: "Allow"}[allow]
	if section, onHeading := sectionAtHand(v); onHeading {
		return f.offerScopes(v, verb, allow, "all of "+section.title+": "+words.Audience(section.crawlers(), 6), section.crawlers(), true)
	}
	c := v.shown.answer.Crawler
	onCrawler := v.focus == inList && v.selected != nil && v.selected.crawler.Token != "" && v.selected.path == ""
	return f.offerScopes(v, verb, allow, words.Name(c), []crawler.Crawler{c}, onCrawler)
}

// A crawlerSection is what the heading of a section of crawlers stands for.
type crawlerSection struct {
	title    string
	crawlers func() []crawler.Crawler
}

func sectionAtHand(v view) (section crawlerSection, ok bool) {
	if v.focus == inList && v.selected != nil {
		section, ok = v.selected.item.(crawlerSection)
	}
	return section, ok
}

func (f *openFile) offerScopes(v view, verb string, allow bool, who string, crawlers []crawler.Crawler, startsEverywhere bool) intent {
	a := v.shown.answer
	path, _, _ := strings.Cut(string(a.Target.Path), "?")
	folder := path[:strings.LastIndexByte(path, '/')+1]
	exact := a.Crawler.Reading.Syntax().ExactPattern(string(a.Target.Path))
	choices := []choice{option("u", "This URL: "+words.Excerpt(string(a.Target.Path), 200), f.offerAudience(v, crawlers, allow, exact, a.Target.Path))}
	if folder != "/" && !strings.ContainsAny(folder, "*$") {
		choices = append(choices, option("f", "This folder: all under "+words.Excerpt(folder, 200), f.offerAudience(v, crawlers, allow, folder, "")))
	}
	if rule := a.Rule; allow && rule != nil && !rule.Allow && rule.Value != folder && !blocksSite(a.Verdict) {
		choices = append(choices, option("r", fmt.Sprintf("All that line %d blocks: %s", rule.Line, words.Excerpt(rule.Value, 200)), f.offerAudience(v, crawlers, allow, rule.Value, "")))
	}
	everywhere, label := amendment{question: v.shown.question}, "Everywhere: the whole site"
	switch isBanned := func(c crawler.Crawler) bool { return blocksSite(c.Policy(v.document.File).Decide("/")) }; {
	case allow && !crawlers[0].IsAnyone() && slices.ContainsFunc(crawlers, isBanned):
		everywhere.Unban, label = crawlers, "Everywhere: lift the ban, and follow the common rules"
	case allow:
		everywhere.Allow, everywhere.For = []string{"/"}, amend.WithFamily(crawlers, v.document.File)
	case crawlers[0].IsAnyone():
		everywhere.Block, everywhere.For = []string{"/"}, crawlers
	default:
		everywhere.Ban = crawlers
	}
	choices = append(choices, option("w", label, f.amend(everywhere)))
	scopes := offer(verb+" what?", []styled.Line{styled.Text(styled.Plain, "For "+who+".")}, append(choices, option("c", "Cancel", nil))...)
	if startsEverywhere {
		scopes.Preselected = len(choices) - 1
	}
	return scopes
}

func blocksSite(verdict robots.Verdict) bool {
	return !verdict.Allowed && (verdict.Rule == nil || strings.Trim(verdict.Rule.Value, "/*") == "")
}

// offerAudience asks only if one crawler shares its group with strangers.
func (f *openFile) offerAudience(v view, crawlers []crawler.Crawler, allow bool, pattern string, exact robots.Path) intent {
	edit := func(whom []crawler.Crawler) intent {
		request := amend.Request{Block: []string{pattern}, For: whom}
		if allow {
			request.Block, request.Allow = nil, request.Block
		}
		return f.amend(amendment{Request: request, question: v.shown.question, exact: exact})
	}
	return later(func() intent {
		family, group := amend.WithFamily(crawlers, v.document.File), amend.GroupOf(crawlers[0], v.document.File)
		isStranger := func(c crawler.Crawler) bool { return indexOf(family, c) < 0 }
		if len(crawlers) > 1 || crawlers[0].IsAnyone() || !slices.ContainsFunc(group, isStranger) {
			return edit(family)
		}
		return confirm("For whom?", words.Name(crawlers[0])+" shares its rules with other crawlers.",
			option("e", "Everyone in the group", edit(group)), option("a", "In a group of its own: "+words.Audience(family, 1), edit(family)))
	})
}

func (f *openFile) tidy(view) intent {
	return f.amend(amendment{Request: amend.Request{Tidy: amend.EveryLine}})
}

func (f *openFile) removeRules(lines []int) intent {
	slices.Sort(lines)
	return f.amend(amendment{Request: amend.Request{Tidy: func(line int) bool {
		_, found := slices.BinarySearch(lines, line)
		return found
	}}})
}

// amend works in the background, and makes the whole change one step of undo.
func (f *openFile) amend(asked amendment) intent {
	return later(func() intent {
		d := f.document()
		asked.stays = asked.Tidy != nil || f.list.name() == pageName
		f.proof.Start(f.jobs, d, widget.Pace{Label: "proving the edit"}, func(ctx context.Context) intent { return asked.carryOut(ctx, d.File) })
		return nil
	})
}

func (a amendment) carryOut(ctx context.Context, file *robots.File) intent {
	result, err := amend.Apply(ctx, file, a.Request)
	account := strings.Join(words.Amendment(a.Request, result, 3), " ")
	// A rule for one URL may have to reach a few more. The message then says so.
	_, fallsShort := errors.AsType[amend.ProofError](err)
	if a.exact != "" && (err == nil && result.File.Text() != file.Text() || fallsShort) && a.crawler.Policy(result.File).Decide(string(a.exact)).Allowed == (a.Allow != nil) {
		comparison := diff.New(file, result.File, diff.Options{Except: a.exact})
		here := comparison.At(a.exact)
		account, err = words.EditEffect(here, comparison.Prove(ctx)), nil
	}
	switch {
	case err != nil:
		return inform("Nothing was changed", "The edit cannot be made: "+err.Error()+".")
	case result.File.Text() == file.Text() && a.Tidy != nil:
		return refuse("No rule here can be removed without changing a verdict for some crawler.")
	case result.File.Text() == file.Text():
		return refuse("%s", cmp.Or(account, "The file already does that."))
	case a.stays:
		return inOrder{setText(result.File.Text()), tell("%s Press u to undo that.", account)}
	default: // in the list, a change would take the question's place, so the source gets the focus
		return inOrder{ask(a.question), setText(result.File.Text()), showTab(changesName), focusOn(inSource), tell("%s", account)}
	}
}

// offerReport writes what the draft changes, for a ticket.
func (f *openFile) offerReport(v view) intent {
	f.proof.Start(f.jobs, v.document, widget.Pace{Label: "writing the report"}, func(ctx context.Context) intent {
		p := changesOf{base: v.base, draft: v.document, reading: v.forced, list: v.urls}.prove(ctx)
		changes := report.Changes{Before: v.base, After: v.document, Comparison: p.comparison, Proof: p.result}
		if v.urls != nil {
			changes.Listed = &p.flips
		}
		ticket := changes.Report()
		ticket.Headline = append(linesOf(styled.Plain, v.urls.caveats()), ticket.Headline...)
		text := ticket.Markdown()
		save := func(path string, typedIn *prompt) intent {
			if err := safefile.Write(path, text); err != nil {
				return typedIn.fail("Not saved", err.Error()+".")
			}
			return inOrder{tell("Saved %s.", path), wrote("Saved the report as " + path + ".")}
		}
		return confirm("Report", "It says in Markdown what the changes do, with the patch.",
			option("y", "Copy it", copyText(text)), option("s", "Save it", promptForNewFile("Save the report as", "report.md", save)))
	})
	return nil
}
