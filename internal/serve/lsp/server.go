// Package lsp shows findings in an editor, over the Language Server Protocol.
package lsp

import (
	"context"
	"maps"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"twins/internal/serve"
)

// A server holds the texts of the open files. All else is read anew for each answer.
type server struct {
	protocol.UnimplementedServer

	client  protocol.Client
	version string
	exit    func()
	// changed has an element while the diagnostics are out of date.
	changed chan struct{}

	mu sync.Mutex
	// folder is the editor's, and stands in for the top of a repository where there is none.
	folder string
	open   map[uri.URI]document
}

// A document is an open file.
type document struct {
	// top is its repository's, and name is its path there, after links. Both are empty until the file is saved.
	top, name string
	text      string
}

func newServer(client protocol.Client, version string, exit func()) *server {
	return &server{client: client, version: version, exit: exit, changed: make(chan struct{}, 1), folder: ".", open: map[uri.URI]document{}}
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 {
		s.folder = folders[0].URI.FsPath()
	}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "twins", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			CodeActionProvider: protocol.Boolean(true),
			ReferencesProvider: protocol.Boolean(true),
		},
	}, nil
}

func (*server) Shutdown(context.Context) error { return nil }

func (s *server) Exit(context.Context) error {
	s.exit()
	return nil
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.update(func() { s.open[params.TextDocument.URI] = s.located(params.TextDocument.URI, params.TextDocument.Text) })
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	s.update(func() {
		doc, isOpen := s.open[params.TextDocument.URI]
		for _, change := range params.ContentChanges {
			if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok && isOpen {
				doc.text = whole.Text
				s.open[params.TextDocument.URI] = doc
			}
		}
	})
	return nil
}

func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	s.update(func() {
		if doc, isOpen := s.open[params.TextDocument.URI]; isOpen {
			s.open[params.TextDocument.URI] = s.located(params.TextDocument.URI, doc.text)
		}
	})
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.update(func() { delete(s.open, params.TextDocument.URI) })
	return nil
}

func (s *server) located(address uri.URI, text string) document {
	doc := document{text: text}
	if address.IsFile() {
		doc.top, doc.name, _ = serve.Locate(address.FsPath(), s.folder) // it may not be saved yet
	}
	return doc
}

func (s *server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func (s *server) documents() map[uri.URI]document {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.open)
}
