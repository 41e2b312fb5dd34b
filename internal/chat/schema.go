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

// A Field is a string, unless one of OneOf, Integer and Each says otherwise. The instructions say what it is for.
type Field struct {
	Name    string
	OneOf   []string
	Integer bool
	// Each makes the field a list of objects.
	Each Schema
	// Lenient lets a list have faulty objects beside a sound one. Its reader must cope with them.
	Lenient bool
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

// describe names the keys for the model to read. It shows no sample answer, since a small model would copy it.
func (s Schema) describe() string {
	var keys []string
	for _, field := range s {
		keys = append(keys, fmt.Sprintf("%q (%s)", field.Name, field.describe()))
	}
	return strings.Join(keys, ", ")
}

func (f Field) describe() string {
	switch {
	case f.Each != nil:
		return "a list of objects with the keys " + f.Each.describe()
	case f.Integer:
		return "an integer"
	case f.OneOf != nil:
		return quoteAll(f.OneOf, " or ")
	default:
		return "a string"
	}
}

// check verifies an answer, since not every server enforces the schema. Free text may be left out,
// which is how many models say that they have none.
func (s Schema) check(object json.RawMessage) error {
	var values map[string]json.RawMessage
	if json.Unmarshal(object, &values) != nil {
		return fmt.Errorf("%.60s is not an object", object)
	}
	for _, field := range s {
		for name := range values { // encoding/json would take "Verdict" for "verdict", unchecked
			if name != field.Name && strings.EqualFold(name, field.Name) {
				return fmt.Errorf("it misspells %q", field.Name)
			}
		}
		value := values[field.Name]
		switch absent := value == nil || string(value) == "null"; {
		case absent && !field.isFreeText():
			return fmt.Errorf("it lacks %q", field.Name)
		case !absent && !field.accepts(value):
			return fmt.Errorf("%q cannot be %.60s", field.Name, value)
		}
	}
	return nil
}

func (f Field) isFreeText() bool { return f.Each == nil && f.OneOf == nil && !f.Integer }

func (f Field) accepts(value json.RawMessage) bool {
	switch {
	case f.Each != nil:
		var items []json.RawMessage
		isSound := func(item json.RawMessage) bool { return f.Each.check(item) == nil }
		return json.Unmarshal(value, &items) == nil &&
			(f.Lenient && slices.ContainsFunc(items, isSound) || !slices.ContainsFunc(items, func(item json.RawMessage) bool { return !isSound(item) }))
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
