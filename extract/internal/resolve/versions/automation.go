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

// automationClaims returns what pipelines, hooks and tasks say.
func automationClaims(found *facts.Set, all projects) []*facts.Claim {
	invocations := facts.All[*facts.Invocation](found)
	ofJob := map[*facts.Job][]*facts.Invocation{}
	for _, call := range invocations {
		for _, job := range call.Jobs {
			ofJob[job] = append(ofJob[job], call)
		}
	}
	var claims []*facts.Claim
	for _, job := range facts.All[*facts.Job](found) {
		if buildsThisRepository(job) {
			claims = append(claims, jobClaims(job, ofJob[job], all)...)
		}
	}
	excuseBesideMatrices(claims)
	var managers []*facts.Claim
	for _, call := range invocations {
		if claim := managerClaim(call, ofJob, all); claim != nil && all.fits(claim) {
			managers = append(managers, claim)
		}
	}
	excuseSingleSteps(managers)
	return distinct(slices.Concat(claims, managers, hookRevisions(found), fetchedTools(invocations, all)))
}

// excuseSingleSteps marks a manager that CI calls only once, to run a script. That works, and is no habit.
func excuseSingleSteps(claims []*facts.Claim) {
	uses := map[normalize.Value]int{}
	for _, claim := range claims {
		uses[claim.Value]++
	}
	for _, claim := range claims {
		if uses[claim.Value] == 1 && claim.Layer == intent.CI && claim.Script != "" {
			claim.ExcuseAs(topics.ScriptsOnly)
		}
	}
}

// distinct drops repeats: a variable, a composite action or a hook of two stages is met many times.
func distinct(claims []*facts.Claim) []*facts.Claim {
	type identity struct {
		place      intent.Place
		dir, value string
		weak       bool
	}
	return xslices.Distinct(claims, func(claim *facts.Claim) identity {
		return identity{claim.Place, claim.Scope.Dir, claim.Value.String(), hasRole(claim, normalize.Tested)}
	})
}

// hookRevisions returns the versions of the tools that pre-commit fetches.
func hookRevisions(found *facts.Set) []*facts.Claim {
	var claims []*facts.Claim
	for _, hook := range found.RemoteHooks() {
		tool := toolchain.OfHookRepo(hook.Repo)
		if tool == nil || !hook.Stage.Known() { // one that only runs on request stops nobody
			continue
		}
		if claim := tool.Pin(hook.Rev); claim != nil {
			claim.Source, claim.Layer, claim.Scope.Dir = facts.FromUse, intent.CommitHook, source.Dir(hook.Place.Path)
			claims = append(claims, claim)
		}
	}
	return claims
}

// managerClaim returns what one command says about the package manager, or nil.
func managerClaim(call *facts.Invocation, ofJob map[*facts.Job][]*facts.Invocation, all projects) *facts.Claim {
	use, dir, ok := managerUse(call)
	if !ok || call.Conditional || call.Optional || all[location{facts.JavaScript, dir}] == nil {
		return nil
	}
	switch {
	case call.Task != nil:
		// "npm run" is how a package's scripts call each other under any manager.
		ok = use.Installs && !isTrial(call.Task.Name, call.Program)
	case len(call.Jobs) > 0:
		ok = slices.ContainsFunc(call.Jobs, func(job *facts.Job) bool {
			hasReason := isTrial(namesOf(job), call.Program) || compilesWith(ofJob[job], call.Program) || use.Installs && installsWithAnother(ofJob[job], call)
			return buildsThisRepository(job) && isStep(call, job) && !hasReason
		})
	default:
		ok = slices.ContainsFunc(call.Hooks, func(hook *facts.GitHook) bool {
			return !hook.Off && (hook.File == call.Place.Path || hook.Place.Path == call.Place.Path)
		})
	}
	claim := use.Claim(call.Program, call.Place, call.Words[0].Place().Span)
	if !ok || claim == nil {
		return nil
	}
	claim.Source, claim.Layer, claim.Scope.Dir = facts.FromUse, call.Layer(), dir
	return claim
}

func managerUse(call *facts.Invocation) (use toolchain.Use, dir string, ok bool) {
	if !toolchain.IsManager(call.Program) {
		return use, "", false
	}
	use, ok = toolchain.UseOf(call.Program, xslices.Map(call.Args(), func(arg facts.Word) string { return arg.Value }))
	return use, source.Join(call.Dir, use.Dir), ok
}

// isStep reports whether a command is written in a step, and not in a script that one starts.
func isStep(call *facts.Invocation, job *facts.Job) bool {
	return slices.ContainsFunc(job.Steps, func(step *facts.Step) bool { return step.Place.Holds(call.Place) })
}

// namesOf returns the names of a job and of its workflow.
func namesOf(job *facts.Job) string { return job.Name + " " + path.Base(job.Place.Path) }

// compilesWith reports whether a job needs a manager for its compiler, and so may as well install with it.
func compilesWith(calls []*facts.Invocation, manager string) bool {
	return manager == "bun" && slices.ContainsFunc(calls, func(call *facts.Invocation) bool {
		return call.Program == manager && call.Has("--compile")
	})
}

func installsWithAnother(calls []*facts.Invocation, call *facts.Invocation) bool {
	return slices.ContainsFunc(calls, func(other *facts.Invocation) bool {
		use, _, ok := managerUse(other)
		return ok && use.Installs && other.Program != call.Program && other.Dir == call.Dir
	})
}

// trialWords name a job or a task that departs from the usual tools on purpose.
var trialWords = []string{
	"msrv", "min", "minimum", "minimal", "mindeps", "oldest", "lowest", "floor", "old", "legacy", "compat", "compatibility", "latest", "newest",
	"next", "canary", "tip", "smoke", "unsupported", "consumer", "downstream", "ecosystem",
}

// isTrial reports whether a name has one of trialWords, or names the tool that is being tried.
func isTrial(name, tool string) bool { return hasWord(name, trialWords...) || hasWord(name, tool) }

func hasWord(name string, words ...string) bool {
	own := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.ContainsFunc(own, func(word string) bool { return slices.Contains(words, word) })
}
