package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"twins/internal/support/xslices"
)

// writtenWords expands words and leaves their patterns for files alone.
func (l *lister) writtenWords(words ...*syntax.Word) []string {
	all := make([]string, 0, len(words))
	l.literalGlobs = true
	for _, word := range words {
		fields := []string{Hole}
		attempt(func() { fields = l.words(word) })
		all = append(all, fields...)
	}
	l.literalGlobs = false
	return all
}

func (l *lister) walkCall(call *syntax.CallExpr, ctx Context) {
	args := l.writtenWords(call.Args...)
	var env []Assignment
	for _, as := range call.Assigns {
		value := Hole
		if len(args) > 0 {
			attempt(func() { value = l.literal(as.Value) })
			env = append(env, Assignment{as.Name.Value, Text(value)})
		} else if attempt(func() { l.assign(as) }) != "" {
			l.store(as.Name.Value, unknownVariable())
		}
	}
	if len(args) == 0 {
		return
	}
	if fn, found := l.functions[args[0]]; found && !slices.Contains(l.active, args[0]+"()") {
		l.walkBody(args[0], fn, args[1:], ctx)
		return
	}
	dir, _ := relative(l.dir)
	l.Calls = append(l.Calls, Call{xslices.As[Text](args), l.script.place(call), env, Text(dir), ctx})
	l.applyEffects(call, args, ctx)
}

// applyEffects carries out what a builtin does to the rest of the listing.
func (l *lister) applyEffects(call *syntax.CallExpr, args []string, ctx Context) {
	switch args[0] {
	case "cd", "pushd":
		l.cd(args[1:])
	case "popd":
		l.cd([]string{"-"})
	case "shift", "set":
		attempt(func() { l.callCommand(args) })
	case "read", "mapfile", "readarray", "getopts":
		for _, name := range args[1:] {
			l.store(name, unknownVariable())
		}
	case ".", "source":
		if len(args) > 1 {
			l.walkSourced(args[1], ctx)
		}
	case "alias", "unalias", "unfunction", "unset":
		l.noteDefinitions(call, args, ctx)
	}
}

func (l *lister) walkSourced(name string, ctx Context) {
	abs := join(l.dir, name)
	text, opened := l.content(abs)
	if opened != Yes || !known(text) {
		return
	}
	l.once(abs, func() {
		file, _ := relative(abs)
		l.spend(len(text) * 4)
		script, err := ParseLoosely(file, text, l.script.zsh)
		if l.Sourced = append(l.Sourced, file); err != nil {
			l.Errors = append(l.Errors, err)
		}
		outer, zero := l.script, l.name
		if l.script = script; script.zsh {
			l.name = abs
		}
		l.walk(script.stmts, ctx)
		l.script, l.name = outer, zero
	})
}

func (l *lister) noteDefinitions(call *syntax.CallExpr, args []string, ctx Context) {
	names := operands(args[1:])
	flags := strings.Join(args[1:len(args)-len(names)], "")
	kind := Alias
	switch {
	case args[0] == "unset" && !strings.Contains(flags, "f"):
		l.unset(args[1:])
		return
	case args[0] == "unset" || args[0] == "unfunction":
		kind = Unfunction
	case args[0] == "unalias":
		if kind = Unalias; strings.ContainsAny(flags, "am") {
			names = []string{Hole}
		}
	case strings.Contains(flags, "g"):
		kind = GlobalAlias
	case strings.Contains(flags, "s"):
		kind = SuffixAlias
	}
	for _, word := range names {
		if name, body, defines := strings.Cut(word, "="); defines || args[0] != "alias" {
			l.Definitions = append(l.Definitions, Definition{Kind: kind, Name: name, Body: Text(body), Place: l.script.place(call), Context: ctx})
		}
	}
}
