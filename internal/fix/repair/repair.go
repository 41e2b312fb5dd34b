// Package repair has a coding agent mend findings, one at a time and under a ratchet.
//
// Each attempt starts the agent afresh in a work tree of its own. What it leaves becomes a commit, which is judged in
// another work tree that the agent never saw. Only a commit that passes moves the branch on, and the next plan
// is made from its findings.
package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/config/baseline"
	"twins/internal/git"
	"twins/internal/report"
	"twins/internal/support/phrase"
)

// A limitError ends the loop in good order.
type limitError string

func (e limitError) Error() string { return string(e) }

type loop struct {
	Job

	result Result

	trees *worktrees
	// now is the tip of the branch.
	now *state
	// objections holds those to each failed attempt at a finding, by its ID.
	objections map[string][]string
	// declined holds the IDs of the findings that the agent has left to a person.
	declined map[string]bool
}

// Run mends what it can, starting from HEAD. It fails only if it cannot start; the result tells of later failures.
// However it ends, it leaves no work tree and no process behind.
func Run(ctx context.Context, job Job) (Result, error) {
	l, err := start(ctx, job)
	if err != nil {
		return Result{}, err
	}
	settings := job.Repo.Config()
	ctx, cancel := context.WithTimeoutCause(ctx, job.Time, limitError(fmt.Sprintf("the time limit of %s has passed", job.Time)))
	defer cancel()
	if l.result.Stop = l.run(ctx); l.result.Stop != nil {
		_, isLimit := errors.AsType[limitError](l.result.Stop)
		l.result.Failed = !isLimit
	}
	if err := l.trees.close(); err != nil {
		l.remark("A work tree could not be removed: %v.", err)
	}
	if again, err := git.Open(job.Repo.Top, job.Repo.Home); err == nil && !reflect.DeepEqual(again.Config(), settings) {
		l.remark("Git's configuration, which all work trees share, has changed during the run. Look at `git config --list`.")
	}
	l.takeStock()
	return l.result, nil
}

func start(ctx context.Context, job Job) (*loop, error) {
	head, err := job.Repo.Resolve("HEAD")
	if err != nil {
		return nil, fmt.Errorf("the agent works on a branch that starts at HEAD: %w", err)
	}
	if _, err := job.Repo.Run("check-ref-format", "refs/heads/"+job.Branch); err != nil {
		return nil, fmt.Errorf("%q cannot be the name of a branch", job.Branch)
	}
	if _, err := job.Repo.Resolve("refs/heads/" + job.Branch); err == nil {
		return nil, fmt.Errorf("the branch %s exists already", job.Branch)
	}
	l := &loop{Job: job, result: Result{Base: head, Tip: head, Branch: job.Branch}, objections: map[string][]string{}, declined: map[string]bool{}}
	if dirty, _ := job.Repo.Dirty(ctx); dirty { // a git that fails here fails below too
		l.remark("The checkout has uncommitted changes. The loop started from HEAD, and has not seen them.")
	}
	if l.trees, err = newWorktrees(job.Repo); err != nil {
		return nil, err
	}
	if l.now, err = l.trees.stateAt(ctx, head); err != nil {
		return nil, errors.Join(err, l.trees.close())
	}
	if n := l.unseen(); n > 0 {
		l.remark("The checkout has %s that HEAD has not, from files that are uncommitted or ignored. See `twins check`.", phrase.Count(n, "findings"))
	}
	return l, nil
}

// unseen counts the findings that only the user's checkout has. One that cannot be judged is no reason to stop.
func (l *loop) unseen() int {
	work, err := corpus.Open(corpus.Options{Dir: l.Repo.Top})
	if err != nil {
		return 0
	}
	defer work.Close()
	checkout, err := stateOf("", work)
	if err != nil {
		return 0
	}
	return len(baseline.New(checkout.open(l.Wanted), baseline.Of(l.now.findings).Covers))
}

func (l *loop) remark(format string, args ...any) {
	l.result.Remarks = append(l.result.Remarks, fmt.Sprintf(format, args...))
}

func (l *loop) run(ctx context.Context) error {
	for {
		finding, found := l.next()
		switch {
		case !found:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case l.result.Attempts >= l.Total:
			return limitError("the limit of " + phrase.Count(l.Total, "attempts") + " in all is reached")
		}
		if err := l.attempt(ctx, finding); err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
}

// next plans afresh. It takes the finding with the fewest attempts, so that a hard one does not use up all of them.
func (l *loop) next() (intent.Finding, bool) {
	due := slices.DeleteFunc(l.now.open(l.Wanted), func(f intent.Finding) bool {
		return l.tries(f) >= l.Attempts || l.declined[f.ID()] || l.now.beyondAgent(f) != ""
	})
	if len(due) == 0 {
		return intent.Finding{}, false
	}
	return slices.MinFunc(due, func(a, b intent.Finding) int { return l.tries(a) - l.tries(b) }), true
}

func (l *loop) tries(finding intent.Finding) int { return len(l.objections[finding.ID()]) }

func (l *loop) attempt(ctx context.Context, finding intent.Finding) error {
	l.result.Attempts++
	number := l.tries(finding) + 1
	fmt.Fprintf(l.Log, "twins: attempt %d of %d: %s (%s)\n", number, l.Attempts, report.Safe(finding.Title), report.Plain(finding.Places[0].Place.String()))
	best, err := l.bestOf(ctx, finding, number)
	if err != nil {
		return err
	}
	if best.objection != "" {
		l.objections[finding.ID()] = append(l.objections[finding.ID()], best.objection)
		l.declined[finding.ID()] = best.declined
		headline, _, _ := strings.Cut(best.objection, "\n")
		fmt.Fprintln(l.Log, "twins:   dropped.", report.Safe(strings.TrimSuffix(headline, ":")))
		return nil
	}
	fmt.Fprintf(l.Log, "twins:   kept, with %s changed\n", phrase.Count(best.diff.Size(), "lines"))
	return l.keep(ctx, finding, best, number)
}

func (l *loop) keep(ctx context.Context, finding intent.Finding, best *candidate, number int) error {
	from := l.result.Tip
	if len(l.result.Mended) == 0 {
		from = ""
	}
	if err := l.Repo.MoveBranch(context.WithoutCancel(ctx), l.Branch, from, best.commit); err != nil {
		return err
	}
	mend := Mend{Findings: []intent.Finding{finding}, Commit: best.commit, Diff: best.diff, Attempt: number}
	for _, other := range l.now.open(l.Wanted) {
		if other.ID() != finding.ID() && len(remnants(other, l.now.findings, best.state.findings)) == 0 {
			mend.Findings = append(mend.Findings, other)
		}
	}
	l.result.Mended, l.result.Tip, l.now = append(l.result.Mended, mend), best.commit, best.state
	return nil
}

func (l *loop) takeStock() {
	for _, finding := range l.now.open(l.Wanted) {
		left := OpenFinding{Finding: finding, Attempts: l.tries(finding), Why: l.now.beyondAgent(finding)}
		if left.Attempts > 0 {
			left.Why = l.objections[finding.ID()][left.Attempts-1]
		}
		l.result.Left = append(l.result.Left, left)
	}
	for _, finding := range l.now.findings {
		if l.Wanted(finding) && l.now.accepts(finding) {
			l.result.Known++
		}
	}
	if l.Critic != nil {
		l.remark("The critic was %s: %s.", l.Critic.Model, l.Critic.Client.Usage())
	}
}
