package ci

import (
	"maps"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// A context maps the names that an expression can use, such as "env.NODE" or "matrix.os", to their values.
type context map[string]facts.Input

// with returns a context that also has the members of a mapping, under a prefix.
func (c context) with(prefix string, file *source.File, mapping *tree.Node) context {
	if !mapping.Is(tree.Object) {
		return c
	}
	inner := maps.Clone(c)
	for name, value := range mapping.Entries() {
		inner[prefix+name] = c.input(file, value)
	}
	return inner
}

// withMatrix returns a context that also has each value that the legs of a matrix give to a name.
func (c context) withMatrix(file *source.File, matrix *tree.Node) context {
	inner := maps.Clone(c)
	for name, axis := range matrix.Entries() {
		switch name {
		case "exclude":
		case "include":
			for _, leg := range axis.Items() {
				inner.addLeg("matrix", file, leg)
			}
		default:
			for _, value := range axis.OneOrMany() {
				inner.addLeg("matrix."+name, file, value)
			}
		}
	}
	return inner
}

func (c context) addLeg(name string, file *source.File, value *tree.Node) {
	for key, member := range value.Entries() {
		c.addLeg(name+"."+key, file, member)
	}
	if !value.Scalar() {
		return
	}
	axis := c[name]
	axis.Matrix = true
	if text := file.TextOf(value); !text.Literal() {
		axis.Open = true
	} else if !slices.ContainsFunc(axis.Values, func(known facts.Text) bool { return known.Value == text.Value }) {
		axis.Values = append(axis.Values, text)
	}
	c[name] = axis
}

// input evaluates a setting.
func (c context) input(file *source.File, node *tree.Node) facts.Input {
	if !node.Scalar() {
		return facts.Input{Open: node != nil}
	}
	variants, used := c.expand(file.TextOf(node))
	input := facts.Input{Name: node.Key, Place: node.Place(file.Path), Matrix: used.Matrix, Open: used.Open}
	for _, variant := range variants {
		if !strings.Contains(variant.Value, facts.UnknownWord) {
			input.Values = append(input.Values, variant)
		}
	}
	return input
}

// expand fills in the expressions of a text, so that each value of each name turns up in some variant.
// Used says whether any of the names comes from a matrix, or is open.
func (c context) expand(text facts.Text) (variants []facts.Text, used facts.Input) {
	for leg, legs := 0, 1; leg < min(legs, maxVariants); leg++ {
		variants = append(variants, text.Fill("${{", "}}", func(name string) facts.Text {
			named := c[name]
			used.Matrix = used.Matrix || named.Matrix
			used.Open = used.Open || named.Open || len(named.Values) == 0 || len(named.Values) > maxVariants
			if len(named.Values) == 0 {
				return facts.Unknown()
			}
			legs = max(legs, len(named.Values))
			return named.Values[leg%len(named.Values)]
		}))
	}
	return variants, used
}

// withEnvironment fills in the variables that a script reads and does not set.
func (c context) withEnvironment(script facts.Text) facts.Text {
	return script.FillVariables(func(name string) (facts.Text, bool) {
		variable := c["env."+name]
		if len(variable.Values) != 1 || variable.Open || strings.Contains(script.Value, name+"=") {
			return facts.Text{}, false
		}
		// A shell gives no meaning to the syntax in a variable's value.
		return variable.Values[0], !strings.ContainsAny(variable.Values[0].Value, "\"'`;&|<>()#\n")
	})
}
