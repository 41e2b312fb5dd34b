package facts

import (
	"strings"

	"twins/intent"
)

// A Text is a string that knows where each of its parts is written, also after variables were filled in.
type Text struct {
	Value string

	locate func(start, end int) intent.Place
}

// NewText returns a text whose byte ranges locate turns into places.
func NewText(value string, locate func(start, end int) intent.Place) Text {
	return Text{Value: value, locate: locate}
}

// Implied returns a text that is written nowhere, and follows from what stands at place.
func Implied(value string, place intent.Place) Text {
	return NewText(value, func(int, int) intent.Place { return place })
}

// Place returns where the whole text is written.
func (t Text) Place() intent.Place { return t.PlaceOf(0, len(t.Value)) }

// PlaceOf returns where Value[start:end] is written. For a range that came from
// one variable, that is the variable's definition.
func (t Text) PlaceOf(start, end int) intent.Place {
	if t.locate == nil {
		return intent.Place{}
	}
	return t.locate(start, end)
}

// Slice returns Value[start:end] as a text.
func (t Text) Slice(start, end int) Text {
	return NewText(t.Value[start:end], func(from, to int) intent.Place { return t.PlaceOf(start+from, start+to) })
}

// TrimSpace returns the text without the white space around it.
func (t Text) TrimSpace() Text {
	trimmed := strings.TrimSpace(t.Value)
	start := strings.Index(t.Value, trimmed)
	return t.Slice(start, start+len(trimmed))
}

// A Substitution puts a text in the stead of Value[Start:End]. A text without a place stands where the range did.
type Substitution struct {
	Start, End int
	With       Text
}

// maxSubstitutedBytes bounds what substitutions may put into one text, since variables can nest.
const maxSubstitutedBytes = 16 << 10

// Substitute applies substitutions, which are in order and do not overlap.
func (t Text) Substitute(substitutions []Substitution) Text {
	if len(substitutions) == 0 {
		return t
	}
	var value strings.Builder
	done, added := 0, 0
	for i := range substitutions {
		s := &substitutions[i]
		if added += len(s.With.Value); added > maxSubstitutedBytes && len(s.With.Value) > len(UnknownWord) {
			s.With = Unknown()
		}
		value.WriteString(t.Value[done:s.Start])
		value.WriteString(s.With.Value)
		done = s.End
	}
	value.WriteString(t.Value[done:])

	return NewText(value.String(), func(start, end int) intent.Place {
		from, to, growth := start, end, 0
		for _, s := range substitutions {
			first := s.Start + growth
			last := first + len(s.With.Value)
			if first <= start && end <= last && start < last && s.With.locate != nil {
				return s.With.PlaceOf(start-first, end-first)
			}
			growth = last - s.End
			if start >= last {
				from = start - growth
			} else if start >= first {
				from = s.Start
			}
			if end > first {
				to = max(s.End, end-growth)
			}
		}
		return t.PlaceOf(from, max(from, to))
	})
}

// A Script is shell code that a task, a CI step or a hook runs.
type Script struct {
	Text
	// Dir is the folder that it starts in, or UnknownDir.
	Dir string
	// Optional is set where whatever runs the script carries on after a failure.
	Optional bool
}

const (
	// UnknownDir stands for a folder that is only known at run time. No file lies in it.
	UnknownDir = "?"
	// UnknownWord stands in a script for a part that is only known at run time.
	UnknownWord = "${TWINS_UNKNOWN}"
)
