package install

import (
	"slices"
	"strconv"
	"strings"

	"twins/internal/facts"
	"twins/internal/syntax/tree"
)

const (
	hookName = "twins"
	stage    = string(facts.PreCommit)
)

// lefthook is a config of lefthook's, which lists a hook's steps as jobs or as commands.
type lefthook struct{ format tree.Format }

var (
	lefthookCommand = snippet{
		keys:  []string{stage, "commands"},
		block: "twins:\n\trun: " + launcher,
		flow:  `"twins": { "run": "` + launcher + `" }`,
		table: "[pre-commit.commands.twins]\nrun = \"" + launcher + "\"\n",
	}
	lefthookJob = snippet{
		keys:  []string{stage, "jobs"},
		block: "- name: twins\n  run: " + launcher,
		flow:  `{ "name": "twins", "run": "` + launcher + `" }`,
		table: "[[pre-commit.jobs]]\nname = \"twins\"\nrun = \"" + launcher + "\"\n",
	}
)

func (l lefthook) add(text string) (string, error) {
	if root, _ := tree.Parse(l.format, text); len(root.Get(lefthookJob.keys...).Items()) > 0 {
		return lefthookJob.add(l.format, text)
	}
	return lefthookCommand.add(l.format, text)
}

func (l lefthook) remove(text string) string {
	isOurs := func(step *tree.Node) bool {
		return bare(step.Get("run").Str()) == Command && (step.Key == hookName || step.Get("name").Str() == hookName)
	}
	return lefthookCommand.remove(l.format, lefthookJob.remove(l.format, text, isOurs), isOurs)
}

// preCommit is a config of pre-commit's or prek's.
type preCommit struct{ format tree.Format }

// The hook runs without matching files, because deleting one can start a difference too.
var preCommitRepo = snippet{
	keys: []string{"repos"},
	block: "- repo: local\n  hooks:\n  \v- id: twins\n  \v  name: twins\n  \v  entry: " + launcherEntry +
		"\n  \v  language: system\n  \v  pass_filenames: false\n  \v  always_run: true\n  \v  stages: [pre-commit]",
	flow: `{ "repo": "local", "hooks": [{ "id": "twins", "name": "twins", "entry": "` + launcherEntry +
		`", "language": "system", "pass_filenames": false, "always_run": true, "stages": ["pre-commit"] }] }`,
	table: "[[repos]]\nrepo = \"local\"\n\n[[repos.hooks]]\nid = \"twins\"\nname = \"twins\"\nentry = \"" + launcherEntry +
		"\"\nlanguage = \"system\"\npass_filenames = false\nalways_run = true\nstages = [\"pre-commit\"]\n",
	needed: 1,
}

func (p preCommit) add(text string) (string, error) { return preCommitRepo.add(p.format, text) }

func (p preCommit) remove(text string) string {
	return preCommitRepo.remove(p.format, text, func(repo *tree.Node) bool {
		hooks := repo.Get("hooks").Items()
		return len(hooks) == 1 && hooks[0].Get("id").Str() == hookName && bare(hooks[0].Get("entry").Str()) == Command
	})
}

// A commandLine is a config that gives each stage one line of shell, which keys lead to.
type commandLine struct {
	format tree.Format
	keys   []string
}

// The check goes first. Before a line with ";" or "||", a mere "&&" would let the rest hide its failure.
var (
	beforeSimple   = launcher + " && "
	beforeCompound = launcher + " || exit $?; "
)

func (c commandLine) snippet() snippet {
	above := c.keys[:len(c.keys)-1]
	return snippet{keys: above, block: stage + ": " + launcher, flow: strconv.Quote(stage) + ": " + strconv.Quote(launcher), needed: len(above)}
}

func (c commandLine) add(text string) (string, error) {
	root, _ := tree.Parse(c.format, text)
	line := root.Get(c.keys...)
	if line == nil {
		return c.snippet().add(c.format, text)
	}
	prefix := beforeSimple
	if strings.ContainsAny(strings.ReplaceAll(line.Str(), "&&", ""), ";&\n") || strings.Contains(line.Str(), "||") {
		prefix = beforeCompound
	}
	at := line.Span.Start
	if strings.IndexAny(text[at:], "\"'`") == 0 {
		at++
	}
	changed := text[:at] + prefix + text[at:]
	if root, _ := tree.Parse(c.format, changed); line.Str() == "" || root.Get(c.keys...).Str() != prefix+line.Str() {
		return "", errUnusual
	}
	return changed, nil
}

func (c commandLine) remove(text string) string {
	root, _ := tree.Parse(c.format, text)
	line := root.Get(c.keys...)
	prefixes := []string{beforeSimple, beforeCompound, bare(beforeSimple), bare(beforeCompound)}
	if i := slices.IndexFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line.Str(), prefix) }); i >= 0 {
		return text[:line.Span.Start] + strings.Replace(text[line.Span.Start:], prefixes[i], "", 1)
	}
	return c.snippet().remove(c.format, text, func(member *tree.Node) bool { return member.Key == stage && bare(member.Str()) == Command })
}
