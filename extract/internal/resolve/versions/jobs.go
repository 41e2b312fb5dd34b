package versions

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/tool/toolchain"
	"twins/internal/topics"
	"twins/normalize"
)

// buildsThisRepository reports whether a job that must pass works on the files at hand,
// and not on another repository or an older branch.
func buildsThisRepository(job *facts.Job) bool {
	if job.Optional || job.System != facts.GitHubActions {
		return !job.Optional
	}
	return slices.ContainsFunc(job.Steps, func(step *facts.Step) bool {
		repository, _ := step.Input("repository")
		_, elsewhere := step.Input("path")
		ref, _ := step.Input("ref")
		isOwn := len(repository.Values) == 0 || repository.Open
		return step.Uses == "actions/checkout" && !elsewhere && isOwn &&
			!slices.ContainsFunc(ref.Values, func(name facts.Text) bool {
				return !slices.Contains([]string{"", "main", "master", "develop"}, name.Value)
			})
	})
}

// jobClaims returns the versions that a job sets up, for each project that it works on.
func jobClaims(job *facts.Job, calls []*facts.Invocation, all projects) []*facts.Claim {
	var claims []*facts.Claim
	for _, tool := range toolchain.Tools {
		pins, matrix := setUp(job, tool)
		if tool == toolchain.Python && len(pins) == 0 {
			pins = askedOfUV(calls, job)
			matrix = len(pins) > 1
		}
		if len(pins) == 0 || strings.Contains(strings.ToLower(job.Name), "unsupported") {
			continue
		}
		// npm's trusted publishing, for one, needs a newer Node.js than many a project pins.
		needsOwnRuntime := publishes(job, calls) || isChore(job) || strings.Contains(job.Name, pins[0].Value.String())
		departs := isTrial(namesOf(job), "") || tool.Runtime != nil && needsOwnRuntime
		dirs := workedOn(tool.Ecosystem, calls, all)
		if matrix {
			dirs = withoutWorkspaces(dirs, tool.Ecosystem, all)
		}
		if tool.Linter && len(dirs) == 0 {
			dirs = []string{""}
		}
		for _, dir := range dirs {
			for _, pin := range pins {
				claim := *pin
				claim.Source, claim.Layer, claim.Owner, claim.Scope.Dir = facts.FromUse, intent.CI, intent.Team, dir
				claim.Qualified = buildsManual(job) || onlyFormats(job)
				if claim.Matrix = matrix; matrix || len(pins) > 1 {
					claim.Loosen()
				} else if departs {
					claim.ExcuseAs(topics.TrialJob)
				}
				claims = append(claims, &claim)
			}
		}
	}
	return claims
}

// withoutWorkspaces leaves out a workspace where a job goes on into one of its members: a matrix tests what that member promises.
func withoutWorkspaces(dirs []string, ecosystem facts.Ecosystem, all projects) []string {
	return xslices.Without(dirs, func(dir string) bool {
		return slices.ContainsFunc(dirs, func(other string) bool {
			workspace := all[location{ecosystem, other}].workspace
			return other != dir && workspace != nil && workspace.Dir == dir
		})
	})
}

// setUp returns the pins of a tool in a job's steps or else its image, and whether a matrix gives them.
func setUp(job *facts.Job, tool *toolchain.Tool) (pins []*facts.Claim, matrix bool) {
	installed := false
	for _, step := range job.Steps {
		if !slices.Contains(tool.Actions, step.Uses) {
			continue
		}
		installed = true
		input, given := step.Input(tool.Input)
		if !given && step.Uses == tool.RefAction {
			input.Values = []facts.Text{facts.Implied(step.Version, step.Place)}
		}
		matrix = matrix || input.Matrix && (len(input.Values) > 1 || input.Open)
		for _, value := range input.Values {
			if pin := tool.Used(value); pin != nil && (input.Matrix || !input.Open) {
				pins = append(pins, pin)
			}
		}
	}
	if installed {
		return pins, matrix
	}
	for _, image := range job.Image.Values {
		if pin := toolchain.ImagePin(image); pin != nil && tool.Is(pin) {
			pins = append(pins, pin)
		}
	}
	return pins, job.Image.Matrix
}

// askedOfUV returns the versions of Python that a job's own steps have uv install or run.
func askedOfUV(calls []*facts.Invocation, job *facts.Job) []*facts.Claim {
	var pins []*facts.Claim
	for _, call := range calls {
		if call.Program != "uv" || call.Has("tool", "--no-project") || !isStep(call, job) {
			continue
		}
		versions := call.Flag("--python")
		if args := call.Args(); len(args) > 2 && args[0].Value == "python" && call.Has("install", "pin") {
			versions = args[2:]
		}
		for _, version := range versions {
			pin := toolchain.Python.Pin(version.Text)
			if pin != nil && !slices.ContainsFunc(pins, func(known *facts.Claim) bool { return !differ(known, pin) }) {
				pins = append(pins, pin)
			}
		}
	}
	return pins
}

