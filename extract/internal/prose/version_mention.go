package prose

import (
	"net/url"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
	"twins/internal/tool/toolchain"
	"twins/normalize"
)

// versionMostFiller is the most filler words between a name and its version.
const versionMostFiller = 5

// A versionMention is a tool's name and the versions that follow it: tokens[name:end].
type versionMention struct {
	tool      *toolchain.Tool
	tokens    []markup.Token
	name, end int
	// spelt is the versions as an npm range, and first is the first number among them.
	spelt string
	first markup.Token

	// quotesFile is set where a version manager's file stands for the name, as in ".nvmrc (22)".
	quotesFile      bool
	weak, qualified bool
}

// versionAt reads a mention that starts at tokens[i].
func versionAt(tokens []markup.Token, i int) (versionMention, bool) {
	if tokens[i].Kind != markup.Word {
		return versionMention{}, false
	}
	m := versionMention{tool: toolchain.Named(tokens[i].Text), tokens: tokens, name: i, end: i + 1}
	joined := !tokens[i].Spaced
	if joined && m.has(i-1, ".") {
		m.tool, m.quotesFile = toolchain.OfVersionFile("."+tokens[i].Text), true
		if dotted := toolchain.Named("." + tokens[i].Text); dotted != nil {
			m.tool, m.quotesFile, m.name = dotted, false, i-1
		}
	}
	// In "@types/node", "-go=1.20" and "node:22-slim" the word is part of something else.
	isImage := i+2 < len(tokens) && tokens[i].InCode && m.has(i+1, ":") && !tokens[i+2].Spaced
	if m.tool == nil || isImage || joined && m.has(i-1, "/", "-") {
		return m, false
	}
	for range versionMostFiller {
		m.end += versionFiller.At(tokens, m.end)
	}
	if !m.term("") {
		return m, false
	}
	for m.nextTerm() {
		// The terms join themselves.
	}
	if _, bare := normalize.Pin(m.spelt); bare && m.isFloor() {
		m.spelt = ">=" + m.spelt
	}
	if m.tool.Kit != nil && m.has(m.end, "sdk") {
		m.end++
	}
	if m.tool.Kit != nil && markup.Has(tokens[i:m.end], "sdk") {
		m.tool = m.tool.Kit
	}
	// In "2-space" and "80%" the number is a measure.
	unit := m.end
	if m.has(unit, "-") && !tokens[unit].Spaced {
		unit++
	}
	glued := unit < len(tokens) && !tokens[unit].Spaced && (tokens[unit].Is("%") || isLatinWord(tokens[unit]))
	return m, !glued
}

// isFloor reports whether the name stands for the project's own minimum, as "MSRV" does.
func (m *versionMention) isFloor() bool { return m.has(m.name, m.tool.Floors...) }

// term reads one version with its signs, such as "^22", "20+" or "at least 3.9", and appends it after joint.
func (m *versionMention) term(joint string) bool {
	at, operator := m.end, ""
	if n := lexicon.AtLeast.At(m.tokens, at); n > 0 {
		at, operator = at+n, ">="
		at += versionFiller.At(m.tokens, at)
	} else {
		for ; markup.IsAt(m.tokens, at, "^", "~", "<", "="); at++ {
			operator += m.tokens[at].Text
		}
	}
	if at >= len(m.tokens) || m.tokens[at].Kind != markup.Number {
		return false
	}
	number := m.tokens[at]
	if m.has(at-1, "[") && m.has(at+1, "]") {
		return false // the label of a link, or a footnote
	}
	if pin, ok := normalize.Pin(number.Text); !ok || joint != "" && operator != "<" && !m.tool.Plausible(pin) {
		return false
	}
	m.end = at + 1
	if m.orNewer() || m.spelt == "" && lexicon.AtLeast.In(m.tokens[max(0, m.name-3):m.name]) && !m.has(m.name-1, "+", ",", ">") {
		operator = ">="
	}
	if strings.HasPrefix(operator, "<") {
		joint = " "
	}
	if m.spelt == "" {
		m.first, joint = number, ""
	}
	m.spelt += joint + strings.TrimLeft(operator, "=") + number.Text
	return true
}

func (m *versionMention) has(at int, texts ...string) bool {
	return markup.IsAt(m.tokens, at, texts...)
}

