package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/audit"
	"twins/internal/report"
	"twins/internal/support/xslices"
)

type markdownPage struct{ strings.Builder }

func writeMarkdown(w io.Writer, a *audit.Audit) error {
	p := &markdownPage{}
	fmt.Fprintf(p, "# The rules of %s\n\n", report.Inline(a.Name))
	if a.Empty() {
		p.say(nothingHere)
	}
	p.inventory(a.Inventory)
	p.rules(a.Rules)
	p.bans(a.Bans)
	p.contexts(a.Bill.Context)
	p.probed(a.Bill.Probed)
	p.hooks(a.Bill)
	p.history(a)
	p.heading("Findings")
	for _, finding := range a.Report.Redacted().Findings {
		p.WriteString(report.MarkdownFinding(finding) + "\n")
	}
	if len(a.Report.Findings) == 0 {
		p.say("None.")
	}
	_, err := io.WriteString(w, report.ForLog(strings.TrimSuffix(p.String(), "\n")))
	return err
}

func (p *markdownPage) heading(title string) { fmt.Fprintf(p, "## %s\n\n", title) }
func (p *markdownPage) say(text string)      { p.WriteString(report.Inline(text) + "\n\n") }

func (p *markdownPage) inventory(inventory audit.Inventory) {
	all := figures(inventory)
	for _, f := range all {
		fmt.Fprintf(p, "- %s\n", strings.TrimSuffix(fmt.Sprintf("**%s** %s, %s", number(f.Count), f.Noun, f.Detail), ", "))
	}
	if len(all) > 0 {
		p.WriteString("\n")
	}
}

// table takes its head as the first row. A line end in a cell becomes a break.
func (p *markdownPage) table(rows [][]string) {
	for i, row := range rows {
		for _, cell := range row {
			lines := strings.Split(cell, "\n")
			for at, line := range lines {
				lines[at] = strings.ReplaceAll(report.Inline(strings.ReplaceAll(line, `\|`, "|")), "|", `\|`) // even in a code span, a bar ends the cell
			}
			p.WriteString("| " + strings.Join(lines, "<br>") + " ")
		}
		p.WriteString("|\n")
		if i == 0 {
			p.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	p.WriteString("\n")
}

// usedPositions leaves out the columns in which nothing stands.
func usedPositions(rules []audit.Rule) []intent.Layer {
	return xslices.Filter(audit.Positions, func(position intent.Layer) bool {
		return slices.ContainsFunc(rules, func(rule audit.Rule) bool { return len(rule.At(position)) > 0 })
	})
}

func (p *markdownPage) rules(rules []audit.Rule) {
	if len(rules) == 0 {
		return
	}
	p.heading("Map")
	positions := usedPositions(rules)
	rows := [][]string{{"rule", "twins"}}
	for _, position := range positions {
		rows[0] = append(rows[0], layerName(position))
	}
	for _, rule := range rules {
		row := []string{strings.TrimSpace(rule.Title + "\n" + rule.Scope), standing(rule)}
		for _, position := range positions {
			var lines []string
			for _, cell := range rule.At(position) {
				line := fmt.Sprintf("%s (%s, %s, %s", cell.Brief, cell.Strength, cell.Owner, cell.State)
				if cell.Spare {
					line += ", could be saved"
				}
				lines = append(lines, line+")", where(cell.Places))
			}
			row = append(row, strings.Join(lines, "\n"))
		}
		rows = append(rows, row)
	}
	p.table(rows)
}

func (p *markdownPage) bans(bans []audit.Ban) {
	for i, ban := range bans {
		if i == 0 {
			p.heading("Reach of bans")
		}
		p.say(fmt.Sprintf("%s, for %s: %s.", ban.Name, ban.Agent, reach(ban)))
		if len(ban.Gates) == 0 {
			continue
		}
		rows := [][]string{{"spelling"}}
		for _, gate := range ban.Gates {
			rows[0] = append(rows[0], layerName(gate.Layer)+" ("+evidence(gate)+")\n"+gate.Place)
		}
		for _, spelling := range ban.Spellings {
			row := []string{spelling.Command}
			for _, verdict := range spelling.Verdicts {
				row = append(row, verdictWord(verdict))
			}
			rows = append(rows, row)
		}
		p.table(rows)
	}
}

func (p *markdownPage) contexts(contexts []audit.Context) {
	if len(contexts) == 0 {
		return
	}
	p.heading("Context")
	rows := [][]string{{"agent", "at every start", "on demand", "of what loads at the start", "caps"}}
	for _, c := range contexts {
		atStart := []string{size(c.AtStart)}
		for _, load := range c.Loads {
			atStart = append(atStart, fmt.Sprintf("%s: %s (%s)", load.Name, number(load.Size.Characters), load.Owner))
		}
		var caps []string
		for _, limit := range c.Caps {
			caps = append(caps, limit.Name+": "+room(limit))
		}
		rows = append(rows, []string{
			c.Agent, strings.Join(atStart, "\n"), size(c.OnDemand), strings.Join(contextNotes(c), "\n"), strings.Join(caps, "\n"),
		})
	}
	p.table(rows)
	p.say("Tokens are estimates.")
}

func (p *markdownPage) probed(probed *audit.Probed) {
	if probed == nil {
		return
	}
	p.heading(probedTitle)
	rows := [][]string{{"hook", "agent", "time", "seen"}}
	for _, row := range probedRows(probed) {
		rows = append(rows, []string{row.Name + "\n" + row.Place, row.Agent, row.Time, strings.Join(row.Notes, "\n")})
	}
	if len(rows) > 1 {
		p.table(rows)
	}
	p.say(probedSummary(probed))
}

func (p *markdownPage) hooks(bill audit.Bill) {
	if len(bill.Hooks.Stages) == 0 {
		return
	}
	p.heading("Hooks")
	rows := [][]string{{"stage", "entries", "whose"}}
	for _, stage := range bill.Hooks.Stages {
		rows = append(rows, []string{string(stage.Name), tally(bill.Hooks, stage), stageNote(stage)})
	}
	p.table(rows)
	for _, r := range bill.Hooks.Repeats {
		p.say(repeat(r))
	}
	if !hasGitHooks(bill.Hooks) {
		return
	}
	p.say(change(bill.Hooks))
	p.heading("Time")
	if bill.Time == nil {
		p.say(notMeasured)
		return
	}
	rows = [][]string{{"stage", "manager", "owner", "first run", "repeated run", "problem"}}
	for _, run := range bill.Time.Runs {
		rows = append(rows, []string{string(run.Stage), string(run.Manager), run.Owner, seconds(run.First), seconds(run.Repeated), run.Problem})
	}
	p.table(rows)
	p.say(weekly(bill.Time))
}

func (p *markdownPage) history(a *audit.Audit) {
	if a.History == nil {
		return
	}
	p.heading("History")
	p.say(strings.Join(append([]string{span(a.History)}, a.History.Limits...), " "))
	rows := [][]string{{"", "over time", "now", "changes"}}
	for _, series := range a.History.Series {
		rows = append(rows, []string{series.Name, spark(a.History, series), number(series.Now), growth(series)})
	}
	p.table(rows)
	rows = [][]string{{"finding", "parted"}}
	for _, finding := range a.Report.Redacted().Findings {
		if parting := a.Parting(finding.ID()); parting != nil {
			rows = append(rows, []string{finding.Title, since(parting)})
		}
	}
	if len(rows) > 1 {
		p.table(rows)
	}
}
