package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// declare runs local, export, declare and their like.
func (sh *shell) declare(decl *syntax.DeclClause) Status {
	variant, flags := decl.Variant.Value, ""
	for _, as := range decl.Args {
		if as.Name == nil {
			for _, word := range sh.words(as.Value) {
				if strings.HasPrefix(word, "-") {
					flags += word
				} else {
					sh.declareText(word, variant == "export")
				}
			}
			continue
		}
		if strings.ContainsAny(flags, "fFp") {
			_, defined := sh.functions[as.Name.Value]
			return sh.orMurky(defined || strings.Contains(flags, "p"))
		}
		sh.declareOne(as, variant, flags)
	}
	return 0
}

// orMurky is the status of asking for a name that unknown code might have defined.
func (sh *shell) orMurky(defined bool) Status {
	if !defined && sh.murky {
		return Unknown
	}
	return statusOf(defined)
}

func (sh *shell) declareText(word string, exported bool) {
	name, value, hasValue := strings.Cut(word, "=")
	switch {
	case !known(name):
		sh.murky = true
	case hasValue && exported:
		sh.export(name, value)
	case hasValue:
		sh.set(name, value)
	}
}

func (sh *shell) declareOne(as *syntax.Assign, variant, flags string) {
	name := as.Name.Value
	v := sh.vars[name]
	if len(sh.locals) > 0 && variant != "export" && variant != "readonly" && !strings.Contains(flags, "g") {
		frame := sh.locals[len(sh.locals)-1]
		if _, hidden := frame[name]; !hidden {
			if frame[name] = v; as.Naked || as.Append {
				v = variable{}
			}
		}
	} else if as.Naked {
		v = sh.lookup(name)
	}
	if strings.Contains(flags, "A") && v.keys == nil {
		v = variable{keys: []string{}}
	}
	v.exported = v.exported || variant == "export" || strings.Contains(flags, "x")
	v.integer = v.integer || strings.Contains(flags, "i")
	if _, found := sh.vars[name]; found || as.Naked || flags != "" {
		sh.vars[name] = v
	}
	if strings.ContainsAny(flags, "nlu") && !sh.listing {
		giveUp("declares a variable with " + flags)
	}
	if !as.Naked {
		sh.assign(as)
		stored := sh.vars[name]
		stored.exported, stored.readOnly = v.exported, variant == "readonly"
		sh.vars[name] = stored
	}
}
