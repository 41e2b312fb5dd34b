package messages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/extract"
	"twins/intent"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
	"twins/internal/support/testenv"
)

const (
	hook     = "-- repo/.githooks/commit-msg --\n#!/bin/bash\n"
	pygrep   = "-- repo/.pre-commit-config.yaml --\nrepos:\n- repo: local\n  hooks:\n  - {id: a, language: pygrep, stages: [commit-msg], entry: "
	workflow = "-- repo/.github/workflows/ci.yml --\non: pull_request\njobs:\n  a:\n    steps:\n"
)

var scripts = map[string]struct{ archive, want string }{
	"pattern from variables": {hook + `grep -qE '^(Merge|wip)' "$1" && exit 0
types='feat|fix|docs'
scopes='api|docs'
head -1 "$1" | grep -qE "^($types)(\(($scopes)\))?!?: .{1,50}$" || exit 1`, "types:3 docs feat fix; scopes:4 api docs"},
	"required scope": {hook + `re='^(feat|fix)\((api|ui)\): [A-Z]'
[[ $(<"$1") =~ $re ]]`, "types:2 feat fix; scopes:2 api ui"},
	"pygrep, negated":    {pygrep + `'\A(feat|fix|docs|ci): ', args: [--multiline, --negate]}`, "types:4 ci docs feat fix"},
	"pygrep, look-ahead": {pygrep + `'\A(?!(feat|fix|docs|ci)(\(.+\))?: )', args: [--multiline]}`, "types:4 ci docs feat fix"},
	"pygrep, a ban":      {pygrep + `'^(feat|fix|docs|ci): WIP'}`, ""},
	"basic pattern":      {hook + `grep -q '^\(feat\|fix\|tests\?\): ' "$1"`, "types:2 feat fix test tests"},
	"case arms": {hook + `case $(head -n1 "$1") in
  Merge*) ;;
  docs:*) ;;
  feat:* | feat\(*\):* | fix:*) ;;
  *) exit 1 ;;
esac`, "types:4 docs feat fix"},
	"array and limit": {hook + `types=(feat fix ci)
max=72
read -r line <"$1"
fail() { echo "$1" >&2; exit 1; }
((${#line} > 50)) && echo long
[ ${#line} -le $max ] || fail length
for t in "${types[@]}"; do [ "${line%%[(:]*}" = "$t" ] && ok=1; done
[ -n "$ok" ] || fail type
grep -q Signed-off-by "$1" || fail trailer`, "types:2 ci feat fix; header-length:3 72"},
	"word in a string": {hook + `git rev-parse -q --verify MERGE_HEAD && exit 0
types="feat fix ci"
case " $types " in *" $(cut -d: -f1 "$1") "*) ;; *) echo "Types: $types"; exit 1 ;; esac`, "types:3 ci feat fix"},
	"limit alone": {hook + `head -1 "$1" | grep -qE '^.{73,}' && exit 1; exit 0`, "header-length:2 72"},
	"help in a row": {hook + `grep -qE '^(feat|fix|docs|ci): ' "$1" && exit
echo "Format: type(scope): subject"
echo "Valid types: feat, fix, docs,"
echo "             ci, perf"
exit 1`, "types:2 ci docs feat fix; types:4 ci docs feat fix perf"},
	"help in a table": {hook + `grep -qE '^(feat|fix|docs|ci|perf): ' "$1" && exit
cat <<E
Types:
  feat   a feature
  fix    a fix
  docs   words
  ci     pipelines
E
exit 1`, "types:2 ci docs feat fix perf; types:5 ci docs feat fix"},
	"only warns": {hook + `grep -qE '^(feat|fix): ' "$1" || echo odd`, ""},
	"any type":   {hook + `grep -qE '^(feat|fix|[a-z]+): ' "$1"`, ""},
	"husky 8":    {"-- repo/.husky/commit-msg --\n#!/bin/sh\n. \"$(dirname \"$0\")/_/husky.sh\"\ngrep -qE '^(feat|fix): ' \"$1\"\necho ok", "types:3 feat fix"},
	"lefthook":   {"-- repo/lefthook.yml --\ncommit-msg:\n  commands:\n    a:\n      run: grep -qE '^(feat|fix):' {1}", "types:4 feat fix"},
	"pre-commit": {"-- repo/.pre-commit-config.yaml --\nrepos:\n- repo: local\n  hooks:\n  - id: a\n    language: system\n    stages: [commit-msg]\n    entry: bash -c 'grep -qE \"^(feat|fix):\" \"$1\"' --", "types:7 feat fix"},
	"title in CI": {workflow + `      - env: {TITLE: "${{ github.event.pull_request.title }}"}
        run: |
          echo "$TITLE" | grep -qE '^(feat|fix|ci): '`, "types:7 ci feat fix"},
	"commits in CI": {workflow + `      - run: |
          for c in $(git rev-list origin/main..HEAD); do
            git log -1 --format=%s $c | grep -qE '^(feat|fix|ci): ' || exit 1
          done`, "types:7 ci feat fix"},
	"release in CI": {workflow + `      - run: |
          if git log -1 --format=%s | grep -qE '^(feat|fix)'; then echo release; fi`, ""},
	"notes in CI": {workflow + `      - run: |
          notes=$(git log --format=%s v1..HEAD | grep -E '^(feat|fix)')`, ""},
	"JavaScript": {hook + "node check.js $1\n-- repo/check.js --\n// it's /^(feat|fix|a|b)/\nconst re =\n  /^(revert: )?(feat|fix|dx|ci)(\\((api|ui)\\))?: .+/\nif (!re.test(m)) process.exit(1)", "types:3 ci dx feat fix; scopes:3 api ui"},
	"Python":     {"-- repo/.githooks/commit-msg --\n#!/usr/bin/env python3\nTYPES = [\n 'feat', # 'new'\n 'fix', 'ci', 'docs',\n]\nsys.exit(1)", "types:2 ci docs feat fix"},
	"two lists":  {"-- repo/.githooks/commit-msg --\n#!/usr/bin/env python3\nA = r'^(feat|fix|a|b):'\nB = r'^(feat|fix|c|d):'\nsys.exit(1)", ""},
}

