package twins_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"twins"
	"twins/corpus"
	"twins/extract"
	"twins/intent"
	"twins/llm"
	"twins/match"
)

// shop makes a folder whose AGENTS.md offers a commit type that its template lacks. The caller removes it.
func shop() string {
	dir, err := os.MkdirTemp("", "shop")
	if err == nil {
		err = os.CopyFS(dir, fstest.MapFS{
			"AGENTS.md":   {Data: []byte("Commit types: feat, fix, docs, wip.\n")},
			".gitmessage": {Data: []byte("# Types: feat, fix, docs\n")},
			".twins.yaml": {Data: []byte("severity: {drift: error}\n")},
		})
	}
	if err != nil {
		log.Panic(err)
	}
	return dir
}

func ExampleCheck() {
	dir := shop()
	defer os.RemoveAll(dir)

	report, err := twins.Check(twins.Options{Dir: dir})
	if err != nil {
		log.Panic(err)
	}
	for _, finding := range report.Findings {
		fmt.Println(finding.Places[0].Place, finding.Severity, finding.Kind, finding.Topic)
		fmt.Println(finding.Message())
	}
	// Output:
	// .gitmessage:1 error drift commit.types
	// commit types differ in 2 places. AGENTS.md offers wip, and .gitmessage does not list it.
}

func Example_stages() {
	dir := shop()
	defer os.RemoveAll(dir)

	snapshot, err := corpus.Open(corpus.Options{Dir: dir})
	if err != nil {
		log.Panic(err)
	}
	defer snapshot.Close()
	records, _ := extract.Records(snapshot) // the second result is what could not be worked out
	for _, record := range records {
		fmt.Println(record.Place, record.Topic, record.Value)
	}
	for _, finding := range match.Findings(records) {
		fmt.Println(finding.Severity, finding.Kind, finding.Topic)
	}
	// Unordered output:
	// .gitmessage:1 commit.types docs, feat, fix
	// AGENTS.md:1 commit.types docs, feat, fix, wip
	// warning drift commit.types
}

func Example_modelPass() {
	stack := llm.Stack{Documents: []llm.Document{
		{Path: "CLAUDE.md", Layer: intent.Prose, Text: "Ask before you delete a branch."},
		{Path: "CONTRIBUTING.md", Layer: intent.Prose, Text: "Clear away merged branches without asking."},
	}}
	panel := llm.Panel{
		Server:    llm.Server{BaseURL: os.Getenv("OPENAI_BASE_URL"), APIKey: os.Getenv("OPENAI_API_KEY"), Budget: 100_000},
		Generator: os.Getenv("TWINS_MODEL"),
	}
	review, err := panel.Read(context.Background(), stack.Split(llm.DefaultContext))
	if err != nil {
		log.Panic(err)
	}
	for _, finding := range review.Findings {
		fmt.Println(finding.Message())
	}
}
