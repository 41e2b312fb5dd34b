package liveness

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/tool"
)

// plumbing lists the builtins and utilities that check nothing, with a space on either side of each.
const plumbing = " . : [ alias awk basename break cat cd chmod command comm continue cp cut date diff dirname du echo egrep env exec exit export " +
	"false file find git grep hash head hostname jq kill ln local ls mapfile mkdir mktemp mv nvm popd printf pushd pwd read readarray readlink " +
	"realpath return rg rm sed set shift shopt sleep sort source stat tail tee test touch tput tr trap true type uname uniq unset wait wc which xargs "

func isPlumbing(call *facts.Invocation) bool { return strings.Contains(plumbing, " "+call.Program+" ") }

// runsNoProjectCheck reports whether a command is known to start no linter, formatter or test, as this program does not.
func runsNoProjectCheck(call *facts.Invocation) bool {
	return isPlumbing(call) || call.Program == "twins"
}

// isUnfamiliar reports whether a command may run checks that its words and its callees do not show.
func isUnfamiliar(call *facts.Invocation) bool {
	operands := append(call.Operands(), "")
	switch {
	case call.Opaque:
		return true
	case call.Program == "find":
		return call.Has("-exec")
	case len(call.Callees) > 0, call.File != "", call.Code != "":
		return false
	case call.Program == "npm", call.Program == "pnpm", call.Program == "yarn":
		return false
	}
	return !runsNoProjectCheck(call) && tool.Of(call.Program).Checks == 0 && !tool.IsToolchain(call.Program, operands[0])
}
