package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/fix"
	"twins/internal/report"
	"twins/internal/serve"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
)

// CodeAction offers, for each finding on the lines, what `twins fix` would write, and what it would with --from this file.
func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	if s.isClean(params.TextDocument.URI) { // editors ask at each move of the cursor
		return nil, nil
	}
	v, name, err := s.viewAround(params.TextDocument.URI)
	if name == "" || err != nil {
		return nil, nil // a diagnostic says why
	}
	defer v.Files.Close()
	isAsked := func(cited intent.Citation) bool {
		place := cited.Place
		return serve.Cites(v.Files, place, name) &&
			place.Line <= int(params.Range.End.Line)+1 && int(params.Range.Start.Line) < max(place.Line, place.EndLine)
	}
	var actions []protocol.CommandOrCodeAction
	for _, finding := range v.Findings {
		at := slices.IndexFunc(finding.Places, isAsked)
		if at < 0 {
			continue
		}
		usual := v.mend(ctx, finding, fix.Options{})
		if len(usual) > 0 {
			actions = append(actions, v.action("Mend %s", usual))
		}
		if ours := v.mend(ctx, finding, fix.Options{From: []string{finding.Places[at].Place.Path}}); len(ours) > 0 && !slices.Equal(ours, usual) {
			actions = append(actions, v.action("Make %s follow this file", ours))
		}
	}
	return actions, nil
}

// mend returns the changes that end a finding and start no other, if an editor can make them.
func (v view) mend(ctx context.Context, finding intent.Finding, options fix.Options) []fix.Change {
	result, err := fix.Run(ctx, fix.Job{
		Options: options, Snapshot: v.Files.Snapshot, DryRun: true,
		Wanted: func(other intent.Finding) bool { return other.ID() == finding.ID() },
		Check: func(snapshot *corpus.Snapshot) (fix.State, error) {
			outcome, err := check.Run(snapshot, check.Options{Notes: len(options.From) > 0})
			if err != nil {
				return fix.State{}, err
			}
			return fix.State{Files: outcome.Files, Records: outcome.Facts.Records, Findings: outcome.Findings}, nil
		},
	})
	if err != nil || slices.ContainsFunc(result.Changes, func(change fix.Change) bool { return change.RunBit }) {
		return nil
	}
	return result.Changes
}

func (v view) action(title string, changes []fix.Change) *protocol.CodeAction {
	edits := map[uri.URI][]protocol.TextEdit{}
	for _, change := range changes {
		edits[v.addressOf(change.Path)] = editsOf(change.Before, change.After)
	}
	paths := xslices.Map(changes, func(change fix.Change) string { return report.Plain(change.Path) })
	return &protocol.CodeAction{
		Title: "twins: " + fmt.Sprintf(title, phrase.List(paths)), Kind: new(protocol.CodeActionKindQuickFix), Edit: &protocol.WorkspaceEdit{Changes: edits},
	}
}

// editsOf replaces the lines that differ, so that marks and folds elsewhere stay. Editors write "\n" as the file's own line end.
func editsOf(before, after string) []protocol.TextEdit {
	old, mended := strings.SplitAfter(before, "\n"), strings.SplitAfter(after, "\n")
	start, end := 0, len(before)
	for len(old) > 0 && len(mended) > 0 && old[0] == mended[0] {
		start, old, mended = start+len(old[0]), old[1:], mended[1:]
	}
	for len(old) > 0 && len(mended) > 0 && old[len(old)-1] == mended[len(mended)-1] {
		end, old, mended = end-len(old[len(old)-1]), old[:len(old)-1], mended[:len(mended)-1]
	}
	if len(old) != len(mended) {
		return []protocol.TextEdit{{Range: rangeOf(before, start, end), NewText: strings.Join(mended, "")}}
	}
	var edits []protocol.TextEdit
	for i, line := range old {
		if line != mended[i] {
			edits = append(edits, protocol.TextEdit{
				Range: rangeOf(before, start, start+len(strings.TrimSuffix(line, "\n"))), NewText: strings.TrimSuffix(mended[i], "\n"),
			})
		}
		start += len(line)
	}
	return edits
}
