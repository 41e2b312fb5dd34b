package match

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"twins/intent"
	"twins/normalize"
)

// markMoves finds the stances that once agreed with another and have been changed since. What changed last is meant.
func markMoves(differences []difference) {
	for _, d := range differences {
		for _, party := range [...]*stance{d.offers, d.lacks} {
			if party.moved == nil && party.hasLeft(d.other(party)) {
				party.moved = party.lastEdit()
			}
		}
	}
}

// compareMoves puts last the stance that moved last.
func compareMoves(a, b *stance) int {
	lateness := func(s *stance) int {
		if !s.hasDecided() {
			return math.MinInt
		}
		return -s.moved.Age
	}
	return cmp.Compare(lateness(a), lateness(b))
}

// hasDecided reports whether the stance has moved for good. Prose that is not committed yet has decided nothing.
func (s *stance) hasDecided() bool {
	return s.moved != nil && (s.moved.ID != "" || s.authority() > layerAuthority(intent.Prose))
}

// tell says what a commit did.
func tell(change intent.Change, deed string) string {
	const shortID = 7
	if change.ID == "" {
		return "This change " + deed + "."
	}
	return fmt.Sprintf("%s %q %s, on %s.", change.ID[:shortID], change.Header, deed, change.Time.Format("2 January 2006"))
}

// hasLeft reports whether the stance's last edit took it away from what another said at the time.
func (s *stance) hasLeft(other *stance) bool {
	edit := s.lastEdit()
	if edit == nil || edit.Former == "" {
		return false
	}
	if theirs := other.lastEdit(); theirs != nil && theirs.Age <= edit.Age {
		return false
	}
	had := func(item string) bool { return spells(edit.Former, item) }
	switch value := other.value.(type) {
	case normalize.Set:
		lost, gained := itemsOf(value.Beyond(s.value)), itemsOf(s.value.Beyond(value))
		return !slices.ContainsFunc(gained, had) && !slices.ContainsFunc(lost, func(item string) bool { return !had(item) }) &&
			slices.ContainsFunc(value.Items, had)
	case normalize.Versions:
		own, _ := s.value.(normalize.Versions)
		return had(value.Lowest()) && !had(own.Lowest())
	}
	return had(other.value.Parts()[0]) && !had(s.value.Parts()[0])
}

// lastEdit returns the latest edit among the stance's first records, or nil.
func (s *stance) lastEdit() *intent.Edit {
	const mostRecords = 4
	if s.isDated {
		return s.edit
	}
	s.isDated = true
	for _, record := range s.records[:min(len(s.records), mostRecords)] {
		if record.Past == nil || record.Origin != "" {
			continue
		}
		if edit, ok := record.Past.LastEdit(record.Place); ok && (s.edit == nil || edit.Age < s.edit.Age) {
			s.edit = &edit
		}
	}
	return s.edit
}

// spells reports whether a text has a word or a number as a whole. A version may go on with further parts.
func spells(text, word string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !strings.ContainsRune(letters+"0123456789._", r)
	}), func(found string) bool {
		found = strings.TrimRight(found, ".")
		return found == word || strings.HasPrefix(strings.TrimLeft(found, letters)+".", word+".")
	})
}
