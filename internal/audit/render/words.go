package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/audit"
	"twins/internal/audit/history"
	"twins/internal/audit/hooks"
	"twins/internal/audit/measure"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
)

const (
	nothingHere = "There are no rules here: no rule file, hook, permission or CI job."
	notMeasured = "Not measured. --measure runs the hooks in a scratch clone."
	spareMeans  = "prose that an agent loads and a live gate enforces anyway"
)

// A figure is one count of the inventory.
type figure struct {
	Count        int
	Noun, Detail string
}

func figures(i audit.Inventory) []figure {
	var all []figure
	add := func(count int, plural, detail string) {
		if _, noun, _ := strings.Cut(phrase.Count(count, plural), " "); count > 0 {
			all = append(all, figure{count, noun, detail})
		}
	}
	add(i.RuleLines, "rule lines", "in "+phrase.Count(i.RuleFiles, "files")+" for agents")
	add(i.GitHooks.Listed, "git hook entries", fmt.Sprint(i.GitHooks.CanBlock, " can block"))
	add(i.AgentHooks.Listed, "agent hooks", fmt.Sprint(i.AgentHooks.CanBlock, " can block"))
	add(i.Permissions.Total(), "permission rules", fmt.Sprintf("%d allow, %d ask, %d deny", i.Permissions.Allow, i.Permissions.Ask, i.Permissions.Deny))
	add(i.Aliases, "shell definitions", "aliases and functions")
	add(i.Jobs, "CI jobs", "")
	return all
}

// number groups digits in threes.
func number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func layerName(layer intent.Layer) string {
	switch layer {
	case intent.CommitTemplate:
		return "template"
	case intent.CI:
		return "CI"
	}
	return strings.ReplaceAll(string(layer), "-", " ")
}

// standing says in a word or two how a rule's twins relate.
func standing(rule audit.Rule) string {
	switch {
	case len(rule.Kinds) > 0:
		return join(rule.Kinds, ", ")
	case rule.Agree:
		return "twins agree"
	case rule.Statements > 1:
		return "no finding"
	}
	return "stated once"
}

func join[T ~string](words []T, between string) string {
	return strings.Join(xslices.As[string](words), between)
}

func where(places []string) string {
	if len(places) == 1 {
		return places[0]
	}
	return fmt.Sprintf("%s +%d", places[0], len(places)-1)
}

func size(s audit.Size) string {
	return fmt.Sprintf("%s characters (about %s tokens)", number(s.Characters), number(s.Tokens))
}

