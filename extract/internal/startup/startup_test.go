package startup

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
)

const fishConfig = "-- home/.config/fish/config.fish --\n"

// In each home directory, typing x prints "won" in the named shell.
var homes = []struct {
	name    string
	shell   facts.Shell
	archive string
	// lost has "loser<winner" for each fault, with a "?" for a mere note.
	lost string
}{
	{"later alias", facts.Bash, "-- home/.bashrc --\n[[ $- == *i* ]] || return\nalias x='echo lost'\nalias y=z x='echo won'", ".bashrc:2<.bashrc:3"},
	{"guarded source", facts.Bash, "-- home/.bashrc --\nalias x='echo lost'\nif [ -f ~/.a ]; then . ~/.a; fi\n-- home/.a --\nalias x='echo won'", ".bashrc:1<.a:1"},
	{"loop over braces", facts.Bash, "-- home/.bashrc --\nfor f in ~/.{a,b,c}; do [ -r \"$f\" ] && [ -f \"$f\" ] && . \"$f\"; done\n-- home/.a --\nx() { echo lost; }\n-- home/.c --\nx() { echo won; }", ".a:1<.c:1"},
	{"alias over function", facts.Bash, "-- home/.bashrc --\nalias x='echo won'\nfunction x { echo lost; }", ".bashrc:2<.bashrc:1"},
	{"alias into function", facts.Bash, "-- home/.bashrc --\nx() { echo $1; }\nalias x='x won'", ""},
	{"unalias", facts.Bash, "-- home/.bashrc --\nalias x='echo lost'\nunalias x\nx() { echo won; }", ""},
	{"same body", facts.Bash, "-- home/.bashrc --\nx() { echo won; }\nx() {\n  echo won\n}", ""},
	{"helper used in between", facts.Bash, "-- home/.bashrc --\nx() { :; }\nx\nx() { echo won; }", ""},
	{"arms", facts.Bash, "-- home/.bashrc --\ncase $OSTYPE in plan9) alias x='echo lost' ;; *) alias x='echo won' ;; esac", ""},
	{"default and special case", facts.Bash, "-- home/.bashrc --\nalias x='echo lost'\ncommand -v ls >/dev/null && alias x='echo won'", ""},
	{"special case and default", facts.Bash, "-- home/.bashrc --\ncommand -v ls >/dev/null && alias x='echo lost'\nalias x='echo won'", ".bashrc:1<.bashrc:2"},
	{"early return", facts.Bash, "-- home/.bashrc --\nalias x='echo won'\n[ -n \"$REMOTE\" ] || return\nalias x='echo lost'", ""},
	{"separate sessions", facts.Bash, "-- home/.bashrc --\nalias x='echo won'\n-- home/.profile --\nalias x='echo lost'\n-- home/.zshrc --\nalias x=y", ""},
	{"local file", facts.Bash, "-- home/.bashrc --\nalias x='echo lost'\n. ~/.bashrc.local\n-- home/.bashrc.local --\nalias x='echo won'\n. ~/.none", ".bashrc:1<.bashrc.local:1?"},
	{"glob with qualifier", facts.Zsh, "-- home/.zshrc --\nd=${ZDOTDIR:-$HOME}/.z\nfor f ($d/*.zsh(N)) source $f\n-- home/.z/1.zsh --\nalias x='echo lost'\n-- home/.z/2.zsh --\nalias x='echo won'", "1.zsh:1<2.zsh:1"},
	{"moved folder", facts.Zsh, "-- home/.zshenv --\nexport ZDOTDIR=~/.config/zsh\n-- home/.config/zsh/.zshrc --\nalias x='echo lost'\nalias x='echo won'", ".zshrc:1<.zshrc:2"},
	{"suffix alias", facts.Zsh, "-- home/.zshrc --\nalias x='echo won'\nalias -s x=less", ""},
	{"framework", facts.Zsh, "-- home/.zshrc --\nsource ~/.oh-my-zsh/lib.zsh\nalias x='echo won'\n-- home/.oh-my-zsh/lib.zsh --\nalias x='echo lost'", ""},
	{"alias is a function", facts.Fish, fishConfig + "if status is-interactive\n  alias x='echo lost' # end\nend\nfunction x\n  if true; echo won; end\nend", "config.fish:2<config.fish:4"},
	{"config over functions", facts.Fish, fishConfig + "alias x 'echo won'\n-- home/.config/fish/functions/x.fish --\nfunction x; echo lost; end", "x.fish:1<config.fish:1"},
	{"config over conf.d", facts.Fish, fishConfig + "set d $HOME/.f\nfor f in $d/*.fish; source $f; end\n-- home/.f/b.fish --\nalias x 'echo won'\n-- home/.config/fish/conf.d/z.fish --\nalias x 'echo lost'", "z.fish:1<b.fish:1"},
	{"switch", facts.Fish, fishConfig + "switch (uname | cat)\ncase Plan9\n  alias x 'echo lost'\ncase '*'\n  alias x 'echo won'\nend\ntype -q none; and alias x 'echo lost'", ""},
	{"wrapped function", facts.Fish, fishConfig + "function x; echo won; end\nfunctions -c x y\nfunction x; y; end", ""},
}

func read(files *source.Files) *facts.Set {
	found := &facts.Set{}
	for _, reader := range Readers() {
		reader.Run(files, found)
	}
	return found
}

func TestShadowedDefinitions(t *testing.T) {
	short := func(place fmt.Stringer) string { return place.String()[strings.LastIndex(place.String(), "/")+1:] }
	for _, home := range homes {
		var lost []string
		for _, record := range read(sourcetest.Files(t, home.archive)).Records {
			fault := record.Faults[0]
			text := short(fault.Reasons[0].Place) + "<" + short(fault.Reasons[1].Place)
			if fault.Minor {
				text += "?"
			}
			lost = append(lost, text)
		}
		assert.Equal(t, home.lost, strings.Join(lost, " "), home.name)
	}
}

func TestOnlyWinnersBecomeFacts(t *testing.T) {
	files := sourcetest.Files(t, "-- home/.zshrc --\nalias rm='rm -i'\nif oops; then )\nalias rm=trash\nask && alias -g L=less\nalias gone=x\nunalias gone\n. ~/.zshrc")
	var got []string
	for _, alias := range facts.All[*facts.Alias](read(files)) {
		got = append(got, fmt.Sprintln(alias.Kind, alias.Name, alias.Body, alias.Conditional))
	}
	assert.Equal(t, []string{"alias rm trash false\n", "global alias L less true\n"}, got)
	assert.Len(t, files.Skipped(), 1)
}

func FuzzFish(f *testing.F) {
	for _, home := range homes {
		f.Add(home.archive)
	}
	files := sourcetest.Files(f, fishConfig)
	f.Fuzz(func(t *testing.T, text string) {
		s := &fishSession{files: files, fuel: maxFishCommands, vars: map[string]string{}}
		s.walk(&source.File{Text: text}, fishCommands(text), nil)
		for _, d := range s.definitions {
			assert.LessOrEqual(t, d.Place.End, len(text))
		}
	})
}
