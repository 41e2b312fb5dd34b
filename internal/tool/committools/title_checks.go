package committools

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/regex"
	"twins/internal/topics"
	"twins/normalize"
)

// An action is a step of a workflow that checks the title of a pull request, which a squash turns into a commit's header.
type action struct {
	*facts.Step

	base draft
}

// TitleAction returns the records of a step that uses one of the known actions.
func TitleAction(step *facts.Step) []intent.Record {
	_, name, _ := strings.Cut(step.Uses, "/")
	a := action{step, draft{Tool: intent.Tool(name), Layer: intent.CI, Strength: intent.Blocks, Owner: intent.Team, Place: step.Place}}
	switch name {
	case "action-semantic-pull-request":
		return a.semanticPullRequest()
	case "pr-conventional-commits", "prconventionalcommits":
		return slices.Concat(a.list("task_types", topics.CommitTypes, jsonPunctuation), a.list("scope_types", topics.CommitScopes, jsonPunctuation))
	case "action-conventional-commits":
		return a.list("allowed-commit-types", topics.CommitTypes, ",")
	}
	return nil
}

// jsonPunctuation separates the words of a JSON list.
const jsonPunctuation = `[]",'`

// input returns an input that has one known value.
func (a action) input(name string) (facts.Text, draft, bool) {
	input, ok := a.Input(name)
	if !ok || input.Open || len(input.Values) != 1 {
		return facts.Text{}, a.base, false
	}
	return input.Values[0], a.base.at(input.Place), true
}

// list states an input's words. Where some are patterns, the others are mere examples.
func (a action) list(name string, topic *topics.Definition, separators string) []intent.Record {
	value, at, _ := a.input(name)
	items := split(value, separators)
	words := xslices.Without(items, isPattern)
	if len(words) < len(items) {
		return at.list(topic, normalize.Examples, words)
	}
	return at.list(topic, normalize.Closed, words)
}

func isPattern(item facts.Text) bool { return strings.ContainsAny(item.Value, `\[(*+?|{^$#`) }

func (a action) semanticPullRequest() []intent.Record {
	// Before version 5 the items could also be separated by commas and spaces.
	const separators = "\n, "
	records := slices.Concat(a.list("types", topics.CommitTypes, separators), a.list("scopes", topics.CommitScopes, "\n,"))
	_, ownTypes := a.Input("types")
	if !ownTypes {
		records = append(records, a.base.byDefault().list(topics.CommitTypes, normalize.Closed, unwritten(conventionalTypes...))...)
	}
	if scopes, at, ok := a.input("disallowScopes"); ok {
		records = append(records, at.list(topics.CommitScopes, banned, slices.DeleteFunc(split(scopes, "\n"), isPattern))...)
	}
	if required, at, _ := a.input("requireScope"); required.Value == "true" {
		records = append(records, at.format(topics.ScopePresence, topics.Required)...)
	}
	if pattern, at, ok := a.input("subjectPattern"); ok {
		records = append(records, at.subjectPattern(strings.TrimSpace(pattern.Value))...)
	}
	return records
}

// subjectPattern probes a pattern that must cover the whole subject.
func (d draft) subjectPattern(text string) []intent.Record {
	pattern, err := regex.Compile(regex.JavaScript, text, regex.WholeText)
	if err != nil {
		return nil
	}
	accepts := func(subject string) bool {
		matched, err := pattern.Match(subject)
		return matched && err == nil
	}
	var records []intent.Record
	if first := firstLetter(accepts); first != "" {
		records = d.format(topics.SubjectCase, first)
	}
	for _, subject := range []string{"add a thing", "Add a thing"} {
		if accepts(subject) && !accepts(subject+".") {
			return append(records, d.format(topics.FullStop, topics.Forbidden)...)
		}
	}
	return records
}

// SemanticApp returns the lists in .github/semantic.yml, which a GitHub app enforces if it is installed.
func SemanticApp(file *source.File) []intent.Record {
	root := file.Tree()
	if root.Get("enabled").False() {
		return nil
	}
	base := configured(file, "semantic-prs", intent.CI, intent.Advises)
	base.Owner = intent.Team
	state := func(key string, topic *topics.Definition) []intent.Record {
		list := root.Get(key)
		return base.at(list.Place(file.Path)).list(topic, normalize.Closed, namesOf(file, key, list))
	}
	return slices.Concat(state("types", topics.CommitTypes), state("scopes", topics.CommitScopes))
}
