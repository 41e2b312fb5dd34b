// Package sentences finds copies of one sentence that have been edited apart, and states each
// copy as a record of the topic "prose".
package sentences

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
	"twins/internal/topics"
	"twins/normalize"
)

// Search finds the copies.
var Search = pass.Pass{Name: "copies of sentences", Gives: pass.Copies, Run: search}

// Pass states the copies. A sentence that has a topic is left to it.
var Pass = pass.Pass{Name: "sentences without a topic", Needs: pass.Copies | pass.LayoutRules | pass.CoverageRules, Run: state}

func search(files *source.Files, found *facts.Set, _ pass.Options) {
	for _, docs := range comparedTogether(facts.All[*facts.Document](found)) {
		for _, p := range nearPairs(xslices.Map(docs, scan)) {
			if e, ok := p.edit(); ok {
				found.Add(&facts.Copies{
					Records: [2]intent.Record{record(files, p.a, e.a, e), record(files, p.b, e.b, e)},
					Changed: [2]intent.Span{e.a.changed(), e.b.changed()},
				})
			}
		}
	}
}

func state(_ *source.Files, found *facts.Set, _ pass.Options) {
	others := found.Records
	for _, copies := range facts.All[*facts.Copies](found) {
		hasTopic := func(i int) bool { return isStated(others, copies.Records[i].Place.Path, copies.Changed[i]) }
		if !hasTopic(0) && !hasTopic(1) {
			found.State(copies.Records[:]...)
		}
	}
}

// comparedTogether groups the documents whose sentences are compared: those that govern the same files.
// A skill or a command speaks of its own task, so it is only compared with its namesakes for other agents.
func comparedTogether(docs []*facts.Document) [][]*facts.Document {
	type subject struct{ scope, task string }
	docs = slices.DeleteFunc(docs, func(doc *facts.Document) bool { return doc.Borrowed })
	groups := xslices.GroupBy(docs, func(doc *facts.Document) subject {
		if doc.Role.ForOneTask() {
			return subject{doc.Scope.String(), taskOf(doc.Path)}
		}
		return subject{scope: doc.Scope.String()}
	})
	return slices.DeleteFunc(groups, func(group []*facts.Document) bool { return len(group) == 1 && group[0].Role.ForOneTask() })
}

// taskOf names a skill's file by its path below the agent's own folder, without the extension.
func taskOf(name string) string {
	if _, below, ok := strings.Cut(name, "skills/"); ok {
		return below
	}
	return stem(name)
}

func stem(name string) string {
	base, _, _ := strings.Cut(path.Base(name), ".")
	return strings.ToLower(base)
}

func (s side) changed() intent.Span {
	if len(s.own) > 0 {
		return s.span()
	}
	return s.Span
}

func isStated(records []intent.Record, name string, span intent.Span) bool {
	return slices.ContainsFunc(records, func(r intent.Record) bool {
		return r.Value != nil && r.Excuse == "" && r.Place.Path == name && r.Place.Start < span.End && span.Start < r.Place.End
	})
}

func record(files *source.Files, s *sketch, sentence side, e edit) intent.Record {
	file, _ := files.Open(s.text.Path)
	stated := intent.Record{
		Topic: topics.Prose.Name, Facet: intent.Facet(sentence.shared()), Value: variantOf(sentence, e),
		Scope: s.text.Scope, Place: file.Place(sentence.Span), Layer: intent.Prose, Owner: file.Owner(),
	}
	if e.change == number || e.change == name {
		stated.Tokens = []intent.Token{{Part: stated.Value.Parts()[0], Span: sentence.span()}}
	}
	return stated
}

// A variant is what one copy has in the place where the copies differ.
type variant struct {
	own string
	// excerpt is own with a few words on each side.
	excerpt  string
	opposite bool
}

func variantOf(s side, e edit) variant {
	const wordsAround = 3
	around := slices.Concat(s.before[max(0, len(s.before)-wordsAround):], s.own, s.after[:min(wordsAround, len(s.after))])
	v := variant{excerpt: written(s.Document(), around), opposite: e.change == negation}
	if len(s.own) > 0 {
		v.own = written(s.Document(), s.own)
	}
	return v
}

// written returns words as the document spells them, on one line and without marks.
func written(doc *markup.Document, words []word) string {
	spelled := doc.Slice(intent.Span{Start: words[0].Start, End: words[len(words)-1].End})
	return strings.Join(strings.Fields(strings.NewReplacer("`", "", "**", "").Replace(spelled)), " ")
}

func (v variant) String() string  { return strconv.Quote(v.excerpt) }
func (v variant) Parts() []string { return []string{v.own} }

// Beyond implements [normalize.Comparable].
func (v variant) Beyond(other normalize.Value) []normalize.Excess {
	if twin, ok := other.(variant); ok && !strings.EqualFold(v.own, twin.own) {
		return []normalize.Excess{{Item: v.own, Exclusive: v.opposite && twin.opposite}}
	}
	return nil
}
