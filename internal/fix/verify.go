package fix

import (
	"errors"
	"fmt"
	"slices"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// A startedError holds a finding that a step would start.
type startedError struct{ intent.Finding }

func (e startedError) Error() string {
	return fmt.Sprintf("afterwards, %s (%s)", e.Title, e.Places[0].Place)
}

// verify returns for each step why it fails, or nil. A step has to end its finding and start none,
// and not because something can no longer be read.
func verify(steps []Step, before, after State) []error {
	failures := make([]error, len(steps))
	// blame fails the steps that may have caused something: the suspects, or all where there is none.
	blame := func(err error, isSuspect func(Step) bool) {
		anySuspect := slices.ContainsFunc(steps, isSuspect)
		for i, step := range steps {
			if failures[i] == nil && (!anySuspect || isSuspect(step)) {
				failures[i] = err
			}
		}
	}
	for _, skip := range newlyBroken(before.Files.Skipped(), after.Files.Skipped()) {
		blame(errors.New("it would break "+skip.String()), func(step Step) bool { return slices.Contains(step.Plan.Paths(), skip.Path) })
	}
	known, remaining := byKey(before.Findings), byKey(after.Findings)
	for _, finding := range after.Findings {
		if finding.Severity > intent.Note && slices.ContainsFunc(finding.Keys, func(key intent.Key) bool { return known[key] == nil }) {
			blame(startedError{finding}, func(step Step) bool {
				return step.Finding.Topic == finding.Topic && step.Plan.Truth != nil && cites(finding, step.Plan.Truth.Place.Path) ||
					slices.ContainsFunc(step.Plan.Paths(), func(name string) bool { return cites(finding, name) })
			})
		}
	}
	stated := statementsOf(after.Records)
	for i, step := range steps {
		if failures[i] == nil {
			failures[i] = step.failure(remaining, stated)
		}
	}
	return failures
}

// A statement says that a file has a value for a topic.
type statement struct {
	topic intent.Topic
	path  string
}

func statementsOf(records []intent.Record) map[statement]bool {
	stated := map[statement]bool{}
	for _, record := range records {
		if record.Value != nil {
			stated[statement{record.Topic, record.Place.Path}] = true
		}
	}
	return stated
}

func (s Step) failure(remaining map[intent.Key][]intent.Finding, stated map[statement]bool) error {
	for _, key := range s.Finding.Keys {
		if slices.ContainsFunc(remaining[key], s.survivesIn) {
			return errors.New("the finding stays")
		}
	}
	if s.Finding.Topic == topics.Prose.Name {
		return nil // Sentences only have records while they differ.
	}
	for _, cited := range s.Finding.Places {
		if cited.Value != nil && len(cited.Tokens) > 0 && !normalize.GivesExamples(cited.Value) && !stated[statement{cited.Topic, cited.Place.Path}] {
			return errors.New(cited.Place.Path + " would no longer be understood")
		}
	}
	return nil
}

// survivesIn reports whether a later finding with one of the step's keys is still about what the step has changed.
func (s Step) survivesIn(later intent.Finding) bool {
	return slices.ContainsFunc(s.Finding.Places, func(cited intent.Citation) bool {
		if _, isMention := s.Finding.Places[0].Value.(intent.Mention); !isMention {
			return cites(later, cited.Place.Path)
		}
		isEdited := slices.ContainsFunc(s.Plan.Edits, func(e Edit) bool { return e.Path == cited.Place.Path && e.Span == cited.Place.Span })
		return isEdited && slices.ContainsFunc(later.Places, func(c intent.Citation) bool {
			return c.Place.String() == cited.Place.String() && c.Note == cited.Note
		})
	})
}

func cites(finding intent.Finding, name string) bool {
	return slices.ContainsFunc(finding.Places, func(c intent.Citation) bool { return c.Place.Path == name })
}

func byKey(findings []intent.Finding) map[intent.Key][]intent.Finding {
	index := map[intent.Key][]intent.Finding{}
	for _, finding := range findings {
		for _, key := range finding.Keys {
			index[key] = append(index[key], finding)
		}
	}
	return index
}

func newlyBroken(before, after []intent.Skip) []intent.Skip {
	return xslices.Without(after, func(skip intent.Skip) bool {
		return !skip.Broken || slices.ContainsFunc(before, func(old intent.Skip) bool { return old.Broken && old.Path == skip.Path })
	})
}
