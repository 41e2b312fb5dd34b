package normalize_test

import (
	"fmt"

	"twins/normalize"
)

func ExampleSet_Beyond() {
	template := normalize.Closed("Feat", "fix", "wip")
	linter := normalize.Closed("fix", "feat")
	for _, excess := range template.Beyond(linter) {
		fmt.Println(excess.Item)
	}
	// Output: wip
}
