// Package install adds `twins check --staged` to the hook manager that a repository uses, or the gate to an agent's
// settings, and takes them out again.
//
// It changes text, never a parsed form, so all else in a file stays as it was. An edit is only offered
// if it can be taken back.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/textfile"
)

// Command is what the hook runs.
const Command = "twins check --staged"

// A form is the way in which one kind of file holds the hook.
type form interface {
	add(text string) (string, error)
	// remove returns the text as it is if the hook is not in it.
	remove(text string) string
}

// An Edit is the change to one file.
type Edit struct {
	Site

	before, after  string
	exists, undoes bool
}

// Add returns the edit that puts the hook into a site.
func Add(files *source.Files, site Site) (Edit, error) {
	edit, err := open(files, site)
	if err == nil {
		err = checkOwned(files, site)
	}
	if err != nil {
		return Edit{}, err
	}
	edit.after, err = keepingLastLine(edit.before, site.form.add)
	if err == nil && site.without(edit.after) == edit.after {
		err = errUnusual
	}
	if err != nil {
		return Edit{}, fmt.Errorf("%s: %w; add `%s` to its pre-commit hook yourself", site.Path, err, Command)
	}
	return edit, nil
}

var errUnusual = errors.New("it is written in a way that twins cannot safely change")

// Remove returns the edits that take the hook out of every site that has it.
func Remove(files *source.Files, found *facts.Set) []Edit {
	return removeFrom(files, Sites(files, found))
}

func removeFrom(files *source.Files, sites []Site) []Edit {
	var edits []Edit
	for _, site := range sites {
		edit, err := open(files, site)
		if err != nil || checkOwned(files, site) != nil {
			continue // Add has put nothing there
		}
		if edit.after, edit.undoes = site.without(edit.before), true; edit.after != edit.before {
			edits = append(edits, edit)
		}
	}
	return edits
}

func open(files *source.Files, site Site) (Edit, error) {
	text, err := files.Read(site.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Edit{}, err
	}
	return Edit{Site: site, before: text, exists: err == nil}, nil
}

// checkOwned refuses a file that serves other repositories or other hooks as well.
func checkOwned(files *source.Files, site Site) error {
	target := site.Path
	for name := site.Path; name != path.Dir(name); name = path.Dir(name) {
		if info, ok := files.Stat(name); ok {
			target = info.Real + site.Path[len(name):]
			break
		}
	}
	if source.InHome(target) || !fs.ValidPath(target) || strings.Contains(target, ":/") {
		return fmt.Errorf("%s lies outside this repository, and may serve others too; add `%s` to it yourself", target, site.Command())
	}
	if _, isScript := site.form.(script); isScript && !strings.Contains(strings.ReplaceAll(path.Base(target), "-", ""), "precommit") {
		return fmt.Errorf("%s is a link to %s, which may serve other hooks too; add `%s` to it yourself", site.Path, target, Command)
	}
	return nil
}

// keepingLastLine lets change work on whole lines, and keeps a file without a final line end that way.
func keepingLastLine(text string, change func(string) (string, error)) (string, error) {
	changed, err := change(withLineEnd(text))
	if text != withLineEnd(text) {
		changed = strings.TrimSuffix(changed, "\n")
	}
	return changed, err
}

func withLineEnd(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// Apply writes the edit.
func (e Edit) Apply(files *source.Files) error {
	write := e.add
	if e.undoes {
		write = e.undo
	}
	if err := write(files, files.Git().Path(e.Path)); err != nil {
		return fmt.Errorf("writing %s: %w", e.Path, err)
	}
	return nil
}

func (e Edit) add(files *source.Files, file string) error {
	if err := e.keepOriginal(files); err != nil {
		return err
	}
	if e.exists {
		return textfile.Replace(file, e.before, e.after)
	}
	if _, isScript := e.form.(script); isScript {
		return textfile.Create(file, e.after, 0o755)
	}
	return textfile.Create(file, e.after, 0o644)
}

// undo brings back what was there. A file that was made for the hook goes with it.
func (e Edit) undo(files *source.Files, file string) error {
	kept := originalPath(files, e.Path, e.after)
	if original, err := os.ReadFile(kept); err == nil {
		if err := textfile.Replace(file, e.before, string(original)); err != nil {
			return err
		}
		return os.Remove(kept)
	}
	if info, err := os.Lstat(file); err == nil && info.Mode().IsRegular() && e.isAllOurs(e.before) {
		return e.remove(file)
	}
	return textfile.Replace(file, e.before, e.after)
}

// remove also takes away an agent's folder that is left empty. One of git hooks stays, since git or a manager expects it,
// and so does the one in which the user stands.
func (e Edit) remove(file string) error {
	if err := os.Remove(file); err != nil {
		return err
	}
	if _, isAgents := e.form.(agentHook); isAgents {
		here, _ := os.Stat(".")
		if info, err := os.Lstat(filepath.Dir(file)); err == nil && info.IsDir() && !os.SameFile(info, here) {
			_ = os.Remove(filepath.Dir(file)) // fails where anything else lies in it
		}
	}
	return nil
}
