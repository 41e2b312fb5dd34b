package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// lastAnswers is how long the calls under way may take once the input has ended.
const lastAnswers = 30 * time.Second

// A relay stands between the streams and the SDK, which would end the session at the first line that is no message,
// and drop the calls under way when the input ends.
type relay struct {
	mu     sync.Mutex
	output io.Writer
	// waiting holds a channel for each call under way, which its answer closes.
	waiting map[jsonrpc.ID]chan struct{}
}

func transportOver(input io.Reader, output io.Writer) sdk.Transport {
	r := &relay{output: output, waiting: map[jsonrpc.ID]chan struct{}{}}
	reader, messages := io.Pipe()
	go func() {
		err := r.passOn(input, messages)
		r.awaitAnswers()
		messages.CloseWithError(err)
	}()
	return &sdk.IOTransport{Reader: reader, Writer: r, MaxLineLength: -1}
}

func (r *relay) passOn(input io.Reader, messages io.Writer) error {
	for lines := bufio.NewReader(input); ; {
		line, end := lines.ReadBytes('\n')
		if err := cmp.Or(r.pass(bytes.TrimSpace(line), messages), end); err != nil {
			return err
		}
	}
}

func (r *relay) pass(line []byte, messages io.Writer) error {
	if len(line) == 0 {
		return nil
	}
	if !json.Valid(line) {
		return r.complain(jsonrpc.CodeParseError, "the line is not JSON")
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		return r.complain(jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC 2.0 message")
	}
	// A subscription lasts as long as the session.
	if call, ok := message.(*jsonrpc.Request); ok && call.IsCall() && !strings.HasPrefix(call.Method, "subscriptions/") {
		r.mu.Lock()
		r.waiting[call.ID] = make(chan struct{})
		r.mu.Unlock()
	}
	_, err = messages.Write(append(line, '\n'))
	return err
}

func (r *relay) complain(code int, text string) error {
	_, err := fmt.Fprintf(r, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, text)
	return err
}

func (r *relay) awaitAnswers() {
	r.mu.Lock()
	calls := slices.Collect(maps.Values(r.waiting))
	r.mu.Unlock()
	deadline := time.After(lastAnswers)
	for _, answered := range calls {
		select {
		case <-answered:
		case <-deadline:
			return
		}
	}
}

// Write takes one whole message.
func (r *relay) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	message, _ := jsonrpc.DecodeMessage(line) // a complaint answers no call
	if answer, ok := message.(*jsonrpc.Response); ok && r.waiting[answer.ID] != nil {
		defer close(r.waiting[answer.ID])
		delete(r.waiting, answer.ID)
	}
	return r.output.Write(line)
}

func (*relay) Close() error { return nil }
