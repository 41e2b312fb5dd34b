package liveness_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/extract"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source/sourcetest"
	"twins/internal/support/testenv"
	"twins/internal/topics"
)

// standIns are a program that leaves a trace, and a linter that always fails.
const standIns = `
-- bin/probe --
#!/bin/sh
touch "$HOME/ran"
-- bin/eslint --
#!/bin/sh
exit 1
`

const (
	plainHook = "-- repo/.githooks/commit-msg --\n#!/bin/sh\nprobe\n-- repo/README.md --\ngit config core.hooksPath .githooks\n"
	huskyBase = "-- repo/package.json --\n" + `{"scripts": {"prepare": "husky"}, "devDependencies": {"husky": "^9.1.7"}}` + "\n"
	huskyHook = huskyBase + "-- repo/.husky/commit-msg --\nprobe\n"
	huskyOld  = "-- repo/package.json --\n" + `{"husky": {"hooks": {"commit-msg": "probe"}}, "devDependencies": {"husky": "^9.1.7"}}` + "\n"
	husky4    = "-- repo/package.json --\n" + `{"husky": {"hooks": {"commit-msg": "probe"}}, "devDependencies": {"husky": "^4.3.8"}}` + "\n"
	husky8    = "-- repo/package.json --\n" + `{"scripts": {"prepare": "husky install"}, "devDependencies": {"husky": "^8.0.3"}}` + "\n" +
		"-- repo/.husky/commit-msg --\n#!/bin/sh\n. \"$(dirname -- \"$0\")/_/husky.sh\"\nprobe\n"
	prek = "-- repo/prek.toml --\n[[repos]]\nrepo = 'local'\n" +
		"hooks = [{id = 'a', name = 'a', language = 'system', entry = 'probe', stages = ['commit-msg']}]\n"
	lefthook  = "-- repo/lefthook.yml --\ncommit-msg:\n  commands:\n    a:\n      run: probe\n"
	framework = "-- repo/.pre-commit-config.yaml --\nrepos:\n  - repo: local\n    hooks:\n" +
		"      - {id: a, name: a, language: system, entry: probe, stages: [commit-msg]}\n"
	bothStages = "default_install_hook_types: [pre-commit, commit-msg]\n"
	simple     = "-- repo/package.json --\n" + `{"simple-git-hooks": {"commit-msg": "probe"}, "devDependencies": {"simple-git-hooks": "^2"}}` + "\n"
)

// installHusky4 does what npm would. The stubs then call husky-run through npx.
const installHusky4 = `mkdir -p node_modules/.bin && echo node_modules > .gitignore
ln -s "$(command -v husky4-run)" node_modules/.bin/husky-run
INIT_CWD=$PWD npm_config_user_agent=npm/10.0.0 husky4 install`

func resolved(t *testing.T, world *testenv.World) *facts.Set {
	t.Helper()
	files := sourcetest.Of(t, world)
	found := extract.Facts(files, extract.Options{Install: true})
	return found
}

func commits(world *testenv.World) bool {
	world.Sh("echo x > change && git add -A")
	return world.Command("git", "commit", "-m", "feat: change").Run() == nil
}

func TestGitRunsExactlyTheHooksThatAreLive(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		tool, files, setUp string
		live               bool
	}{
		"plain":                     {"git", plainHook, "git config core.hooksPath .githooks", true},
		"plain, copied":             {"git", plainHook, "cp .githooks/* .git/hooks", true},
		"plain, not switched on":    {"git", plainHook, ":", false},
		"plain, no run bit":         {"git", plainHook, "git config core.hooksPath .githooks; chmod -x .githooks/*", false},
		"husky":                     {"husky", huskyHook, "husky", true},
		"husky, not installed":      {"husky", huskyHook, ":", false},
		"husky, stubs gone":         {"husky", huskyHook, "husky; rm -r .husky/_", false},
		"husky, switched off":       {"husky", huskyHook + "-- home/.config/husky/init.sh --\nexport HUSKY=0\n", "husky", false},
		"husky, config of 4":        {"husky", huskyOld, "husky", false},
		"husky, no manifest":        {"husky", "-- repo/.husky/commit-msg --\nprobe\n", "husky", true},
		"husky 8":                   {"husky8", husky8, "husky8 install", true},
		"husky 8, not installed":    {"husky8", husky8, ":", false},
		"husky 8, no run bit":       {"husky8", husky8, "husky8 install; chmod -x .husky/commit-msg", false},
		"husky 4":                   {"husky4", husky4, installHusky4, true},
		"husky 4, not installed":    {"husky4", husky4, ":", false},
		"husky 4, path elsewhere":   {"husky4", husky4, installHusky4 + "; git config core.hooksPath other", false},
		"prek":                      {"prek", prek, "prek install -t commit-msg; echo 'prek install -t commit-msg' > README.md", true},
		"prek, default stage":       {"prek", prek, "prek install", false},
		"lefthook":                  {"lefthook", lefthook, "lefthook install", true},
		"lefthook, folder gone":     {"lefthook", lefthook, "lefthook install; rm -r .git/hooks", false},
		"lefthook, path elsewhere":  {"lefthook", lefthook, "lefthook install; git config core.hooksPath other", false},
		"lefthook, skipped":         {"lefthook", lefthook + "-- repo/lefthook-local.yml --\ncommit-msg: {commands: {a: {skip: true}}}\n", "lefthook install", false},
		"pre-commit":                {"pre-commit", framework + bothStages, "pre-commit install", true},
		"pre-commit, default stage": {"pre-commit", framework, "pre-commit install", false},
		"pre-commit, files filter":  {"pre-commit", framework + bothStages + "files: ^src/\n", "pre-commit install", false},
		"simple-git-hooks":          {"simple-git-hooks", simple, "simple-git-hooks", true},
		"simple-git-hooks, stale":   {"simple-git-hooks", simple, "sed -i.bak s/probe/true/ package.json; simple-git-hooks; mv package.json.bak package.json", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testenv.Need(t, c.tool)
			world := testenv.NewWorld(t, standIns+c.files).Commit()
			world.Sh(c.setUp)

			// The stand-in is on the world's path and not on ours, and is no program that is looked up.
			live := runs(resolved(t, world), facts.CommitMsg, "probe")
			assert.Equal(t, c.live, live, "twins")

			assert.True(t, commits(world))
			_, err := os.Stat(filepath.Join(world.Home, "ran"))
			assert.Equal(t, c.live, err == nil, "git")
		})
	}
}

