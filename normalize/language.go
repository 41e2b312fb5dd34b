package normalize

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"twins/internal/support/xslices"
)

// A Language names a programming or markup language in lower case, such as "python".
type Language string

// The languages that tools are tied to. [LanguageOf] knows more.
const (
	Go         Language = "go"
	JavaScript Language = "javascript"
	Python     Language = "python"
	Rust       Language = "rust"
	TypeScript Language = "typescript"
	Vue        Language = "vue"
	YAML       Language = "yaml"
)

type languageEntry struct {
	language Language
	// files holds extensions with their dot, and whole file names in lower case.
	files string
	// toolsOf is the language whose tools also serve this one.
	toolsOf Language
	data    bool
}

var languageTable = []languageEntry{
	{language: JavaScript, files: ".js .jsx .mjs .cjs"},
	{language: TypeScript, files: ".ts .tsx .mts .cts", toolsOf: JavaScript},
	{language: Vue, files: ".vue", toolsOf: JavaScript},
	{language: "svelte", files: ".svelte", toolsOf: JavaScript},
	{language: "astro", files: ".astro", toolsOf: JavaScript},
	{language: Python, files: ".py .pyi"},
	{language: Go, files: ".go"},
	{language: Rust, files: ".rs"},
	{language: "c", files: ".c .h"},
	{language: "c++", files: ".cc .cpp .cxx .hh .hpp .hxx .cu", toolsOf: "c"},
	{language: "objective-c", files: ".m .mm", toolsOf: "c"},
	{language: "c#", files: ".cs"},
	{language: "f#", files: ".fs .fsx"},
	{language: "java", files: ".java"},
	{language: "kotlin", files: ".kt .kts"},
	{language: "scala", files: ".scala"},
	{language: "groovy", files: ".groovy .gradle"},
	{language: "clojure", files: ".clj .cljs .cljc"},
	{language: "swift", files: ".swift"},
	{language: "dart", files: ".dart"},
	{language: "ruby", files: ".rb .rake"},
	{language: "php", files: ".php"},
	{language: "perl", files: ".pl .pm"},
	{language: "lua", files: ".lua .luau"},
	{language: "elixir", files: ".ex .exs"},
	{language: "erlang", files: ".erl"},
	{language: "haskell", files: ".hs"},
	{language: "ocaml", files: ".ml .mli"},
	{language: "julia", files: ".jl"},
	{language: "r", files: ".r"},
	{language: "zig", files: ".zig"},
	{language: "nix", files: ".nix"},
	{language: "solidity", files: ".sol"},
	{language: "gdscript", files: ".gd"},
	{language: "terraform", files: ".tf .hcl"},
	{language: "shell", files: ".sh .bash .zsh"},
	{language: "powershell", files: ".ps1 .psm1"},
	{language: "sql", files: ".sql", data: true},
	{language: "css", files: ".css .scss .sass .less", data: true},
	{language: "html", files: ".html .htm", data: true},
	{language: "xml", files: ".xml", data: true},
	{language: "json", files: ".json .jsonc .json5", data: true},
	{language: YAML, files: ".yml .yaml", data: true},
	{language: "toml", files: ".toml", data: true},
	{language: "markdown", files: ".md .mdx", data: true},
	{language: "restructuredtext", files: ".rst", data: true},
	{language: "protobuf", files: ".proto", data: true},
	{language: "graphql", files: ".graphql .gql", data: true},
	{language: "makefile", files: ".mk makefile gnumakefile", data: true},
	{language: "cmake", files: ".cmake cmakelists.txt", data: true},
	{language: "dockerfile", files: "dockerfile containerfile", data: true},
}

type languageIndex struct {
	byFile  map[string]Language
	entries map[Language]languageEntry
}

var languages = sync.OnceValue(func() languageIndex {
	index := languageIndex{map[string]Language{}, map[Language]languageEntry{}}
	for _, entry := range languageTable {
		index.entries[entry.language] = entry
		for file := range strings.FieldsSeq(entry.files) {
			index.byFile[file] = entry.language
		}
	}
	return index
})

// LanguageOf returns the language of the file at path, or "" where its name does not tell.
func LanguageOf(path string) Language {
	name := path[strings.LastIndexByte(path, '/')+1:]
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 && name[dot:] != ".txt" {
		name = name[dot:]
	}
	return languages().byFile[strings.ToLower(name)]
}

// Languages returns all that [LanguageOf] knows.
func Languages() []Language {
	return xslices.Map(languageTable, func(entry languageEntry) Language { return entry.language })
}

// Extension returns how the names of the language's files most often end.
func (l Language) Extension() string {
	first, _, _ := strings.Cut(languages().entries[l].files, " ")
	return first
}

// IsCode tells a programming language from one for data or markup, which a rule about "the code"
// does not mean.
func (l Language) IsCode() bool {
	entry, known := languages().entries[l]
	return known && !entry.data
}

// Related returns l and the languages that share its tools and habits, such as JavaScript and TypeScript. The first stands for them all.
func (l Language) Related() []Language {
	head := cmp.Or(languages().entries[l].toolsOf, l)
	members := []Language{head}
	for _, entry := range languageTable {
		if entry.toolsOf == head {
			members = append(members, entry.language)
		}
	}
	return slices.Clip(members)
}
