package topics

import "twins/intent"

// Force is the record's strength, unless it is dead in every clone: then it only advises.
func Force(record *intent.Record) intent.Strength {
	for _, fault := range record.Faults {
		if fault.Kind == intent.Dead && fault.Topic != Install.Name {
			return intent.Advises
		}
	}
	return record.Strength
}
