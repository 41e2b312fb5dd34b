package prose

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
	"twins/normalize"
)

var coverageCues = []string{"coverage", "abdeckung", "cobertura", "couverture", "покрыти", "カバレッジ", "覆盖率", "커버리지"}

var (
	coverageName = &lexicon.Words{
		English: "coverage, test-coverage, code-coverage", German: "abdeckung, testabdeckung, codeabdeckung, code-abdeckung",
		Spanish: "cobertura", French: "couverture", Russian: "покрыти*", Japanese: "カバレッジ", Chinese: "覆盖率", Korean: "커버리지",
	}
	coverageSetting = &lexicon.Words{
		English: "test, tests, testing, contribut*, development, guideline*, standard*, quality, ci, pull request*",
		German:  "entwicklung, qualität*",
	}
	coverageDemand = &lexicon.Words{
		With:    []*lexicon.Words{lexicon.Must},
		English: "threshold*, gate*, floor, maintain, maintains, keep, ensure, fail*, meet*, need*", German: "schwelle*", Spanish: "umbral",
		Russian: "порог", Japanese: "閾値", Chinese: "要求, 阈值",
	}
	coverageFloor = &lexicon.Words{English: "not drop below, not fall below, not go below, not be below, never drop*, never fall*, never below", German: "nicht unter"}
	// coverageDuties heads what contributors have to do.
	coverageDuties = &lexicon.Words{
		English: "contribut*, guideline*, standard*, rule*, convention*, checklist, pull request*, pr, definition of done",
		German:  "richtlinie*, regeln", Spanish: "reglas", Portuguese: "regras", Japanese: "規約", Chinese: "规范", Korean: "규칙",
	}
	coverageAim = &lexicon.Words{With: []*lexicon.Words{lexicon.Advice, lexicon.Aim}, English: "target*, try, stretch", Spanish: "meta"}
	// coverageReport marks the coverage of today, of some time to come, or no rule at all.
	coverageReport = &lexicon.Words{
		English: "current*, today, now, achieved, reached, actual*, status, baseline, passing, improv*, increas*, rais*, decreas*, " +
			"drop by, drops by, tolerance, phase, milestone, not, don't, doesn't, isn't, no need, green, yellow, red, warn*, e.g, " +
			"summary, result*, progress, completed, never, chase",
		German: "aktuell*, derzeit*, erreicht, nicht", Spanish: "actualmente", Portuguese: "atual*", Russian: "текущ*",
		Japanese: "現在, 現状", Chinese: "当前, 目前", Korean: "현재",
	}
	// coveragePlan, in a passage or any heading above it, makes a number a step of a plan.
	coveragePlan = &lexicon.Words{
		English: "week, sprint, phase, milestone*, q1, q2, q3, q4, success criteria, success metrics, next steps, to achieve, to reach",
	}
	// coverageActor may be what a demand is made of or by, beside the words of coverageWhole.
	coverageActor = &lexicon.Words{
		English: "we, you, it, this, that, our, your, a, an, is, are, be, to, will, should, always, please, also, repo*, suite, build*, " +
			"pipeline, check*, job, hook, pre-push, pre-commit, request*, contribution*, changes, every, each, package*, configured, run*, codecov",
		German: "die, der, das, wir, es", Spanish: "la, el, se, de", Portuguese: "o, os, testes", French: "le, les, du",
	}
	// coverageRules heads rules of testing in general, as opposed to those for one part of the code.
	coverageRules = &lexicon.Words{
		English: "rule*, practice*, principle*, convention*, polic*, strateg*, philosophy, expectation*, checklist, command*, run*, writing, " +
			"general, overview, config*, framework*, tool*, tdd, workflow",
	}
	// coveragePart marks a threshold for a part of the code, or for something else than tests.
	coveragePart = &lexicon.Words{
		English: "new, incremental, changed, modified, touched, patch, diff, critical*, core, business, domain, security*, utilit*, utils, services, " +
			"components, per-file, per file, each file, integration, e2e, end-to-end, docstring*, documentation, doc, docs, type, types, " +
			"typing, mutation*, scenario*, spec, endpoint*, public, translation*, feature*, path, paths, interrogate",
		German: "neu*, geändert*, kritisch*", Spanish: "nuevo, crític*", Portuguese: "novo*", Russian: "нов*, критич*",
		Japanese: "新規, 重要", Chinese: "核心, 新增, 关键", Korean: "신규, 핵심",
	}
	// coverageChange, in the sentence before, makes a threshold one for the lines that a change touches.
	coverageChange = &lexicon.Words{English: "adding, modifying, changing, new code, changed code, your changes"}
	// coverageWhole are the words that may name what a threshold is for.
	coverageWhole = &lexicon.Words{
		English: "all, overall, total, global*, project*, codebase, code, test*, unit, line*, statement*, branch*, function*, coverage, " +
			"minimum, min, threshold*, target*, goal*, require*, gate*, ci, pr, prs, pull, merge, quality, enforce*, the, and, or, for, on, of, across",
		German: "gesamt*, mindest*, testabdeckung, abdeckung, ziel", Spanish: "cobertura, mínim*", French: "couverture, cible", Russian: "покрыти*",
		Japanese: "カバレッジ, テスト, 目標", Chinese: "覆盖率, 测试, 单元, 目标", Korean: "커버리지, 테스트, 목표",
	}
	// coverageTask names the skills, commands and subagents that look after the tests of the whole project.
	coverageTask      = &lexicon.Words{English: "test*, tdd, coverage, qa, quality, review*, verif*, check*, ci, pr, ship, standards, conventions"}
	coverageSection   = &lexicon.Words{English: "test*, coverage"}
	coverageOverall   = &lexicon.Words{English: "overall, total, global*, project*, codebase", German: "gesamt*"}
	coverageLines     = &lexicon.Words{English: "line, lines, statement*, overall, total", German: "zeilen*"}
	coverageBranches  = &lexicon.Words{English: "branch, branches", German: "zweig*", Japanese: "分岐, ブランチ", Chinese: "分支"}
	coverageFunctions = &lexicon.Words{English: "function, functions, method, methods", German: "funktion*", Japanese: "関数", Chinese: "函数"}
)

