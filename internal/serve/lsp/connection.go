package lsp

import (
	"context"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"twins/internal/serve"
)

// Serve speaks the protocol until the editor says "exit" or the input ends.
func Serve(ctx context.Context, input io.Reader, output io.Writer, version string) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	conn := jsonrpc2.NewConn(patientStream{jsonrpc2.NewHeaderStream(pipe{input, output})}, jsonrpc2.WithCodec(codec{}))
	s := newServer(protocol.ClientDispatcher(conn), version, exit)
	// protocol.NewServer would handle messages side by side, and so could apply two changes in the wrong order.
	conn.Go(ctx, surviving(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	go s.publishChanges(ctx)
	select {
	case <-ctx.Done():
		return nil
	case <-conn.Done():
		if err := conn.Err(); !errors.Is(err, io.EOF) {
			return err
		}
		return nil
	}
}

// surviving keeps a panic, or a notification that fails, from ending the connection.
func surviving(handle jsonrpc2.Handler) jsonrpc2.Handler {
	guarded := func(ctx context.Context, request *jsonrpc2.Request) (_ any, err error) {
		defer serve.Survive(&err)
		return handle(ctx, request)
	}
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		result, err := guarded(ctx, request)
		if !request.IsCall() {
			err = nil // there is nobody to answer
		}
		return result, err
	}
}

// A patientStream answers a frame that holds no message with an error, where the library would hang up.
type patientStream struct{ jsonrpc2.Stream }

func (s patientStream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := s.Stream.Read(ctx)
		fault, isMalformed := errors.AsType[*jsonrpc2.Error](err)
		if !isMalformed {
			return message, size, err
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, fault)); err != nil {
			return nil, 0, err
		}
	}
}

// codec reads and writes the protocol's unions.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error)      { return protocol.Marshal(value) }
func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }

type pipe struct {
	io.Reader
	io.Writer
}

func (pipe) Close() error { return nil }
