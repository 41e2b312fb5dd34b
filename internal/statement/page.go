package statement

import (
	"cmp"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
)

// A Page is a document, with what its kind says about all of its text.
type Page struct {
	Markup   *markup.Document
	Audience Audience
	// IsForm is set for a template to fill in, whose comments are its instructions.
	IsForm bool
}

// At returns the frame of the text at a span. It parses the one section that holds the span.
func (page Page) At(span intent.Span) Frame {
	p := page.Markup.PassageAt(span.Start)
	if p == nil {
		return Frame{Audience: page.Audience}
	}
	if at := slices.IndexFunc(p.Cells, func(cell *markup.Passage) bool { return span.Start < cell.End }); at >= 0 {
		p = p.Cells[at]
	}
	f := framer{page: page}
	f.readMarks(p, span)
	if p.Kind == markup.CodeLine {
		f.readCodeRemarks(p)
	} else {
		f.readClause(clauseOf(p, span))
	}
	f.readSurroundings(p)
	// "❌ Never use tabs" is a rule, and "❌ Use tabs" is none.
	if ban, ok := Because(f.Frame, Forbids); ok && ban.Reach == InClause && f.Mention == Counterexample {
		f.Mention = Asserted
	}
	return f.Frame
}

// Around returns the frame that a passage has from its lead-ins and headings alone.
func (page Page) Around(p *markup.Passage) Frame {
	f := framer{page: page}
	f.readSurroundings(p)
	return f.Frame
}

func clauseOf(p *markup.Passage, span intent.Span) clause {
	tokens := p.Tokens()
	start := len(until(tokens, func(t markup.Token) bool { return t.End > span.Start }))
	end := start + len(until(tokens[start:], func(t markup.Token) bool { return t.Start >= max(span.End, span.Start+1) }))
	return clauseAt(tokens, start, end)
}

// A framer fills in a frame from near to far. The first words that speak of a field set it.
type framer struct {
	Frame

	page  Page
	reach Reach
}

// set gives an empty field a value if one of the parts holds one of the words.
func set[V ~string](f *framer, field *V, value V, words *lexicon.Words, parts ...[]markup.Token) {
	if *field == "" && f.finds(string(value), words, parts...) {
		*field = value
	}
}

// finds looks for words in the parts, and keeps the first hit as evidence.
func (f *framer) finds(shows string, words *lexicon.Words, parts ...[]markup.Token) bool {
	for _, tokens := range parts {
		// "No longer than 50" compares, and says nothing of time.
		if m, ok := words.Find(tokens); ok && (shows != string(Past) || !markup.IsAt(tokens, m.End, "than")) {
			span := markup.SpanOf(tokens[m.Start:m.End])
			f.Why = append(f.Why, Evidence{Shows: shows, Words: f.page.Markup.Slice(span), Span: span, Reach: f.reach})
			return true
		}
	}
	return false
}

func (f *framer) readSurroundings(p *markup.Passage) {
	f.reach = InLead
	f.readLeads(p)
	f.reach = InHeading
	for heading := range p.Headings() {
		f.readHeading(heading, heading.Section == p.Section)
	}
	f.Audience = cmp.Or(f.Audience, f.page.Audience)
}

// readMarks reads what the markup says.
func (f *framer) readMarks(p *markup.Passage, span intent.Span) {
	switch {
	case p.Commented() && !f.page.IsForm:
		f.Mention = Commented
	case slices.ContainsFunc(p.Tokens(), func(t markup.Token) bool { return t.Struck && t.Start <= span.Start && span.Start < t.End }):
		f.Mention = Struck
	case p.Kind != markup.CodeLine && endsWith(p.Tokens(), "?"):
		f.Mention = Question
	default:
		return
	}
	f.Why = append(f.Why, Evidence{Shows: string(f.Mention), Span: p.Span})
}

func endsWith(tokens []markup.Token, mark string) bool {
	return len(tokens) > 0 && isMark(tokens[len(tokens)-1], mark)
}

// leading returns the phrase that tokens start with, if it is one of the words.
func leading(words *lexicon.Words, tokens []markup.Token) []markup.Token {
	return tokens[:words.At(tokens, 0)]
}

