package style

import (
	"slices"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/tool"
	"twins/internal/topics"
	"twins/normalize"
)

// A basis says how directly a tool was told a value.
type basis int

const (
	byDefault basis = iota
	fromEditorConfig
	stated
)

// A choice is the setting that wins for one option of one file.
type choice struct {
	facts.StyleSetting
	basis   basis
	config  *facts.Style
	section *facts.StyleSection
}

type choices [tool.Settings]choice

// effective works out a tool's settings for a file. editor holds those of EditorConfig.
func (u *usage) effective(path string, editor *choices) choices {
	var chain []*facts.Style
	for dir, more := path, true; more && dir != ""; {
		dir = source.Dir(dir)
		if config := u.configs[dir]; config != nil {
			chain, more = append(chain, config), config.Cascades
		}
	}
	var won choices
	if len(chain) == 0 {
		return won
	}
	nearest := chain[0]
	// A linter's default is only a rule where the linter is seen to run.
	if !u.tuned && (u.Layout.Strength != intent.Blocks || u.runsOn(path)) {
		for key, value := range u.Layout.Defaults {
			won[key] = choice{StyleSetting: facts.StyleSetting{Value: value, Place: nearest.Place}, basis: byDefault, config: nearest}
		}
	}
	for key := range tool.Settings {
		if nearest.UsesEditorConfig && editor[key].basis == stated {
			won[key] = editor[key]
			won[key].basis = fromEditorConfig
		}
	}
	for _, config := range slices.Backward(chain) {
		for i := range config.Sections {
			section := &config.Sections[i]
			if len(section.Settings) == 0 || section.Applies != nil && !section.Applies(path) {
				continue
			}
			for _, set := range section.Settings {
				if set.Keeps && won[set.Key].basis == stated {
					won[set.Key].Lenient = set.Lenient
					continue
				}
				won[set.Key] = choice{set, stated, config, section}
			}
		}
	}
	return won
}

// A question is a topic, and how the options answer it.
type question struct {
	topic  *topics.Definition
	answer func(*choices) choice
}

func questions() []question {
	option := func(key tool.Setting) func(*choices) choice {
		return func(c *choices) choice { return c[key] }
	}
	return []question{
		{topics.FormatLineLength, option(tool.LineWidth)},
		{topics.FormatIndent, (*choices).indent},
		{topics.FormatQuotes, option(tool.QuoteStyle)},
		{topics.FormatSemicolons, option(tool.Semicolons)},
	}
}

// indent joins style and size, at the place of the one that was set more directly.
// A size alone may be the width of a tab.
func (c *choices) indent() choice {
	style, size := c[tool.IndentStyle], c[tool.IndentSize]
	switch {
	case style.Value != normalize.Spaces || size.Value == nil:
		return style
	case style.basis > size.basis:
		style.Value = size.Value
		return style
	default:
		return size
	}
}
