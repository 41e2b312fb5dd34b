package tasks_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/extract/internal/commandline"
	"twins/extract/internal/tasks"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source/sourcetest"
	"twins/internal/support/testenv"
)

// Every task prints "task-ran". A line either starts one, or names a missing task or a command of the runner's own.
func TestALineStartsATaskExactlyWhereItsRunnerDoes(t *testing.T) {
	t.Parallel()
	const scripts = "-- repo/package.json --\n" +
		`{"scripts": {"test": "say", "lint": "say", "start": "say", "list": "say", "root": "say", "bin": "say", "deploy": "say"}}` + "\n"
	for _, c := range []struct {
		// program is the real tool, which the lines call by name.
		program, name, files string
		// The lines are separated by commas.
		start, miss string
	}{
		{"npm", "npm", scripts, "test, t, run lint, run-script list, --silent run lint", "lint, root, run gone"},
		{"pnpm9", "pnpm", scripts, "test, t, start, lint, run list, run deploy", "list, root, bin, deploy, run gone"},
		{
			"make", "make", "-- repo/Makefile --\ninclude more.mk\nMODE := quick\nlint test: ; say\n-- repo/more.mk --\ndocs:\n\tsay\n",
			"lint, test, docs, -j 2 lint", "MODE, gone",
		},
		{
			"just", "just", "-- repo/justfile --\nimport 'more.just'\nalias t := test\nmode := 'quick'\n[private]\n@test part='all':\n  say\n" +
				"-- repo/more.just --\ndocs:\n  say\n",
			"test, t, docs, test unit", "mode, private, gone",
		},
		{
			"task", "task", "-- repo/Taskfile.yml --\nversion: '3'\nincludes: {db: db.yml}\ntasks:\n  test: {aliases: [t], cmds: [say]}\n" +
				"-- repo/db.yml --\nversion: '3'\ntasks: {up: say}\n",
			"test, t, db:up", "up, db, gone",
		},
		{"mise", "mise", "-- repo/mise.toml --\n[tasks]\nlint = 'say'\nls = 'say'\n[tasks.test]\nalias = 't'\nrun = 'say'\n", "lint, run t, run ls", "ls, run gone"},
		{
			"composer", "composer", "-- repo/composer.json --\n" + `{"scripts": {"lint": "say", "show": "say", "validate": "say"}}` + "\n",
			"lint, run lint, run-script validate", "show, validate, run gone",
		},
		{
			"rake", "rake", "-- repo/Rakefile --\nnamespace :docs do\n  task :build do\n    sh 'say'\n  end\nend\ntask test: 'docs:build'\n",
			"docs:build, test", "build, docs, gone",
		},
		{
			"twins-test-cargo", "cargo", "-- repo/.cargo/config.toml --\n[alias]\ndist = 'say'\ntree = 'say'\n-- bin/cargo-say --\n#!/bin/sh\nsay\n",
			"dist", "tree, gone",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			program := testenv.Need(t, c.program)
			world := testenv.NewWorld(t, c.files+"-- bin/say --\n#!/bin/sh\necho task-ran\n").Commit()
			world.Env = append(world.Env, "COMPOSER_ALLOW_SUPERUSER=1", "COMPOSER_DISABLE_NETWORK=1", "npm_config_update_notifier=false",
				"MISE_OFFLINE=1", "MISE_TRUSTED_CONFIG_PATHS="+world.Repo)
			files := sourcetest.Of(t, world)
			for lines, want := range map[string]bool{c.start: true, c.miss: false} {
				for line := range strings.SplitSeq(lines, ", ") {
					request, ok := commandline.RequestOf(facts.Implicit(c.name+" "+line, intent.Place{}))
					require.True(t, ok, line)
					manifest, ok := files.Open(tasks.Manifests(request.Runner, files.Paths())[0])
					require.True(t, ok)
					assert.Equal(t, want, len(request.Words) > 0 && tasks.Read(request.Runner, manifest).Task(request.Words[0].Value) != nil, "twins: %s", line)

					output, _ := world.Command(program, strings.Fields(line)...).CombinedOutput()
					assert.Equal(t, want, strings.Contains(string(output), "task-ran"), "%s\n%s", line, output)
				}
			}
		})
	}
}
