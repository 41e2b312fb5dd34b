package lexicon

import (
	"strings"
	"sync"

	"twins/normalize"
)

var languagesByName = sync.OnceValue(func() map[string]normalize.Language {
	otherNames := map[normalize.Language]string{
		normalize.JavaScript: "js jsx ecmascript",
		normalize.TypeScript: "ts tsx",
		normalize.Python:     "py python3",
		normalize.Go:         "golang",
		"c++":                "cpp cuda",
		"objective-c":        "objc",
		"c#":                 "csharp",
		"f#":                 "fsharp",
		"groovy":             "gradle",
		"dart":               "flutter",
		"lua":                "luau",
		"terraform":          "hcl",
		"shell":              "bash zsh sh",
		"css":                "scss sass",
		"json":               "jsonc json5",
		normalize.YAML:       "yml",
		"markdown":           "md mdx",
		"restructuredtext":   "rst",
		"protobuf":           "proto",
		"makefile":           "makefiles",
		"dockerfile":         "dockerfiles",
	}
	byName := map[string]normalize.Language{}
	for _, language := range normalize.Languages() {
		byName[string(language)] = language
		for name := range strings.FieldsSeq(otherNames[language]) {
			byName[name] = language
		}
	}
	return byName
})

// LanguageNamed returns the programming or markup language that a word names, in any case. Some names,
// such as "Go" and "C", are ordinary words too; the caller must rule that out.
func LanguageNamed(word string) (normalize.Language, bool) {
	language, ok := languagesByName()[strings.ToLower(word)]
	return language, ok
}
