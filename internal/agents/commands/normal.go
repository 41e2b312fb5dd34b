package commands

import (
	"path"
	"slices"
	"strings"

	"twins/internal/support/xslices"
)

// A Command is one simple command without what does not change its effect: wrappers such as sudo,
// the program's folder, git's own options, and the spelling and order of flags.
type Command struct {
	program         string
	operands, flags []string
}

// wrappers holds the programs that only start another one, with their flags that take a value.
var wrappers = [][2]string{
	{"sudo", "-u -g"}, {"doas", "-u"}, {"env", "-u -C"}, {"command", ""}, {"builtin", ""}, {"exec", ""}, {"noglob", ""},
	{"time", ""}, {"nohup", ""}, {"nice", "-n"}, {"timeout", "-k -s"}, {"stdbuf", ""}, {"xargs", "-n -I -P -L -d -s -a"},
}

// Wrapper reports whether a program only starts another one, and returns its flags that take a value.
func Wrapper(program string) (valued []string, ok bool) {
	at := slices.IndexFunc(wrappers, func(w [2]string) bool { return w[0] == program })
	if at < 0 {
		return nil, false
	}
	return strings.Fields(wrappers[at][1]), true
}

// longFlags gives the long form of a short flag, by program or by program and subcommand.
var longFlags = [][3]string{
	{"rm", "-r", "--recursive"}, {"rm", "-R", "--recursive"}, {"rm", "-f", "--force"},
	{"git push", "-f", "--force"}, {"git push", "-d", "--delete"}, {"git push", "-u", "--set-upstream"},
	{"git commit", "-n", "--no-verify"}, {"git commit", "-a", "--all"}, {"git commit", "-m", "--message"},
	{"git clean", "-f", "--force"}, {"git clean", "-n", "--dry-run"}, {"git add", "-A", "--all"}, {"git add", "-f", "--force"},
	{"git checkout", "-f", "--force"}, {"git worktree", "-f", "--force"}, {"git rebase", "-i", "--interactive"},
	{"npm", "-g", "--global"}, {"sed", "-i", "--in-place"}, {"chmod", "-R", "--recursive"},
}

// NewCommand normalises the words of a simple command.
func NewCommand(words ...string) Command {
	words = unwrap(words)
	if len(words) == 0 {
		return Command{}
	}
	c := Command{program: path.Base(strings.TrimPrefix(words[0], `\`))}
	for i := 1; i < len(words); i++ {
		switch word := words[i]; {
		case c.program == "git" && len(c.operands) == 0 && strings.HasPrefix(word, "-"):
			if word == "-C" || word == "-c" {
				i++
			}
		case len(word) > 1 && word[0] == '-' && word != "--":
			c.addFlag(word)
		case word[:min(1, len(word))] == "+" && c.Name() == "git push":
			c.flags, c.operands = append(c.flags, "--force"), append(c.operands, word[1:])
		default:
			c.operands = append(c.operands, word)
		}
	}
	c.flags = xslices.Set(c.flags)
	return c
}

// unwrap drops leading assignments and wrappers. A wrapper that stands alone is the command.
func unwrap(words []string) []string {
	for len(words) > 1 {
		if strings.Contains(words[0], "=") {
			words = words[1:]
			continue
		}
		valued, ok := Wrapper(path.Base(words[0]))
		if !ok {
			break
		}
		rest := words[1:]
		for len(rest) > 0 && strings.IndexAny(rest[0], "-0123456789") == 0 {
			if len(rest) > 1 && slices.Contains(valued, rest[0]) {
				rest = rest[1:]
			}
			rest = rest[1:]
		}
		if len(rest) == 0 {
			break
		}
		words = rest
	}
	return words
}

func (c *Command) addFlag(word string) {
	bundles := slices.Contains([]string{"rm", "git", "cp", "ls", "grep", "sed", "chmod", "npm"}, c.program)
	if strings.HasPrefix(word, "--") || !bundles {
		c.flags = append(c.flags, word)
		return
	}
	for _, letter := range word[1:] {
		flag := "-" + string(letter)
		for _, long := range longFlags {
			if long[1] == flag && (long[0] == c.program || long[0] == c.Name()) {
				flag = long[2]
			}
		}
		c.flags = append(c.flags, flag)
	}
}

// Program returns the name of the program, which is empty for an empty command.
func (c Command) Program() string { return c.program }

// Name returns the program and its first operand, which for many programs is a subcommand.
func (c Command) Name() string {
	return strings.Join(append([]string{c.program}, c.operands[:min(1, len(c.operands))]...), " ")
}

// Covers reports whether other is this command, perhaps with more flags and operands.
func (c Command) Covers(other Command) bool {
	lacks := func(flag string) bool { return !slices.Contains(other.flags, flag) }
	return c.program != "" && c.program == other.program && !slices.ContainsFunc(c.flags, lacks) &&
		len(c.operands) <= len(other.operands) && slices.Equal(c.operands, other.operands[:len(c.operands)])
}

func (c Command) String() string {
	return strings.Join(slices.Concat([]string{c.program}, c.operands, c.flags), " ")
}
