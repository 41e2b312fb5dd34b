package lexicon_test

import (
	"testing"

	"twins/internal/statement/lexicon"
	"twins/normalize"

	"github.com/stretchr/testify/assert"
)

func TestLanguageNamed(t *testing.T) {
	for word, want := range map[string]normalize.Language{"Golang": normalize.Go, "YAML": normalize.YAML, "prose": ""} {
		got, ok := lexicon.LanguageNamed(word)
		assert.Equal(t, want, got, word)
		assert.Equal(t, want != "", ok, word)
	}
}
