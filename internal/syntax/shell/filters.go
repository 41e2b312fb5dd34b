package shell

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"twins/internal/support/xstrings"
)

// filter returns the model of a program that turns text into text, or nil.
func filter(name string) model {
	switch name {
	case "grep":
		return (*shell).grep
	case "egrep", "fgrep":
		return func(sh *shell, args []string) Status {
			return sh.grep(append([]string{"-" + strings.ToUpper(name[:1])}, args...))
		}
	case "sed":
		return (*shell).sed
	case "awk":
		return (*shell).awk
	case "jq":
		return (*shell).jq
	case "python", "python3", "node":
		return func(sh *shell, args []string) Status { return sh.oneLiner(name == "node", args) }
	case "head", "tail":
		return func(sh *shell, args []string) Status { return sh.ends(name == "head", args) }
	case "cut":
		return (*shell).cut
	case "tr":
		return (*shell).tr
	case "wc":
		return (*shell).wc
	case "sort", "uniq":
		return func(sh *shell, args []string) Status { return sh.order(name == "sort", args) }
	case "xargs":
		return (*shell).xargs
	}
	return nil
}

// pass prints what edit makes of the input. Unknown input gives unknown output.
func (sh *shell) pass(files []string, edit func(text string) string) Status {
	text, status := sh.gather(files)
	if known(text) {
		sh.spend(strings.Count(text, "\n") * bytesAFuel / 8)
		sh.print(edit(text))
	} else {
		sh.print(Hole)
	}
	return status
}

// ends models head and tail.
func (sh *shell) ends(head bool, args []string) Status {
	if len(args) > 0 && strings.HasPrefix(args[0], "-") && isDigits(args[0][1:]) {
		args = append([]string{"-n", args[0][1:]}, args[1:]...)
	}
	f, files, ok := usage{valued: "nc", long: "lines=n bytes=c"}.parse(args)
	amount := f.value('c', f.value('n', "10"))
	n, err := strconv.Atoi(amount)
	if !ok || err != nil || len(files) > 1 {
		return unmodelled
	}
	return sh.pass(files, func(text string) string {
		units := slices.Collect(strings.Lines(text))
		size := len(units)
		if f.has('c') {
			size = len(text)
		}
		cut := n
		switch {
		case head && amount[0] == '-':
			cut = size + n
		case !head && amount[0] == '+':
			cut = n - 1
		case !head:
			cut = size - max(n, -n)
		}
		if cut = max(0, min(cut, size)); !f.has('c') {
			cut = len(strings.Join(units[:cut], ""))
		}
		if head {
			return text[:cut]
		}
		return text[cut:]
	})
}

func (sh *shell) cut(args []string) Status {
	f, files, ok := usage{valued: "dfcb"}.parse(args)
	selects, valid := parseRanges(f.value('f', f.value('c', f.value('b', ""))))
	delimiter := f.value('d', "\t")
	if !ok || !valid || len(delimiter) != 1 || !known(delimiter) {
		return unmodelled
	}
	if !f.has('f') {
		delimiter = ""
	}
	return sh.pass(files, func(text string) string {
		if delimiter == "" && !xstrings.IsASCII(text) {
			return Hole // GNU counts bytes and BSD characters.
		}
		all := lines(text)
		for i, line := range all {
			if !strings.Contains(line, delimiter) {
				continue
			}
			var kept []string
			for n, field := range strings.Split(line, delimiter) {
				if selects(n + 1) {
					kept = append(kept, field)
				}
			}
			all[i] = strings.Join(kept, delimiter)
		}
		return unlines(all)
	})
}

// parseRanges reads a list such as "1,3-5,7-".
func parseRanges(list string) (selects func(int) bool, ok bool) {
	const maxRanges = 32
	var ranges [][2]int
	for part := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		if !isDigits(from+to) || from == "0" || len(ranges) == maxRanges {
			return nil, false
		}
		low, _ := strconv.Atoi(from)
		high, err := strconv.Atoi(to)
		if err != nil {
			high = maxText
		}
		ranges = append(ranges, [2]int{low, high})
	}
	return func(n int) bool {
		return slices.ContainsFunc(ranges, func(r [2]int) bool { return r[0] <= n && n <= r[1] })
	}, true
}

func (sh *shell) wc(args []string) Status {
	f, files, ok := usage{plain: "lwcm"}.parse(args)
	if !ok || len(f) != 1 || len(files) > 1 {
		return unmodelled
	}
	return sh.pass(files, func(text string) string {
		n := len(text)
		switch {
		case f.has('l'):
			n = strings.Count(text, "\n")
		case f.has('w'):
			n = len(strings.Fields(text))
		case f.has('m'):
			n = utf8.RuneCountInString(text)
		}
		return strings.Join(append([]string{strconv.Itoa(n)}, files...), " ") + "\n"
	})
}

// order models sort, in the C locale, and uniq.
func (sh *shell) order(sorts bool, args []string) Status {
	f, files, ok := usage{plain: "ur"}.parse(args)
	if !ok || len(files) > 1 || (!sorts && len(f) > 0) {
		return unmodelled
	}
	return sh.pass(files, func(text string) string {
		all := lines(text)
		if sorts {
			slices.Sort(all)
		}
		if !sorts || f.has('u') {
			all = slices.Compact(all)
		}
		if f.has('r') {
			slices.Reverse(all)
		}
		return unlines(all)
	})
}

// xargs is modelled for input without quotes, which covers its use for trimming blanks.
func (sh *shell) xargs(args []string) Status {
	needsInput := len(args) > 0 && (args[0] == "-r" || args[0] == "--no-run-if-empty")
	if needsInput {
		args = args[1:]
	}
	if len(args) == 0 {
		args = []string{"echo"}
	}
	if strings.HasPrefix(args[0], "-") || strings.ContainsAny(sh.stdin.text, `"'\`) {
		return unmodelled
	}
	items := strings.Fields(sh.stdin.drain())
	if needsInput && len(items) == 0 {
		return 0
	}
	const commandFailed Status = 123
	switch status := sh.startProgram(slices.Concat(args, items)); {
	case status == 1 || status == 2:
		return commandFailed
	case status > 0:
		return Failure
	default:
		return status
	}
}
