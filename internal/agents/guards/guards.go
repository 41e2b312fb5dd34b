// Package guards works out what an agent's hook does with a command line, and whether it can block at all.
// Shell goes through the evaluator; Python, JavaScript and TypeScript are read statically.
package guards

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/commands"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
)

// A Guard is the gate of one hook. It is safe for concurrent use.
type Guard struct {
	files *source.Files
	hook  *facts.AgentHook
	start launch.Start
	// script is the file that holds the hook's logic, if there is one, and text all the source that is at hand.
	script *source.File
	text   string
	words  func() map[string]bool
	// reach holds the words of all that the guard imports, too.
	reach func() map[string]bool
	// garbled is set for a shell script whose line ends the evaluator does not see.
	garbled func() bool
	// outline is set for a script that is not written in shell.
	outline func() *outline
	// obeyed tells whether such a script's refusals have an effect.
	obeyed func() bool

	// runner is set where the guard is really started.
	runner launch.Runner

	mu      sync.Mutex
	rulings map[string]ruling
	// wasted counts the paths that were followed for an unknown answer.
	wasted int
}

// maxWastedPaths bounds the work on a guard that hands its decisions to something unknown.
// The few paths of a test for the current branch, say, do not count.
const maxWastedPaths, fewPaths = 32, 4

// A ruling is a verdict, with the test that led to it if the line is refused for what it holds.
type ruling struct {
	verdict   intent.Verdict
	objection intent.Place
}

// New returns the guard of a hook. One that cannot be read answers unknown.
func New(files *source.Files, hook *facts.AgentHook) *Guard {
	g := &Guard{files: files, hook: hook, text: hook.Command.Value, rulings: map[string]ruling{}}
	g.start, _ = launch.StartOf(files, hook)
	for _, script := range hook.Scripts {
		if info, ok := files.Stat(script.Path); !ok || info.Dir || info.Size > maxScriptBytes {
			continue
		}
		if file, ok := files.Open(script.Path); ok {
			g.script, g.text = file, g.text+"\n"+file.Text
		}
	}
	g.words = sync.OnceValue(func() map[string]bool { return wordsOf(g.text) })
	g.reach = sync.OnceValue(func() map[string]bool { return wordsOf(g.withImports()) })
	g.garbled = sync.OnceValue(func() bool { return g.script != nil && launch.HasCarriageReturns(files, g.script.Path) })
	if g.script != nil && len(hook.Scripts) == 1 && isOutlined(g.script) {
		g.outline = sync.OnceValue(func() *outline { return newOutline(g.script) })
		g.obeyed = sync.OnceValue(g.refusalsWork)
	}
	return g
}

// maxScriptBytes keeps compiled programs and bundles from being read.
const maxScriptBytes = 128 << 10

func isOutlined(file *source.File) bool {
	return slices.Contains([]string{".py", ".js", ".mjs", ".cjs", ".ts", ".mts"}, path.Ext(file.Path)) ||
		slices.Contains([]string{"python", "python3", "node", "bun"}, shell.Interpreter(file.Text))
}

// Use has the guard started by a runner, which may be nil, in the stead of being read. It comes before any question.
func (g *Guard) Use(runner launch.Runner) {
	if runner != nil && runner.Runs(g.hook) {
		g.runner = runner
	}
}

// Ran implements [commands.Guard].
func (g *Guard) Ran() bool { return g.runner != nil }

// NotRun implements [commands.Guard].
func (g *Guard) NotRun() string { return launch.NotRun(g.hook) }

// Place returns the top of the guard's script, or else its registration.
func (g *Guard) Place() intent.Place {
	if g.script == nil {
		return g.hook.Place
	}
	return g.script.Top()
}

// Mentions implements [commands.Guard].
func (g *Guard) Mentions(word string) bool { return g.words()[word] }

func (g *Guard) holds(marks ...string) bool { return xstrings.Mentions(g.text, marks...) }

// wordsOf returns the words of a script outside its comments, with and without the digits at their ends.
func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for line := range strings.Lines(strings.NewReplacer(`\b`, " ", `\s`, " ").Replace(text)) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
			continue
		}
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' }) {
			words[word], words[strings.TrimRight(word, "0123456789")] = true, true
		}
	}
	return words
}

