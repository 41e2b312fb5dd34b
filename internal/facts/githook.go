package facts

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// A Stage is the name of a git hook, such as "pre-commit".
type Stage string

// The stages that can stop a commit or a push.
const (
	PreCommit      Stage = "pre-commit"
	PreMergeCommit Stage = "pre-merge-commit"
	CommitMsg      Stage = "commit-msg"
	PrePush        Stage = "pre-push"
)

// Stages lists the hooks that git has on the developer's side.
var Stages = []Stage{
	PreCommit, PreMergeCommit, "prepare-commit-msg", CommitMsg, "post-commit", PrePush, "pre-rebase",
	"post-checkout", "post-merge", "post-rewrite", "pre-auto-gc", "applypatch-msg", "pre-applypatch", "post-applypatch",
}

// Known reports whether git runs hooks of this name.
func (s Stage) Known() bool { return slices.Contains(Stages, s) }

// CanRefuse reports whether hooks of the stage are there to refuse something.
func (s Stage) CanRefuse() bool {
	return s == PreCommit || s == PreMergeCommit || s == CommitMsg || s == PrePush
}

// Layer returns the layer of the stage's hooks.
func (s Stage) Layer() intent.Layer {
	if s == PrePush {
		return intent.PushHook
	}
	return intent.CommitHook
}

// A HookManager is a way of having git run hooks.
type HookManager string

// The managers.
const (
	// PlainGit stands for scripts named after their stage, in a folder such as .githooks or .git/hooks.
	PlainGit HookManager = "git"
	// GitConfig stands for hook.NAME.command.
	GitConfig HookManager = "git config"
	// Husky4 stands for husky's config up to version 4, and Husky for the .husky folder of later ones.
	Husky4   HookManager = "husky 4"
	Husky    HookManager = "husky"
	Lefthook HookManager = "lefthook"
	// PreCommitFramework stands for pre-commit and for prek, which reads the same config.
	PreCommitFramework HookManager = "pre-commit"
	SimpleGitHooks     HookManager = "simple-git-hooks"
)

// A HookConfig is the hooks that one file or folder gives to one manager.
type HookConfig struct {
	Manager HookManager
	// Path is the main config file, or the folder of scripts.
	Path  string
	Place intent.Place
	// InstallStages are the stages that pre-commit installs unless it is told otherwise.
	InstallStages []Stage
	// Open is set where there may be more hooks than those listed.
	Open bool
	// Governs tells the hooks of this repository from those that it only ships. Resolve fills it in.
	Governs bool
	Hooks   []*GitHook
}

func (*HookConfig) isFact() {}

// A GitHook is one entry of a hook manager at one stage, or one hook script.
type GitHook struct {
	Manager HookManager
	Stage   Stage
	Name    string
	Place   intent.Place
	// Script is what the entry runs, unless File or Repo is set.
	Script Script
	// File is the script that is the hook. Interpreter starts it, if its first line does not decide.
	File, Interpreter string
	// Repo is the repository that defines a pre-commit hook, whose id is Name and whose version is Rev.
	Repo string
	Rev  Text
	// Args are the arguments that the config gives to a hook from Repo.
	Args []Text
	// Demands is the Python pattern that an entry without a program wants each file to start with.
	Demands Text
	// Provided is set where the manager supplies the entry's program.
	Provided bool
	// Assumed is set where the stage is a guess: a pre-commit entry names none, or a script is merely named like it.
	Assumed bool
	// AnyStage is set where nothing in the config binds the entry to a stage, so that it also runs at the other installed ones.
	AnyStage bool
	// Off is set where the config switches the entry off.
	Off    bool
	Filter FileFilter

	// Calls are the commands of the hook's own script. Resolve fills them in.
	Calls []*Invocation
	// Faults are the reasons why the hook does not do its job. Resolve fills them in.
	Faults []intent.Fault
}

// Live reports whether the hook is switched on and has no fault that kills it.
func (h *GitHook) Live() bool { return !h.Off && !anyDead(h.Faults) }

// Works reports whether the hook runs in a clone that has been set up.
func (h *GitHook) Works() bool { return !h.Off && !topics.DeadInEveryClone(h.Faults) }

// Implicit returns the command that a hook from another repository stands for.
func (h *GitHook) Implicit(command string) *Invocation {
	call := Implicit(command, h.Place, h.Args...)
	dir, _ := path.Split(h.Place.Path)
	call.Dir, call.Hooks = strings.TrimSuffix(dir, "/"), []*GitHook{h}
	return call
}

// GitHooks returns the hooks of all managers.
func (s *Set) GitHooks() []*GitHook {
	var hooks []*GitHook
	for _, config := range All[*HookConfig](s) {
		hooks = append(hooks, config.Hooks...)
	}
	return hooks
}

// RemoteHooks returns the hooks that pre-commit fetches from other repositories, and that are switched on.
func (s *Set) RemoteHooks() []*GitHook {
	return xslices.Filter(s.GitHooks(), func(hook *GitHook) bool { return hook.Repo != "" && !hook.Off })
}

// A FileFilter says for which changed files an entry runs. The zero filter lets every change through.
type FileFilter struct {
	// Root limits the files to a folder.
	Root string
	// A file must fit one of Globs and none of ExcludeGlobs. Unless Doublestar is set, "*" also crosses folders.
	Globs, ExcludeGlobs []string
	Doublestar          bool
	// A file must hold a match of each of Patterns and of none of ExcludePatterns, which are regular expressions.
	Patterns, ExcludePatterns []string
	// A file must have all of Types, one of AnyTypes and none of ExcludeTypes, which are the manager's own tags.
	Types, AnyTypes, ExcludeTypes []string
	// Always is set where the entry also runs without any such file.
	Always bool
	// OwnPattern is set where the entry has a pattern of its own, which replaces that of its manifest.
	OwnPattern bool
	// Feed says which files the entry's command line asks for.
	Feed Feed
	// Undecided is set where a command or the branch has a say too.
	Undecided bool
}

// A Feed is a list of files that lefthook puts into a command line.
type Feed int

// The feeds.
const (
	NoFiles Feed = iota
	ChangedFiles
	AllFiles
)

// A HookStub is a file in the folder where git looks for the hooks of this clone.
type HookStub struct {
	Stage Stage
	Path  string
	// Manager is the one that wrote the file, or PlainGit.
	Manager    HookManager
	Executable bool
	Text       string
}

func (*HookStub) isFact() {}
