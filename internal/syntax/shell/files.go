package shell

import (
	"path"
	"slices"
	"strings"
)

// The absolute paths under which a script sees the repository and the home directory.
const (
	Root = "/twins/repo"
	Home = "/twins/home"
)

// Files is all that the evaluator can see of a disk. Paths are clean and
// relative to the repository's top ("." is the top itself), or start with "~/"
// ("~" is the home directory). Whatever lies outside both is unknown.
type Files interface {
	Stat(path string) FileInfo
	// Read returns false if the content is unknown.
	Read(path string) (text string, ok bool)
	// List returns the names in a folder, and false if they are unknown.
	List(dir string) (names []string, ok bool)
}

// A FileInfo is what is known about a path. The zero value knows nothing.
type FileInfo struct {
	Exists, Dir, Executable Answer
}

type noFiles struct{}

func (noFiles) Stat(string) FileInfo         { return FileInfo{} }
func (noFiles) Read(string) (string, bool)   { return "", false }
func (noFiles) List(string) ([]string, bool) { return nil, false }

// Absolute returns the path under which a script sees a file that is named as for [Files].
func Absolute(name string) string {
	switch {
	case name == "~" || strings.HasPrefix(name, "~/"):
		return path.Join(Home, name[1:])
	case path.IsAbs(name):
		return path.Clean(name)
	}
	return path.Join(Root, name)
}

// Resolve returns the name for [Files] of a word that a script uses as a path,
// given its working directory. If the word is unknown or leads outside both
// roots, it returns false and what it has.
func Resolve(dir, word Text) (string, bool) {
	return relative(join(Absolute(string(dir)), string(word)))
}

func join(dir, name string) string {
	if !path.IsAbs(name) && !strings.HasPrefix(name, Hole) {
		name = dir + "/" + name
	}
	if !known(name) {
		return name // Cleaning could drop a hole before "..".
	}
	return path.Clean(name)
}

func relative(abs string) (string, bool) {
	switch {
	case abs == Root:
		return ".", true
	case strings.HasPrefix(abs, Root+"/"):
		return abs[len(Root)+1:], known(abs)
	case abs == Home || strings.HasPrefix(abs, Home+"/"):
		return "~" + abs[len(Home):], known(abs)
	}
	return abs, false
}

// An overlay is a file as the script has left it.
type overlay struct {
	content      *output
	dir, removed bool
	// unknown is set where a program may have changed the file in any way.
	unknown bool
}

// locate returns a word's absolute path and notes the access.
func (sh *shell) locate(name string, kind AccessKind) string {
	abs := join(sh.dir, name)
	if len(sh.trace.Accesses) < maxEvents && !strings.HasPrefix(abs, "/dev/") {
		shown, _ := relative(abs)
		sh.trace.Accesses = append(sh.trace.Accesses, Access{kind, Text(shown), sh.at})
	}
	return abs
}

func (w *world) stat(abs string) FileInfo {
	if file, found := w.written[abs]; file.unknown {
		return FileInfo{}
	} else if found && known(abs) {
		return FileInfo{Exists: AnswerOf(!file.removed), Dir: AnswerOf(file.dir)}
	}
	if abs == Root || abs == Home {
		return FileInfo{Yes, Yes, Yes}
	}
	name, inside := relative(abs)
	if !inside {
		return FileInfo{}
	}
	return w.files.Stat(name)
}

// content returns a file's text, and whether it could be opened.
func (w *world) content(abs string) (string, Answer) {
	if file, found := w.written[abs]; file.unknown {
		return Hole, Maybe
	} else if found && known(abs) {
		if file.content == nil {
			return "", No
		}
		return file.content.String(), Yes
	}
	info := w.stat(abs)
	if info.Exists == No || info.Dir == Yes {
		return "", No
	}
	if name, inside := relative(abs); inside {
		if text, ok := w.files.Read(name); ok {
			w.spend(len(text))
			return text, Yes
		}
	}
	return Hole, info.Exists
}

// readFile returns the text of a file operand, and whether it could be opened.
func (sh *shell) readFile(name string) (string, Answer) {
	switch name {
	case "-", "/dev/stdin", "/dev/fd/0":
		return sh.stdin.drain(), Yes
	case "/dev/null":
		return "", Yes
	case "":
		return "", No
	}
	return sh.content(sh.locate(name, Read))
}

// create opens a file for writing. Writing is taken to succeed.
func (sh *shell) create(name string, keep bool) *output {
	switch name {
	case "/dev/null", "/dev/tty":
		return nil
	case "/dev/stdout", "/dev/fd/1":
		return sh.stdout
	case "/dev/stderr", "/dev/fd/2":
		return sh.stderr
	}
	abs := sh.locate(name, Written)
	file := &output{}
	if keep {
		old, _ := sh.content(abs)
		file.WriteString(old)
	}
	sh.written[abs] = overlay{content: file}
	return file
}

// glob returns the paths that match a pattern, or a hole if they are unknown.
func (sh *shell) glob(pattern string) []string {
	found := []string{""}
	for i, element := range strings.Split(pattern, "/") {
		var next []string
		for _, prefix := range found {
			if i > 0 {
				prefix += "/"
			}
			names, ok := sh.globElement(prefix, element)
			if !ok {
				return []string{Hole}
			}
			for _, name := range names {
				next = append(next, prefix+name)
			}
		}
		found = next
	}
	return slices.DeleteFunc(found, func(name string) bool { return sh.stat(join(sh.dir, name)).Exists == No })
}

func (sh *shell) globElement(dir, element string) ([]string, bool) {
	if !hasWildcard(element) {
		return []string{unescapeGlob(element)}, true
	}
	name, inside := relative(join(sh.dir, dir))
	if !inside || (element == "**" && (sh.script.zsh || sh.options.globstar)) {
		return nil, false
	}
	names, ok := sh.files.List(name)
	var matches []string
	for _, name := range names {
		if (name[0] != '.' || element[0] == '.') && sh.globMatch(element, name) == Yes {
			matches = append(matches, name)
		}
	}
	slices.Sort(matches)
	return matches, ok
}
