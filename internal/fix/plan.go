// Package fix brings twins back in line.
//
// The planner ([Options.Plan], [Suggest]) turns one finding into edits, and touches nothing. The applier ([Run])
// tries the plans on a copy of the snapshot in memory, and writes only what mends its finding and starts no other.
package fix

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/fix/relist"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
)

// An Edit replaces a span of a file's decoded text, or sets the file's run bit.
type Edit struct {
	Path string
	intent.Span
	Text string
	// RunBit makes the file executable, and leaves its text alone.
	RunBit bool
}

// A Plan mends one finding as a whole.
type Plan struct {
	// Edits are sorted by path and offset, and do not overlap.
	Edits []Edit
	// Truth is nil for a fault, which has no twin to follow.
	Truth *Truth
	// Followers are the statements that change to match it.
	Followers []intent.Place
	// Outdated are the versions that the edits replace.
	Outdated []Version
	// Chores are what the user has to do afterwards.
	Chores []string
}

// Options say what a plan may do.
type Options struct {
	// From lists files that are the source of truth for all that they state, the first one first.
	From []string
	// Loosen lets a blocking layer accept more than it did.
	Loosen bool
	// User allows edits outside the repository.
	User bool
}

// ErrNoMend says that a finding is of a kind that takes a person's judgement.
var ErrNoMend = errors.New("no mechanical change mends this")

// Suggest returns the edits that a plain `twins fix` would try, or nil.
func Suggest(files *source.Files, finding intent.Finding) []Edit {
	plan, _ := Options{}.Plan(files, finding)
	return plan.Edits
}

// Advertise adds to the help of each finding that has a plan.
func Advertise(files *source.Files, findings []intent.Finding) {
	for i, finding := range findings {
		if finding.Severity == intent.Note {
			continue
		}
		plan, err := Options{User: true}.Plan(files, finding)
		if err != nil {
			continue
		}
		command := "twins fix"
		if slices.ContainsFunc(plan.Edits, func(e Edit) bool { return source.Outside(e.Path) }) {
			command += " --user"
		}
		findings[i].Help += " (" + command + ")"
	}
}

// Plan works out the edits that mend a finding. Its error says why there are none.
func (o Options) Plan(files *source.Files, finding intent.Finding) (Plan, error) {
	p := &planner{Options: o, files: files}
	for _, cited := range finding.Places {
		if _, ok := comparableOf(cited.Record); ok {
			p.twins = append(p.twins, cited.Record)
		}
		if cited.ChangedLast {
			p.changedLast = append(p.changedLast, cited.Place)
		}
	}
	var err error
	if len(p.twins) > 1 && (finding.Kind == intent.Conflict || finding.Kind == intent.Drift) {
		err = p.align()
	} else {
		err = p.cure(finding.Places)
	}
	if err == nil {
		err = p.settle()
	}
	if err != nil {
		p.plan.Edits = nil
	}
	return p.plan, err
}

type planner struct {
	Options

	files *source.Files
	// twins are in the order of the finding, so the first is the one that its help says to change.
	twins       []intent.Record
	changedLast []intent.Place
	plan        Plan
}

// open returns a file that may be changed, under the name that its links lead to.
func (p *planner) open(name string) (*source.File, error) {
	info, _ := p.files.Stat(name)
	// Open would add to the files that a report lists as read or skipped.
	text, err := p.files.Read(name)
	file := &source.File{Path: cmp.Or(info.Real, name), Text: text, Files: p.files}
	switch {
	case err != nil:
		return nil, err
	case source.Outside(file.Path) && !p.User:
		return nil, errors.New("the file lies outside the repository; pass --user to change it")
	case source.Outside(file.Path) && !p.files.ChosenByUser(name):
		return nil, errors.New("the file is a link that leads out of the repository")
	case slices.Contains(strings.Split(file.Path, "/"), "node_modules"), p.inSubmodule(file.Path):
		return nil, errors.New("the file belongs to an installed package or a submodule")
	case hasConflict(text):
		return nil, errors.New("the file has a merge conflict")
	case isGenerated(file.Text):
		return nil, errors.New("the file is generated; change what it is made from")
	}
	return file, nil
}

func (p *planner) inSubmodule(name string) bool {
	for dir := source.Dir(name); dir != "" && !source.Outside(name); dir = source.Dir(dir) {
		if file, tracked := p.files.Tracked().Find(dir); tracked && file.Mode == git.Submodule {
			return true
		}
	}
	return false
}

func hasConflict(text string) bool {
	return strings.Contains("\n"+text, "\n<<<<<<<") && strings.Contains(text, "\n>>>>>>>")
}

// gitHas reports whether the index holds the lines around a span, so that git can bring them back.
func (p *planner) gitHas(file *source.File, span intent.Span) bool {
	staged, ok := p.files.Tracked().Find(file.Path)
	lines := linesAround(file.Text, span)
	return ok && strings.Contains(p.files.History().Text(staged), strings.TrimSuffix(file.Text[lines.Start:lines.End], "\n"))
}

func linesAround(text string, span intent.Span) intent.Span {
	return intent.Span{Start: relist.LineAround(text, span.Start).Start, End: relist.LineAround(text, max(span.Start, span.End-1)).End}
}

func (p *planner) replace(file *source.File, span intent.Span, text string) {
	p.plan.Edits = append(p.plan.Edits, Edit{Path: file.Path, Span: span, Text: text})
}

func (p *planner) chore(format string, args ...any) {
	if chore := fmt.Sprintf(format, args...); !slices.Contains(p.plan.Chores, chore) {
		p.plan.Chores = append(p.plan.Chores, chore)
	}
}

// settle orders the edits. A statement that is read for two scopes gives the same edit twice.
func (p *planner) settle() error {
	edits := p.plan.Edits
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	edits = slices.Compact(edits)
	for i := 1; i < len(edits); i++ {
		if edits[i].Path == edits[i-1].Path && edits[i].Start < edits[i-1].End {
			return fmt.Errorf("two statements in %s share their text, and need different changes", edits[i].Path)
		}
	}
	if p.plan.Edits = edits; len(edits) == 0 {
		return ErrNoMend
	}
	return p.refuseGeneratedParts()
}

// refuseGeneratedParts leaves the text that its program would write again.
func (p *planner) refuseGeneratedParts() error {
	for _, ofFile := range xslices.GroupBy(p.plan.Edits, func(e Edit) string { return e.Path }) {
		name := ofFile[0].Path
		text := p.files.Text(name)
		if !markup.IsProse(name) || !strings.Contains(text, "<!--") {
			continue
		}
		doc := markup.New(text, markup.SyntaxOf(name))
		if slices.ContainsFunc(ofFile, func(e Edit) bool { return inGeneratedPart(doc, e.Start) }) {
			return fmt.Errorf("that part of %s is generated; change what it is made from", name)
		}
	}
	return nil
}
