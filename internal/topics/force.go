package topics

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/xstrings"
)

// Force is the record's strength, unless it is dead in every clone: then it only advises.
func Force(record *intent.Record) intent.Strength {
	for _, fault := range record.Faults {
		if fault.Kind == intent.Dead && fault.Topic != Install.Name {
			return intent.Advises
		}
	}
	return record.Strength
}

// OnlyImages reports whether all the records describe images, which follow a version that is chosen elsewhere.
func OnlyImages(records ...intent.Record) bool {
	return !slices.ContainsFunc(records, func(r intent.Record) bool {
		return !xstrings.Mentions(strings.ToLower(r.Place.Path), "devcontainer", "dockerfile", "containerfile")
	})
}
