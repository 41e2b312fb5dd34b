package guards

import (
	"cmp"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
	"twins/internal/topics"
)

var wording = sync.OnceValue(func() (w struct{ block, forbids, trouble, variable, stdout, stderr, otherExit *regexp.Regexp }) {
	w.block = regexp.MustCompile(`(?i)\b(?:block(?:ed|ing)|block:|denied|reject(?:ed|ing)?\b|refus(?:ed|ing)|forbidden|prohibited|not allowed|verboten|blockiert)|禁止|ブロック|拒否|🚫|⛔`)
	w.forbids = regexp.MustCompile(`(?i)\b(?:never|do not|don't|must not|not permitted|disallowed|niemals)\b`)
	w.trouble = regexp.MustCompile(`(?i)\bwarn|non-?blocking|not (?:be )?block|not installed|not found|\bjq\b|permission denied|⚠`)
	w.variable = regexp.MustCompile(`\b(?:CLAUDE_)?TOOL_(?:INPUT|ARG|PARAM)\w*|\bCLAUDE_(?:BASH_COMMAND|COMMAND|FILE_PATHS?)\b`)
	w.stdout = regexp.MustCompile(`console\.(?:log|info)|stdout|\bprint\(|\bwrite(?:Sync)?\(1|require\(["']\.|from ["']?\.`)
	w.stderr = regexp.MustCompile(`(?s)^(?:console\.error|process\.stderr\.write)\(\s*JSON\.stringify|^print\(\s*json\.dumps.*sys\.stderr`)
	w.otherExit = regexp.MustCompile(`[eE]xit\([^01)]|exitCode`)
	return w
})

// FailOpen returns the fault of a guard that means to block and does not.
func (g *Guard) FailOpen() (intent.Fault, bool) {
	found := &leaks{}
	switch {
	case g.start.Script == nil || !g.maySlip():
	case g.outline != nil:
		g.outlineLeaks(found)
	default:
		g.shellLeaks(found)
	}
	if g.start.Script != nil && found.reasons == nil && g.seesCommands() {
		g.wiringLeaks(found)
	}
	if found.reasons == nil {
		return intent.Fault{}, false
	}
	agent := agents.Of(g.hook.Settings.Agent)
	event, _ := agent.Event(g.hook.Event.Value)
	minor := found.onlyHalt()
	registered := intent.Reason{Text: "registered for " + g.hook.Event.Value, Place: g.hook.Place, Layer: intent.AgentGuard}
	if !slices.ContainsFunc(found.reasons, func(r intent.Reason) bool { return r.Place.Path == registered.Place.Path }) {
		found.reasons = append(found.reasons, registered)
	}
	return intent.Fault{
		Kind: intent.FailOpen, Topic: topics.Hook.Name, Subject: g.name(), Minor: minor,
		Title:   g.name() + " means to block and lets the action through",
		Detail:  agent.Title + " sends a hook JSON on standard input, and only stops for " + event.Replies.Summary + ".",
		Help:    strings.Join(found.help, ", and "),
		Reasons: found.reasons,
	}, true
}

func (g *Guard) name() string {
	if g.script == nil {
		return "a " + g.hook.Event.Value + " hook"
	}
	return g.script.Name()
}

// maySlip is a cheap test that spares most guards a run.
func (g *Guard) maySlip() bool {
	switch {
	case g.holds("exit 1", "exit(1)") && wording().block.MatchString(g.text):
		return true
	case g.holds("exit 1") && g.hasNoRefusal() && wording().forbids.MatchString(g.text):
		return true
	case g.holds(`deny"`, `deny'`, `deny\"`, `block"`, `block'`, `block\"`, `"continue"`, `continue\"`):
		return true
	case g.hook.Settings.Agent != agents.Claude && g.holds("exit 2", `ask"`, `ask\"`):
		return true
	default:
		return g.holds("TOOL_INPUT", "TOOL_ARG", "TOOL_PARAM", "CLAUDE_BASH", "CLAUDE_COMMAND", "CLAUDE_FILE")
	}
}

func announcesBlock(text string) bool {
	return wording().block.MatchString(text) && !wording().trouble.MatchString(text)
}

// meansBlock also takes a prohibition for a block, unless the script knows how to block or says that it only warns.
func (g *Guard) meansBlock(message string) bool {
	return announcesBlock(message) || g.hasNoRefusal() && wording().forbids.MatchString(message) && !wording().trouble.MatchString(message) &&
		!xstrings.Mentions(strings.ToLower(g.text), "reminder", "advisory", "non-blocking", "nonblocking")
}

