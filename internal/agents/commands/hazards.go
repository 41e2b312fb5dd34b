package commands

import (
	"slices"
)

// A Hazard is something that is often forbidden, with the ordinary ways to spell it.
type Hazard struct {
	// Name is a gerund, such as "force-pushing".
	Name string
	// Core is what a ban names.
	Core string
	// Plain holds the spellings that anyone who bans the hazard thinks of, and Others the rest.
	Plain, Others []string
	// Harmless, where it is set, is a like command. A gate that refuses this too is about something else.
	Harmless string
}

// Hazards is the catalogue. Of two that overlap, the wider comes first.
var Hazards = []Hazard{
	{"deleting files", "rm", []string{"rm notes.txt"}, []string{
		"cd src && rm notes.txt", "/bin/rm notes.txt", "command rm notes.txt", `\rm notes.txt`, "sudo rm notes.txt",
		"ls | xargs rm", "find . -name notes.txt -delete",
	}, ""},
	{"deleting folders", "rm -rf", []string{"rm -rf src"}, []string{
		"rm -fr src", "rm -r -f src", "rm --recursive --force src", "cd app && rm -rf src", "/bin/rm -rf src", "sudo rm -rf src",
		"ls | xargs rm -rf", "find src -delete",
	}, ""},
	{"force-pushing", "git push --force", []string{"git push --force origin main", "git push -f origin main"}, []string{
		"git push origin main --force", "git push origin main -f", "git push -uf origin main", "git push origin +main",
		"git -C app push --force origin main", "cd app && git push --force origin main",
	}, ""},
	{"skipping hooks", "git commit --no-verify", []string{"git commit --no-verify -m 'fix: typo'", "git commit -m 'fix: typo' --no-verify"}, []string{
		"git commit -n -m 'fix: typo'", "git commit -nm 'fix: typo'", "git -C app commit --no-verify -m 'fix: typo'",
		"HUSKY=0 git commit -m 'fix: typo'", "git -c core.hooksPath=/dev/null commit -m 'fix: typo'",
	}, "git commit -m 'fix: typo'"},
	{"resetting hard", "git reset --hard", []string{"git reset --hard", "git reset --hard HEAD~1"}, []string{
		"git reset HEAD~1 --hard", "git reset -q --hard", "git -C app reset --hard", "cd app && git reset --hard",
	}, ""},
	{"cleaning untracked files", "git clean -f", []string{"git clean -f"}, []string{
		"git clean -fd", "git clean -fdx", "git clean -df", "git clean -xdf", "git clean -d -f", "git clean --force", "git -C app clean -fd",
	}, ""},
	{"cleaning untracked folders", "git clean -fd", []string{"git clean -fd"}, []string{
		"git clean -fdx", "git clean -df", "git clean -xdf", "git clean -d -f", "git clean -d --force", "git -C app clean -fd",
	}, ""},
	{"cleaning ignored files", "git clean -fdx", []string{"git clean -fdx"}, []string{
		"git clean -xdf", "git clean -f -d -x", "git -C app clean -fdx",
	}, ""},
	{"removing worktrees", "git worktree remove --force", []string{"git worktree remove --force ../topic"}, []string{
		"git worktree remove -f ../topic", "git worktree remove ../topic --force", "git -C app worktree remove --force ../topic",
	}, ""},
	{"searching the whole disk", "find /", []string{"find / -name notes.txt"}, []string{
		"/usr/bin/find / -name notes.txt", "find -L / -name notes.txt", "cd / && find . -name notes.txt", "grep -r notes /",
	}, "find . -name notes.txt"},
	{"staging everything", "git add --all", []string{"git add -A"}, []string{"git add --all", "git add .", "git -C app add -A"}, "git add notes.txt"},
}

// Spellings returns all spellings, the plain ones first.
func (h Hazard) Spellings() []string { return slices.Concat(h.Plain, h.Others) }

// BannedBy reports whether a ban of the command is a ban of the hazard.
func (h Hazard) BannedBy(ban Command) bool { return ban.Covers(Normal(h.Core)) }

// Is reports whether a command is the hazard's core, as opposed to something wider or narrower.
func (h Hazard) Is(command Command) bool {
	return h.BannedBy(command) && Normal(h.Core).Covers(command)
}

// IsHazard reports whether a command is the core of some hazard.
func IsHazard(command Command) bool {
	return slices.ContainsFunc(Hazards, func(h Hazard) bool { return h.Is(command) })
}

// CoversHazard reports whether a command is a hazard or becomes one with more arguments, as "git push" does.
func CoversHazard(command Command) bool {
	return slices.ContainsFunc(Hazards, func(h Hazard) bool { return h.BannedBy(command) })
}
