package corpus

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"twins/internal/git"
	"twins/internal/support/textfile"
	"twins/normalize"
)

// ErrOutside says that a path, or a link on it, leads out of the repository while the home directory is left out.
// Whether such a file exists is unknown.
var ErrOutside = errors.New("leads outside the repository")

var errLinkLoop = errors.New("its links form a circle")

// disk is the store of the work tree and of all else in the file system.
type disk struct {
	repo     *git.Repo
	index    git.Files
	withHome bool
	names    memo[resolved]
}

// resolved is what a name leads to.
type resolved struct {
	fs.FileInfo

	path string // absolute, after links
}

func (d *disk) read(name string) ([]byte, error) {
	file, err := d.names.get(name, d.resolve)
	if err != nil {
		return nil, err
	}
	return textfile.ReadBytes(file.path, textfile.MaxSize)
}

func (d *disk) stat(name string) (Info, error) {
	file, err := d.names.get(name, d.resolve)
	if err != nil {
		return Info{}, err
	}
	info := Info{Dir: file.IsDir(), Real: d.repo.Name(file.path)}
	entry, tracked := d.index.Find(info.Real)
	_, trackedLink := d.index.Find(name)
	info.Tracked = tracked || trackedLink || info.Dir && len(d.index.Below(info.Real)) > 0
	if info.Dir {
		return info, nil
	}
	info.Size = file.Size()
	if runtime.GOOS != "windows" {
		info.Executable = file.Mode()&0o100 != 0
	} else {
		// Git for Windows runs any hook; what the index says is what other systems get.
		info.Executable = !tracked || entry.Mode == git.Executable
	}
	return info, nil
}

func (d *disk) list(dir string) []string {
	file, err := d.names.get(dir, d.resolve)
	if err != nil || !file.IsDir() {
		return nil
	}
	var names []string
	entries, _ := os.ReadDir(file.path) // those that could be read
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (d *disk) tracked() git.Files { return d.index }

func (d *disk) ignored(name string) bool { return d.repo.Ignored(name) }

// resolve follows the links of a name, and refuses what is out of reach.
func (d *disk) resolve(name string) (resolved, error) {
	path := d.repo.Path(name)
	free := d.withHome || d.belongsToGit(path)
	if d.onOtherHost(path) || !free && (!d.inWorkTree(path) || normalize.Within(name, "~")) {
		return resolved{}, ErrOutside
	}
	target, err := followLinks(path)
	if !free && !d.inWorkTree(target) && !d.belongsToGit(target) {
		return resolved{}, ErrOutside
	}
	if err != nil {
		return resolved{}, err
	}
	file, err := os.Stat(target)
	return resolved{file, target}, textfile.Cause(err)
}

// followLinks returns, with an error, how far it got.
func followLinks(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if missing, ok := errors.AsType[*fs.PathError](err); ok {
		return missing.Path, textfile.Cause(err)
	}
	if err != nil && strings.Contains(err.Error(), "too many links") {
		err = errLinkLoop
	}
	return cmp.Or(target, path), textfile.Cause(err)
}

// onOtherHost reports whether path is on a Windows share or device that holds neither the repository nor the
// home directory. Merely looking at it would log in to a host that a file has named.
func (d *disk) onOtherHost(path string) bool {
	volume := filepath.VolumeName(path)
	isVolumeOf := func(dir string) bool { return strings.EqualFold(volume, filepath.VolumeName(dir)) }
	return len(volume) > len("C:") && !isVolumeOf(d.repo.Top) && !isVolumeOf(d.repo.Home)
}

func (d *disk) inWorkTree(path string) bool {
	_, inside := git.Within(d.repo.Top, path)
	return inside
}

// belongsToGit reports whether path is among git's hooks and configuration, or is the commit template.
// Where those lie in the work tree they are the repository's files, and their links get no more trust than any other.
func (d *disk) belongsToGit(path string) bool {
	name := d.repo.Name(path)
	if normalize.Within(name, ".git/hooks") {
		return d.repo.Exists()
	}
	if d.inWorkTree(path) && !normalize.Within(name, ".git") {
		return false
	}
	hooks, _ := d.repo.HooksDir()
	template, _ := d.repo.Template()
	return normalize.Within(name, hooks) || name == template ||
		slices.ContainsFunc(d.repo.Config(), func(s git.Setting) bool { return s.File == name })
}
