package twins_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"twins"
)

func ExampleCheck() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, fstest.MapFS{
		"AGENTS.md":   {Data: []byte("Commit types: feat, fix, docs, wip.\n")},
		".gitmessage": {Data: []byte("# Types: feat, fix, docs\n")},
		".twins.yaml": {Data: []byte("severity: {drift: error}\n")},
	}); err != nil {
		log.Panic(err)
	}

	report, err := twins.Check(twins.Options{Dir: dir})
	if err != nil {
		log.Panic(err)
	}
	for _, finding := range report.Findings {
		fmt.Printf("%s: %s\n", finding.Severity, finding.Message())
	}
	// Output: error: commit types differ in 2 places. AGENTS.md offers wip, and .gitmessage does not list it.
}
