package style

import (
	"fmt"
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
)

// table reads a tool's options from one table of its config.
func table(t *tool.Tool, file *source.File, root *tree.Node) facts.StyleSection {
	if t.Layout.OffKey != "" && root.Get(t.Layout.OffKey).True() {
		return facts.Silence(nil)
	}
	return readOptions(file, root, t.Layout.Options...)
}

func readOptions(file *source.File, root *tree.Node, options ...tool.Option) facts.StyleSection {
	var section facts.StyleSection
	for _, option := range options {
		keys := strings.Split(option.Key, ".")
		last := keys[len(keys)-1]
		if node := root.Get(keys[:len(keys)-1]...).First(last, strings.ReplaceAll(last, "-", "_")); node != nil {
			section.Settings = append(section.Settings, setting(file, option, node))
		}
	}
	return section
}

func setting(file *source.File, option tool.Option, node *tree.Node) facts.StyleSetting {
	if node.Is(tree.Unknown) {
		file.Unknown(node.Statement, "settings for layout are computed at run time")
		return facts.StyleSetting{Key: option.Setting}
	}
	number, _ := (&tree.Node{Kind: tree.Number, Text: word(node)}).Int()
	set := facts.StyleSetting{Key: option.Setting, Value: option.Value(word(node), number), Place: file.Place(node.Statement)}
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

// word returns a scalar without the comment that INI files may have after it.
func word(node *tree.Node) string {
	text := node.Str()
	if end := strings.IndexAny(text, "#;"); end >= 0 {
		text = text[:end]
	}
	return strings.ToLower(strings.TrimSpace(text))
}
