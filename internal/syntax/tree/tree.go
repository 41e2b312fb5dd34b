// Package tree reads configuration files of every format into one tree of values that know where they stand.
//
// Accessors accept absent nodes, so an extractor can write
//
//	width, ok := root.Get("tool", "black", "line-length").Int()
//
// and tell a setting that is absent (nil) from one that is only known at run time ([Unknown]).
package tree

import (
	"fmt"
	"path"
	"strings"
)

// Limits on what one file may cost.
const (
	maxBytes = 4 << 20
	maxDepth = 200
	// maxNodes bounds a tree with its aliases and constants written out.
	maxNodes = 500_000
)

// A Format is a syntax for configuration.
type Format uint8

// The formats that [Parse] reads.
const (
	// JSON may have comments and trailing commas; see [StrictJSON].
	JSON Format = iota + 1
	JSON5
	// YAML is read up to the end of its first document.
	YAML
	TOML
	// INI is the dialect of Python's configparser, in which an indented line continues a value.
	// The root holds one object per section, and any keys that come before the first.
	INI
	// EditorConfig is INI without continuation lines.
	EditorConfig
	// JavaScript gives the value that a module exports. It covers TypeScript too; see [ParseModule].
	JavaScript
)

// An Error says where and why a text could not be read.
type Error struct {
	// Line counts from 1, and is 0 where the cause is the whole text.
	Line  int
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
}

// FormatOf picks a file's format by its name. Where that says nothing,
// as with most rc files, the text is taken for JSON or else for YAML.
func FormatOf(file, text string) Format {
	if format, ok := FormatByName(file); ok {
		return format
	}
	return sniff(text)
}

// FormatByName returns the format that a file's extension stands for, if it stands for one.
func FormatByName(file string) (Format, bool) {
	switch strings.ToLower(path.Ext(file)) {
	case ".json", ".jsonc":
		return JSON, true
	case ".json5":
		return JSON5, true
	case ".yaml", ".yml":
		return YAML, true
	case ".toml":
		return TOML, true
	case ".ini", ".cfg", ".flake8", ".gitlint", ".pylintrc", ".pycodestyle", ".coveragerc":
		return INI, true
	case ".editorconfig":
		return EditorConfig, true
	case ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts":
		return JavaScript, true
	}
	return 0, false
}

func sniff(text string) Format {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") {
		return JSON
	}
	// Braces around unquoted keys are YAML's flow style.
	if rest, ok := strings.CutPrefix(text, "{"); ok && strings.IndexAny(strings.TrimSpace(rest), `"/}`) == 0 {
		return JSON
	}
	return YAML
}

// Parse reads a text, which must be UTF-8 with "\n" line ends. A text without any value
// gives a Null node or an empty object. Every error is an [*Error].
func Parse(format Format, text string) (*Node, error) {
	if len(text) > maxBytes {
		return nil, errTooLarge
	}
	if format != JavaScript && holdsTooMany(text) { // JavaScript counts its steps
		return nil, &Error{Cause: fmt.Sprintf("holds more than %d values", maxNodes)}
	}
	switch format {
	case JSON:
		return parseJSON(text)
	case JSON5:
		return parseJSON5(text)
	case JavaScript:
		return ParseModule("", text, nil)
	case YAML:
		return parseYAML(text)
	case TOML:
		return parseTOML(text)
	case INI, EditorConfig:
		return parseINI(text, format == INI)
	}
	return nil, &Error{Cause: "unknown format"}
}

// holdsTooMany counts values by the commas, brackets and lines that part them. The libraries have no such limit,
// and take some hundred bytes for each value before any can be counted.
func holdsTooMany(text string) bool {
	if len(text) <= maxNodes {
		return false
	}
	count, parted := 0, true
	for _, c := range []byte(text) {
		switch c {
		case ' ', '\t', ']', '}':
		case ',', '\n':
			parted = true
		default:
			if parted {
				count++
			}
			parted = c == '[' || c == '{'
		}
	}
	return count > maxNodes
}

var errTooLarge = &Error{Cause: fmt.Sprintf("larger than %d MiB", maxBytes>>20)}

func errorAt(text string, offset int, cause string) *Error {
	return &Error{Line: lineAt(text, offset), Cause: cause}
}

func tooDeep(text string, offset int) *Error {
	return errorAt(text, offset, fmt.Sprintf("nested more than %d levels deep", maxDepth))
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

// lineEnd returns the offset of the first line break at or after offset, or the end of the text.
func lineEnd(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i
	}
	return len(text)
}
