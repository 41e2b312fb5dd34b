package repair

import (
	"slices"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
)

// A sentence is a rule in prose that twins has no value for.
type sentence struct {
	Place intent.Place
	Text  string
}

// sentencesOf leaves out skills and commands, whose rules hold for one task, and READMEs, which speak to users.
func sentencesOf(files *source.Files, found *facts.Set) []sentence {
	valued := map[string][]intent.Span{}
	for _, record := range found.Records {
		if record.Value != nil {
			valued[record.Place.Path] = append(valued[record.Place.Path], record.Place.Span)
		}
	}
	var sentences []sentence
	for _, doc := range facts.All[*facts.Document](found) {
		file, ok := files.Open(doc.Path)
		if !ok || doc.Role != facts.AgentRules && doc.Role != facts.Guide {
			continue
		}
		for p := range doc.Markup.Passages() {
			hasValue := slices.ContainsFunc(valued[doc.Path], func(s intent.Span) bool { return s.Start < p.End && p.Start < s.End })
			if !hasValue && isRule(p, doc.Role) {
				sentences = append(sentences, sentence{file.Place(p.Span), file.Text[p.Start:p.End]})
			}
		}
	}
	return sentences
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
