package intent

import "strconv"

// A Span is a half-open range of bytes in a file's decoded text: UTF-8, with no
// byte-order mark and with "\n" line ends.
type Span struct {
	Start, End int
}

// A Place spans a whole statement, from its key or lead-in to the end of its value.
type Place struct {
	// Path is relative to the repository's top, with forward slashes.
	// Files in the home directory start with "~/".
	Path string
	// Line and EndLine count from 1 and are inclusive.
	Line, EndLine int
	Span
}

// String returns "path:line".
func (p Place) String() string {
	return p.Path + ":" + strconv.Itoa(p.Line)
}

// TopOf returns the first line of a file that has not been read.
func TopOf(path string) Place { return Place{Path: path, Line: 1, EndLine: 1} }

// Holds reports whether another place starts within this one.
func (p Place) Holds(other Place) bool {
	return p.Path == other.Path && p.Start <= other.Start && other.Start < p.End
}

// HistoryPath is the path of a [Skip] that is about the repository's history.
const HistoryPath = ".git"

// A Skip is something that could not be worked out, and so was left out of every comparison.
type Skip struct {
	Path string
	// Line is 0 where the reason is about the whole file.
	Line   int
	Reason string
	// Broken marks bad input, as opposed to good input whose meaning is only known at run time.
	Broken bool
}

// String returns "path:line: reason".
func (s Skip) String() string {
	if s.Line == 0 {
		return s.Path + ": " + s.Reason
	}
	return Place{Path: s.Path, Line: s.Line}.String() + ": " + s.Reason
}
