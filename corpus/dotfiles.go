package corpus

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"twins/internal/git"
	"twins/normalize"
)

// A layout says where a file of a dotfiles checkout is put in the home directory. Both names are relative.
type layout func(name string) (target string, ok bool)

// layoutOf tells the layouts apart by the entries at the top of the folder that stands for the home directory.
// It returns nil for one that is laid out like a home directory already.
func layoutOf(files store) layout {
	root := ""
	if data, err := files.read("~/.chezmoiroot"); err == nil {
		root = path.Clean(strings.TrimSpace(string(data))) + "/"
	}
	if slices.ContainsFunc(files.list(path.Clean("~/"+root)), func(entry string) bool { return strings.Contains(entry, "dot_") }) {
		return func(name string) (string, bool) {
			rest, ok := strings.CutPrefix(name, root)
			target, managed := chezmoiTarget(rest)
			return target, ok && managed
		}
	}
	top := files.list("~")
	isPackage := func(dir string) bool {
		return dir[0] != '.' && slices.ContainsFunc(files.list("~/"+dir), func(entry string) bool {
			// Beside a home's own entries, a folder with such files is more likely a project, unless it is named for them.
			return startsHomeFile(stowTarget(entry)) && (strings.Contains(entry, dir) || !slices.ContainsFunc(top, startsHomeFile))
		})
	}
	switch {
	case slices.ContainsFunc(top, isPackage):
		return func(name string) (string, bool) {
			_, rest, nested := strings.Cut(name, "/")
			return stowTarget(rest), nested && name[0] != '.'
		}
	case slices.Contains(top, "settings.json") && !slices.Contains(top, ".claude"):
		return func(name string) (string, bool) { return ".claude/" + name, true }
	}
	return nil
}

// startsHomeFile reports whether an entry of a home directory is a known hidden file, or a folder with one.
func startsHomeFile(entry string) bool {
	return entry[0] == '.' && slices.ContainsFunc(slices.Concat(agentFiles, homeFiles), func(pattern string) bool { return normalize.Within(pattern, entry) })
}

func stowTarget(name string) string { return strings.ReplaceAll("/"+name, "/dot-", "/.")[1:] }

// chezmoiTarget leaves out chezmoi's own files and scripts.
func chezmoiTarget(name string) (string, bool) {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		for _, attribute := range []string{"symlink_", "modify_", "create_", "encrypted_", "exact_", "private_", "readonly_", "empty_", "executable_", "literal_"} {
			part = strings.TrimPrefix(part, attribute)
		}
		if part == "" || part[0] == '.' || strings.HasPrefix(part, "run_") || strings.HasPrefix(part, "remove_") {
			return "", false
		}
		if rest, hidden := strings.CutPrefix(part, "dot_"); hidden {
			part = "." + rest
		}
		parts[i] = part
	}
	return strings.TrimSuffix(strings.Join(parts, "/"), ".tmpl"), true
}

var errMadeLater = errors.New("has a content that only chezmoi can work out")

// isMadeLater reports whether chezmoi makes a file from something other than its text.
func isMadeLater(source string) bool {
	kind, _, _ := strings.Cut(path.Base(source), "_")
	return kind == "symlink" || kind == "modify" || kind == "encrypted"
}

// mounted shows the files of a dotfiles checkout where they would be installed.
type mounted struct {
	store
	// sources holds the checkout's name for each file of the home directory, and entries the names in each folder.
	sources map[string]string
	entries map[string][]string
}

// mountHome puts the installed form of a checkout in the place of the home directory.
func (s *Snapshot) mountHome() {
	if s.layout = layoutOf(s.store); s.layout != nil {
		s.store = mount(s.store, s.layout)
		s.paths = sorted(slices.DeleteFunc(s.paths, func(name string) bool { return normalize.Within(name, "~") }), knownInHome(s.store))
	}
}

func mount(files store, place layout) mounted {
	m := mounted{files, map[string]string{}, map[string][]string{"~": nil}}
	for _, source := range glob(files, "~", []string{"**", "*"}, nil) {
		target, ok := place(source[len("~/"):])
		if name := "~/" + target; ok && m.sources[name] == "" {
			m.sources[name] = source
			for ; name != "~" && !slices.Contains(m.entries[path.Dir(name)], path.Base(name)); name = path.Dir(name) {
				m.entries[path.Dir(name)] = append(m.entries[path.Dir(name)], path.Base(name))
			}
		}
	}
	return m
}

func (m mounted) read(name string) ([]byte, error) {
	source, found := m.sources[name]
	switch {
	case !normalize.Within(name, "~"):
		return m.store.read(name)
	case !found:
		return nil, fs.ErrNotExist
	}
	data, err := m.store.read(source)
	if isMadeLater(source) || path.Ext(source) == ".tmpl" && path.Ext(name) != ".md" && bytes.Contains(data, []byte("{{")) {
		return nil, errMadeLater
	}
	return data, err
}

func (m mounted) stat(name string) (Info, error) {
	source, found := m.sources[name]
	_, isDir := m.entries[name]
	switch {
	case !normalize.Within(name, "~"):
		return m.store.stat(name)
	case isDir:
		return Info{Dir: true, Real: name}, nil
	case !found:
		return Info{}, fs.ErrNotExist
	}
	info, err := m.store.stat(source)
	info.Executable = info.Executable || isMadeLater(source) || strings.Contains(path.Base(source), "executable_")
	return info, err
}

func (m mounted) list(dir string) []string {
	if normalize.Within(dir, "~") {
		return slices.Clone(m.entries[dir])
	}
	return m.store.list(dir)
}

// agentFolders are the folders of a home directory that people keep as a repository of their own.
var agentFolders = []string{".claude", ".codex", ".gemini", ".cursor", ".copilot", ".agents"}

// AgentFolder returns the name, such as ".claude", under which the repository is a folder of the home directory, or "".
func (s *Snapshot) AgentFolder() string {
	for _, folder := range agentFolders {
		if info, _ := s.Stat("~/" + folder); info.Real == "." {
			return folder
		}
	}
	return ""
}

// listStoreOnce lists the rule files of a repository that is an agent's folder as the user's, and not as a project's too.
func (s *Snapshot) listStoreOnce() {
	if !s.work.withHome {
		return
	}
	if folder := s.AgentFolder(); folder != "" {
		all := slices.Clone(s.paths)
		s.paths = slices.DeleteFunc(s.paths, func(name string) bool {
			_, isUsers := slices.BinarySearch(all, "~/"+folder+"/"+name)
			return isUsers
		})
	}
}

// Installed returns the path from the home directory at which a file of the repository takes effect, where the
// repository is an agent's folder or dotfiles of another layout. For any other file it returns the name as it is.
func (s *Snapshot) Installed(name string) string {
	if repo := s.Git(); s.layout != nil {
		rest, inside := git.Within(repo.Home, repo.Path(name))
		if target, ok := s.layout(rest); ok && inside {
			return target
		}
	}
	// Hidden files, and the configs of hook managers, are about the repository itself.
	if folder := s.AgentFolder(); folder != "" && !strings.HasPrefix(name, ".") && name != "package.json" && !strings.HasPrefix(name, "lefthook") {
		return folder + "/" + name
	}
	return name
}
