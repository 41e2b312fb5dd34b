package render

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"twins/internal/audit"
	"twins/internal/audit/history"
	"twins/internal/audit/hooks"
	"twins/internal/report"
	"twins/internal/support/phrase"
)

const (
	// mostLoads is how many pieces of a context are named.
	mostLoads = 5
	// sparkWidth is how many columns a series takes.
	sparkWidth = 20
)

type textPage struct{ strings.Builder }

// writeText ends with the findings, which a terminal then leaves in view.
func writeText(w io.Writer, a *audit.Audit) error {
	p := &textPage{}
	if a.Empty() && a.History == nil {
		if len(a.Report.Read) > 0 {
			return report.Text.Write(w, a.Report)
		}
		_, err := fmt.Fprintln(w, nothingHere)
		return err
	}
	p.inventory(a.Inventory)
	p.rules(a.Rules)
	p.bans(a.Bans)
	p.contexts(a.Bill.Context)
	p.probed(a.Bill.Probed)
	p.hooks(a.Bill)
	p.history(a)
	p.heading("Findings")
	if _, err := io.WriteString(w, report.ForLog(p.String())); err != nil {
		return err
	}
	return report.Text.Write(w, a.Report)
}

func (p *textPage) heading(title string) {
	if p.Len() > 0 {
		p.WriteString("\n")
	}
	fmt.Fprintf(p, "%s\n%s\n", title, strings.Repeat("-", len(title)))
}

// say wraps a sentence.
func (p *textPage) say(indent int, text string) {
	for line := range strings.Lines(report.Wrap(strings.Repeat(" ", indent), report.Plain(text), indent)) {
		p.row("%s", strings.TrimSuffix(line, "\n"))
	}
}

// row prints one line of a table, cut to the width.
func (p *textPage) row(format string, args ...any) {
	p.WriteString(clip(strings.TrimRight(report.Plain(fmt.Sprintf(format, args...)), " "), report.Width) + "\n")
}

func clip(text string, width int) string {
	if utf8.RuneCountInString(text) <= width {
		return text
	}
	return string([]rune(text)[:width-1]) + "…"
}

// clipStart keeps the end, which tells more about a path.
func clipStart(text string, width int) string {
	if runes := []rune(text); len(runes) > width {
		return "…" + string(runes[len(runes)-width+1:])
	}
	return text
}

func (p *textPage) inventory(inventory audit.Inventory) {
	for i, f := range figures(inventory) {
		if i == 0 {
			p.heading("Inventory")
		}
		p.row("%8s  %-18s %s", number(f.Count), f.Noun, f.Detail)
	}
}

func (p *textPage) rules(rules []audit.Rule) {
	if len(rules) == 0 {
		return
	}
	p.heading("Map")
	anySpare := false
	for _, rule := range rules {
		title := rule.Title
		if rule.Scope != "" {
			title += " in " + rule.Scope
		}
		p.row("  %s (%s): %s", clip(title, 56), rule.Topic, standing(rule))
		for _, cell := range rule.Cells {
			state := string(cell.State)
			if cell.Spare {
				state, anySpare = state+"*", true
			}
			p.row("    %-11s %-23s %-8s %-10s %-8s %s",
				layerName(cell.Position), clip(cell.Brief, 23), cell.Strength, cell.Owner, state, clipStart(where(cell.Places), 31))
		}
	}
	if anySpare {
		p.say(2, "* Could be saved: "+spareMeans+".")
	}
}

func (p *textPage) bans(bans []audit.Ban) {
	for i, ban := range bans {
		if i == 0 {
			p.heading("Reach of bans")
		}
		p.row("  %s, for %s: %s", ban.Name, ban.Agent, reach(ban))
		for _, gate := range ban.Gates {
			p.row("    %-11s %-19s %-10s  %s", layerName(gate.Layer), gate.Reach, evidence(gate), clipStart(gate.Place, 50))
		}
	}
}

