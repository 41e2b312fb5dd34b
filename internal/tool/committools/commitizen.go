package committools

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/regex"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
	"twins/normalize"
)

// CommitizenFiles are the places of Python's commitizen config, in the order in which it tries them.
var CommitizenFiles = []string{".cz.toml", "cz.toml", ".cz.json", "cz.json", ".cz.yaml", "cz.yaml", "pyproject.toml"}

func commitizenSettings(file *source.File) *tree.Node {
	if file == nil || !strings.Contains(file.Text, "commitizen") {
		return nil
	}
	if strings.HasSuffix(file.Path, ".toml") {
		return file.Tree().Get("tool", "commitizen")
	}
	return file.Tree().Get("commitizen")
}

func hasCommitizenSettings(file *source.File) bool { return commitizenSettings(file) != nil }

// CommitizenPrompt returns what `cz commit` offers in a folder, where the project wrote its own questions.
func CommitizenPrompt(files *source.Files, dir string) []intent.Record {
	file, _ := firstFile(files, dir, hasCommitizenSettings, CommitizenFiles...)
	settings := commitizenSettings(file)
	if settings.Get("name").Str() != "cz_customize" {
		return nil
	}
	var records []intent.Record
	for _, question := range settings.Get("customize", "questions").Items() {
		asked := prompt{file, question, Commitizen}
		switch question.Get("name").Str() {
		case "change_type", "type", "prefix":
			records = append(records, asked.offers("choices", topics.CommitTypes, normalize.Closed)...)
		case "scope":
			records = append(records, asked.offers("choices", topics.CommitScopes, normalize.Closed)...)
		}
	}
	return records
}

// CommitizenUse returns what `cz check` enforces. A config that only bumps versions states nothing without it.
func CommitizenUse(use Use) []intent.Record {
	file, known := use.Config([]string{"--config"}, hasCommitizenSettings, CommitizenFiles...)
	settings := commitizenSettings(file)
	if _, renamed := use.LastFlag("-n", "--name"); !known || renamed {
		return nil
	}
	base := use.draft(Commitizen)
	var records []intent.Record
	if limit, ok := use.LastFlag("-l", "--message-length-limit"); ok {
		records = base.headerLimit(limit.Text)
	} else if limit := settings.Get("message_length_limit"); limit != nil {
		records = base.at(limit.Place(file.Path)).headerLimit(file.TextOf(limit))
	}
	switch settings.Get("name").Str() {
	case "", "cz_conventional_commits":
		// The tool keeps "bump" for its own commits, so a guide that leaves it out has not drifted.
		types := normalize.Closed(conventionalTypes...).Tolerating("bump")
		return append(records, base.byDefault().state(topics.CommitTypes, types)...)
	case "cz_customize":
		if schema := settings.Get("customize", "schema_pattern"); schema != nil {
			return append(records, base.at(schema.Place(file.Path)).typesInPattern(file.TextOf(schema))...)
		}
	}
	return records
}

// typesInPattern states the types that a Python pattern for whole messages starts with.
func (d draft) typesInPattern(text facts.Text) []intent.Record {
	pattern, err := regex.Compile(regex.Python, text.Value, regex.AtStart)
	if err != nil {
		return nil
	}
	leading, ok := pattern.Leading()
	if !ok || !slices.Contains(leading.Texts(), "fix") {
		return nil
	}
	var types []facts.Text
	for _, word := range leading.Words {
		if written := text.Slice(word.Start, word.End); written.Value == word.Text {
			types = append(types, written)
		} else {
			types = append(types, facts.Text{Value: word.Text})
		}
	}
	return d.list(topics.CommitTypes, normalize.Closed, types)
}
