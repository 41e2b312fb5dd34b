package source

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Missing reports whether a path that a file refers to is absent for everyone. It is not where it is
// out of sight, ignored, or behind a link or a submodule that leads nowhere in this clone.
func (f *Files) Missing(name string) bool {
	if name == "" || path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../") || f.Exists(name) {
		return false
	}
	if _, err := f.Read(name); !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	absent, above := name, Dir(name)
	for above != "" && !f.Exists(above) {
		absent, above = above, Dir(above)
	}
	entries := f.List(above)
	if slices.Contains(entries, absent) {
		return false
	}
	if InHome(name) {
		// A whole folder of the home directory is another tool's to install.
		return above != "" && (above != "~" || absent == name)
	}
	return (len(entries) > 0 || above == "") && !f.Git().Ignored(name) && !f.inSubmodule(absent)
}

func (f *Files) inSubmodule(name string) bool {
	modules, _ := f.Read(".gitmodules")
	for line := range strings.Lines(modules) {
		key, value, _ := strings.Cut(line, "=")
		if dir := strings.TrimSpace(value) + "/"; strings.TrimSpace(key) == "path" &&
			(strings.HasPrefix(name+"/", dir) || strings.HasPrefix(dir, name+"/")) {
			return true
		}
	}
	return false
}

// maxSetupFiles bounds the search of [Files.Generated].
const maxSetupFiles = 200

// Generated reports whether a set-up script or a task names an absent file, and so may be what makes it.
// The file that needs it does not count.
func (f *Files) Generated(name, neededBy string) bool {
	if InHome(name) {
		return false
	}
	setup := f.Select("package.json", "{Makefile,justfile,Justfile,Taskfile.yml,mise.toml}",
		"**/*{install,setup,bootstrap,generate,sync,link,build}*.{sh,py,js,mjs,ts,nix,yml,yaml}")
	return slices.ContainsFunc(setup[:min(len(setup), maxSetupFiles)], func(script string) bool {
		text, _ := f.Read(script)
		return script != neededBy && strings.Contains(text, path.Base(name))
	})
}
