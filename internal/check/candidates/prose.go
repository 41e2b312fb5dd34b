package candidates

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/llm"
)

// prose leaves out skills and commands, whose rules hold for one task, and READMEs, which speak to users.
func prose(files *source.Files, found *facts.Set) []llm.Passage {
	var passages []llm.Passage
	for _, doc := range facts.All[*facts.Document](found) {
		file, ok := files.Open(doc.Path)
		if !ok || doc.Role != facts.AgentRules && doc.Role != facts.Guide {
			continue
		}
		for p := range doc.Markup.Passages() {
			if isRule(p, doc.Role) {
				passages = append(passages, passageAt(files, file.Place(p.Span), intent.Prose, doc.Scope, contextOf(p)))
			}
		}
	}
	return passages
}

func isRule(p *markup.Passage, role facts.Role) bool {
	tokens := p.Tokens()
	switch {
	case p.Kind == markup.Heading, p.Kind == markup.CodeLine, p.Commented(), p.Introduces(), len(tokens) < 2, tokens[len(tokens)-1].Is("?"):
		return false
	case p.Kind == markup.Row:
		return lexicon.Ban.In(tokens) || lexicon.Requirement.In(tokens) // a mere "no" is a cell's value
	case hasForce(tokens):
		return true
	case tokens[0].Kind == markup.Code:
		return false // it describes a file or a command
	default:
		// A guide also welcomes and explains, and keeps its plain orders in lists.
		return role == facts.AgentRules || p.Kind == markup.Item
	}
}

func hasForce(tokens []markup.Token) bool {
	return slices.ContainsFunc([]*lexicon.Words{lexicon.Negation, lexicon.Requirement, lexicon.Preference, lexicon.InsteadOf, lexicon.AtMost},
		func(words *lexicon.Words) bool { return words.In(tokens) })
}

// contextOf joins the nearest lead-ins and headings, the outermost first. One of them may turn the rule round, as "Never:" does.
func contextOf(p *markup.Passage) string {
	const most = 3
	var above []string
	for around := range p.Context() {
		if len(above) < most && !around.Commented() && len(around.Text()) <= longest {
			above = append(above, around.Text())
		}
	}
	slices.Reverse(above)
	return strings.Join(above, " > ")
}
