package shell

import (
	"slices"
	"strings"
)

func (sh *shell) tr(args []string) Status {
	f, specs, ok := usage{plain: "dsc"}.parse(args)
	isSimple := len(specs) == 1 || len(specs) == 2 && !f.has('d')
	if !ok || !isSimple || !allKnown(specs) {
		return unmodelled
	}
	from, okFrom := expandSet(specs[0])
	to, okTo := expandSet(specs[len(specs)-1])
	lacksTarget := len(specs) == 1 && !f.has('d') && !f.has('s')
	if !okFrom || !okTo || lacksTarget {
		return unmodelled
	}
	if f.has('c') {
		from = slices.DeleteFunc(byteRange(0, 255), func(c byte) bool { return slices.Contains(from, c) })
	}
	if len(specs) == 1 {
		to = from
	}
	var selected, squeezed [256]bool
	var mapped [256]byte
	for i, c := range from {
		selected[c], mapped[c] = true, to[min(i, len(to)-1)]
	}
	for _, c := range to {
		squeezed[c] = f.has('s')
	}
	deletes := f.has('d')
	return sh.pass(nil, func(text string) string {
		var out []byte
		for _, c := range []byte(text) {
			if selected[c] && deletes {
				continue
			} else if selected[c] {
				c = mapped[c]
			}
			if !squeezed[c] || len(out) == 0 || out[len(out)-1] != c {
				out = append(out, c)
			}
		}
		return string(out)
	})
}

// expandSet spells out the ranges and classes of a set of tr.
func expandSet(spec string) ([]byte, bool) {
	const maxSet = 256
	spec = strings.NewReplacer(
		"[:upper:]", "A-Z", "[:lower:]", "a-z", "[:digit:]", "0-9", "[:alpha:]", "A-Za-z",
		"[:alnum:]", "0-9A-Za-z", "[:space:]", "\t-\r ", "[:blank:]", "\t ",
	).Replace(spec)
	spec, _ = unescape(spec, formatString)
	if spec == "" || len(spec) > maxSet || !known(spec) || strings.Contains(spec, "[:") || strings.Contains(spec, "*]") || strings.Contains(spec, `\-`) {
		return nil, false
	}
	var set []byte
	for i := 0; i < len(spec); i++ {
		if i+2 >= len(spec) || spec[i+1] != '-' {
			set = append(set, spec[i])
			continue
		}
		if spec[i] > spec[i+2] {
			return nil, false
		}
		set = append(set, byteRange(spec[i], spec[i+2])...)
		i += 2
	}
	return set, true
}

func byteRange(first, last byte) []byte {
	var all []byte
	for c := int(first); c <= int(last); c++ {
		all = append(all, byte(c))
	}
	return all
}
