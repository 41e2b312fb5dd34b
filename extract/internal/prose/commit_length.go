package prose

import (
	"slices"

	"twins/extract/internal/prose/listing"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
	"twins/normalize"
)

// The range in which a number can be a limit on a commit's first line.
const (
	shortestHeaderLimit = 40
	longestHeaderLimit  = 200
)

// A messagePart is what a rule on commit messages is about. From noPart to headerPart, each means the first line more surely.
type messagePart int

const (
	noPart messagePart = iota
	descriptionPart
	subjectPart
	headerPart
	otherPart
)

var messagePartWords = []struct {
	part  messagePart
	words *lexicon.Words
}{
	{headerPart, &lexicon.Words{
		English: "header, headers, header-max-length, headline, first line, 1 st line, first-line, title, titles, summary line, one line, one short line, single line",
		German:  "kopfzeile, erste zeile, ersten zeile, titel*", Spanish: "primera línea, título, encabezado", Portuguese: "primeira linha, cabeçalho",
		French: "première ligne, titre, en-tête", Russian: "заголов*, перв* строк*", Japanese: "1行目, 一行目, タイトル, ヘッダ", Chinese: "标题, 首行, 第一行", Korean: "제목, 첫 줄, 헤더",
	}},
	{subjectPart, &lexicon.Words{
		English: "subject, subjects, summary", German: "betreff*, zusammenfassung", Spanish: "asunto, resumen", Portuguese: "assunto, resumo",
		French: "sujet, résumé", Russian: "тема, темы, краткое описание", Japanese: "件名, 要約, 概要", Chinese: "主题, 摘要, 简述", Korean: "요약",
	}},
	{descriptionPart, &lexicon.Words{
		English: "description, subject-max-length", German: "beschreibung", Spanish: "descripción", Portuguese: "descrição", Russian: "описани*",
		Japanese: "説明", Chinese: "描述", Korean: "설명",
	}},
	{otherPart, &lexicon.Words{
		English: "body, bodies, body's, body-*, footer*, wrap*, each line, every line, all lines, any line, per line, lines, bullet*, paragraph*, " +
			"branch*, slug, label*, docstring*, comment*, code, function*, prettier, width, changelog, changeset*, issue, issues, file, files, markdown, tag",
		German: "rumpf, textkörper, umbr*", Spanish: "cuerpo", Portuguese: "corpo", French: "corps", Russian: "тело, тела, теле",
		Japanese: "本文, ボディ, 折り返", Chinese: "正文, 每行", Korean: "본문",
	}},
}

func messagePartAt(tokens []markup.Token, i int) messagePart {
	if markup.IsAt(tokens, i, "lines") && markup.IsAt(tokens, i-1, "subject", "summary", "header", "title") {
		i--
	}
	for _, kind := range messagePartWords {
		if kind.words.At(tokens, i) > 0 {
			return kind.part
		}
	}
	return noPart
}

// messagePartOf returns the part that the words around tokens[at] are about: the nearest that is named
// before it, else after it in its clause, else in what leads up to the passage.
func messagePartOf(p *markup.Passage, tokens []markup.Token, at int) messagePart {
	// In "72 char body" and "72 for the body", the part follows its number.
	next := at + 1
	for next < len(tokens) && (tokens[next].Is("for", "the") || tokens[at].Kind == markup.Number && tokens[next].Is("char", "chars", "character", "characters")) {
		next++
	}
	if part := messagePartAt(tokens, next); next > at+1 && part != noPart {
		return part
	}
	for i := at - 1; i >= 0; i-- {
		if part := messagePartAt(tokens, i); part != noPart {
			return part
		}
	}
	for i := at + 1; i < len(tokens) && !tokens[i].Is(";", ","); i++ {
		if part := messagePartAt(tokens, i); part != noPart {
			return part
		}
	}
	for around := range p.Context() {
		if around.Kind == markup.Row {
			continue
		}
		words := around.FlatTokens()
		for i := range words {
			if part := messagePartAt(words, i); part != noPart {
				return part
			}
		}
		if around.Kind == markup.Heading {
			break
		}
	}
	return noPart
}

// A headerAim is a length that prose recommends. A higher limit elsewhere leaves room for it, and a lower one does not.
type headerAim struct{ normalize.Max }

func (a headerAim) String() string { return "about " + a.Max.String() }

