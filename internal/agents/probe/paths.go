package probe

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twins/internal/agents/guards"
	"twins/internal/facts"
	"twins/internal/git"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
)

// absolutePath finds a path from the root, with the character before it. One that follows a variable is relative.
// It ends at a blank, so a path that has one is found by its start.
var absolutePath = xstrings.LazyRegexp("(?:^|[^\\w.})~])/[^\\s\"'`;:,&|()<>{}]*")

// A move leads from one spelling of a folder of the user's to its scratch copy.
type move struct{ from, folder, to string }

// moves has the deepest folder first, since a repository may lie in the home directory.
func (s *site) moves() []move {
	repo := s.files.Git()
	spelt, _ := os.UserHomeDir() // it may lead through a link
	moves := []move{
		{shell.Home, repo.Home, s.home}, {repo.Home, repo.Home, s.home}, {spelt, spelt, s.home},
		{shell.Root, repo.Top, s.repo}, {repo.Top, repo.Top, s.repo},
	}
	slices.SortStableFunc(moves, func(a, b move) int { return len(b.from) - len(a.from) })
	return slices.DeleteFunc(moves, func(m move) bool { return len(m.from) <= 1 })
}

// inside makes the absolute paths in a text lead to the scratch copy. Those of installed programs stay.
func (s *site) inside(text string) string {
	moves := s.moves()
	var moved strings.Builder
	done := 0
	for _, match := range absolutePath().FindAllStringIndex(text, -1) {
		start := match[0] + strings.IndexByte(text[match[0]:], '/')
		at := slices.IndexFunc(moves, func(m move) bool { return startsWithPath(text[start:], m.from) })
		if at < 0 || start < done {
			continue
		}
		end, to := start+len(moves[at].from), moves[at].to
		if strings.HasPrefix(text[end:], "/") && moves[at].isInstalled(absolutePath().FindString(text[end:])) {
			to = moves[at].folder
		}
		moved.WriteString(text[done:start] + to)
		done = end
	}
	return moved.String() + text[done:]
}

func startsWithPath(text, folder string) bool {
	rest, found := strings.CutPrefix(text, folder)
	return found && (rest == "" || strings.ContainsAny(rest[:1], "/ \t\r\n\"'`;:,&|()<>{}"))
}

// isInstalled reports whether the rest of a path names a program that the scratch copy lacks, such as an interpreter.
func (m move) isInstalled(rest string) bool {
	_, absent := os.Stat(m.to + rest)
	info, err := os.Stat(m.folder + rest)
	return absent != nil && err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

// redirect moves the paths that the hooks' scripts spell out in full, such as that of a log.
func (s *site) redirect(hooks []*facts.AgentHook) error {
	var copies []string
	for _, hook := range hooks {
		for _, name := range guards.New(s.files, hook).Files() {
			// A link to an installed program leads out of the copy.
			file, _ := filepath.EvalSymlinks(s.path(name))
			if _, isCopy := git.Within(s.top, file); isCopy {
				copies = append(copies, file)
			}
		}
	}
	for _, file := range xslices.Set(copies) {
		text, err := os.ReadFile(file)
		if err != nil || slices.Contains(text, 0) { // a folder, or a compiled program
			continue
		}
		if err := os.WriteFile(file, []byte(s.inside(string(text))), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// outside returns output as it would be outside the scratch copy.
func (s *site) outside(output []byte) shell.Text {
	text := strings.NewReplacer(s.repo, s.files.Root(), s.home, "~", shell.Hole, "").Replace(string(output))
	return shell.Text(strings.ToValidUTF8(text, "\uFFFD"))
}
