package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/internal/check"
)

func TestSweepOutlivesAPanic(t *testing.T) {
	t.Parallel()
	var stdout, stderr strings.Builder
	cmd := &cobra.Command{}
	cmd.SetOut(&stdout)
	cmd.SetErr(&stderr)
	err := sweep(cmd, &output{}, []string{"a", "b"}, func(dir string) (check.Verdict, error) {
		if dir == "a" {
			panic("oops")
		}
		return check.Check(check.Request{Options: corpus.Options{Dir: t.TempDir()}})
	})
	require.EqualError(t, err, "1 of 2 folders could not be checked")
	assert.Regexp(t, `^\{"version":1,"directory":"a","error":".*oops".*\n\{"version":1,"directory":"b","findings":.*\n$`, stdout.String())
	assert.Equal(t, "twins: a: a bug in twins stopped the check: oops\n", stderr.String())
}
