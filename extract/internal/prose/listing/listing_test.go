package listing

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/syntax/markup"
)

func TestIn(t *testing.T) {
	finder := Finder{Known: func(word string) bool { return word == "red" || word == "blue" }}
	for text, want := range map[string][]string{
		"Pick red, teal or blue.":                           {"red teal blue"},
		"When you paint, red, blue, and keep it dry.":       {"red blue"},
		"`red` `teal` and some words":                       {"red teal"},
		"- red: warm\n- teal: cold\n- Any other one":        {"red teal, partial"},
		"| A b | C |\n|-|-|\n| d e | red |\n| f g | teal |": {"red teal"},
		"## red\n## blue\n## What else":                     {"red blue"},
	} {
		var got []string
		for _, l := range finder.In(markup.New(text, markup.Markdown).Sections()[0]) {
			words := strings.Join(l.Words(), " ")
			if l.Partial && l.Form == Block {
				words += ", partial"
			}
			got = append(got, words)
		}
		assert.Equal(t, want, got, text)
	}
}

func TestShapes(t *testing.T) {
	finder := Finder{Known: func(string) bool { return false }}
	for text, want := range map[string]Shape{"`a`": Bare, "`a(b)!:` c": Colon, "`a(b): c`": Message, "`a/<b c>`": Slash} {
		runs := finder.Runs(markup.New(text, markup.Markdown).PassageAt(0))
		assert.Equal(t, want, runs[0].Entries[0].Shape, text)
	}
}
