// Package mirrors finds a copy of a skill that was left behind when another copy was edited.
package mirrors

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/corpus"
	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/topics"
)

// Pass skips the pairs of files in which the pass for sentences has found a difference already.
var Pass = pass.Pass{Name: "copies of skills", Needs: pass.Copies, Run: run}

// maxVersions bounds how far back a copy is looked for among the versions of another.
const maxVersions = 12

func run(files *source.Files, found *facts.Set, _ pass.Options) {
	skills := slices.DeleteFunc(files.Select("**/skills/*/SKILL.md"), source.InHome)
	for _, copies := range xslices.GroupBy(skills, func(name string) string { return path.Base(path.Dir(name)) }) {
		for _, behind := range copies {
			for _, ahead := range copies {
				if behind != ahead && isOwn(found, behind) && !areCompared(found, behind, ahead) && report(files, found, behind, ahead) {
					break
				}
			}
		}
	}
}

// isOwn reports whether an agent reads a skill here, and the project wrote it.
func isOwn(found *facts.Set, name string) bool {
	return slices.ContainsFunc(facts.All[*facts.Document](found), func(doc *facts.Document) bool { return doc.Path == name && !doc.Borrowed })
}

func areCompared(found *facts.Set, a, b string) bool {
	return slices.ContainsFunc(facts.All[*facts.Copies](found), func(copies *facts.Copies) bool {
		first, second := copies.Records[0].Place.Path, copies.Records[1].Place.Path
		return first == a && second == b || first == b && second == a
	})
}

// report adds a fault if one file still holds what the other held before its last edits.
func report(files *source.Files, found *facts.Set, behindName, aheadName string) bool {
	behind, ok := files.Open(behindName)
	ahead, isThere := files.Open(aheadName)
	if !ok || !isThere || slices.Equal(wordsOf(behind.Text), wordsOf(ahead.Text)) || !onceHeld(files.History(), aheadName, behind.Text) {
		return false
	}
	lost, gained := firstChange(behind.Text, ahead.Text), firstChange(ahead.Text, behind.Text)
	// A copy may be fitted to the agent that reads it.
	if xstrings.Mentions(strings.ToLower(lineAt(ahead, gained)+lineAt(behind, lost)), "claude", "codex", "cursor", "gemini", "copilot", "agents.md") {
		return false
	}
	found.Report(intent.Fault{
		Kind: intent.Drift, Topic: topics.Prose.Name, Subject: "skill " + path.Base(path.Dir(behindName)),
		Title:  fmt.Sprintf("one copy of the skill %s was edited, and another was not", path.Base(path.Dir(behindName))),
		Detail: fmt.Sprintf("%s still holds an earlier text of %s.", behindName, aheadName),
		Help:   "copy the edit over, or make one file a link to the other",
		Reasons: []intent.Reason{
			{Cause: "left-behind", Text: "first differs at: " + lineAt(behind, lost), Place: behind.Place(lost), Layer: intent.Prose},
			{Text: "now has: " + lineAt(ahead, gained), Place: ahead.Place(gained), Layer: intent.Prose},
		},
	})
	return true
}

// wordsOf leaves out relative paths, which each copy has to spell from its own folder.
func wordsOf(text string) []string {
	return slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.Contains(word, "../") })
}

func onceHeld(history *corpus.History, name, text string) bool {
	ages := history.Versions(name)
	return slices.ContainsFunc(ages[:min(len(ages), maxVersions)], func(age corpus.Age) bool {
		file, ok := history.File(name, age)
		return ok && history.Text(file) == text
	})
}

// firstChange returns the first line of a text that is not the same as in another, or else its last line.
func firstChange(text, other string) intent.Span {
	var span intent.Span
	for start, line := range xstrings.Lines(text) {
		span = intent.Span{Start: start, End: start + len(strings.TrimRight(line, "\n"))}
		if !strings.HasPrefix(other, text[:start+len(line)]) && span.Start < span.End {
			break
		}
	}
	return span
}

func lineAt(file *source.File, line intent.Span) string {
	const longest = 80
	text := []rune(file.Text[line.Start:line.End])
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}
