package prose

import (
	"cmp"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/facts"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
)

// banPattern takes the commands under "Don't" and after "such as" too. A condition only makes a ban narrow.
var banPattern = &statement.Pattern{
	Topic: topics.Command.Name, Sample: "never run `git push --force`", Provisos: true,
	Forces:   []statement.Force{statement.Forbids, statement.Permits},
	Mentions: []statement.Mention{statement.Example, statement.Counterexample},
}

// readCommandBans reads what an agent must never run. The bans of a skill hold for its task alone, and are left out.
func readCommandBans(doc *document, out *facts.Set) {
	if doc.Role != facts.AgentRules {
		return
	}
	for _, section := range doc.Markup.Sections() {
		if !section.Mentions(commandMarks...) || !section.Mentions(commandCues...) {
			continue
		}
		for _, p := range section.Passages() {
			if p.Kind == markup.CodeLine || !p.Mentions(commandMarks...) {
				continue
			}
			for _, rule := range commandBansIn(doc, p) {
				out.State(doc.commandRecord(rule, p.Span))
			}
		}
	}
}

func (d *document) commandRecord(rule commands.Rule, span intent.Span) intent.Record {
	record := rule.Record(intent.Prose, d.file.Place(span))
	record.Tool, record.Scope, record.Owner = d.Agent, d.Scope, d.file.Owner()
	return record
}

// A commandRun is a row of commands in a passage, such as "`a`, `b` or `c`".
type commandRun struct {
	lines      []string
	start, end int
}

func commandBansIn(doc *document, p *markup.Passage) []commands.Rule {
	var rules []commands.Rule
	if p.Kind == markup.Row {
		for _, cell := range p.Cells {
			rules = append(rules, commandBansIn(doc, cell)...)
		}
		return rules
	}
	tokens := p.Tokens()
	for at := 0; at < len(tokens); at++ {
		run := commandRunAt(p, at)
		if run.lines == nil {
			continue
		}
		at = run.end - 1
		banned, narrow := commandIsBanned(p, run)
		if !banned || !doc.Holds(banPattern, markup.SpanOf(tokens[run.start:run.end])) {
			continue
		}
		verdict := intent.Refuse
		if commandLeave.In(commandStatement(tokens, run)) || commandSetting(p, commandLeave) {
			verdict = intent.Ask
		} else {
			narrow = narrow || !commandEndsClause(tokens, run.end) || commandIsConditional(p, run)
		}
		for _, line := range run.lines {
			rule := commands.NewRule(line, verdict)
			rule.Narrow = narrow || commandHasSanctionedForm(p, rule, run) || commandHasOwnTask(p, line) ||
				len(commands.Split(line)) != 1 || strings.ContainsAny(line, "<>*")
			rules = append(rules, rule)
		}
	}
	return rules
}

func commandRunAt(p *markup.Passage, start int) commandRun {
	tokens, run := p.Tokens(), commandRun{start: start}
	for at := start; at < len(tokens); {
		line, length := commandAt(p, at)
		if length == 0 {
			break
		}
		if line != "" {
			run.lines = append(run.lines, line)
		} else if run.lines == nil {
			break
		}
		at += length
		run.end = at
		for at < len(tokens) && (tokens[at].Is(",") || commandJoiner.At(tokens, at) > 0) {
			at += max(1, commandJoiner.At(tokens, at))
		}
		if at == run.end {
			break
		}
	}
	return run
}

