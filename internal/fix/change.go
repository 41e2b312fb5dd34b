package fix

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"

	"twins/corpus"
	"twins/internal/secret"
	"twins/internal/source"
	"twins/internal/support/textfile"
)

// A Change is the effect of edits on one file.
type Change struct {
	Path          string
	Before, After string
	RunBit        bool
	// Private marks a file in which any word may be a credential, and Advice one that is prose or a template.
	Private, Advice bool
}

// Paths returns the files that the plan changes.
func (p Plan) Paths() []string {
	var paths []string
	for _, edit := range p.Edits {
		paths = append(paths, edit.Path)
	}
	return slices.Compact(paths)
}

func (p Plan) changes(files *source.Files) ([]Change, error) {
	var changes []Change
	for _, name := range p.Paths() {
		text, err := files.Read(name)
		if err != nil {
			return nil, err
		}
		change := Change{Path: name, Before: text, After: text, Private: files.Personal(name) || secret.IsStore(name), Advice: p.Truth != nil}
		for _, edit := range slices.Backward(p.Edits) {
			if edit.Path == name {
				change.After = change.After[:edit.Start] + edit.Text + change.After[edit.End:]
				change.RunBit = change.RunBit || edit.RunBit
			}
		}
		changes = append(changes, change)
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
