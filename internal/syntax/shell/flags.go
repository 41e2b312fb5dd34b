package shell

import "strings"

// A usage lists the options that a model knows.
type usage struct {
	// plain and valued hold the letters of the options without and with a value.
	plain, valued string
	// long gives letters to long options, as in "quiet=q color=". Those without a letter are ignored.
	long string
}

// flags holds the options that were given, each with its values.
type flags map[byte][]string

func (f flags) has(letter byte) bool { return f[letter] != nil }

// value returns an option's last value, or else the fallback.
func (f flags) value(letter byte, fallback string) string {
	if values := f[letter]; values != nil {
		return values[len(values)-1]
	}
	return fallback
}

// parse reads options as GNU programs do, and returns false at one that it does not know.
func (u usage) parse(args []string) (f flags, rest []string, ok bool) {
	f = flags{}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			return f, append(rest, args[i+1:]...), true
		case len(arg) < 2 || arg[0] != '-':
			rest = append(rest, arg)
			continue
		case arg[1] == '-':
			if arg, ok = u.shorten(arg); !ok {
				return nil, nil, false
			}
		}
		for letters := arg[1:]; letters != ""; {
			letter, value := letters[0], ""
			letters = letters[1:]
			switch {
			case strings.IndexByte(u.plain, letter) >= 0:
			case strings.IndexByte(u.valued, letter) < 0 || (letters == "" && i+1 == len(args)):
				return nil, nil, false
			case letters == "":
				i++
				value = args[i]
			default:
				value, letters = letters, ""
			}
			f[letter] = append(f[letter], value)
		}
	}
	return f, rest, true
}

func (u usage) shorten(arg string) (string, bool) {
	name, value, _ := strings.Cut(arg[2:], "=")
	for entry := range strings.FieldsSeq(u.long) {
		if letter, found := strings.CutPrefix(entry, name+"="); found {
			if letter == "" {
				value = ""
			}
			return "-" + letter + value, true
		}
	}
	return "", false
}

// operands drops the leading options of a command whose options make no difference here.
func operands(args []string) []string {
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		if args[0] == "--" {
			return args[1:]
		}
		args = args[1:]
	}
	return args
}
