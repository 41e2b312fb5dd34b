package prose

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/internal/tool"
	"twins/internal/topics"
)

// rivalMeans comes before a tool that work is done with.
var rivalMeans = &lexicon.Words{With: []*lexicon.Words{lexicon.Run}, English: "uses, with, via, using, by", German: "mit"}

var rivalPattern = &statement.Pattern{
	Topic: topics.ToolChoice.Name, Sample: "write tests with Jest", Forces: []statement.Force{statement.Forbids},
	Rivals: lexicon.AnyOf(lexicon.Detour, lexicon.Advice, lexicon.Optional), Doubts: lexicon.AnyOf(lexicon.Or, lexicon.Hedge, lexicon.Example),
}

// readRivals reads which of the tools that have rivals a document tells its reader to use, or not to use.
func readRivals(doc *document, out *facts.Set) {
	if doc.Role != facts.AgentRules && doc.Role != facts.Guide || doc.file.Owner() == intent.User || isSideGuide(doc) {
		return
	}
	for _, p := range doc.Markup.FindWords(rivalCues(doc)...) {
		if p.Kind == markup.Heading || p.Kind == markup.CodeLine && !managerIsShell(p.Group.Language) {
			continue
		}
		tokens := p.FlatTokens()
		for i, token := range tokens {
			rival, ok := tool.RivalNamed(token.Text)
			if !ok || !rivalIsStarted(tokens, i, rival) && !rivalIsMeans(p, tokens, i, rival) || !doc.Holds(rivalPattern, token.Span) {
				continue
			}
			advice := &facts.ToolAdvice{Program: token.Text, Place: doc.file.Place(token.Span), Scope: doc.Scope, Passage: p.Lower(), Section: p.Section.Lower()}
			frame := doc.FrameAt(token.Span)
			if advice.Forbids = frame.Force == statement.Forbids; advice.Forbids && (token.InCode || !rivalIsBanned(tokens, i)) {
				continue
			}
			out.Add(advice)
		}
	}
}

// rivalCues leaves out the tools whose files lie at the top. Those are in use, and prose is full of them.
func rivalCues(doc *document) []string {
	var cues []string
	for _, job := range tool.Jobs {
		for _, rival := range job.Rivals {
			if !slices.Contains(cues, rival.Program()) && (rival.Mark == "" || !doc.file.Files.Exists(rival.Mark)) {
				cues = append(cues, rival.Program())
			}
		}
	}
	return cues
}

// rivalIsStarted reports whether tokens[i] is the program of a command, perhaps behind a launcher.
func rivalIsStarted(tokens []markup.Token, i int, rival tool.Rival) bool {
	if !tokens[i].InCode || i+1 == len(tokens) || !tokens[i+1].InCode || !tokens[i+1].Spaced || tokens[i+1].Is("=", ":", "#") {
		return false
	}
	if _, subcommand, has := strings.Cut(rival.Command, " "); has && !tokens[i+1].Is(subcommand) {
		return false
	}
	isInComment := slices.ContainsFunc(tokens[:i], func(t markup.Token) bool { return t.InCode && t.Is("#") })
	isLaunched := tokens[i].Spaced && markup.IsAt(tokens, i-1, "$", "&", "run", "exec", "npx", "bunx", "uvx", "m", "pnpm", "yarn")
	return !isInComment && (i == 0 || !tokens[i-1].InCode || isLaunched)
}

// rivalIsMeans recognises "format with Black and isort" and "Linter: ESLint".
func rivalIsMeans(p *markup.Passage, tokens []markup.Token, i int, rival tool.Rival) bool {
	isName := func(at int) bool { return tool.Of(tokens[at].Text).Name != "" }
	if p.Kind == markup.CodeLine || rival.Program() == "pre-commit" || rival.Program() == "ty" || hookInPath(tokens, i) {
		return false
	}
	// In "with Jest mocks" and "with black text" the word describes something else.
	if next := i + 1; next < len(tokens) && isLatinWord(tokens[next]) && !tokens[next].Is("and", "for", "to", "with", "as", "before", "in") {
		return false
	}
	start := i
	for start > 0 && (tokens[start-1].Is(",", "+", "and", "[") || isName(start-1)) {
		start--
	}
	if markup.IsAt(tokens, start-1, ":", "|", "(") {
		return tool.Hinted(p.Lower()[:tokens[start-1].Start-p.Start]) != 0
	}
	return rivalMeans.Before(tokens, start) > 0 && (rival.Program() != "black" || p.Mentions("format", "python", "style"))
}

// rivalIsBanned tells "never use Jest" from "never use Jest for the browser's tests".
func rivalIsBanned(tokens []markup.Token, i int) bool {
	return lexicon.Use.Before(tokens, i) > 0 && (i+1 == len(tokens) || tokens[i+1].Is(".", ";", "—"))
}
