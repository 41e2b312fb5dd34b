package render

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/audit"
	"twins/internal/audit/history"
	"twins/internal/report"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
)

var (
	//go:embed page/*.html
	templates embed.FS
	//go:embed page/page.css
	style string
	//go:embed page/page.js
	script string
)

// A page is what the templates see.
type page struct {
	*audit.Audit

	Style  template.CSS
	Script template.JS
	// Policy lets the browser run the page's own script and fetch nothing.
	Policy string

	Cards                 []card
	Kinds, Topics, Owners []string
	// Widest is the largest context at the start, which sets the scale of the bars.
	Widest int
}

// A card is one finding.
type card struct {
	intent.Finding

	Twins   []audit.Twin
	Hidden  int
	Owners  []string
	Parting *history.Parting
}

// writeHTML parses the templates when it is called, so that other commands do not pay for them.
func writeHTML(w io.Writer, a *audit.Audit) error {
	parsed, err := template.New("page.html").Funcs(template.FuncMap{
		"figures": figures, "number": number, "layer": layerName, "standing": standing, "where": where, "percent": percent,
		"contextNotes": contextNotes, "room": room, "change": change, "tally": tally, "stageNote": stageNote, "repeat": repeat,
		"seconds": seconds, "weekly": weekly, "span": span, "growth": growth, "since": since, "reach": reach, "steps": steps,
		"peak": peak, "verdict": verdictWord, "hasGitHooks": hasGitHooks, "positions": usedPositions, "unused": unusedPositions,
		"owners": ownersOf, "spans": codeSpans, "count": phrase.Count, "list": phrase.List, "plain": report.Plain,
		"words": join[string], "kinds": join[intent.Kind], "severities": severities, "anySpare": anySpare,
		"evidence": evidence, "probedRows": probedRows, "probedSummary": probedSummary, "probedTitle": func() string { return probedTitle },
		"chartStart": chartStart, "tools": join[intent.Tool], "foldCells": foldAt[audit.Cell](cellsInView), "foldLoads": foldAt[audit.Load](mostLoads),
		"nothingHere": func() string { return nothingHere }, "notMeasured": func() string { return notMeasured },
		"spareMeans": func() string { return spareMeans },
	}).ParseFS(templates, "page/*.html")
	if err != nil {
		return err
	}
	var text strings.Builder
	if err := parsed.Execute(&text, newPage(a)); err != nil {
		return err
	}
	_, err = io.WriteString(w, text.String())
	return err
}

func newPage(a *audit.Audit) *page {
	sum := sha256.Sum256([]byte(script))
	p := &page{
		Audit: a, Style: template.CSS(style), Script: template.JS(script),
		Policy: "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'",
	}
	for i, finding := range a.Report.Redacted().Findings {
		c := card{Finding: finding, Twins: a.Twins[i], Hidden: len(finding.Places) - len(a.Twins[i]), Parting: a.Parting(finding.ID())}
		c.Owners = a.Owners(finding)
		p.Cards = append(p.Cards, c)
		p.offer(finding.Topic, c.Owners)
		p.Kinds = append(p.Kinds, string(finding.Kind))
	}
	for _, rule := range a.Rules {
		p.offer(rule.Topic, ownersOf(rule))
	}
	p.Kinds, p.Topics, p.Owners = xslices.Set(p.Kinds), xslices.Set(p.Topics), xslices.Set(p.Owners)
	for _, context := range a.Bill.Context {
		p.Widest = max(p.Widest, context.AtStart.Characters+context.OnDemand.Characters)
	}
	return p
}

// cellsInView keeps a row of the map low where many statements differ.
const cellsInView = 2

// A fold is a list whose rest opens on request.
type fold[T any] struct{ Shown, Rest []T }

// foldAt hides no single item, which would take as much room as the button for it.
func foldAt[T any](n int) func([]T) fold[T] {
	return func(items []T) fold[T] {
		if len(items) <= n+1 {
			return fold[T]{Shown: items}
		}
		return fold[T]{items[:n], items[n:]}
	}
}

// offer adds choices to the filters.
func (p *page) offer(topic intent.Topic, owners []string) {
	p.Topics, p.Owners = append(p.Topics, string(topic)), append(p.Owners, owners...)
}

func ownersOf(rule audit.Rule) []string {
	var owners []string
	for _, cell := range rule.Cells {
		owners = append(owners, cell.Owner)
	}
	return xslices.Set(owners)
}

func unusedPositions(rules []audit.Rule) []string {
	used := usedPositions(rules)
	var names []string
	for _, position := range audit.Positions {
		if !slices.Contains(used, position) && position != intent.Config {
			names = append(names, layerName(position))
		}
	}
	return names
}

func anySpare(rules []audit.Rule) bool {
	return slices.ContainsFunc(rules, func(rule audit.Rule) bool {
		return slices.ContainsFunc(rule.Cells, func(cell audit.Cell) bool { return cell.Spare })
	})
}

// codeSpans marks what a message has between backticks.
func codeSpans(text string) []audit.Piece {
	parts := strings.Split(report.Plain(text), "`")
	if len(parts)%2 == 0 {
		return []audit.Piece{{Text: strings.Join(parts, "`")}}
	}
	pieces := make([]audit.Piece, len(parts))
	for i, part := range parts {
		pieces[i] = audit.Piece{Text: part, Marked: i%2 == 1}
	}
	return pieces
}

// severities counts the findings of each severity that there is, the gravest first.
func severities(cards []card) []figure {
	var counts []figure
	for severity := intent.Error; severity >= intent.Note; severity-- {
		n := xslices.Count(cards, func(c card) bool { return c.Severity == severity })
		if n > 0 {
			counts = append(counts, figure{n, severity.String(), phrase.Count(n, severity.String()+"s")})
		}
	}
	return counts
}
