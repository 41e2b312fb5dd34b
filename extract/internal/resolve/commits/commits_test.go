package commits_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/extract"
	"twins/internal/source/sourcetest"
	"twins/match"
	"twins/normalize"
)

const eleven = "build chore ci docs feat fix perf refactor revert style test"

// stated lists what the commit tools of an archive say about the topics that start with prefix, and what was skipped.
func stated(t *testing.T, archive, prefix string) []string {
	t.Helper()
	files := sourcetest.Files(t, archive)
	found := extract.Facts(files, extract.Options{})
	var lines []string
	for _, record := range match.Counted(found.Records) {
		topic := strings.TrimSuffix(strings.TrimPrefix(string(record.Topic), "commit.")+"/"+string(record.Facet), "/")
		if record.Value == nil || !strings.HasPrefix(string(record.Topic), "commit.") || !strings.HasPrefix(topic, prefix) {
			continue
		}
		value := strings.Join(record.Value.Parts(), " ")
		if set, ok := record.Value.(normalize.Set); ok && set.Open {
			value = "open " + strings.Join(set.Items, " ") + " -" + strings.Join(set.Banned, " -")
		}
		lines = append(lines, fmt.Sprintf("%s %s %s: %s", record.Place, record.Strength, topic, strings.TrimSuffix(value, " -")))
	}
	for _, skip := range files.Skipped() {
		lines = append(lines, "skipped "+skip.String())
	}
	slices.Sort(lines)
	return lines
}

func workflow(step string) string {
	return "-- repo/.github/workflows/pr.yml --\non: pull_request\njobs:\n  lint:\n    steps:\n      - " + step + "\n"
}

func preCommit(hook string) string {
	return "-- repo/.pre-commit-config.yaml --\nrepos:\n- repo: https://example.com/hooks\n  rev: v1\n  hooks:\n  - " + hook + "\n"
}

func script(command string) string {
	return "-- repo/.husky/commit-msg --\n" + command + "\n"
}

