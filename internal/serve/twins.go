package serve

import (
	"slices"
	"strings"

	"twins/extract"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/match"
	"twins/normalize"
)

// shortestCopy is the length in bytes below which two lines are the same by chance.
const shortestCopy = 24

// TwinsOf returns the statements on a line of a file, and those elsewhere that state the same rule, whether they agree or not.
func TwinsOf(o *check.Outcome, name string, line int) (here, twins []intent.Record) {
	isHere := func(r intent.Record) bool {
		return r.Place.Line <= line && line <= max(r.Place.Line, r.Place.EndLine) && Cites(o.Files, r.Place, name)
	}
	var all []intent.Record
	// A record has the path by which its file was found, which may be a link.
	if at := slices.IndexFunc(o.Stated, isHere); at >= 0 {
		for _, statement := range match.Explain(o.Stated, o.Stated[at].Place.Path, line) {
			all = append(all, statement.Record)
			all = append(all, xslices.Map(statement.Twins, func(twin match.Twin) intent.Record { return twin.Record })...)
		}
	}
	for _, finding := range o.Findings {
		if cited := xslices.Map(finding.Places, func(c intent.Citation) intent.Record { return c.Record }); slices.ContainsFunc(cited, isHere) {
			all = append(all, cited...)
		}
	}
	type spot struct {
		path string
		line int
	}
	for _, record := range xslices.Distinct(slices.Concat(all, copiesOf(o, name, line), namesakesOf(o, isHere)), func(r intent.Record) spot { return spot{r.Place.Path, r.Place.Line} }) {
		if isHere(record) {
			here = append(here, record)
		} else if record.Place.Line > 0 {
			twins = append(twins, record)
		}
	}
	return here, twins
}

// namesakesOf returns the definition and the uses of each task that is defined or used here. A new name has to reach them all.
func namesakesOf(o *check.Outcome, isHere func(intent.Record) bool) []intent.Record {
	var namesakes []intent.Record
	for _, uses := range xslices.GroupBy(extract.TaskUses(o.Files, o.Facts), func(use extract.TaskUse) *facts.Task { return use.Task }) {
		task := uses[0].Task
		records := xslices.Map(append([]extract.TaskUse{{Place: task.Place, Layer: intent.Config}}, uses...), func(use extract.TaskUse) intent.Record {
			return intent.Record{Topic: topics.Task.Name, Value: normalize.Choice(task.Name), Place: use.Place, Layer: use.Layer}
		})
		if slices.ContainsFunc(records, isHere) {
			namesakes = append(namesakes, records...)
		}
	}
	return namesakes
}

// copiesOf returns the lines of documents that have the words of the given one. Prose that agrees leaves no record.
func copiesOf(o *check.Outcome, name string, line int) []intent.Record {
	words := func(text string) string { return strings.Join(strings.Fields(strings.TrimLeft(text, " \t>*+-")), " ") }
	text := o.Files.Text(name)
	lines := strings.Split(text, "\n")
	if line < 1 || line > len(lines) || len(words(lines[line-1])) < shortestCopy {
		return nil
	}
	wanted := words(lines[line-1])
	var copies []intent.Record
	for _, doc := range facts.All[*facts.Document](o.Facts) {
		text := o.Files.Text(doc.Path)
		for i, other := range strings.Split(text, "\n") {
			if words(other) == wanted {
				copies = append(copies, intent.Record{Layer: intent.Prose, Place: intent.Place{Path: doc.Path, Line: i + 1, EndLine: i + 1}})
			}
		}
	}
	return copies
}
