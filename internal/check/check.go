package check

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"twins/corpus"
	"twins/intent"
	"twins/internal/config"
	"twins/internal/config/baseline"
	"twins/internal/source"
	"twins/internal/topics"
)

// A Request says what to check, and against which earlier state.
type Request struct {
	corpus.Options

	// Staged judges the commit that is being made, against HEAD.
	Staged bool
	// Since judges the work tree against its merge base with this revision.
	Since string
	// Install asks for the faults of this clone, which no change brings and so Staged and Since leave out.
	Install bool
}

// A Verdict holds the findings that are new: neither in the baseline nor in the earlier state.
type Verdict struct {
	*Outcome

	// Known counts the findings that were left out.
	Known int
	// Mended lists the entries of the baseline that are no longer needed.
	Mended []intent.Key

	recorded baseline.Known
}

// Check judges a repository as `twins check` does. The configuration and the baseline are those of the work tree.
func Check(request Request) (Verdict, error) {
	work, err := corpus.Open(request.Options)
	if err != nil {
		return Verdict{}, err
	}
	defer work.Close()
	settings, err := config.Load(work)
	if err != nil {
		return Verdict{}, err
	}
	recorded, _, err := Baseline(work)
	if err != nil {
		return Verdict{}, err
	}
	if request.Staged || request.Since != "" {
		return checkChange(request, work, settings, recorded)
	}
	outcome := runUnder(settings, work, Options{Install: request.Install})
	mended := slices.DeleteFunc(recorded.Without(baseline.Of(outcome.Findings)), func(key intent.Key) bool { return !outcome.examines(key) })
	if outcome.Incomplete() {
		mended = nil
	}
	verdict := keepNew(outcome, recorded.Covers)
	verdict.Mended, verdict.recorded = mended, recorded
	return verdict, nil
}

// Baseline returns the differences that a snapshot's baseline records, and the file's text, which is empty without one.
func Baseline(snapshot *corpus.Snapshot) (baseline.Known, string, error) {
	text, err := snapshot.Read(baseline.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, "", err
	}
	known, err := baseline.Parse(text)
	return known, text, err
}

// WithoutBaseline leaves out the findings that the snapshot's baseline records.
func (o *Outcome) WithoutBaseline() (Verdict, error) {
	recorded, _, err := Baseline(o.Files.Snapshot)
	verdict := keepNew(o, recorded.Covers)
	verdict.recorded = recorded
	return verdict, err
}

// Incomplete reports whether bad input may hide findings.
func (o *Outcome) Incomplete() bool {
	return slices.ContainsFunc(o.Files.Skipped(), func(skip intent.Skip) bool { return skip.Broken })
}

// Unexamined returns the known differences that this kind of run does not look for.
func (o *Outcome) Unexamined(known baseline.Known) baseline.Known {
	others := maps.Clone(known)
	maps.DeleteFunc(others, func(key intent.Key, _ bool) bool { return o.examines(key) })
	return others
}

// Shared returns the findings that every clone has: not those of one machine or of a personal file.
func (o *Outcome) Shared() []intent.Finding {
	return slices.DeleteFunc(slices.Clone(o.Findings), func(f intent.Finding) bool {
		// The key of a model's finding quotes both of its places.
		return f.Topic == topics.Install.Name || o.isPersonal(f.Places[0]) ||
			f.Topic == topics.Model.Name && slices.ContainsFunc(f.Places, o.isPersonal)
	})
}

func (o *Outcome) isPersonal(cited intent.Citation) bool {
	info, _ := o.Files.Stat(cited.Place.Path)
	return source.InHome(cited.Place.Path) || !info.Tracked && o.Files.Git().Ignored(cited.Place.Path)
}

func keepNew(outcome *Outcome, known func(intent.Key) bool) Verdict {
	all := len(outcome.Findings)
	outcome.Findings = baseline.New(outcome.Findings, known)
	return Verdict{Outcome: outcome, Known: all - len(outcome.Findings)}
}
