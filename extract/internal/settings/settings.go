// Package settings reads the numbers of any manifest or config, each with the name that stands before it.
//
// It knows no syntax, so it is wrong about some. That does no harm: a setting only counts once history
// shows that it agreed with a sentence of the same key.
package settings

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xstrings"
)

// A Setting is one value of a file.
type Setting struct {
	// Name is as written, and tells the setting from the others of its file.
	Name  string
	Keys  []Key
	Value string
	intent.Span
	// Needed is set where the value is what the project needs, and not just what one job uses.
	Needed bool
	// Doubtful is set where the name may not be what the value is about. Such a setting can confirm a sentence, and never refutes one.
	Doubtful bool
}

// SameAs reports whether two states of a file have one setting. A Go module's name ends in its major version.
func (s Setting) SameAs(other Setting) bool {
	return s.Name == other.Name || strings.Contains(s.Name, "/") && slices.Equal(s.Keys, other.Keys)
}

// A scanner reads one file.
type scanner struct {
	file  string
	found []Setting
	// subject is the last name that a later "version" can belong to, and project the name that the manifest gives itself.
	subject, project string
	needed           bool
}

// Read returns the settings of a file.
func Read(name, text string) []Setting {
	s := &scanner{file: path.Base(name), needed: isManifest(name)}
	for at, line := range xstrings.Lines(text) {
		if code := strings.TrimSpace(line); !strings.HasPrefix(code, "#") && !strings.HasPrefix(code, "//") {
			code, _, _ = strings.Cut(line, " #")
			s.line(code, at)
		}
	}
	if !s.needed {
		doubtAmbiguous(s.found)
	}
	return s.found
}

// doubtAmbiguous marks the names that have several values in one file, as "timeout" has in a workflow.
// A tool or a port is the same thing everywhere.
func doubtAmbiguous(all []Setting) {
	first, varies := map[string]string{}, map[string]bool{}
	for _, setting := range all {
		if _, known := first[setting.Name]; !known {
			first[setting.Name] = setting.Value
		}
		varies[setting.Name] = varies[setting.Name] || first[setting.Name] != setting.Value
	}
	for i, setting := range all {
		all[i].Doubtful = setting.Doubtful || varies[setting.Name] && !setting.Keys[0].IsTool() && !slices.Contains(setting.Keys, port)
	}
}

var (
	// versionWords hold the version of what was named before them.
	versionWords = []string{"version", "Version", "__version__", "rev", "tag", "ref", "channel", "extras"}
	// subjectWords introduce the name that a later line gives the version of.
	subjectWords = []string{"artifactId", "repo", "repository"}
	addressWords = []string{"module", "repository", "Repository", "url", "homepage", "Homepage", "Source"}
)

func (s *scanner) line(line string, offset int) {
	name, previous := "", ""
	if host, inner, ok := publishedPort(line); ok {
		at := offset + strings.Index(line, host)
		s.found = append(s.found, Setting{Name: "port for " + inner, Keys: []Key{port}, Value: host, Span: intent.Span{Start: at, End: at + len(host)}})
		return
	}
	for start, end := nextWord(line, 0); start < end; start, end = nextWord(line, end) {
		word := line[start:end]
		label, digits := splitValue(word)
		switch {
		case slices.Contains(addressWords, previous) && s.needed && s.address(line, start, offset):
			return
		case digits != "" && !isUpperBound(line[:start]):
			if label != "" {
				name = label
			}
			if name == "-p" && len(digits) >= len("3000") {
				name = "--port"
			}
			at := offset + start + strings.LastIndex(word, digits)
			isNeed := s.needed && previous != "packageManager" // that is a pin
			isAssigned := label != "" || s.needed || s.file == ".tool-versions" || KeyOf(name) == port || isAssignedTo(name, line[:start])
			s.add(Setting{Name: name, Value: digits, Span: intent.Span{Start: at, End: at + len(digits)}, Needed: isNeed, Doubtful: !isAssigned}, previous)
		case digits != "":
		case slices.Contains(subjectWords, previous) && word != "https" && word[0] != '/':
			s.subject, name = word, word
		case previous == "name" && s.project == "":
			s.project, name = word, ""
		case !slices.Contains(versionWords, word) && !strings.HasSuffix(line[:start], "[") && !strings.HasPrefix(line[max(0, start-1):], "</"):
			name = word
		}
		if word != "https" {
			previous = word
		}
	}
}

