package repair

import (
	"io"
	"time"

	"twins/intent"
	"twins/internal/gate/review"
	"twins/internal/git"
)

// Limits bound the loop.
type Limits struct {
	// Attempts is the most for one finding, and Total the most for all.
	Attempts, Total int
	// BestOf is how many agents work side by side in one attempt.
	BestOf int
	// Command bounds one run of the agent or of the verifying command, and Time the whole loop.
	Command, Time time.Duration
}

// DefaultLimits returns limits under which the loop can be left alone.
func DefaultLimits() Limits {
	return Limits{Attempts: 3, Total: 20, BestOf: 1, Command: 10 * time.Minute, Time: time.Hour}
}

// A Job says what to mend, and with what.
type Job struct {
	Limits

	Repo *git.Repo
	// Agent and Verify are command lines for the shell. Verify may be empty.
	Agent, Verify string
	// Critic may be nil.
	Critic *review.Reviewer
	// Branch is made when the first mend is kept.
	Branch string
	Wanted func(intent.Finding) bool
	// Log is told of each attempt.
	Log io.Writer
}

// A Result is what a loop has done.
type Result struct {
	// Base is the commit that the loop started from, and Tip the last one that it kept.
	Base, Tip, Branch string
	Mended            []Mend
	Left              []OpenFinding
	// Known counts the findings that were left alone because the baseline holds them.
	Known    int
	Attempts int
	// Stop says what ended the loop early, if anything did. Failed is set unless that was a limit.
	Stop   error
	Failed bool
	// Remarks are what else the user should know.
	Remarks []string
}

// A Mend is a commit that was kept.
type Mend struct {
	// Findings holds the one that the agent was given, then those that went with it.
	Findings []intent.Finding
	Commit   string
	Diff     git.Diff
	Attempt  int
}

// An OpenFinding is one that the loop has not mended.
type OpenFinding struct {
	Finding  intent.Finding
	Attempts int
	// Why holds the objections to the last attempt, or the reason why there was none.
	Why string
}
