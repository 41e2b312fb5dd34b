package tree

import "strings"

// parseINI reads sections and keys. Every value is a String, and keys are put in lower case, as the tools
// that read these files do. A section that is opened twice stays two members, for their order may matter.
func parseINI(text string, continuation bool) (*Node, error) {
	root := newNode(Object, text, 0, len(text))
	section := root
	var value iniValue
	next := 0
	for raw := range strings.Lines(text) {
		line := strings.TrimSpace(raw)
		indent := strings.Index(raw, line)
		start := next + indent
		next += len(raw)
		switch {
		case line == "" || isINIComment(line):
			continue
		case continuation && value.node != nil && indent > value.indent:
			value.lines = append(value.lines, line)
			value.node.extend(start + len(line))
		case line[0] == '[':
			closing := strings.LastIndexByte(line, ']')
			if closing < 0 {
				return nil, errorAt(text, start, "a section's name has no closing bracket")
			}
			value.finish()
			section = newNode(Object, text, start, start)
			root.add(line[1:closing], start, section)
		default:
			value.finish()
			key, node := iniEntry(text, start, line)
			section.add(key, start, node)
			value = iniValue{node: node, indent: indent, lines: []string{node.Text}}
		}
		section.extend(start + len(line))
	}
	value.finish()
	return root, nil
}

// An iniValue is the entry that an indented line would continue.
type iniValue struct {
	node   *Node
	indent int
	lines  []string
}

func (v *iniValue) finish() {
	if len(v.lines) > 1 {
		v.node.Kind, v.node.Text = String, strings.Join(v.lines, "\n")
	}
	*v = iniValue{}
}

// iniEntry reads "key = value" or "key: value". A key that stands alone gets a Null node.
func iniEntry(text string, start int, line string) (key string, value *Node) {
	end := start + len(line)
	value = newNode(Null, text, end, end)
	if separator := strings.IndexAny(line, "=:"); separator >= 0 {
		content := strings.TrimSpace(line[separator+1:])
		value = newNode(String, text, end-len(content), end)
		value.Text, line = content, line[:separator]
	}
	value.quoting = commentLines
	return strings.ToLower(strings.TrimSpace(line)), value
}

func isINIComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";")
}
