package audit

import (
	"cmp"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/report"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

const severalScopes = "several scopes"

// A Rule is one row of the map: the statements of one topic and facet whose scopes overlap.
type Rule struct {
	Topic intent.Topic `json:"topic"`
	Title string       `json:"title"`
	// Scope is set where all statements have the same, or where it tells the row from another of its topic.
	Scope string `json:"scope"`
	// Kinds and Findings are those of the findings that cite a statement, the gravest first.
	Kinds    []intent.Kind `json:"kinds"`
	Findings []string      `json:"findings"`
	// Statements counts the places.
	Statements int    `json:"statements"`
	Agree      bool   `json:"agree"`
	Cells      []Cell `json:"cells"`
}

// At returns the cells of one position.
func (r Rule) At(position intent.Layer) []Cell {
	return xslices.Filter(r.Cells, func(cell Cell) bool { return cell.Position == position })
}

// A citation identifies a record within findings.
type citation struct {
	topic intent.Topic
	facet intent.Facet
	place intent.Place
}

func citationOf(record intent.Record) citation {
	return citation{record.Topic, record.Facet, record.Place}
}

// A mapper knows what the rows are drawn against.
type mapper struct {
	findings []intent.Finding
	citedBy  map[citation][]int
	loaded   map[string]bool
	idle     map[intent.Layer]bool
	checks   []*facts.FormatCheck
	mask     report.Mask
	spare    []intent.Place
}

// mapOf returns the rows, the statements in them, and the places of the spare prose.
func mapOf(files *source.Files, records []intent.Record, findings []intent.Finding, found *facts.Set, mask report.Mask) ([]Rule, []Statement, []intent.Place) {
	m := &mapper{findings: findings, citedBy: map[citation][]int{}, loaded: map[string]bool{}, idle: idlePositions(found), mask: mask}
	m.checks = facts.All[*facts.FormatCheck](found)
	for i, finding := range findings {
		for _, cited := range finding.Places {
			key := citationOf(cited.Record)
			m.citedBy[key] = append(m.citedBy[key], i)
		}
	}
	for _, context := range facts.All[*facts.Context](found) {
		for _, load := range context.Loads {
			m.loaded[load.Place.Path] = true
		}
	}
	stated := slices.DeleteFunc(slices.Concat(records, m.guardRecords(files, found)), func(r intent.Record) bool { return r.Value == nil || len(positionsOf(r)) == 0 })
	slices.SortStableFunc(stated, func(a, b intent.Record) int {
		return cmp.Or(cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Facet, b.Facet),
			cmp.Compare(a.Place.Path, b.Place.Path), cmp.Compare(a.Place.Line, b.Place.Line))
	})
	rules, statements := []Rule{}, []Statement{}
	for _, record := range stated {
		statements = append(statements, statementOf(record, mask))
	}
	for _, twins := range xslices.GroupBy(slices.DeleteFunc(stated, isMerePermission), func(r intent.Record) citation {
		return citation{topic: r.Topic, facet: r.Facet}
	}) {
		rules = append(rules, m.rows(twins)...)
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return cmp.Compare(b.urgency(), a.urgency()) })
	return rules, statements, m.spare
}

// rows draws one topic and facet. Scopes that all have the same to say, as a monorepo's packages do, share a row.
func (m *mapper) rows(records []intent.Record) []Rule {
	var rows []Rule
	groups := byOverlap(records)
	for _, twins := range groups {
		rule := m.rule(twins)
		if len(groups) > 1 && !slices.ContainsFunc(twins, func(r intent.Record) bool { return scopeOf(r) == rule.Scope }) {
			rule.Scope = severalScopes // or it would pass for the row that holds everywhere
		}
		at := slices.IndexFunc(rows, func(row Rule) bool {
			return len(row.Findings)+len(rule.Findings) == 0 && row.Agree == rule.Agree && slices.EqualFunc(row.Cells, rule.Cells, Cell.saysTheSame)
		})
		if at < 0 {
			rows = append(rows, rule)
			continue
		}
		row := &rows[at]
		row.Statements += rule.Statements
		if row.Scope != rule.Scope {
			row.Scope = severalScopes
		}
		for i, cell := range rule.Cells {
			row.Cells[i].absorb(cell)
		}
	}
	return rows
}

// urgency puts rules with findings first, and then those whose twins agree.
func (r Rule) urgency() int {
	if len(r.Kinds) > 0 {
		return 2 + int(r.Kinds[0].Severity())
	}
	if r.Agree {
		return 1
	}
	return 0
}

// byOverlap splits records into groups between which no scopes overlap.
func byOverlap(records []intent.Record) [][]intent.Record {
	var groups [][]intent.Record
	for _, record := range records {
		overlaps := func(other intent.Record) bool { return record.Scope.Overlaps(other.Scope) }
		home := -1
		for i, group := range groups {
			switch {
			case !slices.ContainsFunc(group, overlaps):
			case home < 0:
				home = i
			default:
				groups[home], groups[i] = append(groups[home], group...), nil
			}
		}
		if home < 0 {
			home, groups = len(groups), append(groups, nil)
		}
		groups[home] = append(groups[home], record)
	}
	return slices.DeleteFunc(groups, func(group []intent.Record) bool { return group == nil })
}

func (m *mapper) rule(twins []intent.Record) Rule {
	first := twins[0]
	rule := Rule{Topic: first.Topic, Title: m.mask(titleOf(first)), Kinds: []intent.Kind{}, Findings: []string{}}
	if !slices.ContainsFunc(twins, func(r intent.Record) bool { return scopeOf(r) != scopeOf(first) }) {
		rule.Scope = scopeOf(first)
	}
	var involved []int
	places := map[intent.Place]bool{}
	for _, record := range twins {
		places[record.Place] = true
		involved = append(involved, m.citedBy[citationOf(record)]...)
		spare := m.isSpare(record, twins)
		if spare {
			m.spare = append(m.spare, record.Place)
		}
		for _, position := range positionsOf(record) {
			m.enter(&rule, record, position, spare)
		}
	}
	rule.Statements = len(places)
	for _, i := range xslices.Set(involved) {
		rule.Findings = append(rule.Findings, m.findings[i].ID())
		if kind := m.findings[i].Kind; !slices.Contains(rule.Kinds, kind) {
			rule.Kinds = append(rule.Kinds, kind)
		}
	}
	// Rules about one program need not be about the same use of it.
	rule.Agree = len(places) > 1 && len(involved) == 0 && first.Topic != topics.Hook.Name &&
		(first.Topic != topics.Command.Name || slices.ContainsFunc(rule.Cells, func(cell Cell) bool { return cell.Spare }))
	slices.SortStableFunc(rule.Cells, func(a, b Cell) int {
		return cmp.Or(cmp.Compare(slices.Index(Positions, a.Position), slices.Index(Positions, b.Position)), b.weight()-a.weight())
	})
	return rule
}

// weight puts what is said most often first, and mere examples last.
func (c Cell) weight() int {
	if c.examples {
		return 0
	}
	return len(c.Places)
}

// scopeOf leaves out the folders in which another rule takes over, since that has a row of its own.
func scopeOf(record intent.Record) string {
	record.Scope.Except = nil
	return record.Scope.String()
}

func titleOf(record intent.Record) string {
	if record.Facet != "" && (record.Topic == topics.Command.Name || record.Topic == topics.Prose.Name || record.Layer == intent.AgentGuard) {
		return string(record.Facet)
	}
	return strings.TrimPrefix(topics.Of(record.Topic).TitleOf(record.Facet), "rules on ")
}
