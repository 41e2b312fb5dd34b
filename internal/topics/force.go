package topics

import (
	"slices"
	"strings"

	"twins/intent"
)

// Force is the record's strength, unless it is dead in every clone: then it only advises.
func Force(record *intent.Record) intent.Strength {
	if DeadInEveryClone(record.Faults) {
		return intent.Advises
	}
	return record.Strength
}

// DeadInEveryClone reports whether one of the faults kills a gate, and is not cured by setting a clone up.
func DeadInEveryClone(faults []intent.Fault) bool {
	return slices.ContainsFunc(faults, func(fault intent.Fault) bool { return fault.Kind == intent.Dead && fault.Topic != Install.Name })
}

// OnlyImages reports whether all the records describe images, which follow a version that is chosen elsewhere.
func OnlyImages(records ...intent.Record) bool {
	return !slices.ContainsFunc(records, func(r intent.Record) bool {
		name := strings.ToLower(r.Place.Path)
		return !strings.Contains(name, "devcontainer") && !strings.Contains(name, "dockerfile") && !strings.Contains(name, "containerfile")
	})
}
