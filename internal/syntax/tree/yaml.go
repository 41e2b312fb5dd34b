package tree

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"twins/internal/support/xstrings"
)

func parseYAML(text string) (*Node, error) {
	var document yaml.Node
	if err := yaml.NewDecoder(strings.NewReader(text)).Decode(&document); err != nil && !errors.Is(err, io.EOF) {
		if load, ok := errors.AsType[*yaml.LoadError](err); ok {
			return nil, &Error{Line: min(load.Mark.Line, lineAt(text, max(len(text)-1, 0))), Cause: load.Message}
		}
		return nil, &Error{Cause: err.Error()}
	}
	if len(document.Content) == 0 {
		return newNode(Null, text, 0, 0), nil
	}
	reader := yamlReader{text: text, line: 1, column: 1, anchors: map[*yaml.Node]anchor{}}
	return reader.node(document.Content[0], 0)
}

// A yamlReader converts the library's nodes, which know only the line and column where they start.
type yamlReader struct {
	text    string
	anchors map[*yaml.Node]anchor
	// count is the size of the tree so far, with its aliases written out.
	count int
	// The last position asked for. Nodes come in order, so the text is walked once.
	line, column, offset int
}

type anchor struct {
	node *Node
	size int
}

func (r *yamlReader) start(y *yaml.Node) int {
	if y.Line < r.line || y.Line == r.line && y.Column < r.column {
		for r.offset = xstrings.LineStart(r.text, r.offset); r.line > max(y.Line, 1) && r.offset > 0; r.line-- {
			r.offset = xstrings.LineStart(r.text, r.offset-1)
		}
		r.column = 1
	}
	for ; r.line < y.Line; r.line++ {
		r.offset, r.column = min(lineEnd(r.text, r.offset)+1, len(r.text)), 1
	}
	for ; r.column < y.Column && r.offset < len(r.text) && r.text[r.offset] != '\n'; r.column++ {
		_, width := utf8.DecodeRuneInString(r.text[r.offset:])
		r.offset += width
	}
	return r.offset
}

func (r *yamlReader) node(y *yaml.Node, depth int) (*Node, error) {
	start, before := r.start(y), r.count
	if depth > maxDepth {
		return nil, tooDeep(r.text, start)
	}
	if y.Kind == yaml.AliasNode {
		return r.alias(y, start)
	}
	r.count++
	n := newNode(Null, r.text, start, start)
	if y.Kind == yaml.ScalarNode {
		r.scalar(n, y)
	} else if err := r.collection(n, y, depth); err != nil {
		return nil, err
	}
	if y.Anchor != "" {
		r.anchors[y] = anchor{n, r.count - before}
	}
	return n, nil
}

func (r *yamlReader) alias(y *yaml.Node, start int) (*Node, error) {
	target, ok := r.anchors[y.Alias]
	if !ok {
		return nil, errorAt(r.text, start, fmt.Sprintf("the anchor %q contains itself", y.Value))
	}
	if r.count += target.size; r.count > maxNodes {
		return nil, errorAt(r.text, start, fmt.Sprintf("aliases expand to more than %d values", maxNodes))
	}
	n := *target.node
	n.Key = ""
	n.Statement.Start, n.Statement.End = start, min(start+len("*")+len(y.Value), len(r.text))
	return &n, nil
}

func (r *yamlReader) collection(n *Node, y *yaml.Node, depth int) error {
	children := make([]*Node, len(y.Content))
	end := min(r.skipProperties(n.Span.Start)+1, len(r.text))
	for i, content := range y.Content {
		child, err := r.node(content, depth+1)
		if err != nil {
			return err
		}
		children[i], end = child, child.Statement.End
	}
	if y.Style&yaml.FlowStyle != 0 {
		if at := skipFiller(r.text, end, ",:"); at < len(r.text) && (r.text[at] == ']' || r.text[at] == '}') {
			end = at + 1
		}
	}
	n.extend(end)
	if y.Kind == yaml.SequenceNode {
		n.Kind, n.Children = List, children
		return nil
	}
	n.Kind = Object
	var merged []*Node
	for i := 0; i+1 < len(children); i += 2 {
		key, value := children[i], children[i+1]
		if y.Content[i].Tag == "!!merge" {
			merged = append(merged, value.OneOrMany()...)
		} else {
			n.add(key.Text, key.Statement.Start, value)
		}
	}
	n.merge(merged)
	return nil
}

// merge puts the members of other objects before the object's own. Its own win, and then the earliest.
func (n *Node) merge(others []*Node) {
	if len(others) == 0 {
		return
	}
	taken := map[string]bool{}
	for _, child := range n.Children {
		taken[child.Key] = true
	}
	var members []*Node
	for _, other := range others {
		for key, child := range other.Entries() {
			if !taken[key] {
				member := *child
				taken[key], member.Merged = true, true
				members = append(members, &member)
			}
		}
	}
	n.Children = append(members, n.Children...)
}

func (r *yamlReader) scalar(n *Node, y *yaml.Node) {
	n.Text = y.Value
	switch y.ShortTag() {
	case "!!null":
		if y.Value == "" {
			return
		}
	case "!!bool":
		n.Kind = Bool
	case "!!int", "!!float":
		n.Kind = Number
	default:
		n.Kind = String
	}
	n.body = r.skipProperties(n.Span.Start)
	switch {
	case y.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		n.quoting = backslashes
		if y.Style&yaml.SingleQuotedStyle != 0 {
			n.quoting = doubledQuote
		}
		n.extend(quotedEnd(r.text, n.body, n.quoting))
		n.body++
		return
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.body = lineEnd(r.text, n.body)
	}
	n.extend(n.skipVisible(countVisible(n.Text)))
}

// skipProperties steps over the anchor and the tag that a node may start with.
func (r *yamlReader) skipProperties(at int) int {
	for at < len(r.text) && (r.text[at] == '&' || r.text[at] == '!') {
		for at < len(r.text) && !isSpace(r.text[at]) {
			at++
		}
		at = skipFiller(r.text, at, "")
	}
	return at
}
