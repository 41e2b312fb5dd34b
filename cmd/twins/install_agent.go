package main

import (
	"fmt"
	"io"

	"twins/internal/install"
)

func addEditHooks(w io.Writer, t target) error {
	files, err := t.files()
	if err != nil {
		return err
	}
	var edits []install.Edit
	for _, site := range install.EditSites(files) {
		if install.HasEditHook(files, site) {
			fmt.Fprintf(w, "%s runs the hook already.\n", site.Path)
			continue
		}
		edit, err := install.AddEditHook(files, site)
		if err != nil {
			return err
		}
		edits = append(edits, edit)
	}
	for _, edit := range edits {
		if err := edit.Apply(files); err != nil {
			return err
		}
		fmt.Fprintf(w, "Added '%s' to %s (%s).\n", edit.Command(), edit.Path, edit.Manager)
	}
	if len(install.EditSites(files)) > 1 {
		fmt.Fprintln(w, "Codex and Gemini CLI run a project's hooks only once you have trusted them there.")
	}
	outcome, err := t.judge(false)
	if err != nil {
		return err
	}
	defer outcome.Files.Close()
	return sayLiveness(w, install.EditObstacles(outcome.Files, outcome.Facts))
}

// removeEditHooks reports whether there were any.
func removeEditHooks(w io.Writer, t target) (bool, error) {
	files, err := t.files()
	if err != nil {
		return false, err
	}
	edits := install.RemoveEditHooks(files)
	return len(edits) > 0, applyRemovals(w, files, edits)
}

func uninstallEditHooks(w io.Writer, t target) error {
	removed, err := removeEditHooks(w, t)
	if err != nil {
		return err
	}
	files, err := t.files()
	if err != nil {
		return err
	}
	for _, site := range install.EditSites(files) {
		if install.HasEditHook(files, site) {
			return fmt.Errorf("%s runs the hook in a way that 'twins install' did not write; remove it there", site.Path)
		}
	}
	if !removed {
		fmt.Fprintln(w, "No agent runs the hook.")
	}
	return nil
}
