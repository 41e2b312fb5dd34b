package prose

import (
	"fmt"
	"testing"

	"twins/internal/facts"
	"twins/internal/source/sourcetest"
)

// stated runs one topic reader on a txtar archive, and returns "path:line topic/facet value" for each record.
func stated(t testing.TB, read topicReader, archive string) []string {
	t.Helper()
	var found facts.Set
	for _, doc := range documents(sourcetest.Files(t, archive)) {
		read(doc, &found)
	}
	var lines []string
	for _, record := range found.Records {
		topic := string(record.Topic)
		if record.Facet != "" {
			topic += "/" + string(record.Facet)
		}
		lines = append(lines, fmt.Sprintf("%s %s %s", record.Place, topic, record.Value))
	}
	return lines
}
