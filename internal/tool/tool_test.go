package tool

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/intent"
	"twins/normalize"
)

func TestNothingIsDeclaredTwice(t *testing.T) {
	t.Parallel()
	seen := map[string]intent.Tool{}
	for _, described := range All() {
		names := described.Commands
		for _, hook := range described.Hooks {
			for id := range strings.FieldsSeq(hook.IDs) {
				names = append(names[:len(names):len(names)], "the hook "+id)
			}
		}
		for _, name := range names {
			assert.Empty(t, seen[name], "%s is declared for %s too; is it still in others.go?", name, described.Name)
			seen[name] = described.Name
		}
	}
}

func TestEveryLayoutCanGiveARecord(t *testing.T) {
	t.Parallel()
	for _, described := range All() {
		layout := described.Layout
		if layout == nil || described == EditorConfig {
			continue
		}
		assert.Contains(t, []intent.Strength{intent.Rewrites, intent.Blocks}, layout.Strength, described.Name)
		assert.NotEmpty(t, layout.Options, described.Name)
		assert.NotEmpty(t, described.Languages, described.Name)
		assert.Subset(t, normalize.Languages(), described.Languages, described.Name)
		if described != RuffFormat && described != Golines { // these are read with the config of their linter
			assert.NotEmpty(t, described.Config.Order, described.Name)
		}
		words := layout.LanguageNames
		for name := range layout.Presets {
			words = append(words[:len(words):len(words)], name)
		}
		for _, option := range layout.Options {
			for word := range option.Spellings {
				words = append(words[:len(words):len(words)], word)
			}
		}
		for _, word := range words {
			assert.Equal(t, strings.ToLower(word), word, "%s: configs are compared in lower case", described.Name)
		}
	}
}

func TestJudges(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]bool{
		"eslint .": true, "eslint --version": false, "prettier .": false, "prettier -l .": true, "prettier --check --write .": false,
		"ruff format": false, "ruff format --check": true, "ruff check": true, "go vet": true, "go build": false, "echo": false,
	} {
		words := strings.Fields(line)
		assert.Equal(t, want, Judges(words[0], words[1:]), line)
	}
}
