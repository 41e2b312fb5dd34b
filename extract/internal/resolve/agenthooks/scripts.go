package agenthooks

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
)

// maxForwards bounds a chain of wrappers.
const maxForwards = 3

// scriptFlaws returns the reasons why a hook's scripts cannot start.
func (r *review) scriptFlaws(hook *facts.AgentHook) []flaw {
	var flaws []flaw
	// A command line without a test or a fallback means to reach all that it names.
	chooses := xstrings.Mentions(hook.Command.Value, "[ ", "test ", "if ", "case ", "command -v", "which ", "||")
	for _, script := range hook.Scripts {
		if script.Optional && chooses {
			continue
		}
		place := hook.Place
		for range maxForwards {
			if f, ok := r.startFlaw(hook, script, place); ok {
				f.partial = len(hook.Scripts) > 1
				flaws = append(flaws, f)
				break
			}
			var forwards bool
			if script, place, forwards = r.forwardedTo(hook, script); !forwards {
				break
			}
		}
	}
	return flaws
}

// startFlaw says why a script that is named at place cannot start.
func (r *review) startFlaw(hook *facts.AgentHook, script facts.HookScript, place intent.Place) (flaw, bool) {
	usersHook, usersScript := source.InHome(hook.Settings.Path), source.InHome(script.Path)
	if usersHook && !usersScript {
		return flaw{}, false // the user's hook looks into whichever project is open
	}
	f := flaw{status: 126, local: usersScript && !usersHook || r.topicOf(hook.Settings, "") != "", Reason: intent.Reason{Place: place}}
	info, exists := r.files.Stat(script.Path)
	switch {
	case !exists && r.isLost(hook, script):
		f.Cause, f.Text, f.help = "no-script "+path.Base(script.Path), script.Path+" does not exist", "restore the script, or remove the hook"
		if f.status = missingStatus(script); hook.Args != nil && strings.HasPrefix(script.Path, "$") {
			f.help = "put the variable's name in braces: with `args`, no shell fills it in"
		}
	case exists && !info.Dir && !info.Executable && script.Interpreter == "" && r.needsRunBit(script.Path):
		f.Cause, f.Text, f.help = "no-run-bit "+path.Base(script.Path), script.Path+" is started directly and has no run bit", "chmod +x "+script.Path
	case exists && script.Interpreter == "" && launch.NamesNoInterpreter(r.files, script.Path):
		f.Cause, f.Text = "crlf "+path.Base(script.Path), script.Path+" has a carriage return after its #! line, so its interpreter is not found"
		f.help = "save it with LF line ends, and keep them with `eol=lf` in .gitattributes"
	default:
		crash, ok := r.loadFlaw(script)
		crash.local, crash.status = f.local, 1
		return crash, ok
	}
	return f, true
}

// missingStatus returns the status with which a script that does not exist is not run.
func missingStatus(script facts.HookScript) shell.Status {
	switch {
	case script.Interpreter == "" || script.Interpreter == "bash":
		return 127
	case strings.HasPrefix(script.Interpreter, "python"):
		return 2
	case script.Interpreter == "node":
		return 1
	}
	return shell.Failure
}

func (r *review) isLost(hook *facts.AgentHook, script facts.HookScript) bool {
	settings := hook.Settings
	elsewhere := script.Guessed && !strings.Contains(hook.Command.Value, r.files.Git().Path(script.Path))
	if elsewhere || !r.files.Missing(script.Path) {
		return false
	}
	// Settings further down may be a copy for another place: the home directory, or the top of a project.
	if settings.Dir != "" && !strings.HasPrefix(script.Path, source.Dir(settings.Path)+"/") {
		return false
	}
	if settings.Plugin != "" && !strings.Contains(hook.Command.Value, "PLUGIN_ROOT") {
		return false
	}
	// Windows' shells read these paths in their own way.
	if strings.Contains(script.Path, "%") || xstrings.Mentions(hook.Command.Value, `\hooks\`, `\scripts\`, `.claude\`, `.\`) {
		return false
	}
	// A script is often compiled from the TypeScript beside it.
	if bare, isJS := strings.CutSuffix(script.Path, ".js"); isJS && r.files.Exists(bare+".ts") {
		return false
	}
	// Early versions of Cursor count a hook's path from their own folder.
	if settings.Agent == agents.Cursor && r.files.Exists(source.Join(source.Dir(settings.Path), script.Path)) {
		return false
	}
	return !r.files.Generated(script.Path, "")
}

func (r *review) needsRunBit(name string) bool {
	if slices.Contains([]string{".cmd", ".bat", ".ps1", ".exe"}, path.Ext(name)) {
		return false
	}
	return !slices.ContainsFunc(r.hooks, func(hook *facts.AgentHook) bool { return strings.Contains(hook.Command.Value, "chmod") })
}

// forwardedTo returns the script to which a wrapper hands over in the end, and where it does.
func (r *review) forwardedTo(hook *facts.AgentHook, wrapper facts.HookScript) (next facts.HookScript, place intent.Place, ok bool) {
	text := r.files.Text(wrapper.Path)
	if !shell.IsShell(wrapper.Interpreter) && !shell.IsShell(shell.Interpreter(text)) || !endsInPath(text) {
		return next, place, false
	}
	start, started := launch.StartOf(r.files, hook)
	script, err := shell.Parse(wrapper.Path, text)
	if !started || err != nil {
		return next, place, false
	}
	start.Input.OpenEnv, start.Input.Args = true, []string{shell.Hole}
	for _, call := range slices.Backward(r.files.Shell().List(script, start.Input).Calls) {
		if call.Uncalled || call.Words[0] == "exit" {
			continue
		}
		word, interpreter := launch.ScriptWord(call.Words)
		name, resolved := shell.Resolve(call.Dir, word)
		tested := call.Conditional() || slices.ContainsFunc(call.Guards, func(guard shell.Text) bool {
			return !guard.Known() || strings.Contains(string(guard), "/")
		})
		return facts.HookScript{Path: name, Interpreter: interpreter}, call.Place, resolved && word != "" && !tested && !call.Captured
	}
	return next, place, false
}

// endsInPath reports whether the last command of a script may start another, which spares most scripts the parser.
func endsInPath(text string) bool {
	for _, line := range slices.Backward(strings.Split(code(text), "\n")) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "exit") {
			return strings.ContainsAny(line, "/$") && !strings.HasPrefix(line, "echo")
		}
	}
	return false
}
