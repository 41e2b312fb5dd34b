package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"twins/corpus"
	"twins/intent"
	"twins/internal/config"
	"twins/internal/config/baseline"
	"twins/internal/git"
)

// checkChange reads an earlier state only while some finding may still be new.
func checkChange(request Request, work *corpus.Snapshot, settings *config.Config, recorded baseline.Known) (Verdict, error) {
	after, parents, err := states(request, work)
	if err != nil {
		return Verdict{}, err
	}
	outcome := runUnder(settings, after.Since(parents[0]), Options{Names: true})
	known := []func(intent.Key) bool{recorded.Covers}
	isKnown := func(key intent.Key) bool {
		return slices.ContainsFunc(known, func(covers func(intent.Key) bool) bool { return covers(key) })
	}
	for _, parent := range parents {
		if len(baseline.New(outcome.Findings, isKnown)) == 0 {
			break
		}
		before, err := work.Commit(parent)
		if err != nil {
			return Verdict{}, err
		}
		known = append(known, knownFrom(baseline.Of(runUnder(settings, before.Since(parents[0]), Options{Names: true}).Findings), before, after))
	}
	verdict := keepNew(outcome, isKnown)
	verdict.Parents, verdict.recorded = parents, recorded
	return verdict, nil
}

// states returns the state to judge, and the commits whose differences it inherits.
func states(request Request, work *corpus.Snapshot) (after *corpus.Snapshot, parents []string, err error) {
	repo := work.Git()
	if !request.Staged || !repo.Exists() {
		base, err := MergeBase(work, request.Since)
		return work, []string{base}, err
	}
	head, err := repo.Resolve("HEAD")
	if err != nil && !errors.Is(err, git.ErrNoCommit) {
		return nil, nil, err
	}
	after, err = work.Index()
	return after, append([]string{head}, repo.MergeHeads()...), err
}

// MergeBase returns the commit that --since compares with.
func MergeBase(work *corpus.Snapshot, revision string) (string, error) {
	if !work.Git().Exists() {
		return "", fmt.Errorf("%s: %w, so there is no earlier state to compare with", work.Root(), git.ErrNoRepository)
	}
	return work.Git().MergeBase(revision)
}

// knownFrom says which differences an earlier state had already. Some keys name a folder or a file:
// one that is gone and one that has come are taken for one that has moved.
func knownFrom(known baseline.Known, before, after *corpus.Snapshot) func(intent.Key) bool {
	moved := sync.OnceValue(func() baseline.Known {
		keys := baseline.Known{}
		for key := range known {
			keys[withoutOwnPaths(key, before, after)] = true
		}
		return keys
	})
	return func(key intent.Key) bool {
		return known.Covers(key) || moved().Covers(withoutOwnPaths(key, after, before))
	}
}

// withoutOwnPaths blanks the words of a key that are paths in one state and not in the other.
func withoutOwnPaths(key intent.Key, state, other *corpus.Snapshot) intent.Key {
	words := strings.Split(string(key), " ")
	for i, word := range words {
		if !strings.ContainsAny(word, "./") {
			continue
		}
		_, here := state.Stat(word)
		if _, there := other.Stat(word); here && !there {
			words[i] = "(moved)"
		}
	}
	return intent.Key(strings.Join(words, " "))
}
