// Package prose finds the files that state rules in words, and reads each topic from them.
//
// A topic has one file with a [statement.Pattern] and a function that takes a document, and one line in topicReaders.
// The function finds values, and asks [facts.Document.Holds] whether each is in force.
package prose

import (
	"slices"

	"twins/extract/internal/reader"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/parallel"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
	"twins/normalize"
)

// A document is a rule file while it is being read.
type document struct {
	*facts.Document

	file *source.File
}

// record returns a statement at span, with the document's scope, layer and owner.
func (d *document) record(topic intent.Topic, value normalize.Value, span intent.Span) intent.Record {
	record := intent.Record{
		Topic: topic, Value: value, Scope: d.Scope, Place: d.file.Place(span),
		Layer: intent.Prose, Strength: intent.Advises, Owner: d.file.Owner(),
	}
	if d.Role == facts.CommitTemplate {
		record.Layer = intent.CommitTemplate
	}
	return record
}

// A topicReader states the records of one topic. It starts from [markup.Document.Find] with a few
// rare cues, so that documents which have none are never parsed.
type topicReader func(doc *document, out *facts.Set)

var topicReaders = []struct {
	pattern *statement.Pattern
	read    topicReader
}{
	{lineLengthPattern, readLineLength},
	{indentPattern, readIndent},
	{quotesPattern, readQuotes},
	{semicolonsPattern, readSemicolons},
	{coveragePattern, readCoverage},
	{versionPattern, readVersions},
	{managerPattern, readManager},
	{typesPattern, readCommitTypes},
	{scopesPattern, readCommitScopes},
	{headerLengthPattern, readHeaderLength},
	{commitFormatPattern, readCommitFormat},
	{branchPattern, readBranchPrefixes},
	{hookPattern, readHookSteps},
	{banPattern, readCommandBans},
	{runPattern, readRunClaims},
	{rivalPattern, readRivals},
	{optionPattern, readOptions},
	{basePattern, readBaseBranch},
	{mergePattern, readMergeMethod},
}

// Readers returns the reader of rule files, guides and commit templates.
func Readers() []reader.Reader {
	return []reader.Reader{{Name: "rule files and guides", ReadAll: readAll}}
}

func readAll(files *source.Files, _ []string, out *facts.Set) {
	docs := documents(files)
	found := make(map[*document]*facts.Set, len(docs))
	for _, doc := range docs {
		found[doc] = &facts.Set{}
	}
	// One core would be left alone with a long document that came last.
	longestFirst := slices.SortedFunc(slices.Values(docs), func(a, b *document) int { return len(b.file.Text) - len(a.file.Text) })
	parallel.Each(longestFirst, func(doc *document) { doc.readTopics(found[doc]) })
	for _, doc := range docs {
		out.Merge(found[doc])
	}
}

func (d *document) readTopics(out *facts.Set) {
	out.Add(d.Document)
	if speaksToAgent(d.Document) {
		d.Demands = d.demands
	}
	if d.Borrowed {
		return
	}
	if d.Borrowed = isPastedManual(d); d.Borrowed {
		d.file.Unknown(intent.Span{}, "a rule file of this size is taken for a library's manual, and states no rule")
		return
	}
	for _, topic := range topicReaders {
		d.file.Files.Guard(d.Path, func() { topic.read(d, out) })
	}
}

// rejecting holds all the ways to speak against a value.
var rejecting = lexicon.AnyOf(lexicon.Negation, lexicon.Ban, lexicon.InsteadOf)

func onlyWords(tokens []markup.Token) []markup.Token {
	return xslices.Filter(tokens, func(t markup.Token) bool { return t.Kind == markup.Word })
}