func (f *framer) readClause(c clause) {
	set(f, &f.Time, Past, lexicon.Formerly, c.opening, c.after)
	set(f, &f.Time, Past, lexicon.Retired, c.before, c.after, c.label, leading(lexicon.Retired, c.remark))
	set(f, &f.Time, Past, lexicon.Absent, leading(lexicon.Absent, c.after))
	set(f, &f.Time, Past, lexicon.PastEvent, c.before, c.after)
	set(f, &f.Time, Planned, lexicon.Future, c.opening, c.after, c.label, c.remark)

	set(f, &f.Mention, Counterexample, lexicon.Wrong, c.label, leading(lexicon.WrongSign, c.opening), leading(lexicon.WrongSign, c.after))
	if isShort(c.remark) {
		set(f, &f.Mention, Counterexample, lexicon.Wrong, leading(lexicon.Wrong, c.remark))
	}
	set(f, &f.Mention, Example, lexicon.Example, c.opening, c.label)
	set(f, &f.Audience, ProductUsers, lexicon.ReadersProject, c.opening, c.after)

	f.Proviso = f.Proviso || f.finds(Conditional, lexicon.Condition, c.opening, c.after) || f.finds(Conditional, lexicon.Exception, c.opening)
	f.HasException = f.HasException || lexicon.Exception.In(c.rest)
	f.readForce(c)
}

func (f *framer) readForce(c clause) {
	// What follows "and" or "to" has a verb of its own, as in "use tabs and never spaces" and "use tabs to avoid noise".
	after := markup.Until(c.after, "to", "so", "because")
	if joint, ok := lexicon.Conjunction.Find(after); ok {
		after = after[:joint.Start]
	}
	set(f, &f.Force, Forbids, lexicon.Ban, c.before, c.label, after)
	set(f, &f.Force, Permits, lexicon.Optional, c.before, after, c.label, leading(lexicon.Optional, c.remark))
	set(f, &f.Force, Forbids, lexicon.Negation, c.before)
	set(f, &f.Force, Forbids, lexicon.InsteadOf, c.before)
	// A bare item falls under the ban that opens its list or its bracket, and so does an example.
	own := c.before[:len(c.before)-lexicon.Conjunction.Before(c.before, len(c.before))]
	if !HasWords(own) && !HasWords(after) || lexicon.Example.Before(own, len(own)) > 0 {
		set(f, &f.Force, Forbids, lexicon.Ban, c.opening[afterLast(c.opening, func(t markup.Token) bool { return t.Is("—", "–") }):])
	}
	if open := afterLast(c.opening, func(t markup.Token) bool { return t.Is("(") }); open > 0 && !HasWords(c.opening[open:]) && !HasWords(after) {
		outer := c.opening[:open-1]
		set(f, &f.Force, Forbids, lexicon.Negation, outer[afterLast(outer, endsClause):])
	}
	set(f, &f.Force, Aims, lexicon.Preference, c.before, after, c.label, leading(lexicon.Preference, c.remark))
	set(f, &f.Force, Requires, lexicon.Requirement, c.before, after, c.label)
}

// farthestRemark is how far above a line of code a comment still speaks for it, in bytes.
const farthestRemark = 1000

// readCodeRemarks reads the comment on a line of code, and the nearest comment above it in its block.
func (f *framer) readCodeRemarks(p *markup.Passage) {
	tokens := p.Tokens()
	if at := slices.IndexFunc(tokens, startsRemark); at >= 0 {
		f.readLabel(asProse(tokens[at:]))
	}
	f.reach = InLead
	for above := p.Previous(); above != nil && above.Group == p.Group && p.Start-above.End < farthestRemark; above = above.Previous() {
		isVerdict := lexicon.WrongSign.At(above.Tokens(), 0) > 0 && len(above.Tokens()) < 2*longestLabel
		if text := above.Text(); isVerdict || strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasSuffix(text, ":") {
			f.readLabel(asProse(above.Tokens()))
			return
		}
	}
}

func startsRemark(t markup.Token) bool {
	return t.Spaced && t.Is("#", "/", "←") || lexicon.WrongSign.In([]markup.Token{t})
}

func asProse(tokens []markup.Token) []markup.Token {
	tokens = slices.Clone(tokens)
	for i := range tokens {
		tokens[i].InCode = false
	}
	return tokens
}

