package tasks

import (
	"testing"

	"github.com/stretchr/testify/require"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
)

func FuzzTaskTables(f *testing.F) {
	files := sourcetest.Files(f, "")
	f.Add("namespace :a do\n  task b: :c do\n  end\nend\nRake::TestTask.new(:d)\n")
	f.Add("[tasks.a]\nrun = ['b', 'c']\ndepends = ['d']\nalias = 'e'\n[tool.poe.tasks]\nf = {cmd = 'g'}\n[alias]\nh = 'test'\n[env.i]\n")
	f.Add(`{"tasks": {"a": {"cmd": "b"}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var found facts.Set
		for _, name := range []string{"tasks.toml", "tasks.json"} {
			file := &source.File{Path: name, Text: text, Files: files}
			readMise(file, &found)
			for _, format := range named {
				format.read(file, &found)
			}
		}
		for _, manifest := range facts.All[*facts.TaskFile](&found) {
			for _, task := range manifest.Tasks {
				require.LessOrEqual(t, task.Place.End, len(text))
			}
		}
	})
}
