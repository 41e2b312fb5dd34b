package source

import (
	"path"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"twins/intent"
	"twins/internal/syntax/tree"
	"twins/normalize"
)

// A File is the decoded text of one file. It is safe for concurrent use.
type File struct {
	Path string
	Text string
	// Files is the snapshot that the file belongs to.
	Files *Files

	findLines sync.Once
	lineEnds  []int

	parse sync.Once
	root  *tree.Node
	// parsed is the last tree that any reader made of the file.
	parsed atomic.Pointer[tree.Node]
}

// Name returns the last element of the path.
func (f *File) Name() string { return path.Base(f.Path) }

// Dir returns the file's folder; "" is the repository's top.
func (f *File) Dir() string { return Dir(f.Path) }

// Resolve returns the path that a reference in this file names.
func (f *File) Resolve(reference string) string { return Join(f.Dir(), reference) }

// Owner tells a file of the home directory from one of the repository.
func (f *File) Owner() intent.Owner {
	if InHome(f.Path) {
		return intent.User
	}
	return intent.Repository
}

// Scope returns the folder that the file governs by where it lies.
func (f *File) Scope() normalize.Scope {
	if InHome(f.Path) {
		return normalize.Scope{}
	}
	return normalize.Scope{Dir: f.Dir()}
}

// Place returns the place of a span. Trailing line ends do not count towards its last line.
func (f *File) Place(span intent.Span) intent.Place {
	last := min(span.End, len(f.Text)) - 1
	for last > span.Start && f.Text[last] == '\n' {
		last--
	}
	return intent.Place{Path: f.Path, Line: f.Line(span.Start), EndLine: f.Line(max(last, span.Start)), Span: span}
}

// Top returns the place of the first line, for statements about the file as a whole.
func (f *File) Top() intent.Place {
	first, _, _ := strings.Cut(f.Text, "\n")
	return f.Place(intent.Span{End: len(first)})
}

// LineStart returns the offset at which a line starts, or the length of the text for one beyond its end.
func (f *File) LineStart(line int) int {
	return sort.Search(len(f.Text), func(offset int) bool { return f.Line(offset) >= line })
}

// Line returns the number of the line that holds the offset.
func (f *File) Line(offset int) int {
	f.findLines.Do(func() {
		f.lineEnds = make([]int, 0, strings.Count(f.Text, "\n")+1)
		end := -1
		for line := range strings.Lines(f.Text) {
			end += len(line)
			f.lineEnds = append(f.lineEnds, end)
		}
	})
	before, _ := slices.BinarySearch(f.lineEnds, offset)
	return max(1, min(before+1, len(f.lineEnds)))
}

// Tree parses the file in the format that its name implies. Where it does not parse, Tree
// records why and returns nil, on which every accessor finds nothing.
func (f *File) Tree() *tree.Node {
	f.parse.Do(func() { f.root = f.TreeAs(tree.FormatOf(f.Path, f.Text)) })
	return f.root
}

// TreeAs is like [File.Tree] for a file whose name does not give its format away.
// Its result is not shared between readers.
func (f *File) TreeAs(format tree.Format) *tree.Node {
	return f.keep(tree.Parse(format, f.Text))
}

// Module is like [File.Tree], and follows the relative imports of JavaScript.
// Packages may be nil; see [tree.Imports].
func (f *File) Module(packages func(name string) (string, bool)) *tree.Node {
	if tree.FormatOf(f.Path, f.Text) != tree.JavaScript {
		return f.Tree()
	}
	imports := tree.Imports{Package: packages, File: func(path string) (string, bool) {
		imported, ok := f.Files.Open(path)
		if !ok {
			return "", false
		}
		return imported.Text, true
	}}
	return f.keep(imports.Parse(f.Path, f.Text))
}

// Parsed returns the file's tree if a reader has asked for one, and else nil.
func (f *File) Parsed() *tree.Node { return f.parsed.Load() }

func (f *File) keep(root *tree.Node, err error) *tree.Node {
	if err != nil {
		f.Files.Fail(f.Path, err)
		return nil
	}
	f.parsed.Store(root)
	return root
}

// Unknown records that what stands at span is valid, and only has a meaning at run time.
func (f *File) Unknown(span intent.Span, reason string) {
	f.Files.Skip(intent.Skip{Path: f.Path, Line: f.Line(span.Start), Reason: reason})
}
