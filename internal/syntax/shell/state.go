package shell

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"twins/intent"
	"twins/internal/syntax/regex"
)

// A world is what all the shells on one path share.
type world struct {
	*Evaluator
	input *Input
	fuel  int
	depth int
	// decisions are replayed first, and extended with true.
	decisions []bool
	decided   int
	// facts keeps the side taken on a question that may be asked again.
	facts map[string]bool
	// listing forbids guesses, and running other scripts.
	listing bool
	// literalGlobs leaves patterns for files as they are written.
	literalGlobs bool
	// vague is set if the number of words of the command in progress is unknown.
	vague   bool
	written map[string]overlay
	trace   Path
	// at is the command in progress, and sources is where its values came from.
	at      intent.Place
	sources []intent.Place
}

// A shell is the state of one shell process. A subshell works on a copy.
type shell struct {
	*world
	script    *Script
	name      string
	params    variable
	vars      map[string]variable
	functions map[string]function
	// locals holds, for each function in progress, what its local variables hide.
	locals  []map[string]variable
	dir     string
	options options
	streams
	status Status
	// substituted is the status of the last command substitution.
	substituted Status
	jump        jump
	// levels is the number of loops that a break or continue has yet to leave.
	levels, loops int
	// testing counts the conditions in progress, inside which "set -e" is off.
	testing int
	traps   map[string]string
	// murky is set once unknown code may have defined any variable or function.
	murky bool
}

type options struct {
	errexit, nounset, pipefail, noglob, allexport   bool
	nocasematch, nullglob, globstar, inheritErrexit bool
}

type function struct {
	body   *syntax.Stmt
	script *Script
}

// A jump is a reason to leave the statements in progress.
type jump int

const (
	noJump jump = iota
	breaking
	continuing
	returning
	exiting
)

type streams struct {
	stdin          *input
	stdout, stderr *output
}

// An input is what is left to read from a stream.
type input struct {
	text string
	used bool
	// sources is where the text of a pipe came from.
	sources []intent.Place
}

func (in *input) drain() string {
	text := in.text
	in.text, in.used = "", true
	return text
}

// An output collects what is written to a stream. The nil output discards it.
type output struct {
	strings.Builder
	// traced marks the two streams of the script itself.
	traced, stderr bool
}

func (w *world) write(out *output, text string) {
	if out == nil || text == "" {
		return
	}
	w.spend(len(text))
	w.limit(out.Len() + len(text))
	out.WriteString(text)
	if out.traced && len(w.trace.Writes) < maxEvents {
		w.trace.Writes = append(w.trace.Writes, Write{Text(text), out.stderr, w.at})
	}
}

func (sh *shell) print(text string) { sh.write(sh.stdout, text) }

// A surrender unwinds a path that cannot be followed further.
type surrender string

func giveUp(reason string) { panic(surrender(reason)) }

// attempt calls f and returns the reason if it gave up.
func attempt(f func()) (reason string) {
	defer func() {
		if p := recover(); p != nil {
			s, ours := p.(surrender)
			if !ours {
				panic(p)
			}
			reason = string(s)
		}
	}()
	f()
	return ""
}

// exceed gives up at a bound.
func (w *world) exceed(reason string) {
	w.noteLimit(reason)
	giveUp(reason)
}

func (w *world) noteLimit(reason string) {
	if w.OnLimit != nil {
		w.OnLimit(w.at.Path, reason)
	}
}

// find is [regex.Pattern.Find], and notes a search that ran out of time.
func (w *world) find(re *regex.Pattern, text string, n int) ([][]int, error) {
	matches, err := re.Find(text, n)
	if errors.Is(err, regex.ErrTimeout) {
		w.noteLimit("has a regular expression that takes too long")
	}
	return matches, err
}

// spend pays for one step that handles so many bytes.
func (w *world) spend(bytes int) {
	if w.fuel -= 1 + bytes/bytesAFuel; w.fuel < 0 {
		w.exceed("runs too long")
	}
}

func (w *world) limit(bytes int) {
	if bytes > maxText {
		w.exceed("builds too large a text")
	}
}

// descend counts one level of nesting, until the returned function is called.
func (w *world) descend() func() {
	if w.depth >= maxDepth {
		w.exceed("nests too deeply")
	}
	w.depth++
	return func() { w.depth-- }
}

