package shell_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/syntax/shell"
)

func describe(call shell.Call) string {
	parts := []string{fmt.Sprint(call.Words)}
	for _, mark := range []struct {
		set  bool
		text string
	}{
		{call.Dir != ".", "in " + call.Dir.String()},
		{call.Env != nil, fmt.Sprint(call.Env)},
		{call.Conditional(), "conditional"},
		{call.Guarded(), fmt.Sprint("needs ", call.Guards)},
		{call.Swallowed, "swallowed"},
		{call.Captured, "captured"},
		{call.Uncalled, "uncalled"},
	} {
		if mark.set {
			parts = append(parts, mark.text)
		}
	}
	return strings.Join(parts, " ")
}

func TestCalls(t *testing.T) {
	for text, want := range map[string]string{
		`tool=lint; CI=1 run $tool "a b" *.go "$1" $OTHER`:       "[run lint a b *.go … …] [{CI 1}]",
		`cd web && run; (cd ..; run); run`:                       "[run] in web conditional; [run]; [run] in web",
		`cd "$(git rev-parse --show-toplevel)/a"; run`:           "[run] in a",
		`if ask; then cd web; fi; run`:                           "[run] in …",
		`run "$(dirname "$0")/x"`:                                "[run " + shell.Root + "/x]",
		`run 1 || true; run 2 || exit 1; run 3 &`:                "[run 1] swallowed; [run 2]; [run 3] swallowed",
		`[ -f a ] && run`:                                        "[run] conditional needs [a]",
		`command -v run >/dev/null || exit 0; run`:               "[run] needs [run]",
		`x=1; if ask; then x=2; run $x; else run $x; fi; run $x`: "[run 2] conditional; [run 1] conditional; [run …]",
		`for x in a b; do run $x; done`:                          "[run a]; [run b]",
		`step() { shift; "$@"; }; step name run 1`:               "[run 1]",
		`f() { run "$1"; f; }; x=$(run 2)`:                       "[run 2] captured; [run …] uncalled",
	} {
		var got []string
		for _, call := range callsOf(parse(t, text)) {
			if call.Words[0] == "run" {
				got = append(got, describe(call))
			}
		}
		assert.Equal(t, want, strings.Join(got, "; "), text)
	}
}

func TestDefinitionsAreFollowedThroughSource(t *testing.T) {
	files := mapFiles{"~/d/a.sh": "alias rm='rm -i'\n. ~/d/a.sh", "~/d/b.sh": "ls() { :; }"}
	script := parse(t, "for f in ~/d/*.sh; do . \"$f\"; done\nif ask; then alias rm=a; else alias -g rm=b; fi")

	listing := shell.New(files).List(script, shell.Input{})

	assert.Equal(t, []string{"~/d/a.sh", "~/d/b.sh"}, listing.Sourced)
	require.Len(t, listing.Definitions, 4)
	first, function, then, otherwise := listing.Definitions[0], listing.Definitions[1], listing.Definitions[2], listing.Definitions[3]
	assert.Equal(t, shell.Text("rm -i"), first.Body)
	assert.Equal(t, shell.Function, function.Kind)
	assert.Equal(t, shell.GlobalAlias, otherwise.Kind)
	assert.True(t, then.Implies(first.Context))
	assert.False(t, first.Implies(then.Context))
	assert.False(t, then.Implies(otherwise.Context))
}
