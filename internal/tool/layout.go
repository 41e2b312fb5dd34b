package tool

import (
	"twins/intent"
	"twins/internal/topics"
	"twins/normalize"
)

// A Layout is what a formatter, a linter or EditorConfig has to say about the layout of code.
type Layout struct {
	// Strength is Rewrites for a formatter and Blocks for a linter.
	Strength intent.Strength
	// Options are the keys of the config that state a rule. Of two for one setting, the later wins.
	Options []Option
	// Defaults hold where the config sets nothing.
	Defaults Values
	// PresetKey names one of Presets, in any case, whose values then replace the defaults. Any other preset leaves all unknown.
	PresetKey string
	Presets   map[string]Values
	// OffKey is a boolean that switches the tool's rules off.
	OffKey string
	// LanguageKey limits a config to one language, and the config counts if that is one of LanguageNames.
	LanguageKey   string
	LanguageNames []string
	// IgnoreKey and IgnoreFile list the files that the tool leaves alone, in the way of .gitignore.
	IgnoreKey, IgnoreFile string
	// UsesEditorConfig is set where EditorConfig fills in what the config leaves out.
	UsesEditorConfig bool

	// WidthFlags set the line length, and TuningFlags are the others that change what the tool does about layout.
	WidthFlags, TuningFlags []string
	// CheckFlags make a formatter fail where it would have written. With ChecksUnlessTold it needs none.
	CheckFlags       []string
	ChecksUnlessTold bool
	// Standalone is set where the tool is commonly run without any config.
	Standalone bool
	// Broad is set where the tool serves so many kinds of file that it is often run on some only.
	Broad bool
}

// A Setting is one side of layout, whatever a tool calls it.
type Setting int

// The settings, with the types of their values.
const (
	LineWidth   Setting = iota // normalize.Max
	IndentStyle                // normalize.Tab or normalize.Spaces
	IndentSize                 // normalize.Indent
	QuoteStyle                 // normalize.Choice
	Semicolons                 // normalize.Choice
	// Settings is their number.
	Settings
)

// Values holds a value for each setting, or nil.
type Values [Settings]normalize.Value

// spaces returns the values of a style that indents with spaces.
func spaces(width normalize.Max, size normalize.Indent) Values {
	return Values{LineWidth: width, IndentStyle: normalize.Spaces, IndentSize: size}
}

func (v Values) with(setting Setting, value normalize.Value) Values {
	v[setting] = value
	return v
}

// An Option is one setting as a tool spells it.
type Option struct {
	Setting Setting
	// Key is a dotted path. A dash in its last part may also be written as an underscore.
	Key string
	// Spellings is nil for a number, and for a choice that is spelt in the usual ways.
	Spellings Spellings
}

// Spellings maps the lower-case words that a config may give to their values. Any other word states no rule.
type Spellings map[string]normalize.Value

// A boolean is one that asks for tabs, single quotes or semicolons.
var usualSpellings = [Settings]Spellings{
	IndentStyle: {"tab": normalize.Tab, "tabs": normalize.Tab, "true": normalize.Tab, "space": normalize.Spaces, "spaces": normalize.Spaces, "false": normalize.Spaces},
	QuoteStyle: {
		"single": topics.SingleQuotes, "'": topics.SingleQuotes, "true": topics.SingleQuotes,
		"double": topics.DoubleQuotes, `"`: topics.DoubleQuotes, "false": topics.DoubleQuotes,
	},
	Semicolons: {
		"always": topics.Semicolons, "true": topics.Semicolons,
		"never": topics.NoSemicolons, "asneeded": topics.NoSemicolons, "false": topics.NoSemicolons,
	},
}

// Widths outside these bounds are ways of switching wrapping on or off for good.
const (
	narrowest = 40
	widest    = 320
	deepest   = 8
)

// Value returns what the option states when it is given a lower-case word, which may spell a number. It is nil for no rule.
func (o Option) Value(word string, number int) normalize.Value {
	switch {
	case o.Spellings != nil:
		return o.Spellings[word]
	case o.Setting == LineWidth && number >= narrowest && number <= widest:
		return normalize.Max(number)
	case o.Setting == IndentSize && number > 0 && number <= deepest:
		return normalize.Indent(number)
	}
	return usualSpellings[o.Setting][word]
}
