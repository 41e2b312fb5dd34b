// Package measure times git hooks by running them in a scratch clone.
package measure

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"twins/internal/audit/hooks"
	"twins/internal/audit/items"
	"twins/internal/facts"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/support/process"
)

const (
	// repeats is how often a hook runs after the first time.
	repeats = 2
	// weeks is how far back the commit rate looks.
	weeks      = 8
	week       = 7 * 24 * time.Hour
	maxCommits = 20_000
)

// Times is what the hooks took.
type Times struct {
	// Files are those of the change that the hooks were run on.
	Files []string `json:"files"`
	Runs  []Run    `json:"runs"`
	// CommitsPerWeek counts everybody's commits of the last Weeks, without merges.
	CommitsPerWeek float64 `json:"commits_per_week"`
	Weeks          int     `json:"weeks"`
	// MinutesPerWeek is for the commit hooks that passed, once warm. Partial is set where some did not.
	MinutesPerWeek float64 `json:"minutes_per_week"`
	Partial        bool    `json:"partial"`
}

// A Run is one manager at one stage.
type Run struct {
	Stage   facts.Stage       `json:"stage"`
	Manager facts.HookManager `json:"manager"`
	Owner   string            `json:"owner"`
	// First and Repeated are in seconds, and nil where they were not measured. Repeated is a mean.
	First    *float64 `json:"first_seconds"`
	Repeated *float64 `json:"repeated_seconds"`
	// Problem says why a time is missing or tells little.
	Problem string `json:"problem,omitempty"`
}

// Options say how to measure.
type Options struct {
	// Change is what the hooks run on. If it is empty, the files of the last commit stand in.
	Change hooks.Change
	// Limit holds for each run, and for making the clone.
	Limit time.Duration
	// Starting is told of each hook before it runs.
	Starting func(stage facts.Stage, manager facts.HookManager)
}

// Hooks runs the repository's commit and push hooks. It writes only to a temporary folder; the hooks do what they do.
func Hooks(ctx context.Context, files *source.Files, found *facts.Set, options Options) (*Times, error) {
	repo := files.Git()
	if !repo.Exists() {
		return nil, fmt.Errorf("%s: %w, so it has no hooks to measure", repo.Top, git.ErrNoRepository)
	}
	log, err := repo.Log(maxCommits)
	if err != nil {
		return nil, err
	}
	times := &Times{Files: []string{}, Runs: []Run{}}
	times.CommitsPerWeek, times.Weeks = commitRate(log, time.Now())
	jobs := jobsOf(found)
	if len(jobs) == 0 {
		return times, nil
	}
	if len(log) == 0 {
		return nil, errors.New("there is no commit yet to make a scratch clone of")
	}
	clone, err := newClone(ctx, repo, options)
	if err != nil {
		return nil, fmt.Errorf("making a scratch clone: %w", err)
	}
	defer clone.remove()
	times.Files = append(times.Files, clone.changed...)
	for _, job := range jobs {
		options.Starting(job.Stage, job.Manager)
		run := Run{Stage: job.Stage, Manager: job.Manager, Owner: items.OwnerOf(files, job.Place.Path).String()}
		clone.time(ctx, job, options.Limit, &run)
		if ctx.Err() != nil {
			return nil, fmt.Errorf("measuring: %w", context.Cause(ctx))
		}
		times.add(run)
	}
	return times, nil
}

func (t *Times) add(run Run) {
	t.Runs = append(t.Runs, run)
	switch {
	case run.Stage == facts.PrePush: // the log does not tell how often people push
	case run.Problem != "":
		t.Partial = true
	default:
		t.MinutesPerWeek += *run.Repeated * t.CommitsPerWeek / time.Minute.Seconds()
	}
}

// commitRate looks back as many weeks as the log has, up to the constant's.
func commitRate(log []git.Commit, now time.Time) (perWeek float64, over int) {
	recent, over := 0, 1
	for _, commit := range log {
		age := int(now.Sub(commit.Time)/week) + 1
		over = max(over, min(age, weeks))
		if age <= weeks && !commit.Merge {
			recent++
		}
	}
	return float64(recent) / float64(over), over
}

// jobsOf returns one hook for each program that git would start: a manager runs all its entries at once.
func jobsOf(found *facts.Set) []*facts.GitHook {
	var jobs []*facts.GitHook
	listed := hooks.Listed(found)
	for _, stage := range []facts.Stage{facts.PreCommit, "prepare-commit-msg", facts.CommitMsg, facts.PrePush} {
		for _, hook := range listed {
			managed := hook.Manager == facts.PreCommitFramework || hook.Manager == facts.Lefthook
			if hook.Stage != stage || !hook.Works() || managed && slices.ContainsFunc(jobs, func(job *facts.GitHook) bool {
				return job.Stage == stage && job.Manager == hook.Manager
			}) {
				continue
			}
			jobs = append(jobs, hook)
		}
	}
	return jobs
}

// time fills in a run. A hook that fails is still timed, since a formatter that rewrites a file fails too.
func (c *clone) time(ctx context.Context, hook *facts.GitHook, limit time.Duration, run *Run) {
	var later float64
	for round := range 1 + repeats {
		took, err := c.once(ctx, hook, limit)
		if exit, failed := errors.AsType[*exec.ExitError](err); failed {
			run.Problem = fmt.Sprintf("it failed with status %d, and may have stopped early", exit.ExitCode())
		} else if err != nil {
			run.Problem = err.Error()
			return
		}
		if round == 0 {
			run.First = new(took.Seconds())
		} else {
			later += took.Seconds()
		}
	}
	run.Repeated = new(later / repeats)
}

func (c *clone) once(ctx context.Context, hook *facts.GitHook, limit time.Duration) (time.Duration, error) {
	words, err := c.commandLine(hook)
	if err != nil {
		return 0, err
	}
	if err := c.restore(ctx, hook.Stage); err != nil {
		return 0, fmt.Errorf("the scratch clone could not be reset: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cmd := c.command(ctx, c.inputOf(hook.Stage), words...)
	start := time.Now()
	err = process.Run(cmd) // what the hook left running would outlive its folder
	took := time.Since(start)
	if ctx.Err() != nil {
		return 0, fmt.Errorf("it was stopped at the time limit of %s", limit)
	}
	return took, err
}
