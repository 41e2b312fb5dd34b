package shell_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/syntax/regex"
	"twins/internal/syntax/shell"
)

func parse(t testing.TB, text string) *shell.Script {
	t.Helper()
	script, err := shell.Parse("main", text)
	require.NoError(t, err)
	return script
}

func run(t testing.TB, text string, in shell.Input) shell.Result {
	t.Helper()
	return shell.New(tableFiles).Run(parse(t, text), in)
}

func TestEachPathTellsWhereItEnded(t *testing.T) {
	result := run(t, "refuse() {\n echo no >&2\n exit 2\n}\nlint || refuse\necho fine", shell.Input{})

	require.Len(t, result.Paths, 2)
	passed, refused := result.Paths[0], result.Paths[1]
	assert.Equal(t, shell.Unknown, result.Status())
	assert.Equal(t, []int{6, 3}, []int{passed.Exit.Line, refused.Exit.Line})
	assert.Equal(t, shell.Status(2), refused.Status)
	assert.Equal(t, 5, refused.Guesses[0].Line)
	assert.True(t, refused.Programs[0].Opaque)
	last := refused.Writes[len(refused.Writes)-1]
	assert.Equal(t, shell.Write{Text: "no\n", Stderr: true, Place: last.Place}, last)
	assert.Equal(t, 2, last.Place.Line)
}

func TestTheCallerDecidesHowProgramsEnd(t *testing.T) {
	lintFails := func(call shell.Invocation) (shell.Outcome, bool) {
		return shell.Outcome{Status: map[shell.Text]shell.Status{"lint": shell.Failure}[call.Words[0]]}, true
	}
	for text, want := range map[string]shell.Status{
		"lint; unit":                          0,
		"set -e; lint; unit":                  shell.Failure,
		"lint | unit":                         0,
		"lint; rc=$?; unit; exit $rc":         shell.Failure,
		"lint; [ $? -eq 0 ] || exit 1":        1,
		"lint; (($? != 0)) && exit 1; exit 0": 1,
	} {
		assert.Equal(t, want, run(t, text, shell.Input{Program: lintFails}).Status(), text)
	}
}

func TestAMissingProgram(t *testing.T) {
	noJQ := shell.Input{Installed: func(name string) shell.Answer { return shell.AnswerOf(name != "jq") }}
	assert.Equal(t, shell.Status(127), run(t, "set -e; x=$(jq .a); exit 2", noJQ).Status())
	assert.Equal(t, shell.Status(0), run(t, "command -v jq || exit 0; exit 2", noJQ).Status())
}

func TestAQuestionGetsOneAnswerOnAPath(t *testing.T) {
	result := run(t, "[ -f /tmp/x ] && a=1; [ -e /tmp/x ] || a=2; command -v y && command -v y; echo $a >&2", shell.Input{})
	assert.Len(t, result.Paths, 6)
}

func TestTrace(t *testing.T) {
	text := "types='a|b'\nre=\"^($types)\"\necho \"$NEVER${MAYBE:-}\" | grep -E \"$re\"\n[ -f ~/seen ] || touch \"/tmp/m-$$\"\ncat a.txt"
	path := run(t, text, shell.Input{}).Paths[0]

	require.Len(t, path.Checks, 1)
	check := path.Checks[0]
	assert.Equal(t, shell.Text("^(a|b)"), check.Pattern)
	assert.Equal(t, regex.ERE, check.Dialect)
	assert.Equal(t, shell.No, check.Matched)
	assert.Contains(t, check.Sources, intent.Place{Path: "main", Line: 1, EndLine: 1, Span: intent.Span{End: 11}})
	require.Len(t, path.Unset, 2)
	assert.Equal(t, "NEVER", path.Unset[0].Name)
	for i := range path.Accesses {
		path.Accesses[i].Place = intent.Place{}
	}
	assert.Equal(t, []shell.Access{
		{Kind: shell.Tested, Path: "~/seen"}, {Kind: shell.Written, Path: "/tmp/m-" + shell.Hole}, {Kind: shell.Read, Path: "a.txt"},
	}, path.Accesses)
	assert.False(t, path.ReadStdin)
}

var hostile = []string{
	"while true; do :; done",
	"f() { f; }; f",
	"f() { f | f & }; f",
	"x=x; while :; do x=$x$x; done",
	"a=(x); while :; do a+=(\"${a[@]}\"); done",
	"x=x; echo $((x))",
	"e='eval $e'; eval $e",
	"echo {1..999}{1..999}{1..999}",
	"while :; do echo aaaaaaaaaaaaaaaa >>f; cat f f >>f; done",
	"printf %99999s%99999s {1..99}",
	`jq -n '"a" * 1e9'`,
	`jq -n 'def f: f; f'`,
	`jq -n '"ab"` + strings.Repeat("|.+.", 40) + `'`,
	`jq -n '1` + strings.Repeat("|[.,.]", 60) + `|flatten'`,
	`jq -n '"ab"` + strings.Repeat(`|"\(.)\(.)"`, 40) + `'`,
	`printf %9999s | jq -R '. as $x | split("") | join($x) | length'`,
	`printf %99999s | jq -R '[.` + strings.Repeat("|(.,.)", 30) + `|ascii_upcase]|length'`,
	"echo " + strings.Repeat("a", 60) + "! | grep -qP '^(?=a)(a|aa)+$'",
	strings.Repeat("ask && x=1; ", 40) + "exit $x",
}

func TestHostileScriptsAreUnknown(t *testing.T) {
	for _, text := range hostile {
		assert.Equal(t, shell.Unknown, run(t, text, shell.Input{}).Status(), text)
	}
}

func TestParse(t *testing.T) {
	_, err := shell.Parse("hook", "true\nif x; then\n")
	require.ErrorContains(t, err, "hook:2: ")

	_, err = shell.Parse("hook", strings.Repeat("$(", 200_000))
	require.Error(t, err)

	script, err := shell.ParseLoosely("rc", "a\nif x; then\n  b )\n  c\nfi\nd\n", false)
	require.ErrorContains(t, err, "rc:3: ")
	calls := callsOf(script)
	require.Len(t, calls, 2)
	assert.Equal(t, []int{1, 6}, []int{calls[0].Place.Line, calls[1].Place.Line})
}

func FuzzEvaluator(f *testing.F) {
	for _, name := range []string{"definite.txt", "open.txt"} {
		for _, text := range table(f, name) {
			f.Add(text, false)
		}
	}
	f.Add("for f (~/*.zsh(N)) source ${f:A}; alias -g a=b; () { ${(j:,:)x} }", true)
	f.Fuzz(func(t *testing.T, text string, zsh bool) {
		script, _ := shell.ParseLoosely("main", text, zsh)
		evaluator := shell.New(tableFiles)
		assert.NotEmpty(t, evaluator.Run(script, shell.Input{Stdin: "{}"}).Paths)
		for _, call := range evaluator.List(script, shell.Input{}).Calls {
			assert.NotEmpty(t, call.Words)
		}
	})
}

func BenchmarkProbe(b *testing.B) {
	files, names := guards(b)
	evaluator := shell.New(files)
	in := shell.Input{Stdin: toolCall(b, "cd app && git push --force")}
	for _, name := range names {
		script := parse(b, files[name])
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				evaluator.Run(script, in)
			}
		})
	}
}
