package corpus

import (
	"path"
	"slices"
	"strings"
	"sync"

	"twins/internal/git"
	"twins/normalize"
)

// maxRuleDepth bounds what "**" stands for.
const maxRuleDepth = 12

// overlayPatterns holds the parts of the overlay's patterns, by the stem of their first part.
var overlayPatterns = sync.OnceValue(func() map[string][][]string {
	byStem := map[string][][]string{}
	for _, pattern := range slices.Concat(personalFiles, agentFiles) {
		parts := strings.Split(pattern, "/")
		byStem[stem(parts[0])] = append(byStem[stem(parts[0])], parts)
	}
	return byStem
})

func stem(base string) string {
	if dot := strings.LastIndexByte(base, '.'); dot > 0 {
		return base[:dot]
	}
	return base
}

// overlayAround returns the overlay's files that are one of the names or lie below one, also by way of links.
func overlayAround(files store, names ...string) []string {
	var found []string
	for _, name := range names {
		for start := name; start != "."; start = path.Dir(start) {
			for _, parts := range overlayPatterns()[stem(path.Base(start))] {
				if matched, _ := path.Match(parts[0], path.Base(start)); matched {
					found = append(found, slices.DeleteFunc(glob(files, start, parts[1:], nil), func(file string) bool { return !normalize.Within(file, name) })...)
				}
			}
		}
	}
	return found
}

// homePaths returns the known rule files of the home directory, named as they were reached.
func (d *disk) homePaths() []string {
	if !d.withHome {
		return nil
	}
	return knownInHome(d)
}

func knownInHome(files store) []string {
	var found []string
	for _, pattern := range slices.Concat(personalFiles, agentFiles, homeFiles) {
		found = append(found, glob(files, "~", strings.Split(pattern, "/"), nil)...)
	}
	return found
}

// glob returns the files below name that match the parts of a pattern.
// Above holds the real folders that "**" has passed, so that a link back to one of them ends the search.
func glob(files store, name string, parts, above []string) []string {
	info, err := files.stat(name)
	switch {
	case err != nil || info.Dir == (len(parts) == 0):
		return nil
	case len(parts) == 0:
		return []string{name}
	case !strings.Contains(parts[0], "*"):
		return glob(files, name+"/"+parts[0], parts[1:], above)
	case len(above) > maxRuleDepth || slices.Contains(above, info.Real):
		return nil
	}
	var found []string
	for _, entry := range files.list(name) {
		if slices.Contains(git.NeverListed, entry) {
			continue
		}
		rest := parts
		if parts[0] == "**" {
			found = append(found, glob(files, name+"/"+entry, parts, append(slices.Clip(above), info.Real))...)
			rest = parts[1:]
		}
		if matched, _ := path.Match(rest[0], entry); matched {
			found = append(found, glob(files, name+"/"+entry, rest[1:], nil)...)
		}
	}
	return found
}