// orNewer takes in a following "+" or "or later", also across an "LTS" or a bracket.
func (m *versionMention) orNewer() bool {
	at := markup.Skip(m.tokens, m.end, "lts", "(", ")", ",", "]")
	// A plus between blanks joins two tools, and a sign belongs to the next number.
	if m.has(at, ">", "≥") || m.has(at, "+") && m.tokens[at].Spaced && at+1 < len(m.tokens) {
		return false
	}
	// In Japanese, a range without an end is "18~".
	if m.has(at, "~", "〜") && (at+1 == len(m.tokens) || m.tokens[at+1].Kind != markup.Number) {
		m.end = at + 1
		return true
	}
	n := max(versionOrNewer.At(m.tokens, at), lexicon.AtLeast.At(m.tokens, at))
	if n > 0 {
		m.end = at + n
	}
	return n > 0
}

// nextTerm reads a further version of a list or a range.
func (m *versionMention) nextTerm() bool {
	start, joint := m.end, " || "
	if n := versionThrough.At(m.tokens, m.end); n > 0 {
		m.end, joint = m.end+n, " - "
	} else {
		if m.has(m.end, "(") && lexicon.Conjunction.At(m.tokens, m.end+1) == 1 {
			m.end++
		}
		for m.has(m.end, ",", "|", "/", "lts") || lexicon.Conjunction.At(m.tokens, m.end) == 1 {
			m.end++
		}
	}
	if (m.end > start || m.has(m.end, "<")) && m.term(joint) {
		return true
	}
	m.end = start
	return false
}

func (m *versionMention) versions() (normalize.Versions, bool) {
	if pin, ok := normalize.Pin(m.spelt); ok {
		if m.weak {
			pin = pin.As(normalize.Tested)
		}
		return pin, true
	}
	// "3.9 - 3.13+" has no end.
	spelt := m.spelt
	if first, _, endless := strings.Cut(spelt, " - >="); endless {
		spelt = ">=" + first
	}
	versions, ok := normalize.ParseRange(spelt, normalize.NPM)
	// What was tried says nothing about what else works.
	return versions, ok && !m.weak
}

// claim returns what the mention says, or nil.
func (m *versionMention) claim(doc *document) *facts.Claim {
	number := intent.Span{Start: m.first.End - len(m.first.Text), End: m.first.End}
	return m.claimAt(doc, number, markup.SpanOf(m.tokens[m.name:m.end]))
}

func (m *versionMention) claimAt(doc *document, number, whole intent.Span) *facts.Claim {
	versions, ok := m.versions()
	if !ok {
		return nil
	}
	claim := m.tool.Claim(versions, facts.NewText(doc.Markup.Slice(number), func(start, end int) intent.Place {
		return intent.Place{Span: intent.Span{Start: number.Start + start, End: number.Start + end}}
	}))
	if claim != nil {
		claim.Place.Span, claim.Qualified, claim.Beside = whole, m.qualified, m.laterNumbers()
	}
	return claim
}

// versionBadges reads static badges, whose address holds "label-message-colour".
func versionBadges(doc *document) []*facts.Claim {
	const prefix = "shields.io/badge/"
	var claims []*facts.Claim
	lower := doc.Markup.Lower()
	for at := range xstrings.Offsets(lower, prefix) {
		start := at + len(prefix)
		address := lower[start:]
		if end := strings.IndexAny(address, "?)\"' \n"); end >= 0 {
			address = address[:end]
		}
		// The last part is the colour, and a doubled dash is a dash.
		text, err := url.PathUnescape(address[:max(0, strings.LastIndexByte(address, '-'))])
		tokens := markup.Tokenize(strings.NewReplacer("--", " - ", "-", " ", "_", " ").Replace(text))
		if err != nil || len(tokens) == 0 || doc.Markup.InCode(start) {
			continue
		}
		m, ok := versionAt(tokens, 0)
		if p := doc.Markup.PassageAt(start); !ok || p != nil && p.Commented() {
			continue
		}
		// An escape such as "%20" can look like the number, or the number can be escaped itself.
		number := intent.Span{Start: start, End: start}
		if strings.Count(address, m.first.Text) == 1 {
			number.Start += strings.Index(address, m.first.Text)
			number.End = number.Start + len(m.first.Text)
		}
		if claim := m.claimAt(doc, number, intent.Span{Start: start, End: start + len(address)}); claim != nil {
			claims = append(claims, claim)
		}
	}
	return claims
}
