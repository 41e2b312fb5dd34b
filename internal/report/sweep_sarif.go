package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xslices"
)

// sweepRoot names the folder in which the sweep was started.
const sweepRoot = "SWEEP"

// writeSweepSARIF writes a run for each folder, and a last one with the rules on which they differ.
func writeSweepSARIF(w io.Writer, sweep Sweep) error {
	runs := xslices.Map(sweep.Repositories, func(r Repository) sarifRun {
		r.run.Automation.ID = toolName + "/folder/" + url.PathEscape(r.report.Directory) + "/"
		r.run.Bases = map[string]sarifArtifact{sourceRoot: sweptArtifact(strings.TrimSuffix(r.top, "/") + "/")}
		return r.run
	})
	across := sarifRunOf(Report{Version: sweep.Version})
	across.Automation.ID = toolName + "/differences/"
	for _, d := range sweep.differences() {
		explanation := sarifText("The repositories of a sweep state this rule in different ways.")
		across.add(sarifRule{
			ID: "differs/" + string(d.topic), Short: sarifText("repositories differ: " + string(d.topic)),
			Full: explanation, Help: explanation, Defaults: sarifConfiguration{intent.Note.String()},
		}, sarifDifference(d))
	}
	return writeSARIFRuns(w, append(runs, across)...)
}

// sarifDifference stands at a repository of the smallest camp.
func sarifDifference(d difference) sarifResult {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %s", d.topic, d.facet, d.language))
	result := sarifResult{Level: intent.Note.String(), Fingerprints: sarifFingerprints{ID: fmt.Sprintf("%x", sum[:6])}}
	lines := []string{withoutLinks(Plain(d.title())) + " differ between repositories."}
	for _, camp := range d.camps {
		var links []string
		for _, p := range camp {
			location := sarifLocationOf(p.place)
			location.Physical.Artifact = sweptArtifact(path.Join(p.top, p.place.Path))
			result.Locations = []sarifLocation{location}
			location.ID, location.Message = len(result.Related)+1, sarifText(Plain(p.shown))
			result.Related, links = append(result.Related, location), append(links, sarifLink(p.directory, location.ID))
		}
		lines = append(lines, withoutLinks(Plain(camp[0].shown))+": "+strings.Join(links, ", "))
	}
	result.Message = sarifLinked(strings.Join(lines, "\n"), "")
	return result
}

func sweptArtifact(name string) sarifArtifact {
	if source.IsAbs(name) {
		return sarifArtifactOf(name)
	}
	return sarifArtifact{(&url.URL{Path: name}).String(), sweepRoot}
}
