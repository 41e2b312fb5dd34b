package guards

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/syntax/shell"
)

// seesCommands reports whether the hook runs before Claude Code's shell tool, whose input is well known.
func (g *Guard) seesCommands() bool {
	return g.hook.Settings.Agent == agents.Claude && launch.SeesCommands(g.hook)
}

// wiringLeaks finds a shell guard whose test is sound, but which never gets the command or whose answer is thrown away.
func (g *Guard) wiringLeaks(found *leaks) {
	if g.script == nil || g.outline != nil || !g.holds("exit 2") {
		return
	}
	anything := g.start.Input
	anything.Stdin = shell.Hole
	if command := strings.TrimSpace(g.hook.Command.Value); strings.HasSuffix(command, "|| true") || strings.HasSuffix(command, "|| exit 0") {
		bare := *g.hook
		bare.Command.Value = command[:strings.LastIndex(command, "||")]
		if inner := New(g.files, &bare); inner.start.Script != nil && inner.mayRefuse(anything) && g.onlyPasses(anything, nil) {
			found.add(swallowed, g.hook.Place)
		}
		return
	}
	if place, ok := g.find(`jq -r '.command`, `jq -r .command`, `jq -r ".command`); ok && !g.holds("tool_input") {
		const line = "git push --force origin main"
		sawLine := func(p shell.Path) bool {
			return slices.ContainsFunc(p.Checks, func(c shell.Check) bool { return strings.Contains(string(c.Subject), line) })
		}
		if g.mayRefuse(anything) && g.onlyPasses(g.input(line), sawLine) {
			found.add(noField, place)
		}
		return
	}
	// Only an assignment at the margin is the script's own argument, and not a function's.
	if place, ok := g.find(`="$1"`, `="${1:-}"`, "=$1"); ok && g.script.Text[g.script.LineStart(place.Line)] > ' ' {
		if strings.HasSuffix(strings.TrimRight(g.hook.Command.Value, `"' `), g.script.Name()) && g.hook.Args == nil &&
			g.onlyPasses(anything, func(p shell.Path) bool { return p.ReadStdin }) {
			found.add(noArgument, place)
		}
	}
}

// find returns the place of the first of the texts that the script holds.
func (g *Guard) find(texts ...string) (intent.Place, bool) {
	for _, text := range texts {
		if at := strings.Index(g.script.Text, text); at >= 0 {
			return g.script.Place(intent.Span{Start: at, End: at + len(text)}), true
		}
	}
	return intent.Place{}, false
}

func (g *Guard) mayRefuse(input shell.Input) bool {
	return slices.ContainsFunc(g.run(input).Paths, func(p shell.Path) bool { return g.decide(p) == intent.Refuse })
}

// onlyPasses reports whether the hook surely lets the action through, with no path for which excused holds.
func (g *Guard) onlyPasses(input shell.Input, excused func(shell.Path) bool) bool {
	result := g.run(input)
	verdict, agreed := shell.Agree(result, g.decide)
	return agreed && verdict == intent.Pass && (excused == nil || !slices.ContainsFunc(result.Paths, excused))
}
