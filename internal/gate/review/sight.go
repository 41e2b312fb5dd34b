package review

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"twins/internal/git"
	"twins/internal/report"
	"twins/internal/secret"
	"twins/internal/support/phrase"
)

// contextLines is how many unchanged lines are shown on each side of a changed one.
const contextLines = 5

// lockFiles are written by programs, and would cost more than all the rest of a change.
var lockFiles = strings.Fields(`package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb go.sum Cargo.lock
	poetry.lock uv.lock Pipfile.lock Gemfile.lock composer.lock flake.lock`)

// IsLockFile reports whether a file, by its name, is a package manager's.
func IsLockFile(name string) bool { return slices.Contains(lockFiles, path.Base(name)) }

// A Sight is what may leave the machine of a change. A reviewer takes nothing else.
type Sight struct {
	// Named holds the files whose content is not shown, and Masked those in which a changed line had a secret.
	Named, Masked []string

	files []shownFile
}

type shownFile struct {
	git.FileDiff

	// withheld says why the file is only named, if it is.
	withheld string
}

// SightOf prepares a change for the reviewer.
func SightOf(diff git.Diff, private Private) Sight {
	var sight Sight
	for _, file := range diff {
		shown := shownFile{FileDiff: file}
		switch {
		case private.covers(file):
			shown.withheld = "may hold secrets"
		case file.Nested:
			shown.withheld = "a repository of its own"
		case file.Binary || IsLockFile(file.Path):
			shown.withheld = "binary or generated"
		}
		if shown.withheld != "" {
			shown.Lines, sight.Named = nil, append(sight.Named, file.Path)
		} else {
			lines, hidesChange := masked(file.Lines)
			if shown.Lines = aroundChanges(lines); hidesChange {
				sight.Masked = append(sight.Masked, file.Path)
			}
		}
		sight.files = append(sight.files, shown)
	}
	return sight
}

// Blind reports whether nothing but names is shown.
func (s Sight) Blind() bool { return len(s.Named) == len(s.files) }

// Gaps says in sentences what the reviewer is not shown. It is empty where that is nothing.
func (s Sight) Gaps() string {
	var text string
	if len(s.Named) > 0 {
		text += " It saw only the names of " + phrase.List(s.Named) + "."
	}
	if len(s.Masked) > 0 {
		text += " What looks like a secret was masked in " + phrase.List(s.Masked) + "."
	}
	return report.Plain(text)
}

// masked masks the old file and the new one as wholes, since what marks a secret may stand far from the change.
func masked(lines []git.DiffLine) (shown []git.DiffLine, hidesChange bool) {
	shown = slices.Clone(lines)
	for _, other := range []byte{'+', '-'} {
		var at []int
		var texts []string
		for i, line := range lines {
			if line.Sign != other {
				at, texts = append(at, i), append(texts, line.Text)
			}
		}
		for n, text := range strings.Split(secret.Redact(strings.Join(texts, "\n")), "\n")[:len(at)] {
			if text != texts[n] {
				shown[at[n]].Text, hidesChange = cmp.Or(text, secret.Mask), hidesChange || lines[at[n]].Sign != ' '
			}
		}
	}
	return shown, hidesChange
}

func aroundChanges(lines []git.DiffLine) []git.DiffLine {
	var kept []git.DiffLine
	for i, line := range lines {
		near := lines[max(0, i-contextLines):min(len(lines), i+contextLines+1)]
		if slices.ContainsFunc(near, func(other git.DiffLine) bool { return other.Sign != ' ' }) {
			kept = append(kept, line)
		}
	}
	return kept
}
