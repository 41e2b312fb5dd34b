package commands

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"twins/intent"
)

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

// Judge implements [intent.Gate]. Codex takes a line apart only if it is plain; any other is one call of the shell.
func (p Prefix) Judge(line string) intent.Verdict {
	verdict := judgeParts(Split(line), p.Verdict, func(words []string) bool {
		if path.IsAbs(words[0]) && len(p.Words) > 0 && !slices.Contains(p.Words[0], words[0]) {
			words[0] = path.Base(words[0])
		}
		return len(words) >= len(p.Words) && slices.EqualFunc(p.Words, words[:len(p.Words)], func(choices []string, word string) bool {
			return slices.Contains(choices, strings.Trim(word, `"'`))
		})
	})
	if verdict == p.Verdict && !isPlain(line) {
		return intent.Pass
	}
	return verdict
}

// isPlain reports whether a line holds only literal words, and the operators that join commands.
func isPlain(line string) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return false
	}
	plain := true
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil, *syntax.File, *syntax.Stmt, *syntax.BinaryCmd, *syntax.SglQuoted:
		case *syntax.CallExpr:
			plain = plain && len(node.Args) > 0 && node.Args[0].Lit() != ""
		case *syntax.Word:
			plain = plain && !strings.ContainsAny(node.Lit(), `*?\`)
		case *syntax.Lit, *syntax.DblQuoted:
		default:
			plain = false
		}
		return plain
	})
	return plain
}
