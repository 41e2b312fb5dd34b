// Package startup reads the start-up files of bash, zsh and fish, to learn which
// aliases and functions a shell ends up with, and which never take effect.
package startup

import (
	"path"
	"slices"
	"strings"

	"twins/extract/internal/reader"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/shell"
)

// Readers returns the readers of the shells' start-up files.
func Readers() []reader.Reader {
	return []reader.Reader{
		{Name: "bash and zsh start-up files", Files: slices.Concat(bashProfiles, []string{bashrc, "~/.z*", zshConfigDir + "/.z*"}), ReadAll: readBashAndZsh},
		{Name: "fish start-up files", Files: []string{fishDir + "/**/*.fish"}, ReadAll: readFish},
	}
}

const (
	bashrc       = "~/.bashrc"
	zshConfigDir = "~/.config/zsh"
)

// bashProfiles are the files of which a login bash reads the first that exists.
var bashProfiles = []string{"~/.bash_profile", "~/.bash_login", "~/.profile"}

// readBashAndZsh reads both at once, since they often source the same files.
func readBashAndZsh(files *source.Files, selected []string, out *facts.Set) {
	bash, zsh := bashSessions(files, selected), zshSessions(files, selected)
	report(facts.Bash, out, standing(facts.Zsh, zsh), bash...)
	report(facts.Zsh, out, standing(facts.Bash, bash), zsh...)
}

// bashSessions reads a login shell and a plain one, which share only what the profile sources.
func bashSessions(files *source.Files, selected []string) [][]definition {
	var sessions [][]definition
	if slices.Contains(selected, bashrc) {
		sessions = append(sessions, list(files, facts.Bash, ". "+bashrc, nil))
	}
	if i := slices.IndexFunc(bashProfiles, func(name string) bool { return slices.Contains(selected, name) }); i >= 0 {
		sessions = append(sessions, list(files, facts.Bash, ". "+bashProfiles[i], nil))
	}
	return sessions
}

// zshStartup is what zsh does at a login. The first file may say where the others are.
const zshStartup = `
. "${ZDOTDIR:-$HOME}/.zshenv"
for twins_file in .zprofile .zshrc .zlogin; do . "${ZDOTDIR:-$HOME}/$twins_file"; done`

func zshSessions(files *source.Files, selected []string) [][]definition {
	if !slices.ContainsFunc(selected, func(name string) bool { return strings.HasPrefix(path.Base(name), ".z") }) {
		return nil
	}
	env := map[string]string{}
	if !slices.Contains(selected, "~/.zshrc") && !slices.Contains(selected, "~/.zshenv") && slices.Contains(selected, zshConfigDir+"/.zshrc") {
		env["ZDOTDIR"] = shell.Absolute(zshConfigDir) // The system's own zshenv must have set it.
	}
	return [][]definition{list(files, facts.Zsh, zshStartup, env)}
}

// list returns the definitions that a shell meets as it runs the given commands.
func list(files *source.Files, name facts.Shell, commands string, env map[string]string) []definition {
	script, _ := shell.ParseLoosely(string(name), commands, name == facts.Zsh)
	listing := files.Shell().List(script, shell.Input{Dir: "~", Env: env, TrustFiles: true})
	for _, path := range listing.Sourced {
		files.Open(path) // That counts it as read.
	}
	for _, err := range listing.Errors {
		files.FailScript(err)
	}
	var all []definition
	for _, met := range listing.Definitions {
		d := definition{Definition: met, kind: facts.PlainAlias, removes: met.Kind == shell.Unalias || met.Kind == shell.Unfunction}
		switch met.Kind {
		case shell.SuffixAlias:
			continue
		case shell.GlobalAlias:
			d.kind = facts.GlobalAlias
		case shell.Function, shell.Unfunction:
			d.kind = facts.ShellFunction
		case shell.Alias, shell.Unalias:
		}
		if !met.Uncalled && (d.removes || shell.Text(met.Name).Known()) {
			all = append(all, d)
		}
	}
	return all
}
