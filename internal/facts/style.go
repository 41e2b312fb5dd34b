package facts

import (
	"twins/intent"
	"twins/internal/tool"
	"twins/normalize"
)

// A Style is one config of a tool that has a say in how code is laid out. Resolve works out what it comes to for each file.
type Style struct {
	Tool intent.Tool
	// Dir is the folder that the config governs, until a nested one takes over.
	Dir string
	// Place is where the config starts. It stands for the defaults.
	Place intent.Place
	// Sections apply in order, so a later one wins.
	Sections []StyleSection
	// Cascades is set where the tool's config further up fills in what this one leaves out,
	// and UsesEditorConfig where EditorConfig does.
	Cascades, UsesEditorConfig bool
	// Tentative is set where the config also serves another purpose, and so does not show that the tool is in use.
	Tentative bool
}

func (*Style) isFact() {}

// A StyleSection is the settings for some files.
type StyleSection struct {
	// Applies is nil in a section for all files.
	Applies func(path string) bool
	// Globs describe the files for people.
	Globs    []string
	Settings []StyleSetting
}

// A StyleSetting gives one option a value.
type StyleSetting struct {
	Key tool.Setting
	// Value is nil where the option is switched off or cannot be known. No default applies then.
	Value normalize.Value
	Place intent.Place
	// Tokens and Origin are as in a record.
	Tokens []intent.Token
	Origin string
	// Lenient is set where the tool does not insist on the value.
	Lenient bool
	// Keeps is set where only that changes, and the value is the one that an earlier section gave.
	Keeps bool
}

// Silence returns the section that takes away all settings and defaults for some files.
func Silence(applies func(path string) bool) StyleSection {
	section := StyleSection{Applies: applies}
	for key := range tool.Settings {
		section.Settings = append(section.Settings, StyleSetting{Key: key})
	}
	return section
}

// A FormatCheck is a run of a formatter that changes nothing, and fails where it would have.
type FormatCheck struct {
	Tool intent.Tool
	// Dir is the folder in which it runs.
	Dir string
	// Layer is that of the hook or the pipeline which then fails.
	Layer intent.Layer
}

func (*FormatCheck) isFact() {}
