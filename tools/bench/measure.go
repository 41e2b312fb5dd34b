package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"twins/internal/git"
)

type repository struct {
	dir   string
	files int
}

// repositories returns the git repositories directly in a folder, the largest last.
func repositories(folder string) ([]repository, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var found []repository
	for _, entry := range entries {
		dir := filepath.Join(folder, entry.Name())
		if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
			continue
		}
		repo, err := git.Open(dir, "")
		if err != nil {
			return nil, err
		}
		files, err := repo.Index()
		if err != nil {
			return nil, err
		}
		found = append(found, repository{dir, len(files)})
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s holds no git repository", folder)
	}
	slices.SortStableFunc(found, func(a, b repository) int { return cmp.Compare(a.files, b.files) })
	return found, nil
}

// A cost is what a process took, with the processes that it started.
type cost struct {
	wall, cpu time.Duration
	peak      int64 // bytes of memory; 0 where the system does not say
	// failed is set for any end but status 0 or 1, which linters give for findings.
	failed bool
}

// compare returns the median cost of each command in one folder. The commands take turns, so that
// other load on the machine falls on all alike, and a first round that is not counted fills the file cache.
func compare(commands []command, dir, home string, runs int) ([]cost, error) {
	samples := make([][]cost, len(commands))
	for range 1 + runs {
		for i, c := range commands {
			sample, err := measure(c, dir, home)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	medians := make([]cost, len(commands))
	for i := range commands {
		medians[i] = typical(samples[i][1:])
	}
	return medians, nil
}

func measure(c command, dir, home string) (cost, error) {
	cmd := exec.Command(c.argv[0], c.argv[1:]...)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "USERPROFILE=" + home}
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	state := cmd.ProcessState
	if state == nil {
		return cost{}, fmt.Errorf("%s in %s: %w", c.name, dir, err)
	}
	return cost{
		wall: wall, cpu: state.UserTime() + state.SystemTime(), peak: peakMemory(state),
		failed: !state.Success() && state.ExitCode() != 1,
	}, nil
}

// typical takes the median of each time by itself, and the highest peak. It has failed if any sample has.
func typical(samples []cost) cost {
	return cost{
		wall:   median(samples, func(c cost) time.Duration { return c.wall }),
		cpu:    median(samples, func(c cost) time.Duration { return c.cpu }),
		peak:   slices.MaxFunc(samples, func(a, b cost) int { return cmp.Compare(a.peak, b.peak) }).peak,
		failed: slices.ContainsFunc(samples, func(c cost) bool { return c.failed }),
	}
}

func median[T any, N ~int64 | ~float64](samples []T, figure func(T) N) N {
	values := make([]N, len(samples))
	for i, sample := range samples {
		values[i] = figure(sample)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
