package policy

import (
	"fmt"
	"slices"

	"twins/intent"
	"twins/internal/config"
	"twins/internal/source"
	"twins/internal/topics"
	"twins/normalize"
)

// maxCaptures bounds the values that one pattern takes from one file, since each is compared with every other.
const maxCaptures = 100

// declared returns a record for each value that a declared twin captures, and a fault for each place that captures none.
func declared(files *source.Files) []intent.Record {
	var records []intent.Record
	for _, twin := range files.Config.Twins {
		for i, place := range twin.Places {
			paths := pathsOf(files, place.File)
			var found []intent.Record
			for _, path := range paths {
				if file, ok := files.Open(path); ok {
					found = append(found, captures(file, twin.Name, place)...)
				}
			}
			if len(found) == 0 {
				found = append(found, unmatched(twin.Name, place, len(paths) > 0))
			} else if i == 0 {
				found[0].Truth = true
			}
			records = append(records, found...)
		}
	}
	return records
}

// pathsOf takes the user at their word: an example or an excluded file can be a declared twin too.
func pathsOf(files *source.Files, pattern string) []string {
	if files.Exists(pattern) {
		return []string{pattern}
	}
	return slices.DeleteFunc(slices.Clone(files.Paths()), func(path string) bool { return !source.Matches(pattern, path) })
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

func unmatched(name string, place config.TwinPlace, exists bool) intent.Record {
	cause, reason := "no-file", "no file matches "+place.File
	if exists {
		cause, reason = "no-match", "the pattern matches nothing in "+place.File
	}
	return idle("twin "+name+" "+place.File, cause, place.Place, "a place of the declared twin "+name+" is not compared",
		reason, "point the place at where the value stands now, or remove it")
}
