package report

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
)

//go:embed sweep.html
var sweepTemplate string

// A sweepPage is what the template sees.
type sweepPage struct {
	Summary         string
	Troubled, Clean []folderView
	Differences     []differenceView
}

type folderView struct {
	Name, Outcome string
	BadInput      []string
	Findings      []intent.Finding
}

type differenceView struct {
	Title string
	Topic intent.Topic
	Camps [][]positionView
}

type positionView struct {
	Value, Folder string
	Place         intent.Place
}

// writeSweepHTML writes one page that has no script and fetches nothing.
func writeSweepHTML(w io.Writer, sweep Sweep) error {
	parsed, err := template.New("").Funcs(template.FuncMap{
		"plain": Plain, "stance": stance, "abridge": abridge,
		"more": func(places []intent.Citation) string {
			if hidden := len(places) - len(abridge(places)); hidden > 0 {
				return morePlaces(hidden)
			}
			return ""
		},
	}).Parse(sweepTemplate)
	if err != nil {
		return err
	}
	troubled, clean := sweep.split()
	differences := sweep.differences()
	var page strings.Builder
	if err := parsed.Execute(&page, sweepPage{
		sweep.summary(differences), xslices.Map(troubled, viewOfFolder), xslices.Map(clean, viewOfFolder), xslices.Map(differences, viewOfDifference),
	}); err != nil {
		return err
	}
	_, err = io.WriteString(w, spellCommands(page.String(), "&#91;"))
	return err
}

func viewOfFolder(r Repository) folderView {
	return folderView{r.report.Directory, r.outcome(), r.badInput(), r.report.Findings}
}

func viewOfDifference(d difference) differenceView {
	return differenceView{d.title(), d.topic, xslices.Map(d.camps, func(camp []position) []positionView {
		return xslices.Map(camp, func(p position) positionView { return positionView{p.shown, p.directory, p.place} })
	})}
}
