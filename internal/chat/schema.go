package chat

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Schema is the fields of an answer, in the order in which the model writes them.
// It keeps to what every server supports: an object whose fields are all required.
type Schema []Field

// A Field is a string, unless one of OneOf, Integer and Each says otherwise.
type Field struct {
	Name, Meaning string
	OneOf         []string
	Integer       bool
	// Each makes the field a list of objects.
	Each Schema
}

// MarshalJSON writes the JSON Schema by hand, since the order of the properties matters:
// a model that gives its reason first judges better.
func (s Schema) MarshalJSON() ([]byte, error) {
	return []byte(s.jsonSchema()), nil
}

func (s Schema) jsonSchema() string {
	var names, properties []string
	for _, field := range s {
		names = append(names, field.Name)
		properties = append(properties, strconv.Quote(field.Name)+":"+field.jsonSchema())
	}
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`,
		strings.Join(properties, ","), quoteAll(names, ","))
}

func (f Field) jsonSchema() string {
	switch {
	case f.Each != nil:
		return `{"type":"array","items":` + f.Each.jsonSchema() + "}"
	case f.Integer:
		return `{"type":"integer"}`
	case f.OneOf != nil:
		return `{"type":"string","enum":[` + quoteAll(f.OneOf, ",") + "]}"
	default:
		return `{"type":"string"}`
	}
}

// describe renders the schema for the model to read.
func (s Schema) describe() string {
	var fields []string
	for _, field := range s {
		value := "<" + field.Meaning + ">"
		switch {
		case field.Each != nil:
			value = "[" + field.Each.describe() + ", ...]"
		case field.OneOf != nil:
			value = quoteAll(field.OneOf, " or ")
		case !field.Integer:
			value = `"` + value + `"`
		}
		fields = append(fields, strconv.Quote(field.Name)+": "+value)
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

// check verifies an answer, since not every server enforces the schema.
func (s Schema) check(object json.RawMessage) error {
	var values map[string]json.RawMessage
	if json.Unmarshal(object, &values) != nil {
		return fmt.Errorf("%.60s is not an object", object)
	}
	for _, field := range s {
		value := values[field.Name]
		if value == nil || string(value) == "null" {
			return fmt.Errorf("it lacks %q", field.Name)
		}
		if !field.accepts(value) {
			return fmt.Errorf("%q cannot be %.60s", field.Name, value)
		}
	}
	return nil
}

func (f Field) accepts(value json.RawMessage) bool {
	switch {
	case f.Each != nil:
		var items []json.RawMessage
		return json.Unmarshal(value, &items) == nil &&
			!slices.ContainsFunc(items, func(item json.RawMessage) bool { return f.Each.check(item) != nil })
	case f.Integer:
		return json.Unmarshal(value, new(int)) == nil
	default:
		var text string
		return json.Unmarshal(value, &text) == nil && (f.OneOf == nil || slices.Contains(f.OneOf, text))
	}
}

func quoteAll(words []string, separator string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	return strings.Join(quoted, separator)
}
