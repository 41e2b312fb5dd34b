package tree

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// StrictJSON returns an [*Error] for the first thing that a strict JSON parser refuses
// in the text, such as a comment or a trailing comma, and nil if there is none.
func StrictJSON(text string) error {
	data := []byte(text)
	if json.Valid(data) {
		return nil
	}
	err := json.Unmarshal(data, new(json.RawMessage))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok || syntax.Offset < 1 {
		return &Error{Line: 1, Cause: err.Error()}
	}
	at := int(syntax.Offset) - 1
	before := strings.TrimRight(text[:at], " \t\n")
	switch {
	case strings.HasPrefix(text[at:], "//"), strings.HasPrefix(text[at:], "/*"):
		return errorAt(text, at, "JSON allows no comments")
	case (text[at] == '}' || text[at] == ']') && strings.HasSuffix(before, ","):
		return errorAt(text, len(before), "JSON allows no trailing comma")
	}
	return errorAt(text, at, syntax.Error())
}

func parseJSON(text string) (*Node, error) {
	if strings.TrimSpace(text) == "" {
		return newNode(Null, text, 0, 0), nil
	}
	if err := checkJSONDepth(text); err != nil {
		return nil, err
	}
	// The line break ends a comment on the last line.
	value, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return nil, jsonError(text, err)
	}
	return jsonNode(text, &value), nil
}

// checkJSONDepth protects the parser, which recurses without a limit.
func checkJSONDepth(text string) error {
	depth := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = quotedEnd(text, at, backslashes) - 1
		case '/':
			if !strings.HasPrefix(text[at:], "/*") {
				at = lineEnd(text, at)
			} else if length := strings.Index(text[at+2:], "*/"); length >= 0 {
				at += length + len("/**")
			} else {
				return nil
			}
		case '[', '{':
			if depth++; depth > maxDepth {
				return tooDeep(text, at)
			}
		case ']', '}':
			depth--
		}
	}
	return nil
}

func jsonError(text string, err error) *Error {
	var line int
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d,", &line); scanErr != nil || errors.Unwrap(err) == nil {
		return &Error{Cause: err.Error()}
	}
	cause, _, _ := strings.Cut(errors.Unwrap(err).Error(), "\n")
	return &Error{Line: min(line, lineAt(text, len(text)-1)), Cause: cause}
}

func jsonNode(text string, value *hujson.Value) *Node {
	n := newNode(Null, text, value.StartOffset, value.EndOffset)
	switch v := value.Value.(type) {
	case *hujson.Object:
		n.Kind = Object
		for i := range v.Members {
			name := &v.Members[i].Name
			n.add(jsonString(text[name.StartOffset:name.EndOffset]), name.StartOffset, jsonNode(text, &v.Members[i].Value))
		}
	case *hujson.Array:
		n.Kind = List
		for i := range v.Elements {
			n.Children = append(n.Children, jsonNode(text, &v.Elements[i]))
		}
	case hujson.Literal:
		raw := text[value.StartOffset:value.EndOffset]
		switch v.Kind() {
		case '"':
			n.Kind, n.Text, n.quoting = String, jsonString(raw), backslashes
			n.body++
		case 't', 'f':
			n.Kind, n.Text = Bool, raw
		case '0':
			n.Kind, n.Text = Number, raw
		}
	}
	return n
}

func jsonString(quoted string) string {
	if !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1]
	}
	return hujson.Literal(quoted).String()
}
