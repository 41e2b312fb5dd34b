package main

import (
	"fmt"
	"io"

	"twins/internal/install"
	"twins/internal/source"
)

func (t target) files() (*source.Files, error) {
	snapshot, err := t.open()
	if err != nil {
		return nil, err
	}
	return source.New(snapshot), nil
}

func addGate(w io.Writer, t target) error {
	files, err := t.files()
	if err != nil {
		return err
	}
	if path, found := install.GateIn(files); found {
		fmt.Fprintf(w, "%s runs the gate already.\n", path)
		return sayLiveness(w, install.GateObstacles(files))
	}
	edit, err := install.AddGate(files)
	if err != nil {
		return err
	}
	if err := edit.Apply(files); err != nil {
		return err
	}
	fmt.Fprintf(w, "Added '%s' to %s. It does nothing until you run: twins gate arm \"the task\"\n", edit.Command(), edit.Path)
	return sayLiveness(w, install.GateObstacles(files))
}

func uninstallGate(w io.Writer, t target) error {
	files, err := t.files()
	if err != nil {
		return err
	}
	edits := install.RemoveGate(files)
	if err := applyRemovals(w, files, edits); err != nil {
		return err
	}
	if files, err = t.files(); err != nil {
		return err
	}
	if path, found := install.GateIn(files); found {
		return fmt.Errorf("%s runs the gate in a way that 'twins install' did not write; remove it there", path)
	}
	if len(edits) == 0 {
		fmt.Fprintln(w, "No hook runs the gate.")
	}
	return nil
}
