package liveness_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/intent"
	"twins/internal/support/testenv"
)

func TestAFaultOfThisCloneHidesNoLostVerdict(t *testing.T) {
	const (
		hook     = "-- repo/README.md --\ngit config core.hooksPath .githooks\n-- repo/.githooks/pre-commit --\n#!/bin/sh\n"
		makefile = "-- repo/Makefile --\nlint:\n\teslint . | tee log\n"
	)
	for name, c := range map[string]struct {
		script, setUp string
		lost          []string
	}{
		"the checker is not installed": {
			"if ! eslint . | tee log; then exit 1; fi\n", "git config core.hooksPath .githooks", []string{".githooks/pre-commit"},
		},
		"the hook is not installed": {"pytest\nmake lint\n" + makefile, ":", []string{".githooks/pre-commit", "Makefile"}},
	} {
		t.Run(name, func(t *testing.T) {
			world := testenv.NewWorld(t, hook+c.script).Commit()
			world.Sh(c.setUp + `; ln -s "$(command -v git)" "$HOME"`)
			t.Setenv("PATH", world.Home) // Git is all that is installed.

			faults := resolved(t, world).GitHooks()[0].Faults
			var lost []string
			for _, fault := range faults {
				if fault.Kind == intent.FailOpen {
					lost = append(lost, fault.Reasons[0].Place.Path)
				}
			}
			assert.Equal(t, c.lost, lost)
			assert.True(t, slices.ContainsFunc(faults, func(fault intent.Fault) bool { return fault.Kind == intent.Dead }))
		})
	}
}