// commandAt returns the command at a token, and how many tokens it takes. Other code takes one and has no line.
func commandAt(p *markup.Passage, at int) (string, int) {
	tokens := p.Tokens()
	if tokens[at].Kind == markup.Code {
		line, _ := commands.Named(strings.Trim(p.Document().Slice(tokens[at].Span), "`"))
		return line, 1
	}
	for _, named := range commandPhrases {
		if length := named.words.At(tokens, at); length > 0 {
			return named.line, length
		}
	}
	// Without backticks, only a word before or an argument after could show that a command is another one.
	end := at + commandBare.At(tokens, at)
	hasArgument := markup.IsAt(tokens, end, "-", "~", "$", "*", ".", "/", "<") && tokens[end].Spaced
	if end > at && !markup.IsAt(tokens, at-1, "git", "-") && !hasArgument {
		line, _ := commands.Named(strings.ToLower(p.Document().Slice(markup.SpanOf(tokens[at:end]))))
		return line, end - at
	}
	return "", 0
}

// commandIsBanned looks for the words that ban a run: before it, after it, or above the list or column that it opens.
func commandIsBanned(p *markup.Passage, run commandRun) (banned, narrow bool) {
	tokens := p.Tokens()
	at := run.start
	for lexicon.Ban.Before(tokens, at) == 0 && commandFiller.Before(tokens, at) > 0 {
		at -= commandFiller.Before(tokens, at)
	}
	isLimited := markup.Has(tokens[:at], "for", "in", "inside", "on", "during", "while", "after", "before", "once", "to", "from", "für", "während")
	switch ban := lexicon.Ban.Before(tokens, at); {
	case ban > 0:
		before := commandClause(tokens[:at-ban])
		return !commandDescribes(before), isLimited || tokens[at-1].Is("avoid")
	case lexicon.InsteadOf.Before(tokens, at) > 0 && (lexicon.Negation.In(commandClause(tokens[:at])) || commandIsListedAsWrong(p)):
		// "Never use `pip` instead of `uv`" asks for the second command.
		return false, false
	case commandNegator.Before(tokens, at) > 0 && commandIsChoice(tokens, at, run):
		isVariant := strings.Contains(run.lines[0], " ") && !commands.IsHazard(commands.Normal(run.lines[0]))
		return true, isLimited || lexicon.InsteadOf.Before(tokens, at) > 0 || isVariant
	case commandVerdict.At(tokens, commandSkipTail(tokens, run.end)) > 0:
		return true, run.start > 0
	case markup.IsAt(tokens, at-1, "with", "using", "via", "mit"):
		// "Never edit files with `sed`" leaves sed its other uses, and a hazard has none.
		before := commandClause(tokens[:at])
		return lexicon.Ban.At(before, 0) > 0 && !markup.Has(before, "forget", "hesitate"),
			!commands.IsHazard(commands.Normal(run.lines[0])) || len(before) > 6
	default:
		return at == 0 && commandIsListedAsBanned(p), false
	}
}

// commandIsChoice reports whether the negator before at turns a command down: it opens the passage or, for a hazard, what
// follows a colon, or it belongs to an order, whose verb German puts last.
func commandIsChoice(tokens []markup.Token, at int, run commandRun) bool {
	afterColon := at > 1 && tokens[at-2].Is(":") && commands.IsHazard(commands.Normal(run.lines[0]))
	return at == 1 || afterColon || lexicon.Run.In(tokens[:at]) || commandFinalVerb.At(tokens, run.end) > 0
}

// commandClause returns the words since the last punctuation mark.
func commandClause(tokens []markup.Token) []markup.Token {
	for i, token := range slices.Backward(tokens) {
		if token.Kind == markup.Punct {
			return tokens[i+1:]
		}
	}
	return tokens
}

// commandDescribes tells "the script never runs `x`" from an order, by the subject before the ban.
func commandDescribes(before []markup.Token) bool {
	return len(before) > 0 && !before[len(before)-1].Is("you", "and", "but", "must", "should", "please", "agents", "agent", "claude", "so", "du") &&
		before[len(before)-1].Kind != markup.Symbol && commandFiller.Before(before, len(before)) == 0
}

func commandIsListedAsWrong(p *markup.Passage) bool {
	return p.Kind == markup.Item && (commandSetting(p, lexicon.Wrong) || commandSetting(p, lexicon.Ban))
}

