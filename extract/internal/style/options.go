package style

import (
	"fmt"
	"slices"
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
	"twins/normalize"
)

// An option is one setting as a tool spells it.
type option struct {
	key facts.StyleKey
	// path holds the dotted keys. A dash in the last may also be written as an underscore.
	path   string
	decode decoder
}

// A decoder returns nil for a value that states no rule.
type decoder func(*tree.Node) normalize.Value

type options []option

// section reads the options that are set in a table.
func (o options) section(file *source.File, table *tree.Node) facts.StyleSection {
	var section facts.StyleSection
	for _, option := range o {
		keys := strings.Split(option.path, ".")
		last := keys[len(keys)-1]
		if node := table.Get(keys[:len(keys)-1]...).First(last, strings.ReplaceAll(last, "-", "_")); node != nil {
			section.Settings = append(section.Settings, setting(file, option.key, node, option.decode))
		}
	}
	return section
}

func setting(file *source.File, key facts.StyleKey, node *tree.Node, decode decoder) facts.StyleSetting {
	if node.Is(tree.Unknown) {
		file.Unknown(node.Statement, "settings for layout are computed at run time")
		return facts.StyleSetting{Key: key}
	}
	set := facts.StyleSetting{Key: key, Value: decode(node), Place: file.Place(node.Statement)}
	// Only a value that is spelt as it is shown can be rewritten.
	if set.Value != nil && strings.HasPrefix(node.Text, set.Value.String()) {
		set.Tokens = configs.Token(file, node, 0, len(set.Value.String()), set.Value)
	}
	return set
}

// unreadPreset says that a config builds on something that is not in the repository.
func unreadPreset(file *source.File, preset *tree.Node) facts.StyleSection {
	file.Unknown(preset.Statement, fmt.Sprintf("the shared config %q cannot be read", preset.Str()))
	return facts.Silence(nil)
}

// Widths outside these bounds are ways of switching wrapping on or off for good.
const (
	narrowest = 40
	widest    = 320
	deepest   = 8
)

// word returns a scalar without the comment that INI files may have after it.
func word(node *tree.Node) string {
	text := node.Str()
	if end := strings.IndexAny(text, "#;"); end >= 0 {
		text = text[:end]
	}
	return strings.ToLower(strings.TrimSpace(text))
}

func number(node *tree.Node) int {
	n, _ := (&tree.Node{Kind: tree.Number, Text: word(node)}).Int()
	return n
}

func width(node *tree.Node) normalize.Value {
	if n := number(node); n >= narrowest && n <= widest {
		return normalize.Max(n)
	}
	return nil
}

func indentSize(node *tree.Node) normalize.Value {
	if n := number(node); n > 0 && n <= deepest {
		return normalize.Indent(n)
	}
	return nil
}

// either returns the decoder of an option that has two values, each with its spellings.
func either(first normalize.Value, firstWords string, second normalize.Value, secondWords string) decoder {
	return func(node *tree.Node) normalize.Value {
		switch text := word(node); {
		case slices.Contains(strings.Fields(firstWords), text):
			return first
		case slices.Contains(strings.Fields(secondWords), text):
			return second
		}
		return nil
	}
}

// The decoders of choices. A boolean is one that asks for tabs, single quotes or semicolons.
var (
	indentStyle = either(normalize.Tab, "tab true", normalize.Spaces, "space false")
	quoteStyle  = either(topics.SingleQuotes, "single true '", topics.DoubleQuotes, `double false "`)
	semicolons  = either(topics.Semicolons, "always true", topics.NoSemicolons, "never asneeded false")
)
