package tui

import (
	"context"

	"robotsview/internal/draft"
	"robotsview/internal/launch"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/tui/widget"
)

// An opener reads documents in the background. What is on screen stays until
// that succeeds.
type opener struct {
	options launch.Options
	jobs    *widget.Runner
	job     widget.Job[opening, opened]
}

type opening struct {
	address source.Address
	path    string // to ask about once it is open
	retry   *prompt
	agreed  string // the text that the user has agreed to lose
}

type opened struct {
	document *source.Document
	err      error
}

func (o *opener) open(current *openFile, asked opening) {
	reader := o.options.Opener
	address := asked.address
	if address.Name != o.options.Address.Name {
		reader.Site = "" // --site spoke of the first source
	}
	current.failure = nil
	asked.agreed = current.document().File.Text()
	o.job.Start(o.jobs, asked, widget.Pace{Label: "fetching"}, func(ctx context.Context) opened {
		document, err := reader.Read(ctx, address)
		return opened{document, err}
	})
}

// request opens an address, once any edits are saved or given up.
func (o *opener) request(current *openFile, asked opening) intent {
	return current.beforeLosingEdits(later(func() intent {
		o.open(current, asked)
		return nil
	}))
}

func (o *opener) update(current *openFile) intent {
	result, isNew := o.job.Take()
	asked := o.job.Key()
	switch {
	case !isNew:
		return nil
	case result.err != nil && current.awaited:
		current.failure = result.err
		return nil
	case result.err != nil && asked.retry != nil:
		return asked.retry.show(result.err.Error())
	case result.err != nil:
		return confirm("It could not be opened", result.err.Error(), option("r", "Retry", later(func() intent { return o.request(current, asked) })))
	}
	show := inOrder{useDraft{draft.New(result.document)}, ask{path: asked.path}}
	if current.document().File.Text() != asked.agreed {
		return current.beforeLosingEdits(show)
	}
	return show
}

func (o *opener) reload(current *openFile) intent {
	address := current.draft.Stored().Address
	if !address.IsRemote() && !safefile.IsRegular(address.Path) {
		return refuse("There is no file or site to reload this from.")
	}
	return o.request(current, opening{address: address})
}

func (o *opener) openTyped(current *openFile, asked openSource) intent {
	address, err := source.Locate(asked.typed)
	if err != nil {
		return asked.retry.fail("It could not be opened", err.Error())
	}
	return o.request(current, opening{address: address, path: address.Page, retry: asked.retry})
}

func promptForSource(view) intent {
	return (&prompt{title: "Open", placeholder: "a site, the URL of a page, or a file", use: func(name string, p *prompt) intent { return openSource{name, p} }}).show("")
}
