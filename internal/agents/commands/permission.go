package commands

import (
	"slices"
	"strings"

	"twins/intent"
)

// A Pattern is the gate of one of Claude Code's rules for Bash.
type Pattern struct {
	glob    string
	verdict intent.Verdict
}

// ParsePattern reads a rule such as "Bash(git push:*)". It reports false for the rules of other tools.
func ParsePattern(rule string, verdict intent.Verdict) (Pattern, bool) {
	if rule == "Bash" {
		return Pattern{"*", verdict}, true
	}
	glob, ok := strings.CutPrefix(rule, "Bash(")
	if !ok || !strings.HasSuffix(glob, ")") {
		return Pattern{}, false
	}
	glob = glob[:len(glob)-1]
	if prefix, ok := strings.CutSuffix(glob, ":*"); ok {
		glob = strings.TrimSpace(prefix) + " *"
	}
	return Pattern{glob, verdict}, true
}

// Rule returns what the pattern says. Its line is empty for a pattern that fits every command.
func (p Pattern) Rule() Rule {
	line, open := strings.CutSuffix(p.glob, "*")
	rule := NewRule(strings.TrimSpace(line), p.verdict)
	rule.Open = open
	return rule
}

// Judge implements [intent.Gate]. One part of a line is enough to deny it, and all must fit to allow it.
func (p Pattern) Judge(line string) intent.Verdict {
	if lead, _, _ := strings.Cut(strings.ReplaceAll(p.glob, "*", " "), " "); !strings.Contains(line, lead) {
		return intent.Pass
	}
	return judgeParts(line, p.verdict, func(words []string) bool {
		for ; len(words) > 0; words = peel(words, p.verdict != intent.Allow) {
			text := strings.Join(words, " ")
			if wildcard(p.glob, text) || p.glob == text+" *" {
				return true
			}
		}
		return false
	})
}

func judgeParts(line string, verdict intent.Verdict, fits func(words []string) bool) intent.Verdict {
	parts := Split(line)
	misfits := func(words []string) bool { return !fits(words) }
	switch {
	case parts == nil:
		return intent.Unknown
	case verdict == intent.Allow && slices.ContainsFunc(parts, misfits), !slices.ContainsFunc(parts, fits):
		return intent.Pass
	default:
		return verdict
	}
}

// peel removes one wrapper that Claude Code sees through, which is not every one, and returns nil if there is none.
func peel(words []string, restrictive bool) []string {
	first, rest := words[0], words[1:]
	switch {
	case restrictive && isAssignment(first), first == "xargs" && len(rest) > 0 && !strings.HasPrefix(rest[0], "-"):
		return rest
	case slices.Contains([]string{"timeout", "time", "nice", "nohup", "stdbuf", "command", "builtin", "noglob"}, first),
		restrictive && slices.Contains([]string{"env", "sudo", "watch", "ionice", "setsid"}, first):
		valued, _ := Wrapper(first)
		for len(rest) > 0 && strings.IndexAny(rest[0], "-0123456789") == 0 {
			if len(rest) > 1 && slices.Contains(valued, rest[0]) {
				rest = rest[1:]
			}
			rest = rest[1:]
		}
		return rest
	}
	return nil
}

// wildcard matches text against a pattern in which "*" stands for anything.
func wildcard(pattern, text string) bool {
	head, rest, found := strings.Cut(pattern, "*")
	if !found || !strings.HasPrefix(text, head) {
		return pattern == text
	}
	text = text[len(head):]
	for {
		piece, more, found := strings.Cut(rest, "*")
		if !found {
			return strings.HasSuffix(text, piece)
		}
		if _, text, found = strings.Cut(text, piece); !found {
			return false
		}
		rest = more
	}
}

// A Prefix is the gate of one of Codex's rules, which compare a command's first words.
type Prefix struct {
	// Words holds the choices for each word.
	Words   [][]string
	Verdict intent.Verdict
}

// Rule returns what the prefix says, with the first choice for each word.
func (p Prefix) Rule() Rule {
	var words []string
	for _, choices := range p.Words {
		words = append(words, choices[:min(1, len(choices))]...)
	}
	rule := NewRule(strings.Join(words, " "), p.Verdict)
	rule.Open = true
	rule.Narrow = slices.ContainsFunc(p.Words, func(choices []string) bool { return len(choices) != 1 })
	return rule
}

// Judge implements [intent.Gate].
func (p Prefix) Judge(line string) intent.Verdict {
	return judgeParts(line, p.Verdict, func(words []string) bool {
		return len(words) >= len(p.Words) && slices.EqualFunc(p.Words, words[:len(p.Words)], func(choices []string, word string) bool {
			return slices.Contains(choices, strings.Trim(word, `"'`))
		})
	})
}
