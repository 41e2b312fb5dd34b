package sentences

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
)

// A change is a class of edit that alters what a rule says. Any other edit is mere rewording.
type change int

const (
	rewording change = iota
	number
	negation
	name
	listItem
)

// An edit is the one stretch in which two sentences differ.
type edit struct {
	change change
	a, b   side
}

// A side is one sentence, cut into what it shares with the other and what it does not.
type side struct {
	*markup.Passage

	before, own, after []word
}

// A word is a token that carries meaning.
type word struct {
	markup.Token

	// listed is set where a comma or a conjunction comes right before the word.
	listed bool
}

func wordsOf(p *markup.Passage) []word {
	tokens := p.Tokens()
	words := make([]word, 0, len(tokens))
	listed := false
	for i, token := range tokens {
		switch {
		case token.Is(",", "、", "|"), token.Kind == markup.Word && lexicon.Conjunction.At(tokens, i) == 1:
			listed = true
		case token.Kind == markup.Punct, token.Kind == markup.Symbol && lexicon.Negation.At(tokens, i) == 0:
		default:
			words, listed = append(words, word{token, listed}), false
		}
	}
	return words
}

func compare(first, second *markup.Passage) edit {
	a, b := wordsOf(first), wordsOf(second)
	before, after := commonEnds(len(a), len(b), func(i, j int) bool { return a[i].Text == b[j].Text })
	e := edit{
		a: side{first, a[:before], a[before : len(a)-after], a[len(a)-after:]},
		b: side{second, b[:before], b[before : len(b)-after], b[len(b)-after:]},
	}
	switch {
	case e.a.isNumber() && e.b.isNumber():
		e.change = number
	case e.a.contradicts(e.b), e.b.contradicts(e.a):
		e.change = negation
	case e.a.isName() && e.b.isName() && !sameThing(e.a.own[0].Text, e.b.own[0].Text):
		e.change = name
	case len(e.a.own) == 0 && e.b.isListItem(), len(e.b.own) == 0 && e.a.isListItem():
		e.change = listItem
	}
	return e
}

var (
	// ordinals come before numbers that label a thing and do not measure it.
	ordinals = &lexicon.Words{
		English: "step, phase, stage, level, tier, rule, section, chapter, part, option, example, issue, pr, adr, line, figure, item",
		German:  "schritt, stufe, regel, abschnitt, kapitel, teil, zeile",
	}
	// emphasis can stand where the other copy has its negation, without being one.
	emphasis = &lexicon.Words{
		English: "always, do, does, must, should, may, can, is, are, will, please, allowed, required",
		German:  "immer, stets, bitte, erlaubt, ein, eine, einen",
	}
	// agents are named differently in each one's copy of a rule file, on purpose. So are their placeholders,
	// models and tools.
	agents = []string{
		"claude", "codex", "agent", "gemini", "cursor", "copilot", "windsurf", "cline", "kiro", "opencode", "qwen",
		"anthropic", "openai", "gpt", ".github", "$", "{{",
		"junie", "antigravity", "opus", "sonnet", "haiku", "mcp__", "askuser", "todowrite", "webfetch", "websearch", "apply_patch", "update_plan",
	}
)

func tokensOf(words []word) []markup.Token {
	return xslices.Map(words, func(w word) markup.Token { return w.Token })
}

func (s side) isNumber() bool {
	if len(s.own) != 1 || len(s.before) == 0 || ordinals.Before(tokensOf(s.before), len(s.before)) > 0 {
		return false
	}
	inner := markup.Tokenize(s.own[0].Text)
	return len(inner) == 1 && inner[0].Kind == markup.Number && s.Document().Text[s.own[0].Start-1] != '#'
}

func (s side) negates() bool {
	own := tokensOf(s.own)
	found := lexicon.Negation.FindAll(own)
	return len(found) == 1 && onlyEmphasis(slices.Delete(own, found[0].Start, found[0].End))
}

func (s side) affirms() bool { return onlyEmphasis(tokensOf(s.own)) }

// contradicts reports whether the side denies what the other says. A sign such as ❌ only stresses
// a sentence, unless the other copy has a sign of its own.
func (s side) contradicts(other side) bool {
	return s.negates() && other.affirms() && (s.own[0].Kind != markup.Symbol || other.Tokens()[0].Kind == markup.Symbol)
}

func onlyEmphasis(tokens []markup.Token) bool {
	return len(emphasis.FindAll(tokens)) == len(tokens)
}

// isName accepts a code span, and a word that is capitalised where no sentence starts.
func (s side) isName() bool {
	if len(s.own) != 1 || len(s.before) == 0 || s.namesAgent() {
		return false
	}
	written := s.Document().Slice(s.own[0].Span)
	if isQuotation(written) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(written)
	return s.own[0].Kind == markup.Code || unicode.IsUpper(first) && written != strings.ToUpper(written)
}

// isQuotation recognises a code span that holds running text, which can be reworded like any other.
func isQuotation(code string) bool {
	const longestName = 5 // words
	_, isCommand := commands.Named(strings.Trim(code, "`"))
	return !isCommand && len(strings.Fields(code)) > longestName
}

func (s side) namesAgent() bool {
	return slices.ContainsFunc(s.own, func(w word) bool {
		return xstrings.Mentions(w.Text, agents...)
	})
}

// sameThing reports whether two names differ only in how fully they are spelled out.
func sameThing(a, b string) bool {
	bare := func(text string) string { return strings.Trim(text, "./@$ ") }
	a, b = bare(a), bare(b)
	isOnePage := markup.IsProse(a) && markup.IsProse(b) && stem(a) == stem(b) // each agent wants another extension
	return isOnePage || strings.Contains(a, b) || strings.Contains(b, a) || path.Base(a) == path.Base(b)
}

// isListItem reports whether the side's own words are whole items of a list of at least three.
func (s side) isListItem() bool {
	const longestItem = 2
	if len(s.own) == 0 || len(s.own) > longestItem || s.namesAgent() || lexicon.OpenList.InPassage(s.Passage) {
		return false
	}
	separators := xslices.Count(slices.Concat(s.before, s.own, s.after), func(w word) bool { return w.listed })
	closed := len(s.after) == 0 || s.after[0].listed
	opensList := len(s.after) > 0 && s.after[0].listed && s.own[0].Kind == markup.Code
	return separators >= 2 && (s.own[0].listed && closed || opensList)
}

// shared returns the words that both sentences have, with a gap where they differ.
func (s side) shared() string {
	gap := []word{{Token: markup.Token{Text: "…"}}}
	return strings.Join(xslices.Map(slices.Concat(s.before, gap, s.after), func(w word) string { return w.Text }), " ")
}

// plainWords counts the shared words that are neither code nor numbers.
func (s side) plainWords() int {
	return xslices.Count(slices.Concat(s.before, s.after), func(w word) bool { return w.Kind == markup.Word })
}

// span returns the bytes of the side's own words, of which it must have some.
func (s side) span() intent.Span {
	return intent.Span{Start: s.own[0].Start, End: s.own[len(s.own)-1].End}
}
