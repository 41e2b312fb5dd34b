package history

import (
	"slices"
	"sort"
	"time"

	"twins/intent"
	"twins/internal/check"
	"twins/internal/config/baseline"
	"twins/internal/git"
	"twins/internal/secret"
	"twins/internal/topics"
)

// maxStates bounds how many old states are judged in full.
const maxStates = 150

// A Parting says since when a finding holds.
type Parting struct {
	// Finding is the finding's ID.
	Finding string `json:"finding"`
	// Commit has the finding, and its first parent has not. Where that is not known, Unknown says why.
	Commit  string `json:"commit,omitempty"`
	Date    string `json:"date,omitempty"`
	Subject string `json:"subject,omitempty"`
	Unknown string `json:"unknown,omitempty"`
}

// A search judges old states, each once.
type search struct {
	*reading

	options check.Options
	states  map[int]baseline.Known
	// failure is why a state that the current finding needed was not judged.
	failure string
}

func (r *reading) partings(findings []intent.Finding) []Parting {
	s := &search{reading: r, states: map[int]baseline.Known{}}
	s.options.Notes = slices.ContainsFunc(findings, func(f intent.Finding) bool { return f.Severity == intent.Note && isOfFiles(f) })
	partings := make([]Parting, len(findings))
	for i, finding := range findings {
		r.progress("dated", "findings", i, len(findings))
		partings[i] = s.parting(finding)
		partings[i].Finding = finding.ID()
	}
	r.progress("dated", "findings", len(findings), len(findings))
	return partings
}

func isOfFiles(f intent.Finding) bool {
	return f.Topic != topics.Install.Name && f.Kind != intent.Breach
}

func (s *search) parting(finding intent.Finding) Parting {
	head := len(s.line) - 1
	suspects := []int{head}
	for _, cited := range finding.Places {
		for _, v := range s.versionsOf(cited.Place.Path) {
			suspects = append(suspects, v.at)
		}
	}
	if !isOfFiles(finding) || len(suspects) == 1 {
		return Parting{Unknown: "it is not about committed files"}
	}
	s.failure = ""
	holds := func(at int) bool { return slices.ContainsFunc(finding.Keys, s.judge(at).Covers) }
	if !holds(head) && s.failure == "" {
		return Parting{Unknown: "the committed files alone do not show it"}
	}
	slices.Sort(suspects)
	at := start(slices.Compact(suspects), holds)
	switch commit := s.line[at]; {
	case s.failure != "":
		return Parting{Unknown: s.failure}
	case at == 0 && s.cut:
		return Parting{Unknown: "it is already in the oldest commit here, of " + commit.Time.Format(time.DateOnly)}
	default:
		return Parting{Commit: commit.ID, Date: commit.Time.Format(time.DateOnly), Subject: secret.Redact(commit.Header)}
	}
}

// start returns a commit at which something holds and before which it does not, given that it holds at the last suspect.
// It goes back in growing strides, so that of several such commits it tends to find the latest.
func start(suspects []int, holds func(at int) bool) int {
	with, without := len(suspects)-1, -1
	for stride := 1; with-stride >= 0; stride *= 2 {
		if !holds(suspects[with-stride]) {
			without = with - stride
			break
		}
		with -= stride
	}
	with = without + 1 + sort.Search(with-without-1, func(i int) bool { return holds(suspects[without+1+i]) })
	at := suspects[with]
	if at == 0 || !holds(at-1) {
		return at
	}
	// A file that the finding does not cite has brought it about.
	from := 0
	if with > 0 {
		from = suspects[with-1] + 1
	}
	return from + sort.Search(at-1-from, func(i int) bool { return holds(from + i) })
}

func (s *search) judge(at int) baseline.Known {
	if known, ok := s.states[at]; ok {
		return known
	}
	if len(s.states) >= maxStates {
		s.failure = "the search ended at its limit"
		return nil
	}
	state, err := s.work.Commit(s.line[at].ID)
	if err != nil {
		s.failure = err.Error()
		return nil
	}
	if files := s.installed(state.Tracked()); !slices.Equal(files, state.Tracked()) {
		state = s.work.Only(files)
	}
	outcome, err := check.Run(state, s.options)
	switch {
	case err != nil:
		s.failure = "an earlier configuration is faulty: " + err.Error()
		return nil
	case slices.ContainsFunc(outcome.Files.Skipped(), isAbsent):
		s.failure = "this clone lacks earlier files"
		return nil
	}
	s.states[at] = baseline.Of(outcome.Findings)
	return s.states[at]
}

func isAbsent(skip intent.Skip) bool { return skip.Reason == git.ErrNotFetched.Error() }
