package prose

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/commands"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
)

var (
	running = lexicon.AnyOf(lexicon.Run, lexicon.Always)
	// notForAgent marks what is left to people, and what only describes.
	notForAgent = &lexicon.Words{
		With: []*lexicon.Words{lexicon.ByHand, lexicon.Detour},
		English: "user, users, user's, human*, terminal, maintainer*, operator*, ask, suggest*, tell, " +
			"confirm*, approv*, block*, deny, denied, denies, guard*, hook, hooks, dangerous, destructive, permission*, ci, " +
			"prerequisite*, install*, setup, deploy*, releas*, publish*, production, last resort, only",
		German:   "nutzer*, benutzer*, mensch*, gefährlich*",
		Japanese: "ユーザー, 確認, 危険, ブロック",
	}
	// catalogue heads commands that are there to choose from.
	catalogue = &lexicon.Words{
		English: "option, options, alternative*, template*, pattern, patterns, reference, cheat sheet, cheatsheet, " +
			"common commands, useful commands, available commands",
		German: "vorlage*, nützliche befehle", Japanese: "選択肢, テンプレート, コマンド一覧",
	}
	// disowning keeps a command from being an order, wherever it stands near it.
	disowning     = lexicon.AnyOf(notForAgent, catalogue, lexicon.Negation, lexicon.Ban, lexicon.Wrong, lexicon.InsteadOf, lexicon.Example, lexicon.Optional)
	demandPattern = &statement.Pattern{Topic: topics.Command.Name, Provisos: true, Rivals: disowning, Doubts: disowning}
)

// demands implements [facts.Document.Demands].
func (d *document) demands(cues []string) []intent.Record {
	if !d.Markup.Mentions(cues...) {
		return nil
	}
	var records []intent.Record
	state := func(rule commands.Rule, span intent.Span) { records = append(records, d.commandRecord(rule, span)) }
	readAllowedTools(d.Document, state)
	for _, p := range d.Markup.FindWords(cues...) {
		for _, line := range demandsIn(d.Document, p) {
			rule := commands.NewRule(line, intent.Allow)
			rule.Demand, rule.Narrow = true, d.Role.ForOneTask()
			state(rule, p.Span)
		}
	}
	return records
}

func speaksToAgent(doc *facts.Document) bool {
	// What a skill keeps under references/ is there to be looked up, not to be carried out.
	return doc.Role.ForOneTask() && !strings.Contains(doc.Path, "/references/") || doc.Role == facts.AgentRules ||
		slices.ContainsFunc(doc.Aliases, func(name string) bool { return name == "CLAUDE.md" || name == "AGENTS.md" })
}

// readAllowedTools reads what a skill or a command may run without asking.
func readAllowedTools(doc *facts.Document, state func(commands.Rule, intent.Span)) {
	front := doc.Markup.Slice(doc.Markup.Frontmatter)
	if doc.Agent != agents.Claude || !strings.Contains(front, "Bash(") {
		return
	}
	// Frontmatter is often not quite YAML, so the one key is parsed by itself.
	key := strings.Index(front, "allowed-tools:")
	if key < 0 {
		return
	}
	end := key
	for line := range strings.Lines(front[key:]) {
		if end > key && strings.IndexAny(line, " \t-") != 0 {
			break
		}
		end += len(line)
	}
	root, err := tree.Parse(tree.YAML, front[key:end])
	if err != nil {
		return
	}
	for _, node := range root.Get("allowed-tools").OneOrMany() {
		start := doc.Markup.Frontmatter.Start + key
		for _, tool := range strings.SplitAfter(node.Str(), ")") {
			if pattern, ok := commands.ParsePattern(tool[max(0, strings.Index(tool, "Bash(")):], intent.Allow); ok {
				rule := pattern.Rule()
				rule.Narrow = true
				state(rule, intent.Span{Start: start + node.Span.Start, End: start + node.Span.End})
			}
		}
	}
}

// demandsIn returns the command lines that a passage tells the reader to run.
func demandsIn(doc *facts.Document, p *markup.Passage) []string {
	switch p.Kind {
	case markup.CodeLine:
		return shownIn(doc, p)
	case markup.Sentence, markup.Item:
		return orderedIn(doc, p)
	default:
		return nil
	}
}

// shownIn reads a line of a code block. Outside a task's steps, a block is a mere catalogue unless its lead-in says to run it.
func shownIn(doc *facts.Document, p *markup.Passage) []string {
	code, _, _ := strings.Cut(p.Text(), " #")
	line, ok := commands.Named(code)
	isCommand := ok && slices.Contains([]string{"bash", "sh", "shell", "zsh", "console"}, p.Group.Language) && !strings.HasSuffix(line, `\`)
	isOrdered := doc.Role.ForOneTask() || running.InPassage(p.Group.Lead)
	if !isCommand || !isOrdered || !doc.Holds(demandPattern, p.Span) {
		return nil
	}
	for _, other := range p.Group.Passages {
		if _, comment, found := strings.Cut(other.Lower(), "#"); found && disowning.In(markup.Tokenize(comment)) {
			return nil
		}
		isContinued := other == p.Previous() && strings.HasSuffix(other.Text(), `\`)
		if isContinued || other.Start < p.Start && other.Mentions("<<", "ssh ") {
			return nil
		}
	}
	return []string{line}
}

// orderedIn reads "run `x`" and "always push with `x`".
func orderedIn(doc *facts.Document, p *markup.Passage) []string {
	var lines []string
	tokens := p.Tokens()
	for i, token := range tokens {
		if token.Kind != markup.Code {
			continue
		}
		line, ok := commands.Named(strings.Trim(p.Document().Slice(token.Span), "`"))
		if !ok || !strings.Contains(line, " ") {
			continue
		}
		verb := i - running.Before(tokens, i)
		opensClause := verb == 0 || tokens[verb-1].Kind == markup.Punct || tokens[verb-1].Is("then", "must") || running.Before(tokens, verb) > 0
		imperative := verb < i && opensClause
		always := i > 2 && tokens[i-1].Is("with", "using", "via", "mit") && markup.Has(tokens[max(0, i-4):i], "always", "immer")
		// German puts the verb's second half last: "Führe vor jedem Commit `x` aus".
		bracketed := tokens[0].Is("führe") && markup.IsAt(tokens, i+1, "aus") && !lexicon.Condition.In(tokens)
		if (imperative || always || bracketed) && doc.Holds(demandPattern, token.Span) {
			lines = append(lines, line)
		}
	}
	return lines
}
