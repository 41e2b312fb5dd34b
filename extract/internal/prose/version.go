package prose

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
	"twins/internal/tool/toolchain"
	"twins/internal/topics"
	"twins/normalize"
)

var versionPattern = &statement.Pattern{
	Topic: topics.RuntimeNode.Name, Sample: "the project requires Node.js 20", Rivals: versionElsewhere, Doubts: lexicon.Optional,
}

// readVersions reads which versions of runtimes and tools a document asks for. A skill or
// a command names those of its own task, and a personal rule those of no project.
func readVersions(doc *document, out *facts.Set) {
	if doc.Role.ForOneTask() || doc.Role == facts.CommitTemplate || doc.Role == facts.PullRequestTemplate || doc.file.Owner() == intent.User {
		return
	}
	var stated []*facts.Claim
	for _, passages := range xslices.GroupBy(versionPassages(doc.Markup), func(p *markup.Passage) *markup.Section { return p.Section }) {
		var claims []*facts.Claim
		for _, p := range passages {
			claims = append(claims, versionsIn(doc, p)...)
		}
		stated = append(stated, xslices.Without(claims, func(claim *facts.Claim) bool { return versionIsOneOfSeveral(claim, claims) })...)
	}
	for _, claim := range append(stated, versionBadges(doc)...) {
		if isSideGuide(doc) {
			claim.ExcuseAs(topics.OnePurpose)
		}
		doc.claim(claim, out)
	}
}

// claim adds a claim as one of the document's. It keeps a folder that the claim already has.
func (d *document) claim(claim *facts.Claim, out *facts.Set) {
	record := d.record(claim.Topic, claim.Value, claim.Place.Span)
	record.Facet, record.Tokens = claim.Facet, claim.Tokens
	claim.InReadme = d.Role == facts.Readme
	if claim.Scope.Dir != "" {
		record.Scope = claim.Scope
	}
	record.Beside, record.Excuse = claim.Beside, claim.Excuse
	claim.Record, claim.Source = record, facts.FromProse
	out.Add(claim)
}

// versionIsOneOfSeveral reports whether a section gives a tool different versions, as a table of releases or of parts does.
func versionIsOneOfSeveral(claim *facts.Claim, section []*facts.Claim) bool {
	mine, _ := claim.Value.(normalize.Versions)
	return slices.ContainsFunc(section, func(other *facts.Claim) bool {
		theirs, _ := other.Value.(normalize.Versions)
		return !other.Copy && other.Topic == claim.Topic && other.Facet == claim.Facet && theirs.Role == mine.Role && !theirs.StartsWith(mine)
	})
}

// versionPassages returns the passages in which a digit follows a tool's name closely.
// The names alone are too common to parse each section that has one.
func versionPassages(doc *markup.Document) []*markup.Passage {
	var found []*markup.Passage
	lower := doc.Lower()
	search := func(name string) {
		for at := doc.Index(name, 0); at >= 0; at = doc.Index(name, at+len(name)) {
			if (at == 0 || lower[at-1]-'a' >= 26) && versionMayFollow(lower[at+len(name):]) {
				if p := doc.PassageAt(at); p != nil {
					found = append(found, p)
				}
			}
		}
	}
	for _, tool := range toolchain.Tools {
		search(tool.Name)
		for _, alias := range tool.Cues {
			search(alias)
		}
	}
	search("nvmrc")
	slices.SortFunc(found, func(a, b *markup.Passage) int { return a.Start - b.Start })
	return slices.Compact(found)
}

// versionMayFollow reports whether the text after a name soon has a digit. Padding and a link's target do not count.
func versionMayFollow(text string) bool {
	const near, far = 24, 300
	text = strings.TrimPrefix(strings.TrimPrefix(text[:min(far, len(text))], "js"), "lang")
	if text == "" || text[0]-'a' < 26 {
		return false
	}
	for i, seen := 0, 0; i < len(text) && text[i] != '\n' && seen < near; i++ {
		switch {
		case xstrings.IsDigit(text[i]):
			return true
		case strings.HasPrefix(text[i:], "]("):
			i += max(0, strings.IndexByte(text[i:], ')'))
		case text[i] != ' ':
			seen++
		}
	}
	return false
}

