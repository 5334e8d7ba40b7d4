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
	agreed  string // the text that the user has agreed to lose
}

type opened struct {
	document *source.Document
	err      error
}

func (o *opener) open(current *openFile, address source.Address, path string) {
	reader := o.options.Opener
	if address.Name != o.options.Address.Name {
		reader.Site = "" // --site spoke of the first source
	}
	current.failure = nil
	o.job.Start(o.jobs, opening{address, path, current.document().File.Text()}, widget.Pace{Label: "fetching"}, func(ctx context.Context) opened {
		document, err := reader.Read(ctx, address)
		return opened{document, err}
	})
}

// request opens an address, once any edits are saved or given up.
func (o *opener) request(current *openFile, address source.Address, path string) intent {
	return current.beforeLosingEdits(later(func() intent {
		o.open(current, address, path)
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
	case result.err != nil:
		return confirm("It could not be opened", result.err.Error(), option("r", "Retry", later(func() intent { return o.request(current, asked.address, asked.path) })))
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
	return o.request(current, address, "")
}

func (o *opener) openTyped(current *openFile, typed string) intent {
	address, err := source.Locate(typed)
	if err != nil {
		return inform("It could not be opened", err.Error())
	}
	return o.request(current, address, address.Page)
}

func promptForSource(view) intent {
	return promptForName("Open", "a site, the URL of a page, or a file", func(name string) intent { return openSource(name) })
}
