package shell

import "strings"

func (sh *shell) read(args []string) Status {
	f, names, ok := usage{plain: "rs", valued: "adpt"}.parse(args)
	if !ok || !allKnown(args) {
		giveUp("uses read in a way that is not modelled")
	}
	delimiter := (f.value('d', "\n") + Hole)[:1]
	line, rest, found := strings.Cut(sh.stdin.drain(), delimiter)
	status := statusOf(found)
	ifs := sh.value("IFS")
	if !known(line) || (found && delimiter == Hole) || !known(ifs) {
		line, rest, status = Hole, Hole, Unknown
	} else if !f.has('r') && strings.Contains(line, `\`) {
		line, rest = Hole, Hole
	}
	sh.stdin.text = rest
	sh.addSources(sh.stdin.sources)
	switch {
	case f.has('a'):
		sh.store(f.value('a', ""), variable{items: splitLine(line, ifs, -1), vague: !known(line)})
	case len(names) == 0:
		sh.set("REPLY", line)
	default:
		fields := splitLine(line, ifs, len(names))
		for i, name := range names {
			switch {
			case i < len(fields):
				sh.set(name, fields[i])
			case known(line):
				sh.set(name, "")
			default:
				sh.set(name, Hole)
			}
		}
	}
	return status
}

// splitLine cuts a line into at most n fields, or into all if n is negative.
func splitLine(line, ifs string, n int) []string {
	var fields []string
	for line = strings.Trim(line, blanksOf(ifs)); line != ""; {
		field, rest, _, _ := cutField(line, ifs)
		if len(fields) == n-1 && rest != "" {
			return append(fields, line)
		}
		fields, line = append(fields, field), rest
	}
	return fields
}

func (sh *shell) mapfile(args []string) Status {
	f, names, ok := usage{plain: "t", valued: "d"}.parse(args)
	if !ok {
		giveUp("uses mapfile in a way that is not modelled")
	}
	text := sh.stdin.drain()
	v := variable{items: lines(text)}
	if !known(text) || f.has('d') || !f.has('t') {
		v = unknownVariable()
	}
	sh.store(append(names, "MAPFILE")[0], v)
	return 0
}

// lines splits text into lines without their ends.
func lines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

func unlines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}
