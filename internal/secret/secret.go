// Package secret removes what looks like a credential from text that leaves the repository:
// excerpts in reports, and passages sent to a model.
package secret

import (
	"regexp"
	"strings"
	"unicode"

	"twins/internal/support/xstrings"
)

// Mask stands where a secret stood.
const Mask = "[redacted]"

// A form is one way to recognise a secret.
type form struct {
	// hints are lower-case substrings, one of which every match contains. They spare most text the pattern.
	hints []string
	// pattern's last group is the secret.
	pattern func() *regexp.Regexp
	// plausible, where it is set, tells a secret from a placeholder or a plain word.
	plausible func(string) bool
}

// keyGap is what stands between the lines of a key, also in a string or a comment.
const keyGap = `(?:[\s"',+#*>` + "`" + `]|\\+[rn]?)*`

var forms = []form{
	{ // Only what can be part of a key goes with its head, which also stands in code that handles keys.
		hints: []string{"private key"},
		pattern: xstrings.LazyRegexp(`(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:` + keyGap + `(?:[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info|Version): [\w ,.-]*))*` +
			`(?:(?:` + keyGap + `[A-Za-z0-9+/=]+){0,2}` + keyGap + `-----END [A-Z ]*-----)?)`),
		plausible: func(key string) bool { return strings.Count(key, "-----") > 2 || !strings.HasSuffix(key, "-----") },
	},
	{ // Tokens whose issuer gives them a prefix.
		hints: []string{"sk-", "k_", "gh", "github_pat_", "glpat-", "xox", "akia", "asia", "aiza", "npm_", "pypi-", "hf_", "eyj", "sg."},
		pattern: xstrings.LazyRegexp(`\b((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|npm_|pypi-|hf_|AIza)[\w-]{16,}` +
			`|A[KS]IA[0-9A-Z]{16}|(?:eyJ[\w-]{8,}|SG)\.[\w-]{8,}\.[\w-]{8,})`),
		plausible: isMixed,
	},
	{
		hints:     []string{"://"},
		pattern:   xstrings.LazyRegexp(`://[^\s/:@]*:([^\s/@]+)@`),
		plausible: isLiteral,
	},
	{ // A token in the place of the user's name.
		hints:     []string{"://"},
		pattern:   xstrings.LazyRegexp(`://([\w.~-]{16,})@`),
		plausible: isMixed,
	},
	{
		hints:     []string{"cookie"},
		pattern:   xstrings.LazyRegexp(`(?i)cookie["']?[: ] *["']?[\w.-]+=([^\s"';\\]{8,})`),
		plausible: isLiteral,
	},
	{ // A variable of the environment under a telling name, whatever its value looks like.
		hints: []string{"secret", "token", "pass", "pwd", "key", "credential"},
		pattern: xstrings.LazyRegexp(`\b[A-Z0-9_]*(?:SECRET|TOKEN|PASSW(?:OR)?D|_PWD|_KEY|CREDENTIAL)[A-Z0-9_]*=` +
			`("[^"$\n]{8,}"|'[^'\n]{8,}'|[\w+/=.!@#%^*~-]{8,})`),
		plausible: func(value string) bool {
			value = strings.Trim(value, `"'`) + " "
			return isMixed(value) && !strings.ContainsAny(value[:1], "./~<{")
		},
	},
	{
		hints:   []string{"hooks.slack.com", "/api/webhooks/"},
		pattern: xstrings.LazyRegexp(`(?:hooks\.slack\.com/services|/api/webhooks)/([\w/-]{16,})`),
	},
	{
		hints:     []string{"bearer ", "basic "},
		pattern:   xstrings.LazyRegexp(`(?i)\b(?:bearer|basic) +([\w.~+/=-]{12,})`),
		plausible: isMixed,
	},
	{ // A password may be any word, so it is masked wherever it is assigned.
		hints:     []string{"pass"},
		pattern:   xstrings.LazyRegexp(`(?i)(?:pass(?:word|wd|phrase)|_pass)(?:=["'` + "`" + `]?|["']?\s*[:=]\s*["'` + "`" + `])([^\s"'` + "`" + `]+)`),
		plausible: isLiteral,
	},
	{ // YAML needs no quotes. What is shorter than this is mostly the name of a type.
		hints:     []string{"pass"},
		pattern:   xstrings.LazyRegexp(`(?im)^[ \t-]*\w*pass(?:word|wd|phrase): +([^\s"',;` + "`" + `]{8,})[ \t\r]*$`),
		plausible: isLiteral,
	},
	{
		hints:     []string{"curl "},
		pattern:   xstrings.LazyRegexp(`curl (?:[^\n|;&]*? )??(?:-u|--user) *["']?[^\s:"']+:([^\s"'` + "`" + `]+)`),
		plausible: isLiteral,
	},
	{
		hints:     []string{"sshpass ", "docker login ", "podman login "},
		pattern:   xstrings.LazyRegexp(`(?:sshpass|(?:docker|podman) login) (?:[^\n|;&]*? )??-p *["']?([^\s"')` + "`" + `]+)`),
		plausible: isPassword,
	},
	{
		hints:     []string{"redis-cli "},
		pattern:   xstrings.LazyRegexp(`redis-cli (?:[^\n|;&]*? )??-a +["']?([^\s"')` + "`" + `]+)`),
		plausible: isLiteral,
	},
	{ // After a space, -p is followed by the database.
		hints:     []string{"mysql", "mariadb"},
		pattern:   xstrings.LazyRegexp(`(?:mysql|mariadb)[\w-]* (?:[^\n|;&]*? )??-p["']?([^\s"')` + "`" + `]+)`),
		plausible: isPassword,
	},
	{ // No word is this long, and a name in code would have capitals or underscores.
		hints:   []string{"key", "token", "secret"},
		pattern: xstrings.LazyRegexp(`(?i:key|token|secret)["']?\s*[:=]\s*["']?([a-z]{16,})(?:[\s"',;]|$)`),
	},
	{ // A value under a telling name, after "=", ":", "is" or a flag.
		hints: []string{"key", "token", "secret", "pass", "credential", "auth"},
		pattern: xstrings.LazyRegexp(`(?i)(?:key|token|secret|pass(?:word|wd|phrase)?|credentials?|auth)s?(?:_[a-z_]+)?["'*` + "`" + `]*` +
			`(?:\s*[:=]\**\s*|\s+is\s+|\s+)["'` + "`" + `]?([^\s"',;)` + "`" + `]{8,})`),
		plausible: func(value string) bool { return isLiteral(value) && isRandom(value) },
	},
}

