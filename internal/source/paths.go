package source

import (
	"path"
	"strings"
)

// InHome reports whether a path lies in the home directory.
func InHome(name string) bool {
	return name == "~" || strings.HasPrefix(name, "~/")
}

// Dir returns the folder of a clean path; "" is the repository's top.
func Dir(name string) string {
	return name[:max(0, strings.LastIndexByte(name, '/'))]
}

// Join returns the clean path that a reference names when it is read in dir.
func Join(dir, reference string) string {
	if InHome(reference) || path.IsAbs(reference) {
		dir = ""
	}
	if joined := path.Join(dir, reference); joined != "." {
		return joined
	}
	return ""
}
