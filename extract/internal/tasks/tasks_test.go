package tasks

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
)

func TestMakeRecipes(t *testing.T) {
	t.Parallel()
	files, found := sourcetest.Files(t, `
-- repo/Makefile --
include vars.mk
ifdef CI
MODE = strict
endif
.PHONY: lint
lint: V = 1
lint: deps # the usual
	-@$(TOOL) $(MODE) $$HOME
-- repo/vars.mk --
TOOL := $(BIN)/vet
BIN = bin
`), &facts.Set{}
	file, _ := files.Open("Makefile")
	readMakefile(file, found)

	read := facts.All[*facts.TaskFile](found)[0]
	assert.Equal(t, "lint", read.Default)
	assert.False(t, read.Open)
	lint := read.Tasks[1]
	assert.Equal(t, []string{"deps"}, lint.Needs)
	require.Len(t, lint.Scripts, 1)
	assert.Equal(t, "bin/vet "+facts.UnknownWord+" $HOME\n", lint.Scripts[0].Value)
	assert.True(t, lint.Scripts[0].Optional)
	assert.Equal(t, "vars.mk:2", lint.Scripts[0].PlaceOf(0, 3).String())
}

func FuzzRecipes(f *testing.F) {
	f.Add("A = $(A) $(A)\na b: c ; x\n\t@$(A) \\\n $$y\n")
	f.Add("alias a := b\nv := 'x'\n@b p='1': (c \"d\")\n  #!/bin/sh\n  {{v}}\n")
	files := sourcetest.Files(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		file, found := &source.File{Path: "recipes", Text: text, Files: files}, &facts.Set{}
		readMakefile(file, found)
		readJustfile(file, found)
		for _, read := range facts.All[*facts.TaskFile](found) {
			for _, task := range read.Tasks {
				for _, script := range task.Scripts {
					assert.LessOrEqual(t, script.Place().End, len(text))
				}
			}
		}
	})
}
