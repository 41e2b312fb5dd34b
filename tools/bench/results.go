package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"
)

type results struct {
	commands []command
	repos    []repository // the largest last
	costs    [][]cost     // by repository, then by command
	runs     int
	absent   []string
}

// String gives a Markdown table, and what it leaves out.
func (r results) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Repositories: %d. Runs in each: %d. Cores: %d (%s/%s).\n\n",
		len(r.repos), r.runs, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	fmt.Fprintf(&text, "| Command | Median | Median ratio to `%s` | CPU | Peak memory | Slowest | Largest (%d files) |\n|---|--:|--:|--:|--:|--:|--:|\n",
		yardstick.name, r.repos[len(r.repos)-1].files)
	var notes strings.Builder
	for i, c := range r.commands {
		costs := r.column(i)
		usual, largest := typical(costs), costs[len(costs)-1]
		var slowest time.Duration
		for j, one := range costs {
			slowest = max(slowest, one.wall)
			if one.failed {
				fmt.Fprintf(&notes, "\n- %s failed in %s, and that time is counted", c.name, r.repos[j].dir)
			}
		}
		fmt.Fprintf(&text, "| `%s` | %s | %s | %s | %s | %s | %s, %s |\n", c.name, millis(usual.wall), r.ratio(i),
			millis(usual.cpu), megabytes(usual.peak), millis(slowest), millis(largest.wall), megabytes(largest.peak))
	}
	for _, reason := range r.absent {
		notes.WriteString("\n- left out " + reason)
	}
	return strings.TrimSpace(text.String()+notes.String()) + "\n"
}

// column returns what one command took in each repository.
func (r results) column(command int) []cost {
	costs := make([]cost, len(r.costs))
	for i, row := range r.costs {
		costs[i] = row[command]
	}
	return costs
}

// ratio divides a command's time by the yardstick's in each repository, and gives the median of these ratios.
func (r results) ratio(of int) string {
	to := slices.IndexFunc(r.commands, func(c command) bool { return c.name == yardstick.name })
	if to < 0 {
		return "–"
	}
	return fmt.Sprintf("%.2f", median(r.costs, func(row []cost) float64 { return row[of].wall.Seconds() / row[to].wall.Seconds() }))
}

func millis(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "–"
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
}
