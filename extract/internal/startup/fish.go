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

const (
	fishDir = "~/.config/fish"

	maxFishCommands = 100_000
	maxFishDepth    = 64
	maxFishWord     = 4096
)

// readFish reads the files from the weakest to the strongest: fish only loads
// one from functions/ for a name that nothing else has defined.
func readFish(files *source.Files, selected []string, out *facts.Set) {
	if len(selected) == 0 {
		return
	}
	s := &fishSession{
		files: files, fuel: maxFishCommands,
		vars: map[string]string{"HOME": "~", "XDG_CONFIG_HOME": "~/.config", "__fish_config_dir": fishDir},
	}
	managed := files.Exists(fishDir+"/fish_plugins") || files.Exists(fishDir+"/functions/fisher.fish")
	for _, pattern := range []string{"/functions/*.fish", "/conf.d/*.fish", "/config.fish"} {
		for _, name := range files.Select(fishDir + pattern) {
			before := len(s.definitions)
			s.source(name, nil)
			added := s.definitions[before:]
			if strings.HasPrefix(pattern, "/functions") {
				// Whatever else such a file defines only exists once its own function has been called.
				added = slices.DeleteFunc(added, func(d definition) bool { return d.Name+".fish" != path.Base(name) })
				s.definitions = s.definitions[:before+len(added)]
			}
			for i := range added {
				added[i].plugin = managed && pattern != "/config.fish"
			}
		}
	}
	report(facts.Fish, out, nil, s.definitions)
}

type fishSession struct {
	files       *source.Files
	vars        map[string]string
	definitions []definition
	active      []string
	fuel, depth int
	choices     int
}

func (s *fishSession) source(name string, branches []shell.Branch) {
	if slices.Contains(s.active, name) || !source.InHome(name) {
		return
	}
	if file, ok := s.files.Open(name); ok {
		s.active = append(s.active, name)
		s.walk(file, fishCommands(file.Text), branches)
		s.active = s.active[:len(s.active)-1]
	}
}

func (s *fishSession) branch(outer []shell.Branch) []shell.Branch {
	s.choices++
	return append(slices.Clip(outer), shell.Branch{Choice: s.choices})
}

// plain returns a command without a leading "and", "or" or "not", and whether it depends on the one before.
func (c fishCommand) plain() (words []string, conditional bool) {
	words, conditional = c.words, c.chained
	for len(words) > 1 && slices.Contains([]string{"and", "or", "not", "builtin"}, words[0]) {
		words, conditional = words[1:], conditional || words[0] == "and" || words[0] == "or"
	}
	return words, conditional
}

// blockEnd returns the index of the "end" that closes the block which commands start with, or 0 if they start with none.
func blockEnd(commands []fishCommand) int {
	depth := 0
	for i, command := range commands {
		words, _ := command.plain()
		if len(words) > 1 && words[len(words)-1] == "begin" && slices.Contains([]string{"if", "while"}, words[0]) {
			depth++
		}
		switch words[0] {
		case "if", "switch", "while", "for", "begin", "function":
			depth++
		case "end":
			depth--
		}
		if depth <= 0 {
			return i
		}
	}
	return len(commands) - 1
}

func (s *fishSession) walk(file *source.File, commands []fishCommand, branches []shell.Branch) {
	s.depth++
	defer func() { s.depth-- }()
	sure := false
	for len(commands) > 0 {
		if s.fuel <= 0 || s.depth >= maxFishDepth {
			s.files.CutShort(file.Path, "runs too long or nests too deeply")
			return
		}
		statement := commands[:blockEnd(commands)+1]
		commands, s.fuel = commands[len(statement):], s.fuel-len(statement)
		words, conditional := statement[0].plain()
		inner := branches
		if conditional && !sure {
			inner = s.branch(branches)
		}
		place := file.Place(intent.Span{Start: statement[0].Start, End: statement[len(statement)-1].End})
		words = s.expand(words)
		if len(statement) == 1 {
			s.run(words, place, inner)
		} else {
			s.walkBlock(file, words, statement[1:len(statement)-1], place, inner)
		}
		if sure = s.holds(words); words[0] != "function" && slices.ContainsFunc(statement, fishCommand.leaves) {
			branches = s.branch(branches)
		}
	}
}

func (c fishCommand) leaves() bool {
	words, _ := c.plain()
	return words[0] == "exit" || words[0] == "return"
}

// holds reports whether a condition is true in every interactive shell of this user.
func (s *fishSession) holds(words []string) bool {
	if len(words) >= 3 && (words[0] == "test" || words[0] == "[") && slices.Contains([]string{"-e", "-f", "-r", "-d"}, words[1]) {
		return len(words) <= 4 && source.InHome(words[2]) && s.files.Exists(words[2])
	}
	return len(words) == 2 && words[0] == "status" && (strings.HasSuffix(words[1], "is-interactive") || words[1] == "-i")
}

func (s *fishSession) walkBlock(file *source.File, head []string, body []fishCommand, place intent.Place, branches []shell.Branch) {
	switch {
	case head[0] == "function" && len(head) > 1:
		text := ""
		if len(body) > 0 {
			text = file.Text[body[0].Start:body[len(body)-1].End]
		}
		s.define(facts.ShellFunction, head[1], text, place, branches)
	case head[0] == "begin":
		s.walk(file, body, branches)
	case head[0] == "for" && len(head) > 2:
		for _, item := range s.globbed(head[3:]) {
			s.vars[head[1]] = item
			s.walk(file, body, branches)
		}
	case head[0] == "if" && s.holds(head[1:]) && (len(body) == 0 || !body[0].isConditional()):
		s.walk(file, arms(body)[0], branches)
	default:
		for _, arm := range arms(body) {
			s.walk(file, arm, s.branch(branches))
		}
	}
}

func (c fishCommand) isConditional() bool {
	_, conditional := c.plain()
	return conditional
}

// arms splits the body of a block at each "else" and "case".
func arms(body []fishCommand) [][]fishCommand {
	var all [][]fishCommand
	start := 0
	for i := 0; i < len(body); i += blockEnd(body[i:]) + 1 {
		if word := body[i].words[0]; word == "else" || word == "case" {
			all, start = append(all, body[start:i]), i+1
		}
	}
	return append(all, body[start:])
}