// readLeads reads what introduces a passage. A sentence that merely comes before it has a subject of its own.
func (f *framer) readLeads(p *markup.Passage) {
	if p.Kind == markup.Cell {
		for _, cell := range p.Parent.Cells {
			if tokens := WithoutCode(cell.Tokens()); cell != p && isShort(tokens) {
				set(f, &f.Time, Past, lexicon.Retired, tokens)
				set(f, &f.Time, Planned, lexicon.Future, tokens)
			}
		}
	}
	for lead := range p.Leads() {
		tokens := lead.Tokens()
		switch {
		case lead.Kind == markup.Row || len(tokens) == 0:
		case isShort(tokens) && (lead.Introduces() || p.Kind != markup.Sentence && !endsWith(tokens, ".")):
			f.readLabel(WithoutCode(tokens))
		case lead.Introduces():
			end := len(tokens)
			if endsWith(tokens, ":") {
				end--
			}
			c := clauseAt(tokens, end, end)
			set(f, &f.Mention, Counterexample, lexicon.Wrong, c.before)
			f.readClause(c)
		}
	}
}

// readLabel reads a few words that stand for all that is below them.
func (f *framer) readLabel(tokens []markup.Token) {
	f.readSetting(tokens)
	f.readVerdict(tokens)
}

// readSetting reads the words that hold however far below them a clause stands.
func (f *framer) readSetting(tokens []markup.Token) {
	set(f, &f.Time, Past, lexicon.Formerly, tokens)
	set(f, &f.Time, Past, lexicon.Retired, tokens)
	set(f, &f.Time, Past, lexicon.PastLabel, tokens)
	set(f, &f.Time, Planned, lexicon.Future, tokens)
	set(f, &f.Time, Planned, lexicon.FutureLabel, tokens)
	set(f, &f.Audience, ProductUsers, lexicon.ReadersProject, tokens)
	if f.page.Audience == Everyone {
		set(f, &f.Audience, ProductUsers, lexicon.ForUsers, tokens)
		set(f, &f.Audience, Contributors, lexicon.ForContributors, tokens)
	}
}

// readVerdict reads the words that hold only for what stands right below them.
func (f *framer) readVerdict(tokens []markup.Token) {
	f.Proviso = f.Proviso || f.finds(Conditional, lexicon.Condition, tokens) || f.finds(Conditional, lexicon.Exception, tokens)
	if lexicon.BothSides.In(tokens) {
		return
	}
	set(f, &f.Mention, Counterexample, lexicon.Wrong, tokens)
	set(f, &f.Mention, Example, lexicon.Example, tokens)
	set(f, &f.Force, Forbids, lexicon.Ban, tokens)
	set(f, &f.Force, Permits, lexicon.Optional, tokens)
	set(f, &f.Force, Forbids, lexicon.InsteadOf, tokens)
	if f.reach == InLead && isShort(tokens) {
		// "Check (no changes)" and "Check without fixing" say how a thing is done.
		set(f, &f.Force, Forbids, lexicon.Negation, markup.Until(tokens, "(", "without"))
	}
	set(f, &f.Force, Aims, lexicon.Preference, tokens)
	set(f, &f.Force, Requires, lexicon.Requirement, tokens)
}

func (f *framer) readHeading(heading *markup.Passage, isNearest bool) {
	tokens := WithoutCode(heading.Tokens())
	// A title names the project, which may well be a "Todo app" or a "Legacy importer".
	if isTitle(heading) && len(tokens) > 1 {
		return
	}
	f.readSetting(tokens)
	if isNearest {
		f.readVerdict(tokens)
	} else if !lexicon.BothSides.In(tokens) {
		set(f, &f.Mention, Counterexample, lexicon.Wrong, tokens)
		set(f, &f.Mention, Example, lexicon.Example, tokens)
	}
}

func isTitle(heading *markup.Passage) bool {
	sections := heading.Document().Sections()
	return heading.Section.Level == 1 && heading.Section == sections[slices.IndexFunc(sections, func(s *markup.Section) bool { return s.Heading != nil })]
}

// AddressesContributors reports whether a heading above a section's text says that it is for contributors. It parses nothing else.
func AddressesContributors(section *markup.Section) bool {
	for ; section != nil; section = section.Parent {
		if lexicon.ForContributors.InPassage(section.Heading) {
			return true
		}
	}
	return false
}