// Judge implements [intent.Gate].
func (g *Guard) Judge(line string) intent.Verdict { return g.rule(line).verdict }

// Objection implements [commands.Guard].
func (g *Guard) Objection(line string) (intent.Place, bool) {
	r := g.rule(line)
	return r.objection, r.verdict == intent.Refuse && r.objection.Path != ""
}

func (g *Guard) rule(line string) ruling {
	g.mu.Lock()
	defer g.mu.Unlock()
	r, known := g.rulings[line]
	if !known {
		g.files.Guard(g.hook.Place.Path, func() { r = g.answer(line) })
		g.rulings[line] = r
	}
	return r
}

// answer takes the verdict of a real run over what can be read, and keeps the test that reading has found for it.
func (g *Guard) answer(line string) ruling {
	read := g.evaluate(line)
	if g.runner == nil || g.appliesTo(line) != shell.Yes {
		return read
	}
	outcome, ok := g.runner.BeforeCommand(g.hook, line)
	if !ok {
		return ruling{}
	}
	if verdict := launch.Decide(g.hook, outcome).Verdict; verdict != read.verdict {
		return ruling{verdict: verdict}
	}
	return read
}

func (g *Guard) evaluate(line string) ruling {
	switch applies := g.appliesTo(line); {
	case applies == shell.No:
		return ruling{verdict: intent.Pass}
	case applies == shell.Yes && g.hook.Jammed:
		return ruling{verdict: intent.Refuse}
	case applies == shell.Maybe || g.hook.Undecided || g.start.Script == nil || g.wasted > maxWastedPaths:
		return ruling{}
	case g.outline != nil:
		if r := g.outline().rule(line); r.verdict != intent.Refuse || g.obeyed() {
			return r
		}
		return ruling{}
	case g.garbled():
		return ruling{}
	}
	result := g.run(g.input(line))
	verdict, agreed := shell.Agree(result, g.decide)
	if !agreed || verdict == intent.Unknown {
		g.wasted += max(0, len(result.Paths)-fewPaths)
		return ruling{}
	}
	return ruling{verdict, objection(result.Paths[0], line)}
}

func (g *Guard) input(line string) shell.Input {
	input := g.start.Input
	input.Stdin = launch.Imagined.BeforeCommand(g.hook, line)
	return input
}

func (g *Guard) run(input shell.Input) shell.Result {
	return g.files.Shell().Run(g.start.Script, input)
}

func (g *Guard) decide(p shell.Path) intent.Verdict {
	return launch.Decide(g.hook, p.Outcome).Verdict
}

// appliesTo tests what narrows a hook to some commands: an "if", or the matcher of an event that names no tool.
func (g *Guard) appliesTo(line string) shell.Answer {
	if event, _ := agents.Of(g.hook.Settings.Agent).Event(g.hook.Event.Value); !event.Is(agents.AboutTool) && g.hook.Matcher.Value != "" {
		return shell.Maybe
	}
	if g.hook.If.Value == "" {
		return shell.Yes
	}
	pattern, ok := commands.ParsePattern(g.hook.If.Value, intent.Refuse)
	return shell.AnswerOf(ok && pattern.Judge(line) != intent.Pass)
}

// objection returns the last test on a path if it matched a part of the line, and no missing file had a say.
func objection(p shell.Path, line string) intent.Place {
	for _, check := range slices.Backward(p.Checks) {
		subject := strings.TrimSpace(string(check.Subject))
		if subject == "" || !strings.Contains(line, subject) && !strings.Contains(subject, line) {
			continue
		}
		waits := func(a shell.Access) bool {
			return a.Kind != shell.Written && a.Kind != shell.Executed && a.Place.Path == check.Place.Path && a.Place.Line >= check.Place.Line
		}
		if check.Matched != shell.Yes || check.Pattern == "*" || slices.ContainsFunc(p.Accesses, waits) {
			break
		}
		return check.Place
	}
	return intent.Place{}
}
