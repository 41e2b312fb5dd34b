package liveness

import (
	"path"
	"strings"

	"twins/extract/internal/resolve/search"
	"twins/internal/support/xstrings"
)

// setUp answers what the scripts, settings and docs say about setting up hooks.
type setUp struct{ *search.Index }

// pointsGitAt reports whether something sets core.hooksPath to the folder.
func (s *setUp) pointsGitAt(dir string) bool {
	for found := range s.Hits("core.hookspath") {
		words := strings.Fields(found.After())
		for _, word := range words[:min(2, len(words))] {
			if path.Clean(strings.Trim(word, "\"'`=,;)}\\")) == strings.ToLower(dir) && !strings.Contains(found.Line(), "--global") {
				return true
			}
		}
	}
	return false
}

// grantsRunBit reports whether something runs chmod on hooks, or on the given file.
func (s *setUp) grantsRunBit(name string) bool {
	name = strings.ToLower(name)
	return s.Says(func(found search.Hit) bool {
		line := found.Line()
		return xstrings.Mentions(line, "hook", "husky", path.Base(name), path.Base(path.Dir(name))+"/*") ||
			!found.InProse() && xstrings.Mentions(line, "$", "{}", "(") && xstrings.Mentions(found.Text, path.Base(path.Dir(name)), "hookspath")
	}, "chmod")
}