var coveragePattern = &statement.Pattern{
	Topic: topics.TestCoverage.Name, Sample: "test coverage must be at least 80%", Forces: []statement.Force{statement.Forbids}, Provisos: true,
	Rivals: coveragePlan, Doubts: coveragePlan,
}

func readCoverage(doc *document, out *facts.Set) {
	if !strings.Contains(doc.Markup.Text, "%") || !doc.Markup.Mentions(coverageCues...) {
		return
	}
	isPercentage := func(_, rest string) bool { return strings.HasPrefix(rest, "%") || strings.HasPrefix(rest, " %") }
	for _, p := range passagesAround(doc, isPercentage) {
		if !coverageIsSubject(p) || coverageIsOfOneTask(doc, p) {
			continue
		}
		clauses := coverageRemark(doc, p)
		if speaksForProject(doc, p, coverageSetting) {
			clauses = layoutClauses(doc, p)
		}
		for _, c := range clauses {
			for i := range c.tokens {
				if record, ok := coverageAt(c, i); ok && doc.Holds(coveragePattern, c.tokens[i].Span) {
					out.State(record)
				}
			}
		}
	}
}

// coverageRemark returns the remark on a line of an agent's list of commands, as in "make test  # 80% coverage required".
func coverageRemark(doc *document, p *markup.Passage) []layoutClause {
	if p.Kind != markup.CodeLine || doc.Role != facts.AgentRules || !managerIsShell(p.Group.Language) || strings.Count(p.Text(), "%") > 1 {
		return nil
	}
	tokens := p.FlatTokens()
	mark := slices.IndexFunc(tokens, func(t markup.Token) bool { return t.Is("#") && t.Spaced })
	if mark < 1 || tokens[0].Kind != markup.Word || coveragePart.In(nameTokens(p.Text())) || p.Mentions("e2e") {
		return nil
	}
	return []layoutClause{{doc: doc, passage: p, all: tokens[mark+1:], tokens: tokens[mark+1:]}}
}

// coverageIsOfOneTask reports whether a skill or a subagent with a field of its own, such as the
// database or one language, sets a threshold. That holds for its field, unless it says otherwise.
func coverageIsOfOneTask(doc *document, p *markup.Passage) bool {
	return doc.Role.ForOneTask() && !coverageTask.In(nameTokens(doc.Path)) && !coverageOverall.InPassage(p)
}

// coverageIsSubject reports whether a passage is about the coverage that the whole of the code must have.
func coverageIsSubject(p *markup.Passage) bool {
	nearest := p.Nearest()
	if !coverageName.InPassage(p) && !coverageName.InPassage(nearest) || coverageReport.InPassage(p) && !coverageFloor.InPassage(p) {
		return false
	}
	if before := p.Previous(); before != nil && p.Kind == markup.Sentence && !strings.Contains(p.Document().Text[min(before.End, p.Start):p.Start], "\n") && coverageChange.InPassage(before) {
		return false
	}
	if coverageIsUnderPart(p) {
		return false
	}
	// A table with several numbers in a row sets today against the aim, or one part against another.
	if p.Kind == markup.Row && (strings.Count(p.Text(), "%") > 1 || coverageReport.InPassage(p.Group.Header)) {
		return false
	}
	return !coverageReport.InPassage(nearest) && !coveragePart.InPassage(nearest) && !strings.Contains(p.Text(), "shields.io")
}

// coverageIsUnderPart reports whether a passage stands in one of the parts into which a section on testing is divided.
func coverageIsUnderPart(p *markup.Passage) bool {
	own := subheading(p, coverageSection)
	return slices.ContainsFunc(own, isLatinWord) && !coverageOverall.InPassage(p) && !coverageWhole.In(own) && !coverageSetting.In(own) && !coverageRules.In(own) &&
		!slices.ContainsFunc(own, func(t markup.Token) bool { return layoutImplied(t) != "" || t.Is("backend") })
}