func failsOpen(found *facts.Set) bool {
	return slices.ContainsFunc(found.Records, func(record intent.Record) bool { return record.Has(intent.FailOpen) })
}

func TestGitCommitsExactlyWhereAHookFailsOpen(t *testing.T) {
	t.Parallel()
	setUps := map[string]struct{ files, command string }{
		"git":      {"-- repo/.githooks/pre-commit --\n#!/usr/bin/env bash\n", "git config core.hooksPath .githooks"},
		"husky":    {huskyBase + "-- repo/.husky/pre-commit --\n", "husky"},
		"lefthook": {"-- repo/lefthook.yml --\npre-commit:\n  jobs:\n    - run: ", "lefthook install"},
	}
	setUps["just"], setUps["composer"] = setUps["git"], setUps["git"]
	for _, c := range []struct {
		tool, script string
		open         bool
	}{
		{"git", "eslint .\necho done", true},
		{"git", "eslint .\nprobe\nexit 0", true},
		{"git", "set -e\neslint . | tee log\nprobe", true},
		{"git", "# Refuse unclean code.\neslint . || true", true},
		{"git", "eslint . || true\nif [ $? -ne 0 ]; then exit 1; fi", true},
		{"git", "set -e\neslint .\nprobe", false},
		{"git", "set -eo pipefail\neslint . | tee log\nprobe", false},
		{"git", "eslint .\nstatus=$?\nprobe\nexit $status", false},
		{"git", "eslint . || failed=1\nprobe\n[ -z \"$failed\" ]", false},
		{"git", "eslint .\nfirst=$?\nprobe\nexit $((first + $?))", false},
		{"git", "eslint .\ngit add -u", true},
		{"git", "probe\neslint .", false},
		{"git", "if ! eslint . | tee log; then exit 1; fi", true},
		{"git", "set -o pipefail\nif ! eslint . | tee log; then exit 1; fi", false},
		{"git", "make lint\n-- repo/Makefile --\nlint:\n\teslint . | tee log\n", true},
		{"git", "make lint\n-- repo/Makefile --\nSHELL := bash -o pipefail\nlint:\n\teslint . | tee log\n", false},
		{"git", "make lint\n-- repo/Makefile --\nlint:\n\tcommand -v eslint && eslint . || echo no linter\n", true},
		{"git", "make lint\n-- repo/Makefile --\nlint:\n\tif command -v eslint; then eslint .; else echo no linter; fi\n", false},
		{"git", "npm run lint\n-- repo/package.json --\n" + `{"scripts": {"lint": "eslint . | tail -5"}}`, true},
		{"git", "npm run lint\n-- repo/package.json --\n" + `{"scripts": {"lint": "eslint . | tail -5"}}` +
			"\n-- repo/.npmrc --\nscript-shell=./strict\n-- repo/strict --\n#!/bin/sh\nexec bash -o pipefail \"$@\"\n", false},
		{"composer", "composer lint\n-- repo/composer.json --\n" + `{"scripts": {"lint": "eslint . | tee log"}}`, true},
		{"composer", "composer lint\n-- repo/composer.json --\n" + `{"scripts": {"lint": "eslint ."}}`, false},
		{"just", "just lint\n-- repo/justfile --\nlint:\n  eslint . | tee log\n", true},
		{"just", "just lint\n-- repo/justfile --\nset shell := ['bash', '-uc']\nlint:\n  eslint . | tee log\n", true},
		{"just", "just lint\n-- repo/justfile --\nimport 'base.just'\nlint:\n  eslint . | tee log\n" +
			"-- repo/base.just --\nset shell := ['bash', '-o', 'pipefail', '-c']\n", false},
		{"husky", "eslint .\nprobe", false},
		{"husky", "eslint . && probe\necho done", true},
		{"lefthook", "eslint .; probe", true},
		{"lefthook", "eslint . && probe", false},
	} {
		t.Run(c.tool+": "+c.script, func(t *testing.T) {
			t.Parallel()
			testenv.Need(t, c.tool)
			world := testenv.NewWorld(t, standIns+setUps[c.tool].files+c.script).Commit()
			world.Env = append(world.Env, "COMPOSER_ALLOW_SUPERUSER=1", "COMPOSER_DISABLE_NETWORK=1")
			world.Sh(setUps[c.tool].command)
			assert.Equal(t, c.open, failsOpen(resolved(t, world)), "twins")
			assert.Equal(t, c.open, commits(world), "git")
		})
	}
}

