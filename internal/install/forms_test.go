package install

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/syntax/tree"
)

const scriptLine = Command + afterCheck

// In each case, what stands between « and » is what installing adds, with the mere command for the launcher.
var formCases = map[string]struct {
	form form
	text string
}{
	"script without a first line":     {script{}, "«" + scriptLine + "»npm test\n"},
	"script with a described command": {script{}, "#!/bin/sh\n«" + scriptLine + "»# Tests\nexec make test\n"},
	"script with a header":            {script{}, "#!/usr/bin/env bash\n# Licence\n\n«" + scriptLine + "»# Tests\nmake test\n\nexit 0"},
	"husky 8":                         {script{}, "#!/bin/sh\n. \"$(dirname \"$0\")/_/husky.sh\"\n«" + scriptLine + "»npm test\n"},

	"lefthook commands": {lefthook{tree.YAML}, `# Hooks
pre-commit:
    commands:
        lint:
            run: |
                make lint
                make vet
«        twins:
            run: twins check --staged
»
# Before a push
pre-push: {}
`},
	"lefthook jobs":             {lefthook{tree.YAML}, "pre-commit:\n  jobs:\n  - run: make # all\n«  - name: twins\n    run: twins check --staged\n»  parallel: true\n"},
	"lefthook without steps":    {lefthook{tree.YAML}, "pre-commit:\n  parallel: true«\n  commands:\n    twins:\n      run: twins check --staged»"},
	"lefthook without the hook": {lefthook{tree.YAML}, "colors: false\n«\npre-commit:\n  commands:\n    twins:\n      run: twins check --staged\n»"},
	"lefthook of comments":      {lefthook{tree.YAML}, "# Example\n«\npre-commit:\n  commands:\n    twins:\n      run: twins check --staged\n»"},
	"lefthook JSON":             {lefthook{tree.JSON}, "{\n  \"colors\": false«,\n  \"pre-commit\": { \"commands\": { \"twins\": { \"run\": \"twins check --staged\" } } }»\n}\n"},
	"lefthook TOML":             {lefthook{tree.TOML}, "[pre-commit.commands.lint]\nrun = \"make\"\n«\n" + lefthookCommand.table + "»"},

	"pre-commit": {preCommit{tree.YAML}, `repos:
- repo: meta # checks
  hooks:
  - id: identity
«- repo: local
  hooks:
  - id: twins
    name: twins
    entry: twins check --staged
    language: system
    pass_filenames: false
    always_run: true
    stages: [pre-commit]
»ci:
  skip: [identity]
`},
	"pre-commit without repos": {preCommit{tree.YAML}, "repos: [«" + preCommitRepo.flow + "»]\n"},
	"prek":                     {preCommit{tree.TOML}, "[[repos]]\nrepo = \"meta\"\n«\n" + preCommitRepo.table + "»"},

	"a simple line":         {commandLine{tree.JSON, []string{"h", stage}}, `{"h": {"pre-commit": "«twins check --staged && »a && b"}}`},
	"a compound line":       {commandLine{tree.JSON, []string{stage}}, `{"pre-commit": "«twins check --staged || exit $?; »a || true"}`},
	"no line":               {commandLine{tree.JSON, []string{"h", stage}}, "{\n\t\"h\": {\n\t\t\"pre-push\": \"a\"«,\n\t\t\"pre-commit\": \"twins check --staged\"»\n\t}\n}\n"},
	"a line in YAML":        {commandLine{tree.YAML, []string{"hooks", stage}}, "hooks:\n  pre-commit: «twins check --staged && »a\n"},
	"a line in JavaScript":  {commandLine{tree.JavaScript, []string{stage}}, "module.exports = {\n  'pre-commit': '«twins check --staged && »a', // why\n}\n"},
	"no line in JavaScript": {commandLine{tree.JavaScript, []string{stage}}, "export default {\n  'pre-push': 'a'«,\n  \"pre-commit\": \"twins check --staged\"»,\n}\n"},
}

func without(text string) string {
	before, _, _ := strings.Cut(text, "«")
	_, after, _ := strings.Cut(text, "»")
	return before + after
}

func TestFormsAddAndRemove(t *testing.T) {
	for name, c := range formCases {
		t.Run(name, func(t *testing.T) {
			added, err := keepingLastLine(without(c.text), c.form.add)
			require.NoError(t, err)
			assert.Equal(t, strings.NewReplacer("«", "", "»", "").Replace(bare(c.text)), bare(added))
			assert.Contains(t, added, launcher)
			assert.Equal(t, withLineEnd(without(c.text)), c.form.remove(withLineEnd(added)))
			assert.Equal(t, withLineEnd(without(c.text)), c.form.remove(withLineEnd(bare(added))), "as the last release wrote it")
		})
	}
}

func TestFormsRefuse(t *testing.T) {
	for name, c := range map[string]struct {
		form form
		text string
	}{
		"another language": {script{}, "#!/usr/bin/env python3\nprint()\n"},
		"a syntax error":   {lefthook{tree.YAML}, "a: [\n"},
		"a scalar":         {preCommit{tree.YAML}, "repos: none\n"},
		"a computed line":  {commandLine{tree.JavaScript, []string{stage}}, "module.exports = {'pre-commit': line()}\n"},
		"a block scalar":   {commandLine{tree.YAML, []string{stage}}, "pre-commit: |\n  a\n"},
	} {
		_, err := c.form.add(c.text)
		assert.Error(t, err, name)
	}
}

func FuzzForms(f *testing.F) {
	for _, c := range formCases {
		f.Add(without(c.text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = withLineEnd(strings.ToValidUTF8(strings.ReplaceAll(text, "\r", ""), ""))
		for _, c := range formCases {
			c.form.remove(text)
			if added, err := c.form.add(text); err == nil {
				assert.Contains(t, added, Command)
				c.form.remove(added)
			}
		}
	})
}
