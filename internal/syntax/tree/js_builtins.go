package tree

import (
	"slices"
	"strings"
)

// apply evaluates a call. For a method, of names the receiver.
func (f *frame) apply(callee *value, of reference, args *value) *value {
	var result *value
	switch {
	case args.open && (of.owner == nil || of.owner.kind != List):
		result = f.flattenConfigs(callee, args)
	case of.owner != nil && of.owner.kind == List:
		result = f.listMethod(of.owner, of.key.text, args)
	case of.owner != nil && of.owner.kind == String:
		result = f.stringMethod(of.owner.text, of.key.text, args)
	case callee.function != nil:
		result = f.call(callee.function, args.values())
	case of.owner == nil && of.key != nil && (of.key.text == "require" || of.key.text == "import"):
		if specifier := args.get("0"); specifier.kind == String {
			result = f.require(specifier.text)
		}
	case callee.module == "":
		result = f.global(callee.member, args)
	default:
		result = f.configHelper(callee, args)
	}
	if result != nil {
		return result
	}
	for _, arg := range args.entries {
		if arg.value.function != nil {
			f.perhapsCall(arg.value.function)
		}
	}
	if callee.member == "Object.assign" && len(args.entries) > 0 {
		args.entries[0].value.forget()
	}
	return &value{module: callee.module, member: callee.member, args: args.entries}
}

func (v *value) values() []*value {
	values := make([]*value, len(v.entries))
	for i, e := range v.entries {
		values[i] = e.value
	}
	return values
}

// configHelper evaluates the functions that tools offer for typing and merging configs. It returns nil for others.
func (f *frame) configHelper(callee, args *value) *value {
	name := callee.member[strings.LastIndexByte(callee.member, '.')+1:]
	if flat := f.flattenConfigs(callee, args); flat != nil {
		return flat
	}
	switch {
	case name == "mergeConfig" && len(args.entries) == 2:
		return f.mergeDeep(args.get("0"), args.get("1"), 0)
	case strings.HasPrefix(callee.module, "next/jest") && callee.args != nil && len(args.entries) == 1:
		// The function that Next.js makes adds transforms, and keeps what it is given.
		return args.get("0")
	case strings.HasPrefix(name, "define") && len(args.entries) == 1:
		return args.get("0")
	}
	return nil
}

// flattenConfigs evaluates ESLint's helpers, which take configs and lists of them and give one list.
func (f *frame) flattenConfigs(callee, args *value) *value {
	switch callee.module + " " + callee.member {
	case "typescript-eslint config", "eslint/config defineConfig", "@eslint/config-helpers defineConfig":
		return f.flatten(args)
	}
	return nil
}

// flatten opens the lists in a list. An unknown item may be one.
func (r *run) flatten(list *value) *value {
	flat := &value{kind: List, open: list.open}
	for _, item := range list.entries {
		if item.value.kind == List && r.spend(len(item.value.entries)) {
			flat.entries = append(flat.entries, item.value.entries...)
		} else {
			flat.entries = append(flat.entries, item)
		}
		flat.open = flat.open || item.value.open && item.value.kind == List || item.value.kind == Unknown
	}
	return flat
}

// mergeDeep follows Vite's mergeConfig: objects merge by key and lists are joined.
func (r *run) mergeDeep(base, over *value, depth int) *value {
	switch {
	case depth > maxDepth || !r.spend(1+len(base.entries)*len(over.entries)):
		return &value{}
	case over.kind == List && (base.kind == List || base.kind == Unknown):
		return r.flatten(listValue(base, over))
	case over.kind != Object || base.kind != Object && base.kind != Unknown:
		return over
	}
	merged := &value{kind: Object, written: over.written}
	r.spread(merged, entry{value: base})
	if over.open {
		merged.blur()
	}
	for _, member := range over.entries {
		member.value = r.mergeDeep(base.get(member.key), member.value, depth+1)
		merged.entries = append(merged.entries, member)
	}
	return merged
}

