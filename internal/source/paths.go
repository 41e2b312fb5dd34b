package source

import (
	"iter"
	"path"
	"strings"
	"unicode"
)

// InHome reports whether a path lies in the home directory.
func InHome(name string) bool {
	return name == "~" || strings.HasPrefix(name, "~/")
}

// IsAbs reports whether a path starts at a root, as "/etc" and "C:/Users" do, on whichever system it is read.
func IsAbs(name string) bool {
	return path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/" && unicode.IsLetter(rune(name[0]))
}

// Dir returns the folder of a clean path; "" is the repository's top.
func Dir(name string) string {
	return name[:max(0, strings.LastIndexByte(name, '/'))]
}

// Join returns the clean path that a reference names when it is read in dir.
func Join(dir, reference string) string {
	if InHome(reference) || IsAbs(reference) {
		dir = ""
	}
	if joined := path.Join(dir, reference); joined != "." {
		return joined
	}
	return ""
}

// Upward yields a folder and each one above it, the repository's top last.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && at != ""; {
			at = Dir(at)
		}
	}
}

// Stem returns a file's name without its folder and its extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
