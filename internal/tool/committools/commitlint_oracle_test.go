package committools

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/source/sourcetest"
	"twins/internal/support/testenv"
	"twins/internal/topics"
	"twins/normalize"
)

var oracleConfigs = map[string]string{
	".commitlintrc.json": `{"extends": ["@commitlint/config-conventional"]}`,
	".commitlintrc.yml":  "extends: '@commitlint/config-angular'\nrules:\n  scope-enum: [2, never, [misc]]\n",
	"commitlint.config.mjs": `import base from '@commitlint/config-conventional'
const scopes = [{name: 'core'}, {name: 'ui'}]
export default {...base, rules: {...base.rules,
  'type-enum': [2, 'always', [...base.rules['type-enum'][2], 'wip']],
  'scope-enum': () => [2, 'always', scopes.map(s => s.name)],
  'header-max-length': [1, 'always', 20]}}`,
	"commitlint.config.cjs": `module.exports = {
  parserPreset: {parserOpts: {headerPattern: /^(feat|fix)(?:\((\w+)\))?: (.+)$/}},
  rules: {'type-empty': [2, 'never'], 'scope-empty': [2, 'never'], 'header-max-length': [2, 'always', 30]}}`,
	".commitlintrc.yaml": `{parserPreset: ./parser.cjs, rules: {type-empty: [2, never]}}
-- repo/parser.cjs --
module.exports = {parserOpts: {headerPattern: /^(feat|fix|docs): (.+)$/, headerCorrespondence: ['type', 'subject']}}`,
	".commitlintrc": `{"rules": {"subject-case": [2, "always", "sentence-case"], "subject-full-stop": [2, "always", "."]}}`,
	"package.json":  `{"commitlint": {"rules": {"signed-off-by": [2, "always", "Signed-off-by:"], "type-enum": [2, "never", ["wip"]]}}}`,
}

// A probe is a message, and whether a record says that it is refused.
type probe struct {
	message string
	refused bool
}

// probes returns the witnesses on both sides of a record's value.
func probes(record intent.Record) []probe {
	var found []probe
	add := func(item string, allowed bool) {
		found = append(found, probe{topics.Of(record.Topic).Witness(record.Facet, item), !allowed && record.Strength == intent.Blocks})
	}
	switch value := record.Value.(type) {
	case normalize.Set:
		for _, item := range append([]string{"wip", "chore", "misc"}, value.Items...) {
			add(item, value.Allows(item))
		}
	case normalize.Max:
		add(value.String(), true)
		add(strconv.Itoa(int(value)+1), false)
	case normalize.Choice:
		opposite := map[normalize.Choice]normalize.Choice{
			topics.Required: topics.Forbidden, topics.Forbidden: topics.Required,
			topics.LowerCase: topics.UpperCase, topics.UpperCase: topics.LowerCase,
		}
		add(string(value), true)
		add(string(opposite[value]), false)
	}
	return found
}

func TestVerdictsAgreeWithCommitlint(t *testing.T) {
	program := testenv.Need(t, "commitlint")
	for name, config := range oracleConfigs {
		t.Run(name, func(t *testing.T) {
			world := testenv.NewWorld(t, "-- repo/"+name+" --\n"+config)
			file, _ := sourcetest.Of(t, world).Open(name)
			records := CommitlintFile(file)
			all := []probe{{message: "feat!: example"}, {message: "free text"}, {message: "fixup! wip"}, {message: "v1.2.3"}, {message: "fix(core/ui): example"}}
			for _, record := range records {
				all = append(all, probes(record)...)
			}
			require.Greater(t, len(all), 8)

			for i, accepted := range realVerdicts(t, world, program, all) {
				assert.Equal(t, verdictOf(accepted), records[0].Gate.Judge(all[i].message), all[i].message)
				assert.False(t, accepted && all[i].refused, "commitlint accepts the witness %q", all[i].message)
			}
		})
	}
}

// realVerdicts commits every message and lints them in one run, for Node is slow to start.
func realVerdicts(t *testing.T, world *testenv.World, program string, all []probe) []bool {
	t.Helper()
	world.Commit()
	for _, p := range all {
		require.NoError(t, world.Command("git", "commit", "--quiet", "--allow-empty", "--message", p.message).Run())
	}
	script, err := filepath.EvalSymlinks(program)
	require.NoError(t, err)
	installed, _, _ := strings.Cut(script, "node_modules")
	require.NoError(t, os.Symlink(filepath.Join(installed, "node_modules"), filepath.Join(world.Repo, "node_modules")))

	world.Write("repo/verdicts.cjs", `module.exports = report => report.results.map(r => r.valid).reverse().join(' ')`)
	// The exit status only says whether all messages passed.
	output, _ := world.Command(program, "--from", "HEAD~"+strconv.Itoa(len(all)), "--format", "./verdicts.cjs").CombinedOutput()
	var accepted []bool
	for word := range strings.FieldsSeq(string(output)) {
		accepted = append(accepted, word == "true")
	}
	require.Len(t, accepted, len(all), "%s", output)
	return accepted
}
