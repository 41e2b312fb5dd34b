package prose

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
	"twins/normalize"
)

// A layoutClause is the part of a passage that can state one value, as between two commas.
// The readers of layout and of coverage share it.
type layoutClause struct {
	doc     *document
	passage *markup.Passage
	// all holds the passage's tokens, and tokens those of the clause, which start at offset.
	all, tokens []markup.Token
	offset      int
}

// layoutClauses splits a passage at commas and semicolons, up to where its exceptions start.
func layoutClauses(doc *document, p *markup.Passage) []layoutClause {
	all := p.FlatTokens()
	if proviso, ok := lexicon.Exception.Find(all); ok {
		all = all[:proviso.Start]
	}
	var clauses []layoutClause
	start := 0
	for end := 0; end <= len(all); end++ {
		if end < len(all) && !layoutEndsClause(doc, all, end) {
			continue
		}
		if end > start {
			clauses = append(clauses, layoutClause{doc, p, all, all[start:end], start})
		}
		start = end + 1
	}
	return clauses
}

func layoutEndsClause(doc *document, tokens []markup.Token, i int) bool {
	if tokens[i].Is("/") && tokens[i].Spaced && i+1 < len(tokens) && tokens[i+1].Kind == markup.Number {
		return true
	}
	if !tokens[i].Is(",", ";", "、", "·") {
		return false
	}
	// A list of languages goes on: "for JS, TS, and JSON".
	next := i + 1 + lexicon.Conjunction.At(tokens, min(i+1, len(tokens)-1))
	joinsLanguages := i > 0 && next < len(tokens) && languageAt(doc, tokens, i-1) != "" && languageAt(doc, tokens, next) != ""
	return !joinsLanguages || next+1 < len(tokens) && (tokens[next+1].Is(":") || tokens[next+1].Kind == markup.Number)
}

// layoutStatements returns the clauses of those passages that are in a position to state a rule on layout.
func layoutStatements(doc *document, passages []*markup.Passage) []layoutClause {
	var clauses []layoutClause
	for _, p := range passages {
		if speaksForProject(doc, p, layoutSetting) && !layoutIsAboutOtherText(p) {
			clauses = append(clauses, layoutClauses(doc, p)...)
		}
	}
	return clauses
}

// speaksForProject reports whether a passage is running text about this project. Outside the files
// that are all rules, it has to stand under a heading with one of the given words.
func speaksForProject(doc *document, p *markup.Passage, setting *lexicon.Words) bool {
	if p.Kind == markup.CodeLine || doc.Role == facts.CommitTemplate {
		return false
	}
	return doc.Role != facts.Readme && !doc.Role.ForOneTask() || setting.InContext(p)
}

// layoutIsAboutOtherText looks at the lead-ins and at the nearest two headings.
func layoutIsAboutOtherText(p *markup.Passage) bool {
	for lead := range p.Leads() {
		if lead.Kind != markup.Row && layoutOtherText.InPassage(lead) {
			return true
		}
	}
	for heading := range p.Headings() {
		if heading.Section.Level > 1 || heading == p.Section.Heading {
			if layoutOtherText.InPassage(heading) || heading.Mentions("commit") && !heading.Mentions("pre-commit", "before") {
				return true
			}
		}
	}
	return false
}

// states reports whether the value at tokens[start:end] is laid down, for all the code of some languages.
func (c layoutClause) states(pattern *statement.Pattern, start, end int) bool {
	own := c.outsideLaterBrackets(end)
	if layoutRejection.Before(c.tokens, start) > 0 || layoutHedge.In(own) {
		return false
	}
	isAboutCode := !layoutOtherText.In(own) && !layoutOtherText.In(c.label()) && !c.isNarrowed(end, layoutWhole)
	return isAboutCode && c.doc.Holds(pattern, markup.SpanOf(c.tokens[start:end]))
}

// forbids reports whether the value at tokens[start:end] stands under a ban or a negation.
func (c layoutClause) forbids(start, end int) bool {
	return c.doc.FrameAt(markup.SpanOf(c.tokens[start:end])).Force == statement.Forbids
}

// isSwitchedOff reports whether the value is the label of a setting that is then turned off, as in "Indent with tabs: off".
func (c layoutClause) isSwitchedOff(end int) bool {

	answer := onlyWords(c.all[c.offset+end:])
	if next := c.passage.Next(); len(answer) == 0 && next != nil {
		answer = onlyWords(next.FlatTokens())
	}
	return len(answer) == 1 && layoutOff.In(answer)
}

// outsideLaterBrackets returns the clause without a remark in brackets after the value, unless that is one word.
func (c layoutClause) outsideLaterBrackets(end int) []markup.Token {
	for i := end; i+2 < len(c.tokens); i++ {
		if c.tokens[i].Is("(") && !c.tokens[i+2].Is(")") {
			return c.tokens[:i]
		}
	}
	return c.tokens
}

