package calls

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"twins/extract/internal/commandline"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/parallel"
	"twins/internal/syntax/shell"
)

type listingKey struct {
	path      string
	start     int
	text, dir string
}

func (t *tracer) listHook(hook *facts.GitHook) []*facts.Invocation {
	if hook.File == "" {
		return t.list(hook.Script, nil)
	}
	if !t.files.Exists(hook.File) {
		call := t.unreadable(facts.Implied(hook.File, hook.Place), "")
		call.Lack = t.missingFile(hook.File)
		return []*facts.Invocation{call}
	}
	interpreter, _, _ := strings.Cut(hook.Interpreter, " ")
	return t.listFile(hook.File, hook.Script.Dir, interpreter)
}

// listFile lists a script of the repository. Without an interpreter, its first line or its name decides.
func (t *tracer) listFile(name, dir, interpreter string) []*facts.Invocation {
	switch info, _ := t.files.Stat(name); {
	case info.Dir || !mayBeShell(name, interpreter):
	case info.Size > maxScriptBytes:
		// Anything else of that size is likely a program or a bundle.
		if path.Ext(name) != "" || facts.Stage(path.Base(name)).Known() {
			t.files.CutShort(name, fmt.Sprintf("is larger than %d KiB", maxScriptBytes>>10))
		}
	default:
		if text, err := t.files.Read(name); err == nil && shell.IsShell(cmp.Or(interpreter, shell.Interpreter(text), "sh")) {
			file, _ := t.files.Open(name)
			return t.list(facts.Script{Text: file.Whole(), Dir: dir}, nil)
		}
	}
	return []*facts.Invocation{t.unreadable(facts.Implied(name, intent.TopOf(name)), dir)}
}

func mayBeShell(name, interpreter string) bool {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return shell.IsShell(interpreter) || interpreter == "" && (extension == "" || shell.IsShell(extension))
}

// unreadable stands for a script whose commands are not known.
func (t *tracer) unreadable(text facts.Text, dir string) *facts.Invocation {
	call := &facts.Invocation{Words: []facts.Word{{Text: text}}, Place: text.Place(), Dir: dir}
	t.all = append(t.all, call)
	return call
}

func (t *tracer) listAll(scripts []facts.Script, task *facts.Task) []*facts.Invocation {
	var calls []*facts.Invocation
	for _, script := range scripts {
		calls = append(calls, t.list(script, task)...)
	}
	return calls
}

// list returns the commands of one script.
func (t *tracer) list(script facts.Script, task *facts.Task) []*facts.Invocation {
	if script.Value == "" {
		return nil
	}
	key := keyOf(script)
	calls, known := t.listed[key]
	if !known {
		calls = t.commandsOf(script, key)
		for _, call := range calls {
			call.Task = task
		}
		t.listed[key] = calls
	}
	return calls
}

func keyOf(script facts.Script) listingKey {
	place := script.PlaceOf(0, 1)
	return listingKey{place.Path, place.Start, script.Value, script.Dir}
}

// walk returns what the shell evaluator sees in a script, or nil where it does not parse.
func (t *tracer) walk(key listingKey) *shell.Listing {
	parsed, err := shell.Parse(key.path, key.text)
	if err != nil {
		// A command in a config may be a template, or meant for another shell.
		if t.files.Text(key.path) == key.text {
			t.files.FailScript(err)
		}
		return nil
	}
	dir := key.dir
	if dir == facts.UnknownDir {
		dir = shell.Hole
	}
	listing := t.files.Shell().List(parsed, shell.Input{Args: []string{shell.Hole}, OpenEnv: true, Dir: dir})
	return &listing
}

// walkAhead walks scripts on all cores. It is the costly part of listing, and the only one that can be shared out.
func (t *tracer) walkAhead(scripts []facts.Script) {
	var keys []listingKey
	for _, script := range scripts[:min(len(scripts), maxInvocations)] {
		key := keyOf(script)
		if _, met := t.walked[key]; !met && key.text != "" {
			t.walked[key], keys = nil, append(keys, key)
		}
	}
	listings := make([]*shell.Listing, len(keys))
	parallel.Times(len(keys), func(i int) {
		t.files.Guard(keys[i].path, func() { listings[i] = t.walk(keys[i]) })
	})
	for i, key := range keys {
		t.walked[key] = listings[i]
	}
}

func (t *tracer) commandsOf(script facts.Script, key listingKey) []*facts.Invocation {
	listing, walked := t.walked[key]
	if !walked && len(t.all) <= maxInvocations {
		listing = t.walk(key)
	}
	if listing == nil || len(t.all) > maxInvocations {
		return []*facts.Invocation{t.unreadable(script.Text, script.Dir)}
	}
	var calls []*facts.Invocation
	for _, listed := range listing.Calls {
		text := script.Text
		if listed.Place.Path != key.path {
			sourced, ok := t.files.Open(listed.Place.Path)
			if !ok {
				continue
			}
			text = sourced.Whole()
		}
		call := invocationOf(listed, text)
		call.Optional = call.Optional || script.Optional
		calls = append(calls, call)
	}
	t.all = append(t.all, calls...)
	if listing.Incomplete {
		calls = append(calls, t.unreadable(script.Text, script.Dir))
	}
	return calls
}

func invocationOf(listed shell.Call, script facts.Text) *facts.Invocation {
	end := min(listed.Place.End, len(script.Value))
	start := min(listed.Place.Start, end)
	call := &facts.Invocation{
		Words: locateWords(listed.Words, script, start, end), Place: script.PlaceOf(start, end), Dir: facts.UnknownDir,
		Conditional: listed.Conditional() || listed.Skippable || listed.Uncalled,
		Optional:    listed.Swallowed,
		Guarded:     listed.Guarded() || listed.Uncalled,
		Tested:      listed.Tested, Sink: listed.Sink,
	}
	if dir := string(listed.Dir); listed.Dir.Known() && !source.InHome(dir) {
		call.Dir = facts.Text{Value: dir}.DirFrom("")
	}
	call.Program = commandline.ProgramOf(call.Words[0])
	return call
}

// locateWords finds each word's value in the command. One that came from a variable stands where the command does.
func locateWords(values []shell.Text, script facts.Text, start, end int) []facts.Word {
	words := make([]facts.Word, len(values))
	at := start
	for i, value := range values {
		words[i].Known = value.Known()
		if found := strings.Index(script.Value[at:end], string(value)); found >= 0 {
			at += found + len(value)
			words[i].Text = script.Slice(at-len(value), at)
		} else {
			words[i].Text = facts.NewText(value.String(), func(int, int) intent.Place { return script.PlaceOf(start, end) })
		}
	}
	return words
}

// runInline lists a word as a script, as "sh -c" does.
func (t *tracer) runInline(call *facts.Invocation, word facts.Word) {
	text := word.Fill("…", "", func(string) facts.Text { return facts.Unknown() })
	call.Callees = append(call.Callees, t.list(facts.Script{Text: text, Dir: call.Dir, Optional: call.Optional}, call.Task)...)
}

// launch follows a command that another one starts, if there is one.
func (t *tracer) launch(inner *facts.Invocation) {
	if inner != nil {
		inner.Launcher.Callees = append(inner.Launcher.Callees, inner)
		t.all = append(t.all, inner)
	}
}

func (t *tracer) followLauncher(call *facts.Invocation) bool {
	inner, isLauncher := commandline.Launched(call)
	t.launch(inner)
	return isLauncher
}
