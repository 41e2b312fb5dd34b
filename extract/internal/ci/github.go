package ci

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
	"twins/internal/syntax/tree"
)

// A frame is what holds for the steps of one job or one composite action.
type frame struct {
	job     *facts.Job
	file    *source.File
	context context
	// defaults are the "defaults.run" mappings, the innermost first.
	defaults []*tree.Node
	// caller is the step that uses the action.
	caller facts.Step
	depth  int
	// onUnix is set where the job is known to run on Linux or macOS. The default shell of Windows is another.
	onUnix bool
}

func readWorkflow(file *source.File, out *facts.Set) {
	workflow := file.Tree()
	events := workflow.Get("on").Strings()
	for event := range workflow.Get("on").Entries() {
		events = append(events, event)
	}
	var branches []facts.Text
	for _, event := range []string{"push", "pull_request", "pull_request_target"} {
		for _, branch := range workflow.Get("on", event, "branches").OneOrMany() {
			branches = append(branches, file.TextOf(branch))
		}
	}
	shared := context{"github.workspace": {Values: []facts.Text{{Value: "."}}}}.with("env.", file, workflow.Get("env"))
	for name, node := range workflow.Get("jobs").Entries() {
		if neverRuns(node) {
			continue
		}
		job := &facts.Job{
			System: facts.GitHubActions, Name: name, Place: node.Place(file.Path), Events: events, Optional: mayFail(node),
			Title: cmp.Or(node.Get("name").Str(), name), Needs: node.Get("needs").Strings(), If: node.Get("if").Str(), Branches: branches,
		}
		f := frame{
			job: job, file: file,
			context:  shared.withMatrix(file, node.Get("strategy", "matrix")).with("env.", file, node.Get("env")),
			defaults: []*tree.Node{node.Get("defaults", "run"), workflow.Get("defaults", "run")},
		}
		f.onUnix = slices.ContainsFunc(node.Get("runs-on").OneOrMany(), func(label *tree.Node) bool {
			return slices.ContainsFunc(f.context.input(file, label).Values, func(runner facts.Text) bool {
				return xstrings.Mentions(strings.ToLower(runner.Value), "ubuntu", "linux", "macos")
			})
		})
		job.Image = f.context.input(file, tree.ScalarOr(node.Get("container"), "image"))
		if node.Get("uses") != nil {
			f.addStep(node)
		}
		for _, step := range node.Get("steps").Items() {
			f.addStep(step)
		}
		out.Add(job)
	}
}

func neverRuns(node *tree.Node) bool {
	return strings.Trim(node.Get("if").Str(), "${} ") == "false"
}

func mayFail(node *tree.Node) bool {
	setting := node.Get("continue-on-error")
	return setting != nil && !setting.False()
}

func (f frame) addStep(node *tree.Node) {
	if neverRuns(node) || len(f.job.Steps) >= maxSteps {
		return
	}
	f.context = f.context.with("env.", f.file, node.Get("env"))
	uses, version, _ := strings.Cut(node.Get("uses").Str(), "@")
	step := &facts.Step{
		Place: node.Place(f.file.Path), Uses: strings.ToLower(uses), Version: version, Dir: f.dir(node),
		Optional:    f.caller.Optional || mayFail(node),
		Conditional: f.caller.Conditional || node.Get("if") != nil,
	}
	// Only a shell that is named "bash" gets pipefail. The default is "bash -e", and a command line is taken as it is.
	named := f.setting(node, "shell").Str()
	isOwnShell := strings.HasPrefix(named, "bash -") || strings.HasPrefix(named, "sh -")
	_, hasOptions := f.context["env.SHELLOPTS"]
	step.LosesPipes = !hasOptions && (named == "" && f.onUnix || named == "sh" || isOwnShell && !strings.Contains(named, "pipefail"))
	for _, input := range node.Get("with").Entries() {
		step.With = append(step.With, f.context.input(f.file, input))
	}
	if run := node.Get("run"); run.Scalar() && takesCommands(f.setting(node, "shell").Str()) {
		variants, _ := f.context.expand(f.file.TextOf(run))
		for _, variant := range variants {
			script := facts.Script{Text: f.context.withEnvironment(variant), Dir: step.Dir, Optional: step.Optional || f.job.Optional}
			step.Run = append(step.Run, script)
		}
	}
	f.job.Steps = append(f.job.Steps, step)
	if strings.HasPrefix(uses, "./") && f.depth < maxDepth {
		f.addAction(source.Join("", uses), step)
	}
}

// takesCommands tells shells, PowerShell among them, from the languages that a step can also be written in.
func takesCommands(setting string) bool {
	program, _, _ := strings.Cut(setting, " ")
	return program == "" || shell.IsShell(program) || program == "pwsh" || program == "powershell" || program == "cmd"
}

func (f frame) setting(step *tree.Node, key string) *tree.Node {
	value := step.Get(key)
	for _, defaults := range f.defaults {
		if value == nil {
			value = defaults.Get(key)
		}
	}
	return value
}

func (f frame) dir(step *tree.Node) string {
	setting := f.setting(step, "working-directory")
	if setting == nil {
		return ""
	}
	if dir := f.context.input(f.file, setting); len(dir.Values) == 1 && !dir.Open {
		return dir.Values[0].DirFrom("")
	}
	return facts.UnknownDir
}

// addAction adds the steps of a composite action, with its inputs bound to what the caller gives.
func (f frame) addAction(dir string, caller *facts.Step) {
	file, ok := openExisting(f.file.Files, source.Join(dir, "action.yml"))
	if !ok {
		if file, ok = openExisting(f.file.Files, source.Join(dir, "action.yaml")); !ok {
			return
		}
	}
	action := file.Tree()
	inner := frame{job: f.job, file: file, context: maps.Clone(f.context), caller: *caller, depth: f.depth + 1}
	for name, declared := range action.Get("inputs").Entries() {
		input, given := caller.Input(name)
		if !given {
			input = f.context.input(file, declared.Get("default"))
		}
		inner.context["inputs."+name] = input
	}
	for _, step := range action.Get("runs", "steps").Items() {
		inner.addStep(step)
	}
}
