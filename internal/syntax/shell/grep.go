package shell

import (
	"errors"
	"strconv"
	"strings"

	"twins/internal/syntax/regex"
)

var grepUsage = usage{
	plain:  "EFGPivqsxwcona",
	valued: "efm",
	long: "extended-regexp=E fixed-strings=F perl-regexp=P ignore-case=i invert-match=v quiet=q silent=q no-messages=s" +
		" line-regexp=x word-regexp=w count=c only-matching=o line-number=n regexp=e file=f max-count=m color=",
}

// grepTrouble is grep's status for a bad pattern or a missing file.
const grepTrouble Status = 2

func (sh *shell) grep(args []string) Status {
	f, files, ok := grepUsage.parse(args)
	if !ok {
		return sh.refusedByGrep(args)
	}
	patterns := f['e']
	for _, name := range f['f'] {
		text, opened := sh.readFile(name)
		if opened == No {
			return sh.fail(grepTrouble)
		}
		patterns = append(patterns, lines(text)...)
	}
	if !f.has('e') && !f.has('f') && len(files) > 0 {
		patterns, files = files[:1], files[1:]
	}
	most, err := strconv.Atoi(f.value('m', "-1"))
	if err != nil || len(patterns) == 0 || (len(files) > 1 && !f.has('q')) {
		return unmodelled
	}
	text, status := sh.gather(files)
	if status != 0 && len(files) == 1 {
		return grepTrouble
	}
	s := search{flags: f, most: most}
	status = s.run(sh, strings.Split(strings.Join(patterns, "\n"), "\n"), text)
	if status == Unknown && !f.has('q') {
		sh.print(Hole)
	}
	return status
}

// refusedByGrep spots a pattern such as "--no-verify" that grep takes for an option it does not have.
func (sh *shell) refusedByGrep(args []string) Status {
	for _, arg := range args {
		if arg == "--" || (!strings.HasPrefix(arg, "--") && strings.HasPrefix(arg, "-") && strings.HasSuffix(arg, "e")) {
			break
		}
		if strings.HasPrefix(arg, "--force") || strings.HasPrefix(arg, "--no-verify") || strings.HasPrefix(arg, "--hard") {
			return sh.fail(grepTrouble)
		}
	}
	return unmodelled
}

// A search is one run of grep.
type search struct {
	flags
	most     int
	patterns []*regex.Pattern
}

func (s *search) dialect() (regex.Dialect, regex.Flags) {
	var flags regex.Flags
	for letter, flag := range map[byte]regex.Flags{'i': regex.IgnoreCase, 'x': regex.WholeText, 'w': regex.WholeWord} {
		if s.has(letter) {
			flags |= flag
		}
	}
	switch {
	case s.has('P'):
		return regex.PCRE, flags
	case s.has('E'):
		return regex.ERE, flags
	}
	return regex.BRE, flags
}

func (s *search) run(sh *shell, patterns []string, text string) Status {
	dialect, flags := s.dialect()
	for _, pattern := range patterns {
		if s.has('F') {
			pattern = regex.Quote(dialect, pattern)
		}
		check := Check{Kind: Regexp, Subject: Text(text), Pattern: Text(pattern), Dialect: dialect, Flags: flags}
		re, err := sh.compile(dialect, pattern, flags, text)
		if errors.Is(err, regex.ErrInvalid) && known(pattern) {
			return sh.fail(grepTrouble)
		}
		if err == nil && known(pattern) && known(text) {
			check.Matched = sh.anyLineMatches(re, text)
		}
		if sh.check(check); check.Matched == Maybe {
			return Unknown
		} else if check.Matched == Yes {
			s.patterns = append(s.patterns, re)
		}
	}
	if s.has('q') && !s.has('v') {
		return statusOf(len(s.patterns) > 0)
	}
	return s.report(sh, text)
}

func (sh *shell) anyLineMatches(re *regex.Pattern, text string) Answer {
	for _, line := range lines(text) {
		if found, err := sh.find(re, line, 1); err != nil {
			return Maybe
		} else if found != nil {
			return Yes
		}
	}
	return No
}

// report prints the selected lines.
func (s *search) report(sh *shell, text string) Status {
	var out []string
	selected := 0
	for i, line := range lines(text) {
		if selected == s.most {
			break
		}
		sh.spend(0)
		parts, ok := s.matches(line)
		if !ok {
			return Unknown
		} else if (parts != nil) == s.has('v') {
			continue
		}
		if selected++; !s.has('o') {
			parts = []string{line}
		}
		for _, part := range parts {
			if s.has('n') {
				part = strconv.Itoa(i+1) + ":" + part
			}
			out = append(out, part)
		}
	}
	if s.has('c') {
		out = []string{strconv.Itoa(selected)}
	}
	if !s.has('q') {
		sh.print(unlines(out))
	}
	return statusOf(selected > 0)
}

// matches returns the parts of a line that match and are not empty, or nil if nothing matches.
func (s *search) matches(line string) (parts []string, ok bool) {
	for _, re := range s.patterns {
		found, err := re.Find(line, -1)
		if err != nil || (s.has('o') && len(s.patterns) > 1) {
			return nil, false
		}
		if found != nil && parts == nil {
			parts = []string{}
		}
		for _, match := range found {
			if match[1] > match[0] {
				parts = append(parts, group(line, match, 0))
			}
		}
	}
	return parts, true
}
