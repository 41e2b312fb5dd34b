package githooks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// maxLefthookFiles bounds a config with all that it extends.
const maxLefthookFiles = 32

type lefthook struct {
	*facts.HookConfig

	read       []*source.File
	sourceDir  string
	doublestar bool
}

// lefthookNames lists the names of a config in the order in which lefthook tries them.
func lefthookNames(stem string) []string {
	var names []string
	for _, extension := range []string{".yml", ".yaml", ".json", ".jsonc", ".toml"} {
		names = append(names, stem+extension, "."+stem+extension, ".config/"+stem+extension)
	}
	return names
}

func readLefthook(files *source.Files, selected []string, out *facts.Set) {
	if len(selected) == 0 {
		return
	}
	var config *lefthook
	for _, stem := range []string{"lefthook", "lefthook-local"} {
		file, _ := firstConfig(files, selected, "", lefthookNames(stem)...)
		if file == nil {
			continue
		}
		if config == nil {
			config = &lefthook{HookConfig: &facts.HookConfig{Manager: facts.Lefthook, Path: file.Path, Place: file.Top()}, sourceDir: ".lefthook"}
			out.Add(config.HookConfig)
		}
		config.merge(file)
	}
}

// merge adds a file, and then those that it extends, which override it.
func (l *lefthook) merge(file *source.File) {
	if slices.Contains(l.read, file) {
		return
	}
	if len(l.read) >= maxLefthookFiles {
		l.Open = true
		file.Files.Skip(intent.Skip{Path: l.Path, Reason: fmt.Sprintf("extends more than %d files", maxLefthookFiles)})
		return
	}
	l.read = append(l.read, file)
	root := file.Tree()
	l.Open = l.Open || root == nil || root.First("remotes", "remote") != nil
	l.sourceDir = cmp.Or(root.Get("source_dir").Str(), l.sourceDir)
	l.doublestar = l.doublestar || root.Get("glob_matcher").Str() == "doublestar"
	// Groups that are not named after a stage are kept, since "lefthook run" starts them.
	for name, stage := range root.Entries() {
		l.addStage(file, facts.Stage(name), stage)
	}
	for _, name := range root.Get("extends").Strings() {
		if name = source.Join("", name); !file.Files.Exists(name) {
			l.Open = true
		} else if extended, ok := file.Files.Open(name); ok {
			l.merge(extended)
		}
	}
}

func (l *lefthook) addStage(file *source.File, stage facts.Stage, node *tree.Node) {
	shared := facts.GitHook{Manager: facts.Lefthook, Stage: stage, Filter: facts.FileFilter{Doublestar: l.doublestar}}
	shared.Filter.ExcludeGlobs = node.Get("exclude").Strings()
	shared.Filter.Undecided = isUndecided(node)
	for _, command := range node.Get("commands").Entries() {
		l.addEntry(file, shared, command)
	}
	for name, script := range node.Get("scripts").Entries() {
		entry := shared
		entry.File = l.scriptPath(stage, name)
		l.addEntry(file, entry, script)
	}
	for _, job := range node.Get("jobs").Items() {
		l.addEntry(file, shared, job)
	}
	for _, hook := range l.Hooks {
		hook.Off = hook.Off || hook.Stage == stage && node.Get("skip").True()
	}
}

func (l *lefthook) scriptPath(stage facts.Stage, script string) string {
	name, _, _ := strings.Cut(script, " ")
	return source.Join(source.Join(l.sourceDir, string(stage)), name)
}

// addEntry adds a command, a script or a job, or lays it over an earlier one of its name.
func (l *lefthook) addEntry(file *source.File, inherited facts.GitHook, node *tree.Node) {
	hook, outer := &inherited, inherited.Filter
	hook.Name, hook.Place = cmp.Or(node.Key, node.Get("name").Str()), node.Place(file.Path)
	earlier := slices.IndexFunc(l.Hooks, func(other *facts.GitHook) bool {
		return hook.Name != "" && other.Name == hook.Name && other.Stage == hook.Stage && other.Place.Path != file.Path
	})
	if earlier >= 0 {
		hook = l.Hooks[earlier]
	}
	l.apply(file, node, hook)
	// An entry's globs add to those of its group and its stage.
	if globs := node.Get("glob").Strings(); globs != nil {
		hook.Filter.Globs = slices.Concat(outer.Globs, globs)
	}
	if excluded := node.Get("exclude").Strings(); excluded != nil {
		hook.Filter.ExcludeGlobs = slices.Concat(outer.ExcludeGlobs, excluded)
	}
	if group := node.Get("group"); group != nil {
		for _, job := range group.Get("jobs").Items() {
			l.addEntry(file, *hook, job)
		}
	} else if earlier < 0 {
		l.Hooks = append(l.Hooks, hook)
	}
}

func (l *lefthook) apply(file *source.File, node *tree.Node, hook *facts.GitHook) {
	if skip, ok := node.Get("skip").Bool(); ok {
		hook.Off = skip
	}
	if root := node.Get("root"); root != nil {
		hook.Script.Dir = file.TextOf(root).DirFrom("")
		hook.Filter.Root = hook.Script.Dir
	}
	if types := node.Get("file_types").Strings(); types != nil {
		hook.Filter.Types = types
	}
	hook.Filter.Undecided = hook.Filter.Undecided || isUndecided(node)
	if script := node.Get("script"); script.Scalar() {
		hook.File = l.scriptPath(hook.Stage, script.Text)
	}
	hook.Interpreter = cmp.Or(node.Get("runner").Str(), hook.Interpreter)
	if run := node.Get("run"); run.Scalar() {
		hook.Script.Text = fillLefthook(file, file.TextOf(run))
		hook.Place = run.Place(file.Path)
		hook.Filter.Feed = feedOf(run.Text)
	}
}

// isUndecided reports whether it takes more than an ordinary commit's files to tell if a stage or an entry runs.
func isUndecided(node *tree.Node) bool {
	return node.First("files", "only", "exclude_tags") != nil ||
		slices.ContainsFunc(node.Get("skip").Items(), func(condition *tree.Node) bool { return !condition.Scalar() })
}

func feedOf(run string) facts.Feed {
	switch {
	case strings.Contains(run, "{staged_files}") || strings.Contains(run, "{push_files}"):
		return facts.ChangedFiles
	case strings.Contains(run, "{all_files}"):
		return facts.AllFiles
	}
	return facts.NoFiles
}

// fillLefthook turns placeholders into shell. Braces that hold no placeholder stay.
func fillLefthook(file *source.File, run facts.Text) facts.Text {
	var substitutions []facts.Substitution
	for at := range len(run.Value) {
		if run.Value[at] != '{' || strings.HasSuffix(run.Value[:at], "$") {
			continue
		}
		name := facts.LeadingName(run.Value[at+1:])
		if with, ok := placeholder(file, name); ok && strings.HasPrefix(run.Value[at+1+len(name):], "}") {
			substitutions = append(substitutions, facts.Substitution{Start: at, End: at + len(name) + len("{}"), With: with})
		}
	}
	return run.Substitute(substitutions)
}

func placeholder(file *source.File, name string) (facts.Text, bool) {
	switch template := file.Tree().Get("templates", name); {
	case name == "0":
		return facts.Text{Value: "$@"}, true
	case len(name) == 1 && '1' <= name[0] && name[0] <= '9':
		return facts.Text{Value: "$" + name}, true
	case template != nil:
		return file.TextOf(template), true
	default:
		return facts.Unknown(), strings.HasSuffix(name, "files") || name == "cmd" || name == "lefthook_job_name"
	}
}
