package toolchain

import (
	"strconv"
	"strings"

	"twins/internal/syntax/tree"
)

// Dependency returns the range of versions that a package.json gives for a package, or nil.
func Dependency(manifest *tree.Node, name string) *tree.Node {
	for _, group := range []string{"devDependencies", "dependencies", "optionalDependencies"} {
		if version := manifest.Get(group, name); version != nil {
			return version
		}
	}
	return nil
}

// Major returns the major version that a range or a tag allows, and 0 where it allows several.
func Major(versions string) int {
	if strings.ContainsAny(versions, " |") {
		return 0
	}
	first, _, _ := strings.Cut(strings.TrimLeft(versions, "^~=v"), ".")
	major, _ := strconv.Atoi(first)
	return major
}
