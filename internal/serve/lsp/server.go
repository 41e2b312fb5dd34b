// Package lsp shows findings in an editor, over the Language Server Protocol.
package lsp

import (
	"context"
	"maps"
	"path/filepath"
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
	// canWatch is set where the editor offers to report changes on disk.
	canWatch bool
	// changed has an element while the diagnostics are out of date.
	changed chan struct{}

	mu sync.Mutex
	// folder is the editor's, and stands in for the top of a repository where there is none.
	folder string
	open   map[uri.URI]document
	// changes counts those that called for a check.
	changes int
	last    summary
}

// A document is an open file.
type document struct {
	// top is its repository's, and name is its path there, after links. Both are empty
	// until the file is saved, and for a file that belongs to no project.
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
	if workspace := params.Capabilities.Workspace; workspace != nil && workspace.DidChangeWatchedFiles != nil {
		offered := workspace.DidChangeWatchedFiles.DynamicRegistration
		s.canWatch = offered != nil && *offered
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
	s.update(func() bool {
		s.open[params.TextDocument.URI] = s.located(params.TextDocument.URI, params.TextDocument.Text)
		return true
	})
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	s.update(func() bool {
		doc, isOpen := s.open[params.TextDocument.URI]
		for _, change := range params.ContentChanges {
			if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok && isOpen {
				doc.text = whole.Text
				s.open[params.TextDocument.URI] = doc
			}
		}
		return doc.name != "" && (s.last.flagged[params.TextDocument.URI] || s.last.mayHoldRules(filepath.Join(doc.top, doc.name)))
	})
	return nil
}

func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	s.update(func() bool {
		doc, isOpen := s.open[params.TextDocument.URI]
		if isOpen {
			s.open[params.TextDocument.URI] = s.located(params.TextDocument.URI, doc.text)
		}
		return isOpen
	})
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.update(func() bool {
		delete(s.open, params.TextDocument.URI)
		return true
	})
	return nil
}

func (s *server) located(address uri.URI, text string) document {
	doc := document{text: text}
	if !address.IsFile() {
		return doc
	}
	folder, _ := filepath.Abs(s.folder)
	folder, _ = filepath.EvalSymlinks(folder)
	// A stray file, such as one in /etc, does not make a project of its folder.
	if repo, name, err := serve.Locate(address.FsPath(), s.folder); err == nil && (repo.Exists() || repo.Top == folder) {
		doc.top, doc.name = repo.Top, name
	}
	return doc
}

// documents returns the open files, and how many changes have led to them.
func (s *server) documents() (open map[uri.URI]document, changes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.open), s.changes
}
