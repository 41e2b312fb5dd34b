package prose

import (
	"slices"
	"strings"

	"twins/extract/internal/prose/listing"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
	"twins/normalize"
)

// A formatRule reads one facet of a commit's format from the phrase at tokens[at.Start:at.End].
type formatRule struct {
	facet intent.Facet
	cues  []string
	words *lexicon.Words
	read  func(m formatMention) normalize.Choice
}

// A formatMention is a phrase about a commit's format, with what stands around it.
type formatMention struct {
	doc     *document
	passage *markup.Passage
	tokens  []markup.Token
	lexicon.Match
}

var formatRules = []formatRule{
	{topics.ScopePresence, scopeCues, commitScopeWords, scopePresence},
	{topics.SubjectCase, []string{"lower", "klein", "minúscul", "minuscul", "小文字", "小写", "소문자", "строчн"}, &lexicon.Words{
		English: "lowercase, lower-case, lower case, lowercased", German: "klein, kleingeschrieben, kleinbuchstabe*, kleinschreibung",
		Spanish: "minúscula*", French: "minuscule*", Russian: "строчн*", Japanese: "小文字", Chinese: "小写", Korean: "소문자",
	}, subjectCase(topics.LowerCase)},
	{topics.SubjectCase, []string{"capital", "upper", "sentence", "groß", "mayúscul", "maiúscul", "majuscul", "大文字", "大写", "대문자", "заглавн"}, &lexicon.Words{
		English: "capitaliz*, capitalis*, capital letter, a capital, uppercase letter, start upper case, sentence case, sentence-case",
		German:  "großbuchstabe*, großgeschrieben", Spanish: "mayúscula", Portuguese: "maiúscula", French: "majuscule", Russian: "заглавн*",
		Japanese: "大文字で始, 先頭は大文字, 最初の文字は大文字", Chinese: "首字母大写, 大写字母开头, 大写开头", Korean: "대문자로 시작, 첫 글자는 대문자",
	}, subjectCase(topics.UpperCase)},
	{topics.FullStop, []string{"period", "full stop", "dot", "punkt", "punto", "ponto", "точк", "句点", "句号", "ピリオド", "마침표"}, &lexicon.Words{
		English: "period, periods, full stop, dot", German: "punkt", Spanish: "punto", Portuguese: "ponto", Russian: "точк*",
		Japanese: "句点, ピリオド", Chinese: "句号", Korean: "마침표",
	}, fullStop},
	{topics.SignOff, []string{"sign"}, &lexicon.Words{English: "signed-off-by, sign-off, signoff, signed off, signed-off, sign off"}, signOff},
	{topics.CoAuthor, []string{"co-author"}, &lexicon.Words{English: "co-author*"}, coAuthor},
}

var commitFormatPattern = &statement.Pattern{
	Topic: topics.CommitFormat.Name, Sample: "the commit subject must be lowercase", Doubts: lexicon.Condition,
	Forces: []statement.Force{statement.Forbids, statement.Permits}, Mentions: []statement.Mention{statement.Example},
}

// typeOrScope names the parts of a header that come before its subject.
var typeOrScope = lexicon.AnyOf(commitTypeWords, commitScopeWords)

func readCommitFormat(doc *document, out *facts.Set) {
	for _, s := range doc.commitSections() {
		for _, rule := range formatRules {
			for _, p := range s.Find(rule.cues...) {
				if choice := rule.choiceIn(doc, p); choice != "" {
					record := doc.record(topics.CommitFormat.Name, choice, p.Span)
					record.Facet, record.Scope.Globs = rule.facet, nil
					out.State(record)
				}
			}
		}
	}
}

// choiceIn returns what a passage demands without conditions, or "".
func (r formatRule) choiceIn(doc *document, p *markup.Passage) normalize.Choice {
	tokens := p.FlatTokens()
	if !listing.IsPlainText(p) {
		return ""
	}
	for _, match := range r.words.FindAll(tokens) {
		// A word in quotes and brackets is a value of a pasted config.
		if match.Start > 1 && tokens[match.Start-1].Is(`"`, "'") && p.Mentions("[") {
			continue
		}
		m := formatMention{doc, p, tokens, match}
		if choice := r.read(m); choice != "" && doc.speaksOfCommits(p) && doc.Holds(commitFormatPattern, m.span()) {
			return choice
		}
	}
	return ""
}