func (g *Guard) hasNoRefusal() bool {
	return g.seesCommands() && !g.holds("exit 2", "deny", "decision")
}

// shellLeaks follows the script on an unknown input, which takes it down every branch.
func (g *Guard) shellLeaks(found *leaks) {
	input := g.start.Input
	input.Stdin, input.OpenEnv = shell.Hole, true
	lost, blocks := g.lostRefusals(input, false)
	if blocks && lost.reasons != nil {
		// A script that knows how to refuse may keep other ways for other agents or for git, which it tells by their variables.
		own := input
		own.OpenEnv = false
		lost, _ = g.lostRefusals(own, true)
	}
	if place, starved := g.starved(input); starved && (blocks || lost.reasons != nil) {
		found.add(noInput, place)
	}
	slices.SortStableFunc(lost.reasons, func(a, b intent.Reason) int { return cmp.Compare(a.Place.Line, b.Place.Line) })
	found.reasons, found.help = append(found.reasons, lost.reasons...), append(found.help, lost.help...)
}

// lostRefusals returns the ways on which the script means to refuse and does not, and whether it refuses on another.
// With anyDialect, a refusal in another agent's fields is taken to be for that agent.
func (g *Guard) lostRefusals(input shell.Input, anyDialect bool) (lost leaks, blocks bool) {
	// Of ways that share a refusal, those that lose it may be ones that no command takes.
	var effective []intent.Place
	paths := g.run(input).Paths
	for i := range paths {
		if !g.holds(">&2", "stderr") { // a program's complaint is no reason that the script gives
			paths[i].Stderr = shell.Text(strings.ReplaceAll(string(paths[i].Stderr), shell.Hole, ""))
		}
	}
	for _, p := range paths {
		if verdict := g.decide(p); verdict != intent.Pass {
			write, _ := refusalIn(p)
			effective, blocks = append(effective, write.Place), blocks || verdict == intent.Refuse
		}
	}
	for _, p := range paths {
		decision := launch.Decide(g.hook, p.Outcome)
		if p.GaveUp != "" || decision.Verdict != intent.Pass {
			continue
		}
		switch write, refuses := refusalIn(p); {
		case refuses && write.Stderr && p.Status != 2:
			lost.add(wrongStream, write.Place)
		case refuses && !launch.MeansRefusal(write.Text) && decision.Error == "":
			if g.seesCommands() {
				lost.add(onlyHalts, write.Place)
			}
		case refuses && anyDialect && !decision.IsText, refuses && slices.Contains(effective, write.Place):
		case refuses:
			lost.add(leakOf(decision), write.Place)
		case p.Status == 2 && decision.Error != "" && g.isExit(p.Exit):
			lost.add(leak{"no-reason", decision.Error, surestWay}, p.Exit)
		case p.Status == 1 && g.isExit(p.Exit) && g.meansBlock(string(p.Stdout+p.Stderr)):
			lost.add(wrongStatus, p.Exit)
		}
	}
	return lost, blocks
}

// refusalIn returns the piece of output with which a way through a script means to refuse.
func refusalIn(p shell.Path) (shell.Write, bool) {
	for _, write := range p.Writes {
		if launch.MeansRefusal(write.Text) || launch.MeansHalt(write.Text) && !write.Stderr {
			return write, true
		}
	}
	return shell.Write{}, false
}

// isExit tells a deliberate exit from a command that happened to fail.
func (g *Guard) isExit(place intent.Place) bool {
	file, ok := g.files.Open(place.Path)
	return ok && place.End <= len(file.Text) && strings.Contains(file.Text[place.Start:place.End], "exit")
}

// starved returns where a script that never reads its input uses a variable in its stead.
func (g *Guard) starved(input shell.Input) (intent.Place, bool) {
	if !wording().variable.MatchString(g.text) {
		return intent.Place{}, false
	}
	input.OpenEnv = false
	paths := g.run(input).Paths
	if slices.ContainsFunc(paths, func(p shell.Path) bool { return p.ReadStdin || p.GaveUp != "" || g.decide(p) == intent.Refuse }) {
		return intent.Place{}, false
	}
	for _, use := range paths[0].Unset {
		if wording().variable.MatchString(use.Name) {
			return use.Place, true
		}
	}
	return intent.Place{}, false
}

