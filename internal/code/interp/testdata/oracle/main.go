// This program calls the fixtures natively, and prints each outcome in the interpreter's notation.
package main

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

func show(fn any, args ...any) {
	defer func() {
		if recover() != nil {
			fmt.Println("panic")
		}
	}()
	f := reflect.ValueOf(fn)
	in, before := make([]reflect.Value, len(args)), make([]string, len(args))
	for i, arg := range args {
		if in[i] = reflect.New(f.Type().In(i)).Elem(); arg != nil {
			in[i].Set(reflect.ValueOf(arg))
		}
		before[i] = text(in[i])
	}
	var results []string
	for _, result := range f.Call(in) {
		results = append(results, text(result))
	}
	line := strings.Join(results, ", ")
	for i := range in {
		if after := text(in[i]); after != before[i] {
			line += fmt.Sprintf("; %d becomes %s", i, after)
		}
	}
	fmt.Println(line)
}

func text(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.String:
		return strconv.Quote(v.String())
	case reflect.Float32, reflect.Float64:
		if v.Float() == 0 {
			return "0"
		}
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			parts = append(parts, text(v.Index(i)))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.Map:
		for key, value := range v.Seq2() {
			parts = append(parts, text(key)+": "+text(value))
		}
		slices.Sort(parts)
		return "map[" + strings.Join(parts, ", ") + "]"
	case reflect.Struct:
		for i := range v.NumField() {
			if field := text(v.Field(i)); !slices.Contains([]string{"0", `""`, "false", "nil", "[]", "{}", "map[]"}, field) {
				parts = append(parts, v.Type().Field(i).Name+": "+field)
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case reflect.Pointer, reflect.Interface:
		return reference(v)
	}
	return fmt.Sprint(v)
}

func reference(v reflect.Value) string {
	if v.IsNil() {
		return "nil"
	}
	if v.Kind() == reflect.Pointer {
		return "&" + text(v.Elem())
	}
	err, ok := v.Interface().(error)
	if _, own := err.(*codeError); !ok || own {
		return strings.ReplaceAll(v.Elem().Type().String(), "main.", "") + "(" + text(v.Elem()) + ")"
	}
	causes := []error{errors.Unwrap(err)}
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		causes = several.Unwrap()
	}
	out := "error(" + strconv.Quote(err.Error())
	for _, cause := range causes {
		if cause != nil {
			out += ", wraps " + text(reflect.ValueOf(&cause).Elem())
		}
	}
	return out + ")"
}
