// Package gocode runs `twins code` under a project's settings, ignore comments and baseline.
package gocode

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/code"
	"twins/internal/code/load"
	"twins/internal/config"
	"twins/internal/config/policy"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/match"
)

// A Request says which Go functions to compare, and how.
type Request struct {
	Load    load.Options
	Compare code.Options
	// Since keeps the findings that involve a function changed since the merge base with this revision.
	Since string
}

// A Verdict holds the findings of `twins code` that are not in the baseline.
type Verdict struct {
	check.Verdict
	Result code.Result
}

// Check judges Go packages as `twins code` does.
func Check(ctx context.Context, request Request) (Verdict, error) {
	outcome, result, err := Run(ctx, request)
	if err != nil {
		return Verdict{}, err
	}
	verdict, err := outcome.WithoutBaseline()
	return Verdict{verdict, result}, err
}

// Run compares Go functions under the project's settings and ignores, but without its baseline.
func Run(ctx context.Context, request Request) (*check.Outcome, code.Result, error) {
	work, err := corpus.Open(corpus.Options{Dir: filepath.Clean(request.Load.Dir)})
	if err != nil {
		return nil, code.Result{}, err
	}
	defer work.Close()
	settings, err := config.Load(work)
	if err != nil {
		return nil, code.Result{}, err
	}
	options := request.Compare
	if options.Changed, err = changedSince(work, request.Since); err != nil {
		return nil, code.Result{}, err
	}
	program, err := code.Load(ctx, request.Load)
	if err != nil {
		return nil, code.Result{}, err
	}
	files := source.Configured(work, settings)
	options.Locate = locator(files, program)
	if len(program.Files) == 0 && len(program.Broken) > 0 {
		return nil, code.Result{}, errors.New("no package compiles: " + skipOf(files, program.Broken[0]).String())
	}

	ignores := policy.IgnoresOf(files)
	comments := ignorer{all: ignores, unused: ignores.OnCode()}
	options.Ignored = comments.ignored
	result := code.Analyze(program, options)
	unused, err := confirmUnused(ctx, request, files, comments.unused)
	if err != nil {
		return nil, code.Result{}, err
	}
	findings := slices.Concat(result.Findings, match.Findings(ignores.Faults(unused)))
	similar := func() [][2]intent.Place {
		return xslices.Map(result.Similar(math.MaxInt), func(p code.Pair) [2]intent.Place { return [2]intent.Place{p.A.Place, p.B.Place} })
	}
	return &check.Outcome{Files: files, Findings: policy.Rate(settings, findings), SimilarFunctions: similar}, result, nil
}

// locator reads the files that are not excluded and notes the broken packages. It returns the way to a function's text.
func locator(files *source.Files, program *load.Program) func(*load.Function) (code.Excerpt, bool) {
	for _, failure := range program.Broken {
		if skip := skipOf(files, failure); !files.Config.Exclude.Match(skip.Path) {
			files.Skip(skip)
		}
	}
	opened := map[string]*source.File{}
	for _, path := range program.Files {
		name := nameOf(files, path)
		if filepath.IsAbs(name) {
			files.Skip(intent.Skip{Path: name, Reason: "it lies outside the repository", Broken: true})
		} else if !files.Config.Exclude.Match(name) {
			opened[path], _ = files.Open(name)
		}
	}
	return func(f *load.Function) (code.Excerpt, bool) { return excerptOf(f, opened[f.Path]) }
}

// nameOf turns a path from the go command, which may lead through links, into one from the repository's top.
func nameOf(files *source.Files, path string) string {
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(dir, filepath.Base(path))
	}
	return files.Git().Name(path)
}

func skipOf(files *source.Files, failure load.Failure) intent.Skip {
	return intent.Skip{
		Path: nameOf(files, failure.Path), Line: failure.Line, Broken: true,
		Reason: "package " + failure.Package + " does not compile: " + failure.Cause,
	}
}

// excerptOf goes by lines, since the text of a source.File has no carriage returns.
func excerptOf(f *load.Function, file *source.File) (code.Excerpt, bool) {
	if file == nil {
		return code.Excerpt{}, false
	}
	span := intent.Span{Start: file.LineStart(f.Line), End: file.LineStart(f.EndLine + 1)}
	text := strings.TrimRight(file.Text[span.Start:span.End], "\n")
	span.End = span.Start + len(text)
	return code.Excerpt{Name: f.Package.Name() + "." + f.Name, Place: file.Place(span), Source: text, DocLine: f.DocLine}, true
}

// changedSince returns a test for functions whose text was not in their file then, or nil without a revision.
func changedSince(work *corpus.Snapshot, revision string) (func(code.Excerpt) bool, error) {
	if revision == "" {
		return nil, nil
	}
	base, err := check.MergeBase(work, revision)
	if err != nil {
		return nil, err
	}
	before, err := work.Commit(base)
	if err != nil {
		return nil, err
	}
	var path, text string
	return func(f code.Excerpt) bool {
		if f.Place.Path != path {
			path = f.Place.Path
			text, _ = before.Read(path) // a file that cannot be read is new
		}
		return !strings.Contains(text, f.Source)
	}, nil
}
