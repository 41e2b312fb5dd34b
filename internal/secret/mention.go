package secret

import "strings"

// InertAt stands for "@" in a prompt for an agent. Claude Code and Gemini CLI attach the file that "@path" names,
// even with their tools off, so quoted text could otherwise have any of the user's files sent to a model.
const InertAt = "＠"

// Inert returns a prompt in which no word names a file to attach.
func Inert(prompt string) string { return strings.ReplaceAll(prompt, "@", InertAt) }
