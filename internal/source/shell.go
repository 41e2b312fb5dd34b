package source

import (
	"errors"
	"path"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/syntax/shell"
)

// Shell returns the one evaluator that reads scripts against this snapshot.
func (f *Files) Shell() *shell.Evaluator { return f.shell }

// A disk is what a script sees of a snapshot.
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
	return !d.files.Ignored(name)
}

// Read leaves a private store of secrets unknown, as it is in any other clone, so that no finding is made of its values.
func (d disk) Read(name string) (string, bool) {
	if d.files.PrivateStore(name) {
		return "", false
	}
	text, err := d.files.Read(name)
	return text, err == nil
}

func (d disk) List(dir string) ([]string, bool) {
	return xslices.Map(d.files.List(dir), path.Base), d.files.Exists(dir) || d.certain(dir)
}

// FailScript records that a script does not parse. The parser does not know every
// corner of every shell, so only git hooks and bash's own start-up files count as bad input.
func (f *Files) FailScript(err error) {
	if syntax, ok := errors.AsType[*shell.SyntaxError](err); ok {
		name := path.Base(syntax.Path)
		f.Skip(intent.Skip{
			Path: syntax.Path, Line: syntax.Line, Reason: "cannot be read as a shell script: " + syntax.Reason,
			Broken: facts.Stage(name).Known() || strings.HasPrefix(name, ".bash"),
		})
	}
}

// CutShort records that the script in a file reached a limit, as in "runs too long".
func (f *Files) CutShort(name, reason string) {
	if name != "" && f.Exists(name) {
		f.Skip(intent.Skip{Path: name, Reason: "the script is not followed to its end: it " + reason})
	}
}