func share(part, whole int) string {
	if part > 0 && 200*part < whole {
		return "under 1%"
	}
	return fmt.Sprintf("%.0f%%", percent(part, whole))
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

// contextNotes says who pays for a context and what could be saved.
func contextNotes(c audit.Context) []string {
	var notes []string
	note := func(part audit.Size, what string) {
		if part.Characters > 0 {
			notes = append(notes, fmt.Sprintf("%s: %s.", what, share(part.Characters, c.AtStart.Characters)))
		}
	}
	note(c.User, "The user's own")
	note(c.Repeated, "Said twice")
	note(c.Spare, "Enforced by a gate anyway")
	if c.Repeated.Characters+c.Spare.Characters == 0 && c.AtStart.Characters > 0 {
		notes = append(notes, "No line repeats another, or a gate.")
	}
	if c.Partial {
		notes = append(notes, "A start hook adds more, which is only known at run time.")
	}
	return notes
}

func room(c audit.Cap) string {
	switch {
	case c.Room == nil:
		return fmt.Sprintf("unknown room; at least %s of %s %s are taken", number(c.Used), number(c.Limit), c.Unit)
	case *c.Room < 0:
		return fmt.Sprintf("%s %s over the cap of %s", number(-*c.Room), c.Unit, number(c.Limit))
	}
	return fmt.Sprintf("%s of %s %s left", number(*c.Room), number(c.Limit), c.Unit)
}

func change(bill hooks.Bill) string {
	switch n := len(bill.Files); {
	case n == 0:
		return "Nothing is staged; --files shows what would run."
	case bill.Staged:
		return "For the " + phrase.Count(n, "staged files") + "."
	default:
		return "For a change to " + phrase.List(bill.Files) + "."
	}
}

// tally keeps what is listed apart from what runs, as in "20 listed, 4 run".
func tally(bill hooks.Bill, stage hooks.Stage) string {
	if stage.Name == hooks.CI {
		return phrase.Count(stage.Listed, "jobs") + " listed"
	}
	text := fmt.Sprint(stage.Listed, " listed")
	if len(bill.Files) > 0 {
		text += fmt.Sprintf(", %d run", stage.Running)
		if stage.Unknown > 0 {
			text += fmt.Sprintf(", %d unknown", stage.Unknown)
		}
	}
	if stage.Dead > 0 {
		text += fmt.Sprintf(", %d dead", stage.Dead)
	}
	return text
}

// stageNote says whose the entries are, and whether this clone has them.
func stageNote(stage hooks.Stage) string {
	counts := map[string]int{}
	for _, entry := range stage.Entries {
		counts[entry.Owner]++
	}
	var notes []string
	for _, owner := range []intent.Owner{intent.Repository, intent.User, intent.Team} {
		if n := counts[owner.String()]; n == stage.Listed {
			notes = append(notes, "the "+owner.String()+"'s")
		} else if n > 0 {
			notes = append(notes, fmt.Sprintf("%d the %s's", n, owner))
		}
	}
	if stage.Uninstalled {
		notes = append(notes, "not set up in this clone")
	}
	return strings.Join(notes, ", ")
}

func repeat(r hooks.Repeat) string {
	return fmt.Sprintf("%s repeats %d of %s at %s: %s.", r.Stage, len(r.Entries), phrase.Count(r.Of, "entries"), r.Earlier, phrase.List(r.Entries))
}

func seconds(s *float64) string {
	if s == nil {
		return "not measured"
	}
	return fmt.Sprintf("%.2f s", *s)
}

func weekly(t *measure.Times) string {
	if len(t.Runs) == 0 {
		return "There is no working commit or push hook to measure."
	}
	rate := fmt.Sprintf("%.1f commits a week (the last %s)", t.CommitsPerWeek, phrase.Count(t.Weeks, "weeks"))
	cost := fmt.Sprintf("At %s, commit hooks take %.1f minutes a week", rate, t.MinutesPerWeek)
	switch {
	case t.Partial && t.MinutesPerWeek == 0:
		cost = "Minutes a week are not measured, since the commit hooks did not pass"
	case t.Partial:
		cost += ", without those that did not pass"
	}
	return fmt.Sprintf("%s. Measured on %s. The rate of pushes and the time of CI are not measured.", cost, phrase.Count(len(t.Files), "files"))
}

func span(h *history.History) string {
	if h.Commits == 0 {
		return "There is no commit yet."
	}
	return fmt.Sprintf("%s on the main line, %s to %s.", strings.Replace(phrase.Count(h.Commits, "commits"), strconv.Itoa(h.Commits), number(h.Commits), 1), h.From, h.To)
}

func growth(s history.Series) string {
	text := fmt.Sprintf("%s added, %s withdrawn", number(s.Added), number(s.Withdrawn))
	if s.Inherited > 0 {
		text += fmt.Sprintf(", %s older than this clone", number(s.Inherited))
	}
	return text
}

const shortID = 8

func since(p *history.Parting) string {
	if p.Commit == "" {
		return "Not dated: " + p.Unknown + "."
	}
	return fmt.Sprintf("Since %s, %s: %s", p.Date, p.Commit[:shortID], p.Subject)
}

func reach(ban audit.Ban) string {
	switch all := len(ban.Spellings); {
	case len(ban.Gates) == 0:
		return "only prose forbids it"
	case !slices.ContainsFunc(ban.Gates, func(gate audit.Gate) bool { return gate.Stops != nil }):
		return "whether a guard stops it is unknown"
	case ban.Through == 0:
		return fmt.Sprintf("none of %d spellings is known to get through", all)
	default:
		return fmt.Sprintf("%d of %d spellings get through", ban.Through, all)
	}
}

func verdictWord(verdict string) string {
	return cmp.Or(map[string]string{"refuse": "stops", "ask": "asks", "rewrite": "rewrites", "pass": "misses"}[verdict], verdict)
}
