package intent

// A Layer is the position of a record in the chain from advice to enforcement.
type Layer string

// The layers, from the weakest reach to the widest.
const (
	Prose          Layer = "prose"
	CommitTemplate Layer = "commit-template"
	CommitPrompt   Layer = "commit-prompt"
	Config         Layer = "config"
	Alias          Layer = "alias"
	Permission     Layer = "permission"
	AgentGuard     Layer = "agent-guard"
	CommitHook     Layer = "commit-hook"
	PushHook       Layer = "push-hook"
	CI             Layer = "ci"
)

// Layers that state no rule, and show what was done.
const (
	History Layer = "history"
	Code    Layer = "code"
)

// Strength says what a record does about an input that breaks it.
type Strength int

// The strengths, in rising order.
const (
	Advises Strength = iota
	Rewrites
	Blocks
)

func (s Strength) String() string {
	return [...]string{"advises", "rewrites", "blocks"}[s]
}

// Owner says whose decision a record is.
type Owner int

// The owners.
const (
	Repository Owner = iota
	User
	Team
)

func (o Owner) String() string {
	return [...]string{"repository", "user", "team"}[o]
}