func commitRecords(files *source.Files) []intent.Record {
	found := extract.Facts(files, extract.Options{})
	var records []intent.Record
	for _, record := range found.Records {
		if strings.HasPrefix(string(record.Topic), "commit.") && record.Value != nil {
			records = append(records, record)
		}
	}
	return records
}

func TestRulesOfScripts(t *testing.T) {
	for name, c := range scripts {
		files := sourcetest.Files(t, c.archive)
		var got []string
		for _, record := range commitRecords(files) {
			got = append(got, fmt.Sprintf("%s:%d %s", strings.TrimPrefix(string(record.Topic), "commit."), record.Place.Line, strings.Join(record.Value.Parts(), " ")))
			file, _ := files.Open(record.Place.Path)
			for _, token := range record.Tokens {
				assert.Equal(t, token.Part, file.Text[token.Start:token.End], name)
			}
		}
		assert.Equal(t, c.want, strings.Join(got, "; "), name)
	}
}

func TestGatesJudgeAsUnderBash(t *testing.T) {
	bash := testenv.Need(t, "bash")
	for _, name := range []string{"pattern from variables", "required scope", "basic pattern", "case arms", "array and limit", "limit alone"} {
		world := testenv.NewWorld(t, scripts[name].archive)
		records := commitRecords(sourcetest.Of(t, world))
		require.NotEmpty(t, records, name)
		for _, message := range []string{"fix: a", "wip: a", "perf: a", "feat(ui): A", "ci: a\n\nSigned-off-by: me", "fix: " + strings.Repeat("x", 68)} {
			world.Write("repo/message", message+"\n")
			want := intent.Pass
			if world.Command(bash, ".githooks/commit-msg", "message").Run() != nil {
				want = intent.Refuse
			}
			assert.Equal(t, want, records[0].Gate.Judge(message), "%s: %s", name, message)
		}
	}
}
