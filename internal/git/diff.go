package git

import (
	"strconv"
	"strings"
)

// A Diff is the change between two trees, file by file.
type Diff []FileDiff

// A FileDiff is the change to one file.
type FileDiff struct {
	Path string
	// From is the earlier path of a file that has moved.
	From           string
	Added, Deleted bool
	// Mode is the new mode, in octal, where that has changed.
	Mode string
	// Binary files have no lines.
	Binary bool
	// Nested marks a submodule or another repository within this one, whose files are not part of the diff.
	Nested bool
	// Lines holds the whole file, with what was removed from it, if its text has changed.
	Lines []DiffLine
}

// A DiffLine is one line of a hunk.
type DiffLine struct {
	// Sign is '+', '-', or ' ' for context.
	Sign byte
	// Number is the line's place in the new file, or where it would be. In a deleted file it is the old place.
	Number int
	Text   string
}

// Diff compares two trees or commits. It starts git.
func (r *Repo) Diff(before, after string) (Diff, error) {
	// Without --text, a line in .gitattributes could pass any file off as binary.
	patch, err := r.Run("diff-tree", "-r", "--patch", "--unified=99999999", "--find-renames", "--text", "--no-ext-diff", "--no-textconv",
		"--ignore-submodules=none", "--src-prefix=a/", "--dst-prefix=b/", "--end-of-options", before, after)
	return parseDiff(patch), err
}

func parseDiff(patch string) Diff {
	var diff Diff
	for section := range strings.SplitSeq("\n"+strings.TrimSuffix(patch, "\n"), "\ndiff --git ") {
		if section == "" || section == "\n" {
			continue
		}
		header, hunks, hasHunks := strings.Cut(section, "\n@@")
		file := parseHeader(header)
		if file.Binary = strings.Contains(hunks, "\x00"); hasHunks && !file.Binary {
			file.Lines = parseHunks("@@"+hunks, file.Deleted)
		}
		diff = append(diff, file)
	}
	return diff
}

func parseHeader(header string) FileDiff {
	// Unless the file has moved, the first line holds its name twice.
	names, rest, _ := strings.Cut(header, "\n")
	file := FileDiff{Path: strings.TrimPrefix(unquoted(strings.TrimPrefix(names[len(names)/2:], " ")), "b/")}
	for line := range strings.SplitSeq(rest, "\n") {
		if name, ok := strings.CutPrefix(line, "rename from "); ok {
			file.From = unquoted(name)
		} else if name, ok := strings.CutPrefix(line, "rename to "); ok {
			file.Path = unquoted(name)
		} else if mode, ok := strings.CutPrefix(line, "new mode "); ok {
			file.Mode = mode
		}
		file.Nested = file.Nested || strings.HasSuffix(line, " 160000")
		file.Added = file.Added || strings.HasPrefix(line, "new file ")
		file.Deleted = file.Deleted || strings.HasPrefix(line, "deleted file ")
	}
	return file
}

func unquoted(name string) string {
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return plain
	}
	return name
}

func parseHunks(hunks string, deleted bool) []DiffLine {
	var lines []DiffLine
	number := 1
	for line := range strings.SplitSeq(hunks, "\n") {
		if line == "" {
			line = " " // diff.suppressBlankEmpty
		}
		switch line[0] {
		case '@':
			_, start, _ := strings.Cut(line, "+")
			start, _, _ = strings.Cut(strings.ReplaceAll(start, ",", " "), " ")
			number, _ = strconv.Atoi(start)
			number = max(number, 1)
		case '+', '-', ' ':
			lines = append(lines, DiffLine{line[0], number, strings.TrimSuffix(line[1:], "\r")})
			if line[0] != '-' || deleted {
				number++
			}
		}
	}
	return lines
}

// Size counts the lines that are added or removed. A file without any counts as one.
func (d Diff) Size() int {
	size := 0
	for _, file := range d {
		changed := 0
		for _, line := range file.Lines {
			if line.Sign != ' ' {
				changed++
			}
		}
		size += max(changed, 1)
	}
	return size
}

// Touched returns those of the paths whose files change, come, go or move.
func (d Diff) Touched(paths ...string) []string {
	var touched []string
	for _, path := range paths {
		for _, file := range d {
			if file.Path == path || file.From == path {
				touched = append(touched, path)
				break
			}
		}
	}
	return touched
}