func (p *textPage) contexts(contexts []audit.Context) {
	for i, c := range contexts {
		if i == 0 {
			p.heading("Context (tokens are estimates)")
		}
		p.row("  %s", c.Agent)
		p.row("    at every start  %s", size(c.AtStart))
		for _, load := range c.Loads[:min(len(c.Loads), mostLoads)] {
			p.row("      %12s  %-10s  %s", number(load.Size.Characters), load.Owner, clipStart(load.Name, 68))
		}
		if more := len(c.Loads) - mostLoads; more > 0 {
			p.row("%20sand %d more", "", more)
		}
		if notes := contextNotes(c); len(notes) > 0 {
			p.say(20, strings.Join(notes, " "))
		}
		p.row("    on demand       %s", size(c.OnDemand))
		for _, limit := range c.Caps {
			p.say(4, fmt.Sprintf("%s: %s (%s)", limit.Name, room(limit), limit.Path))
		}
	}
}

func (p *textPage) hooks(bill audit.Bill) {
	if len(bill.Hooks.Stages) == 0 && bill.Time == nil {
		return
	}
	p.heading("Hooks")
	if hasGitHooks(bill.Hooks) {
		p.say(2, change(bill.Hooks))
	}
	for _, stage := range bill.Hooks.Stages {
		p.row("  %-18s %-34s %s", stage.Name, tally(bill.Hooks, stage), stageNote(stage))
		var running []string
		for _, entry := range stage.Entries {
			if entry.Answer == hooks.Runs {
				running = append(running, entry.Name)
			}
		}
		if len(running) > 0 && stage.Listed > 1 {
			p.say(21, "running: "+phrase.List(running))
		}
	}
	for _, r := range bill.Hooks.Repeats {
		p.say(2, repeat(r))
	}
	if bill.Time == nil {
		if hasGitHooks(bill.Hooks) {
			p.say(2, "Time: "+notMeasured)
		}
		return
	}
	p.heading("Time")
	for _, run := range bill.Time.Runs {
		p.row("  %-18s %-16s %-10s first %-13s repeated %s", run.Stage, run.Manager, run.Owner, seconds(run.First), seconds(run.Repeated))
		if run.Problem != "" {
			p.say(21, run.Problem)
		}
	}
	p.say(2, weekly(bill.Time))
}

func (p *textPage) probed(probed *audit.Probed) {
	if probed == nil {
		return
	}
	p.heading(probedTitle)
	for _, row := range probedRows(probed) {
		p.row("  %-28s %-12s %10s  %s", clip(row.Name, 28), row.Agent, row.Time, clipStart(row.Place, 42))
		for _, note := range row.Notes {
			p.say(4, note)
		}
	}
	p.say(2, probedSummary(probed))
}

func hasGitHooks(bill hooks.Bill) bool {
	return len(bill.Stages) > 0 && bill.Stages[0].Name != hooks.CI
}

func (p *textPage) history(a *audit.Audit) {
	if a.History == nil {
		return
	}
	p.heading("History")
	p.say(2, span(a.History))
	for _, limit := range a.History.Limits {
		p.say(2, limit)
	}
	for _, series := range a.History.Series {
		p.row("  %-16s %s %6s now; %s", series.Name, spark(a.History, series), number(series.Now), growth(series))
	}
	for _, finding := range a.Report.Redacted().Findings {
		if parting := a.Parting(finding.ID()); parting != nil {
			p.row("  %s: %s", finding.Kind, finding.Title)
			p.row("    %s", since(parting))
		}
	}
}

// spark draws a series with one block for each stretch of time.
func spark(h *history.History, series history.Series) string {
	blocks := []rune(" ▁▂▃▄▅▆▇█")
	top, axis := peak(series), axisOf(h)
	line := make([]rune, sparkWidth)
	count, points := 0, series.Points
	for i := range line {
		for len(points) > 0 && axis(points[0].Date) <= float64(i+1)/sparkWidth {
			count, points = points[0].Count, points[1:]
		}
		line[i] = blocks[(count*(len(blocks)-1)+top-1)/top]
	}
	return string(line)
}
