package source

import (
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
