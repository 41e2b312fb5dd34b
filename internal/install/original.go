package install

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"

	"twins/internal/source"
)

// Taking a hook out also takes out the sections, and the file, that hold nothing else. Where those were there before,
// the original is kept in git's folder, under a name made from what taking out leaves.

func originalPath(files *source.Files, name, left string) string {
	sum := sha256.Sum256([]byte(name + "\x00" + left))
	return files.Git().OwnPath("twins/original-" + hex.EncodeToString(sum[:8]))
}

// keepOriginal stores the text before an edit that adds, if the text alone does not lead back to it.
func (e Edit) keepOriginal(files *source.Files) error {
	left := e.without(e.after)
	if !e.exists || left == e.before && !e.isAllOurs(e.after) || !files.Git().Exists() {
		return nil
	}
	path := originalPath(files, e.Path, left)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(e.before), 0o600)
}

// without returns a text with the site's hook taken out.
func (s Site) without(text string) string {
	left, _ := keepingLastLine(text, func(text string) (string, error) { return s.form.remove(text), nil })
	return left
}

// isAllOurs reports whether a text is what a new file for the site would hold.
func (s Site) isAllOurs(text string) bool {
	alone, err := s.form.add("")
	return err == nil && bare(text) == bare(alone) || s.without(text) == emptied
}
