package commands

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
)

// A Pattern is the gate of one of Claude Code's rules for Bash.
type Pattern struct {
	// text is a glob, unless prefix is set. Then it is taken literally, and any arguments may follow.
	text    string
	prefix  bool
	verdict intent.Verdict
}

// ParsePattern reads a rule such as "Bash(git push:*)". It reports false for the rules of other tools.
func ParsePattern(rule string, verdict intent.Verdict) (Pattern, bool) {
	if rule == "Bash" {
		return Pattern{text: "*", verdict: verdict}, true
	}
	text, ok := strings.CutPrefix(rule, "Bash(")
	if !ok || !strings.HasSuffix(text, ")") {
		return Pattern{}, false
	}
	text, prefix := strings.CutSuffix(strings.TrimSpace(text[:len(text)-1]), ":*")
	return Pattern{text, prefix, verdict}, text != ""
}

// FitsNothing reports whether a prefix holds a star or ends in a blank where no command that anybody types does.
func (p Pattern) FitsNothing() bool {
	return p.prefix && (strings.Contains(" "+p.text, " * ") || strings.HasSuffix(p.text, " "))
}

// Rule returns what the pattern says. Its line is empty for a pattern that fits every command.
func (p Pattern) Rule() Rule {
	line, open := p.text, p.prefix
	if !p.prefix {
		line, open = strings.CutSuffix(line, "*")
	}
	rule := NewRule(strings.TrimSpace(line), p.verdict)
	rule.Open = open
	return rule
}

// Judge implements [intent.Gate]. One part of a line is enough to deny it, and all must fit to allow it.
func (p Pattern) Judge(line string) intent.Verdict {
	if p.cannotFit(line) {
		return intent.Pass
	}
	if p.verdict != intent.Allow && strings.ContainsAny(p.text, "|&;") && p.spaced().fits(spaced(line)) {
		return p.verdict
	}
	verdict := judgeParts(Split(line), p.verdict, p.fitsCommand)
	if verdict == intent.Pass && p.verdict != intent.Allow && usesOwnVariable(line) {
		return intent.Unknown // Claude Code fills it in first
	}
	return verdict
}

// cannotFit spares most lines the parser: they lack one of the words that the pattern starts with.
func (p Pattern) cannotFit(line string) bool {
	start, _, _ := strings.Cut(p.text, "*")
	plain := unquoted(line)
	for word := range strings.SplitSeq(start, " ") {
		if !strings.Contains(line, word) && !strings.Contains(plain, word) && !strings.ContainsAny(word, `|&;\`) {
			return true
		}
		if strings.Contains(line, "$") {
			break // a variable may stand for the rest
		}
	}
	return false
}

func unquoted(text string) string {
	if !strings.ContainsAny(text, `\"'`) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`\"'`, r) {
			return -1
		}
		return r
	}, text)
}

// spaced gives each pipe of a line one blank on either side.
func spaced(line string) string {
	return strings.Join(strings.Fields(strings.NewReplacer("||", "||", "|", " | ").Replace(line)), " ")
}

func (p Pattern) spaced() Pattern {
	p.text = spaced(p.text)
	return p
}

func (p Pattern) fitsCommand(words []string) bool {
	restrictive := p.verdict != intent.Allow
	for ; len(words) > 0; words = peel(words, restrictive) {
		if p.fits(strings.Join(words, " ")) {
			return true
		}
		if !restrictive {
			continue
		}
		words = xslices.Map(words, func(word string) string { return strings.Trim(word, `\"'`) })
		if words[0] = unquoted(words[0]); !isAssignment(words[0]) {
			words[0] = path.Base(words[0])
		}
		if p.fits(strings.Join(words, " ")) {
			return true
		}
		if script, ok := scriptOf(words); ok {
			return p.Judge(script) == p.verdict
		}
	}
	return false
}

// scriptOf returns the line that a shell is given with -c, among whatever other options.
func scriptOf(words []string) (string, bool) {
	if !slices.Contains([]string{"sh", "bash", "dash", "zsh"}, words[0]) {
		return "", false
	}
	given := false
	for i := 1; i < len(words); i++ {
		switch word := words[i]; {
		case strings.HasPrefix(word, "--"):
		case strings.HasPrefix(word, "-"):
			if given = given || strings.Contains(word, "c"); strings.HasSuffix(word, "o") {
				i++ // the option's name
			}
		default:
			return word, given
		}
	}
	return "", false
}

func (p Pattern) fits(command string) bool {
	if p.prefix {
		return command == p.text || strings.HasPrefix(command, p.text+" ")
	}
	return wildcard(p.text, command) || p.text == command+" *"
}

func judgeParts(parts [][]string, verdict intent.Verdict, fits func(words []string) bool) intent.Verdict {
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
		restrictive && slices.Contains([]string{"env", "sudo", "exec", "xargs", "watch", "ionice", "setsid", "taskset", "flock"}, first):
		valued, _ := Wrapper(first)
		for len(rest) > 0 && strings.IndexAny(rest[0], "-0123456789") == 0 {
			if len(rest) > 1 && slices.Contains(valued, rest[0]) {
				rest = rest[1:]
			}
			rest = rest[1:]
		}
		if first == "flock" && len(rest) > 0 {
			return rest[1:] // after the lock's file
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