func versionsIn(doc *document, p *markup.Passage) []*facts.Claim {
	if p.Kind == markup.Heading {
		return nil
	}
	tokens := p.FlatTokens()
	claims := quotedImages(doc, p)
	for i := range tokens {
		mention, ok := versionAt(tokens, i)
		if !ok {
			continue
		}
		if _, bare := normalize.Pin(mention.spelt); bare && versionUnderMinimum(p) {
			mention.spelt = ">=" + mention.spelt
		}
		var stated bool
		if p.Kind == markup.CodeLine {
			stated = mention.isSelected()
		} else {
			stated = mention.isDemanded(p)
			// A README lists what each integration needs under the integration's name.
			mention.qualified = mention.qualified || doc.Role == facts.Readme && mention.isUnderOnePart(p)
		}
		claim := mention.claim(doc)
		switch {
		case claim == nil:
		case stated && doc.Holds(versionPattern.For(claim.Topic), claim.Place.Span):
			claim.Installs = packagesInstalledNear(doc, p)
			claims = append(claims, claim)
		case !stated && mention.mayRepeat(p) && doc.FrameAt(claim.Place.Span).InForce():
			claim.Copy = true
			claims = append(claims, claim)
		}
	}
	return claims
}

// quotedImages returns the runtimes in tags such as `golang:1.24-alpine`. Any supported version would do there.
// It takes a word on the project's own image, since products start images too.
func quotedImages(doc *document, p *markup.Passage) []*facts.Claim {
	if !p.Mentions("dockerfile", "base image", "image is built", "devcontainer", "dev container") {
		return nil
	}
	var claims []*facts.Claim
	for _, token := range p.Tokens() {
		if token.Kind != markup.Code || doc.Role == facts.Readme || strings.Contains(token.Text, " ") || !strings.Contains(token.Text, ":") {
			continue
		}
		start := token.Start + max(0, strings.Index(doc.Markup.Lower()[token.Start:token.End], token.Text))
		claim := toolchain.ImagePin(facts.NewText(token.Text, func(from, to int) intent.Place {
			return intent.Place{Span: intent.Span{Start: start + from, End: start + to}}
		}))
		if claim != nil && doc.Holds(versionPattern.For(claim.Topic), token.Span) {
			claim.Loosen()
			claims = append(claims, claim)
		}
	}
	return claims
}

// isSelected reports whether a line of a set-up block makes the version the one to work with.
func (m *versionMention) isSelected() bool {
	before := m.tokens[:m.name]
	opens := func(program string, commands ...string) bool {
		return len(before) > 1 && before[0].Is(program) && before[1].Is(commands...)
	}
	if opens("conda", "create") {
		m.weak = true // Any supported version would do.
		return true
	}
	return opens("corepack", "prepare", "use") || m.has(0, "#") && versionWorkOn.At(before, 1) > 0 && m.has(2, ":")
}

// isDemanded reports whether a sentence, an item or a row says that the project needs or uses the version.
func (m *versionMention) isDemanded(p *markup.Passage) bool {
	before, after := statement.WithoutReason(m.tokens[:m.name]), m.tokens[m.end:]
	clause := markup.Until(after, "(", ",", ";", "—", "–", "-", "|")
	if m.isFloor() {
		verb, ok := versionVerb.Find(before)
		isAnothers := m.name > 0 && strings.HasSuffix(before[m.name-1].Text, "'s") && versionOwnSubject.At(markup.Tokenize(strings.TrimSuffix(before[m.name-1].Text, "'s")), 0) == 0
		return !isAnothers && (!ok || versionHasOwnSubject(p, before[:verb.Start]))
	}
	if !m.standsAlone() || versionOfLanguage.In(before) || versionOfHost.In(before) && !versionSetting.In(before) {
		return false
	}
	if m.isAside() || m.isAnotherProducts(p) || versionHeadsCase(clause) || lexicon.Negation.In(clause) {
		return false
	}
	if versionCounted.At(after, 0) > 0 || versionFeature.At(after, 0) > 0 || versionCompatible.In(before) {
		return false
	}
	if verb, ok := versionVerb.Find(before); ok && !versionHasOwnSubject(p, before[:verb.Start]) {
		return false
	}
	if purpose, ok := versionPurpose.Find(after[:min(len(after), 5)]); ok && !markup.Has(after[:purpose.Start], "see") {
		m.qualified = !versionMainPurpose.In(after[purpose.End:min(len(after), purpose.End+4)])
	}
	m.qualified = m.qualified || versionPurpose.In(before) && !versionMainPurpose.In(before) || m.namesPart(m.label())
	isMarked := versionTrial.At(after, 1) > 0 && markup.IsAt(after, 2, ")") // as in "22 (recommended)"
	m.weak = isMarked || versionIsAdvised(p) || versionTrial.In(before) || versionTrial.In(clause)

	if _, bare := normalize.Pin(m.spelt); bare && versionSupport.In(before) {
		m.weak = true
	}

	opens := !statement.HasWords(before)
	switch {
	case m.quotesFile, m.labelled(), opens && p.Kind == markup.Row && p.Group.Header != nil && p.Group.Header.Mentions("version"):
		return true
	case versionDemand.In(before[max(0, len(before)-versionLongestLabel):]), versionDemand.At(before, 0) > 0,
		opens && versionDemand.In(m.tokens[m.name:m.end+len(clause)]):
		return true
	case p.Kind == markup.Sentence && !opens:
		return false
	}
	isBareItem := opens && p.Kind == markup.Item && (len(after) == 0 || after[0].Is(","))
	return isBareItem || versionSetting.InContext(p) && len(before) <= versionLongestLabel
}