// label returns what stands before the passage's first colon or in its first cell, if the clause comes after that.
func (c layoutClause) label() []markup.Token {
	end := slices.IndexFunc(c.all, func(t markup.Token) bool {
		return t.Is(":") || len(c.passage.Cells) > 1 && t.Start >= c.passage.Cells[1].Start
	})
	if end < 0 || end >= c.offset+len(c.tokens) || lexicon.Alert.At(c.all, 0) == end {
		return nil
	}
	return c.all[:end]
}

// isNarrowed reports whether the value is for something else than a language or one of the given things.
func (c layoutClause) isNarrowed(from int, whole *lexicon.Words) bool {
	tokens := c.outsideLaterBrackets(from)
	for i := from; i < len(tokens); i++ {
		length := layoutFor.At(tokens, i)
		if length == 0 {
			continue
		}
		object := i + length
		for object < len(tokens) && (layoutArticle.At(tokens, object) > 0 || tokens[object].Is("*")) {
			object++
		}
		if object == len(tokens) || tokens[object].Kind != markup.Word || lexicon.AtLeast.At(tokens, object) > 0 {
			continue
		}
		// In JSX, other quotes are the custom.
		if tokens[object].Is("jsx", "tsx") || whole.At(tokens, object) == 0 && languagesIn(c.doc, tokens[object:object+1]) == nil {
			return true
		}
	}
	return false
}

// record returns the statement of a value, for the languages that are named nearest to it.
// number is the token that spells the value, if one does.
func (c layoutClause) record(topic intent.Topic, value normalize.Value, number *markup.Token) (intent.Record, bool) {
	record := c.doc.record(topic, value, c.passage.Span)
	if number != nil && strings.HasPrefix(number.Text, value.String()) { // "090" cannot be rewritten in place
		record.Tokens = []intent.Token{{Part: value.String(), Span: intent.Span{Start: number.Start, End: number.Start + len(value.String())}}}
	}
	if _, isIndent := value.(normalize.Indent); number != nil && !isIndent {
		record.Beside = remarkedNumbers(c.all[c.offset:], *number)
	}
	sources := [][]markup.Token{c.withoutOtherValues(), c.label(), c.opening()}
	for around := range c.passage.Context() {
		if around.Kind != markup.Row {
			sources = append(sources, around.FlatTokens())
		}
	}
	for _, tokens := range sources {
		if record.Scope.Languages = languagesIn(c.doc, tokens); record.Scope.Languages != nil {
			break
		}
		if layoutUnnamedPart.In(tokens) {
			return record, false
		}
	}
	if record.Scope.Languages != nil {
		return record, true
	}
	subject := nameWords(subjectOf(c.doc.Path))
	if len(c.doc.Scope.Globs) == 0 {
		record.Scope.Languages = languagesNamed(subject)
	}
	return record, topic == topics.TestCoverage.Name || !sharesWord(subject, layoutOtherFiles) && !layoutIsUnderPart(c.passage)
}

// remarkedNumbers returns the numbers in the first bracket after a value. Those outside it are values of their own.
func remarkedNumbers(tokens []markup.Token, value markup.Token) []string {
	after := tokens[slices.Index(tokens, value):]
	return otherNumbers(markup.Until(after[len(markup.Until(after, "(")):], ")"), value)
}

// withoutOtherValues returns the clause without a bracket that gives some files a value of their own, as in "4 spaces (YAML: 2)".
func (c layoutClause) withoutOtherValues() []markup.Token {
	isNumber := func(t markup.Token) bool { return t.Kind == markup.Number }
	open := markup.Index(c.tokens, "(")
	if open < 0 || !slices.ContainsFunc(c.tokens[:open], isNumber) {
		return c.tokens
	}
	bracket := c.tokens[open:]
	for i := 1; i < len(bracket); i++ {
		if isNumber(bracket[i]) && (bracket[i-1].Is(":") || languageAt(c.doc, bracket, i-1) != "" || i == 1) {
			return c.tokens[:open]
		}
	}
	return c.tokens
}

// subjectOf returns the part of a path that says what a document is about: its name, or a skill's folder.
func subjectOf(name string) string {
	if path.Base(name) == "SKILL.md" {
		name = path.Dir(name)
	}
	return source.Stem(name)
}

func languagesNamed(words []string) []normalize.Language {
	var named []normalize.Language
	for _, word := range words {
		if language, ok := lexicon.LanguageNamed(word); ok && len(word) > 1 {
			named = append(named, language)
		}
	}
	return xslices.Set(named)
}