// coverageSubjectIsWhole tells "All code must have 80%" from "Parsers must have 95%".
func coverageSubjectIsWhole(c layoutClause, i int) bool {
	verb, ok := coverageDemand.Find(c.tokens[:i])
	if !ok || slices.ContainsFunc(c.tokens[:verb.Start], func(t markup.Token) bool { return t.Is(":", "|") || t.InCode }) {
		return true
	}
	for at := range verb.Start {
		if isLatinWord(c.tokens[at]) && coverageActor.At(c.tokens, at) == 0 && !coverageIsWhole(c.doc, c.tokens[at:at+1]) {
			return false
		}
	}
	return true
}

// coverageCountsTests reports whether a passage says how many tests there are, and so tells of today.
func coverageCountsTests(tokens []markup.Token) bool {
	for i, t := range tokens {
		if t.Kind == markup.Number && i+1 < len(tokens) && !tokens[i+1].Is("%", ".", ")") &&
			markup.Has(tokens[i+1:min(i+4, len(tokens))], "tests", "suites") {
			return true
		}
	}
	return false
}

func coverageAt(c layoutClause, i int) (intent.Record, bool) {
	value, length := topics.Percentage(c.tokens[i].Text)
	isPercentage := length > 0 && c.tokens[i].Kind == markup.Number && markup.IsAt(c.tokens, i+1, "%")
	if !isPercentage || value < coverageLeast || isInRange(c.tokens, i) {
		return intent.Record{}, false
	}
	if coveragePart.In(c.tokens) || coveragePart.In(c.all[:c.offset]) || c.isNarrowed(0, coverageWhole) || !coverageLabelIsWhole(c, i) ||
		!coverageSubjectIsWhole(c, i) {
		return intent.Record{}, false
	}
	next := markup.Skip(c.tokens, i+2, "of", "the", "all")
	if !coverageName.In(c.tokens) && next < len(c.tokens) && !coverageIsWhole(c.doc, c.tokens[next:next+1]) {
		return intent.Record{}, false
	}
	nearest := c.passage.Nearest()
	demanded := coverageDemand.In(c.all) || coverageFloor.In(c.all) || lexicon.Minimum.In(c.all)
	// "About 90%" is no line that a run could fall below.
	hoped := lexicon.Preference.Before(c.tokens, i) > 0 ||
		coverageAim.In(c.all[:c.offset+len(c.tokens)]) || coverageAim.InPassage(nearest) && !coverageDemand.In(c.all)
	announced := coverageDemand.InPassage(nearest) && coverageName.InPassage(nearest)
	// A mere "80%+" is as often a boast or a stock phrase, unless it stands among rules.
	if lexicon.AtLeast.In(c.all[:c.offset+len(c.tokens)]) || markup.IsAt(c.tokens, i+2, "+") {
		isAmongRules := c.doc.Role == facts.AgentRules || c.doc.Role == facts.PullRequestTemplate || !c.doc.Role.ForOneTask() && coverageDuties.InContext(c.passage)
		demanded = demanded || coverageDemand.InPassage(nearest) || isAmongRules && !coverageCountsTests(c.all)
	}
	facet := coverageMeasure(c)
	switch {
	case hoped && facet == topics.LineCoverage:
		facet = topics.CoverageAim
	case hoped, !demanded && !announced:
		return intent.Record{}, false
	}
	record, ok := c.record(topics.TestCoverage.Name, value, &c.tokens[i])
	record.Facet = facet
	record.Scope.Languages = slices.DeleteFunc(record.Scope.Languages, func(l normalize.Language) bool { return !l.IsCode() })
	return record, ok
}

// coverageLeast is the lowest percentage that is taken for a threshold, and not for a tolerance.
const coverageLeast = 20

// coverageLabelIsWhole tells "Minimum: 80%" from "Parsers: 95%". Where only a heading names the
// subject, all that stands before the number must be such words.
func coverageLabelIsWhole(c layoutClause, i int) bool {
	label := c.label()
	if !coverageName.In(c.all) {
		label = c.tokens[:i]
	}
	return coverageIsWhole(c.doc, label)
}

func coverageIsWhole(doc *document, label []markup.Token) bool {
	for at := 0; at < len(label); at++ {
		length := max(coverageWhole.At(label, at), coverageDemand.At(label, at), lexicon.AtLeast.At(label, at))
		if length == 0 && label[at].Kind == markup.Word && languagesIn(doc, label[at:at+1]) == nil {
			return false
		}
		at += max(length, 1) - 1
	}
	return true
}

// coverageMeasure goes by the clause where the passage has several numbers, and else by the passage.
func coverageMeasure(c layoutClause) intent.Facet {
	tokens := c.tokens
	if !markup.Has(c.all[markup.Index(c.all, "%")+1:], "%") {
		tokens = c.all
	}
	switch {
	case coverageLines.In(tokens):
		return topics.LineCoverage
	case coverageBranches.In(tokens):
		return topics.BranchCoverage
	case coverageFunctions.In(tokens):
		return topics.FunctionCoverage
	default:
		return topics.LineCoverage
	}
}