// guess takes a side on an unknown condition. Another path takes the other.
func (w *world) guess() bool {
	if w.listing {
		giveUp("depends on something unknown")
	}
	if w.decided == len(w.decisions) {
		w.decisions = append(w.decisions, true)
	}
	w.decided++
	if len(w.trace.Guesses) == maxPaths {
		giveUp("too many unknown conditions")
	}
	w.trace.Guesses = append(w.trace.Guesses, w.at)
	return w.decisions[w.decided-1]
}

// settle turns an answer into a bool, and takes the same side whenever the question comes again.
func (w *world) settle(question string, answer Answer) bool {
	if answer != Maybe {
		return answer == Yes
	}
	fact, found := w.facts[question]
	if !found || !known(question) {
		fact = w.guess()
		w.facts[question] = fact
	}
	return fact
}

// succeeded reports whether the last status is 0, and narrows it if it is unknown.
func (sh *shell) succeeded() bool {
	if sh.status == Unknown {
		sh.status = Failure
		if sh.guess() {
			sh.status = 0
		}
	}
	return sh.status == 0
}

func (w *world) check(c Check) {
	if len(w.trace.Checks) < maxEvents {
		c.Place, c.Sources = w.at, slices.Clip(w.sources)
		w.trace.Checks = append(w.trace.Checks, c)
	}
}

// start returns the first shell of a world.
func (w *world) start(script *Script) *shell {
	w.facts, w.written = map[string]bool{}, map[string]overlay{}
	for name, text := range w.input.Files {
		file := &output{}
		file.WriteString(text)
		w.written[Absolute(name)] = overlay{content: file}
	}
	sh := &shell{
		world: w, script: script, name: Absolute(script.Path), params: w.parameters(w.input.Args),
		vars: map[string]variable{}, dir: Absolute(w.input.Dir), murky: w.input.OpenEnv,
		streams: streams{&input{text: w.input.Stdin}, &output{traced: true}, &output{traced: true, stderr: true}},
	}
	sh.options.errexit = w.input.ErrExit
	sh.export("HOME", Home)
	sh.export("PWD", sh.dir)
	for name, value := range w.input.Env {
		sh.export(name, value)
	}
	return sh
}

// follow takes one path through a script.
func (w *world) follow(script *Script) Path {
	sh := w.start(script)
	std := sh.streams
	w.trace.GaveUp = attempt(func() {
		sh.applyShebang()
		sh.stmts(script.stmts)
		sh.finish()
	})
	w.trace.Outcome = Outcome{sh.status, Text(std.stdout.String()), Text(std.stderr.String())}
	if w.trace.GaveUp != "" {
		w.trace.Outcome = Outcome{Unknown, w.trace.Stdout + Hole, w.trace.Stderr + Hole}
	}
	w.trace.Exit, w.trace.ReadStdin = w.at, std.stdin.used
	return w.trace
}

// applyShebang honours options such as the one in "#!/bin/bash -e".
func (sh *shell) applyShebang() {
	if words := shebang(sh.script.Text); len(words) > 1 {
		sh.setOptions(words[1:])
	}
}

// subshell calls f on a copy of the shell, and returns the status that the copy ends with.
func (sh *shell) subshell(f func(*shell)) Status {
	sh.spend(len(sh.vars) * bytesAFuel / 8)
	sub := *sh
	sub.vars, sub.traps, sub.loops = maps.Clone(sh.vars), nil, 0
	if len(sh.locals) > 0 {
		sub.locals = []map[string]variable{{}}
	}
	f(&sub)
	sub.finish()
	return sub.status
}

// finish runs the exit trap, which keeps the status unless it exits itself.
func (sh *shell) finish() {
	if action := sh.traps["EXIT"]; action != "" {
		sh.jump = noJump
		sh.runTrap(action)
	}
}

func (sh *shell) runTrap(action string) {
	status, at, traps := sh.status, sh.at, sh.traps
	sh.traps = nil
	sh.status = sh.eval(action)
	if sh.traps = traps; sh.jump != exiting {
		sh.status, sh.at = status, at
	}
}

// fatal ends the shell as an error in an expansion does. Shells differ in the status.
func (sh *shell) fatal() {
	sh.write(sh.stderr, Hole)
	sh.status, sh.jump = 1, exiting
	if sh.script.posix {
		sh.status = Failure
	}
}
