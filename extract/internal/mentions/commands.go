package mentions

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"twins/extract/internal/commandline"
	"twins/internal/facts"
)

// makers are the programs whose arguments are files that they make or take away, and so need not be there.
const makers commandline.Names = "mkdir touch rm rmdir tee echo printf curl wget git mv cp ln"

// selectors make the rest of a command run in another folder.
const selectors commandline.Names = "--filter -F --workspace workspace --cwd --prefix --dir --directory -C"

// session reads command lines, each of which starts in the folder where the one before it ended.
func (r *reader) session(lines []Word) {
	dir, clones := "", len(r.Clones)
	r.cloned = nil
	for _, line := range lines {
		dir = r.commandLine(line, dir)
	}
	for i := clones; i < len(r.Clones); i++ {
		r.Clones[i].Session.End = lines[len(lines)-1].End
	}
}

// commandLine reads one line of a shell session that starts in dir, and returns the folder in which it ends.
// The shell's own parser is no help here: it refuses placeholders, prompts and output.
func (r *reader) commandLine(line Word, dir string) string {
	if comment := strings.Index(" "+line.Text, " #"); comment >= 0 {
		line = line.slice(0, max(comment-1, 0))
	}
	outer := dir // the folder outside a subshell
	if target, ok := strings.CutPrefix(strings.TrimLeft(line.Text, " $("), "cd "); ok && !strings.HasPrefix(target, "..") && strings.Contains(target, "&&") {
		dir = "" // such a line is a recipe of its own
	}
	for command := range line.trim(" \t$>%❯!", " \t\\").split("&;|") {
		if strings.HasPrefix(strings.TrimSpace(command.Text), "(") && dir != "" {
			outer = dir
		}
		words := slices.Collect(command.trim(" (", " )").split(" \t"))
		if end := slices.IndexFunc(words, isRedirection); end >= 0 {
			words = words[:end]
		}
		for len(words) > 0 && strings.Contains(words[0].Text, "=") {
			words = words[1:]
		}
		if len(words) > 0 {
			dir = r.command(words, dir)
		}
		if strings.Count(command.Text, ")") > strings.Count(command.Text, "(") {
			dir = outer
		}
	}
	return dir
}

// isOutput reports whether a line starts with what can be no program's name, as "Error:" and "✓" do.
func isOutput(first string) bool {
	return strings.HasSuffix(first, ":") || first != "" && first[0] >= utf8.RuneSelf
}

func isRedirection(word Word) bool { return strings.HasPrefix(strings.TrimLeft(word.Text, "12"), ">") }

func (r *reader) command(words []Word, dir string) string {
	for i := range words {
		words[i] = words[i].trim(`"'`, `"'`)
	}
	cloned := r.cloned
	r.cloned = nil
	switch first := words[0].Text; {
	case first == "cd" && len(words) > 1:
		if clone, ok := cloneOf(cloned, words[1]); ok {
			if r.Clones = append(r.Clones, clone); clone.IsEntered() {
				return strings.Trim(r.file.Text[clone.Entered.End:words[1].End], "/")
			}
		}
		return r.changeDir(words[1], dir)
	case first == "git" && len(words) > 1 && words[1].Text == "clone":
		r.cloned = new(folderMadeBy(words[2:]))
		for _, word := range words {
			r.repository(word)
		}
	}
	if makers.Has(words[0].Text) {
		return dir
	}
	r.slashed(words[0])
	script := r.starts(words, dir)
	for i, word := range words {
		if flag, _, _ := strings.Cut(word.Text, "="); selectors.Has(flag) {
			break
		}
		form := Argument
		if isOutput(words[0].Text) {
			form = InText
		}
		if word.Text == script {
			form = Started
		}
		if i == 0 || !commandline.Names("-o --out --output").Has(words[i-1].Text) {
			r.path(word.from(strings.IndexByte(word.Text, '=')+1), form, dir)
		}
	}
	return dir
}

func (r *reader) changeDir(target Word, dir string) string {
	if dir == facts.UnknownDir || leadsAnywhere(target.Text) {
		return facts.UnknownDir
	}
	if strings.Contains(strings.Trim(target.Text, "./"), "/") {
		r.path(target, InCode, "")
	}
	return strings.TrimPrefix(path.Join("/", dir, target.Text), "/")
}

// leadsAnywhere reports whether the target of a "cd" depends on the reader's machine.
func leadsAnywhere(target string) bool {
	return strings.ContainsAny(target, "<{$*~") || path.IsAbs(target) || target == "-"
}

// starts notes the task that a command starts, and returns the script that it starts, if any.
func (r *reader) starts(words []Word, dir string) (script string) {
	call := &facts.Invocation{Dir: dir}
	for _, word := range words {
		text := r.file.Whole().Slice(word.Start, word.End)
		call.Words = append(call.Words, facts.Word{Text: text, Known: !strings.ContainsAny(word.Text, "<[{$*…") && !strings.Contains(word.Text, "...")})
	}
	for call.Program = commandline.ProgramOf(call.Words[0]); call != nil; {
		request, isRequest := commandline.RequestOf(call)
		inner, isLauncher := commandline.Launched(call)
		switch start := commandline.StartOf(call); {
		case isRequest && request.Program:
			call = commandline.Inner(call, request.Words, request.Dir)
		case isRequest && len(request.Words) > 0:
			r.Commands = append(r.Commands, call)
			return ""
		case isLauncher:
			call = inner
		case start.Kind == commandline.Module:
			call = commandline.Inner(call, start.Words, call.Dir)
		case start.Kind == commandline.ScriptFile && start.Words[0].Known && call.Dir == dir:
			return start.Words[0].Value
		default:
			return ""
		}
	}
	return ""
}
