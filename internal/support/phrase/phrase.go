// Package phrase builds the small pieces of English that messages share.
package phrase

import (
	"strconv"
	"strings"
)

// longestList is the most items that a sentence names.
const longestList = 12

// List joins items as in "a, b and c".
func List(items []string) string {
	switch n := len(items); {
	case n == 0:
		return ""
	case n == 1:
		return items[0]
	case n > longestList:
		return strings.Join(items[:longestList-1], ", ") + " and " + strconv.Itoa(n-longestList+1) + " more"
	default:
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
}

// Some is like [List], but names only the first few of many items.
func Some(items []string) string {
	const few = 5
	if len(items) <= few+1 {
		return List(items)
	}
	return strings.Join(items[:few], ", ") + " and " + strconv.Itoa(len(items)-few) + " more"
}

// Count puts a number before a regular plural noun, as in "1 type" and "2 types".
func Count(n int, plural string) string {
	if n != 1 {
		return strconv.Itoa(n) + " " + plural
	}
	if stem, ok := strings.CutSuffix(plural, "ies"); ok {
		return "1 " + stem + "y"
	}
	return "1 " + strings.TrimSuffix(plural, "s")
}

// Measure puts a unit after a value that is a number, as in "72 characters" and "80%".
func Measure(value, unit string) string {
	if _, err := strconv.ParseFloat(value, 64); err != nil || unit == "" {
		return value
	}
	if unit == "%" {
		return value + unit
	}
	return value + " " + unit
}

// Pronoun returns "it" or "them" for n things.
func Pronoun(n int) string {
	if n == 1 {
		return "it"
	}
	return "them"
}
