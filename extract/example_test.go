package extract_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"twins/corpus"
	"twins/extract"
)

func ExampleRecords() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, fstest.MapFS{"CLAUDE.md": {Data: []byte("Commit types: fix, feat, docs.\n")}}); err != nil {
		log.Panic(err)
	}

	snapshot, err := corpus.Open(corpus.Options{Dir: dir})
	if err != nil {
		log.Panic(err)
	}
	defer snapshot.Close()
	records, _ := extract.Records(snapshot)
	for _, record := range records {
		fmt.Println(record.Place, record.Topic, record.Value)
	}
	// Output: CLAUDE.md:1 commit.types docs, feat, fix
}
