package render

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"twins/internal/audit"
	"twins/internal/support/xslices"
)

const probedTitle = "Agents' hooks, as they ran"

// A probedRow is one hook that was run, in words.
type probedRow struct {
	audit.HookRun
	Time  string
	Notes []string
}

func probedRows(probed *audit.Probed) []probedRow {
	rows := xslices.Map(probed.Guards, rowOf)
	for _, start := range probed.Starts {
		row := rowOf(start.HookRun)
		first, _, _ := strings.Cut(strings.TrimSpace(start.Printed), "\n")
		switch {
		case first != "":
			row.Notes = append(row.Notes, fmt.Sprintf("It prints %s characters, and %s arrive. It starts with: %s",
				number(utf8.RuneCountInString(start.Printed)), number(start.Arrives.Characters), clip(first, 80)))
		case start.Runs > 0:
			row.Notes = append(row.Notes, "It prints nothing.")
		}
		if len(start.Lost) > 0 {
			row.Notes = append(row.Notes, "Lost: "+namesOfLost(start.Lost)+".")
		}
		rows = append(rows, row)
	}
	return rows
}

// mostLost is how many lost entries a page names. The JSON has all.
const mostLost = 40

func namesOfLost(lost []string) string {
	if more := len(lost) - mostLost; more > 0 {
		return fmt.Sprintf("%s, and %d more", strings.Join(lost[:mostLost], ", "), more)
	}
	return strings.Join(lost, ", ")
}

func rowOf(run audit.HookRun) probedRow {
	row := probedRow{HookRun: run, Time: "no time"}
	if run.Milliseconds != nil {
		row.Time = fmt.Sprintf("%.0f ms", *run.Milliseconds)
	}
	if run.Problem != "" {
		row.Notes = []string{"I" + run.Problem[1:] + "."}
	}
	return row
}

func probedSummary(probed *audit.Probed) string {
	if len(probed.Guards)+len(probed.Starts) == 0 {
		return "There is no live guard on commands, and no start hook, to run."
	}
	return "A guard's time is the median of its runs, and is paid on every command that the agent runs."
}

// evidence says how a gate's answers were found.
func evidence(gate audit.Gate) string {
	if gate.Ran {
		return "run"
	}
	return "worked out"
}
