package githooks

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/tree"
)

// messageHooks are well-known hooks whose manifest binds them to commit-msg.
var messageHooks = []string{"conventional-pre-commit", "commitizen", "gitlint", "committed", "conventional-commit-check"}

func readPreCommit(file *source.File, out *facts.Set) {
	root := file.Tree()
	config := &facts.HookConfig{Manager: facts.PreCommitFramework, Path: file.Path, Place: file.Top(), Open: root == nil}
	config.InstallStages = stagesOf(root.Get("default_install_hook_types"))
	if len(config.InstallStages) == 0 {
		config.InstallStages = []facts.Stage{facts.PreCommit}
	}
	for _, repo := range root.Get("repos").Items() {
		for _, node := range repo.Get("hooks").Items() {
			entry := preCommitEntry(file, repo, node)
			stages := stagesOf(node.Get("stages"))
			if len(stages) == 0 {
				stages, entry.Assumed = impliedStages(entry, root)
				entry.AnyStage = entry.Assumed && root.Get("default_stages") == nil
			}
			for _, stage := range stages {
				hook := entry
				hook.Stage = stage
				config.Hooks = append(config.Hooks, &hook)
			}
		}
	}
	out.Add(config)
}

// impliedStages returns the stages of an entry that names none. Where nothing does, the entry runs at every stage.
func impliedStages(entry facts.GitHook, root *tree.Node) (stages []facts.Stage, assumed bool) {
	if entry.Repo != "" && slices.Contains(messageHooks, entry.Name) {
		return []facts.Stage{facts.CommitMsg}, false
	}
	if stages = stagesOf(root.Get("default_stages")); len(stages) > 0 {
		return stages, entry.Repo != ""
	}
	return []facts.Stage{facts.PreCommit}, true
}

func stagesOf(list *tree.Node) []facts.Stage {
	var stages []facts.Stage
	for _, name := range list.Strings() {
		if name == "commit" || name == "push" || name == "merge-commit" {
			name = "pre-" + name
		}
		stages = append(stages, facts.Stage(name))
	}
	return stages
}

func preCommitEntry(file *source.File, repo, node *tree.Node) facts.GitHook {
	root := file.Tree()
	entry := facts.GitHook{
		Manager: facts.PreCommitFramework, Name: node.Get("id").Str(), Place: node.Place(file.Path),
		Filter: facts.FileFilter{
			Patterns:        slices.Concat(root.Get("files").Strings(), node.Get("files").Strings()),
			ExcludePatterns: slices.Concat(root.Get("exclude").Strings(), node.Get("exclude").Strings()),
			Types:           node.Get("types").Strings(),
			AnyTypes:        node.Get("types_or").Strings(),
			ExcludeTypes:    node.Get("exclude_types").Strings(),
			Always:          node.Get("always_run").True(),
			OwnPattern:      node.Get("files") != nil,
		},
	}
	args := xslices.Map(node.Get("args").Items(), file.TextOf)
	if address := repo.Get("repo").Str(); address != "local" {
		entry.Repo, entry.Rev, entry.Args, entry.Provided = address, file.TextOf(repo.Get("rev")), args, true
		return entry
	}
	switch node.Get("language").Str() {
	case "pygrep":
		entry.Provided, entry.Demands = true, demandOf(file.TextOf(node.Get("entry")).TrimSpace(), node.Get("args").Strings())
		return entry
	case "fail", "docker", "docker_image":
		entry.Provided = true
		return entry
	case "system", "script", "unsupported", "unsupported_script":
	default:
		entry.Provided = true
	}
	entry.Script = facts.Script{Text: withArguments(file.TextOf(node.Get("entry")).TrimSpace(), args)}
	if file.Dir() != "" {
		// pre-commit runs such a config from the top, and prek from its folder.
		entry.Script.Dir = facts.UnknownDir
	}
	return entry
}

// demandOf returns what a pygrep entry wants a file to start with. Pygrep fails where its pattern
// matches, so a demand takes either --negate or a negative look-ahead.
func demandOf(pattern facts.Text, args []string) facts.Text {
	for _, anchor := range []string{"^", `\A`} {
		rest, anchored := strings.CutPrefix(pattern.Value, anchor)
		inner, negated := strings.CutPrefix(strings.TrimRight(rest, ".*+$"), "(?!")
		switch {
		case !anchored || negated == slices.Contains(args, "--negate"):
		case !negated:
			return pattern
		case strings.HasSuffix(inner, ")"):
			start := len(anchor + "(?!")
			return pattern.Slice(start, start+len(inner)-1)
		}
	}
	return facts.Text{}
}

// withArguments appends words to a command line, each in quotes.
func withArguments(command facts.Text, args []facts.Text) facts.Text {
	var tail []facts.Substitution
	end := len(command.Value)
	for _, arg := range args {
		quote := "'"
		if strings.Contains(arg.Value, quote) {
			quote = `"`
		}
		for _, part := range []facts.Text{{Value: " " + quote}, arg, {Value: quote}} {
			tail = append(tail, facts.Substitution{Start: end, End: end, With: part})
		}
	}
	return command.Substitute(tail)
}
