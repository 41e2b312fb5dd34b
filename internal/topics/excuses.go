package topics

import "twins/intent"

// The excuses that rest on a statement's surroundings, and which readers and passes therefore name. Package match explains them.
const (
	OwnFork          intent.Excuse = "own-fork"
	TrialJob         intent.Excuse = "trial-job"
	BesideMatrix     intent.Excuse = "beside-a-matrix"
	SideJob          intent.Excuse = "side-job"
	OnePurpose       intent.Excuse = "for-one-purpose"
	PackageUsers     intent.Excuse = "for-package-users"
	WholeWorkspace   intent.Excuse = "for-the-whole-workspace"
	AnotherProject   intent.Excuse = "another-project"
	ScriptsOnly      intent.Excuse = "scripts-only"
	AimBelowMaximum  intent.Excuse = "aim-below-the-maximum"
	CoverageGoal     intent.Excuse = "coverage-goal"
	SeparateSuites   intent.Excuse = "separate-suites"
	LinterCeiling    intent.Excuse = "linter-ceiling"
	SecondFormatter  intent.Excuse = "second-formatter"
	NoSuchFiles      intent.Excuse = "no-such-files"
	NarrowerRule     intent.Excuse = "narrower-rule"
	RepeatsSideLimit intent.Excuse = "repeats-a-side-limit"
)
