package match

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// A clash is one layer's ban of a command that another layer demands or allows by name.
type clash struct {
	offer, ban commands.Statement
	// at is where the ban stands, which in a guard is the test that fits.
	at intent.Place
}

// commandClashes gives one finding for each group of commands that are both offered and banned.
func commandClashes(records []intent.Record) []intent.Finding {
	statements := commands.Statements(records)
	bans := xslices.Filter(statements, func(s commands.Statement) bool {
		return s.Layer == intent.AgentGuard || s.Rule.Verdict == intent.Refuse
	})
	var clashes []clash
	for _, offer := range statements {
		if offer.Rule.Verdict != intent.Allow || offer.Rule.Line == "" {
			continue
		}
		for _, ban := range bans {
			if at, ok := forbids(ban, offer); ok {
				clashes = append(clashes, clash{offer, ban, at})
			}
		}
	}
	return xslices.Map(joinClashes(clashes), clashFinding)
}

func forbids(ban, offer commands.Statement) (intent.Place, bool) {
	areOfTwoFolders := ban.Gate != nil && offer.Gate != nil && ban.Scope.Dir != offer.Scope.Dir
	if !ban.Reaches(offer.Tool) || !offer.Scope.Overlaps(ban.Scope) || areOfTwoFolders {
		return intent.Place{}, false
	}
	line := offer.Rule.Line
	if offer.Rule.Open {
		line += " x"
	}
	if guard, ok := ban.Gate.(commands.Guard); ok {
		return guardForbids(guard, offer, line)
	}
	if ban.Gate != nil {
		return ban.Place, (offer.Gate == nil || !offer.Rule.Narrow) && ban.Gate.Judge(line) == intent.Refuse
	}
	// A ban for one folder leaves an allowance its use elsewhere, and a file may make exceptions to its own bans.
	everywhere := ban.Scope.Dir == "" && ban.Scope.Globs == nil || ban.Scope.String() == offer.Scope.String()
	alike := !offer.Rule.Demand || ban.Place.Path != offer.Place.Path && commands.CoversHazard(ban.Rule.Command)
	// Whoever starts a task such as "/ship" makes an exception for what it runs.
	forOneTask := offer.Layer == intent.Prose && offer.Rule.Narrow
	return ban.Place, everywhere && alike && !forOneTask && !ban.Rule.Narrow && ban.Rule.Command.Covers(offer.Rule.Command)
}

func guardForbids(guard commands.Guard, offer commands.Statement, line string) (intent.Place, bool) {
	words := strings.Fields(offer.Rule.Line)
	name := offer.Rule.Command.Name()
	if !guard.Mentions(offer.Rule.Command.Program()) || strings.HasPrefix(name, "git ") && !guard.Mentions(name[len("git "):]) {
		return intent.Place{}, false
	}
	// A guard may let some arguments through, so an open allowance only counts where it names the very thing that is feared.
	if offer.Rule.Open && len(words) > 1 && !commands.CoversHazard(offer.Rule.Command) || strings.ContainsAny(line, "<$") {
		return intent.Place{}, false
	}
	return guard.Objection(line)
}

// joinClashes groups the clashes that share an offer or a ban, or whose bans are neighbours in one list of prose.
func joinClashes(clashes []clash) [][]clash {
	var groups [][]clash
	for _, c := range clashes {
		joined := []clash{}
		groups = slices.DeleteFunc(groups, func(group []clash) bool {
			related := slices.ContainsFunc(group, c.isRelated)
			if related {
				joined = append(joined, group...)
			}
			return related
		})
		groups = append(groups, append(joined, c))
	}
	return groups
}

func (c clash) isRelated(other clash) bool {
	neighbours := c.ban.Layer == intent.Prose && c.at.Path == other.at.Path && c.offer.Place.Path == other.offer.Place.Path &&
		max(c.at.Line-other.at.Line, other.at.Line-c.at.Line) <= 1
	return neighbours || other.at == c.at || other.offer.Record == c.offer.Record
}

// weight ranks a clash. One between a user's own files and a project's is the user's choice, unless a gate refuses an order.
func (c clash) weight() (intent.Kind, intent.Severity) {
	kind := intent.Drift
	if c.ban.Gate != nil {
		kind = intent.Conflict
	}
	refusesOrder := c.offer.Rule.Demand && c.ban.Gate != nil
	if strings.HasPrefix(c.at.Path, "~/") != strings.HasPrefix(c.offer.Place.Path, "~/") && !refusesOrder {
		return kind, intent.Note
	}
	return kind, kind.Severity()
}

func clashFinding(group []clash) intent.Finding {
	slices.SortStableFunc(group, func(a, b clash) int {
		_, first := a.weight()
		_, second := b.weight()
		return int(second - first)
	})
	lead := group[0]
	finding := intent.Finding{Topic: topics.Command.Name, Witness: lead.offer.Rule.Shown()}
	finding.Kind, finding.Severity = lead.weight()

	var names []string
	var offers, bans []intent.Citation
	for _, c := range group {
		names = xslices.AppendNew(names, "`"+brief(c.offer.Rule.Shown())+"`")
		offers = citeOnce(offers, *c.offer.Record, c.offer.Place, "")
		note := ""
		if c.ban.Value == nil {
			note = "refuses " + c.offer.Rule.Shown()
		}
		bans = citeOnce(bans, *c.ban.Record, c.at, note)
		finding.Keys = append(finding.Keys, intent.NewKey(topics.Command.Name, c.offer.Rule.Key(), string(c.offer.Layer), string(c.ban.Layer)))
	}
	finding.Places, finding.Keys = slices.Concat(offers, bans), xslices.Set(finding.Keys)

	offered, does := "allowed", "allows"
	finding.Help = "remove the allowance, or narrow the ban"
	if lead.offer.Rule.Demand {
		offered, does = "demanded", "tells the agent to run"
		finding.Help = "change the instruction, or narrow the ban"
	}
	outcome := "forbids it"
	if lead.ban.Gate != nil {
		outcome = "refuses it, which wins"
	}
	finding.Title = fmt.Sprintf("%s is both %s and forbidden", names[0], offered)
	if len(names) > 1 {
		finding.Title = fmt.Sprintf("%s are both %s and forbidden", phrase.List(names), offered)
	}
	finding.Detail = fmt.Sprintf("%s %s `%s`, and %s %s.", lead.offer.Place, does, lead.offer.Rule.Shown(), lead.at, outcome)
	return finding
}

// brief returns the first words of a command line.
func brief(line string) string {
	const kept = 3
	if words := strings.Fields(line); len(words) > kept {
		return strings.Join(words[:kept], " ") + " …"
	}
	return line
}

// citeOnce adds a record unless its place is cited already. Without a note, its rule serves as one.
func citeOnce(cited []intent.Citation, record intent.Record, at intent.Place, note string) []intent.Citation {
	if slices.ContainsFunc(cited, func(c intent.Citation) bool { return c.Place == at }) {
		return cited
	}
	if record.Place = at; note == "" && record.Value != nil {
		note = record.Value.String()
	}
	return append(cited, intent.Citation{Record: record, Note: note})
}
