package check

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"twins/internal/config"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/support/textfile"
	"twins/internal/support/xstrings"
)

// What is staged is harmless only if these tables say so. Whatever they do not know is checked in full.
var (
	// productExtensions are those of the product's own code and assets.
	productExtensions = strings.Fields(`
		.c .cc .cpp .cxx .h .hh .hpp .m .mm .cs .fs .go .rs .zig .java .kt .scala .swift .dart .ex .exs .erl .hs .ml .clj
		.lua .php .rb .py .pyi .r .jl .js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro .sql .proto .graphql
		.html .css .scss .sass .less .snap .csv .po .svg .png .jpg .jpeg .gif .webp .avif .ico .pdf
		.woff .woff2 .ttf .otf .mp3 .mp4 .wav`)
	// scriptExtensions are the ones among them in which hooks, guards and tools' settings are written too.
	scriptExtensions = strings.Fields(".js .mjs .cjs .ts .mts .cts .py .rb")
	// toolingWords, anywhere in the path of a script, suggest that it is one of those.
	toolingWords = strings.Fields(`config script tool bin/ ci/ hook guard commit lint prettier preset husky claude agent
		rc. setup nox tasks danger release branch verify check`)
)

// nothingAtStake reports whether the names of the staged files show that the commit cannot bear on a rule.
// It answers no in any doubt, and leaves errors to the full check.
func nothingAtStake(dir string) bool {
	repo, err := git.Open(dir, "")
	if err != nil {
		return false
	}
	changes, err := repo.StagedChanges()
	if err != nil {
		return false
	}
	settings, ok := peekConfig(repo)
	if !ok {
		return false
	}
	var added []string
	for _, change := range changes {
		switch {
		case !isProduct(change.Name) || isNamedIn(settings, change.Name):
			return false
		case change.Before == 0 && change.After == git.Ordinary:
			added = append(added, change.Name)
		case change.Before != git.Ordinary || change.After != git.Ordinary:
			return false // a rule may refer to a file that goes, and a run bit or a link is wiring
		}
	}
	return len(added) == 0 || haveSiblings(repo, added)
}

// isProduct reports whether a file, by its name, is part of what the project makes and not of how it works.
func isProduct(name string) bool {
	name = strings.ToLower(name)
	extension := path.Ext(name)
	if !slices.Contains(productExtensions, extension) || strings.Contains("/"+name, "/.") {
		return false
	}
	return !slices.Contains(scriptExtensions, extension) || strings.Contains(name, "/") &&
		!xstrings.Mentions(name, toolingWords...)
}

// peekConfig reads the configuration without the cost of a snapshot, where it is a plain file or absent.
func peekConfig(repo *git.Repo) (*config.Config, bool) {
	info, err := os.Lstat(repo.Path(config.Path))
	if err != nil || !info.Mode().IsRegular() {
		return &config.Config{}, errors.Is(err, fs.ErrNotExist)
	}
	text, err := textfile.Read(repo.Path(config.Path))
	if err != nil {
		return nil, false
	}
	settings, err := config.Parse(text)
	return settings, err == nil
}

func isNamedIn(settings *config.Config, name string) bool {
	for _, twin := range settings.Twins {
		for _, place := range twin.Places {
			if place.File == name || source.Matches(place.File, name) {
				return true
			}
		}
	}
	for _, truth := range settings.Truth {
		if truth.File == name {
			return true
		}
	}
	return settings.Include.Match(name)
}

// haveSiblings reports whether each new file joins an older one of its type in its folder.
// The first of a type can bring a rule for that language or place into force.
func haveSiblings(repo *git.Repo, added []string) bool {
	files, err := repo.Staged()
	if err != nil {
		return false
	}
	for _, name := range added {
		if !slices.ContainsFunc(files.Below(path.Dir(name)), func(other git.File) bool {
			_, isNew := slices.BinarySearch(added, other.Name)
			return !isNew && path.Ext(other.Name) == path.Ext(name)
		}) {
			return false
		}
	}
	return true
}
