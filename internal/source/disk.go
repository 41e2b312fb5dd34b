package source

import (
	"path"

	"twins/internal/shell"
)

// Disk returns the snapshot as the shell evaluator sees it.
func (f *Files) Disk() shell.Files { return disk{f} }

type disk struct{ files *Files }

func (d disk) Stat(name string) shell.FileInfo {
	info, exists := d.files.Stat(name)
	if !exists && !d.certain(name) {
		return shell.FileInfo{}
	}
	return shell.FileInfo{Exists: shell.AnswerOf(exists), Dir: shell.AnswerOf(info.Dir), Executable: shell.AnswerOf(info.Executable || info.Dir)}
}

// certain reports whether an absent file is absent for everyone: it would not be ignored, and is not out of sight.
func (d disk) certain(name string) bool {
	if InHome(name) {
		return d.files.Exists("~")
	}
	return !d.files.Git().Ignored(name)
}

func (d disk) Read(name string) (string, bool) {
	text, err := d.files.Read(name)
	return text, err == nil
}

func (d disk) List(dir string) ([]string, bool) {
	var names []string
	for _, entry := range d.files.List(dir) {
		names = append(names, path.Base(entry))
	}
	return names, d.files.Exists(dir) || d.certain(dir)
}
