package probe

import (
	"slices"
	"time"

	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/support/xslices"
)

// A Run is what has been seen of one hook.
type Run struct {
	Hook *facts.AgentHook
	// Count is how many answers it gave, and Time their median.
	Count int
	Time  time.Duration
	// Printed is the output of a hook that adds context.
	Printed string
	// Problem says that it hangs or crashes.
	Problem string
}

// Seen returns what has been seen of each hook so far.
func (p *Probe) Seen() []Run {
	p.mu.Lock()
	defer p.mu.Unlock()
	return xslices.Map(p.hooks, func(hook *subject) Run {
		run := Run{Hook: hook.AgentHook, Count: len(hook.times), Problem: hook.problem}
		if run.Count > 0 {
			run.Time = slices.Sorted(slices.Values(hook.times))[run.Count/2]
		}
		if answer := hook.answers[""]; answer != nil && !launch.SeesCommands(hook.AgentHook) {
			run.Printed = string(answer.Stdout)
		}
		return run
	})
}
