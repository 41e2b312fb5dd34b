package calls

import (
	"path"
	"strings"

	"twins/extract/internal/commandline"
	"twins/internal/facts"
	"twins/internal/source"
)

// followScript follows a command that is a file of the repository, or an interpreter with such a file.
func (t *tracer) followScript(call *facts.Invocation) bool {
	switch start := commandline.StartOf(call); start.Kind {
	case commandline.NoScript:
		return false
	case commandline.ScriptFile:
		t.startFile(call, start.Words[0], start.Interpreter)
	case commandline.SourcedFile:
		t.checkSourced(call)
	case commandline.ShellText:
		t.runInline(call, start.Words[0])
	case commandline.Module:
		t.launch(commandline.Inner(call, start.Words, call.Dir))
	case commandline.UnknownCode:
		call.Opaque = true
	}
	return true
}

// startFile follows a word that names a script.
func (t *tracer) startFile(call *facts.Invocation, word facts.Word, interpreter string) {
	name := commandline.PathOf(word, call.Dir)
	info, exists := t.files.Stat(name)
	switch {
	case source.Installed(word.Value):
	case !exists:
		call.Opaque, call.Lack = true, t.missingFile(name)
	default:
		call.File, call.Callees = name, t.listFile(name, call.Dir, interpreter)
		if interpreter == "" && call.Launcher == nil && info.Tracked && !info.Executable && !info.Dir {
			call.Lack = &facts.Lack{Cause: "no-run-bit", Text: name + " has no run bit"}
		}
	}
}

// checkSourced looks for a file that the listing has already followed, if it is there.
func (t *tracer) checkSourced(call *facts.Invocation) {
	if len(call.Args()) == 0 || strings.HasSuffix(call.Args()[0].Value, "/husky.sh") {
		return
	}
	// Files outside the repository set up an environment, as nvm's does, and so do those that each person makes.
	name := commandline.PathOf(call.Args()[0], call.Dir)
	personal := path.Base(name) == "activate" || strings.HasPrefix(path.Base(name), ".env")
	if !personal && strings.Contains(call.Args()[0].Value, "/") {
		call.Lack = t.missingFile(name)
	}
}

// missingFile returns the lack of a file, unless it is there or something may yet bring it.
func (t *tracer) missingFile(name string) *facts.Lack {
	dir := source.Dir(name)
	built := path.Base(dir) == "bin" && path.Ext(name) == "" && !t.files.Exists(dir)
	if built || !t.files.Missing(name) {
		return nil
	}
	return &facts.Lack{Cause: "no-script", Text: name + " does not exist"}
}
