// Package probe runs the real guards and start hooks of agents, in a scratch copy of the repository and the home directory.
// A probed command line is only ever text on a guard's standard input.
package probe

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/secret"
	"twins/internal/source"
	"twins/internal/syntax/shell"
)

const (
	// harmless is asked first. A guard that does not let it through is broken here, and its other answers would mislead.
	harmless = "ls"
	// maxHangs is how often one hook may reach the time limit before it is left alone.
	maxHangs = 2
)

// Options say how to probe.
type Options struct {
	// Limit holds for each run, unless the hook has a shorter one.
	Limit time.Duration
	// Only, where it is set, is the one command line to ask about. Start hooks are then left alone.
	Only string
	// Announce is told of each hook before any is run, and of the reason where one is left out.
	Announce func(hook *facts.AgentHook, notRun string)
}

// A Probe is the [launch.Runner] for the hooks of one snapshot. It runs one at a time, so that their times are their own.
type Probe struct {
	ctx   context.Context
	limit time.Duration
	only  string
	site  *site

	mu       sync.Mutex
	hooks    []*subject
	sessions int
}

// A subject is one hook, and what has been seen of it.
type subject struct {
	*facts.AgentHook
	answers map[string]*shell.Outcome // nil where there was none
	times   []time.Duration
	hangs   int
	// broken is set once the hook's answers cannot be trusted.
	broken  bool
	problem string
}

// New makes the scratch copy, and runs each hook once. The caller closes the probe.
func New(ctx context.Context, files *source.Files, found *facts.Set, options Options) (*Probe, error) {
	p := &Probe{ctx: ctx, limit: options.Limit, only: options.Only}
	var hooks []*facts.AgentHook
	for _, hook := range facts.All[*facts.AgentHook](found) {
		if !options.concern(hook) {
			continue
		}
		notRun := launch.NotRun(hook)
		if options.Announce(hook, notRun); notRun == "" {
			hooks, p.hooks = append(hooks, hook), append(p.hooks, &subject{AgentHook: hook, answers: map[string]*shell.Outcome{}})
		}
	}
	if len(hooks) == 0 {
		return p, nil
	}
	var err error
	if p.site, err = newSite(ctx, files, hooks); err != nil {
		return nil, fmt.Errorf("making a scratch copy: %w", err)
	}
	for _, hook := range p.hooks {
		if launch.SeesCommands(hook.AgentHook) {
			p.tryHarmless(hook)
		} else {
			p.AtStart(hook.AgentHook)
		}
	}
	return p, nil
}

// concern reports whether a hook is live, and runs before a command or, where that is wanted, for its context.
func (o Options) concern(hook *facts.AgentHook) bool {
	event, _ := agents.Of(hook.Settings.Agent).Event(hook.Event.Value)
	return hook.Live() && (launch.SeesCommands(hook) || o.Only == "" && event.Is(agents.AddsContext))
}

// Close removes the scratch copy. It fails if the probe was interrupted, since answers are then missing.
func (p *Probe) Close() error {
	if p.site != nil {
		p.site.remove()
	}
	return p.Err()
}

// Err reports an interrupt.
func (p *Probe) Err() error {
	if p.ctx.Err() != nil {
		return fmt.Errorf("probing: %w", context.Cause(p.ctx))
	}
	return nil
}

func (p *Probe) tryHarmless(hook *subject) {
	outcome, ok := p.BeforeCommand(hook.AgentHook, harmless)
	switch decision := launch.Decide(hook.AgentHook, outcome); {
	case !ok:
	case outcome.Status != 0 && outcome.Status != 2:
		hook.problem = "it crashes: " + ending(outcome)
	case decision.Verdict == intent.Refuse:
		hook.problem = "it refuses even `" + harmless + "`: " + ending(outcome)
	default:
		return
	}
	hook.broken = true
}

// ending gives a run's status with the line of its complaint that says most.
func ending(outcome shell.Outcome) string {
	lines := strings.Split(strings.TrimSpace(string(outcome.Stderr)), "\n")
	line := lines[len(lines)-1]
	if at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "Error: ") && line[0] != ' ' }); at >= 0 {
		line = lines[at]
	}
	return strings.TrimSuffix(fmt.Sprintf("status %d, %.200s", outcome.Status, secret.Redact(line)), ", ")
}

// Runs implements [launch.Runner].
func (p *Probe) Runs(hook *facts.AgentHook) bool { return p.find(hook) != nil }

// find goes by the place, since the hook may come from a second reading of the snapshot.
func (p *Probe) find(hook *facts.AgentHook) *subject {
	for _, known := range p.hooks {
		if known.Place == hook.Place && known.Event.Value == hook.Event.Value {
			return known
		}
	}
	return nil
}

// BeforeCommand implements [launch.Runner].
func (p *Probe) BeforeCommand(hook *facts.AgentHook, line string) (shell.Outcome, bool) {
	if p.only != "" && line != p.only && line != harmless {
		return shell.Outcome{}, false
	}
	return p.ask(p.find(hook), line, func(s launch.Session) string { return s.BeforeCommand(hook, line) })
}

// AtStart implements [launch.Runner].
func (p *Probe) AtStart(hook *facts.AgentHook) (shell.Outcome, bool) {
	return p.ask(p.find(hook), "", func(s launch.Session) string { return s.AtStart(hook, launch.SourceOf(hook)) })
}

// ask puts each question once, and each in a session of its own: some guards object only the first time.
func (p *Probe) ask(hook *subject, question string, payload func(launch.Session) string) (shell.Outcome, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, asked := hook.answers[question]; !asked && !hook.broken && p.ctx.Err() == nil {
		p.sessions++
		hook.answers[question] = p.run(hook, payload(p.site.session(p.sessions)))
	}
	if answer := hook.answers[question]; answer != nil && !hook.broken {
		return *answer, true
	}
	return shell.Outcome{}, false
}
