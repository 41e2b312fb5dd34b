package source

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"twins/internal/git"
)

// Missing reports whether a path that a file refers to is absent for everyone. It is not where it is out of sight
// or ignored, or where a build, an install, a link or a submodule may bring it.
func (f *Files) Missing(name string) bool {
	if name == "" || IsAbs(name) || strings.ContainsAny(name, `*?{\`) || Installed(name) || f.Exists(name) {
		return false
	}
	if _, err := f.Read(name); !errors.Is(err, fs.ErrNotExist) || strings.HasPrefix(name, "..") {
		return false
	}
	for dir := name; dir != "" && dir != "~"; dir = Dir(dir) {
		if _, tracked := f.Tracked().Find(dir); tracked && (dir != name || !f.Deleted(name)) {
			return false // left out of a sparse checkout, or behind a submodule or a link
		}
		if slices.Contains([]string{".git", "dist", "build", "out", "target", "_"}, path.Base(dir)) {
			return false
		}
	}
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		// A whole folder of the home directory is another tool's to install.
		folder, _, nested := strings.Cut(rest, "/")
		return (!nested || f.Exists("~/"+folder)) && !slices.Contains(f.List(Dir(name)), name) && !f.ignoredInHome(name)
	}
	return !f.Ignored(name)
}

// ignoredInHome reports whether a store of dotfiles keeps a file out.
func (f *Files) ignoredInHome(name string) bool {
	for dir := Dir(name); dir != ""; dir = Dir(dir) {
		if git.ParsePatterns(f.Text(dir + "/.gitignore")).Match(name[len(dir)+1:]) {
			return true
		}
	}
	return false
}

// Installed reports whether a path lies where package managers put programs.
func Installed(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains([]string{"node_modules", "vendor", ".venv", "venv", ".tox", "usr", ".local"}, part)
	})
}

// maxSetupFiles bounds the search of [Files.Generated].
const maxSetupFiles = 200

// Generated reports whether a set-up script or a task names an absent file, and so may be what makes it.
// The file that needs it does not count.
func (f *Files) Generated(name, neededBy string) bool {
	const scripts = "*{install,setup,bootstrap,generate,sync,link,build}*.{sh,py,js,mjs,ts,nix,yml,yaml}"
	setup := f.Select("package.json", "{Makefile,justfile,Justfile,Taskfile.yml,mise.toml}", "**/"+scripts)
	if InHome(name) {
		setup = slices.DeleteFunc(slices.Concat(f.List("~"), f.List(Dir(name))), func(entry string) bool {
			return !Matches("~/**/"+scripts, entry)
		})
	}
	return slices.ContainsFunc(setup[:min(len(setup), maxSetupFiles)], func(script string) bool {
		return script != neededBy && strings.Contains(f.Text(script), path.Base(name))
	})
}
