package match

import (
	"fmt"

	"twins/intent"
	"twins/normalize"
)

// versionClause says what a stance means by its versions, as in "pins 20" and "requires >=22".
func versionClause(s *stance, versions normalize.Versions) string {
	verb := "pins"
	switch {
	case versions.IsRange() && s.force == intent.Blocks:
		verb = "requires"
	case versions.IsRange():
		verb = "asks for"
	case s.Layer == intent.Prose:
		verb = "names"
	case versions.Role == normalize.Tested:
		verb = "uses"
	}
	return verb + " " + versions.String()
}

// versionHelp does not tell anyone to write a range where one version belongs, nor the reverse.
func versionHelp(stray, meant *stance, has, wants normalize.Versions) string {
	switch {
	case wants.IsRange() && !has.IsRange():
		return fmt.Sprintf("in %s, use a version within %s; or widen the range in %s", stray.Place, wants, meant.Place)
	case has.IsRange() && !wants.IsRange():
		return fmt.Sprintf("in %s, allow %s; or move %s to a version within %s", stray.Place, wants, meant.Place, has)
	}
	write := wants.String()
	if stray.Layer == intent.Prose && !has.IsRange() && write == wants.Lowest() {
		write = normalize.AsExactAs(write, has.Lowest()) // a text that gives only the major version keeps to that
	}
	return fmt.Sprintf("change %s to %s, or bring %s in line with it", stray.Place, write, meant.Place)
}