func (m formatMention) clause() []markup.Token { return clauseAround(m.tokens, m.Start) }

func (m formatMention) span() intent.Span { return markup.SpanOf(m.tokens[m.Start:m.End]) }

func (m formatMention) inCode() bool { return m.tokens[m.Start].InCode }

// isNegated looks at the phrase's clause, and at a lead-in such as "Never:".
func (m formatMention) isNegated() bool {
	return lexicon.Negation.In(m.clause()) || m.doc.FrameAt(m.span()).Force == statement.Forbids
}

// isAboutSubject reports whether the mention is about the text after the type and scope.
func (m formatMention) isAboutSubject() bool {
	if m.inCode() || typeOrScope.In(outsideCode(m.clause())) {
		return false
	}
	for around := range m.passage.Context() {
		if words := outsideCode(around.Tokens()); len(words) < 4 && (typeOrScope.In(words) || branchWords.In(words)) {
			return false
		}
	}
	// The passage is labelled "Type" or "`<scope>`", and not with a whole pattern.
	label := markup.Tokenize(strings.Trim(m.passage.Tokens()[0].Text, "<>[]{}()"))
	if len(label) == 1 && typeOrScope.In(label) || typeOrScope.At(m.tokens, 0) > 0 && !m.tokens[0].InCode {
		return false
	}
	part := messagePartOf(m.passage, m.tokens, m.Start)
	return part != otherPart && (part != noPart || isInRulesForMessages(m.passage))
}

var scopeDemandWords = &lexicon.Words{English: "always include a, always use a, always add a, must include a, must have a, requires a, require a"}

// scopePresence reads "the scope is required" and "optional scope", where nothing narrows them.
func scopePresence(m formatMention) normalize.Choice {
	after := markup.Skip(m.tokens, m.End, "is", "are", "ist", "es", "é", "est", "は", ":", "(", "-", "—", ">", "always")
	isNarrowed := markup.Has(m.tokens[after:min(len(m.tokens), after+3)], "for", "but", "on", "in", "only")
	isInPattern := m.inCode() && m.Start > 0 && m.tokens[m.Start-1].InCode && !m.tokens[m.Start-1].Is("<")
	switch {
	case isNarrowed || isInPattern || m.passage.Kind == markup.CodeLine:
		return ""
	case lexicon.Mandatory.At(m.tokens, after) > 0, scopeDemandWords.Before(m.tokens, m.Start) > 0:
		if !m.isNegated() {
			return topics.Required
		}
	case lexicon.Optional.At(m.tokens, after) > 0 && !m.tokens[after].Is("may"):
		return topics.Optional
	}
	return ""
}

func subjectCase(named normalize.Choice) func(formatMention) normalize.Choice {
	return func(m formatMention) normalize.Choice {
		switch {
		case !m.isAboutSubject() || lexicon.Optional.In(m.clause()) || m.passage.Mentions("acronym", "proper n", "either", " or lower", " or upper", " or sentence"):
			return ""
		case m.followsTypeOrScope() || !m.governsFirstLetter() || verdictWords.In(m.clause()) && !lexicon.Negation.In(m.clause()):
			return ""
		case !m.isNegated():
			return named
		case named == topics.UpperCase && lexicon.Negation.In(m.clause()):
			return topics.LowerCase
		}
		return ""
	}
}

var (
	// verdictWords say what a checker makes of a case, which may be either way.
	verdictWords = &lexicon.Words{English: "allow*, accept*, fine, ok, okay, fail*, violat*, error*, forbids", Chinese: "禁"}
	letterWords  = &lexicon.Words{
		English: "first, start*, begin*, letter, initial, imperative, present, after, except, only, throughout, and, with, for, in",
	}
)