// address adds the repository that an address names, and reports false where there is none.
func (s *scanner) address(line string, from, offset int) bool {
	start, end := RepositoryIn(line[from:])
	if start == end || s.subject != "" {
		return false
	}
	span := intent.Span{Start: offset + from + start, End: offset + from + end}
	s.found = append(s.found, Setting{Name: "repository", Keys: []Key{Repository}, Value: line[from+start : from+end], Span: span})
	return true
}

// publishedPort reads an item such as "- 5433:5432".
func publishedPort(line string) (host, inner string, ok bool) {
	item, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
	host, inner, _ = strings.Cut(strings.Trim(item, `"'`), ":")
	return host, inner, isItem && len(host) >= len("3000") && inner != "" && strings.Trim(host+inner, "0123456789") == ""
}

// isAssignedTo tells a key, a long flag or a tool before a number from a command or a function, as in "sleep 5" and "rgba(255".
func isAssignedTo(name, before string) bool {
	between := before[strings.LastIndex(before, name)+len(name):]
	return name == "" || strings.HasPrefix(name, "--") || KeyOf(name).IsTool() || strings.ContainsAny(between, ":=") || before == name+between && name == strings.ToUpper(name)
}

func (s *scanner) add(setting Setting, previous string) {
	name, value := setting.Name, setting.Value
	switch key, isPin := fileKeys[s.file]; {
	case isPin && (name == "" || name == "sdk"):
		setting.Name, setting.Keys = s.file, []Key{key}
	case name != "":
		setting.Keys = keysOf(name)
	case s.subject != "":
		setting.Name, setting.Keys = s.subject, keysOf(s.subject)
	case slices.Contains(versionWords, previous) && strings.Count(value, ".") == 2 && s.needed:
		setting.Name, setting.Keys = "version", append(keysOf(s.project), OwnVersion)
	}
	if len(setting.Keys) > 0 {
		s.found = append(s.found, setting)
	}
}

// nextWord returns the bounds of the next run of the characters that names and versions are made of.
func nextWord(line string, from int) (start, end int) {
	for start = from; start < len(line) && !isWordByte(line[start]); {
		start++
	}
	for end = start; end < len(line) && isWordByte(line[end]); {
		end++
	}
	return start, end
}

func isWordByte(c byte) bool {
	return xstrings.IsAlphanumeric(c) || strings.IndexByte("_-./@", c) >= 0
}

// splitValue returns the number that a word starts with, or that follows the name in "pnpm@10.4.0" and "net8.0".
func splitValue(word string) (name, digits string) {
	if at := strings.LastIndexByte(word, '@'); at > 0 {
		name, word = word[:at], word[at+1:]
	} else if rest, ok := strings.CutPrefix(word, "net"); ok && strings.Contains(rest, ".") {
		name, word = "net", rest
	}
	word = strings.TrimPrefix(word, "v")
	rest := strings.TrimLeft(word, "0123456789.")
	digits = strings.TrimRight(word[:len(word)-len(rest)], ".")
	isHash := len(rest) > len("ms") && !strings.Contains(digits, ".") && rest[0] != '-'
	if isHash || strings.HasPrefix(digits, ".") || strings.Count(digits, ".") > 2 || strings.HasPrefix(rest, "_") {
		return "", ""
	}
	return name, digits
}

func isUpperBound(before string) bool {
	return strings.HasSuffix(strings.TrimRight(before, " ="), "<") || strings.HasSuffix(before, "!=")
}

// RepositoryIn returns the bounds of "owner/name" in an address on a forge. They are equal where there is none.
func RepositoryIn(address string) (start, end int) {
	for _, forge := range [...]string{"github.com", "gitlab.com", "codeberg.org"} {
		at := strings.Index(address, forge)
		if at < 0 || strings.HasSuffix(address[:at], ".") {
			continue
		}
		start, end = nextWord(address, min(len(address), at+len(forge)+1))
		if parts := strings.SplitN(address[start:end], "/", 3); len(parts) > 1 && parts[1] != "" {
			return start, start + len(parts[0]) + 1 + len(strings.TrimSuffix(strings.TrimRight(parts[1], "."), ".git"))
		}
	}
	return 0, 0
}
