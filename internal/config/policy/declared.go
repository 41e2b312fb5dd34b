package policy

import (
	"fmt"
	"slices"

	"twins/intent"
	"twins/internal/config"
	"twins/internal/secret"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// maxCaptures bounds the values that one pattern takes from one file, since each is compared with every other.
const maxCaptures = 100

// declared returns a record for each value that a declared twin captures, and a fault for each place that captures none.
func declared(files *source.Files) []intent.Record {
	var records []intent.Record
	for _, twin := range files.Config.Twins {
		concerns := func(place config.TwinPlace) bool {
			return !isShared(place.Place) || len(pathsOf(files, place.File)) > 0
		}
		if !slices.ContainsFunc(twin.Places, concerns) {
			continue
		}
		first := len(records)
		for i, place := range twin.Places {
			if info, _ := files.Stat(place.File); source.Outside(place.File) || source.Outside(info.Real) {
				records = append(records, uncompared(twin.Name, place, "no-file", place.File+" lies outside the repository"))
				continue
			}
			paths := pathsOf(files, place.File)
			var found []intent.Record
			for _, path := range paths {
				if file, ok := files.Open(path); ok {
					found = append(found, captures(file, twin.Name, place)...)
				}
			}
			switch {
			case len(paths) == 0:
				found = append(found, uncompared(twin.Name, place, "no-file", "no file matches "+place.File))
			case len(found) == 0:
				found = append(found, uncompared(twin.Name, place, "no-match", "the pattern matches nothing in "+place.File))
			case i == 0:
				found[0].Truth = true
			}
			records = append(records, found...)
		}
		conceal(files, records[first:])
	}
	return records
}

// conceal keeps one twin's values from private files out of every output, since a pattern can capture anything.
// All that is left of such a value is whether it equals the first.
func conceal(files *source.Files, records []intent.Record) {
	first := slices.IndexFunc(records, func(r intent.Record) bool { return r.Value != nil })
	if first < 0 {
		return
	}
	isPrivate := func(r intent.Record) bool {
		return r.Value != nil && (files.Personal(r.Place.Path) || files.PrivateStore(r.Place.Path))
	}
	meant := records[first].Value.String()
	isMeant := func(r intent.Record) bool { return r.Value != nil && r.Value.String() == meant }
	shown := secret.Mask
	if slices.ContainsFunc(records, func(r intent.Record) bool { return isMeant(r) && !isPrivate(r) }) {
		shown = meant
	}
	for i, record := range records {
		switch {
		case !isPrivate(record):
		case isMeant(record):
			records[i].Value, records[i].Tokens = normalize.Choice(shown), nil
		default:
			records[i].Value, records[i].Tokens = normalize.Choice("[another value]"), nil
		}
	}
}

// pathsOf takes the user at their word: an example or an excluded file can be a declared twin too.
func pathsOf(files *source.Files, pattern string) []string {
	if files.Exists(pattern) {
		return []string{pattern}
	}
	return xslices.Without(files.Paths(), func(path string) bool { return source.Outside(path) || !source.Matches(pattern, path) })
}

func captures(file *source.File, name string, place config.TwinPlace) []intent.Record {
	matches := place.Pattern.FindAllStringSubmatchIndex(file.Text, maxCaptures+1)
	if len(matches) > maxCaptures {
		matches = matches[:maxCaptures]
		file.Unknown(intent.Span{Start: matches[maxCaptures-1][1]},
			fmt.Sprintf("the pattern for %s matches more than %d times; the rest is not compared", name, maxCaptures))
	}
	var records []intent.Record
	for _, match := range matches {
		if match[2] < 0 {
			continue // the group is optional, and took no part
		}
		value := file.Text[match[2]:match[3]]
		records = append(records, intent.Record{
			Topic: topics.Declared.Name, Facet: intent.Facet(name), Value: normalize.Choice(value),
			Place:  file.Place(intent.Span{Start: match[0], End: match[1]}),
			Tokens: []intent.Token{{Part: value, Span: intent.Span{Start: match[2], End: match[3]}}},
			Layer:  intent.Config, Owner: file.Owner(),
		})
	}
	return records
}

func uncompared(name string, place config.TwinPlace, cause, reason string) intent.Record {
	return idle("twin "+name+" "+place.File, cause, place.Place, "a place of the declared twin "+name+" is not compared",
		reason, "point the place at where the value stands now, or remove it")
}
