package check

import (
	"path"
	"slices"
	"strings"
	"sync"

	"twins/corpus"
	"twins/intent"
	"twins/internal/config/baseline"
	"twins/internal/support/xslices"
)

// knownFrom says which of today's differences an earlier state had already. Some keys name a folder or a file,
// so one that has ended and one that has come are the same where they differ only in paths that went and came.
func knownFrom(known baseline.Known, before *corpus.Snapshot, after *Outcome) func(intent.Key) bool {
	came := sync.OnceValue(func() []string { return ownPaths(after.Files.Snapshot, before) })
	ended := sync.OnceValue(func() baseline.Known {
		keys, went := baseline.Known{}, ownPaths(before, after.Files.Snapshot)
		for _, key := range known.Without(baseline.Of(after.Findings)) {
			keys[withoutPaths(key, went)] = true
		}
		return keys
	})
	return func(key intent.Key) bool {
		return known.Covers(key) || len(ended()) > 0 && ended().Covers(withoutPaths(key, came()))
	}
}

// ownPaths returns the files that only one state has, and their folders with a final slash, the longest first.
func ownPaths(state, other *corpus.Snapshot) []string {
	var own []string
	for _, name := range state.Paths() {
		if _, shared := slices.BinarySearch(other.Paths(), name); shared {
			continue
		}
		own = append(own, name)
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			own = append(own, dir+"/")
		}
	}
	own = xslices.Set(own)
	slices.SortStableFunc(own, func(a, b string) int { return len(b) - len(a) })
	return own
}

func withoutPaths(key intent.Key, paths []string) intent.Key {
	text := string(key) + " "
	for _, name := range paths {
		if !strings.HasSuffix(name, "/") {
			text = strings.ReplaceAll(text, " "+name+"#", " #")
			name += " "
		}
		text = strings.ReplaceAll(text, " "+name, " ")
	}
	return intent.Key(strings.Join(strings.Fields(text), " "))
}
