package mentions

import (
	"path"
	"slices"
	"strings"

	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
)

// A Part may be something within a file that its line names, as in `the "Testing" section of CLAUDE.md` and "`parse()` in `cli.py`".
type Part struct {
	Word
	// IsTitle is set for the title of a section. Any other part is an identifier.
	IsTitle bool
	// Files are those that the line names.
	Files []Path
}

// setOff matches a capitalised phrase in quotation marks or after a section sign. One in bold is mostly a label.
var setOff = xstrings.LazyRegexp(`["“](\p{Lu}[^"”]+)["”]|§ ?(\p{Lu}[\pL -]*\pL)`)

// parts takes a line with the paths and the names that were found on it.
func (r *reader) parts(line Word, paths []Path, names []Word) {
	files := xslices.Filter(paths, func(p Path) bool { return path.Ext(p.Target) != "" && p.Form != Argument && p.Form != Started })
	if len(files) == 0 {
		return
	}
	for _, name := range names {
		if !slices.ContainsFunc(files, func(file Path) bool { return file.Start <= name.Start && name.Start < file.End }) {
			r.Parts = append(r.Parts, Part{Word: name, Files: files})
		}
	}
	// A link to an anchor has its own check.
	pages := xslices.Filter(files, func(p Path) bool { return path.Ext(p.Target) == ".md" && p.Anchor.Text == "" })
	if len(pages) == 0 || !strings.ContainsAny(line.Text, `"“§`) {
		return
	}
	for _, match := range setOff().FindAllStringSubmatchIndex(line.Text, -1) {
		for groups := match[2:]; len(groups) > 0; groups = groups[2:] {
			if groups[0] >= 0 {
				r.Parts = append(r.Parts, Part{Word: line.slice(groups[0], groups[1]).trim("", ".,"), IsTitle: true, Files: pages})
			}
		}
	}
}