func commandIsListedAsBanned(p *markup.Passage) bool {
	label := p.Column
	if p.Kind == markup.Item {
		label = cmp.Or(p.Group.Lead, p.Parent, p.Section.Heading)
	}
	if label == nil {
		return false
	}
	tokens := label.Tokens()
	if p.Kind == markup.Cell && commandBanLabel.At(tokens, 0) > 0 {
		return true
	}
	// Any other word may turn a label round, as in "Never skip these" or "Do's and don'ts".
	for at := 0; at < len(tokens); {
		length := max(lexicon.Ban.At(tokens, at), commandFiller.At(tokens, at), commandLabelWord.At(tokens, at), commandLeave.At(tokens, at))
		if length == 0 && (tokens[at].Kind == markup.Word || tokens[at].Kind == markup.Code) {
			return false
		}
		at += max(1, length)
	}
	ban, found := lexicon.Ban.Find(tokens)
	return found && !markup.Has(tokens[:ban.Start], "do")
}

func commandSkipTail(tokens []markup.Token, at int) int {
	for commandVerdict.At(tokens, at) == 0 && commandTail.At(tokens, at) > 0 {
		at += commandTail.At(tokens, at)
	}
	return at
}

// commandEndsClause reports whether nothing that could narrow a ban, such as "to main", follows its commands.
func commandEndsClause(tokens []markup.Token, at int) bool {
	at = commandSkipTail(tokens, at)
	switch {
	case at == len(tokens), commandVerdict.At(tokens, at) > 0:
		return true
	case tokens[at].Is(","):
		return markup.IsAt(tokens, at+1, "use", "always", "it", "even", "ever", "never")
	}
	return tokens[at].Kind == markup.Punct && !tokens[at].Is("/")
}

// commandStatement returns the tokens from the last semicolon before a run.
func commandStatement(tokens []markup.Token, run commandRun) []markup.Token {
	return tokens[run.start-len(markup.Since(tokens[:run.start], ";")):]
}

func commandIsConditional(p *markup.Passage, run commandRun) bool {
	next := p.Next()
	if goesOn := next != nil && (next.Kind == markup.Sentence || next.Parent == p); goesOn && (commandException.InPassage(next) || commandLeave.InPassage(next)) {
		return true
	}
	return lexicon.Condition.In(commandStatement(p.Tokens(), run)) || commandException.InPassage(p) ||
		commandSetting(p, lexicon.Condition) || commandOccasion.InContext(p)
}

// commandSetting reports whether what introduces a passage, or its own heading, holds one of the words.
func commandSetting(p *markup.Passage, words *lexicon.Words) bool {
	return slices.ContainsFunc(slices.Collect(p.Leads()), words.InPassage) || words.InPassage(p.Section.Heading)
}

// commandHasSanctionedForm reports whether the text around a ban offers the same command with more to it, as in
// "never `cargo update`, always `cargo update --precise`".
func commandHasSanctionedForm(p *markup.Passage, ban commands.Rule, run commandRun) bool {
	near := []*markup.Passage{p, p.Next()}
	if p.Kind == markup.Cell {
		near = p.Parent.Cells
	}
	for _, other := range near {
		if other == nil || other != p && other.Kind == markup.Item {
			continue
		}
		for at, token := range other.Tokens() {
			if token.Kind != markup.Code || other == p && run.start <= at && at < run.end {
				continue
			}
			line, _ := commandAt(other, at)
			if named := commands.Normal(line); ban.Command.Covers(named) && !named.Covers(ban.Command) {
				return true
			}
		}
	}
	return false
}

// commandHasOwnTask reports whether the document sends the agent to a task named for the command, as "/commit" is
// for "git commit". That task has to run it, so the ban is on running it by hand.
func commandHasOwnTask(p *markup.Passage, line string) bool {
	words := strings.Fields(line)
	return len(words) == 2 && p.Document().Mentions("`/"+strings.ToLower(words[1])+"`")
}
