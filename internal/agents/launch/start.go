package launch

import (
	"path"
	"slices"
	"strings"

	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
)

// A Start is a hook's command line as its agent would start it.
type Start struct {
	Script *shell.Script
	// Input holds the environment and the folder. Callers add the rest.
	Input shell.Input

	guessed bool
}

// StartOf prepares a hook for the evaluator. It reports false for a hook without a command line that can be read.
func StartOf(files *source.Files, hook *facts.AgentHook) (Start, bool) {
	portable := PortableLine(files, hook)
	script, err := shell.Parse(hook.Place.Path, portable)
	if hook.Type != "command" || hook.Command.Value == "" || err != nil {
		return Start{}, false
	}

	input := shell.Input{Dir: DirOf(hook), Env: map[string]string{}}
	for name, folder := range Variables(hook.Settings) {
		input.Env[name] = shell.Absolute(folder)
	}
	return Start{Script: script.At(hook.Command.Place()), Input: input, guessed: portable != CommandLine(hook)}, true
}

// CommandLine returns a hook's command for a shell. With arguments there is none, and only "${NAME}" is filled in.
func CommandLine(hook *facts.AgentHook) string {
	if hook.Args == nil {
		return hook.Command.Value
	}
	literal := strings.NewReplacer("${", "${", "$", `\$`, `"`, `\"`, "`", "\\`", `\`, `\\`)
	return `"` + strings.Join(xslices.Map(append([]string{hook.Command.Value}, hook.Args...), literal.Replace), `" "`) + `"`
}

// PortableLine is [CommandLine] with [shell.Root] and [shell.Home] for the folders of its author's machine.
func PortableLine(files *source.Files, hook *facts.AgentHook) string {
	return portablePaths(files, hook.Settings, CommandLine(hook))
}

// DirOf returns the folder in which a hook starts.
func DirOf(hook *facts.AgentHook) string {
	if hook.Settings.Agent == agents.Cursor && source.InHome(hook.Settings.Path) {
		return source.Dir(hook.Settings.Path)
	}
	return source.Join(hook.Settings.Dir, hook.Dir)
}

// Variables returns the folder that each of an agent's variables holds while a hook runs.
func Variables(settings *facts.AgentSettings) map[string]string {
	folders := map[string]string{}
	for _, name := range agents.Of(settings.Agent).ProjectVariables {
		folders[name] = settings.Dir
	}
	if settings.Plugin != "" {
		folders["CLAUDE_PLUGIN_ROOT"] = settings.Plugin
	}
	return folders
}

// Run follows a hook on what its agent sends to standard input.
func Run(files *source.Files, hook *facts.AgentHook, stdin string) (shell.Result, bool) {
	start, ok := StartOf(files, hook)
	if !ok {
		return shell.Result{}, false
	}
	start.Input.Stdin = stdin
	return files.Shell().Run(start.Script, start.Input), true
}

// portablePaths replaces the folders of the author's machine with those that the evaluator knows.
func portablePaths(files *source.Files, settings *facts.AgentSettings, line string) string {
	for _, word := range xstrings.Split(line, " \t\n\"';&|()=") {
		parts := strings.Split(word, "/")
		if len(parts) < 4 || parts[0] != "" || parts[1] != "Users" && parts[1] != "home" || parts[2] == "linuxbrew" {
			continue
		}
		name := "~/" + path.Join(parts[3:]...)
		for cut := 4; cut < len(parts)-1 && !source.InHome(settings.Path) && !files.Exists(name); cut++ {
			if inProject := path.Join(parts[cut:]...); files.Exists(inProject) {
				name = inProject
			}
		}
		line = strings.Replace(line, word, shell.Absolute(name), 1)
	}
	return line
}

// Scripts returns the files that a hook's command line starts.
func Scripts(files *source.Files, hook *facts.AgentHook) []facts.HookScript {
	start, ok := StartOf(files, hook)
	if !ok {
		return nil
	}
	return start.Scripts(files, hook)
}

// Scripts returns the files that the command line starts with this input.
func (start Start) Scripts(files *source.Files, hook *facts.AgentHook) []facts.HookScript {
	start.Input.OpenEnv = true
	var scripts []facts.HookScript
	for _, call := range files.Shell().List(start.Script, start.Input).Calls {
		word, interpreter := ScriptWord(call.Words)
		if name, ok := shell.Resolve(call.Dir, word); ok && word != "" && call.Place == hook.Command.Place() {
			scripts = append(scripts, facts.HookScript{
				Path: name, Interpreter: interpreter, Guessed: start.guessed,
				Optional: call.Guarded() || call.Skippable || call.Conditional(),
			})
		}
	}
	return scripts
}

// ScriptWord returns the word of a command that names the script to run, if any, and the interpreter before it.
func ScriptWord(words []shell.Text) (script shell.Text, interpreter string) {
	launched := false
	for at, text := range words {
		word, program := string(text), path.Base(string(text))
		flag, _, _ := strings.Cut(word, "=")
		switch {
		case at > 0 && takesValue(string(words[at-1])):
		case shell.IsShell(program), shell.IsInterpreter(program), slices.Contains([]string{".", "source", "uv", "bun", "deno", "pwsh"}, program):
			interpreter = program
		case slices.Contains([]string{"env", "exec", "command", "nohup"}, program):
		case program == "npx", program == "bunx":
			launched = true
		case at > 0 && slices.Contains([]string{"-c", "-lc", "-e", "-m", "-p", "-v", "--eval"}, word):
			return "", ""
		case at > 0 && slices.Contains([]string{"--directory", "--cwd", "--chdir", "-C"}, flag):
			return "", "" // the script's path counts from another folder
		case at > 0 && (strings.HasPrefix(word, "-") || word == "run" || strings.Contains(word, "=")):
		case launched && interpreter == "" && !strings.HasPrefix(word, "."), strings.HasPrefix(word, "npm:"), strings.HasPrefix(word, "jsr:"):
			return "", "" // a package, perhaps with a scope
		case interpreter == "" && strings.Contains(word, "/"), interpreter != "" && path.Ext(word) != "",
			shell.IsShell(interpreter):
			return text, interpreter
		default:
			return "", ""
		}
	}
	return "", ""
}

// takesValue reports whether an interpreter's flag is followed by a word that is not the script.
func takesValue(flag string) bool {
	setsOption := len(flag) > 1 && flag[0] == '-' && flag[1] != '-' && strings.HasSuffix(flag, "o")
	return setsOption || slices.Contains([]string{
		"--with", "--with-requirements", "--python", "--project", "--env-file", "--config", "--tsconfig",
		"--import", "--loader", "--require", "-r", "-W", "-X", "-ExecutionPolicy",
	}, flag)
}
