package prose

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
	"twins/internal/tool"
	"twins/internal/topics"
)

// maxHookHeadings is how far below a heading about hooks an item may stand and still speak of them.
const maxHookHeadings = 3

var hookPattern = &statement.Pattern{Topic: topics.HookSteps.Name, Sample: "the pre-commit hook runs ESLint", Provisos: true, Rivals: hookAsides}

// readHookSteps finds the claims that a git hook runs a check, or that a tool enforces one.
func readHookSteps(doc *document, out *facts.Set) {
	if doc.Role.ForOneTask() || source.InHome(doc.Path) {
		return
	}
	// The README of a project that offers hooks to others speaks of their repositories.
	if doc.Role == facts.Readme && doc.file.Files.Exists(".pre-commit-hooks.yaml") {
		return
	}
	r := &hookReader{doc: doc, out: out}
	for _, p := range doc.Markup.Find("pre-commit", "pre-push", "commit-msg", "husky", "lefthook", "commitlint", "git hook", "commit hook") {
		switch p.Kind {
		case markup.CodeLine:
		case markup.Heading:
			r.readHeading(p)
		default:
			r.readPassage(p)
		}
	}
}

type hookReader struct {
	doc  *document
	out  *facts.Set
	read []*markup.Passage
}

// hookIsPlain reports whether tokens state a fact, and are no hedge and no order.
func hookIsPlain(tokens []markup.Token) bool {
	words := outsideCode(tokens)
	return len(tokens) > 0 && !hookHedges.In(words) && hookOrders.At(words, 0) == 0
}

func (r *hookReader) readPassage(p *markup.Passage) {
	if slices.Contains(r.read, p) {
		return
	}
	r.read = append(r.read, p)
	clauses := hookClauses(p.Tokens())
	for i, clause := range clauses {
		subject, at, named := hookSubject(clause, hookWords.InContext(p) || hookWords.InPassage(p))
		if !named || !hookIsPlain(clause) || hookIsShared(p.Tokens(), clause[at]) {
			continue
		}
		subject.Blocks = hookBlocks.In(clause)
		if objects, ok := hookObjects(clause, at, p); ok {
			r.state(subject, objects, p)
			if i == len(clauses)-1 && p.Introduces() {
				r.readList(subject, p)
			}
		}
	}
}

// hookIsShared reports whether another actor stands right beside the subject, as in "CI and the hooks enforce".
func hookIsShared(tokens []markup.Token, subject markup.Token) bool {
	at := slices.IndexFunc(tokens, func(token markup.Token) bool { return token.Span == subject.Span })
	return slices.ContainsFunc(hookPartners.FindAll(tokens), func(partner lexicon.Match) bool {
		between := tokens[min(at, partner.Start):max(at, partner.Start)]
		return len(between) < hookGap && !hookRuns.In(between)
	})
}

// hookClauses splits a sentence where it turns to another stage or to another actor.
func hookClauses(tokens []markup.Token) [][]markup.Token {
	var clauses [][]markup.Token
	start, stage := 0, facts.Stage("")
	for i, token := range tokens {
		next := facts.Stage(token.Text)
		if hookTurns.At(tokens, i) > 0 || next.Known() && stage != "" && next != stage {
			clauses, start, stage = append(clauses, tokens[start:i]), i, ""
		}
		if next.Known() {
			stage = next
		}
	}
	return append(clauses, tokens[start:])
}

