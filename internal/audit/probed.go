package audit

import (
	"slices"

	"twins/internal/agents/launch"
	"twins/internal/agents/probe"
	"twins/internal/audit/items"
	"twins/internal/facts"
	"twins/internal/secret"
	"twins/internal/support/xslices"
)

// Probed is what running the agents' hooks has shown.
type Probed struct {
	// Guards run before every command, and Starts add context.
	Guards []HookRun  `json:"guards"`
	Starts []StartRun `json:"start_hooks"`
}

// A HookRun is one hook that was run.
type HookRun struct {
	Name  string `json:"name"`
	Agent string `json:"agent"`
	Place string `json:"place"`
	Owner string `json:"owner"`
	// Milliseconds is the median of the Runs that ended, and nil without any.
	Runs         int      `json:"runs"`
	Milliseconds *float64 `json:"milliseconds"`
	Problem      string   `json:"problem,omitempty"`
}

// A StartRun also has what the hook printed, and what became of it.
type StartRun struct {
	HookRun
	Printed string `json:"printed"`
	Arrives Size   `json:"arrives"`
	// Lost names the entries that do not arrive.
	Lost []string `json:"lost"`
}

// AddProbe enters what a probe has seen. It comes last, since drawing up the audit asks the guards.
func (a *Audit) AddProbe(found *facts.Set, runs []probe.Run) {
	probed := &Probed{Guards: []HookRun{}, Starts: []StartRun{}}
	for _, run := range runs {
		hook := run.Hook
		entry := HookRun{
			Name: hook.Name(), Agent: agentTitle(hook.Settings.Agent), Place: hook.Place.String(),
			Owner: items.OwnerOf(a.Report.Files, hook.Place.Path).String(), Runs: run.Count, Problem: run.Problem,
		}
		if len(hook.Scripts) == 0 {
			entry.Name = "inline, at " + hook.Event.Value
		}
		if run.Count > 0 {
			entry.Milliseconds = new(float64(run.Time.Microseconds()) / 1000)
		}
		if launch.SeesCommands(hook) {
			probed.Guards = append(probed.Guards, entry)
			continue
		}
		start := StartRun{HookRun: entry, Printed: secret.Redact(run.Printed), Lost: []string{}}
		for _, context := range facts.All[*facts.Context](found) {
			if at := slices.IndexFunc(context.Loads, func(load facts.Load) bool { return load.Place == hook.Place }); at >= 0 {
				start.Arrives.add(context.Loads[at].Text)
				start.Lost = append(start.Lost, xslices.Map(context.Loads[at].Lost, secret.Redact)...)
			}
		}
		probed.Starts = append(probed.Starts, start)
	}
	a.Bill.Probed = probed
}
