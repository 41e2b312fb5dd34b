package source

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"twins/intent"
	"twins/internal/shell"
)

// Shell returns the one evaluator that reads scripts against this snapshot.
func (f *Files) Shell() *shell.Evaluator { return f.shell }

// shellView is what a script sees of a snapshot.
type shellView struct{ files *Files }

func (v shellView) Stat(name string) shell.FileInfo {
	if info, ok := v.files.Stat(name); ok {
		return shell.FileInfo{Exists: shell.Yes, Dir: shell.AnswerOf(info.Dir), Executable: shell.AnswerOf(info.Dir || info.Executable)}
	}
	// Only reading tells a file that is absent from one that is out of reach.
	if _, err := v.files.Read(name); errors.Is(err, fs.ErrNotExist) && !strings.HasPrefix(name+"/", ".git/") {
		return shell.FileInfo{Exists: shell.No, Dir: shell.No, Executable: shell.No}
	}
	return shell.FileInfo{}
}

func (v shellView) Read(name string) (string, bool) {
	// A script may read any file, so one that is not text is no bad input.
	if _, err := v.files.Read(name); err != nil {
		return "", false
	}
	file, ok := v.files.Open(name)
	if !ok {
		return "", false
	}
	return file.Text, true
}

func (v shellView) List(dir string) ([]string, bool) {
	var names []string
	for _, entry := range v.files.List(dir) {
		names = append(names, path.Base(entry))
	}
	return names, v.Stat(dir).Exists != shell.Maybe
}

// FailScript records that a script does not parse. The parser does not know every
// corner of every shell, so the script does not count as bad input.
func (f *Files) FailScript(err error) {
	if syntax, ok := errors.AsType[*shell.SyntaxError](err); ok {
		f.Skip(intent.Skip{Path: syntax.Path, Line: syntax.Line, Reason: "cannot be read as a shell script: " + syntax.Reason})
	}
}
