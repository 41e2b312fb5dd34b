package mcp

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/stretchr/testify/require"
)

func FuzzRelay(f *testing.F) {
	f.Add("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}\r\n\n[1]\n{\"jsonrpc\":\"2.0\",\"id\":{}}\n{")
	f.Fuzz(func(t *testing.T, input string) {
		var complaints, passed strings.Builder
		r := &relay{output: &complaints, waiting: map[jsonrpc.ID]chan struct{}{}}
		require.ErrorIs(t, r.passOn(strings.NewReader(input), &passed), io.EOF)
		for line := range strings.Lines(complaints.String() + passed.String()) {
			require.True(t, json.Valid([]byte(line)), line)
		}
	})
}
