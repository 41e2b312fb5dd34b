package corpus

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"twins/internal/git"
	"twins/internal/rawfs"
	"twins/internal/support/textfile"
)

// ErrOutside says that a path, or a link on it, leads out of the repository while the home directory is left out.
// Whether such a file exists is unknown.
var ErrOutside = errors.New("leads outside the repository")

// maxLinks is how many links one path may pass, as on Linux.
const maxLinks = 40

var errLinkLoop = errors.New("its links form a circle")

// disk is the store of the work tree and of all else in the file system.
type disk struct {
	repo     *git.Repo
	index    git.Files
	withHome bool
	folders  sync.Map // absolute path → absolute path after links
	names    sync.Map // name → resolved
}

// resolved is what a name leads to. Most names are asked for several times.
type resolved struct {
	target string
	file   fs.FileInfo
	err    error
}

func openDisk(options Options) (*disk, error) {
	repo, err := git.Open(options.Dir, options.Home)
	if err != nil {
		return nil, err
	}
	index, err := repo.Index()
	if err != nil {
		return nil, err
	}
	return &disk{repo: repo, index: index, withHome: options.Home != ""}, nil
}

func (d *disk) read(name string) (string, error) {
	target, file, err := d.resolve(name)
	if err != nil {
		return "", err
	}
	return textfile.ReadKnown(target, file)
}

func (d *disk) stat(name string) (Info, error) {
	target, file, err := d.resolve(name)
	if err != nil {
		return Info{}, err
	}
	info := Info{Dir: file.IsDir(), Real: d.repo.Name(target)}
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
	target, file, err := d.resolve(dir)
	if err != nil || !file.IsDir() {
		return nil
	}
	var names []string
	entries, _ := rawfs.List(target) // those that could be read
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return names
}

// resolve follows the links of a name, and refuses what is out of reach.
func (d *disk) resolve(name string) (string, fs.FileInfo, error) {
	known, ok := d.names.Load(name)
	if !ok {
		target, file, err := d.reach(name)
		known, _ = d.names.LoadOrStore(name, resolved{target, file, err})
	}
	r := known.(resolved)
	return r.target, r.file, r.err
}

func (d *disk) reach(name string) (string, fs.FileInfo, error) {
	path := d.repo.Path(name)
	if d.onOtherHost(path) {
		return "", nil, ErrOutside
	}
	free := d.withHome || d.belongsToGit(path)
	if !free && (!d.inWorkTree(path) || name == "~" || strings.HasPrefix(name, "~/")) {
		return "", nil, ErrOutside
	}
	target, file, err := d.followLinks(path, new(int))
	if !free && !d.inWorkTree(target) && !d.belongsToGit(target) {
		return "", nil, ErrOutside
	}
	return target, file, err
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
	if isBelow(".git/hooks", name) {
		return d.repo.Exists()
	}
	if d.inWorkTree(path) && !isBelow(".git", name) {
		return false
	}
	hooks, _ := d.repo.HooksDir()
	template, _ := d.repo.Template()
	return isBelow(hooks, name) || name == template ||
		slices.ContainsFunc(d.repo.Config(), func(s git.Setting) bool { return s.File == name })
}

// isBelow reports whether name is dir or lies in it.
func isBelow(dir, name string) bool {
	rest, ok := strings.CutPrefix(name, dir)
	return ok && (rest == "" || rest[0] == '/')
}

// followLinks is [filepath.EvalSymlinks] at the price of one system call, for a plain file in a folder seen before.
// With an error it returns how far it got. Hops counts the links that have been passed.
func (d *disk) followLinks(path string, hops *int) (string, fs.FileInfo, error) {
	if dir := filepath.Dir(path); dir != path && path != d.repo.Top {
		parent, err := d.realFolder(dir, hops)
		path = filepath.Join(parent, filepath.Base(path))
		if err != nil {
			return path, nil, err
		}
	}
	file, err := os.Lstat(path)
	if err != nil || file.Mode()&fs.ModeSymlink == 0 {
		return path, file, textfile.Cause(err)
	}
	if *hops++; *hops > maxLinks {
		return path, nil, errLinkLoop
	}
	target, err := os.Readlink(path)
	if err != nil {
		return path, nil, textfile.Cause(err)
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(path), target)
	}
	return d.followLinks(filepath.Clean(target), hops)
}

func (d *disk) realFolder(path string, hops *int) (string, error) {
	if target, ok := d.folders.Load(path); ok {
		return target.(string), nil
	}
	target, _, err := d.followLinks(path, hops)
	if err == nil {
		d.folders.Store(path, target)
	}
	return target, err
}
