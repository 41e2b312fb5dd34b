package interp

import (
	"bytes"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// maxPattern bounds the regular expressions that a run may compile.
const maxPattern = 1 << 10

// natives lists the library functions that the host's own copy can answer for. Each takes and
// returns plain data, keeps and changes none of it, and does not panic.
func natives() map[string]map[string]any {
	return map[string]map[string]any{
		"strings.": {
			"Clone": strings.Clone, "Compare": strings.Compare, "Contains": strings.Contains,
			"ContainsAny": strings.ContainsAny, "ContainsRune": strings.ContainsRune, "Count": strings.Count,
			"Cut": strings.Cut, "EqualFold": strings.EqualFold, "Fields": strings.Fields,
			"HasPrefix": strings.HasPrefix, "HasSuffix": strings.HasSuffix, "Index": strings.Index,
			"IndexAny": strings.IndexAny, "IndexByte": strings.IndexByte, "IndexRune": strings.IndexRune,
			"LastIndex": strings.LastIndex, "LastIndexAny": strings.LastIndexAny,
			"LastIndexByte": strings.LastIndexByte, "Split": strings.Split, "SplitN": strings.SplitN,
			"ToLower": strings.ToLower, "ToUpper": strings.ToUpper, "Trim": strings.Trim,
			"TrimLeft": strings.TrimLeft, "TrimRight": strings.TrimRight, "TrimSpace": strings.TrimSpace,
		},
		"bytes.": {
			"Compare": bytes.Compare, "Count": bytes.Count, "Equal": bytes.Equal, "Index": bytes.Index,
			"IndexByte": bytes.IndexByte, "LastIndex": bytes.LastIndex,
		},
		"strconv.": {
			"Itoa": strconv.Itoa, "Quote": strconv.Quote,
		},
		"unicode.": {
			"IsControl": unicode.IsControl, "IsDigit": unicode.IsDigit, "IsLetter": unicode.IsLetter,
			"IsLower": unicode.IsLower, "IsNumber": unicode.IsNumber, "IsPrint": unicode.IsPrint,
			"IsPunct": unicode.IsPunct, "IsSpace": unicode.IsSpace, "IsSymbol": unicode.IsSymbol,
			"IsUpper": unicode.IsUpper, "ToLower": unicode.ToLower, "ToTitle": unicode.ToTitle,
			"ToUpper": unicode.ToUpper,
		},
		"math.": {
			"Abs": math.Abs, "Ceil": math.Ceil, "Exp": math.Exp, "Float32bits": math.Float32bits,
			"Float32frombits": math.Float32frombits, "Float64bits": math.Float64bits,
			"Float64frombits": math.Float64frombits, "Floor": math.Floor, "Hypot": math.Hypot, "Log": math.Log,
			"Log10": math.Log10, "Log2": math.Log2, "Max": math.Max, "Min": math.Min, "Mod": math.Mod,
			"Modf": math.Modf, "Pow": math.Pow, "Round": math.Round, "Sqrt": math.Sqrt, "Trunc": math.Trunc,
		},
		"(*regexp.Regexp).": {
			"FindAllString":              (*regexp.Regexp).FindAllString,
			"FindAllStringIndex":         (*regexp.Regexp).FindAllStringIndex,
			"FindAllStringSubmatch":      (*regexp.Regexp).FindAllStringSubmatch,
			"FindAllStringSubmatchIndex": (*regexp.Regexp).FindAllStringSubmatchIndex,
			"FindString":                 (*regexp.Regexp).FindString,
			"FindStringIndex":            (*regexp.Regexp).FindStringIndex,
			"FindStringSubmatch":         (*regexp.Regexp).FindStringSubmatch,
			"FindStringSubmatchIndex":    (*regexp.Regexp).FindStringSubmatchIndex,
			"Match":                      (*regexp.Regexp).Match,
			"MatchString":                (*regexp.Regexp).MatchString,
			"ReplaceAllLiteralString":    (*regexp.Regexp).ReplaceAllLiteralString,
			"ReplaceAllString":           (*regexp.Regexp).ReplaceAllString,
			"Split":                      (*regexp.Regexp).Split,
			"String":                     (*regexp.Regexp).String,
			"SubexpIndex":                (*regexp.Regexp).SubexpIndex,
			"SubexpNames":                (*regexp.Regexp).SubexpNames,
		},
		"regexp.":               {"QuoteMeta": regexp.QuoteMeta},
		"internal/stringslite.": {"Clone": strings.Clone},
		"internal/bytealg.": {
			"Compare": bytes.Compare, "CompareString": strings.Compare,
			"Index": bytes.Index, "IndexString": strings.Index,
			"IndexByte": bytes.IndexByte, "IndexByteString": strings.IndexByte,
			"CountString": func(s string, c byte) int { return strings.Count(s, string([]byte{c})) },
		},
		"internal/strconv.": {
			"float32bits": math.Float32bits, "float32frombits": math.Float32frombits,
			"float64bits": math.Float64bits, "float64frombits": math.Float64frombits,
		},
	}
}

func addNatives(all map[string]model) {
	for prefix, functions := range natives() {
		for name, fn := range functions {
			all[prefix+name] = native(reflect.ValueOf(fn))
		}
	}
	all["regexp.MustCompile"] = func(m *Machine, args, out []Value) {
		pattern := args[0].str()
		if len(pattern) > maxPattern {
			exhausted()
		}
		m.spend(len(pattern) * modelCost * bulk)
		re, err := regexp.Compile(pattern)
		if err != nil {
			fail(err.Error())
		}
		out[0] = Value{ref: re}
	}
}

func native(fn reflect.Value) model {
	return func(m *Machine, args, out []Value) {
		// Searching and replacing take, at worst, the product of their arguments' lengths.
		in, work := make([]reflect.Value, len(args)), 1.0
		for i, arg := range args {
			in[i] = m.toHost(fn.Type().In(i), arg)
			if kind := in[i].Kind(); kind == reflect.String || kind == reflect.Slice {
				work *= float64(1 + in[i].Len())
			}
		}
		m.spend(modelCost + int(min(work/bulk, math.MaxInt32)))
		for i, result := range fn.Call(in) {
			out[i] = m.fromHost(result)
		}
	}
}

func (m *Machine) toHost(t reflect.Type, v Value) reflect.Value {
	switch t.Kind() {
	case reflect.String:
		return reflect.ValueOf(v.str())
	case reflect.Slice:
		return reflect.ValueOf(m.bytes(v))
	case reflect.Float32, reflect.Float64:
		return reflect.ValueOf(v.float()).Convert(t)
	case reflect.Pointer:
		re := as[*regexp.Regexp](v)
		if re == nil {
			fail("nil pointer dereference")
		}
		m.spend(len(re.String()))
		return reflect.ValueOf(re)
	}
	return reflect.ValueOf(v.n).Convert(t)
}

func (m *Machine) fromHost(v reflect.Value) Value {
	switch {
	case v.CanInt():
		return Value{n: uint64(v.Int())}
	case v.CanUint():
		return Value{n: v.Uint()}
	case v.CanFloat():
		return floatValue(v.Float(), 64)
	case v.Kind() == reflect.Bool:
		return boolValue(v.Bool())
	case v.Kind() == reflect.String:
		return m.newString(v.String())
	case v.IsNil():
		return Value{}
	}
	return m.sliceOf(v.Len(), func(i int) Value { return m.fromHost(v.Index(i)) })
}
