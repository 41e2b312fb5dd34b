package facts

import (
	"path"
	"strings"

	"twins/internal/support/xstrings"
)

// Fill replaces each placeholder between the delimiters, such as "{{ name }}", by what lookup gives for the name.
func (t Text) Fill(opening, closing string, lookup func(name string) Text) Text {
	var substitutions []Substitution
	for at := 0; ; {
		before, rest, opened := strings.Cut(t.Value[at:], opening)
		name, _, closed := strings.Cut(rest, closing)
		if !opened || !closed {
			return t.Substitute(substitutions)
		}
		start := at + len(before)
		at = start + len(opening) + len(name) + len(closing)
		substitutions = append(substitutions, Substitution{Start: start, End: at, With: lookup(strings.TrimSpace(name))})
	}
}

// FillVariables replaces each $NAME and ${NAME} that lookup knows.
func (t Text) FillVariables(lookup func(name string) (Text, bool)) Text {
	var substitutions []Substitution
	for at := 0; ; {
		before, rest, found := strings.Cut(t.Value[at:], "$")
		if !found {
			return t.Substitute(substitutions)
		}
		start := at + len(before)
		name, width := variableAt(rest)
		at = start + 1 + width
		if value, ok := lookup(name); ok && name != "" {
			substitutions = append(substitutions, Substitution{Start: start, End: at, With: value})
		}
	}
}

// variableAt reads what follows a dollar sign.
func variableAt(text string) (name string, width int) {
	inner, braced := strings.CutPrefix(text, "{")
	name = LeadingName(inner)
	switch {
	case !braced:
		return name, len(name)
	case strings.HasPrefix(inner[len(name):], "}"):
		return name, len(name) + len("{}")
	default:
		return "", 0
	}
}

// LeadingName returns the letters, digits and underscores that a text starts with.
func LeadingName(text string) string {
	for i := range len(text) {
		if c := text[i]; c != '_' && !xstrings.IsAlphanumeric(c) {
			return text[:i]
		}
	}
	return text
}

// Unknown returns the text that stands in a script for what is only known at run time.
func Unknown() Text { return Text{Value: UnknownWord} }

// Literal reports whether the text holds no variable of any kind.
func (t Text) Literal() bool { return !strings.ContainsAny(t.Value, "$`") }

// DirFrom returns the folder that the text names when it is read in dir, or UnknownDir.
func (t Text) DirFrom(dir string) string {
	if !t.Literal() || dir == UnknownDir || strings.IndexAny(t.Value, "/~") == 0 {
		return UnknownDir
	}
	switch joined := path.Join(dir, t.Value); {
	case joined == ".":
		return ""
	case joined == ".." || strings.HasPrefix(joined, "../"):
		return UnknownDir
	default:
		return joined
	}
}
