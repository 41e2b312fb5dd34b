package candidates

import (
	"cmp"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/llm"
	"twins/normalize"
)

// plumbing is what hook scripts run on the way to their job.
const plumbing = " . : [ cd dirname echo exit export false printf read set shift source test true "

func hooks(files *source.Files, found *facts.Set) []llm.Passage {
	var passages []llm.Passage
	for _, hook := range facts.All[*facts.AgentHook](found) {
		if hook.Live() && !hook.Settings.Occasional {
			context := strings.TrimSpace("a command that runs by itself at the agent's event " + hook.Event.Value + " " + hook.Matcher.Value)
			passages = append(passages, passageAt(files, hook.Command.Place(), intent.AgentGuard, normalize.Scope{}, context))
		}
	}
	for _, config := range facts.All[*facts.HookConfig](found) {
		for _, hook := range config.Hooks {
			if !hook.Live() {
				continue
			}
			for _, place := range stepsOf(hook) {
				context := "a step of the git hook " + string(hook.Stage)
				passages = append(passages, passageAt(files, place, hook.Stage.Layer(), normalize.Scope{}, context))
			}
		}
	}
	return passages
}

func stepsOf(hook *facts.GitHook) []intent.Place {
	if hook.Repo != "" {
		return []intent.Place{hook.Place}
	}
	var places []intent.Place
	for _, call := range hook.Calls {
		if call.Launcher == nil && !strings.Contains(plumbing, " "+cmp.Or(call.Program, ":")+" ") {
			places = append(places, call.Place)
		}
	}
	return places
}

// ruleLists says where configs keep settings whose names say what they demand. In a path, "*" is any member.
// Only these are read, since the rest of a config is wiring and may be private.
var ruleLists = []struct {
	files, paths string
}{
	{"**/.eslintrc **/.eslintrc.*", "rules/*"},
	{"**/eslint.config.*", "*/rules/*"},
	{"**/.oxlintrc.json **/.stylelintrc **/.stylelintrc.* **/stylelint.config.*", "rules/*"},
	{"**/biome.json **/biome.jsonc", "linter/rules/*/*"},
	{"**/tsconfig.json", "compilerOptions/strict compilerOptions/allowJs compilerOptions/noImplicitAny compilerOptions/noUnusedLocals"},
	{"**/.golangci.yml **/.golangci.yaml", "linters/enable/*"},
	{"**/.npmrc", "package-lock save-exact save-prefix ignore-scripts engine-strict"},
	{"renovate.json renovate.json5 .github/renovate.json .github/renovate.json5", "automerge rangeStrategy"},
	{".github/settings.yml", "repository/allow_squash_merge repository/allow_merge_commit repository/allow_rebase_merge " +
		"repository/delete_branch_on_merge"},
	{".claude/settings.json", "includeCoAuthoredBy attribution language"},
}

func settings(files *source.Files) []llm.Passage {
	var passages []llm.Passage
	for _, list := range ruleLists {
		for _, name := range files.Select(strings.Fields(list.files)...) {
			file, ok := files.Open(name)
			if !ok {
				continue
			}
			root := treeOf(file)
			for path := range strings.FieldsSeq(list.paths) {
				for _, node := range nodesAt(root, strings.Split(path, "/")) {
					context := file.Name() + ": " + strings.ReplaceAll(strings.Trim(path, "*/"), "/", ".")
					passages = append(passages, passageAt(files, file.Place(node.Statement), intent.Config, file.Scope(), context))
				}
			}
		}
	}
	return passages
}

func treeOf(file *source.File) *tree.Node {
	if file.Name() == ".npmrc" {
		return file.TreeAs(tree.EditorConfig)
	}
	return file.Tree()
}

func nodesAt(node *tree.Node, path []string) []*tree.Node {
	switch {
	case node == nil || node.Imported:
		return nil
	case len(path) == 0:
		return []*tree.Node{node}
	case path[0] != "*":
		return nodesAt(node.Get(path[0]), path[1:])
	}
	var below [][]*tree.Node
	for _, child := range node.Children {
		below = append(below, nodesAt(child, path[1:]))
	}
	return slices.Concat(below...)
}
