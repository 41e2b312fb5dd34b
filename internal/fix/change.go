package fix

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"

	"twins/corpus"
	"twins/internal/fix/relist"
	"twins/internal/secret"
	"twins/internal/source"
	"twins/internal/support/textfile"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
)

// A Change is the effect of edits on one file.
type Change struct {
	Path          string
	Before, After string
	RunBit        bool
	// Personal marks a file whose commands may hold credentials, and Store one in which any word may be one.
	Personal, Store bool
	Prose           bool
}

// Paths returns the files that the plan changes.
func (p Plan) Paths() []string {
	var paths []string
	for _, edit := range p.Edits {
		paths = append(paths, edit.Path)
	}
	return slices.Compact(paths)
}

// meets reports whether two edits of one file overlap or touch, so that their order would matter.
func (e Edit) meets(other Edit) bool {
	return e.RunBit || other.RunBit || e.Start <= other.End && other.Start <= e.End
}

// changesOf returns what steps do to each file. Their edits must not meet.
func changesOf(steps []Step, files *source.Files) (map[string]Change, error) {
	var edits []Edit
	for _, step := range steps {
		edits = append(edits, step.Plan.Edits...)
	}
	changes := map[string]Change{}
	for _, ofFile := range xslices.GroupBy(edits, func(e Edit) string { return e.Path }) {
		name := ofFile[0].Path
		text, err := files.Read(name)
		if err != nil {
			return nil, err
		}
		changes[name] = Change{
			Path: name, Before: text, RunBit: ofFile[0].RunBit,
			After:    relist.Apply(text, xslices.Map(ofFile, func(e Edit) relist.Splice { return relist.Splice{Span: e.Span, Text: e.Text} })),
			Personal: files.Personal(name), Store: secret.IsStore(name), Prose: markup.IsProse(name),
		}
	}
	return changes, nil
}

// write stores the changes of one step, all or none.
func write(snapshot *corpus.Snapshot, changes []Change) error {
	var undos []func() error
	for _, change := range changes {
		undo, err := change.store(snapshot.Git().Path(change.Path))
		if err != nil {
			err = fmt.Errorf("%s: %w", change.Path, err)
			for i, undo := range undos {
				if failure := undo(); failure != nil {
					err = fmt.Errorf("%w; %s stays changed: %w", err, changes[i].Path, failure)
				}
			}
			return err
		}
		undos = append(undos, undo)
	}
	return nil
}

// store writes the text or the mode: no plan changes both of one file.
func (c Change) store(path string) (undo func() error, err error) {
	if !c.RunBit {
		return func() error { return textfile.Replace(path, c.After, c.Before) }, textfile.Replace(path, c.Before, c.After)
	}
	if runtime.GOOS == "windows" {
		return nil, errors.New("only git keeps run bits on Windows; use git add --chmod=+x")
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, textfile.Cause(err)
	}
	if text, err := textfile.Read(path); err != nil || text != c.Before {
		return nil, textfile.ErrChanged
	}
	return func() error { return os.Chmod(path, info.Mode()) }, textfile.Cause(os.Chmod(path, runnable(info.Mode())))
}

// runnable lets all who may read a file run it.
func runnable(mode fs.FileMode) fs.FileMode { return mode | mode&0o444>>2 }