// layoutIsUnderPart reports whether a guide to style is divided by kinds of file, and the passage stands under an unknown one.
func layoutIsUnderPart(p *markup.Passage) bool {
	own := subheading(p, layoutSetting, layoutStyleWord)
	return slices.ContainsFunc(own, isLatinWord) && !layoutForAllFiles.In(own)
}

var layoutForAllFiles = lexicon.AnyOf(layoutAspect, layoutSetting, layoutStyleWord, indentName, quoteName, semicolonName, lineLengthName)

// subheading returns the words of the nearest heading, if the one above it has one of the given words and is no title.
func subheading(p *markup.Passage, above ...*lexicon.Words) []markup.Token {
	headings := slices.Collect(p.Headings())
	if len(headings) < 2 || headings[1].Section.Level == 1 || !slices.ContainsFunc(above, func(words *lexicon.Words) bool { return words.InPassage(headings[1]) }) {
		return nil
	}
	return headings[0].FlatTokens()
}

// opening returns the passage up to its first value, as in "Prettier with 100 columns, single quotes".
func (c layoutClause) opening() []markup.Token {
	end := slices.IndexFunc(c.all, func(t markup.Token) bool {
		return t.Kind == markup.Number || t.Is("single", "double", "tabs", "spaces", "semicolons")
	})
	return c.all[:min(max(end, 0), c.offset)]
}

func (c layoutClause) state(topic intent.Topic, value normalize.Value, number *markup.Token, out *facts.Set) {
	if record, ok := c.record(topic, value, number); ok {
		out.State(record)
	}
}

// languagesIn returns the languages that tokens name or, failing that, imply.
func languagesIn(doc *document, tokens []markup.Token) []normalize.Language {
	var named, implied []normalize.Language
	for i, token := range tokens {
		if language := languageAt(doc, tokens, i); language != "" {
			named = append(named, language)
		} else if language := layoutImplied(token); language != "" {
			implied = append(implied, language.Related()...)
		}
	}
	if named == nil {
		named = implied
	}
	return xslices.Set(named)
}

func layoutImplied(token markup.Token) normalize.Language {
	name, _, _ := strings.Cut(token.Text, ".")
	return layoutToolLanguage(name)
}

// languageAt returns the language that a token names, by its name or its extension.
func languageAt(doc *document, tokens []markup.Token, i int) normalize.Language {
	token := tokens[i]
	if token.Kind != markup.Word {
		return ""
	}
	written := doc.Markup.Text[token.Start:]
	if token.Start > 0 && doc.Markup.Text[token.Start-1] == '.' {
		return normalize.LanguageOf("." + token.Text)
	}
	rest := written[token.End-token.Start:]
	marks := rest[:len(rest)-len(strings.TrimLeft(rest, "+#"))]
	language, _ := lexicon.LanguageNamed(token.Text + marks)
	// These names are also words or letters.
	if token.Is("go", "c", "r") && (written[0] >= 'a' || markup.IsAt(tokens, i+1, "to", "for", "through")) {
		return ""
	}
	return language
}

// passagesAround returns the passages in which a number that passes a test stands on a line with one of some cues.
// Numbers are rarer than any word that could announce them.
func passagesAround(doc *document, fits func(digits, rest string) bool, cues ...string) []*markup.Passage {
	if len(cues) > 0 && !doc.Markup.Mentions(cues...) {
		return nil
	}
	var passages []*markup.Passage
	text := doc.Markup.Lower()
	for start, end := nextDigits(text, 0); start < end; start, end = nextDigits(text, end) {
		if fits(text[start:end], text[end:]) && layoutLineHas(text, start, cues) {
			if p := layoutPassageAt(doc, start); p != nil && (len(passages) == 0 || passages[len(passages)-1] != p) {
				passages = append(passages, p)
			}
		}
	}
	return passages
}

// nextDigits returns the first run of digits at or after from, which is empty if there is none.
func nextDigits(text string, from int) (start, end int) {
	for start = from; start < len(text) && !xstrings.IsDigit(text[start]); {
		start++
	}
	for end = start; end < len(text) && xstrings.IsDigit(text[end]); {
		end++
	}
	return start, end
}

func layoutPassageAt(doc *document, offset int) *markup.Passage {
	p := doc.Markup.PassageAt(offset)
	if p != nil && p.Kind == markup.Cell {
		return p.Parent
	}
	return p
}

// layoutReach is how far from a number its cue may stand, in bytes.
const layoutReach = 160

func layoutLineHas(text string, at int, cues []string) bool {
	from := max(0, at-layoutReach)
	return len(cues) == 0 || xstrings.Mentions(xstrings.LineAt(text[from:min(len(text), at+layoutReach)], at-from), cues...)
}