// global evaluates a built-in function, and returns nil where it cannot.
func (f *frame) global(name string, args *value) *value {
	first := args.get("0")
	switch name {
	case "Object.freeze", "Object.seal", "Promise.resolve", "require.resolve":
		return first
	case "Array.from", "Set":
		if first.kind == List && len(args.entries) == 1 {
			return f.listMethod(first, "concat", listValue())
		}
	case "RegExp":
		if texts, ok := args.texts(); ok && first.kind == String {
			return &value{kind: Regexp, text: first.text, flags: strings.Join(texts[1:], "")}
		}
	case "Object.keys", "Object.values", "Object.entries":
		if first.kind == Object && f.spend(len(first.entries)) {
			return listMembers(first, name)
		}
	case "Object.assign":
		if first.kind == Object && f.uncertain == 0 {
			for _, source := range args.entries[1:] {
				f.spread(first, source)
			}
			return first
		}
	}
	return f.configHelper(&value{member: name}, args)
}

func listMembers(object *value, function string) *value {
	list := &value{kind: List, open: object.open}
	position := map[string]int{}
	for _, member := range object.entries {
		key := &value{kind: String, text: member.key, written: member.statement}
		item := entry{value: member.value, statement: member.statement}
		switch function {
		case "Object.keys":
			item.value = key
		case "Object.entries":
			item.value = listValue(key, member.value)
		}
		if i, ok := position[member.key]; ok {
			list.entries[i] = item
			continue
		}
		position[member.key] = len(list.entries)
		list.entries = append(list.entries, item)
	}
	return list
}

// listMethod evaluates a method of a list, and returns nil where it cannot.
func (f *frame) listMethod(list *value, name string, args *value) *value {
	if !f.spend(len(list.entries)) {
		return nil
	}
	first := args.get("0")
	texts, plain := list.texts()
	switch name {
	case "concat":
		return f.flatten(&value{entries: append([]entry{{value: list}}, args.entries...), open: args.open})
	case "flat":
		return f.flatten(list)
	case "map", "flatMap", "filter":
		return f.iterate(list, name, first)
	case "join":
		if len(args.entries) == 0 {
			first = stringValue(",")
		}
		if plain && first.scalar() {
			return f.join(texts, first.text)
		}
	case "includes":
		if plain && first.scalar() {
			return boolValue(slices.Contains(texts, first.text))
		}
	case "sort", "toSorted", "reverse", "toReversed":
		// The lists that configs sort stand for sets, so the order as written will do.
		return list
	case "push", "add":
		if f.uncertain > 0 {
			args = &value{}
		}
		f.spread(list, entry{value: args})
	case "pop", "shift", "unshift", "splice", "fill", "delete", "clear":
		list.forget()
	}
	return nil
}

func (f *frame) iterate(list *value, method string, callback *value) *value {
	if callback.function == nil && (method != "filter" || callback.member != "Boolean") {
		return nil
	}
	result := &value{kind: List, open: list.open}
	if list.open {
		f.uncertain++
		defer func() { f.uncertain-- }()
	}
	for _, item := range list.entries {
		outcome := item.value
		if callback.function != nil {
			outcome = f.call(callback.function, []*value{item.value})
		}
		switch keep, known := outcome.truth(); {
		case method != "filter":
			if item.value = outcome; outcome.written.module != nil {
				item.statement = outcome.written
			}
		case !known:
			item.value, result.open = &value{}, true
		case !keep:
			continue
		}
		result.entries = append(result.entries, item)
	}
	if method == "flatMap" {
		return f.flatten(result)
	}
	return result
}

// stringMethod evaluates a method of a string, and returns nil where it cannot.
func (f *frame) stringMethod(text, name string, args *value) *value {
	if !f.spend(len(text) / scanPerStep) {
		return nil
	}
	switch separator := args.get("0"); {
	case name == "toLowerCase":
		return stringValue(strings.ToLower(text))
	case name == "toUpperCase":
		return stringValue(strings.ToUpper(text))
	case name == "trim":
		return stringValue(strings.TrimSpace(text))
	case name == "split" && separator.kind == String && len(args.entries) == 1 && f.spend(len(text)):
		list := listValue()
		for part := range strings.SplitSeq(text, separator.text) {
			list.entries = append(list.entries, entry{value: stringValue(part)})
		}
		return list
	}
	return nil
}
