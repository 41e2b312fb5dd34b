package git

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Like write.go, this file holds commands that store objects and run the repository's filters.

// A Capture is a work tree at one moment, with the repositories that lie within it.
type Capture struct {
	// Tree holds the files, whether committed or not.
	Tree string `json:"tree"`
	// Nested holds the trees of submodules and other repositories by path, at any depth.
	Nested map[string]string `json:"nested,omitempty"`
	// Ignored lists the files and folders that git ignored, sorted, the folders with a final slash.
	Ignored []string `json:"ignored,omitempty"`
}

// Listed reports whether a sorted list such as [Capture.Ignored] holds a file, or a folder above it.
func Listed(list []string, name string) bool {
	for at := range len(name) {
		if at == len(name)-1 || name[at] == '/' {
			if _, found := slices.BinarySearch(list, name[:at+1]); found {
				return true
			}
		}
	}
	return false
}

// CaptureAll is [Repo.Capture] for the work tree and every repository that is checked out within it.
func (r *Repo) CaptureAll(ctx context.Context) (Capture, error) {
	tree, err := r.Capture(ctx)
	if err != nil {
		return Capture{}, err
	}
	all := Capture{Tree: tree, Nested: map[string]string{}}
	if all.Ignored, err = r.ignoredNow(ctx); err != nil {
		return Capture{}, err
	}
	dirs, err := r.nested(ctx)
	if err != nil {
		return Capture{}, err
	}
	for _, dir := range dirs {
		repo, err := Open(r.Path(dir), r.Home)
		if err != nil || repo.Top != r.Path(dir) {
			continue // it is not checked out
		}
		inner, err := repo.CaptureAll(ctx)
		if err != nil {
			return Capture{}, fmt.Errorf("%s: %w", dir, err)
		}
		all.Nested[dir] = inner.Tree
		for name, tree := range inner.Nested {
			all.Nested[dir+"/"+name] = tree
		}
		for _, name := range inner.Ignored {
			all.Ignored = append(all.Ignored, dir+"/"+name)
		}
	}
	slices.Sort(all.Ignored)
	return all, nil
}

// ignoredNow lists a folder only where a rule covers it, and not for holding nothing but ignored files.
func (r *Repo) ignoredNow(ctx context.Context) ([]string, error) {
	status, err := r.write(ctx, call{}, "status", "--porcelain", "-z", "--no-renames", "--ignored=matching", "--untracked-files=normal",
		"--ignore-submodules=all")
	var names []string
	for entry := range strings.SplitSeq(status, "\x00") {
		if name, ok := strings.CutPrefix(entry, "!! "); ok {
			names = append(names, name)
		}
	}
	return names, err
}

// nested returns the folders of the submodules, and of the repositories that git does not know.
func (r *Repo) nested(ctx context.Context) ([]string, error) {
	listing, err := r.write(ctx, call{}, "ls-files", "-z", "--stage", "--others", "--exclude-standard")
	var dirs []string
	for entry := range strings.SplitSeq(listing, "\x00") {
		if dir, ok := strings.CutSuffix(entry, "/"); ok {
			dirs = append(dirs, dir)
		} else if mode, dir, _ := strings.Cut(entry, "\t"); strings.HasPrefix(mode, "160000 ") {
			dirs = append(dirs, dir)
		}
	}
	return slices.Compact(dirs), err
}

// DiffAll compares two captures. A repository that only one of them has is a single entry, marked as nested.
func (r *Repo) DiffAll(before, after Capture) (Diff, error) {
	diff, err := r.Diff(before.Tree, after.Tree)
	if err != nil {
		return nil, err
	}
	// Sorted, a repository comes after the one that holds it.
	for _, dir := range slices.Sorted(maps.Keys(after.Nested)) {
		diff = slices.DeleteFunc(diff, func(file FileDiff) bool { return file.Nested && file.Path == dir })
		var inner Diff
		repo, err := Open(r.Path(dir), r.Home)
		if err == nil {
			inner, err = repo.Diff(before.Nested[dir], after.Nested[dir])
		}
		if err != nil { // it is new, or has been cloned afresh
			diff = append(diff, FileDiff{Path: dir, Nested: true})
		}
		for _, file := range inner {
			if file.Path = dir + "/" + file.Path; file.From != "" {
				file.From = dir + "/" + file.From
			}
			diff = append(diff, file)
		}
	}
	return diff, nil
}