// excuseBesideMatrices lets a project that is tested on many versions run its other jobs on any of them.
func excuseBesideMatrices(claims []*facts.Claim) {
	matrices := xslices.Filter(claims, func(claim *facts.Claim) bool { return claim.Matrix })
	for _, claim := range claims {
		if hasRole(claim, normalize.Pinned) && slices.ContainsFunc(matrices, func(leg *facts.Claim) bool { return ruleOf(leg) == ruleOf(claim) }) {
			claim.ExcuseAs(topics.BesideMatrix)
		}
	}
}

var (
	publishingActions  = []string{"changesets/action", "js-devtools/npm-publish", "pypa/gh-action-pypi-publish", "cycjimmy/semantic-release-action"}
	publishingPrograms = []string{"semantic-release", "release-it", "twine"}
)

// isChore reports whether a job only runs by the clock or by hand, and so judges no change.
func isChore(job *facts.Job) bool {
	return slices.Contains(job.Events, "schedule") &&
		!slices.ContainsFunc(job.Events, func(event string) bool { return event != "schedule" && event != "workflow_dispatch" })
}

// manualWords name a job or a workflow that builds what is shown about the product.
var manualWords = []string{"docs", "doc", "documentation", "pages", "mkdocs", "website", "storybook", "chromatic"}

func buildsManual(job *facts.Job) bool {
	return hasWord(namesOf(job), manualWords...)
}

var formattingWords = []string{"format", "formatting", "fmt", "autoformat", "autofix", "prettier"}

// onlyFormats reports whether a job needs a runtime just to tidy the files, which comes out the same on any version.
func onlyFormats(job *facts.Job) bool {
	return hasWord(namesOf(job), formattingWords...) && !hasWord(job.Name, "test", "tests", "build")
}

func publishes(job *facts.Job, calls []*facts.Invocation) bool {
	return strings.Contains(strings.ToLower(job.Name+path.Base(job.Place.Path)), "publish") ||
		slices.ContainsFunc(job.Steps, func(step *facts.Step) bool { return slices.Contains(publishingActions, step.Uses) }) ||
		slices.ContainsFunc(calls, func(call *facts.Invocation) bool {
			return slices.Contains(publishingPrograms, call.Program) || call.Has("publish")
		})
}

// workedOn returns the folders of the projects that commands install, build or test.
// A job that only borrows a runtime to start some tool works on none.
func workedOn(ecosystem facts.Ecosystem, calls []*facts.Invocation, all projects) []string {
	var dirs []string
	for _, call := range calls {
		dir, works := workingDir(ecosystem, call)
		if !works || strings.HasPrefix(dir, facts.UnknownDir) || strings.HasPrefix(dir, "..") || source.IsAbs(dir) || source.Foreign(dir) {
			continue
		}
		if p := all.around(ecosystem, dir); p != nil && (p.Dir == dir || ecosystem == facts.Go) {
			dirs = append(dirs, p.Dir)
		}
	}
	return xslices.Set(dirs)
}

func workingDir(ecosystem facts.Ecosystem, call *facts.Invocation) (string, bool) {
	switch ecosystem {
	case facts.JavaScript:
		_, dir, ok := managerUse(call)
		return dir, ok
	case facts.Go:
		return call.Dir, call.Program == "go" && call.Has("build", "test", "vet", "generate", "mod")
	case facts.Python:
	default:
		return call.Dir, toolchain.Builds(ecosystem, call)
	}
	switch call.Program {
	case "uv", "poetry", "pdm", "pipenv", "hatch":
		if !call.Has("pip") {
			return call.Dir, call.Has("sync", "install", "run") && !call.Has("tool", "python", "--no-project", "--script", "--directory", "--project")
		}
	case "pytest", "tox", "nox":
		return call.Dir, true
	}
	if !call.Has("install") || !strings.HasPrefix(call.Program, "pip") && !call.Has("pip") {
		return "", false
	}
	for _, operand := range call.Operands() {
		if target, _, _ := strings.Cut(operand, "["); target == "." || strings.HasPrefix(target, "./") && path.Ext(target) == "" {
			return source.Join(call.Dir, target), true
		} else if path.Base(target) == "requirements.txt" {
			return source.Dir(source.Join(call.Dir, target)), true
		}
	}
	return "", false
}