// mayRepeat reports whether a mention that demands nothing gives a runtime's minimum in passing.
// In brackets, it mostly dates the feature before them, unless that is about the runtime too.
func (m *versionMention) mayRepeat(p *markup.Passage) bool {
	isAboutRuntime := slices.ContainsFunc(m.tokens[:m.name], func(t markup.Token) bool { return t.Is(m.tokens[m.name].Text) })
	isMinimum := m.tool.Runtime != nil && strings.HasPrefix(m.spelt, ">=") && m.standsAlone()
	datesFeature := m.isAside() && !isAboutRuntime || versionOfLanguage.In(m.tokens) || versionCompatible.In(m.tokens)
	return isMinimum && !datesFeature && p.Kind != markup.CodeLine
}

// versionLongestLabel is the most tokens that may come before a tool in a list of what is needed.
const versionLongestLabel = 8

// versionHeadsCase reports whether the words after a version say what those who have it must do,
// as in "Python 3.13 on ARM: needs another driver".
func versionHeadsCase(clause []markup.Token) bool {
	colon := markup.Index(clause, ":")
	return colon >= 0 && colon+1 < len(clause) && versionConsequence.At(clause, colon+1) > 0
}

// isAside reports whether the mention stands in brackets, where it is mostly about the thing before them.
func (m *versionMention) isAside() bool {
	if m.quotesFile || m.labelled() && m.has(m.name-1, "(") && m.has(m.end, ")") {
		return false
	}
	for _, t := range slices.Backward(m.tokens[:m.name]) {
		if t.Is("(", ")") {
			return t.Is("(")
		}
	}
	return false
}

// isAnotherProducts reports whether the mention stands in a row that opens with some other software
// and its version, and so says what that one needs.
func (m *versionMention) isAnotherProducts(p *markup.Passage) bool {
	if p.Kind == markup.Cell {
		p = p.Parent
	}
	if len(p.Cells) < 2 || m.tokens[m.name].Start < p.Cells[1].Start {
		return false
	}
	subject := p.Cells[0].FlatTokens()
	return versionCompatible.InPassage(p.Group.Header) ||
		slices.IndexFunc(subject, func(t markup.Token) bool { return t.Kind == markup.Number }) > 0
}

// labelled reports whether the passage opens with the name of a part of the stack.
func (m *versionMention) labelled() bool {
	at := 0
	if m.has(0, "|") {
		at++
	}
	return versionPart.At(m.tokens, at) > 0 && m.has(at+1, ":", "|") && m.name <= versionLongestLabel
}

// versionHasOwnSubject reports whether the words before a verb name the project, and not one of its dependencies.
func versionHasOwnSubject(p *markup.Passage, subject []markup.Token) bool {
	for len(subject) > 0 && subject[len(subject)-1].Kind != markup.Word {
		if subject[len(subject)-1].Is(":") {
			return true
		}
		subject = subject[:len(subject)-1]
	}
	if len(subject) == 0 || versionWorkOn.At(subject, 0) > 0 || versionOwnSubject.Before(subject, len(subject)) > 0 {
		return true
	}
	name := subject[len(subject)-1].Text
	if previous := p.Previous(); name == "it" && previous != nil && len(previous.Tokens()) > 0 {
		name = previous.Tokens()[0].Text
	}
	for _, section := range p.Document().Sections() {
		if section.Heading != nil {
			return slices.ContainsFunc(section.Heading.Tokens(), func(t markup.Token) bool { return t.Is(name) })
		}
	}
	return false
}

// versionUnderMinimum reports whether the nearest table header, lead-in or heading makes minimums of bare versions.
func versionUnderMinimum(p *markup.Passage) bool { return lexicon.Minimum.InPassage(p.Nearest()) }
