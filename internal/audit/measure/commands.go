package measure

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/textfile"
)

// commandLine returns what git's stub would start for a hook, so that nothing needs to be installed.
func (c *clone) commandLine(hook *facts.GitHook) ([]string, error) {
	stage, args := string(hook.Stage), c.argumentsOf(hook.Stage)
	switch {
	case hook.Manager == facts.PreCommitFramework:
		program, err := c.find("pre-commit", "prek")
		words := []string{program, "run", "--hook-stage", stage}
		if hook.Stage == facts.PrePush {
			words = append(words, "--from-ref", c.before, "--to-ref", c.after)
		} else if len(args) > 0 {
			words = append(words, "--commit-msg-filename", args[0])
		}
		return words, err
	case hook.Manager == facts.Lefthook:
		program, err := c.find("lefthook")
		words := []string{program, "run", "--no-auto-install"}
		for _, name := range c.changed {
			if hook.Stage == facts.PrePush {
				words = append(words, "--file="+name)
			}
		}
		return slices.Concat(words, []string{stage}, args), err
	case hook.File == "":
		return append([]string{"sh", "-c", hook.Script.Value, stage}, args...), nil
	}
	script, err := c.script(hook.File)
	if err != nil {
		return nil, err
	}
	if hook.Manager == facts.Husky {
		return append([]string{"sh", "-e", script}, args...), nil
	}
	// Like git, the shell also runs a script without a first line that names its interpreter.
	return append([]string{"sh", "-c", `"$0" "$@"`, script}, args...), nil
}

// script returns where a hook's file is run from. One that git does not track is copied into the clone,
// since it may find the work tree by its own path.
func (c *clone) script(name string) (string, error) {
	original := c.source.Path(name)
	if source.InHome(name) || !filepath.IsLocal(name) {
		return original, nil
	}
	copied := filepath.Join(c.dir, filepath.FromSlash(name))
	if _, err := os.Lstat(copied); err == nil {
		return copied, nil
	}
	data, err := textfile.ReadBytes(original, textfile.MaxSize)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return copied, errors.Join(os.MkdirAll(filepath.Dir(copied), 0o700), os.WriteFile(copied, data, 0o700))
}

func (c *clone) argumentsOf(stage facts.Stage) []string {
	switch stage {
	case facts.PreCommit:
		return nil
	case facts.PrePush:
		return []string{"origin", c.dir}
	}
	return []string{filepath.Join(".git", "COMMIT_EDITMSG")}
}

func (c *clone) inputOf(stage facts.Stage) string {
	if stage != facts.PrePush {
		return ""
	}
	return fmt.Sprintln(branch, c.after, branch, c.before)
}

// find returns the first of the programs that the project or the machine has.
func (c *clone) find(programs ...string) (string, error) {
	for _, program := range programs {
		for _, name := range []string{filepath.Join(c.packagePrograms(), program), program} {
			if found, err := exec.LookPath(name); err == nil {
				return found, nil
			}
		}
	}
	return "", fmt.Errorf("%s is not on the path", strings.Join(programs, " or "))
}

func (c *clone) packagePrograms() string { return filepath.Join(c.dir, "node_modules", ".bin") }
