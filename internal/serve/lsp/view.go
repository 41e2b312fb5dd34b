package lsp

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/serve"
	"twins/internal/support/xslices"
)

// A view is one repository with the unsaved texts in place, and what a check makes of that. Close its files when done.
type view struct {
	check.Verdict

	// addresses holds what the editor calls the open files, by their names.
	addresses map[string]uri.URI
}

func viewOf(top string, open map[uri.URI]document) (_ view, err error) {
	defer serve.Survive(&err)
	v, drafts := view{addresses: map[string]uri.URI{}}, map[string]corpus.Draft{}
	for _, address := range slices.Sorted(maps.Keys(open)) {
		if doc := open[address]; doc.top == top {
			v.addresses[doc.name], drafts[doc.name] = address, corpus.Draft{Text: doc.text}
		}
	}
	work, err := corpus.Open(corpus.Options{Dir: top})
	if err != nil {
		return v, err
	}
	defer work.Close()
	outcome, err := check.Run(work.With(drafts), check.Options{})
	if err != nil {
		return v, err
	}
	v.Verdict, err = outcome.WithoutBaseline()
	return v, err
}

// viewAround returns the view that an open file is part of, and its name there. The name is empty where there is none.
func (s *server) viewAround(address uri.URI) (view, string, error) {
	open, _ := s.documents()
	doc := open[address]
	if doc.name == "" {
		return view{}, "", nil
	}
	v, err := viewOf(doc.top, open)
	return v, doc.name, err
}

func (v view) addressOf(name string) uri.URI {
	info, _ := v.Files.Stat(name)
	return cmp.Or(v.addresses[info.Real], uri.File(v.Files.Git().Path(name)))
}

// locate returns the bytes of a place, or its whole first line where it names none.
func (v view) locate(place intent.Place) protocol.Location {
	text := v.Files.Text(place.Path)
	start, end := place.Start, place.End
	if start >= end || end > len(text) {
		lines := strings.SplitAfter(text, "\n")
		index := min(max(place.Line, 1), len(lines)) - 1
		start = len(strings.Join(lines[:index], ""))
		end = start + len(lines[index])
	}
	end = start + len(strings.TrimRight(text[start:end], "\n"))
	return protocol.Location{URI: v.addressOf(place.Path), Range: rangeOf(text, start, end)}
}

func rangeOf(text string, start, end int) protocol.Range {
	return protocol.Range{Start: positionAfter(text[:start]), End: positionAfter(text[:end])}
}

// positionAfter counts columns in UTF-16, as the protocol does.
func positionAfter(text string) protocol.Position {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return protocol.Position{Line: uint32(strings.Count(text, "\n")), Character: uint32(len(utf16.Encode([]rune(line))))}
}

// References returns the twins of the rule on a line.
func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	v, name, err := s.viewAround(params.TextDocument.URI)
	if name == "" || err != nil {
		return nil, err
	}
	defer v.Files.Close()
	here, twins := serve.TwinsOf(v.Outcome, name, int(params.Position.Line)+1)
	if params.Context.IncludeDeclaration {
		twins = append(here, twins...)
	}
	return xslices.Map(twins, func(twin intent.Record) protocol.Location { return v.locate(twin.Place) }), nil
}