// followsTypeOrScope reports whether a sentence has named the type or the scope, and no other part of the message.
func (m formatMention) followsTypeOrScope() bool {
	for i := range m.tokens {
		if messagePartAt(m.tokens, i) != noPart {
			return false
		}
	}
	before := outsideCode(m.tokens[:m.Start])
	return typeOrScope.In(before) && !m.passage.Mentions("colon", "message")
}

// governsFirstLetter reports whether a word for a case is about the subject's start, and not about names or tickets in it.
func (m formatMention) governsFirstLetter() bool {
	next := markup.Skip(m.tokens, m.End, "the", "a", "your", "commit")
	if next == len(m.tokens) || m.tokens[next].Kind != markup.Word || !m.tokens[m.Start].Is("lowercase", "lower-case", "lower", "capitalize", "capitalise") {
		return !m.passage.Mentions("kebab", "snake")
	}
	return letterWords.At(m.tokens, next) > 0 || messagePartAt(m.tokens, next) != noPart || m.tokens[next].Is("message", "messages", "sentence", "verb", "english")
}

var (
	endingWords = &lexicon.Words{English: "end, ends"}
	endingLink  = &lexicon.Words{English: "with a"}
)

func fullStop(m formatMention) normalize.Choice {
	if m.isAboutSubject() && lexicon.Negation.In(m.clause()) {
		return topics.Forbidden
	}
	if m.isAboutSubject() && !lexicon.Negation.In(m.tokens) && !m.isNegated() && endingWords.In(m.tokens[:m.Start]) && endingLink.Before(m.tokens, m.Start) > 0 &&
		!m.passage.Mentions("should not") {
		return topics.Required
	}
	return ""
}

// signOff leaves out bans: projects that demand a sign-off often forbid agents to give it in a person's name.
func signOff(m formatMention) normalize.Choice {
	// A sign-off is also somebody's approval.
	if !m.passage.Section.Mentions("signed-off-by", "dco", "certificate of origin", "commit -s", "--signoff", "`-s`") &&
		(!commitWords.In(m.tokens[:m.Start]) || !m.tokens[m.Start].Is("signed", "signed-off") || m.passage.Mentions(" by ")) {
		return ""
	}
	if m.passage.Kind != markup.CodeLine && lexicon.Requirement.In(m.tokens) && !lexicon.Negation.In(m.tokens) && !m.isNegated() {
		return topics.Required
	}
	if m.doc.Role == facts.Guide && m.isBanned() && !agentNames.In(m.tokens) {
		return topics.Forbidden
	}
	return ""
}

var agentNames = &lexicon.Words{Any: "claude, anthropic, copilot, codex, cursor, gemini, ai, llm, agent, agents, assistant"}

// isBanned reports whether a ban governs the phrase directly.
func (m formatMention) isBanned() bool {
	before := m.tokens[max(0, m.Start-10):m.Start]
	if m.passage.Mentions("remove", "strip", "omit", "forget", "drop", "skip", "without", "lose", "manually", "other than", "hard-cod", "hardcod", "duplicate") ||
		m.Start > 0 && m.tokens[m.Start-1].Is("in") {
		return false
	}
	return lexicon.Ban.In(before) || markup.Has(lastWords(before, 4), "no", "kein", "keine") ||
		lexicon.Ban.In(m.clause())
}

// coAuthor reads the rules on crediting an agent. Those on crediting people are another matter.
func coAuthor(m formatMention) normalize.Choice {
	forAgents := m.doc.Loading != facts.NotLoaded || agentNames.In(m.tokens)
	switch {
	case !forAgents || m.passage.Mentions("human", "contributor", "original author"):
	case m.passage.Kind != markup.CodeLine && m.isBanned():
		return topics.Forbidden
	case lexicon.Negation.In(m.tokens) || m.isNegated() || !agentNames.In(m.tokens[m.Start:]) || slices.ContainsFunc(slices.Collect(m.passage.Leads()), lexicon.Negation.InPassage):
	case m.passage.Kind == markup.CodeLine && m.Start == 0 && m.doc.Loading != facts.NotLoaded, lexicon.Requirement.In(m.tokens):
		return topics.Required
	}
	return ""
}
