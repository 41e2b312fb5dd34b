package edit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"twins/internal/serve"
)

// maxInput bounds the hook's JSON, which may hold a file twice.
const maxInput = 64 << 20

// An event is what Claude Code, Codex and Gemini CLI say of a finished edit.
type event struct {
	Name    string `json:"hook_event_name"`
	Session string `json:"session_id"`
	Folder  string `json:"cwd"`
	Input   struct {
		File string `json:"file_path"`
		// Patch is Codex's.
		Patch string `json:"command"`
	} `json:"tool_input"`
}

func readEvent(input io.Reader) (event, error) {
	var e event
	if err := json.NewDecoder(io.LimitReader(input, maxInput)).Decode(&e); err != nil {
		return e, fmt.Errorf("reading the agent's JSON: %w", err)
	}
	e.Folder = cmp.Or(e.Folder, ".")
	return e, nil
}

// edited returns a folder of the repository that was edited, and the names of the files. It has none unless it knows them all.
// The folder is empty where the files lie outside git, as an agent's plans and notes do.
func (e event) edited() (top string, names []string) {
	files := e.files()
	if len(files) == 0 {
		return e.Folder, nil
	}
	for _, file := range files {
		if !filepath.IsAbs(file) {
			file = filepath.Join(e.Folder, file)
		}
		repo, name, err := serve.Locate(file, e.Folder)
		if err != nil { // the edit has moved or deleted it
			return cmp.Or(top, e.Folder), nil
		}
		if repo.Exists() && cmp.Or(top, repo.Top) == repo.Top {
			top, names = repo.Top, append(names, name)
		}
	}
	return top, names
}

func (e event) files() []string {
	if e.Input.File != "" {
		return []string{e.Input.File}
	}
	var files []string
	for line := range strings.Lines(e.Input.Patch) {
		if action, file, found := strings.Cut(line, " File: "); found && strings.HasPrefix(action, "*** ") {
			files = append(files, strings.TrimSpace(file))
		}
	}
	return files
}
