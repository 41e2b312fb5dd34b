package committools

import (
	"slices"
	"strings"
	"unicode"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/regex"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
	"twins/normalize"
)

// The levels of a commitlint rule.
const (
	levelOff = iota
	levelWarning
	levelError
)

// A lintRule is a rule taken apart: [level, "always" or "never", value].
type lintRule struct {
	setting

	level int
	never bool
	value *tree.Node
	// known is unset where the level or the condition is computed.
	known bool
}

func (c *lintConfig) rule(name string) lintRule {
	s, set := c.rules[name]
	level, known := s.At(0).Int()
	when := s.At(1)
	known = known && (level == levelOff || !when.Is(tree.Unknown) && !slices.Contains(c.replaced, name))
	return lintRule{setting: s, level: level, never: when.Str() == "never", value: s.At(2), known: known || !set}
}

func (r lintRule) on() bool { return r.known && r.level != levelOff }

func (r lintRule) draft(base draft) draft {
	base.Place, base.Origin = r.place(), r.origin
	if r.level == levelWarning {
		base.Strength = intent.Advises
	}
	return base
}

// CommitlintFile returns the records of one commitlint config. Unless the file sets no rule at
// all, the first record stands for the config as a whole: it has the gate and no value.
func CommitlintFile(file *source.File) []intent.Record {
	config := newLintConfig()
	config.mergeFile(file, provenance{})
	base := configured(file, Commitlint, intent.Config, intent.Blocks)
	if strings.HasPrefix(file.Name(), "package.") {
		base.Place = lintRoot(file).Place(file.Path)
	}
	return config.records(file.Files, base)
}

// CommitlintPreset returns the records of a preset that a command or an action brings in at place.
func CommitlintPreset(files *source.Files, name string, place intent.Place) []intent.Record {
	config := newLintConfig()
	name = presetPackage(name)
	if !config.mergePreset(name, provenance{origin: name, entry: place}) {
		config.forget()
	}
	return config.records(files, draft{Tool: Commitlint, Layer: intent.Config, Strength: intent.Blocks, Place: place})
}

// CommitlintSeeded returns the rules that commitlint's action at place adds to a config that it only finds by searching:
// it puts the conventional preset in the stead of the first `extends` entry.
func CommitlintSeeded(file *source.File, place intent.Place) []intent.Record {
	if extends := lintRoot(file).Get("extends").OneOrMany(); len(extends) > 0 &&
		(!extends[0].Known() || strings.Contains(extends[0].Str(), ConventionalPreset)) {
		return nil
	}
	config := newLintConfig()
	config.mergePreset(ConventionalPreset, provenance{origin: ConventionalPreset, entry: place})
	config.seeded = true
	config.mergeFile(file, provenance{})
	records := config.records(file.Files, draft{Tool: Commitlint, Layer: intent.Config, Strength: intent.Blocks, Place: place})
	return slices.DeleteFunc(records, func(record intent.Record) bool { return record.Value == nil || record.Place != place })
}

func (c *lintConfig) records(files *source.Files, base draft) []intent.Record {
	if len(c.rules) == 0 && !c.open {
		return nil
	}
	whole := intent.Record(base)
	whole.Topic, whole.Gate = topics.CommitFormat.Name, c
	for _, name := range []string{"type-enum", "scope-enum", "header-max-length"} {
		if rule := c.rule(name); !rule.known || rule.on() && rule.value != nil && !rule.value.Known() {
			files.Skip(intent.Skip{Path: rule.place().Path, Line: rule.place().Line, Reason: name + " is computed at run time"})
		}
	}
	records := slices.Concat([]intent.Record{whole}, c.types(base), c.enum("scope", topics.CommitScopes, base), c.formats(base))
	if limit := c.rule("header-max-length"); limit.on() {
		records = append(records, limit.draft(base).headerLimit(limit.text(limit.value))...)
	}
	if limit := c.rule("subject-max-length"); limit.on() && limit.value.Is(tree.Number) {
		subject := limit.draft(base)
		subject.Facet = topics.SubjectOnly
		records = append(records, subject.headerLimit(limit.text(limit.value))...)
	}
	return records
}

func (s setting) text(n *tree.Node) facts.Text {
	if s.file == nil {
		return facts.Text{Value: n.Str()}
	}
	return s.file.TextOf(n)
}

