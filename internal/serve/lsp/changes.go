package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"twins/internal/syntax/markup"
)

// A summary is what is kept of the last check. It spares the next one while somebody works on source code.
type summary struct {
	// changes is how many the server had counted when the check began.
	changes int
	// read holds the absolute paths, after links, of the files that were read for rules.
	read map[string]bool
	// flagged holds the open files that have a diagnostic.
	flagged map[uri.URI]bool
}

// mayHoldRules reports whether a change to a file calls for a check at once. That of any other waits until it is saved.
func (s summary) mayHoldRules(file string) bool {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		file = resolved
	}
	return s.read[file] || markup.IsProse(file) || strings.HasPrefix(filepath.Base(file), ".twins")
}

// update makes a change, and has the diagnostics renewed if change reports that it matters.
func (s *server) update(change func() (matters bool)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// While a check is under way, it is not known which files it will have read.
	if !change() && s.last.changes == s.changes {
		return
	}
	s.changes++
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// isClean reports whether a file is known to have no diagnostic.
func (s *server) isClean(address uri.URI) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.last.changes == s.changes && !s.last.flagged[address]
}

// Initialized asks to hear of changes on disk, which is where agents and git make theirs.
func (s *server) Initialized(ctx context.Context, _ *protocol.InitializedParams) error {
	if !s.canWatch {
		return nil
	}
	watch := protocol.Registration{
		ID: "twins", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: protocol.LSPAny(`{"watchers": [{"globPattern": "**/*"}]}`),
	}
	// The editor's answer is only read once this has returned. If it refuses, the next edit renews the diagnostics.
	go func() {
		_ = s.client.RegisterCapability(context.WithoutCancel(ctx), &protocol.RegistrationParams{Registrations: []protocol.Registration{watch}})
	}()
	return nil
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	s.mu.Lock()
	last := s.last
	s.mu.Unlock()
	if slices.ContainsFunc(params.Changes, func(event protocol.FileEvent) bool { return last.mayHoldRules(event.URI.FsPath()) }) {
		s.update(func() bool { return true })
	}
	return nil
}