// hookSubject finds the hook or the tool that a clause speaks of, and the index of its first word.
// A bare "pre-commit" can also mean "by hand, before committing", so it only counts near talk of hooks.
func hookSubject(tokens []markup.Token, nearHooks bool) (claim facts.HookClaim, at int, named bool) {
	at = -1
	for i, token := range tokens {
		stage := facts.Stage(strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(token.Text, ".husky/"), "-hooks"), "-hook"))
		switch {
		case stage.CanRefuse() && hookManual.At(tokens, i+1) == 0 && (nearHooks || hookRuns.At(tokens, i+1) > 0):
			claim.Stage = stage
		case token.Is("husky", "lefthook", "simple-git-hooks"), token.Is("commitlint") && at < 0:
			claim.By = token.Text
		case token.Is("git", "commit") && markup.IsAt(tokens, i+1, "hook", "hooks"):
		default:
			continue
		}
		if at < 0 {
			at = i
		}
	}
	switch commit, push := hookOnCommit.In(tokens), hookOnPush.In(tokens); {
	case commit && push, push && claim.Stage == facts.PreCommit:
		claim.Stage = ""
	case push:
		claim.Stage = facts.PrePush
	case commit && claim.Stage == "":
		claim.Stage = facts.PreCommit
	}
	return claim, at, at >= 0
}

// hookObjects returns the part of a clause that says what the subject does, if the clause says so.
func hookObjects(clause []markup.Token, subject int, p *markup.Passage) ([]markup.Token, bool) {
	if passive, ok := hookPassive.Find(clause[:subject]); ok && subject-passive.End <= hookGap {
		// What stands before a comma may have a verb of its own.
		return clause[passive.Start-len(afterLastComma(clause[:passive.Start])):], true
	}
	rest := clause[subject:]
	if verb, ok := hookRuns.Find(rest); ok && verb.Start <= 2*hookGap && !hookOthers.In(rest[:verb.Start]) {
		if rest[0].Is("commitlint") {
			return rest, true
		}
		return hookListed(rest[verb.Start:], verb.End-verb.Start), true
	}
	// A label, as in "pre-commit: lint, test" or in the first cell of a row.
	if p.Kind == markup.Row && len(p.Cells) > 1 && rest[0].End <= p.Cells[0].End && !rest[0].Is("commitlint") && facts.Stage(rest[0].Text).Known() {
		return p.Cells[1].Tokens(), true
	}
	label := markup.Index(rest, ":", "—", "–", "→", "-")
	if subject <= 1 && label > 0 && label <= hookGap && facts.Stage(rest[0].Text).Known() {
		return rest[label:], true
	}
	return nil, false
}

// hookListed cuts what follows a verb of the given length where the list of checks ends: before the first
// later item that has a verb of its own, as in "runs ESLint, and tests run elsewhere".
func hookListed(tokens []markup.Token, verb int) []markup.Token {
	item := 0
	for i := verb; i < len(tokens); i++ {
		switch token := tokens[i]; {
		case token.Is(",", "(", "—") || lexicon.Conjunction.At(tokens, i) > 0 && item == 0:
			item = i
		case item > 0 && !token.InCode && (hookRemarks.At(tokens, i) > 0 || strings.HasSuffix(token.Text, "-compatible")):
			// "and runs" goes on with the same subject.
			if !token.Is("run", "runs") || !tokens[i-1].Is(",", "and", "then", "also") {
				return tokens[:item]
			}
		}
	}
	return tokens
}

// readList reads the items that a sentence introduces.
func (r *hookReader) readList(subject facts.HookClaim, lead *markup.Passage) {
	for p := lead.Next(); p != nil && p.Kind != markup.CodeLine; p = p.Next() {
		if p.Group.Lead == lead || p.Parent == lead {
			r.readItem(subject, p)
		}
	}
}

func (r *hookReader) readItem(subject facts.HookClaim, p *markup.Passage) {
	if p.Kind != markup.Item || slices.Contains(r.read, p) {
		return
	}
	clauses := hookClauses(p.Tokens())
	_, _, hasSubject := hookSubject(clauses[0], true)
	isAboutAnother := hasSubject && !p.Mentions("commitlint") || hookOnPush.InPassage(p) && subject.Stage != facts.PrePush
	if isAboutAnother || !hookIsPlain(p.Tokens()) {
		return
	}
	r.read = append(r.read, p)
	r.state(subject, clauses[0], p)
}

