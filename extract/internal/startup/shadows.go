package startup

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/facts"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
	"twins/internal/topics"
)

const (
	// maxRivals bounds the definitions of one name that are compared in pairs.
	maxRivals = 64
	// longestBody is the most of a body that a message quotes.
	longestBody = 60
)

// A definition makes or removes a name, in any of the shells.
type definition struct {
	shell.Definition

	kind    facts.AliasKind
	removes bool
	// plugin is set where a plug-in manager may have written the file.
	plugin bool
}

// An identity is one name as one statement defines it.
type identity struct {
	name  string
	place intent.Place
}

func (d definition) identity() identity { return identity{d.Name, d.Place} }

// report adds the definitions that stand at the end of a session, and a fault for each that is lost.
// What is in use in another shell may not be removed.
func report(name facts.Shell, out *facts.Set, inUse map[identity]bool, sessions ...[]definition) {
	seen, stands := map[identity]bool{}, standing(name, sessions)
	for _, session := range sessions {
		for _, rivals := range byName(session) {
			for i, d := range rivals {
				if d.removes || seen[d.identity()] {
					continue
				}
				seen[d.identity()] = true
				winner, replaced := successor(name, rivals, i)
				if !replaced {
					out.Add(&facts.Alias{Shell: name, Kind: d.kind, Name: d.Name, Body: string(d.Body), Place: d.Place, Conditional: d.Conditional()})
					winner, replaced = aliasOver(name, rivals, i)
				}
				if replaced && isLoss(d, winner) {
					out.Report(fault(d, winner, inUse[d.identity()] || stands[d.identity()]))
				} else if winner, found := upgrade(name, rivals, i); found && !replaced && isLoss(d, winner) {
					out.Report(faultWhereInstalled(d, winner))
				}
			}
		}
	}
}

// standing returns the definitions that take effect in any of a shell's sessions.
func standing(name facts.Shell, sessions [][]definition) map[identity]bool {
	stands := map[identity]bool{}
	for _, session := range sessions {
		for _, rivals := range byName(session) {
			for i, d := range rivals {
				_, replaced := successor(name, rivals, i)
				_, hidden := aliasOver(name, rivals, i)
				stands[d.identity()] = stands[d.identity()] || !replaced && !hidden
			}
		}
	}
	return stands
}

// byName groups definitions in their order. A removal of unknown names joins every group so far.
func byName(session []definition) [][]definition {
	var groups [][]definition
	index := map[string]int{}
	join := func(i int, d definition) {
		if len(groups[i]) < maxRivals {
			groups[i] = append(groups[i], d)
		}
	}
	for _, d := range session {
		if !shell.Text(d.Name).Known() {
			for i := range groups {
				join(i, d)
			}
			continue
		}
		if _, found := index[d.Name]; !found {
			index[d.Name], groups = len(groups), append(groups, nil)
		}
		join(index[d.Name], d)
	}
	return groups
}

// table names the table that a shell keeps a kind of definition in.
func table(name facts.Shell, kind facts.AliasKind) facts.AliasKind {
	switch {
	case kind == facts.GlobalAlias:
		return facts.PlainAlias
	case kind == facts.PlainAlias && name == facts.Fish:
		return facts.ShellFunction
	}
	return kind
}

// successor returns the last definition that replaces rivals[i] whenever that is made.
// If the name is removed on the way, which is deliberate, it returns the removal.
func successor(name facts.Shell, rivals []definition, i int) (winner definition, replaced bool) {
	d := rivals[i]
	var removal *definition
	for _, later := range rivals[i+1:] {
		if table(name, later.kind) != table(name, d.kind) {
			continue
		}
		if later.removes && !replaced {
			removal = &later
		}
		if d.Implies(later.Context) && (!later.removes || !replaced) {
			winner, replaced = later, true
		}
	}
	if removal != nil {
		winner = *removal
	}
	return winner, replaced
}

// aliasOver returns the alias that hides the function rivals[i], in whichever order they come.
func aliasOver(name facts.Shell, rivals []definition, i int) (definition, bool) {
	function := rivals[i]
	if name == facts.Fish || function.kind != facts.ShellFunction {
		return definition{}, false
	}
	for _, alias := range slices.Backward(rivals) {
		if alias.kind != facts.ShellFunction {
			// An alias that names itself goes on to the function.
			return alias, function.Implies(alias.Context) && !slices.Contains(xstrings.Split(string(alias.Body), " \t\n;&|()`"), alias.Name)
		}
	}
	return definition{}, false
}

// isLoss reports whether the user wrote something that never takes effect.
func isLoss(lost, winner definition) bool {
	switch {
	case winner.removes, lost.Called, lost.Place == winner.Place, lost.plugin, isThirdParty(lost.Place.Path):
		return false
	case lost.Function != "" || winner.Function != "": // Functions that load on demand replace themselves.
		return false
	case !lost.Body.Known() || !winner.Body.Known():
		return false
	}
	return essence(lost.Body) != essence(winner.Body)
}

