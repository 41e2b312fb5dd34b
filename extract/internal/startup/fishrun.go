package startup

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/shell"
)

func (s *fishSession) expand(words []string) []string {
	expanded := make([]string, len(words))
	for i, word := range words {
		parts := strings.Split(word, varMark)
		for n := 1; n < len(parts); n += 2 {
			value, known := s.vars[parts[n]]
			if parts[n] = value; !known || len(value) > maxFishWord {
				parts[n] = shell.Hole
			}
		}
		expanded[i] = strings.Join(parts, "")
	}
	return expanded
}

func (s *fishSession) globbed(words []string) []string {
	var all []string
	for _, word := range words {
		if !strings.Contains(word, starMark) || !source.InHome(word) {
			all = append(all, word)
			continue
		}
		for _, name := range s.files.List(path.Dir(word)) {
			if source.Matches(strings.ReplaceAll(word, starMark, "*"), name) {
				all = append(all, name)
			}
		}
	}
	s.fuel -= len(all)
	return all
}

func (s *fishSession) run(words []string, place intent.Place, branches []shell.Branch) {
	flags, args := splitFlags(words[1:])
	has := func(short, long string) bool { return slices.Contains(flags, short) || slices.Contains(flags, long) }
	if len(args) == 0 {
		return
	}
	switch words[0] {
	case "source", ".":
		s.source(path.Clean(args[0]), branches)
	case "set":
		if s.vars[args[0]] = shell.Hole; len(args) == 2 && len(branches) == 0 && !has("-a", "--append") {
			s.vars[args[0]] = args[1]
		}
	case "alias":
		args = slices.Concat(strings.SplitN(args[0], "=", 2), args[1:])
		s.define(facts.PlainAlias, args[0], strings.Join(args[1:], " "), place, branches)
	case "abbr":
		if has("-e", "--erase") {
			s.remove(facts.Abbreviation, args, place, branches)
		} else if len(args) > 1 && !slices.ContainsFunc(flags, changesAbbreviation) {
			s.define(facts.Abbreviation, args[0], strings.Join(args[1:], " "), place, branches)
		}
	case "functions":
		// A function is copied in order to be wrapped, so its first definition is not lost.
		if has("-e", "--erase") || has("-c", "--copy") {
			s.remove(facts.ShellFunction, args, place, branches)
		}
	}
}

// changesAbbreviation reports whether a flag of abbr does more than add a plain abbreviation.
func changesAbbreviation(flag string) bool {
	return !slices.Contains([]string{"-a", "--add", "-g", "--global", "-U", "--universal", "-ag"}, flag)
}

func splitFlags(words []string) (flags, rest []string) {
	for i, word := range words {
		if word == "--" {
			return words[:i], words[i+1:]
		}
		if !strings.HasPrefix(word, "-") {
			return words[:i], words[i:]
		}
	}
	return words, nil
}

func (s *fishSession) define(kind facts.AliasKind, name, body string, place intent.Place, branches []shell.Branch) {
	if shell.Text(name).Known() {
		s.definitions = append(s.definitions, definition{kind: kind, Definition: shell.Definition{
			Name: name, Body: shell.Text(strings.ReplaceAll(body, starMark, "*")), Place: place, Context: shell.Context{Branches: branches},
		}})
	}
}

func (s *fishSession) remove(kind facts.AliasKind, names []string, place intent.Place, branches []shell.Branch) {
	for _, name := range names {
		s.definitions = append(s.definitions, definition{kind: kind, removes: true, Definition: shell.Definition{
			Name: name, Place: place, Context: shell.Context{Branches: branches},
		}})
	}
}