// readHeading reads the lists under a heading that names a hook, where no sentence introduces them.
func (r *hookReader) readHeading(heading *markup.Passage) {
	tokens := heading.Tokens()
	if subject, _, named := hookSubject(tokens, hookWords.In(tokens)); named && subject.By != "commitlint" && hookIsPlain(tokens) && len(hookClauses(tokens)) == 1 {
		if !markup.Has(tokens, "hook") {
			subject.Stage = "" // "Pre-commit hooks" is also a name for all git hooks.
		}
		r.readSection(subject, heading.Section, 0)
	}
}

func (r *hookReader) readSection(subject facts.HookClaim, section *markup.Section, depth int) {
	for _, p := range section.Passages() {
		if p.Kind != markup.Item || p.Parent != nil || p.Group.Lead != nil {
			continue
		}
		// Further down, an item must say by itself that it enforces the message's format.
		if depth == 0 && p.Group.Passages[0] == section.Passages()[0] || hookBlocks.InPassage(p) && hookMessage.InPassage(p) {
			r.readItem(subject, p)
		}
	}
	for _, child := range section.Children {
		if depth+1 < maxHookHeadings && hookIsPlain(child.Heading.Tokens()) && !hookTurns.InPassage(child.Heading) {
			r.readSection(subject, child, depth+1)
		}
	}
}

// state adds a claim for each check that the tokens name. Beside a tool's name, the word for its sort of check adds no claim.
func (r *hookReader) state(claim facts.HookClaim, tokens []markup.Token, p *markup.Passage) {
	claim.Place = r.doc.file.Place(p.Span)
	written := tokens
	tokens = r.doc.Markup.Flatten(tokens)
	var named tool.Kind
	var claims []*facts.HookClaim
	add := func(kind tool.Kind, tool string, word markup.Token) {
		stated := claim
		stated.Check, stated.Tool, stated.Command = kind, tool, codeAround(written, word)
		named |= kind
		if r.doc.Holds(hookPattern, word.Span) {
			claims = append(claims, &stated)
		}
	}
	if markup.Has(tokens, "or", "oder") {
		return
	}
	for i, token := range tokens {
		if kind := tool.Of(token.Text).Checks; kind != 0 && !slices.Contains(hookEverydayWords, token.Text) && !hookInPath(tokens, i) {
			add(kind, token.Text, token)
		}
	}
	for _, sort := range hookSorts {
		for _, match := range sort.words.FindAll(tokens) {
			if named&sort.kind == 0 && hookNamesSort(sort.kind, tokens, match) {
				add(sort.kind, "", tokens[match.Start])
			}
		}
	}
	for _, stated := range claims {
		stated.Beside = named
		r.out.Add(stated)
	}
}

// codeAround returns the text of the code span among tokens that holds a word, if any does.
func codeAround(tokens []markup.Token, word markup.Token) string {
	return xslices.Find(tokens, func(t markup.Token) bool { return t.Kind == markup.Code && t.Start <= word.Start && word.End <= t.End }).Text
}

func hookInPath(tokens []markup.Token, i int) bool {
	isJoint := func(at int) bool { return markup.IsAt(tokens, at, "/", ".", "@") && tokens[at].InCode }
	return isJoint(i-1) && !tokens[i].Spaced || isJoint(i+1) && !tokens[i+1].Spaced
}

// hookNamesSort rules out words that only describe something else, as in "test files" or "the message's formatting".
func hookNamesSort(kind tool.Kind, tokens []markup.Token, match lexicon.Match) bool {
	switch {
	case hookInPath(tokens, match.Start), hookThings.At(tokens, match.End) > 0:
		return false
	case kind == tool.Test && hookPrepositions.In(statement.WithoutAsides(markup.Since(tokens[:match.Start], ",", "+", ":", "run", "runs", "then"))):
		return false
	case kind == tool.Test && tokens[0].Is("blocks", "rejects", "refuses"):
		// What a hook turns down, it need not run.
		return slices.ContainsFunc(tokens, func(token markup.Token) bool { return strings.HasPrefix(token.Text, "fail") })
	case kind == tool.Format || kind == tool.Lint:
		return !hookMessage.In(tokens) && !markup.Has(tokens, "commitlint")
	}
	return true
}