func TestRecords(t *testing.T) {
	for _, c := range []struct {
		name, prefix, archive string
		want                  []string
	}{
		{"a preset counts with its values", "", "-- repo/.commitlintrc.yml --\n# c\nextends: ['@commitlint/config-conventional']", []string{
			".commitlintrc.yml:2 blocks format/full-stop: forbidden",
			".commitlintrc.yml:2 blocks format/subject-case: lower case",
			".commitlintrc.yml:2 blocks header-length: 100",
			".commitlintrc.yml:2 blocks types: " + eleven,
		}},
		{"levels and never", "", `-- repo/package.json --
{"commitlint": {"rules": {"type-enum": [1, "always", ["✨ Feat", ":bug: fix"]], "scope-enum": [2, "never", ["misc"]],
  "header-max-length": [0, "always", 50], "subject-max-length": [2, "always", 50]}}}`, []string{
			"package.json:1 advises types: feat fix",
			"package.json:1 blocks scopes: open  -misc",
			"package.json:2 blocks header-length/subject: 50",
		}},
		{"local and installed configs are extended", "", `-- repo/.commitlintrc.json --
{"extends": ["@acme", "./tools/base"]}
-- repo/tools/base.js --
module.exports = {rules: {'header-max-length': [2, 'always', 60]}}
-- repo/node_modules/@acme/commitlint-config/package.json --
{"main": "lib/rules.js"}
-- repo/node_modules/@acme/commitlint-config/lib/rules.js --
module.exports = {rules: {'type-enum': [2, 'always', ['add']], 'header-max-length': [2, 'always', 90]}}`, []string{
			".commitlintrc.json:1 blocks types: add",
			"tools/base.js:1 blocks header-length: 60",
		}},
		{"a missing preset may override what came before", "", `-- repo/.commitlintrc.json --
{"extends": ["@commitlint/config-conventional", "acme"], "rules": {"header-max-length": [2, "always", 60]}}`, []string{
			".commitlintrc.json:1 blocks header-length: 60",
			"skipped .commitlintrc.json:1: the commitlint config extends commitlint-config-acme, which is not here",
		}},
		{"a computed list hides the preset's", "types", `-- repo/commitlint.config.js --
module.exports = {extends: ['@commitlint/config-conventional'], rules: {'type-enum': [2, 'always', ['fix', ...read()]]}}`, []string{
			"skipped commitlint.config.js:1: type-enum is computed at run time",
		}},
		{"a plugin replaces a rule", "", `-- repo/commitlint.config.js --
module.exports = {rules: {'type-enum': [2, 'always', ['fix']]}, plugins: [{rules: {'type-enum': () => [true]}}]}`, []string{
			"skipped commitlint.config.js:1: type-enum is computed at run time",
		}},
		{"committed", "", workflow("uses: crate-ci/committed@master") + "-- repo/committed.toml --\nstyle = 'conventional'\nallowed_scopes = ['a']\nsubject_length = 60", []string{
			"committed.toml:1 blocks types: chore docs feat fix perf refactor style test",
			"committed.toml:2 blocks scopes: a", "committed.toml:3 blocks header-length: 60",
		}},
		{"a cycle ends", "", "-- repo/.commitlintrc.json --\n{\"extends\": \"./.commitlintrc.json\"}", []string{
			"skipped .commitlintrc.json: the config extends itself",
		}},
		{"a config named by a flag", "", script("npx commitlint --config tools/lint.yml --edit $1") +
			"-- repo/tools/lint.yml --\nrules: {header-max-length: [2, always, 60]}", []string{"tools/lint.yml:1 blocks header-length: 60"}},
		{"a preset named by a flag", "header", script("commitlint -x @commitlint/config-angular -e"), []string{
			".husky/commit-msg:1 blocks header-length: 72",
		}},
		{"commitlint's action without a config", "types", workflow("uses: wagoid/commitlint-github-action@v6"), []string{
			".github/workflows/pr.yml:5 blocks types: " + eleven,
		}},
		{"the title action's defaults", "", workflow("uses: amannn/action-semantic-pull-request@v6"), []string{
			".github/workflows/pr.yml:5 blocks types: " + eleven,
		}},
		{"the title action's inputs", "", workflow(`uses: amannn/action-semantic-pull-request@v6
        with:
          types: |
            feat
            fix
          scopes: |
            core
            JIRA-\d+
          requireScope: true
          subjectPattern: ^(?![A-Z]).+[^.]$`), []string{
			".github/workflows/pr.yml:10 blocks scopes: open core",
			".github/workflows/pr.yml:13 blocks format/scope: required",
			".github/workflows/pr.yml:14 blocks format/full-stop: forbidden",
			".github/workflows/pr.yml:14 blocks format/subject-case: lower case",
			".github/workflows/pr.yml:7 blocks types: feat fix",
		}},
		{"conventional-pre-commit adds feat and fix", "", preCommit(`{id: conventional-pre-commit, stages: [commit-msg], args: [--scopes, "a,b", --force-scope, docs]}`), []string{
			".pre-commit-config.yaml:5 blocks format/scope: required",
			".pre-commit-config.yaml:5 blocks scopes: a b",
			".pre-commit-config.yaml:5 blocks types: docs feat fix",
		}},
		{"commitizen that only bumps", "", "-- repo/pyproject.toml --\n[tool.commitizen]\nversion = '1.0.0'", nil},
		{"commitizen's check", "", preCommit("{id: commitizen}"), []string{".pre-commit-config.yaml:5 blocks types: " + eleven}},
		{"commitizen customized", "", script("cz check --commit-msg-file $1") + `-- repo/.cz.toml --
[tool.commitizen]
name = "cz_customize"
message_length_limit = 80
[tool.commitizen.customize]
schema_pattern = '(feat|fix)(\(\S+\))?: .*'
[[tool.commitizen.customize.questions]]
name = "change_type"
choices = [{value = "feat", name = "A feature"}, "wip"]`, []string{
			".cz.toml:3 blocks header-length: 80", ".cz.toml:5 blocks types: feat fix", ".cz.toml:8 advises types: feat wip",
		}},
		{"cocogitto for a changelog", "", "-- repo/cog.toml --\n[commit_types]\nwip = {changelog_title = 'WIP'}", nil},
		{"cocogitto's check", "", script("cog verify --file $1") + "-- repo/cog.toml --\nscopes = ['a']\n[commit_types]\nwip = {changelog_title = 'WIP'}\ntest = {}", []string{
			"cog.toml:1 blocks scopes: a", "cog.toml:2 blocks types: " + strings.Replace(eleven, "test", "wip", 1),
		}},
		{"gitlint's file", "", "-- repo/.gitlint --\n[general]\nignore=T3\ncontrib=CT1,CC1\n[T1]\nline-length=80\n[contrib-title-conventional-commits]\ntypes = feat, fix", []string{
			".gitlint:3 blocks format/sign-off: required", ".gitlint:5 blocks header-length: 80", ".gitlint:7 blocks types: feat fix",
		}},
		{"gitlint's flags win", "header", script("gitlint -c title-max-length.line-length=50") + "-- repo/.gitlint --\n[general]", []string{
			".husky/commit-msg:1 blocks header-length: 50",
		}},
		{"cz-git in commitlint's config", "", `-- repo/commitlint.config.js --
export default {prompt: {types: [{value: 'feat', name: 'feat: new'}], typesAppend: [{value: 'wip'}], scopes: ['app']}}`, []string{
			"commitlint.config.js:1 advises scopes: open app", "commitlint.config.js:1 advises types: feat wip",
		}},
		{"cz-customizable at its own path", "", `-- repo/package.json --
{"config": {"commitizen": {"path": "node_modules/cz-customizable"}, "cz-customizable": {"config": "tools/cz.js"}}}
-- repo/tools/cz.js --
module.exports = {types: [{value: 'fix'}], scopes: [{name: 'api'}], subjectLimit: 50}`, []string{
			"tools/cz.js:1 advises scopes: api", "tools/cz.js:1 advises types: fix",
		}},
		{"an adapter's defaults, and a left-over config of another", "", `-- repo/.czrc --
{"path": "./node_modules/cz-conventional-changelog"}
-- repo/.cz-config.js --
module.exports = {types: [{value: 'old'}]}`, []string{".czrc:1 advises types: open " + eleven}},
		{"the project's attribution wins", "", `-- repo/.claude/settings.json --
{"attribution": {"commit": ""}}
-- home/.claude/settings.json --
{"includeCoAuthoredBy": true}`, []string{".claude/settings.json:1 advises format/co-author: forbidden"}},
	} {
		t.Run(c.name, func(t *testing.T) { assert.Equal(t, c.want, stated(t, c.archive, c.prefix)) })
	}
}

func TestAnAimRepeatedAloneIsNoMaximum(t *testing.T) {
	archive := "-- repo/AGENTS.md --\nCommit subjects: aim for 50 characters, at most 72.\n" +
		"-- repo/CLAUDE.md --\nCommit subjects have at most 50 characters.\n" +
		"-- repo/CONTRIBUTING.md --\nCommit subjects have at most 60 characters.\n"
	assert.Equal(t, []string{"AGENTS.md:1 advises header-length: 72", "CONTRIBUTING.md:1 advises header-length: 60"}, stated(t, archive, "header-length"))
}
