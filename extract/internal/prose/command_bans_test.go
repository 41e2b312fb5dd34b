package prose

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/facts"
	"twins/internal/syntax/markup"
)

func TestCommandBans(t *testing.T) {
	for text, want := range map[string]string{
		"Never use `npm` or `yarn`.":                            "npm: forbid, yarn: forbid",
		"- **NEVER** force-push.":                               "git push --force: forbid",
		"Never force-push to main.":                             "git push --force: forbid (narrow)",
		"Do not run `git push` unless asked.":                   "git push: ask",
		"Never commit unless asked; never force-push.":          "git push --force: forbid",
		"Never commit with `--no-verify`.":                      "git commit --no-verify: forbid",
		"Never edit files with `sed`.":                          "sed: forbid (narrow)",
		"Use `uv`, not `pip`.":                                  "pip: forbid",
		"Never run `cargo update`. Use `cargo update -p NAME`.": "cargo update: forbid (narrow)",
		"While a build runs, never run `make clean`.":           "make clean: forbid (narrow)",
		"## Forbidden\n\n- `git stash`\n- `rm -rf <dir>`":       "git stash: forbid, rm -rf: forbid",
		"| Don't | Do |\n|-|-|\n| `npm test` | `make test` |":   "npm test: forbid",
		"Verwende niemals `git rebase`.":                        "git rebase: forbid",
		"`git rebase` ist verboten.":                            "git rebase: forbid",
		"`git rebase` は禁止":                                      "git rebase: forbid",
		"Use trash, not rm.":                                    "rm: forbid",
		"Nutze trash, nicht rm.":                                "rm: forbid",
		"Never use rm -rf.":                                     "rm -rf: forbid",
		"Never run git push --force.":                           "git push --force: forbid",
		"NEVER use --no-verify.":                                "git commit --no-verify: forbid",
		"No force pushes.":                                      "git push --force: forbid",
		"No force push is needed.":                              "git push --force: forbid (narrow)",
		"`trash` statt `rm` verwenden.":                         "rm: forbid (narrow)",
		"Hooks werden nie umgangen: kein `--no-verify`.":        "git commit --no-verify: forbid",
		"Kein Force-Push.":                                      "git push --force: forbid",
		"Never skip the pre-commit hooks.":                      "git commit --no-verify: forbid",
		"`git rebase` must never be used.":                      "git rebase: forbid",
		"Führe niemals `git rebase` aus.":                       "git rebase: forbid",
		"Never use `--force` with `git push`.":                  "git push: forbid (narrow)",
		"## Production\n\nNever run `make reset`.":              "make reset: forbid (narrow)",
		"Never use `pip` instead of `uv`.":                      "pip: forbid (narrow)",
		"❌ Use `pip` instead of `uv`":                           "pip: forbid (narrow)",
		"## Don't\n\n- Use `npm` instead of `pnpm`":             "npm: forbid (narrow)",
		"Never run rm -rf ~ or the like.":                       "",
		"Never use git rm.":                                     "",
		"Never use --rm.":                                       "",
		"Never run git push --force-with-lease.":                "",
		"Don't forget to run `make lint`.":                      "",
		"Do not edit it; regenerate it with `make docs`.":       "",
		"The workers never call `git fetch`.":                   "",
		"## Do's and don'ts\n\n- `make lint`":                   "",
		"## Never skip these\n\n- `make lint`":                  "",
		"Never commit without running:\n\n- `make lint`":        "",
	} {
		var got []string
		doc := &document{Document: &facts.Document{Role: facts.AgentRules, Markup: markup.New(text+"\n", markup.Markdown)}}
		for p := range doc.Markup.Passages() {
			for _, rule := range commandBansIn(doc, p) {
				got = append(got, rule.String()+map[bool]string{true: " (narrow)"}[rule.Narrow])
			}
		}
		assert.Equal(t, want, strings.Join(got, ", "), text)
	}
}
