package process

import (
	"slices"
	"strings"
)

// LeadsBack reports whether a variable, as NAME=VALUE, would lead a command that runs elsewhere back to the user's checkout.
func LeadsBack(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "CLAUDE_PROJECT_DIR", "OLDPWD"}, name)
}
