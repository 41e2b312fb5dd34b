package sentences

import (
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
	"twins/normalize"
)

// Most near copies are meant to differ: they are the rows of one pattern, each about its own
// thing. This file tells those from one rule that was edited in one place only.

// The fewest plain words that two sentences must share.
const (
	fewestInACopy = 4
	fewestAlone   = 6
)

// edit returns how the pair differs, or false where it is not one rule in two states.
func (p pair) edit() (edit, bool) {
	sameFile := p.a.text == p.b.text
	copied := !sameFile && p.amidCopies() && !seriesOf(p.a.text, p.b.text)
	if !copied && (p.amidCopies() || !p.mayDifferInForce()) {
		return edit{}, false
	}
	bothKept := !sameFile && (p.a.text.has(p.b.letters) || p.b.text.has(p.a.letters))
	if bothKept || languageOf(p.a.text.Path) != languageOf(p.b.text.Path) {
		return edit{}, false
	}
	first, second := p.a.sentence(), p.b.sentence()
	if first == nil || second == nil || first.Group == second.Group {
		return edit{}, false
	}
	around := settingOf(p.a.text, first)
	if around != settingOf(p.b.text, second) {
		return edit{}, false
	}
	e := compare(first, second)
	switch shared := e.a.plainWords(); {
	case e.change == negation && around.negated:
		// Under "Never", an item means the same with and without its own "never".
		return e, false
	case e.change == rewording, p.a.namesItsFile(e.a), p.b.namesItsFile(e.b):
		return e, false
	case copied && sameContext(first, second):
		// An agent's file is all instructions. Pages for people also share figures and descriptions.
		return e, shared >= fewestInACopy && (p.a.text.isForAgent() || p.b.text.isForAgent() || binding(e, around))
	case e.change == number || e.change == negation:
		// With no copied text around it, the sentence must be a rule that names its own subject.
		return e, shared >= fewestAlone && !copied && binding(e, around) && !parallel(first, second)
	default:
		return e, false
	}
}

func (t *text) isForAgent() bool { return t.Role == facts.AgentRules || t.Role.ForOneTask() }

// mayDifferInForce tells, without parsing, whether the pair could differ in a number or a negation.
func (p pair) mayDifferInForce() bool {
	if p.a.text == p.b.text && p.a.neighbour(1) == p.b.letters {
		return false
	}
	a, b := p.a.letters, p.b.letters
	before, after := commonEnds(len(a), len(b), func(i, j int) bool { return a[i] == b[j] })
	if strings.Trim(a[before:len(a)-after]+b[before:len(b)-after], "0123456789") == "" {
		return true
	}
	return p.a.negations() != p.b.negations()
}

func (s *sketch) negations() int {
	return len(lexicon.Negation.FindAll(markup.Tokenize(s.text.Markup.Text[s.start:s.end])))
}

// sentence returns the passage that the sketch stands for, if it is running text.
func (s *sketch) sentence() *markup.Passage {
	p := s.text.Markup.PassageAt(s.start)
	if p == nil || p.Kind != markup.Sentence && p.Kind != markup.Item || p.Commented() {
		return nil
	}
	return p
}

// namesItsFile reports whether the differing word is what the file is about, as in one of
// several files made from a pattern.
func (s *sketch) namesItsFile(sentence side) bool {
	return slices.ContainsFunc(sentence.own, func(w word) bool {
		return slices.ContainsFunc(markup.Tokenize(w.Text), func(part markup.Token) bool {
			return len(part.Text) > 2 && strings.Contains(stem(s.text.Path), part.Text)
		})
	})
}

// amidCopies reports whether the sentences around the two are word for word the same.
func (p pair) amidCopies() bool {
	same := 0
	for _, steps := range []int{-2, -1, 1, 2} {
		if letters := p.a.neighbour(steps); letters != "" && letters == p.b.neighbour(steps) {
			same++
		}
	}
	return same >= 2
}

// seriesOf reports whether two files lie in one folder of rules or guides, at any depth, or are
// named after one pattern, as SETUP_MAC.md and SETUP_LINUX.md are. What such files share is a
// pattern that each fills in for its own subject.
func seriesOf(a, b *text) bool {
	dirA, dirB := source.Dir(a.Path), source.Dir(b.Path)
	if dirA == dirB {
		return dirA != a.Scope.Dir || namedAlike(stem(a.Path), stem(b.Path))
	}
	common := dirA
	for !normalize.Within(dirB, common) {
		common = source.Dir(common)
	}
	// The home folder and an agent's own folder hold files of every kind.
	return len(common) > len(a.Scope.Dir) && common != "~" && !strings.HasPrefix(path.Base(common), ".")
}

// namedAlike reports whether two different names of several words start or end with the same one.
func namedAlike(a, b string) bool {
	x, y := xstrings.Split(a, "-_"), xstrings.Split(b, "-_")
	return a != b && min(len(x), len(y)) > 1 && (x[0] == y[0] || x[len(x)-1] == y[len(y)-1])
}

// languageTags mark a translation in a path, as in README.de.md or docs/zh-CN/.
var languageTags = strings.Fields("ar bn cn cs da de es fa fi fr he hi hu id it ja jp ko kr nl pl pt ro ru sv th tr tw uk vi zh")

// languageOf returns the language tag in a path, or "". A translation that lags behind its
// original is no twin of it.
func languageOf(name string) string {
	return xslices.Find(xstrings.Split(strings.ToLower(name), "/._-"), func(part string) bool { return slices.Contains(languageTags, part) })
}

// sameContext reports whether two sentences stand under the same lead-in and heading. The title
// of a file does not count, since it often names the file.
func sameContext(a, b *markup.Passage) bool {
	return slices.Equal(contextOf(a), contextOf(b))
}

func contextOf(p *markup.Passage) []string {
	var context []string
	for lead := range p.Leads() {
		context = append(context, lead.Lower())
	}
	if p.Section.Level > 1 {
		context = append(context, p.Section.Heading.Lower())
	}
	return context
}

// A setting is what its lead-ins and headings make of a sentence.
type setting struct{ negated, example, conditional, lapsed bool }

func settingOf(t *text, p *markup.Passage) setting {
	frame := t.Page().Around(p)
	return setting{
		negated: frame.Force == statement.Forbids || frame.Mention == statement.Counterexample,
		example: frame.Mention == statement.Example, conditional: frame.Proviso,
		lapsed: frame.Time != statement.Now || frame.Audience == statement.ProductUsers,
	}
}

// ruling holds the words that make a sentence a rule.
var ruling = lexicon.AnyOf(lexicon.AtMost, lexicon.AtLeast, lexicon.Requirement, lexicon.Ban)

// binding reports whether the sentence lays down a rule that holds without conditions.
func binding(e edit, around setting) bool {
	holdsAlways := !around.example && !around.conditional && !around.lapsed
	return holdsAlways && (ruling.InPassage(e.a.Passage) || ruling.InPassage(e.b.Passage))
}

// parallel reports whether each sentence takes its subject from its own lead-in, or from one of
// two subsections of one section, as under "Unit tests" and "End-to-end tests".
func parallel(a, b *markup.Passage) bool {
	if a.Document() != b.Document() {
		return a.Parent != nil || b.Parent != nil
	}
	parent := a.Section.Parent
	return a.Section == b.Section || parent != nil && parent.Level > 1 && parent == b.Section.Parent
}
