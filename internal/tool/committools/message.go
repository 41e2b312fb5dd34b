package committools

import (
	"strings"

	"twins/internal/support/xstrings"
)

// ignoredOpenings are commitlint's default ignores: what git and the forges write, and a bare version.
var ignoredOpenings = xstrings.LazyRegexp(`^(?:` + strings.Join([]string{
	`Merge (?:pull request|branch |tag |remote-tracking branch|.* into )`,
	`Merged (?:.*(?:in|into) |PR .*: )`,
	`Automatic merge`, `Auto-merged .* into `,
	`[Rr]evert `, `[Rr]eapply `, `(?:amend|fixup|squash)!`,
	`(?:chore(?:\([^)]+\))?:)? *v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)? *(?:\n|$)`,
}, "|") + `)`)

// Ignored reports whether checkers let a message pass unread, as they do a merge's.
func Ignored(message string) bool {
	return ignoredOpenings().MatchString(message)
}

var conventionalHeader = xstrings.LazyRegexp(`^([A-Za-z][\w-]*)(?:\(([^()]*)\))?!?: \S`)

// ParseHeader takes "type(scope): subject" apart, in lower case. It reports false for a header of another shape.
func ParseHeader(header string) (kind, scope string, ok bool) {
	groups := conventionalHeader().FindStringSubmatch(strings.ToLower(header))
	if groups == nil {
		return "", "", false
	}
	return groups[1], groups[2], true
}
