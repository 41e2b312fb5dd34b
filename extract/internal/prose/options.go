package prose

import (
	"cmp"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
	"twins/internal/tool"
	"twins/internal/topics"
	"twins/normalize"
)

var optionPattern = &statement.Pattern{
	Topic: topics.ToolSetting.Name, Sample: "all code must pass PHPStan at level 5", Rivals: lexicon.Detour,
	Doubts: lexicon.AnyOf(lexicon.Aim, lexicon.Advice, lexicon.Hedge, lexicon.Or),
}

var (
	// optionFiller may stand between an option and its number.
	optionFiller = &lexicon.Words{With: []*lexicon.Words{lexicon.AtMost}, Any: `:, =, ", |, (`, English: "is, of, at, limit, threshold, set to, to"}
	optionOn     = &lexicon.Words{English: "enforce*, enabled, is on, is an error, as an error, as error, errors on, forbidden by, banned by"}
	optionOff    = &lexicon.Words{With: []*lexicon.Words{lexicon.Negation}, English: "off, false, disable*, relaxed, non-strict"}
)

// optionReach is the most tokens between a tool's name and its option.
const optionReach = 6

// readOptions reads the options that a sentence names together with their tool.
func readOptions(doc *document, out *facts.Set) {
	if doc.Role.ForOneTask() || doc.Role == facts.CommitTemplate || doc.file.Owner() == intent.User {
		return
	}
	for _, t := range tool.All() {
		for _, option := range t.Quoted {
			if !doc.Markup.Mentions(t.Program, cmp.Or(t.Called, t.Program)) {
				continue
			}
			for _, p := range passagesWithBoth(doc, option.Word, t.Program, cmp.Or(t.Called, t.Program)) {
				if value, span, ok := optionIn(p, t, option); ok && doc.Holds(optionPattern, span) {
					doc.addOption(t, option, value, span, out)
				}
			}
		}
		if t.HasNamedRules {
			readRulesSaidOn(doc, t, out)
		}
	}
}

func (d *document) addOption(t *tool.Tool, option tool.Quoted, value string, span intent.Span, out *facts.Set) {
	record := d.record(topics.ToolSetting.Name, normalize.Choice(value), span)
	record.Facet = intent.Facet(string(t.Name) + "'s " + option.Word)
	if d.Markup.Slice(span) == value && option.On == "" {
		record.Tokens = []intent.Token{{Part: value, Span: span}}
	}
	out.Add(&facts.OptionClaim{Record: record, Of: t, Option: option})
}

// passagesWithBoth returns the passages outside code blocks in whose line a word stands with one of some names.
// Either alone is too common to parse each section that has it.
func passagesWithBoth(doc *document, word string, names ...string) []*markup.Passage {
	var found []*markup.Passage
	lower := doc.Markup.Lower()
	for at := doc.Markup.Index(word, 0); at >= 0; at = doc.Markup.Index(word, at+1) {
		if !xstrings.Mentions(xstrings.LineAt(lower, at), names...) {
			continue
		}
		if p := doc.Markup.PassageAt(at); p != nil && p.Kind != markup.CodeLine && p.Kind != markup.Heading && !slices.Contains(found, p) {
			found = append(found, p)
		}
	}
	return found
}

func optionIn(p *markup.Passage, t *tool.Tool, option tool.Quoted) (string, intent.Span, bool) {
	tokens := p.FlatTokens()
	at := slices.IndexFunc(tokens, func(token markup.Token) bool { return token.Is(option.Word, "max-"+option.Word) })
	if at < 0 {
		return "", intent.Span{}, false
	}
	near := tokens[max(0, at-optionReach):min(len(tokens), at+optionReach)]
	if !slices.ContainsFunc(near, func(token markup.Token) bool { return token.Is(t.Program, t.Called) }) {
		return "", intent.Span{}, false
	}
	if option.On != "" {
		// In "strict types" and "strict linting" the word is no option.
		isOption := at+1 == len(tokens) || !isLatinWord(tokens[at+1]) || tokens[at+1].Is("mode", t.Program, t.Called)
		return option.On, tokens[at].Span, isOption && !optionOff.In(tokens)
	}
	number := optionFiller.Skip(tokens, at+1)
	if number == len(tokens) || tokens[number].Kind != markup.Number {
		number = at - 1 // as in "the 2021 edition"
	}
	if _, isWhole := tokens[max(0, number)].Int(); !isWhole {
		return "", intent.Span{}, false
	}
	// "Level 6+" and "levels 0-9" name no one value.
	isOpen := number+1 < len(tokens) && !tokens[number+1].Spaced && tokens[number+1].Is("+", "-", "–") || lexicon.AtLeast.In(near)
	return tokens[number].Text, tokens[number].Span, !isOpen
}

// readRulesSaidOn reads "ESLint enforces `no-console`".
func readRulesSaidOn(doc *document, t *tool.Tool, out *facts.Set) {
	for _, p := range passagesWithBoth(doc, t.Program, "enforce", "enabled", "error", " is on") {
		tokens := p.Tokens()
		if words := statement.WithoutCode(tokens); !optionOn.In(words) || optionOff.In(words) {
			continue
		}
		for _, token := range tokens {
			name := doc.Markup.Slice(token.Span)
			name = strings.Trim(name[strings.LastIndexByte(name, '/')+1:], "`")
			isRule := token.Kind == markup.Code && !strings.ContainsAny(name, " .:") && (strings.Contains(name, "-") || name != strings.ToLower(name))
			if isRule && doc.Holds(optionPattern, token.Span) {
				doc.addOption(t, tool.Quoted{Word: name, On: "on"}, "on", token.Span, out)
			}
		}
	}
}
