package gocode

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"twins/intent"
	"twins/internal/code"
	"twins/internal/config/policy"
	"twins/internal/source"
)

// AllPackages is the pattern for all Go packages under a folder.
const AllPackages = "./..."

// A ignorer applies ignore comments to functions, and keeps track of those that it has had no use for.
type ignorer struct {
	all, unused policy.Ignores
}

func (c *ignorer) ignored(kind intent.Kind, topic intent.Topic, f code.Excerpt) bool {
	alone := []intent.Finding{{Kind: kind, Topic: topic, Places: []intent.Citation{{Record: intent.Record{Place: withDoc(f)}}}}}
	c.unused = c.unused.Unused(alone)
	return len(c.all.Filter(alone)) == 0
}

func withDoc(f code.Excerpt) intent.Place {
	place := f.Place
	place.Line = f.DocLine
	return place
}

// confirmUnused returns the comments that have no use under any flags either. A run that does not
// see the whole module cannot tell, since a comment may speak of a twin anywhere in it.
func confirmUnused(ctx context.Context, request Request, files *source.Files, unused policy.Ignores) (policy.Ignores, error) {
	if len(unused) == 0 || request.Since != "" || !slices.Equal(request.Load.Patterns, []string{AllPackages}) {
		return nil, nil
	}
	if _, err := os.Stat(filepath.Join(request.Load.Dir, "go.mod")); err != nil {
		return nil, nil //nolint:nilerr // this is not the top of a module
	}
	request.Load.Tests = true
	program, err := code.Load(ctx, request.Load)
	if err != nil || len(program.Broken) > 0 {
		return nil, err
	}
	comments := ignorer{all: unused, unused: unused}
	code.Analyze(program, code.Options{
		Loose: true, Trivial: true, Generated: true, Ignored: comments.ignored,
		// What this run reads is no part of the report.
		Locate:  locator(source.Configured(files.Snapshot, files.Config), program),
		Changed: func(f code.Excerpt) bool { return unused.Touch(withDoc(f)) },
	})
	return comments.unused, nil
}
