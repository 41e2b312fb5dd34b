package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"twins/internal/git"
	"twins/internal/serve"
	"twins/internal/support/phrase"
	"twins/internal/support/textfile"
	"twins/internal/support/xslices"
)

// namesFiles tells the arguments of `twins check FILE...` from those of a sweep, whose pattern may match a stray file.
func namesFiles(paths []string) bool {
	files, folders := 0, 0
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			folders++
		} else if err == nil {
			files++
		}
	}
	return files > 0 && folders < 2
}

// targetOfFiles returns the one repository that the files lie in, and their names there.
// With user, a file of the home directory that is in no repository counts towards the current one.
func targetOfFiles(paths []string, user bool) (target, []string, error) {
	var tops, names []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil {
			return target{}, nil, fmt.Errorf("%s: %w", path, textfile.Cause(err))
		} else if info.IsDir() {
			return target{}, nil, fmt.Errorf("%s is a folder; name either files or folders", path)
		}
		if name, isUsers := usersName(path); user && isUsers {
			names = append(names, name)
			continue
		}
		repo, name, err := serve.Locate(path, ".")
		if err != nil {
			return target{}, nil, err
		}
		tops, names = append(tops, repo.Top), append(names, name)
	}
	if tops = xslices.Set(tops); len(tops) > 1 {
		return target{}, nil, fmt.Errorf("the files lie in several repositories: %s", phrase.List(tops))
	}
	return targetOf(tops, user), names, nil
}

// usersName returns the name that a file has in the home directory, as seen from the current repository.
func usersName(path string) (name string, isUsers bool) {
	home, _ := os.UserHomeDir() // the check says it if there is none
	repo, err := git.Open(".", home)
	if err != nil {
		return "", false
	}
	absolute, _ := filepath.Abs(path)
	name = repo.Name(absolute)
	return name, strings.HasPrefix(name, "~/.")
}
