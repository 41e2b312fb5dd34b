package runtimes

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/tree"
	"twins/internal/tool/toolchain"
	"twins/internal/topics"
	"twins/normalize"
)

func readPyproject(file *source.File, out *facts.Set) {
	root := file.Tree()
	out.Add(&facts.Project{Ecosystem: facts.Python, Dir: file.Dir(), Members: root.Get("tool", "uv", "workspace", "members").Strings()})
	c := claimant{file, out, facts.FromManifest, file.Dir()}

	poetry := root.Get("tool", "poetry")
	if required := root.Get("project", "requires-python"); required != nil {
		// Poetry's own range may then be narrower: it only serves to lock.
		c.setting(required, requiredPython)
	} else {
		c.setting(poetry.Get("dependencies", "python"), requiredPython)
	}
	for _, classifier := range root.Get("project", "classifiers").Items() {
		c.setting(classifier, func(text facts.Text) *facts.Claim {
			_, version := cut(text, "Programming Language :: Python :: ")
			return copied(toolchain.Python.Pin(version))
		})
	}
	c.targets(toolchain.Python)
	for _, name := range []string{"uv", "ruff"} {
		c.setting(root.Get("tool", name, "required-version"), func(text facts.Text) *facts.Claim {
			return enforced(toolchain.Named(name).Range(text, normalize.Needed))
		})
	}
	c.setting(poetry.Get("requires-poetry"), func(text facts.Text) *facts.Claim {
		return enforced(toolchain.Named("poetry").Range(text, normalize.Supported))
	})
	for _, groups := range []*tree.Node{root.Get("dependency-groups"), root.Get("project", "optional-dependencies")} {
		for _, group := range groups.Entries() {
			for _, requirement := range group.Items() {
				c.setting(requirement, pinnedLinter)
			}
		}
	}
}

func requiredPython(text facts.Text) *facts.Claim {
	return enforced(toolchain.Python.Range(text, normalize.Supported))
}

// pinnedLinter reads "ruff==0.8.1". A mere lower bound says little about the version in use.
func pinnedLinter(requirement facts.Text) *facts.Claim {
	name, version := cut(requirement, "==")
	bare, _, _ := strings.Cut(name.Value, "[")
	if tool := toolchain.Named(strings.ToLower(strings.TrimSpace(bare))); tool != nil && tool.Linter {
		return tool.Pin(version)
	}
	return nil
}

func readSetuptools(file *source.File, out *facts.Set) {
	// Many a setup.py is an ordinary module, and many a setup.cfg only configures a linter.
	if !xstrings.Mentions(file.Text, "setuptools", "distutils", "[options]") {
		return
	}
	out.Add(&facts.Project{Ecosystem: facts.Python, Dir: file.Dir()})
	if !xstrings.Mentions(file.Text, "python_requires") {
		return
	}
	c := claimant{file, out, facts.FromManifest, file.Dir()}
	if file.Name() == "setup.cfg" {
		c.setting(file.Tree().Get("options", "python_requires"), requiredPython)
		return
	}
	for words := range lines(file) {
		if strings.HasPrefix(words[0].Value, "python_requires") {
			statement := spanOf(words)
			_, value := cut(file.Whole().Slice(statement.Start, statement.End), "=")
			if literal, ok := unquote(value.Slice(0, len(strings.TrimSuffix(value.Value, ","))).TrimSpace()); ok {
				c.add(requiredPython(literal), statement)
			}
		}
	}
}

// readHookInterpreter reads the Python that pre-commit runs its hooks with. Any supported one will do.
func readHookInterpreter(file *source.File, out *facts.Set) {
	c := claimant{file, out, facts.FromUse, file.Dir()}
	c.setting(file.Tree().Get("default_language_version", "python"), func(text facts.Text) *facts.Claim {
		version, ok := normalize.Pin(strings.TrimPrefix(text.Value, "python"))
		if !ok {
			return nil
		}
		return toolchain.Python.Claim(version.As(normalize.Tested), text)
	})
}

// readLockedLinters reads the release of each linter that a lock file holds, and that pre-commit fetches by itself.
func readLockedLinters(files *source.Files, lock string, out *facts.Set) {
	hooks := files.Text(source.Join(source.Dir(lock), ".pre-commit-config.yaml"))
	for _, linter := range toolchain.Tools {
		if !linter.Linter || linter.Ecosystem != facts.Python || !xstrings.Mentions(hooks, linter.HookRepos...) {
			continue
		}
		text := files.Text(lock)
		entry := "\nname = \"" + linter.Name + "\"\nversion = \""
		at := strings.Index(text, entry)
		if at < 0 || strings.Count(text, entry) > 1 {
			continue
		}
		file, ok := files.Open(lock)
		if !ok {
			return
		}
		version, _ := cut(file.Whole().Slice(at+len(entry), len(text)), `"`)
		// Patches come too often to follow.
		if claim := untouchable(linter.Pin(version.Slice(0, max(0, strings.LastIndexByte(version.Value, '.'))))); claim != nil {
			claim.Excuse = topics.LockedLinter
			claimant{file, out, facts.FromUse, file.Dir()}.add(claim, version.Place().Span)
		}
	}
}
