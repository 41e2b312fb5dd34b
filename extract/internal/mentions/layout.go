package mentions

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"twins/internal/support/xstrings"
)

// branches are the characters that draw a tree, and the bullets of one that is only indented.
const branches = " \t\u00a0│├└─┬┌┣┗┃━╰|`+\\-*📁📂📄"

// layout reads a block as a drawn tree of folders, and reports false if it is none.
func (r *reader) layout(lines []Word) bool {
	if !isLayout(lines) {
		return false
	}
	type folder struct {
		column int
		path   string
	}
	above := []folder{{column: -1}}
	top := columnOf(lines[0])
	hasTop := strings.Trim(strings.Fields(lines[0].Text)[0], "./") != "" && !slices.ContainsFunc(lines[1:], func(line Word) bool { return columnOf(line) <= top })
	for _, line := range lines {
		entry, column := line.trim(branches, ""), columnOf(line)
		if end := strings.IndexAny(entry.Text, " \t,"); end >= 0 {
			entry = entry.slice(0, end)
		}
		if entry.Text == "" || entry.Text[0] == '#' {
			continue
		}
		for above[len(above)-1].column >= column {
			above = above[:len(above)-1]
		}
		target := path.Join(above[len(above)-1].path, strings.TrimPrefix(entry.Text, "/"))
		above = append(above, folder{column, target})
		paths := len(r.Paths)
		if !strings.ContainsAny(target, "*{<$~…") && !strings.Contains(target, "...") && strings.Trim(entry.Text, "./") != "" {
			r.Paths = append(r.Paths, Path{Word: entry, Form: Drawn, Target: target, IsSubject: true, Top: hasTop})
		}
		r.counts(line.from(entry.End-line.Start), r.Paths[paths:])
	}
	return true
}

func columnOf(line Word) int {
	return utf8.RuneCountInString(line.Text[:line.trim(branches, "").Start-line.Start])
}

// isLayout reports whether lines draw branches, or several of them start with a folder, and one at least names a file or a folder.
func isLayout(lines []Word) bool {
	folders := 0
	for _, line := range lines {
		if first, _, _ := strings.Cut(line.trim(branches, "").Text, " "); strings.HasSuffix(first, "/") {
			folders++
		}
	}
	isDrawn := slices.ContainsFunc(lines, func(line Word) bool { return xstrings.Mentions(line.Text, "├", "└", "┣", "┗", "|--") })
	return folders > 1 || folders == 1 && isDrawn
}

// isBoxed recognises a line of a diagram.
func isBoxed(line Word) bool { return strings.ContainsAny(line.Text, "┐┘") }

// drawnLines counts the first lines that make a tree which stands in no fence: its top folder, and the branches below that.
func drawnLines(lines []Word) int {
	isBranch := func(line Word) bool { return strings.IndexAny(strings.TrimLeft(line.Text, " \t"), "├└│") == 0 }
	if len(lines) < 2 || !isBranch(lines[1]) {
		return 0
	}
	if top := strings.Fields(lines[0].Text); len(top) == 0 || !strings.HasSuffix(top[0], "/") {
		return 0
	}
	count := 2
	for count < len(lines) && isBranch(lines[count]) {
		count++
	}
	return count
}
