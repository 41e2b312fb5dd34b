package check

import (
	"maps"
	"slices"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/config/baseline"
	"twins/internal/source"
	"twins/internal/support/xslices"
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

// Check judges a repository as `twins check` does.
func Check(request Request) (Verdict, error) {
	request.NeedsHistory = !request.Staged && request.Since == ""
	work, err := corpus.Open(request.Options)
	if err != nil {
		return Verdict{}, err
	}
	defer work.Close()
	if !request.NeedsHistory {
		change, err := changeOf(request, work)
		if err != nil {
			return Verdict{}, err
		}
		return change.check()
	}
	own, err := termsOf(work)
	if err != nil {
		return Verdict{}, err
	}
	outcome := run(own, work, Options{Install: request.Install})
	var mended []intent.Key
	if work.Shared() == work { // else a personal file may have changed what is compared
		mended = own.recorded.Without(baseline.Of(outcome.Findings))
		mended = slices.DeleteFunc(mended, func(key intent.Key) bool { return !outcome.settles(key) })
	}
	verdict := keepNew(outcome, own.recorded.Covers)
	verdict.Mended, verdict.recorded = mended, own.recorded
	return verdict, nil
}

// WithoutBaseline leaves out the findings that the snapshot's baseline records.
func (o *Outcome) WithoutBaseline() (Verdict, error) {
	recorded, _, err := Baseline(o.Files.Snapshot)
	verdict := keepNew(o, recorded.Covers)
	verdict.recorded = recorded
	return verdict, err
}

// Unsettled returns the known differences of which this run cannot tell whether they are mended.
func (o *Outcome) Unsettled(known baseline.Known) baseline.Known {
	others := maps.Clone(known)
	maps.DeleteFunc(others, func(key intent.Key, _ bool) bool { return o.settles(key) })
	return others
}

// settles reports whether the run would have found a difference if it were still there.
func (o *Outcome) settles(key intent.Key) bool {
	skipped := o.Files.Skipped()
	if !o.examines(key) || slices.ContainsFunc(skipped, func(skip intent.Skip) bool { return skip.Broken }) {
		return false
	}
	words := strings.Fields(string(key))
	topic := intent.Topic(words[0])
	if slices.Contains(words, string(intent.Stale)) {
		return o.Files.History().Gap() == nil && topic != topics.Name.Name
	}
	isComplete := !slices.ContainsFunc(skipped, func(skip intent.Skip) bool { return skip.Path != intent.HistoryPath })
	return isComplete || o.hasRead(words)
}

// hasRead reports whether both sides of a key were read, in a run that could not work everything out.
// A side that states nothing any more may lie in what was skipped.
func (o *Outcome) hasRead(key []string) bool {
	records := xslices.Filter(o.Facts.Records, func(r intent.Record) bool { return r.Topic == intent.Topic(key[0]) })
	against := slices.Index(key, "against")
	if against < 1 {
		return !slices.ContainsFunc(o.Files.Skipped(), func(skip intent.Skip) bool {
			return slices.ContainsFunc(records, func(r intent.Record) bool { return r.Place.Path == skip.Path })
		})
	}
	scope := ""
	if i := slices.IndexFunc(key[:against], func(word string) bool { return strings.HasSuffix(word, "/") }); i >= 0 {
		scope = key[i]
	}
	isRead := func(layer string) bool {
		return slices.ContainsFunc(records, func(r intent.Record) bool {
			return r.Layer == intent.Layer(layer) && r.Value != nil && (r.Scope.Dir == "" || strings.HasPrefix(scope, r.Scope.Dir+"/"))
		})
	}
	return isRead(key[against-1]) && isRead(key[len(key)-1])
}

// Shared returns the findings that every clone has: not those of one machine, or of a file that git does not track.
func (o *Outcome) Shared() []intent.Finding {
	return xslices.Without(o.Findings, func(f intent.Finding) bool {
		return f.Topic == topics.Install.Name || slices.ContainsFunc(f.Places, o.isUnshared)
	})
}

// isUnshared lets a package count as shared, since every clone can install it.
// Where git tracks nothing yet, so does every file that the first commit would take.
func (o *Outcome) isUnshared(cited intent.Citation) bool {
	name := cited.Place.Path
	info, exists := o.Files.Stat(name)
	isUntracked := exists && !info.Dir && !info.Tracked && !source.Installed(name)
	return source.InHome(name) || isUntracked && (len(o.Files.Tracked()) > 0 || o.Files.Git().Ignored(name))
}

func keepNew(outcome *Outcome, known func(intent.Key) bool) Verdict {
	all := len(outcome.Findings)
	outcome.Findings = baseline.New(outcome.Findings, known)
	return Verdict{Outcome: outcome, Known: all - len(outcome.Findings)}
}
