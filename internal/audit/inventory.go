package audit

import (
	"slices"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/audit/hooks"
	"twins/internal/audit/items"
	"twins/internal/facts"
)

// An Inventory counts what the stack is made of.
type Inventory struct {
	// RuleFiles are written for agents.
	RuleFiles   int         `json:"rule_files"`
	RuleLines   int         `json:"rule_lines"`
	GitHooks    Hooks       `json:"git_hooks"`
	AgentHooks  Hooks       `json:"agent_hooks"`
	Permissions Permissions `json:"permissions"`
	Aliases     int         `json:"aliases"`
	Jobs        int         `json:"ci_jobs"`
}

// Hooks counts scripts and entries.
type Hooks struct {
	Listed int `json:"listed"`
	// CanBlock counts those that work, at a moment at which a hook may refuse.
	CanBlock int `json:"can_block"`
}

// Permissions counts permission rules.
type Permissions struct {
	Allow int `json:"allow"`
	Ask   int `json:"ask"`
	Deny  int `json:"deny"`
}

// Total counts all three kinds.
func (p Permissions) Total() int { return p.Allow + p.Ask + p.Deny }

func inventoryOf(found *facts.Set) Inventory {
	inventory := Inventory{Aliases: len(facts.All[*facts.Alias](found)), Jobs: len(facts.All[*facts.Job](found))}
	for _, doc := range items.RuleDocuments(found) {
		inventory.RuleFiles++
		inventory.RuleLines += len(items.RuleLines(doc.Markup.Text))
	}
	for _, hook := range hooks.Listed(found) {
		inventory.GitHooks.count(hook.Stage.CanRefuse() && hook.Works() && !failsOpen(hook.Faults))
	}
	for _, hook := range facts.All[*facts.AgentHook](found) {
		event, _ := agents.Of(hook.Settings.Agent).Event(hook.Event.Value)
		inventory.AgentHooks.count(event.CanBlock() && hook.Live() && !hook.Async && !failsOpen(hook.Faults))
	}
	for _, rule := range facts.All[*facts.Permission](found) {
		switch rule.Verdict {
		case intent.Allow:
			inventory.Permissions.Allow++
		case intent.Ask:
			inventory.Permissions.Ask++
		default:
			inventory.Permissions.Deny++
		}
	}
	return inventory
}

func (h *Hooks) count(canBlock bool) {
	h.Listed++
	if canBlock {
		h.CanBlock++
	}
}

func failsOpen(faults []intent.Fault) bool {
	return slices.ContainsFunc(faults, func(fault intent.Fault) bool { return fault.Kind == intent.FailOpen })
}
