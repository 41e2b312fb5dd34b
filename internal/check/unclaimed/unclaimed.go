// Package unclaimed gathers the statements that no topic has taken, which are what the model pass looks at.
package unclaimed

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/llm"
	"twins/normalize"
)

// longest is the size in bytes beyond which a passage is no single rule. It also bounds each request.
const longest = 600

// Passages returns the rules in prose, the commands of live hooks and the settings that state a rule.
func Passages(files *source.Files, found *facts.Set) []llm.Passage {
	stated := map[string][]intent.Span{}
	for _, record := range found.Records {
		if record.Value != nil {
			stated[record.Place.Path] = append(stated[record.Place.Path], record.Place.Span)
		}
	}
	return slices.DeleteFunc(slices.Concat(prose(files, found), hooks(files, found), settings(files)), func(p llm.Passage) bool {
		return p.Text == "" || len(p.Text) > longest || files.Config.Exclude.Match(p.Place.Path) ||
			slices.ContainsFunc(stated[p.Place.Path], func(s intent.Span) bool { return s.Start < p.Place.End && p.Place.Start < s.End })
	})
}

// passageAt returns what is written at a place. Its text is empty where the place is in no file.
func passageAt(files *source.Files, place intent.Place, layer intent.Layer, scope normalize.Scope, context string) llm.Passage {
	passage := llm.Passage{Place: place, Layer: layer, Scope: scope, Context: context}
	if place.Start < place.End {
		if file, ok := files.Open(place.Path); ok && place.End <= len(file.Text) {
			passage.Text = strings.TrimSpace(file.Text[place.Start:place.End])
		}
	}
	return passage
}