// Redact returns text with each likely secret replaced by [Mask]. It keeps the number of lines.
func Redact(text string) string { return scan(text, func(string) {}) }

// Find returns the likely secrets in text.
func Find(text string) []string {
	var secrets []string
	scan(text, func(value string) { secrets = append(secrets, value) })
	return secrets
}

func scan(text string, found func(string)) string {
	lower := strings.ToLower(text)
	for _, f := range forms {
		if xstrings.Mentions(lower, f.hints...) {
			text = f.redact(text, found)
		}
	}
	return text
}

func (f form) redact(text string, found func(string)) string {
	var redacted strings.Builder
	done := 0
	for _, match := range f.pattern().FindAllStringSubmatchIndex(text, -1) {
		start, end := match[len(match)-2], match[len(match)-1]
		if value := text[start:end]; f.plausible == nil || f.plausible(value) {
			redacted.WriteString(text[done:start] + Mask + strings.Repeat("\n", strings.Count(value, "\n")))
			done = end
			found(value)
		}
	}
	return redacted.String() + text[done:]
}

// isLiteral rules out references to variables and placeholders.
func isLiteral(value string) bool {
	return !strings.ContainsAny(value[:1], "$<{[%*") && !strings.Contains(value, "(")
}

// isPassword rules out the ports and words that follow -p in other commands of the line.
func isPassword(value string) bool {
	return isLiteral(value) && isMixed(value) && strings.ContainsFunc(value, unicode.IsLetter)
}

// isMixed reports whether value has digits or both cases, as few names do.
func isMixed(value string) bool {
	return strings.ContainsFunc(value, unicode.IsDigit) ||
		strings.ContainsFunc(value, unicode.IsUpper) && strings.ContainsFunc(value, unicode.IsLower)
}

// isRandom reports whether value mixes letters and digits, and is no path, address or version.
func isRandom(value string) bool {
	return strings.ContainsFunc(value, unicode.IsDigit) && strings.ContainsFunc(value, unicode.IsLetter) &&
		!strings.ContainsAny(value[:1], "./~-") && !strings.Contains(value, "://") && strings.Count(value, ".") < 2
}
