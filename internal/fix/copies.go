package fix

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/tool/toolchain"
	"twins/normalize"
)

// A Version is the number of a runtime or a tool that has been replaced.
type Version struct {
	Topic  intent.Topic
	Facet  intent.Facet
	Number string
	// Successor is the number that stands in its place.
	Successor string
	// WasPin is set unless the number was the lower end of a range.
	WasPin bool
}

func replaced(old, successor intent.Record) Version {
	versions, _ := old.Value.(normalize.Versions)
	return Version{old.Topic, old.Facet, versions.Lowest(), lowestOf(successor), isOneVersion(versions)}
}

// line returns the version with as few parts as tell it from its successor: after 20.11.1 has become 22.3.0, any 20 is old.
func (v Version) line() Version {
	for parts := 1; parts <= strings.Count(v.Number, "."); parts++ {
		if short := normalize.FirstParts(v.Number, parts); short != normalize.FirstParts(v.Successor, parts) {
			v.Number = short
			break
		}
	}
	return v
}

// A Copy is a line that has a replaced version beside the name of its runtime or tool.
type Copy struct {
	Place           intent.Place
	Subject, Number string

	isMinimum bool
}

// copiesOf searches all tracked files, since the readers do not know every place where a version is written.
func copiesOf(files *source.Files, version Version) []Copy {
	tool := toolchain.OfRule(version.Topic, version.Facet)
	if tool == nil {
		return nil
	}
	// Nix and tox write 3.11 as python311 and py311.
	undotted := strings.ReplaceAll(version.Number, ".", "")
	named, candidates := namedVersion(tool, version.Number, undotted), files.Git().FilesWith(version.Number)
	if undotted != version.Number {
		candidates = xslices.Set(append(candidates, files.Git().FilesWith(undotted)...))
	}
	var copies []Copy
	for _, name := range candidates {
		text := files.Text(name)
		if isRecord(name) || isGenerated(text) {
			continue
		}
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			if !strings.Contains(line, version.Number) && !strings.Contains(line, undotted) {
				continue
			}
			if i > 0 && strings.HasPrefix(strings.TrimLeft(line, " \t\""), "version") {
				line = lines[i-1] + strings.TrimSpace(line) // The key above says of what.
			}
			if found := named.FindString(line); found != "" {
				isMinimum := strings.Contains(found, ">") || strings.HasSuffix(found, "+")
				copies = append(copies, Copy{intent.Place{Path: name, Line: i + 1, EndLine: i + 1}, tool.Name, version.Number, isMinimum})
			}
		}
	}
	return copies
}

// namedVersion matches a number after the tool's name, also as a later item of a list.
func namedVersion(tool *toolchain.Tool, number, undotted string) *regexp.Regexp {
	const gap, earlierItems = `[^a-z0-9\n]{0,8}`, `(?:[\d.x]+["']?, *["']?)*`
	names := strings.Join(xslices.Map(append([]string{tool.Name}, tool.Aliases...), regexp.QuoteMeta), "|")
	pattern := `(?:` + names + `)(?:\.?js)?(?:` + gap + `(?:versions?|use|install))?` + gap + earlierItems + `v?` + regexp.QuoteMeta(number)
	if undotted != number {
		pattern += `|(?:` + names + `|` + regexp.QuoteMeta(tool.Name[:min(2, len(tool.Name))]) + `)` + regexp.QuoteMeta(undotted)
	}
	return regexp.MustCompile(`(?i)(?:^|[^a-z])(?:` + pattern + `)(?:\D|$)`)
}

// isRecord reports whether a file tells of the past or of other people's packages, where old versions belong.
func isRecord(name string) bool {
	return slices.ContainsFunc(wordsOf(strings.ToLower(path.Base(name))), func(word string) bool {
		return slices.Contains([]string{"lock", "lockfile", "changelog", "history", "shrinkwrap", "sum"}, word)
	})
}

// memoizedCopies searches once for each version.
func memoizedCopies(files *source.Files) func(Version) []Copy {
	known := map[Version][]Copy{}
	return func(version Version) []Copy {
		if _, ok := known[version]; !ok {
			known[version] = copiesOf(files, version)
		}
		return known[version]
	}
}

// raisedInNamedFiles returns the versions that the last change to each file of --from has replaced.
// No finding tells of those where all other copies stand in files that no reader knows.
func (r *runner) raisedInNamedFiles() ([]Version, error) {
	history, former := r.state.Files.History(), map[string]corpus.Draft{}
	for _, name := range r.From {
		now, _ := r.Snapshot.Read(name)
		for _, age := range history.Versions(name) {
			if file, existed := history.File(name, age); existed && history.Text(file) != now {
				former[name] = corpus.Draft{Text: history.Text(file)}
				break
			}
		}
	}
	if len(former) == 0 {
		return nil, nil
	}
	before, err := r.Check(r.Snapshot.With(former))
	if err != nil {
		return nil, err
	}
	var raised []Version
	for _, old := range before.Records {
		if _, named := former[old.Place.Path]; !named || lowestOf(old) == "" || r.Wanted != nil && !r.Wanted(intent.Finding{Topic: old.Topic}) {
			continue
		}
		heirs := xslices.Without(r.state.Records, func(heir intent.Record) bool {
			return heir.Place.Path != old.Place.Path || heir.Topic != old.Topic || heir.Facet != old.Facet || lowestOf(heir) == ""
		})
		stands := func(heir intent.Record) bool { return strings.HasPrefix(lowestOf(heir)+".", lowestOf(old)+".") }
		if len(heirs) > 0 && !slices.ContainsFunc(heirs, stands) {
			raised = append(raised, replaced(old, heirs[0]))
		}
	}
	return raised, nil
}

// listCopies leaves out the lines that a remaining finding cites, and the minimums that a pin has moved above.
func (r *runner) listCopies() error {
	listed := map[string]bool{}
	for _, step := range r.Left {
		for _, cited := range step.Finding.Places {
			listed[cited.Place.String()] = true
		}
	}
	outdated, err := r.raisedInNamedFiles()
	for _, step := range slices.Concat(r.Mended, r.Left) {
		if step.Obstacle == nil || step.Plan.Truth != nil && step.Plan.Truth.told() {
			outdated = append(outdated, step.Plan.Outdated...)
		}
	}
	for _, version := range xslices.Distinct(xslices.Map(outdated, Version.line), func(v Version) Version { return v }) {
		for _, found := range copiesOf(r.state.Files, version) {
			if !listed[found.Place.String()] && (!found.isMinimum || !version.WasPin) {
				r.Copies, listed[found.Place.String()] = append(r.Copies, found), true
			}
		}
	}
	return err
}
