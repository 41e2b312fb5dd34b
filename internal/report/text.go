package report

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"twins/intent"
	"twins/internal/support/phrase"
)

// mostPlaces keeps a rule that is repeated in every package from filling the screen.
const mostPlaces = 12

func writeText(w io.Writer, report Report) error {
	// The color package has looked at standard output and at NO_COLOR.
	page := &textPage{colored: w == io.Writer(os.Stdout) && !color.NoColor}
	for _, finding := range report.Findings {
		page.finding(finding)
	}
	page.WriteString(Wrap("", Plain(summary(report)), 0))
	_, err := io.WriteString(w, ForLog(page.String()))
	return err
}

type textPage struct {
	strings.Builder

	colored bool
}

func (p *textPage) paint(text string, attributes ...color.Attribute) string {
	if !p.colored {
		return text
	}
	return color.New(attributes...).Sprint(text)
}

func (p *textPage) finding(f intent.Finding) {
	hue := [...]color.Attribute{intent.Note: color.FgCyan, intent.Warning: color.FgYellow, intent.Error: color.FgRed}[f.Severity]
	label, title, topic := fmt.Sprintf("%s[%s]", f.Severity, f.Kind), Plain(f.Title), " ("+Plain(string(f.Topic))+")"
	if utf8.RuneCountInString(label+": "+title+topic) > Width {
		topic = "\n " + topic
	}
	fmt.Fprintf(p, "%s: %s%s\n\n", p.paint(label, hue, color.Bold), p.paint(title, color.Bold), topic)
	p.places(f.Places)
	p.WriteString("\n")
	if f.Detail != "" {
		p.WriteString(Wrap("  ", Plain(f.Detail), 2))
	}
	if f.Witness != "" {
		fmt.Fprintf(p, "  %s %s\n", p.paint("witness:", color.Bold), Plain(f.Witness))
	}
	if f.Help != "" {
		p.WriteString(Wrap("  "+p.paint("help:", color.Bold)+" ", Plain(f.Help), len("  help: ")))
	}
	if f.Detail+f.Witness+f.Help != "" {
		p.WriteString("\n")
	}
}

func (p *textPage) places(places []intent.Citation) {
	shown := abridge(places)
	column := 0
	for _, cited := range shown {
		column = max(column, utf8.RuneCountInString(Plain(cited.Place.String())))
	}
	for _, cited := range shown {
		lead := fmt.Sprintf("  %-*s   ", column, Plain(cited.Place.String()))
		if cited.Weighs() {
			lead += fmt.Sprintf("%-8s  ", cited.Strength)
		}
		p.WriteString(Wrap(lead, Plain(cited.Note), utf8.RuneCountInString(lead)))
	}
	if hidden := len(places) - len(shown); hidden > 0 {
		fmt.Fprintln(p, " ", morePlaces(hidden))
	}
}

func morePlaces(n int) string {
	return "and " + phrase.Count(n, "places") + " that say the same (--format json lists all)"
}

// abridge thins out a long list of places, and keeps every distinct note of every strength in it.
func abridge(places []intent.Citation) []intent.Citation {
	if len(places) <= mostPlaces {
		return places
	}
	const perNote = 3
	var shown []intent.Citation
	seen := map[string]int{}
	for _, cited := range places {
		said := cited.Strength.String() + cited.Note
		if seen[said]++; seen[said] <= perNote {
			shown = append(shown, cited)
		}
	}
	return shown
}

// summary is the last line, and the only one of a clean run.
func summary(report Report) string {
	var counts [intent.Error + 1]int
	for _, finding := range report.Findings {
		counts[finding.Severity]++
	}
	var tallies []string
	for severity := intent.Error; severity >= intent.Note; severity-- {
		if counts[severity] > 0 {
			tallies = append(tallies, phrase.Count(counts[severity], severity.String()+"s"))
		}
	}
	line := phrase.List(tallies) + " in " + phrase.Count(len(report.Read), "files")
	switch {
	case len(tallies) > 0:
	case report.Elsewhere > 0:
		line = "No findings in the named files"
	case report.Functions != nil:
		line = "No findings in " + phrase.Count(len(report.Read), "files")
	case len(report.Read) == 0:
		line = "No findings: there are no rule files here"
	default:
		line = "No findings in " + phrase.Count(len(report.Read), "files") + " (" + sample(report.Read) + ")"
	}
	hint, skipped := " (twins audit shows all)", "skipped"
	if n := report.Functions; n != nil {
		line += fmt.Sprintf(" (%s run, %d compared by structure only, %d skipped)", phrase.Count(n.Run, "functions"), n.StructureOnly, n.Skipped)
		hint, skipped = "", "left unread"
	}
	if report.Elsewhere > 0 {
		line += "; " + phrase.Count(report.Elsewhere, "findings") + " about other files left out"
	}
	if report.Known > 0 {
		line += "; " + phrase.Count(report.Known, "known findings") + " left out" + hint
	}
	if len(report.Skipped) > 0 {
		line += fmt.Sprintf("; %d %s (--format json says why)", len(report.Skipped), skipped)
	}
	return line + "."
}

// sample names a few of the paths, those nearest to the top first.
func sample(paths []string) string {
	const most = 3
	var top, nested []string
	for _, path := range paths {
		if strings.ContainsAny(path[:1], ".~") || strings.Contains(path, "/") {
			nested = append(nested, path)
		} else {
			top = append(top, path)
		}
	}
	if top = append(top, nested...); len(top) > most {
		return strings.Join(top[:most], ", ") + ", …"
	}
	return strings.Join(top, ", ")
}
