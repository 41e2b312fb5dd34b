package probe

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"twins/corpus"
	"twins/internal/agents/guards"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
)

// needs returns what hooks may use beyond the snapshot's own list: files that git ignores, and more of the home directory.
func needs(files *source.Files, hooks []*facts.AgentHook) []string {
	var names []string
	for _, hook := range hooks {
		text := launch.Source(files, hook)
		for _, name := range guards.New(files, hook).Files() {
			// A folder of its own belongs to the script. An agent's also holds credentials and transcripts.
			if dir := source.Dir(name); dir != "" && dir != "~" && !strings.HasPrefix(path.Base(dir), ".") {
				name = dir
			}
			names = append(names, name)
		}
		names = append(names, namedInHome(files, text)...)
		if xstrings.Mentions(text, "node", "npx", "bun", "tsx") && !source.InHome(hook.Settings.Path) {
			names = append(names, "node_modules")
		}
		if strings.Contains(text, ".venv") {
			names = append(names, ".venv")
		}
	}
	return names
}

// namedInHome returns the plain files of the home directory that a text names, and the pages in the folders that it names.
// A program that is named by its full path is left out, since it runs where it is installed.
func namedInHome(files *source.Files, text string) []string {
	var names []string
	text = strings.NewReplacer(`"$HOME"/`, "~/", "${HOME}/", "~/", "$HOME/", "~/").Replace(text)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\n\"'`;|&()<>=,*$", r) }) {
		inFull := filepath.IsAbs(word)
		if inFull {
			word = files.Git().Name(filepath.Clean(word))
		}
		if !strings.HasPrefix(word, "~/") {
			continue
		}
		if info, ok := files.Stat(word); ok && !info.Dir && (!inFull || !info.Executable) {
			names = append(names, path.Clean(word))
		}
		names = append(names, slices.DeleteFunc(files.List(word), func(name string) bool { return path.Ext(name) != ".md" })...)
	}
	return names
}

// A copier fills a site. No link in it leads to a file of the user's, apart from installed programs.
type copier struct {
	*site
	ctx  context.Context
	done map[string]bool
}

// copy copies a file or a folder, if there is one. A link becomes a link to the copy of its target.
func (c *copier) copy(name string) error {
	info, exists := c.files.Stat(name)
	if err := c.ctx.Err(); err != nil || !exists || c.done[name] || !c.holds(name) || name == "~" {
		return err
	}
	c.done[name] = true
	to := c.path(name)
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	if _, err := os.Lstat(to); err == nil && !info.Dir {
		return nil // it came with a linked folder
	}
	switch linked := info.Real != name && c.files.Exists(info.Real); {
	case linked && source.InHome(name) == source.InHome(info.Real) && c.holds(info.Real) && !info.Dir:
		return errors.Join(c.copy(info.Real), c.copyNeighbours(info.Real), c.link(to, c.path(info.Real)))
	case linked && info.Executable && source.Installed(name):
		return c.link(to, c.files.Git().Path(info.Real))
	case info.Dir:
		return c.copyFolder(name, info.Real)
	}
	return c.copyFile(name, info, to)
}

func (c *copier) link(name, target string) error {
	if err := os.Symlink(target, name); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// copyNeighbours brings what a linked script may load from beside its real place.
func (c *copier) copyNeighbours(target string) error {
	if dir := source.Dir(target); dir != "" && dir != "~" && !strings.HasPrefix(path.Base(dir), ".") && path.Ext(target) != ".md" && !source.Installed(target) {
		return c.copy(dir)
	}
	return nil
}

func (c *copier) copyFolder(name, target string) error {
	if target != name && source.InHome(name) == source.InHome(target) && c.holds(target) && target != "." && target != "~" {
		if _, err := os.Lstat(c.path(name)); err != nil {
			return errors.Join(c.link(c.path(name), c.path(target)), os.MkdirAll(c.path(target), 0o700), c.copy(target))
		}
	}
	// A link to a folder above would never end.
	for dir := name; dir != "" && dir != "~"; {
		dir = source.Dir(dir)
		if above, _ := c.files.Stat(cmp.Or(dir, ".")); above.Real == target {
			return nil
		}
	}
	for _, entry := range c.files.List(name) {
		if err := c.copy(entry); err != nil {
			return err
		}
	}
	return nil
}

func (c *copier) copyFile(name string, info corpus.Info, to string) error {
	mode := os.FileMode(0o600)
	if info.Executable {
		mode = 0o700
	}
	target := c.files.Git().Path(info.Real)
	if onDisk, err := os.Stat(target); err != nil || !onDisk.Mode().IsRegular() {
		return os.WriteFile(to, c.files.Stored(name), mode) // a sparse checkout has it only in git, and a pipe would block
	}
	from, err := os.Open(target)
	if err != nil {
		return nil // what the user cannot read, a hook cannot either
	}
	defer from.Close()
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, from)
	return errors.Join(err, file.Close())
}
