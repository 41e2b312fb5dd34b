package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// EncodeJSON writes indented JSON that is as harmless on a terminal or in a log as [Plain] text.
func EncodeJSON[T any](w io.Writer, document T) error { return encode(w, document, "  ") }

func encode[T any](w io.Writer, document T, indent string) error {
	var raw, escaped strings.Builder
	encoder := json.NewEncoder(&raw)
	encoder.SetIndent("", indent)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(document); err != nil {
		return err
	}
	// These can only stand within strings, where an escape means the same.
	for _, r := range spellCommands(raw.String(), `\u005b`) {
		if r != '\n' && isActive(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	_, err := io.WriteString(w, escaped.String())
	return err
}
