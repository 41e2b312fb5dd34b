package prose

import (
	"slices"
	"strings"

	"twins/extract/internal/commandline"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/internal/tool"
	"twins/internal/topics"
)

var runPattern = &statement.Pattern{Topic: topics.HookSteps.Name, Sample: "`make check` runs the tests", Provisos: true, Rivals: hookAsides}

// runVerb stands between a task or CI and the checks that it runs.
var runVerb = &lexicon.Words{English: "runs, which runs, that runs, also runs, will run", German: "führt"}

// readRunClaims reads what a document says that tasks and CI run, and which programs it credits with enforcing a rule.
func readRunClaims(doc *document, out *facts.Set) {
	if doc.Role != facts.AgentRules && doc.Role != facts.Guide || doc.file.Owner() == intent.User {
		return
	}
	for _, p := range passagesWithBoth(doc, " runs ", "`", "ci runs") {
		tokens := p.Tokens()
		for _, verb := range runVerb.FindAll(tokens) {
			subject := verb.Start - 1
			for subject > 0 && tokens[subject].Is(",", "(", "—", "-", ":") {
				subject--
			}
			if markup.IsAt(tokens, subject, "it", "this") {
				subject = commandToRun(tokens[:subject])
			}
			if subject >= 0 && (tokens[subject].Kind == markup.Code || tokens[subject].Is("ci")) {
				doc.addRunClaims(p, doc.Markup.Slice(tokens[subject].Span), hookListed(hookClauses(tokens[verb.Start:])[0], verb.End-verb.Start), out)
			}
		}
	}
	readTaskRemarks(doc, out)
	for _, p := range passagesWithBoth(doc, "enforced ", "enforced by", "enforced via", "enforced with") {
		tokens := p.FlatTokens()
		if by, ok := hookPassive.Find(tokens); ok && by.End < len(tokens) && hookIsPlain(tokens) && doc.Holds(runPattern, tokens[by.End].Span) {
			out.Add(&facts.Enforcer{Text: facts.Implied(tokens[by.End].Text, doc.file.Place(p.Span))})
		}
	}
}

// commandToRun returns where the command stands in "Run `make check` before you push", or -1 if the words are anything else.
func commandToRun(tokens []markup.Token) int {
	isCode := func(token markup.Token) bool { return token.Kind == markup.Code }
	at := slices.IndexFunc(tokens, isCode)
	if at < 0 || lexicon.Run.Before(tokens, at) == 0 || slices.ContainsFunc(tokens[at+1:], isCode) {
		return -1
	}
	// In "run `make setup` to install the hook; it runs Ruff" there is something else that "it" can mean.
	if len(tokens) > at+2 && !tokens[at+1].Is("before", "after", "locally", "first") {
		return -1
	}
	return at
}

// readTaskRemarks reads lists of commands, whose lines are like "make check  # Run the linter and the tests".
func readTaskRemarks(doc *document, out *facts.Set) {
	end := 0
	for line := range strings.Lines(doc.Markup.Text) {
		end += len(line)
		line = strings.TrimLeft(line, " -*|$`")
		cut := strings.IndexAny(line, "#`")
		program, _, _ := strings.Cut(line, " ")
		if cut < 0 || !commandline.RunsTasks(program) {
			continue
		}
		// Most remarks only repeat the task's name, and are not worth parsing.
		command, remark := strings.TrimSpace(line[:cut]), strings.ToLower(line[cut:])
		if tool.Hinted(remark)&^tool.Hinted(command) == 0 && !slices.ContainsFunc(strings.Fields(remark), func(word string) bool { return tool.Of(word).Checks != 0 }) {
			continue
		}
		start := end - len(line) + cut
		p := doc.Markup.PassageAt(start)
		if p == nil {
			continue
		}
		var words []markup.Token
		for _, token := range p.Tokens() {
			if token.InCode = token.Kind == markup.Code; token.Start >= start && (len(words) > 0 || token.Kind == markup.Word) {
				words = append(words, token)
			}
		}
		verb := lexicon.Run.At(words, 0)
		if p.Kind == markup.CodeLine {
			verb = max(verb, runVerb.At(words, 0))
		}
		// In "run the linters (app, tests)" the brackets say on what.
		if words = statement.WithoutAsides(words); verb > 0 {
			doc.addRunClaims(p, command, hookListed(hookClauses(words)[0], verb)[verb:], out)
		}
	}
}

// addRunClaims adds a claim for each check among some tokens, if their subject is a task's command or CI.
func (d *document) addRunClaims(p *markup.Passage, subject string, checks []markup.Token, out *facts.Set) {
	var call *facts.Invocation
	if words := strings.Fields(strings.Trim(subject, "`")); len(words) > 1 {
		call = facts.Implicit(strings.Join(words, " "), intent.Place{})
		call.Dir = d.Scope.Dir
	}
	if call == nil && !strings.EqualFold(subject, "ci") || !hookIsPlain(checks) {
		return
	}
	var named facts.Set
	(&hookReader{doc: d, out: &named}).state(facts.HookClaim{}, checks, p)
	for _, claim := range facts.All[*facts.HookClaim](&named) {
		if claim.Check != tool.Message {
			out.Add(&facts.RunClaim{HookClaim: *claim, Call: call})
		}
	}
}
