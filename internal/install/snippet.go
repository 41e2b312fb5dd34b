package install

import (
	"slices"
	"strconv"
	"strings"

	"twins/internal/support/xstrings"
	"twins/internal/syntax/tree"
)

// A snippet is one member or list item for a config file, spelt for each syntax that the file may have.
type snippet struct {
	// keys lead to the mapping or list that takes it. Those that are missing come and go with it,
	// except for the first few, which are needed.
	keys   []string
	needed int

	// block is YAML, in which "\t" is the file's step of indentation, and "\v" its step before a list's dashes.
	block string
	// flow is JSON, which also suits JavaScript and YAML's brackets.
	flow string
	// table is TOML that can stand at the end of a file.
	table string
}

func (s snippet) add(format tree.Format, text string) (string, error) {
	root, err := tree.Parse(format, text)
	if err != nil {
		return "", err
	}
	parent, missing := root, s.keys
	for len(missing) > 0 && parent.Get(missing[0]) != nil {
		parent, missing = parent.Get(missing[0]), missing[1:]
	}
	var changed string
	switch {
	case format == tree.TOML:
		changed = text + "\n" + s.table
	case isFlow(text, parent):
		changed = addFlow(text, parent, s.nested(missing).flow)
	case format != tree.YAML || parent.Scalar():
		return "", errUnusual
	default:
		changed = addBlock(text, root, parent, s.nested(missing).block)
	}
	// A syntax error, or an entry that has landed elsewhere, must never reach the file.
	if after, err := tree.Parse(format, changed); err != nil || size(after.Get(s.keys...)) != size(root.Get(s.keys...))+1 {
		return "", errUnusual
	}
	return changed, nil
}

func size(node *tree.Node) int {
	if node == nil {
		return 0
	}
	return len(node.Children)
}

// nested wraps the snippet in the given keys.
func (s snippet) nested(keys []string) snippet {
	for _, key := range slices.Backward(keys) {
		step, brackets := "\t", "{}"
		if strings.HasPrefix(s.block, "- ") {
			step, brackets = "\v", "[]"
		}
		s.block = key + ":\n" + indented(s.block, step)
		s.flow = strconv.Quote(key) + ": " + brackets[:1] + " " + s.flow + " " + brackets[1:]
	}
	return s
}

func indented(block, indent string) string {
	return indent + strings.ReplaceAll(block, "\n", "\n"+indent)
}

func isFlow(text string, node *tree.Node) bool {
	return (node.Is(tree.Object) || node.Is(tree.List)) && strings.IndexAny(text[node.Span.Start:], "{[") == 0
}

func addFlow(text string, parent *tree.Node, entry string) string {
	if len(parent.Children) == 0 {
		at := parent.Span.Start + 1
		return text[:at] + entry + text[at:]
	}
	last := parent.Children[len(parent.Children)-1].Statement
	gap := " "
	if lead := text[lineStart(text, last.Start):last.Start]; strings.TrimSpace(lead) == "" {
		gap = "\n" + lead
	}
	return text[:last.End] + "," + gap + entry + text[last.End:]
}

func addBlock(text string, root, parent *tree.Node, block string) string {
	step, listStep := steps(text, root)
	at, indent := len(text), ""
	switch {
	case parent == root:
		if text != "" {
			text, at = text+"\n", at+1
		}
	case len(parent.Children) > 0:
		at, indent = lineEnd(text, parent.Statement.End), childIndent(text, parent)
	default:
		at, indent = lineEnd(text, parent.Statement.Start+1), indentAt(text, parent.Statement.Start)+step
	}
	return text[:at] + strings.NewReplacer("\t", step, "\v", listStep).Replace(indented(block, indent)) + "\n" + text[at:]
}

// steps returns how far the file indents a mapping and a list below their key.
func steps(text string, root *tree.Node) (step, listStep string) {
	step, listStep = "  ", "  "
	for _, top := range slices.Backward(root.Children) {
		switch {
		case isFlow(text, top) || len(top.Children) == 0:
		case top.Is(tree.List):
			listStep = childIndent(text, top)
		case childIndent(text, top) != "":
			step = childIndent(text, top)
		}
	}
	return step, listStep
}

// childIndent returns the indentation of a block's keys or dashes.
func childIndent(text string, parent *tree.Node) string {
	if parent.Is(tree.List) {
		return indentAt(text, strings.LastIndexByte(text[:parent.Children[0].Statement.Start], '-'))
	}
	return indentAt(text, parent.Children[len(parent.Children)-1].Statement.Start)
}

// remove takes out the entry for which isOurs is true, with the keys that hold nothing else.
func (s snippet) remove(format tree.Format, text string, isOurs func(*tree.Node) bool) string {
	if format == tree.TOML {
		return strings.NewReplacer("\n"+s.table, "", "\n"+bare(s.table), "").Replace(text)
	}
	root, _ := tree.Parse(format, text)
	parent := root.Get(s.keys...)
	if size(parent) == 0 || !slices.ContainsFunc(parent.Children, isOurs) {
		return text
	}
	entry := parent.Children[slices.IndexFunc(parent.Children, isOurs)]
	for depth := len(s.keys); depth > s.needed && size(parent) == 1; depth-- {
		entry, parent = parent, root.Get(s.keys[:depth-1]...)
	}
	if isFlow(text, parent) {
		return removeFlow(text, parent, slices.Index(parent.Children, entry))
	}
	before, after := text[:lineStart(text, entry.Statement.Start)], text[lineEnd(text, entry.Statement.End):]
	if parent == root && strings.HasSuffix(before, "\n\n") && (after == "" || after[0] == '\n') {
		before = before[:len(before)-1]
	}
	return before + after
}

func removeFlow(text string, parent *tree.Node, i int) string {
	start, end := parent.Children[i].Statement.Start, parent.Children[i].Statement.End
	if i > 0 {
		start = parent.Children[i-1].Statement.End
	} else if len(parent.Children) > 1 {
		end = parent.Children[1].Statement.Start
	}
	return text[:start] + text[end:]
}

func lineStart(text string, offset int) int {
	return xstrings.LineStart(text, max(offset, 0))
}

// lineEnd returns the offset after the line on which a span that ends at end has its last byte.
func lineEnd(text string, end int) int {
	if i := strings.IndexByte(text[end-1:], '\n'); i >= 0 {
		return end + i
	}
	return len(text)
}

func indentAt(text string, offset int) string {
	line := text[lineStart(text, offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " "))]
}
