package launch

import (
	"encoding/json"
	"strings"

	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/syntax/shell"
	"twins/internal/syntax/tree"
)

// unknownText stands in parsed output for what is only known at run time.
const unknownText = "\uFFFC"

// An output is what a hook prints, as an agent parses it.
type output struct {
	// unsure is set where it is unknown whether the output is JSON.
	unsure bool
	// kind is 0 for no output.
	kind      agents.Output
	root      *tree.Node
	violation Violation
}

func parseOutput(printed shell.Text, shape agents.Shape) output {
	text := strings.TrimSpace(string(printed))
	if text == "" {
		return output{}
	}
	if filled := fillHoles(text); text[0] == '{' && json.Valid([]byte(filled)) {
		root, err := tree.Parse(tree.JSON, filled)
		o := output{unsure: err != nil, kind: agents.Object, root: root}
		if violation, found := Validate(shape, root); found {
			o.kind, o.violation = agents.Invalid, violation
		}
		return o
	}
	return output{kind: agents.Text, unsure: !printed.Known() && strings.ContainsAny(text[:1], "{"+shell.Hole)}
}

// fillHoles takes each hole for a part of a string or, outside one, for a whole string.
func fillHoles(text string) string {
	var filled strings.Builder
	inString, escaped := false, false
	for _, r := range text {
		switch {
		case string(r) == shell.Hole && inString:
			filled.WriteString(unknownText)
		case string(r) == shell.Hole:
			filled.WriteString(`"` + unknownText + `"`)
		default:
			filled.WriteRune(r)
		}
		inString = inString != (r == '"' && !escaped)
		escaped = r == '\\' && !escaped
	}
	return filled.String()
}

// Context returns the part of a hook's output that reaches the model, without what is unknown.
// Where output that is meant for the model does not reach it, lost says why.
func Context(hook *facts.AgentHook, outcome shell.Outcome) (text, lost string) {
	rules := agents.Of(hook.Settings.Agent).Context
	printed, succeeded := strings.ReplaceAll(string(outcome.Stdout), shell.Hole, ""), outcome.Status.OK() != shell.No
	o := parseOutput(outcome.Stdout, rules.Shape)
	keys, _ := agents.Field(agents.ContextField).Split()
	key := keys[len(keys)-1]
	switch {
	case o.kind == 0, !succeeded && (o.kind == agents.Text || !rules.AfterFailure), o.kind == agents.Text && !rules.Text:
		return "", ""
	case o.kind == agents.Text && !o.unsure && strings.ContainsAny(strings.TrimSpace(printed + "x")[:1], rules.NotText):
		return "", "starts with a bracket, and so is taken for broken JSON"
	case o.kind == agents.Text:
		return printed, ""
	case o.kind == agents.Invalid && o.root.Get(keys...) != nil:
		return "", "is thrown away, because " + o.violation.Text
	case o.root.Get(keys...) == nil && o.root.Get(key) != nil:
		return "", "has `" + key + "` at its top, and not in `" + keys[0] + "`"
	}
	return strings.ReplaceAll(o.root.Get(keys...).Str(), unknownText, ""), ""
}
