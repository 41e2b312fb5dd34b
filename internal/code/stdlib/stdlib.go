// Package stdlib holds the functions of the standard library that people tend to write again.
// Each becomes a small Go function, which is loaded with the user's code and compared like any other.
package stdlib

import (
	"fmt"
	"go/version"
	"strings"
)

// A Twin is a use of the standard library, at one choice of types.
type Twin struct {
	// Name is what a finding calls it, such as "slices.Contains".
	Name string
	// Func is the name of its function in [Source].
	Func string

	since, declaration string
}

// AvailableIn reports whether a module that declares the given version of Go can use the twin.
func (t Twin) AvailableIn(goVersion string) bool {
	return goVersion == "" || version.Compare(goVersion, t.since) >= 0
}

// Imports returns the packages that [Source] needs.
func Imports() []string { return []string{"cmp", "errors", "maps", "slices", "strconv", "strings"} }

// Source returns the declarations of all twins, without a package clause.
func Source() string {
	var source strings.Builder
	source.WriteString(`import ("cmp"; "maps"; "slices"; "strconv"; "strings")` + "\n")
	for _, twin := range Twins() {
		source.WriteString(twin.declaration)
	}
	return source.String()
}

// Twins returns all twins. Where two behave alike, the one to suggest comes first.
func Twins() []Twin {
	var twins []Twin
	for _, group := range groups() {
		for _, row := range group.rows {
			for _, choice := range group.types {
				key, elem, _ := strings.Cut(choice, " ")
				body := strings.NewReplacer("$K", key, "$V", elem).Replace(row.body)
				twin := Twin{Name: row.name, Func: fmt.Sprint("twin", len(twins)), since: "go" + row.since}
				twin.declaration = "func " + twin.Func + body + "\n"
				twins = append(twins, twin)
			}
		}
	}
	return twins
}

type row struct{ name, since, body string }

// A group's rows are declared once for each of its choices of $K and $V.
type group struct {
	types []string
	rows  []row
}

// call is the row of a function that only passes its parameters on.
func call(name, since, params, results string) row {
	var args []string
	for param := range strings.SplitSeq(params, ", ") {
		arg, _, _ := strings.Cut(param, " ")
		args = append(args, arg)
	}
	keyword := "return "
	if results == "" {
		keyword = ""
	}
	return row{name, since, fmt.Sprintf("(%s) %s { %s%s(%s) }", params, results, keyword, name, strings.Join(args, ", "))}
}
