package agenthooks

import (
	"path"
	"slices"
	"strings"

	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/topics"
)

// hookFolders are where each agent's hook scripts are kept by custom, and the file beside them that registers hooks.
var hookFolders = []struct{ dir, settings string }{
	{".claude", "settings.json"}, {".codex", "hooks.json"}, {".cursor", "hooks.json"}, {".gemini", "settings.json"},
}

// An idleScript lies in a folder for hooks, and nothing names it.
type idleScript struct {
	path, text string
	// settings is the file that would register it.
	settings string
}

func (r *review) idleScripts() []idleScript {
	var scripts []idleScript
	for _, folder := range hookFolders {
		for _, root := range [...]string{"", "~/"} {
			for _, name := range r.files.Select(root + folder.dir + "/hooks/*") {
				if isScript(name) && !r.isRegistered(name) {
					scripts = append(scripts, idleScript{name, r.files.Text(name), root + folder.dir + "/" + folder.settings})
				}
			}
		}
	}
	if len(scripts) == 0 {
		return nil
	}
	callers := r.possibleCallers(scripts)
	return slices.DeleteFunc(scripts, func(script idleScript) bool {
		return slices.ContainsFunc(callers, func(caller string) bool {
			text, name := r.files.Text(caller), source.Stem(script.path)
			return caller != script.path && strings.Contains(text, name) && strings.Contains(code(text), name)
		})
	})
}

func isScript(name string) bool {
	base := strings.ToLower(source.Stem(name))
	isTest := strings.HasPrefix(base, "test") || strings.HasSuffix(base, "test") || strings.HasSuffix(base, ".spec")
	return slices.Contains([]string{"", ".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb"}, path.Ext(name)) &&
		!isTest && !xstrings.Mentions(base, "example", "sample", "template")
}

// isRegistered compares names alone, so that it holds however a command spells the folder or the extension.
func (r *review) isRegistered(name string) bool {
	return slices.ContainsFunc(r.settings, func(settings *facts.AgentSettings) bool {
		return settings.Root == nil && strings.Contains(r.files.Text(settings.Path), source.Stem(name))
	}) || slices.ContainsFunc(r.hooks, func(hook *facts.AgentHook) bool {
		return strings.Contains(hook.Command.Value+strings.Join(hook.Args, " "), source.Stem(name))
	})
}

// possibleCallers returns the files that may start a script without being a hook's command: other scripts, and
// lists or templates of settings.
func (r *review) possibleCallers(scripts []idleScript) []string {
	var callers []string
	for _, hook := range r.hooks {
		for _, script := range hook.Scripts {
			callers = append(callers, script.Path)
		}
	}
	for i, script := range scripts {
		hooks := source.Dir(script.path)
		if i > 0 && hooks == source.Dir(scripts[i-1].path) {
			continue
		}
		callers = append(callers, slices.DeleteFunc(r.files.Select(hooks+"/**"), func(name string) bool {
			return !isScript(name) && !slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".conf"}, path.Ext(name)) || strings.Contains(name, "/test")
		})...)
		for _, name := range r.files.List(source.Dir(hooks)) {
			if strings.Contains(path.Base(name), ".json") && !r.isSettings(name) {
				callers = append(callers, name)
			}
		}
	}
	return xslices.Set(callers)
}

func (r *review) checkUnregistered(idle []idleScript) {
	for _, script := range idle {
		if !isGuard(script.text) || r.mayBeRegisteredElsewhere(script) {
			continue
		}
		reasons := []intent.Reason{{Cause: "unregistered", Text: "refuses tool calls", Place: r.files.Top(script.path)}}
		info, exists := r.files.Stat(script.settings)
		topic := topics.Hook.Name
		if exists {
			reasons = append(reasons, intent.Reason{Text: "does not name it", Place: r.placeOf(script.settings, `"hooks"`)})
		}
		if exists && !info.Tracked && r.files.Git().Ignored(script.settings) {
			topic = topics.Install.Name
		}
		r.report(intent.Fault{
			// A project that shares no settings leaves the hooks to each person's own.
			Topic: topic, Minor: !exists,
			Subject: path.Base(script.path), Title: "the guard " + path.Base(script.path) + " is registered nowhere",
			Detail: "An agent runs only the hooks that its settings name, so the script refuses nothing.",
			Help:   "register it in " + script.settings + ", or delete it", Reasons: reasons,
		})
	}
}

// isGuard reports whether a script looks at a tool call in order to refuse it, and is not said to be off on purpose.
func isGuard(text string) bool {
	const header = 1200
	body := code(text)
	return xstrings.Mentions(body, "tool_input", "toolInput", "TOOL_INPUT", "'.command") && signalsRefusal(body) &&
		!strings.Contains(text, "PostToolUse") && !isOptIn(text[:min(len(text), header)])
}

func isOptIn(text string) bool {
	return xstrings.Mentions(strings.ToLower(text), "opt-in", "opt in", "optional", "disabled", "deprecated", "retired", "superseded",
		"not registered", "unregistered", "not wired", "not enabled", "to enable", "settings.local.json")
}

// mayBeRegisteredElsewhere reports whether something that cannot be followed may start a script.
func (r *review) mayBeRegisteredElsewhere(script idleScript) bool {
	if !r.files.Exists(script.settings) && !r.files.Missing(script.settings) || r.files.Generated(script.path, script.path) {
		return true
	}
	dispatches := slices.ContainsFunc(r.hooks, func(hook *facts.AgentHook) bool {
		text := code(launch.Source(r.files, hook))
		return xstrings.Mentions(text, "hooks/*", "DIR\"/*", "DIR}\"/*", "run-parts", "import_module", "readdirSync(__dirname") ||
			slices.ContainsFunc(strings.Split(text, "\n"), listsHooks)
	})
	callsOptIn := func(text string) bool {
		return slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return strings.Contains(line, source.Stem(script.path)) && isOptIn(line) })
	}
	return dispatches || callsOptIn(r.files.Text(source.Dir(script.path)+"/README.md")) ||
		slices.ContainsFunc(facts.All[*facts.Document](r.found), func(doc *facts.Document) bool { return callsOptIn(doc.Markup.Text) }) ||
		r.isNamedElsewhere(script)
}

// listsHooks reports whether a line of code reads a folder of hooks, as a dispatcher does.
func listsHooks(line string) bool {
	return xstrings.Mentions(line, "readdir", "listdir", "iterdir", "glob(") && strings.Contains(strings.ToLower(line), "hooks")
}

// isNamedElsewhere reports whether another agent's plug-in, a launcher or a workflow names a script, or a guide shows how to register it.
func (r *review) isNamedElsewhere(script idleScript) bool {
	return !source.InHome(script.path) && r.setUp.Says(func(found search.Hit) bool {
		if found.InProse() {
			return strings.Contains(found.Line(), `"command"`)
		}
		// The settings and the scripts beside it have been searched already, and a test does not register a script.
		known := source.Dir(found.Path) == source.Dir(script.path) || r.isSettings(found.Path)
		return !known && !strings.Contains(found.Path, "test") && code(found.Line()) != ""
	}, strings.ToLower(path.Base(script.path)))
}
