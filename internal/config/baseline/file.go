package baseline

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"twins/intent"
)

// Path is where the baseline lies, from the repository's top.
const Path = ".twins-baseline"

const (
	versionLine = "version 1"
	preamble    = "# Known differences, one a line. `twins check` fails only on others.\n" +
		"# `twins baseline` removes those that are mended.\n"
)

// Parse reads a baseline. Order and repeats do not matter, so the union of two baselines is one too.
func Parse(text string) (Known, error) {
	known, versioned := Known{}, false
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		fail := func(cause string) (Known, error) { return nil, fmt.Errorf("%s:%d: %s", Path, i+1, cause) }
		switch {
		case line == "" || line[0] == '#':
		case strings.HasPrefix(line, "<<<<<<<"):
			return fail("a merge conflict; keep the lines of both sides, then run `twins baseline`")
		case line == versionLine:
			versioned = true
		case !versioned:
			return fail(fmt.Sprintf("this twins reads baselines that start with %q, not %q", versionLine, line))
		case line[0] == '"':
			key, err := strconv.Unquote(line)
			if err != nil {
				return fail("the quoted entry is malformed")
			}
			known.Add(intent.Key(key))
		default:
			known.Add(intent.Key(line))
		}
	}
	return known, nil
}

// String returns the text of the baseline: sorted, and without counts or positions that every change would touch.
func (k Known) String() string {
	var text strings.Builder
	text.WriteString(preamble + versionLine + "\n\n")
	for _, key := range slices.Sorted(maps.Keys(k)) {
		line := string(key)
		if line != strings.TrimSpace(line) || strings.ContainsFunc(line, func(r rune) bool { return !strconv.IsPrint(r) || r == utf8.RuneError }) {
			line = strconv.Quote(line)
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}

// Without returns the sorted entries that other lacks.
func (k Known) Without(other Known) []intent.Key {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(k)), func(key intent.Key) bool { return other[key] })
}

// Tighten returns the current differences that the baseline covers, so a gap that has narrowed cannot widen again.
func (k Known) Tighten(findings []intent.Finding) Known {
	tight := Known{}
	for _, finding := range findings {
		settled := len(New([]intent.Finding{finding}, k.Covers)) == 0
		for _, key := range finding.Keys {
			if settled || k.Covers(key) {
				tight[key] = true
			}
		}
	}
	return tight
}
