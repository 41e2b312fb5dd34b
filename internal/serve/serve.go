// Package serve holds what the front ends for agents and editors share: which repository a file belongs to, and what
// stands in it. The front ends are the packages below it. None of them changes a file of the repository.
package serve

import (
	"fmt"
	"path/filepath"
	"slices"

	"twins/intent"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/support/xslices"
)

// Locate returns the repository that a file lies in, and the file's name there, after links.
// Outside git, that is the folder around if it holds the file, and else the file's own.
func Locate(file, around string) (repo *git.Repo, name string, err error) {
	if file, err = filepath.Abs(file); err == nil {
		file, err = filepath.EvalSymlinks(file)
	}
	if err == nil {
		repo, err = git.Open(filepath.Dir(file), "")
	}
	if err != nil {
		return nil, "", err
	}
	if !repo.Exists() {
		if outer, err := git.Open(around, ""); err == nil && !source.Outside(outer.Name(file)) {
			repo = outer
		}
	}
	return repo, repo.Name(file), nil
}

// Cites reports whether a place lies in the file that has the given name after links.
func Cites(files *source.Files, place intent.Place, name string) bool {
	info, _ := files.Stat(place.Path)
	return place.Path == name || info.Real == name
}

// Citing returns the findings that cite one of the files, which are named after links.
func Citing(files *source.Files, findings []intent.Finding, names ...string) []intent.Finding {
	return xslices.Filter(findings, func(finding intent.Finding) bool {
		return slices.ContainsFunc(finding.Places, func(cited intent.Citation) bool {
			return slices.ContainsFunc(names, func(name string) bool { return Cites(files, cited.Place, name) })
		})
	})
}

// Survive turns a panic into an error, so that a bug costs one request. Defer it.
func Survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a bug in twins stopped this: %v", cause)
	}
}
