package candidates

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/config/policy"
	"twins/internal/facts"
	"twins/internal/secret"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
	"twins/llm"
)

// shown returns what a model may see of a file, with each line at its number.
func shown(m member, found *facts.Set, ignores policy.Ignores) string {
	var lines []string
	switch isPersonal := m.file.Files.Personal(m.file.Path); {
	case !isPersonal:
		lines = strings.Split(secret.Redact(m.file.Text), "\n")
	case m.layer == intent.Prose:
		lines = outlinedProse(m)
	default:
		lines = outlinedHooks(m, found)
	}
	if slices.Contains(ignores.Paths(), m.file.Path) {
		for _, place := range statementsOf(m, len(lines)) {
			if isIgnored(ignores, place) {
				clear(lines[place.Line-1 : place.EndLine])
			}
		}
	}
	return strings.Join(lines, "\n")
}

// statementsOf returns each line, and in prose also each passage, which may run over several.
func statementsOf(m member, lines int) []intent.Place {
	var places []intent.Place
	for line := 1; line <= lines; line++ {
		places = append(places, intent.Place{Path: m.file.Path, Line: line, EndLine: line})
	}
	if m.layer == intent.Prose {
		for passage := range m.markup().Passages() {
			places = append(places, m.file.Place(passage.Span))
		}
	}
	return places
}

func (m member) markup() *markup.Document {
	return markup.New(m.file.Text, markup.SyntaxOf(m.file.Path))
}

// outlinedProse returns the lines of a personal text, with the outline of each command.
func outlinedProse(m member) []string {
	paragraphs := strings.Split(secret.Redact(m.file.Text), "\n\n") // a stray backtick then confuses only its own
	lines := strings.Split(strings.Join(xslices.Map(paragraphs, commands.OutlineQuoted), "\n\n"), "\n")
	for passage := range m.markup().Passages() {
		if passage.Kind == markup.CodeLine {
			place := m.file.Place(passage.Span)
			clear(lines[place.Line-1 : place.EndLine])
			lines[place.Line-1] = outline(passage.Text())
		}
	}
	return lines
}

// outlinedHooks returns nothing of personal settings but the outlines of their hooks.
func outlinedHooks(m member, found *facts.Set) []string {
	lines := make([]string, strings.Count(m.file.Text, "\n")+1)
	add := func(place intent.Place, event, command string) {
		if place.Path == m.file.Path && command != "" {
			lines[place.Line-1] += "at " + strings.Join(strings.Fields(event), " ") + ": " + outline(command) + " "
		}
	}
	for _, hook := range facts.All[*facts.AgentHook](found) {
		if hook.Live() {
			add(hook.Command.Place(), hook.Event.Value+" "+hook.Matcher.Value, hook.Command.Value)
		}
	}
	for _, config := range facts.All[*facts.HookConfig](found) {
		for _, hook := range config.Hooks {
			for _, call := range hook.Calls {
				if hook.Live() && call.Place.Path == m.file.Path {
					add(call.Place, string(hook.Stage), m.file.Text[call.Place.Start:call.Place.End])
				}
			}
		}
	}
	return lines
}

func outline(command string) string {
	return strings.Join(strings.Fields(commands.Outline(secret.Redact(command))), " ")
}

// shortestSecret keeps a password that is a plain word from being masked in every sentence.
const shortestSecret = 12

// maskEverywhere hides each secret also where it stands without the name that gave it away.
func maskEverywhere(documents []llm.Document, members []member) {
	var masks []string
	for _, m := range members {
		for _, value := range secret.Find(m.file.Text) {
			if len(value) >= shortestSecret && !strings.Contains(value, "\n") {
				masks = append(masks, value, secret.Mask)
			}
		}
	}
	masker := strings.NewReplacer(masks...)
	for i := range documents {
		documents[i].Text = masker.Replace(documents[i].Text)
	}
}
