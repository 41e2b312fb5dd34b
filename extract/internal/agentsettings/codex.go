package agentsettings

import (
	"cmp"
	"fmt"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/tree"
)

// readCodexRules reads the calls of prefix_rule whose arguments are literals.
func readCodexRules(file *source.File, out *facts.Set) {
	settings := newSettings(agents.Codex, file, nil)
	out.Add(settings)
	const opening = "prefix_rule("
	for start, line := range xstrings.Lines(file.Text) {
		if !strings.HasPrefix(line, opening) {
			continue
		}
		object, length := keywordArguments(file.Text[start+len(opening):])
		span := intent.Span{Start: start, End: start + len(opening) + length}
		root, _ := tree.Parse(tree.JSON5, object) // what does not parse is unknown
		if decision := root.Get("decision"); decision.Is(tree.String) && verdictOf(decision.Text) == intent.Unknown {
			cause := fmt.Sprintf("`decision` cannot be %q, only allow, prompt, forbidden", decision.Text)
			settings.Invalid = append(settings.Invalid, facts.Implied(cause, file.Place(span)))
		} else if rule, ok := codexRule(root); ok {
			rule.Settings, rule.Place = settings, file.Place(span)
			out.Add(rule)
		} else {
			file.Unknown(span, "this rule's arguments are not literals")
		}
	}
}

func verdictOf(decision string) intent.Verdict {
	return map[string]intent.Verdict{"allow": intent.Allow, "prompt": intent.Ask, "forbidden": intent.Refuse}[decision]
}

func codexRule(root *tree.Node) (*facts.Permission, bool) {
	rule := &facts.Permission{Verdict: verdictOf(cmp.Or(root.Get("decision").Str(), "allow"))}
	var words []string
	for _, choices := range root.Get("pattern").Items() {
		rule.Prefix = append(rule.Prefix, choices.Strings())
		words = append(words, strings.Join(choices.Strings(), "|"))
	}
	rule.Rule = strings.Join(words, " ")
	return rule, rule.Verdict != intent.Unknown && len(words) > 0 && root.Known()
}

// maxRuleBytes bounds the search for the end of one call.
const maxRuleBytes = 8 << 10

// keywordArguments rewrites the arguments of a Starlark call as a JSON5 object, and says how many bytes they take.
func keywordArguments(text string) (object string, length int) {
	out := []byte{'{'}
	var quote byte
	// unnamed holds the names of the arguments to come, for those that are given by their position.
	unnamed, depth, fresh := []string{"pattern:", "decision:"}, 0, true
	for ; length < min(len(text), maxRuleBytes); length++ {
		c := text[length]
		if fresh && c > ' ' && c != '#' {
			if strings.IndexByte(`["'`, c) >= 0 && len(unnamed) > 0 {
				out, unnamed = append(out, unnamed[0]...), unnamed[1:]
			}
			fresh = false
		}
		switch {
		case quote != 0 && c == '\\' && length+1 < len(text):
			out = append(out, c)
			length++
			c = text[length]
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '#':
			comment, _, _ := strings.Cut(text[length:], "\n")
			length += len(comment) - 1
			continue
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == ',':
			fresh = depth == 0
		case c == '=':
			c = ':'
		case c == ')':
			return string(out) + "}", length + 1
		}
		out = append(out, c)
	}
	return "", 0
}
