// Package unread reports the configs that their tool passes over and no command names.
package unread

import (
	"path"
	"slices"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/extract/internal/resolve/search"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/tool/toolchain"
)

// Pass reports the configs that no command names.
var Pass = pass.Pass{Name: "unread configs", Needs: pass.Calls, Run: run}

func run(files *source.Files, found *facts.Set, _ pass.Options) {
	setUp := search.New(files)
	for _, config := range facts.All[*facts.UnreadConfig](found) {
		if !isNamed(config, found) && !isPassed(config, setUp) && !hasOlderReader(config, files, setUp) && !findsNoConfig(config, files) {
			found.Report(config.Fault)
		}
	}
}

// isNamed reports whether a command gives the config to its tool. A file of the tool's own counts
// in any command, which may be a wrapper or a copy into another project.
func isNamed(config *facts.UnreadConfig, found *facts.Set) bool {
	names := func(argument string) bool {
		return path.Base(argument[strings.IndexByte(argument, '=')+1:]) == path.Base(config.Path)
	}
	tool := strings.TrimSuffix(config.Program, ".py")
	takes := func(program string) bool {
		return !config.Shared || strings.Contains(program, tool) || tool == "coverage" && program == "pytest"
	}
	return slices.ContainsFunc(facts.All[*facts.Invocation](found), func(call *facts.Invocation) bool {
		return takes(call.Program) && slices.ContainsFunc(call.Args(), func(arg facts.Word) bool { return names(arg.Value) })
	}) || slices.ContainsFunc(found.GitHooks(), func(hook *facts.GitHook) bool {
		return takes(hook.Name) && slices.ContainsFunc(hook.Args, func(arg facts.Text) bool { return names(arg.Value) })
	})
}

// isPassed reports whether text that is not followed, such as a Dockerfile, tox.ini or a guide, gives the file as a config option's value or a call's argument.
func isPassed(config *facts.UnreadConfig, setUp *search.Index) bool {
	return setUp.Says(func(found search.Hit) bool {
		if path.Base(found.Path) == "components.json" {
			return false // shadcn writes to the config that it names, and does not pass it on
		}
		if !config.Shared && (strings.HasSuffix(found.Before(), `("./`) || strings.HasSuffix(found.Before(), `('./`)) {
			return true
		}
		lead := strings.TrimRight(strings.TrimRightFunc(found.Before(), isInPath), " =:,\"'")
		option := lead[len(strings.TrimRightFunc(lead, isInPath)):]
		isKey := !found.InProse() && !strings.HasPrefix(strings.TrimSpace(found.Line()), "#") && !strings.Contains(option, ".config.")
		takesConfig := option == "-c" || (isKey || strings.HasPrefix(option, "--")) && xstrings.Mentions(option, "config", "rcfile")
		return takesConfig && (!config.Shared || strings.Contains(found.Line(), strings.TrimSuffix(config.Program, ".py")))
	}, strings.ToLower(path.Base(config.Path)))
}

func isInPath(r rune) bool { return !strings.ContainsRune(" \t\n=:,\"'`[(", r) }

// eslintrcReaders are the packages that still read ESLint's old config beside a flat one, up to a major version.
// Under ESLint 8 that is the editors' plug-ins.
var eslintrcReaders = []struct {
	name  string
	until int
}{{"eslint", 8}, {"next", 14}, {"react-scripts", 5}, {"@vue/cli-plugin-eslint", 5}}

// hasOlderReader reports whether something in the project may still read an ESLint config of the old format.
func hasOlderReader(config *facts.UnreadConfig, files *source.Files, setUp *search.Index) bool {
	dir := source.Dir(config.Path)
	if config.Program != "eslint" || strings.HasPrefix(path.Base(config.Path), "eslint.config.") || len(files.Select(source.Join(dir, "eslint.config.*"))) == 0 {
		return false
	}
	for _, reader := range eslintrcReaders {
		if major := majorIn(files, dir, reader.name); major > 0 && major <= reader.until {
			return true
		}
	}
	isOff := func(found search.Hit) bool {
		return strings.HasPrefix(strings.TrimLeft(found.After(), ` =:"'`), "false")
	}
	return setUp.Says(isOff, "eslint_use_flat_config", "eslint.useflatconfig")
}

// findsNoConfig reports whether the tool looks for no config at all. From version 4 on, Tailwind's is named in a style sheet.
func findsNoConfig(config *facts.UnreadConfig, files *source.Files) bool {
	return config.Program == "tailwind" && majorIn(files, source.Dir(config.Path), "tailwindcss") >= 4
}

// majorIn returns the major version of a package that a folder's manifest asks for, or 0.
func majorIn(files *source.Files, dir, name string) int {
	return toolchain.Major(toolchain.Dependency(files.Tree(source.Join(dir, "package.json")), name).Str())
}
