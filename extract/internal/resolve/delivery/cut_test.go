package delivery

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLossNamesHeadingsAfterACutInsideCode(t *testing.T) {
	const arrives = "## Build\n```sh\nmake\n"
	const lost = "## a comment\n```\n## Release\nTag it.\n"
	assert.Equal(t, "What arrives is 3 of 7 lines. Lost: “Release”.", loss(arrives+lost, arrives, ""))
}

func TestCharactersCountAsInJavaScript(t *testing.T) {
	assert.Equal(t, 4, inCharacters.count("aß😀"))
	assert.Equal(t, "aß", inCharacters.head("aß😀", 3))
	assert.Equal(t, "a", inBytes.head("aß😀", 2))
}