func TestAStepThatIsMeantToBeOptionalIsNoFault(t *testing.T) {
	t.Parallel()
	for _, script := range []string{
		"eslint . || true\nprobe",
		"# Advisory only.\neslint .\nexit 0",
		"prettier --write .\ngit add -u",
		"eslint --fix .\ngit add -u\neslint .",
		"report=$(eslint .)\necho \"$report\"",
		"# Blocks the commit if the tests fail.\neslint . || true\npytest",
	} {
		world := testenv.NewWorld(t, "-- repo/.githooks/pre-commit --\n#!/bin/sh\n"+script).Commit()
		world.Sh("git config core.hooksPath .githooks")
		assert.False(t, failsOpen(resolved(t, world)), script)
	}
}

func TestAFilterIsDeadExactlyWhereItsToolNeverRuns(t *testing.T) {
	t.Parallel()
	const hook = "-- repo/.pre-commit-config.yaml --\nrepos:\n  - repo: local\n    hooks:\n" +
		"      - {id: a, name: a, language: system, entry: probe, files: 'FILTER'}\n"
	const job = "-- repo/lefthook.yml --\npre-commit:\n  jobs:\n    - {name: a, run: probe, FILTER}\n"
	const staged = "-- repo/package.json --\n" + `{"lint-staged": {"FILTER": "probe"}}` + "\n"
	for _, c := range []struct {
		tool, config, filter string
		dead                 bool
	}{
		{"pre-commit", hook, "^app/", true},
		{"pre-commit", hook, "^src/app/", false},
		{"pre-commit", hook, "src/app/*.ts", true},
		{"lefthook", job, "glob: '*.ts'", false},
		{"lefthook", job, "glob: 'src/**/*.TS'", false},
		{"lefthook", job, "glob: ['*.tsx?', '*.ts']", false},
		{"lefthook", job, "glob: 'src/app/**/*.ts'", true},
		{"lefthook", job + "glob_matcher: doublestar\n", "glob: 'src/app/**/*.ts'", false},
		{"lefthook", job, "glob: './src/*.ts'", true},
		{"lefthook", job, "glob: '*.{js, ts}'", true},
		{"lefthook", job, "glob: '*.tsx?'", true},
		{"lefthook", job, "root: src/, glob: 'app/*.ts'", true},
		{"lefthook", job, "root: src/, glob: 'src/app/*.ts'", false},
		{"lint-staged", staged, "*.tsx?", true},
		{"lint-staged", staged, "*.{js, ts}", true},
		{"lint-staged", staged, "*.ts{,x}", false},
	} {
		t.Run(c.tool+": "+c.filter, func(t *testing.T) {
			t.Parallel()
			testenv.Need(t, c.tool)
			world := testenv.NewWorld(t, standIns+strings.Replace(c.config, "FILTER", c.filter, 1)+"-- repo/src/app/main.ts --\n").Commit()
			assert.Equal(t, c.dead, slices.ContainsFunc(resolved(t, world).Records, func(record intent.Record) bool {
				return record.Has(intent.Dead) && record.Topic == topics.Hook.Name
			}), "twins")
			command := strings.Replace(c.tool, "lefthook", "lefthook run pre-commit", 1)
			ran := world.Sh("echo x > src/app/main.ts && git add -A && " + command + ` >/dev/null 2>&1; ls "$HOME"`)
			assert.Equal(t, c.dead, !strings.Contains(ran, "ran"), c.tool)
		})
	}
}

// runs reports whether a live hook of the stage starts a program.
func runs(found *facts.Set, stage facts.Stage, program string) bool {
	return slices.ContainsFunc(facts.All[*facts.Invocation](found), func(call *facts.Invocation) bool {
		return call.Program == program && slices.ContainsFunc(call.Hooks, func(hook *facts.GitHook) bool { return hook.Stage == stage && hook.Live() })
	})
}
