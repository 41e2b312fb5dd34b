package intent_test

import (
	"fmt"

	"twins/intent"
)

func ExampleRecord_Live() {
	record := intent.Record{Place: intent.Place{Path: ".githooks/pre-push", Line: 1}, Strength: intent.Blocks}
	record.Faults = append(record.Faults, intent.Fault{Kind: intent.Dead, Title: "the hook has no run bit"})
	fmt.Println(record.Place, record.Strength, record.Live())
	// Output: .githooks/pre-push:1 blocks false
}
