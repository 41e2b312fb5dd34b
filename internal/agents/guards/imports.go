package guards

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"twins/internal/agents/commands"
	"twins/internal/source"
	"twins/internal/support/xslices"
)

// maxImports bounds the files that are searched for one guard.
const maxImports = 64

// importedKinds are the endings of the files from which a guard may take its tests: code, and tables of patterns.
var importedKinds = []string{
	".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".ps1", ".awk", ".jq", ".json", ".yaml", ".yml", ".toml", ".txt", ".conf",
}

// Concerns implements [commands.Guard].
func (g *Guard) Concerns(program string) bool {
	for word := range g.reach() {
		if line, ok := commands.Named(word); word == program || ok && commands.Normal(line).Program() == program {
			return true
		}
	}
	return false
}

// Files returns the guard's scripts and the files which they name, in any language's way of naming one.
func (g *Guard) Files() []string {
	var names []string
	for _, script := range g.hook.Scripts {
		names = append(names, script.Path)
	}
	for i := 0; i < len(names) && i < maxImports; i++ {
		for _, name := range g.namedIn(names[i], g.smallText(names[i])) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (g *Guard) smallText(name string) string {
	if info, _ := g.files.Stat(name); info.Size > maxScriptBytes {
		return ""
	}
	text := g.files.Text(name)
	return text
}

func (g *Guard) withImports() string {
	return strings.Join(append(xslices.Map(g.Files(), g.smallText), g.text, g.hook.Prompt), "\n")
}

// namedIn returns the files that a script names by a path from the top, or by their stem where they lie beside or below it.
func (g *Guard) namedIn(script, text string) []string {
	if slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".txt", ".conf"}, path.Ext(script)) {
		return nil
	}
	var names []string
	folders := []string{source.Dir(script)}
	stems := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./~", r)
	}) {
		for stem := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '/' || r == '.' }) {
			stems[stem] = true
		}
		if _, rest, nested := strings.Cut(word, "/"); nested { // the first part may be a variable
			names = append(names, path.Clean(word), path.Clean(rest), source.Join(folders[0], word), source.Join(folders[0], rest))
			if strings.HasPrefix(word, "../") {
				folders = append(folders, source.Dir(source.Join(folders[0], word)))
			}
		}
	}
	for i := 0; i < len(folders) && i < maxImports; i++ {
		for _, name := range g.files.List(folders[i]) {
			stem := source.Stem(name)
			switch {
			case !stems[stem] && (i == 0 || stem != "__init__" && stem != "index"):
			case path.Ext(name) == "" && !source.Installed(name+"/"):
				folders = append(folders, name)
			default:
				names = append(names, name)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return !slices.Contains(importedKinds, path.Ext(name)) || name == g.hook.Settings.Path || !g.files.Exists(name)
	})
}
