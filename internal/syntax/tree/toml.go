package tree

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

func parseTOML(text string) (*Node, error) {
	data := []byte(text)
	var parser unstable.Parser
	parser.Reset(data)
	reader := tomlReader{text: text, latest: map[tomlKey]*Node{}}
	root := newNode(Object, text, 0, len(text))
	// The table of the last header, after all that enclose it.
	open := []*Node{root}
	for parser.NextExpression() {
		var err error
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			err = reader.keyValue(open, expression)
		} else {
			open, err = reader.header(root, expression)
		}
		if err != nil {
			return nil, err
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		// The highlight is a slice of data.
		offset := min(cap(data)-cap(syntax.Highlight), len(text)-1)
		return nil, errorAt(text, max(offset, 0), syntax.Message)
	} else if err := parser.Error(); err != nil {
		return nil, &Error{Cause: err.Error()}
	}
	return root, nil
}

// A tomlReader assembles tables from headers and dotted keys. It keeps duplicate keys, which TOML forbids.
type tomlReader struct {
	text   string
	latest map[tomlKey]*Node
}

type tomlKey struct {
	table *Node
	name  string
}

func (r *tomlReader) add(table *Node, name string, start int, child *Node) {
	table.add(name, start, child)
	r.latest[tomlKey{table, name}] = child
}

// dottedKey returns the parts of a key and its range.
func dottedKey(expression *unstable.Node) (names []string, start, end int) {
	for parts := expression.Key(); parts.Next(); {
		part := parts.Node()
		if names == nil {
			start = int(part.Raw.Offset)
		}
		names, end = append(names, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return names, start, end
}

// descend follows names from the last table of a chain, making tables as needed, and returns the longer chain.
func (r *tomlReader) descend(chain []*Node, names []string, start int) ([]*Node, error) {
	if len(chain)+len(names) > maxDepth {
		return nil, tooDeep(r.text, start)
	}
	for _, name := range names {
		table := chain[len(chain)-1]
		child := r.latest[tomlKey{table, name}]
		if child == nil {
			child = newNode(Object, r.text, start, start)
			r.add(table, name, start, child)
		}
		if items := child.Items(); len(items) > 0 {
			chain, child = append(chain, child), items[len(items)-1]
		}
		if child.Kind != Object {
			return nil, errorAt(r.text, start, fmt.Sprintf("%q is not a table", name))
		}
		chain = append(chain, child)
	}
	return chain, nil
}

func (r *tomlReader) header(root *Node, expression *unstable.Node) ([]*Node, error) {
	names, start, end := dottedKey(expression)
	start = len(strings.TrimRight(r.text[:start], "[ \t"))
	end = len(r.text) - len(strings.TrimLeft(r.text[end:], "] \t"))
	last := len(names) - 1
	chain, err := r.descend([]*Node{root}, names[:last], start)
	if err != nil {
		return nil, err
	}
	if expression.Kind == unstable.ArrayTable {
		table := chain[len(chain)-1]
		list := r.latest[tomlKey{table, names[last]}]
		if !list.Is(List) {
			list = newNode(List, r.text, start, end)
			r.add(table, names[last], start, list)
		}
		list.Children = append(list.Children, newNode(Object, r.text, start, end))
	}
	chain, err = r.descend(chain, names[last:], start)
	extendAll(chain, end)
	return chain, err
}

func (r *tomlReader) keyValue(chain []*Node, expression *unstable.Node) error {
	names, start, end := dottedKey(expression)
	last := len(names) - 1
	chain, err := r.descend(chain, names[:last], start)
	if err != nil {
		return err
	}
	value, err := r.value(chain, expression.Value(), skipFiller(r.text, end, "="))
	if err != nil {
		return err
	}
	r.add(chain[len(chain)-1], names[last], start, value)
	extendAll(chain, value.Span.End)
	return nil
}

func extendAll(chain []*Node, end int) {
	for _, n := range chain {
		n.extend(end)
	}
}

func (r *tomlReader) value(chain []*Node, value *unstable.Node, start int) (*Node, error) {
	if len(chain) > maxDepth {
		return nil, tooDeep(r.text, start)
	}
	n := newNode(String, r.text, start, start+len(value.Data))
	n.Text = string(value.Data)
	switch value.Kind {
	case unstable.Array, unstable.InlineTable:
		return r.collection(chain, value, start)
	case unstable.Bool:
		n.Kind = Bool
	case unstable.Integer, unstable.Float:
		n.Kind = Number
	case unstable.String:
		n.extend(start + int(value.Raw.Length))
		if r.text[start] == '"' {
			n.quoting = backslashes
		}
		n.body++
		if raw := r.text[start:n.Span.End]; strings.HasPrefix(raw, `"""`) || strings.HasPrefix(raw, "'''") {
			n.body += 2
		}
	}
	return n, nil
}

// collection reads an array or an inline table, for which the library gives no range.
func (r *tomlReader) collection(chain []*Node, value *unstable.Node, start int) (*Node, error) {
	n := newNode(List, r.text, start, start+1)
	if value.Kind == unstable.InlineTable {
		n.Kind = Object
	}
	chain = append(chain, n)
	for children := value.Children(); children.Next(); {
		if n.Kind == Object {
			if err := r.keyValue(chain, children.Node()); err != nil {
				return nil, err
			}
			continue
		}
		item, err := r.value(chain, children.Node(), skipFiller(r.text, n.Span.End, ","))
		if err != nil {
			return nil, err
		}
		n.Children = append(n.Children, item)
		n.extend(item.Span.End)
	}
	n.extend(min(skipFiller(r.text, n.Span.End, ",")+1, len(r.text)))
	return n, nil
}
