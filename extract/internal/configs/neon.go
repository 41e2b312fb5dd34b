package configs

import (
	"strings"

	"twins/intent"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/tree"
)

// neonKeys reads the nested "key: value" lines of a NEON file, and leaves out its lists. Tabs and
// placeholders such as %rootDir% keep such a file from being read as YAML.
func neonKeys(text string) *tree.Node {
	type level struct {
		indent int
		node   *tree.Node
	}
	root := &tree.Node{Kind: tree.Object}
	open := []level{{-1, root}}
	for at, line := range xstrings.Lines(text) {
		code, _, _ := strings.Cut(line, "#")
		key, value, isEntry := strings.Cut(strings.TrimSpace(code), ":")
		if !isEntry || strings.HasPrefix(key, "-") {
			continue
		}
		indent := len(code) - len(strings.TrimLeft(code, " \t"))
		for open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		start := at + indent
		node := &tree.Node{Kind: tree.String, Key: key, Text: strings.Trim(value, ` '"`), Statement: intent.Span{Start: start, End: start + len(strings.TrimSpace(code))}}
		parent := open[len(open)-1].node
		parent.Kind, parent.Children = tree.Object, append(parent.Children, node)
		open = append(open, level{indent, node})
	}
	return root
}
