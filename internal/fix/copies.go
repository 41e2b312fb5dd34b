package fix

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/tool/toolchain"
)

// A Version is the number of a runtime or a tool.
type Version struct {
	Topic  intent.Topic
	Facet  intent.Facet
	Number string
}

// A Copy is a line that has a replaced version beside the name of its runtime or tool.
type Copy struct {
	Place           intent.Place
	Subject, Number string
}

// copiesOf searches all tracked files, since the readers do not know every place where a version is written.
func copiesOf(files *source.Files, version Version) []Copy {
	tool := toolchain.OfRule(version.Topic, version.Facet)
	if tool == nil {
		return nil
	}
	names := strings.Join(append([]string{tool.Name}, tool.Aliases...), "|")
	named := regexp.MustCompile(`(?i)(?:^|[^a-z])(?:` + strings.ReplaceAll(names, ".", `\.`) + `)(?:\.?js)?(?:[-_ ]?version|[-_ ]?use|[-_ ]?install)?[^a-z0-9\n]{0,8}v?` +
		regexp.QuoteMeta(version.Number) + `(?:\D|$)`)
	var copies []Copy
	for _, name := range files.Git().FilesWith(version.Number) {
		text, _ := files.Read(name)
		if isRecord(name) || isGenerated(text) {
			continue
		}
		for i, line := range strings.Split(text, "\n") {
			if strings.Contains(line, version.Number) && named.MatchString(line) {
				copies = append(copies, Copy{intent.Place{Path: name, Line: i + 1, EndLine: i + 1}, tool.Name, version.Number})
			}
		}
	}
	return copies
}

// isRecord reports whether a file tells of the past or of other people's packages, where old versions belong.
func isRecord(name string) bool {
	base := strings.ToLower(path.Base(name))
	return slices.ContainsFunc([]string{"lock", "changelog", "history", "shrinkwrap", ".sum"}, func(word string) bool { return strings.Contains(base, word) })
}

// memoizedCopies searches once for each version.
func memoizedCopies(files *source.Files) func(Version) []Copy {
	known := map[Version][]Copy{}
	return func(version Version) []Copy {
		if _, ok := known[version]; !ok {
			known[version] = copiesOf(files, version)
		}
		return known[version]
	}
}
