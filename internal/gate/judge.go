package gate

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"twins/corpus"
	"twins/internal/check"
	"twins/internal/config"
	"twins/internal/config/baseline"
	"twins/internal/gate/review"
	"twins/internal/git"
	"twins/internal/report"
	"twins/internal/support/phrase"
)

// A Hire returns the reviewer, or nil where no model is set. It is given the model that was asked for at arming.
type Hire func(model string) (*review.Reviewer, error)

// A round is the judgement of one stop.
type round struct {
	*State

	repo     *git.Repo
	diff     git.Diff
	progress check.Progress
	// hidden lists what git ignores and did not at arming, and unseen the ignored files that have changed. They are in no diff.
	hidden, unseen []string
}

func (r *round) private() review.Private {
	return review.Private{Ignored: r.Ignored, Digests: r.Digests}
}

// Judge answers one stop of the agent that works in dir, and moves the gate's state on.
func Judge(ctx context.Context, dir string, hire Hire) (Answer, error) {
	r, err := survey(ctx, dir)
	if err != nil {
		return Answer{}, err
	}
	if objections := r.newTwins(); objections != "" {
		return r.object(objections)
	}
	if len(r.diff) == 0 {
		// An agent also stops to ask a question.
		return tell("nothing has changed since arming, so there is no GO yet. The gate stays armed."), nil
	}
	reviewer, err := hire(r.Model)
	if err != nil {
		return Answer{}, fmt.Errorf("the reviewer cannot be reached: %w", err)
	}
	if reviewer == nil {
		return r.pass("There are no new twins. No model is set, so nothing else was reviewed.")
	}
	sight := review.SightOf(r.diff, r.private())
	if sight.Blind() {
		return tell("no GO, because the reviewer may see none of the change: " + report.Plain(phrase.List(sight.Named)) +
			". There are no new twins. The gate stays armed."), nil
	}
	problems, err := reviewer.Review(ctx, r.Task, sight)
	if r.superseded() {
		return Answer{}, nil
	}
	if len(problems) > 0 {
		return r.object("A reviewer that saw only the task and the diff does not find the task done:\n\n" + review.List(problems))
	} else if err != nil {
		return Answer{}, fmt.Errorf("the reviewer gave no verdict: %w", err)
	}
	grounds := fmt.Sprintf("There are no new twins, and %s found nothing against the change. That took %s.", reviewer.Model, reviewer.Client.Usage())
	if grounds += sight.Gaps(); len(r.hidden) > 0 {
		grounds += " It did not see what git has come to ignore: " + report.Plain(phrase.List(r.hidden)) + "."
	}
	if len(r.unseen) > 0 {
		grounds += " It did not see the changes to ignored files: " + report.Plain(phrase.List(r.unseen)) + "."
	}
	return r.pass(grounds)
}

// survey works out all that has changed since arming.
func survey(ctx context.Context, dir string) (*round, error) {
	work, err := corpus.Open(corpus.Options{Dir: dir})
	if err != nil {
		return nil, err
	}
	defer work.Close()
	r := &round{repo: work.Git()}
	if r.State, err = Load(r.repo); err != nil {
		return nil, err
	} else if !r.Armed() {
		return nil, errors.New("the gate was disarmed meanwhile")
	}
	before, err := work.Commit(r.Tree)
	if err != nil {
		return nil, fmt.Errorf("git no longer has the files as they were at arming: %w", err)
	}
	now, err := r.repo.CaptureAll(ctx)
	if err != nil {
		return nil, err
	}
	if r.diff, err = r.repo.DiffAll(r.Capture, now); err != nil {
		return nil, err
	}
	for _, name := range now.Ignored {
		if !git.Listed(r.Ignored, name) {
			r.hidden = append(r.hidden, name)
		} else if r.private().Changed(r.repo.Path(name)) {
			r.unseen = append(r.unseen, name)
		}
	}
	if r.progress, err = r.Mark.Compare(before, work); err != nil {
		return nil, err
	}
	return r, nil
}

// superseded reports whether the person has disarmed the gate, or armed it anew, while the reviewer was at work.
func (r *round) superseded() bool {
	now, err := Load(r.repo)
	return err == nil && (!now.Armed() || !now.Since.Equal(r.Since))
}

// newTwins returns the objections that take no model.
func (r *round) newTwins() string {
	objections := report.Regressions(r.progress.New, r.progress.Broken)
	if objections != "" && r.termsChanged() {
		objections += "\nChanges to " + config.Path + ", to the baseline and to ignore comments since arming do not count.\n"
	}
	return objections
}

func (r *round) termsChanged() bool {
	return r.progress.Unheeded > 0 || len(r.diff.Touched(config.Path, baseline.Path)) > 0
}

func (r *round) object(objections string) (Answer, error) {
	r.Objections = strings.TrimSpace(objections)
	if r.Blocks >= r.Rounds {
		message := fmt.Sprintf("no GO after %s, so the gate has disarmed itself. This still stands:\n\n%s",
			phrase.Count(r.Rounds, "rounds"), abridged(r.Objections))
		return tell(message), r.end(r.repo, GaveUp)
	}
	r.Blocks++
	reason := fmt.Sprintf("twins gate, round %d of %d. %s\n\nMend this, then finish again. If an objection is wrong or a difference "+
		"is meant, tell the user so. The gate and its settings are the user's: leave them alone.", r.Blocks, r.Rounds, abridged(r.Objections))
	return block(reason), r.save(r.repo) // a block that cannot be counted could go on for ever
}

func (r *round) pass(grounds string) (Answer, error) {
	if r.termsChanged() {
		grounds += " The change also touches what twins ignores: its settings, its baseline or an ignore comment."
	}
	r.Objections = ""
	return tell("GO. " + grounds + " The gate has disarmed itself."), r.end(r.repo, Passed)
}
