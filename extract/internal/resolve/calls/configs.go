package calls

import (
	"slices"
	"strings"

	"twins/extract/internal/commandline"
	"twins/internal/facts"
	"twins/internal/tool"
)

// checkConfig notes a config that a command names or needs, and that is not there.
func (t *tracer) checkConfig(call *facts.Invocation) {
	switch value, named := call.LastFlag(tool.Of(call.Program).ConfigFlags...); {
	case named:
		// The value may also be standard input or a package.
		if strings.Contains(value.Value, ".") && !strings.HasPrefix(value.Value, "@") {
			call.Lack = t.missingFile(commandline.PathOf(value, call.Dir))
		}
	case !slices.Contains([]string{"commitlint", "lint-staged", "nano-staged"}, call.Program):
	case commandline.HasFlag(call.Args(), "--extends -x --default-config --version -v --help"), call.Has("lint"): // "lint" is the Go program's
	case !slices.ContainsFunc(t.tasks, func(file *facts.TaskFile) bool { return string(file.Runner) == call.Program }) && !t.mayConfigure(call.Program):
		call.Lack = &facts.Lack{Cause: "no-config", Text: call.Program + " has no config"}
	}
}

// mayConfigure reports whether any file could be a config of the program.
func (t *tracer) mayConfigure(program string) bool {
	stem := strings.ReplaceAll(program, "-", "")
	return slices.ContainsFunc(t.files.Paths(), func(name string) bool {
		return strings.Contains(name, program) || strings.Contains(name, stem)
	}) || slices.ContainsFunc(t.files.Select("**/package.{json,yaml}"), func(name string) bool {
		manifest := t.files.Tree(name)
		return manifest == nil || manifest.Get(program) != nil
	})
}
