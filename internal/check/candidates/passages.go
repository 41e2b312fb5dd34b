package candidates

import (
	"encoding/json"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/facts"
	"twins/internal/secret"
	"twins/internal/source"
	"twins/llm"
	"twins/normalize"
)

// longest is the size in bytes beyond which a passage is no single rule. It also bounds each request.
const longest = 600

// shortestSecret keeps a password that is a plain word from taking every sentence with that word along.
const shortestSecret = 12

// Passages returns the rules in prose, the commands of live hooks and the settings that state a rule.
func Passages(files *source.Files, found *facts.Set) []llm.Passage {
	stated := map[string][]intent.Span{}
	for _, record := range found.Records {
		if record.Value != nil {
			stated[record.Place.Path] = append(stated[record.Place.Path], record.Place.Span)
		}
	}
	// What marks a secret may stand outside the passage, as the head of a private key does.
	masked := map[string]bool{}
	var secrets []string
	isSecret := func(p llm.Passage) bool {
		if text, _ := files.Read(p.Place.Path); !masked[p.Place.Path] {
			masked[p.Place.Path], secrets = true, append(secrets, secret.Find(text)...)
		}
		shown := secret.Redact(p.Text)
		return slices.ContainsFunc(secrets, func(value string) bool {
			return strings.Contains(value, p.Text) || len(value) >= shortestSecret && strings.Contains(shown, value)
		})
	}
	return slices.DeleteFunc(slices.Concat(prose(files, found), hooks(files, found), settings(files)), func(p llm.Passage) bool {
		return p.Text == "" || isSecret(p) || len(p.Text) > longest || files.Config.Exclude.Match(p.Place.Path) ||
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
	switch {
	case layer == intent.Config || !files.Personal(place.Path):
	case layer == intent.Prose:
		passage.Text, passage.Context = commands.OutlineQuoted(passage.Text), commands.OutlineQuoted(context)
	default:
		passage.Text = commands.Outline(unquoted(passage.Text))
	}
	return passage
}

// unquoted returns the command line in a JSON string, and any other text as it is.
func unquoted(text string) string {
	_ = json.Unmarshal([]byte(text), &text)
	return text
}
