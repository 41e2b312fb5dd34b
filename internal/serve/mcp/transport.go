package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// transportOver answers the lines that are no message itself, since the SDK ends the session at the first.
func transportOver(input io.Reader, output io.Writer) sdk.Transport {
	out := &sharedWriter{w: output}
	messages, sieve := io.Pipe()
	go func() { sieve.CloseWithError(sift(input, sieve, out)) }()
	return &sdk.IOTransport{Reader: messages, Writer: out, MaxLineLength: -1}
}

func sift(input io.Reader, messages, complaints io.Writer) error {
	for lines := bufio.NewReader(input); ; {
		line, end := lines.ReadBytes('\n')
		var err error
		if line = bytes.TrimSpace(line); len(line) > 0 {
			if code, text := faultOf(line); code == 0 {
				_, err = messages.Write(append(line, '\n'))
			} else {
				_, err = fmt.Fprintf(complaints, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, text)
			}
		}
		if err = cmp.Or(err, end); err != nil {
			return err
		}
	}
}

// faultOf returns the code 0 for a message.
func faultOf(line []byte) (code int, text string) {
	if !json.Valid(line) {
		return jsonrpc.CodeParseError, "the line is not JSON"
	}
	if _, err := jsonrpc.DecodeMessage(line); err != nil {
		return jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC 2.0 message"
	}
	return 0, ""
}

// A sharedWriter keeps the SDK's lines and ours apart.
type sharedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (s *sharedWriter) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.w.Write(line)
}

func (*sharedWriter) Close() error { return nil }
