// Package baseline tells new differences from known ones: those of an earlier state of the repository,
// or those recorded in its baseline file.
package baseline

import (
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/support/phrase"
	"twins/internal/support/xstrings"
)

// Known is a set of differences.
type Known map[intent.Key]bool

// Of returns the differences that findings are made of.
func Of(findings []intent.Finding) Known {
	known := Known{}
	for _, finding := range findings {
		for _, key := range finding.Keys {
			known[key] = true
		}
	}
	return known
}

// commandKey finds the command line in the key of a difference on commands.
var commandKey = xstrings.LazyRegexp(`(?s)^(command (?:unguarded )?)(.+?)(: (?:run|allow) \S+ \S+)?$`)

// Add enters a difference that was stored. One that spells out a command line gets the name that findings have for it.
func (k Known) Add(key intent.Key) {
	if parts := commandKey().FindStringSubmatch(string(key)); parts != nil && (parts[3] != "" || parts[1] != "command ") {
		key = intent.Key(parts[1] + commands.KeyName(parts[2]) + parts[3])
	}
	k[key] = true
}

// Covers reports whether a difference is known, or is a known one between two numbers that have come closer.
func (k Known) Covers(key intent.Key) bool {
	if k[key] {
		return true
	}
	narrow, numeric := gapOf(key)
	if !numeric {
		return false
	}
	for old := range k {
		if wide, ok := gapOf(old); ok && wide.contains(narrow) {
			return true
		}
	}
	return false
}

// New returns the findings that hold a difference for which known is false.
// A finding that is only partly new says which part is.
func New(findings []intent.Finding, known func(intent.Key) bool) []intent.Finding {
	var fresh []intent.Finding
	for _, finding := range findings {
		var news []string
		for _, key := range finding.Keys {
			if !known(key) && !slices.Contains(finding.Implied, key) {
				news = append(news, strings.TrimPrefix(string(key), string(finding.Topic)+" "))
			}
		}
		if len(news) == 0 {
			continue
		}
		if slices.ContainsFunc(finding.Keys, known) {
			finding.Detail = strings.TrimSpace(finding.Detail + " New among these: " + phrase.List(news) + ".")
		}
		fresh = append(fresh, finding)
	}
	return fresh
}

// A gap is a difference between two numbers or versions, whose key ends as "100 in prose against 72 in config" does.
type gap struct {
	rule      string // the key without the numbers
	low, high []int
}

func gapOf(key intent.Key) (gap, bool) {
	words := strings.Split(string(key), " ")
	against := slices.Index(words, "against")
	if against < 3 || against+1 == len(words) {
		return gap{}, false
	}
	low, high := number(words[against-3]), number(words[against+1])
	if low == nil || high == nil {
		return gap{}, false
	}
	words[against-3], words[against+1] = "", ""
	if slices.Compare(low, high) > 0 {
		low, high, words[against] = high, low, "above"
	}
	return gap{strings.Join(words, " "), low, high}, true
}

// number returns the parts of a number or a dotted version, and nil for any other word.
func number(word string) []int {
	var parts []int
	for digits := range strings.SplitSeq(word, ".") {
		part, err := strconv.Atoi(digits)
		if err != nil {
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}

func (g gap) contains(other gap) bool {
	return g.rule == other.rule && slices.Compare(g.low, other.low) <= 0 && slices.Compare(other.high, g.high) <= 0
}