// A headerLimit is one number that bounds some part of a message.
type headerLimit struct {
	length  int
	token   markup.Token
	passage *markup.Passage
	part    messagePart
	isAim   bool
}

var (
	lengthCues  = []string{"char", "length", "zeichen", "caract", "символ", "знак", "字", "자", "column"}
	lengthWords = &lexicon.Words{English: "length, long, header-max-length", German: "länge, lang", Japanese: "長さ", Chinese: "长度", Korean: "길이"}
)

var (
	headerLengthPattern = &statement.Pattern{
		Topic: topics.CommitHeaderLength.Name, Sample: "the commit subject must be at most 72 characters", Provisos: true,
		Forces: []statement.Force{statement.Forbids, statement.Permits}, Mentions: []statement.Mention{statement.Example},
	}
	// "Longer than 72 characters" states the limit also in a list of mistakes.
	headerExcessPattern = &statement.Pattern{
		Topic: topics.CommitHeaderLength.Name, Provisos: true,
		Forces: []statement.Force{statement.Forbids}, Mentions: []statement.Mention{statement.Counterexample},
	}
)

func readHeaderLength(doc *document, out *facts.Set) {
	var limits []headerLimit
	for _, s := range doc.commitSections() {
		for _, p := range s.Find(lengthCues...) {
			limits = append(limits, headerLimitsIn(doc, p)...)
		}
	}
	limits = bounded(doc, limits)
	for _, limit := range limits {
		yields := slices.ContainsFunc(limits, limit.yieldsTo)
		var value normalize.Value = normalize.Max(limit.length)
		if !yields && (limit.isAim || limit.part == descriptionPart) {
			value = headerAim{normalize.Max(limit.length)}
		}
		record := doc.record(topics.CommitHeaderLength.Name, value, limit.passage.Span)
		record.Scope.Globs, record.Beside = nil, otherNumbers(limit.passage.FlatTokens(), limit.token)
		record.Tokens = []intent.Token{{Part: limit.token.Text, Span: limit.token.Span}}
		if yields {
			record.Excuse = topics.AimBelowMaximum
		}
		out.State(record)
	}
}

// otherNumbers returns the numbers among tokens, beside one.
func otherNumbers(tokens []markup.Token, own markup.Token) []string {
	var numbers []string
	for _, t := range tokens {
		if t.Kind == markup.Number && t.Text != own.Text {
			numbers = append(numbers, t.Text)
		}
	}
	return numbers
}

// yieldsTo reports whether another limit of the same document is the one that holds for the whole line:
// a maximum beside an aim, a header's limit beside a subject's.
func (l headerLimit) yieldsTo(other headerLimit) bool {
	if other.length <= l.length {
		return false
	}
	return other.passage.Section == l.passage.Section || other.part > l.part || l.isAim && !other.isAim
}

func headerLimitsIn(doc *document, p *markup.Passage) []headerLimit {
	var limits []headerLimit
	tokens := p.FlatTokens()
	for i, t := range tokens {
		length, ok := t.Int()
		if !ok || length < shortestHeaderLimit || length > longestHeaderLimit || !isLengthLimit(p, tokens, i) {
			continue
		}
		part := messagePartOf(p, tokens, i)
		pattern := headerLengthPattern
		forbidsMore := excessWords.In(clauseAround(tokens, i)) && (lexicon.Negation.In(tokens) || isRuledOut(doc.FrameAt(t.Span)))
		if forbidsMore {
			pattern = headerExcessPattern
		}
		if part == noPart && isInRulesForMessages(p) && (lexicon.AtMost.In(tokens) || forbidsMore) {
			part = descriptionPart
		}
		if part == noPart || part == otherPart || !doc.speaksOfCommits(p) || !doc.Holds(pattern, t.Span) {
			continue
		}
		// A title only becomes a commit's first line in a squash, and even then it may be held to less.
		isTitle := boundsPullRequest(p)
		if isTitle && !doc.Markup.Mentions("squash") {
			continue
		}
		limits = append(limits, headerLimit{length: length, token: t, passage: p, part: part, isAim: isTitle || isAim(tokens, i)})
	}
	return limits
}

func isRuledOut(frame statement.Frame) bool {
	return frame.Force == statement.Forbids || frame.Mention == statement.Counterexample
}