// essence returns a body without its comments and its layout.
func essence(body shell.Text) string {
	var words []string
	for line := range strings.Lines(string(body)) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			words = append(words, strings.Fields(strings.NewReplacer(";", " ", `"`, "'").Replace(line))...)
		}
	}
	return strings.Join(words, " ")
}

// isThirdParty reports whether a file belongs to a framework or a plug-in, whose defaults are there to be replaced.
func isThirdParty(name string) bool {
	folders := strings.Split(path.Dir(name), "/")
	if i := slices.Index(folders, "custom"); i >= 0 {
		folders = folders[i+1:]
	}
	return strings.Contains(name, ".plugin.") || strings.Contains(name, "completion") || slices.ContainsFunc(folders, func(folder string) bool {
		return slices.Contains([]string{
			"oh-my-zsh", "ohmyzsh", "oh-my-bash", "bash_it", "bash-it", "zprezto", "prezto", "zim", "zinit", "zplug", "antigen", "antidote",
			"plugins", "themes", "vendor", "share", "cache", "nvm", "rvm", "sdkman", "asdf", "fzf",
		}, strings.TrimPrefix(folder, "."))
	})
}

// overridesOnPurpose reports whether the winner's file is there to adjust the shared ones,
// or the loser still serves the shells that read no other file.
func overridesOnPurpose(lost, winner definition) bool {
	if lost.Place.Path == winner.Place.Path {
		return false
	}
	name := strings.ToLower(path.Base(winner.Place.Path))
	return path.Base(lost.Place.Path) == ".zshenv" || xstrings.Mentions(name, "local", "private", "override", "extra", "work", "darwin", "macos", "osx", "linux", "wsl")
}

func fault(lost, winner definition, inUse bool) intent.Fault {
	reason := "comes later"
	if lost.kind == facts.ShellFunction && winner.kind != facts.ShellFunction && !strings.HasSuffix(lost.Place.Path, ".fish") {
		reason = "is looked up before any function"
	}
	return intent.Fault{
		Kind: intent.Shadowed, Topic: topics.Command.Name, Subject: string(lost.kind) + " " + lost.Name,
		Minor:  overridesOnPurpose(lost, winner),
		Title:  fmt.Sprintf("`%s` is defined twice, and the %s at %s wins", lost.Name, winner.kind, winner.Place),
		Detail: fmt.Sprintf("Typing `%s` runs %s, which %s, and never %s.", lost.Name, winner.summary(), reason, lost.summary()),
		Help:   fmt.Sprintf("remove or rename the %s at %s, or the one that wins", lost.kind, lost.Place),
		Reasons: []intent.Reason{
			{Cause: "defined-twice", Text: "never takes effect: " + lost.summary(), Place: lost.Place, Layer: intent.Alias, Remedy: intent.Remedy{Remove: !inUse}},
			{Text: "wins: " + winner.summary(), Place: winner.Place, Layer: intent.Alias},
		},
	}
}

func (d definition) summary() string {
	if d.kind == facts.ShellFunction || len(d.Body) > longestBody || strings.Contains(string(d.Body), "\n") {
		return fmt.Sprintf("the %s of line %d", d.kind, d.Place.Line)
	}
	// Start-up files are personal also where a repository keeps them.
	return "`" + commands.Outline(d.Body.String()) + "`"
}

// upgrade returns a later definition that replaces rivals[i] wherever the program that it runs is installed.
func upgrade(name facts.Shell, rivals []definition, i int) (definition, bool) {
	d := rivals[i]
	for _, later := range rivals[i+1:] {
		program, _, _ := strings.Cut(string(later.Body), " ")
		around := later.Context
		if around.Conditional() && slices.Contains(later.Guards, shell.Text(program)) && table(name, later.kind) == table(name, d.kind) {
			if around.Branches = around.Branches[:len(around.Branches)-1]; d.Implies(around) && !d.Implies(later.Context) && around.Implies(d.Context) {
				return later, true
			}
		}
	}
	return definition{}, false
}

// faultWhereInstalled is a note, since the first definition is a fallback, unless that asks before it acts and the winner does not.
func faultWhereInstalled(lost, winner definition) intent.Fault {
	program, _, _ := strings.Cut(string(winner.Body), " ")
	f := fault(lost, winner, true)
	f.Minor = f.Minor || !asksFirst(lost) || asksFirst(winner)
	f.Title += " wherever " + program + " is installed"
	f.Detail = "Where " + program + " is installed, t" + strings.TrimPrefix(f.Detail, "T")
	f.Help = "if the first is only a fallback, move it into an else branch"
	f.Reasons[0].Text, f.Reasons[0].Remedy = "only takes effect without "+program+": "+lost.summary(), intent.Remedy{}
	return f
}

// asksFirst reports whether a definition makes a command that destroys files ask for confirmation.
func asksFirst(d definition) bool {
	return slices.Contains([]string{"rm", "mv", "cp", "ln"}, d.Name) && slices.ContainsFunc(strings.Fields(string(d.Body)), func(word string) bool {
		isShortFlag := strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--")
		return word == "--interactive" || isShortFlag && strings.ContainsAny(word, "iI")
	})
}