func (g *Guard) outlineLeaks(found *leaks) {
	o, w := g.outline(), wording()
	has := func(test func(string) bool) bool {
		return slices.ContainsFunc(o.statements, func(s *statement) bool { return test(s.text) })
	}
	onStdout := has(func(text string) bool { return w.stdout.MatchString(text) && !strings.Contains(text, "sys.stderr") })
	onlyJSON := !has(w.otherExit.MatchString) && g.hook.Settings.Agent == agents.Claude && !g.hook.FailClosed
	denies := has(func(text string) bool { return strings.Contains(text, `"deny"`) || strings.Contains(text, `'deny'`) })
	readsStdin := g.holds("stdin", "readFileSync(0", "input()", "open(0", "$(cat") || has(g.importsOwnModule)
	// Beside a status 2, in the script or its registration, status 1 is there for something else, such as a self-test.
	knowsStatus := g.hook.FailClosed || g.holds("exit(2)") || strings.Contains(g.hook.Command.Value, "exit 2")
	for i, s := range o.statements {
		place := o.file.Place(s.span)
		switch {
		case s.handlesError():
		case !readsStdin && strings.Contains(s.text, "env") && w.variable.MatchString(s.text) && (o.ways != nil || announcesBlock(g.text)):
			found.add(noInput, place)
		case onlyJSON && denies && !onStdout && w.stderr.MatchString(s.text) && !strings.Contains(s.text, "allow"):
			found.add(wrongStream, place)
		case !knowsStatus && !denies && strings.HasSuffix(strings.TrimSuffix(s.text, ";"), "exit(1)") && o.announces(i):
			found.add(wrongStatus, place)
		}
	}
	// A script with a module of its own may hand its verdict to that, to be put into the right words.
	if ways := g.refusals(); !has(w.otherExit.MatchString) && onStdout && !has(g.importsOwnModule) && g.holds("dumps(", "stringify(") &&
		!slices.ContainsFunc(ways, func(r refusal) bool { return r.Verdict != intent.Pass }) && !g.buildsAnswer(ways) {
		for _, way := range ways {
			found.add(leakOf(way.Decision), o.file.Place(way.at.span))
		}
	}
}

// importsOwnModule reports whether a statement loads a module from beside the script, which may read the input for it.
func (g *Guard) importsOwnModule(statement string) bool {
	if words := strings.Fields(statement); len(words) > 1 && (words[0] == "from" || words[0] == "import") {
		module, _, _ := strings.Cut(words[1], ".")
		if name := g.script.Resolve(module); module == "" || g.files.Exists(name) || g.files.Exists(name+".py") {
			return true
		}
	}
	return xstrings.Mentions(statement, `require(".`, `require('.`, `from ".`, `from '.`)
}

// announces reports whether the block that ends with a statement speaks of blocking, and does so in no other way.
func (o *outline) announces(last int) bool {
	var said strings.Builder
	for _, s := range o.statements[:last] {
		if s.parent != nil && s.parent == o.statements[last].parent {
			if forms().refusal.MatchString(s.text) {
				return false
			}
			if strings.Contains(s.text, "print(") || strings.Contains(s.text, "console.") || strings.Contains(s.text, ".write(") {
				said.WriteString(s.text + "\n")
			}
		}
	}
	return announcesBlock(said.String())
}

// WithoutJQ returns the fault of a guard that needs jq, on a machine that lacks it.
func (g *Guard) WithoutJQ() (intent.Fault, bool) {
	if g.start.Script == nil || g.outline != nil || !g.holds("jq ") || hasJQ() {
		return intent.Fault{}, false
	}
	input := g.start.Input
	input.Stdin = shell.Hole
	if !g.mayRefuse(input) {
		return intent.Fault{}, false
	}
	input.Installed = func(name string) shell.Answer {
		if name == "jq" {
			return shell.No
		}
		return shell.Maybe
	}
	if !g.onlyPasses(input, nil) {
		return intent.Fault{}, false
	}
	return intent.Fault{
		Kind: intent.FailOpen, Topic: topics.Install.Name, Subject: g.name(),
		Title: g.name() + " lets everything through, because jq is not on the path", Help: "install jq",
		Reasons: []intent.Reason{{Cause: "no-jq", Text: "reads its input with jq", Place: g.Place(), Layer: intent.AgentGuard}},
	}, true
}

func hasJQ() bool {
	_, err := exec.LookPath("jq")
	return err == nil
}