var (
	excessWords = &lexicon.Words{English: "exceed*, more than, longer than, over, beyond, past"}
	// leewayWords mark a number that the whole line may pass.
	leewayWords = &lexicon.Words{English: "warn*, guideline, excluding, not counting, after the colon, after the prefix"}
	// displayWords speak of how a tool shows or cuts a line.
	displayWords = &lexicon.Words{English: "truncates, truncated, trunc, cuts, cut off"}
)

// isAim reports whether the number at i is recommended and not demanded.
func isAim(tokens []markup.Token, i int) bool {
	isRange := i+2 < len(tokens) && tokens[i+1].Is("-", "–", "~") && tokens[i+2].Kind == markup.Number
	return isRange || lexicon.Preference.In(clauseAround(tokens, i)) || leewayWords.In(clauseAround(tokens, i)) ||
		slices.ContainsFunc(leewayWords.FindAll(tokens), func(m lexicon.Match) bool { return m.Start > i && tokens[m.Start].Is("excluding", "not") })
}

var (
	pullRequestWords = &lexicon.Words{English: "pr, prs, pull request*, pull-request*, merge request*"}
	titleWords       = &lexicon.Words{English: "title, titles", German: "titel, pr-titel", Spanish: "título", French: "titre", Japanese: "タイトル", Chinese: "标题", Korean: "제목"}
)

// boundsPullRequest reports whether a limit is on the title of a pull request.
func boundsPullRequest(p *markup.Passage) bool {
	// After the label "Title:", commits are only what the title is made from.
	tokens := p.FlatTokens()
	label := titleWords.At(tokens, 0)
	isLabelled := label > 0 && markup.IsAt(tokens, label, ":")
	if !titleWords.InPassage(p) && !p.Mentions("pr-title") || !isLabelled && p.Mentions("commit title", "commit message", "commit subject", "commits") {
		return false
	}
	nearest := p.Nearest()
	opensOne := p.Section.Mentions("gh pr create") && !p.Section.Mentions("git commit")
	return opensOne || pullRequestWords.InPassage(p) || pullRequestWords.InPassage(nearest) && !nearest.Mentions("commit")
}

// isInRulesForMessages reports whether the nearest thing that a passage can be about is the message as a whole.
func isInRulesForMessages(p *markup.Passage) bool {
	if commitWords.InPassage(p) {
		return true
	}
	for around := range p.Context() {
		if around.Kind == markup.Heading {
			return commitWords.InPassage(around)
		}
	}
	return p.Document().Syntax == markup.CommitTemplate
}

// isLengthLimit reports whether the number at i is a most that is counted in characters.
func isLengthLimit(p *markup.Passage, tokens []markup.Token, i int) bool {
	clause := clauseAround(tokens, i)
	if markup.IsAt(tokens, i-1, "/") || markup.IsAt(tokens, i+1, "/") {
		return false // "the 50/72 rule"
	}
	unit := i + 1
	if markup.IsAt(tokens, unit, "-", "+") {
		unit++
	}
	hasUnit := lexicon.Characters.At(tokens, unit) > 0
	hasBound := lexicon.AtMost.In(clause)
	if lexicon.AtLeast.Before(tokens, i) > 0 && !hasBound && !lexicon.Negation.In(clause) {
		return false
	}
	isAboutDisplay := p.Mentions("git log") || !hasBound && (displayWords.In(tokens) || markup.IsAt(tokens, i-1, "first"))
	if isAboutDisplay || !listing.IsPlainText(p) {
		return false
	}
	isCount := markup.IsAt(tokens, unit, "%", "files", "lines", "words", "commits")
	isLength := lengthWords.In(tokens) || lexicon.Characters.In(tokens)
	isLimit := hasBound || markup.Has(clause, "hard", "header-max-length")
	return hasUnit || isLimit && isLength && !isCount
}

// clauseAround returns the tokens between the commas, semicolons or parentheses on both sides of tokens[i].
func clauseAround(tokens []markup.Token, i int) []markup.Token {
	isBreak := func(t markup.Token) bool { return t.Is(",", ";", "(", ")", "—", "but") && !t.InCode }
	start, end := i, i
	for start > 0 && !isBreak(tokens[start-1]) {
		start--
	}
	// In "use capitals and do not end with a dot", the ban has a verb of its own.
	startsBan := func(at int) bool {
		return tokens[at].Is("and") && lexicon.Ban.At(tokens, at+1)+lexicon.Negation.At(tokens, at+1) > 0
	}
	for end < len(tokens) && !isBreak(tokens[end]) && !startsBan(end) {
		end++
	}
	return tokens[start:end]
}
