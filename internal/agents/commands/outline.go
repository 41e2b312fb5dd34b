package commands

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// Gap stands in an outline for one or more arguments.
const Gap = "…"

// subcommandsOf says how many of a program's first operands are subcommands. Those of any other program may be anything.
func subcommandsOf(program string) int {
	const (
		one = " git jj cargo go make just task rake mix pip pip3 conda brew apt apt-get mvn gradle gradlew dotnet composer bundle rails " +
			"flutter dart swift terraform tofu pulumi helm nix nixos-rebuild darwin-rebuild home-manager chezmoi systemctl vercel " +
			"docker-compose ruff biome pre-commit lefthook twins "
		two = " gh glab docker podman kubectl npm pnpm yarn bun deno uv poetry aws gcloud az prisma supabase wrangler "
	)
	switch word := " " + program + " "; {
	case strings.Contains(one, word):
		return 1
	case strings.Contains(two, word):
		return 2
	}
	return 0
}

// gitGroups are git's subcommands that have subcommands of their own.
const gitGroups = " worktree stash remote submodule bisect lfs reflog "

// wordFlags holds the programs whose flags may be a word, or a long bundle, after one dash.
const wordFlags = " find go terraform tofu xcodebuild rm ls cp tar grep rsync "

// Outline returns what may be shown of a command line that can hold a credential: its programs, their subcommands and their flags.
// Every other argument and each flag's value becomes [Gap]. The outline of an outline is the same.
func Outline(line string) string {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(line) > maxLineBytes {
		head := line[:strings.IndexAny(line+"\n", "\"'`\\;&|<>()#\n")]
		return joinWords(append(outlineWords(strings.Fields(head)), Gap))
	}
	var parts []string
	for _, statement := range file.Stmts {
		parts = append(parts, outlineStatement(line, statement))
	}
	return strings.Join(parts, "; ")
}

func outlineStatement(line string, statement *syntax.Stmt) string {
	var words []string
	switch command := statement.Cmd.(type) {
	case *syntax.BinaryCmd:
		words = []string{outlineStatement(line, command.X), command.Op.String(), outlineStatement(line, command.Y)}
	case *syntax.CallExpr:
		words = outlineWords(callWords(line, command))
	default:
		words = []string{Gap}
	}
	if len(statement.Redirs) > 0 {
		words = append(words, Gap)
	}
	return joinWords(words)
}

func joinWords(words []string) string {
	return strings.Join(slices.CompactFunc(words, func(a, b string) bool { return a == Gap && b == Gap }), " ")
}

// outlineWords outlines one simple command, and the command that it starts if it is a wrapper.
func outlineWords(words []string) []string {
	var shown []string
	for len(words) > 0 && isAssignment(words[0]) {
		name, _, _ := strings.Cut(words[0], "=")
		shown, words = append(shown, name+"="+Gap), words[1:]
	}
	if len(words) == 0 {
		return shown
	}
	if !consistsOf(words[0], `-_./~\${}+`) {
		return append(shown, Gap)
	}
	program := path.Base(strings.TrimPrefix(words[0], `\`))
	shown = append(shown, words[0])
	valued, wraps := Wrapper(program)
	open := subcommandsOf(program)
	for i := 1; i < len(words); i++ {
		switch word := words[i]; {
		case word == Gap, len(word) <= len("../") && strings.Trim(word, "./*~-") == "":
			shown, open = append(shown, word), 0
		case word[0] == '-':
			// What follows a flag may be its value.
			shown, open = append(shown, outlineFlag(program, word)), 0
		case wraps && !slices.Contains(valued, words[i-1]) && !unicode.IsDigit(rune(word[0])):
			return append(shown, outlineWords(words[i:])...)
		case program == "alias" && isAssignment(word):
			shown = append(shown, word[:strings.Index(word, "=")+1]+Gap)
		case open > 0 && isSubcommand(word):
			shown = append(shown, word)
			if program != "git" || i > 1 || !strings.Contains(gitGroups, " "+word+" ") {
				open--
			}
		default:
			shown, open = append(shown, Gap), 0
		}
	}
	return shown
}

// outlineFlag drops a flag's value, also one that is joined to a single letter, as in "-pSECRET".
func outlineFlag(program, flag string) string {
	const longestBundle = len("-fdx")
	name, _, valued := strings.Cut(flag, "=")
	long := strings.HasPrefix(name, "--")
	isWord := len(name) <= longestBundle && consistsOf(name, "-") || strings.Contains(wordFlags, " "+program+" ") && !strings.ContainsAny(name, "0123456789")
	switch {
	case long && !isSubcommand(name[len("--"):]):
		return Gap
	case !long && (!isWord || !consistsOf(name, "-")):
		return string([]rune(flag)[:len("-p")]) + Gap
	case valued:
		return name + "=" + Gap
	}
	return name
}

func isSubcommand(word string) bool {
	const longest, mostDigits = 32, 1 // as in "s3" and "test:e2e"
	digits := len(word) - len(strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, word))
	return word != "" && len(word) <= longest && digits <= mostDigits && word == strings.ToLower(word) && consistsOf(word, "-:")
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// consistsOf reports whether a word has only letters, digits and the given marks.
func consistsOf(word, marks string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(marks, r) })
}

// Quoted returns the pieces of code in a text that may be command lines with arguments.
func Quoted(text string) []string {
	var lines []string
	for i, piece := range strings.Split(strings.ReplaceAll(text, "```", "`"), "`") {
		for line := range strings.Lines(piece) {
			if words := strings.Fields(line); i%2 == 1 && len(words) > 1 && !strings.HasSuffix(words[0], ":") {
				lines = append(lines, strings.TrimSpace(line))
			}
		}
	}
	return lines
}

// OutlineQuoted returns prose with the outline in place of each command line that it quotes.
func OutlineQuoted(text string) string {
	for _, line := range Quoted(text) {
		text = strings.Replace(text, line, Outline(line), 1)
	}
	return text
}

// fingerprint is too short to confirm a guess at an argument, and long enough to tell a project's commands apart.
const fingerprint = len(" #0000")

// KeyName names a command line in a key, and so in the baseline, without its free arguments. The name of a name is the same.
func KeyName(line string) string {
	outline := Outline(line)
	head := line[:max(0, len(line)-fingerprint)]
	isName := strings.HasPrefix(line[len(head):], " #") && strings.Contains(head, Gap) && Outline(head) == head
	if outline == line || isName {
		return line
	}
	return fmt.Sprintf("%s #%.2x", outline, sha256.Sum256([]byte(line)))
}
