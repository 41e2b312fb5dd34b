package shell

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"twins/intent"
)

const (
	maxScript   = 512 << 10
	maxRestarts = 16
)

// A Script is a parsed script or command line.
type Script struct {
	// Path and Text are as given to [Parse].
	Path, Text string
	stmts      []*syntax.Stmt
	zsh        bool
	// posix is set for "#!/bin/sh", which is bash on some systems and dash on others.
	posix bool
	// anchor, if set, is the place of every statement.
	anchor *intent.Place
}

// A SyntaxError says where and why a script does not parse.
type SyntaxError struct {
	Path   string
	Line   int
	Reason string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Reason) }

// Parse reads a script or a command line as bash, or as zsh if its first line
// or its name says so. Places count from the start of text. An error is a [*SyntaxError].
func Parse(path, text string) (*Script, error) {
	script := newScript(path, text, false)
	if err := script.parse(text); err != nil {
		return nil, err
	}
	return script, nil
}

// ParseLoosely is like [Parse], but leaves out each top-level statement that does
// not parse and goes on after it. It returns the first error beside the script.
func ParseLoosely(path, text string, zsh bool) (*Script, error) {
	script := newScript(path, text, zsh)
	first := script.parse(text)
	if first == nil {
		return script, nil
	}
	for err, restarts := first, 0; err != nil && restarts < maxRestarts; restarts++ {
		done := 0
		if n := len(script.stmts); n > 0 {
			done = int(script.stmts[n-1].End().Offset())
		}
		text = blankOut(text, min(done, len(text)), err.Line)
		err = script.parse(text)
	}
	return script, first
}

// blankOut replaces with spaces the text from an offset to the first line after
// badLine that is not indented, so that all later offsets stay as they are.
func blankOut(text string, from, badLine int) string {
	out := []byte(text)
	line := 1 + strings.Count(text[:from], "\n")
	for i := from; i < len(out); i++ {
		if out[i] != '\n' {
			out[i] = ' '
		} else if line++; line > badLine && i+1 < len(out) && !strings.ContainsRune(" \t\n", rune(out[i+1])) {
			break
		}
	}
	return string(out)
}

func newScript(name, text string, zsh bool) *Script {
	interpreter, base := Interpreter(text), path.Base(name)
	return &Script{
		Path:  name,
		Text:  text,
		zsh:   zsh || interpreter == "zsh" || strings.HasSuffix(base, ".zsh") || strings.HasPrefix(base, ".zsh"),
		posix: interpreter == "sh" || interpreter == "dash",
	}
}

// parse keeps the statements before an error.
func (s *Script) parse(text string) *SyntaxError {
	s.stmts = nil
	if len(text) > maxScript || !known(text) {
		return &SyntaxError{s.Path, 1, "too large or not text"}
	}
	language := syntax.LangBash
	if s.zsh {
		language = syntax.LangZsh
	}
	var failure error
	parser, reused := parsers.Get().(*syntax.Parser)
	if !reused {
		parser = syntax.NewParser()
	}
	defer parsers.Put(parser)
	syntax.Variant(language)(parser)
	for stmt, err := range parser.StmtsSeq(strings.NewReader(text)) {
		if err != nil {
			failure = err
		} else if failure == nil {
			s.stmts = append(s.stmts, stmt)
		}
	}
	if failure == nil {
		return nil
	}
	if bad, ok := errors.AsType[syntax.ParseError](failure); ok {
		return &SyntaxError{s.Path, int(bad.Pos.Line()), bad.Text}
	}
	if bad, ok := errors.AsType[syntax.LangError](failure); ok {
		return &SyntaxError{s.Path, int(bad.Pos.Line()), bad.Feature + " belongs to another shell"}
	}
	return &SyntaxError{s.Path, 1, failure.Error()}
}

// At returns the script with one place for all its statements. It suits a
// command line that was written inside a JSON or YAML string.
func (s *Script) At(place intent.Place) *Script {
	anchored := *s
	anchored.anchor = &place
	return &anchored
}

func (s *Script) place(node syntax.Node) intent.Place {
	return s.between(node.Pos(), node.End())
}

func (s *Script) between(start, end syntax.Pos) intent.Place {
	if s.anchor != nil {
		return *s.anchor
	}
	return intent.Place{
		Path: s.Path, Line: int(start.Line()), EndLine: int(end.Line()),
		Span: intent.Span{Start: int(start.Offset()), End: int(end.Offset())},
	}
}

func (s *Script) source(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(s.Text))
	return s.Text[min(int(node.Pos().Offset()), end):end]
}

// Interpreter returns the program that a script's "#!" line names, such as
// "bash" or "python3", or "" if there is no such line.
func Interpreter(text string) string {
	if words := shebang(text); len(words) > 0 {
		return path.Base(words[0])
	}
	return ""
}

// shebang returns the words of the "#!" line from the interpreter on.
func shebang(text string) []string {
	line, _, _ := strings.Cut(text, "\n")
	line, found := strings.CutPrefix(line, "#!")
	if !found {
		return nil
	}
	words := strings.Fields(line)
	for len(words) > 0 && (path.Base(words[0]) == "env" || words[0][0] == '-' || strings.Contains(words[0], "=")) {
		words = words[1:]
	}
	return words
}

// IsShell reports whether a program is a shell whose scripts this package reads.
func IsShell(program string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh", "ash"}, path.Base(program))
}

// IsInterpreter reports whether a program, with or without a version in its name, runs a script of another language.
func IsInterpreter(program string) bool {
	return slices.Contains([]string{"node", "tsx", "ts-node", "zx", "ruby", "perl", "php", "python", "py"}, strings.TrimRight(program, "0123456789."))
}

// parsed is [Parse] with a memory.
func (e *Evaluator) parsed(path, text string) (*Script, error) {
	return e.scripts.get(path+Hole+text, func() (*Script, error) { return Parse(path, text) })
}

// parsers are reused, since a parser's buffers are larger than most one-line scripts.
var parsers sync.Pool