// enum states the list for one part of the header, if the parser fills that part.
func (c *lintConfig) enum(part string, topic *topics.Definition, base draft) []intent.Record {
	rule := c.rule(part + "-enum")
	list := rule.value
	if list.Is(tree.Object) && list.Get("scopesByType") == nil {
		list = list.Get("scopes")
	}
	if !rule.on() || !list.Is(tree.List) || !list.Known() || !c.fills(part) {
		return nil
	}
	items := xslices.Map(list.Items(), rule.text)
	if rule.never {
		return rule.draft(base).list(topic, banned, items)
	}
	closed := func(items ...string) normalize.Set { return normalize.Closed(items...).Tolerating(c.exempted()...) }
	return rule.draft(base).list(topic, closed, items)
}

// exempted returns the words that the config's own `ignores` functions mention, as in
// `m => m.startsWith("wip")`. A message with one of them may skip every rule.
func (c *lintConfig) exempted() []string {
	var words []string
	for _, function := range c.ignores.Items() {
		code := c.ignores.file.Text[function.Statement.Start:function.Statement.End]
		for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '.' && !unicode.IsLetter(r) }) {
			// What follows a dot is a method.
			word, _, _ = strings.Cut(word, ".")
			words = append(words, word)
		}
	}
	return words
}

// types states type-enum, and the types that the header pattern itself insists on.
func (c *lintConfig) types(base draft) []intent.Record {
	listed := c.enum("type", topics.CommitTypes, base)
	// A header that the pattern does not fit is refused only for its empty type.
	empty := c.rule("type-empty")
	if !c.headerPattern.Known() || !empty.on() || !empty.never || c.parts()[0] != "type" {
		return listed
	}
	pattern, err := c.pattern()
	if err != nil {
		return listed
	}
	leading, finite := pattern.Leading()
	if !finite || len(listed) > 0 && !narrows(leading, listed[0].Value) {
		return listed
	}
	base = empty.draft(base).at(c.headerPattern.place())
	base.Origin = c.headerPattern.origin
	words := leading.Texts()
	if len(listed) > 0 {
		words = slices.DeleteFunc(words, func(word string) bool { return !allows(listed[0].Value, word) })
	}
	return base.list(topics.CommitTypes, normalize.Closed, unwritten(words...))
}

// narrows reports whether a pattern's list lacks some types of the enum and shares others.
func narrows(pattern regex.List, enum normalize.Value) bool {
	shared := xslices.Count(normalize.Closed(pattern.Texts()...).Items, func(word string) bool { return allows(enum, word) })
	return shared > 0 && shared < len(enum.Parts())
}

func allows(value normalize.Value, word string) bool {
	set, ok := value.(normalize.Set)
	return ok && set.Allows(strings.ToLower(word))
}

func (c *lintConfig) formats(base draft) []intent.Record {
	var records []intent.Record
	state := func(rule lintRule, facet intent.Facet, always, never normalize.Choice) {
		if rule.never {
			always = never
		}
		if rule.on() && always != "" {
			records = append(records, rule.draft(base).format(facet, always)...)
		}
	}
	if c.fills("scope") {
		state(c.rule("scope-empty"), topics.ScopePresence, topics.Forbidden, topics.Required)
	}
	for _, name := range []string{"subject-full-stop", "header-full-stop"} {
		if rule := c.rule(name); rule.value == nil || rule.value.Str() == "." {
			state(rule, topics.FullStop, topics.Required, topics.Forbidden)
		}
	}
	if rule := c.rule("subject-case"); c.fills("subject") && rule.value.Known() {
		first := firstLetter(func(subject string) bool { return rule.checkCase(subject) == intent.Pass })
		state(rule, topics.SubjectCase, first, first)
	}
	for _, name := range []string{"signed-off-by", "trailer-exists"} {
		switch rule := c.rule(name); strings.ToLower(strings.Trim(rule.value.Str(), ": ")) {
		case "signed-off-by":
			state(rule, topics.SignOff, topics.Required, topics.Forbidden)
		case "co-authored-by":
			state(rule, topics.CoAuthor, topics.Required, topics.Forbidden)
		}
	}
	return records
}

// firstLetter finds out how a check wants an ordinary subject to start. It gives "" where it takes both ways or neither.
func firstLetter(accepts func(subject string) bool) normalize.Choice {
	switch lower, upper := accepts("add a thing"), accepts("Add a thing"); {
	case lower && !upper:
		return topics.LowerCase
	case upper && !lower:
		return topics.UpperCase
	}
	return ""
}
