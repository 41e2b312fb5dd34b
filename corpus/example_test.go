package corpus_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"twins/corpus"
)

func ExampleOpen() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, fstest.MapFS{
		"AGENTS.md":                  {Data: []byte("Use pnpm.\r\n")},
		"docs/style.md":              {Data: []byte("Indent with tabs.\n")},
		"node_modules/left/index.js": {Data: []byte("export {}\n")},
	}); err != nil {
		log.Panic(err)
	}

	snapshot, err := corpus.Open(corpus.Options{Dir: dir})
	if err != nil {
		log.Panic(err)
	}
	defer snapshot.Close()
	for _, path := range snapshot.Paths() {
		text, err := snapshot.Read(path)
		if err != nil {
			log.Panic(err)
		}
		fmt.Printf("%s %q\n", path, text)
	}
	// Output:
	// AGENTS.md "Use pnpm.\n"
	// docs/style.md "Indent with tabs.\n"
}
