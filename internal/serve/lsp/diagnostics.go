package lsp

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"twins/intent"
	"twins/internal/report"
	"twins/internal/serve"
	"twins/internal/support/xslices"
)

// pause lets a burst of keys cost one check.
const pause = 150 * time.Millisecond

// publishChanges renews the diagnostics of all open files after each change, since a twin's may be in any.
func (s *server) publishChanges(ctx context.Context) {
	var shown map[uri.URI]document
	checked := 0
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
		}
		time.Sleep(pause)
		open, changes := s.documents()
		if changes == checked {
			continue
		}
		last, diagnostics := checkAll(open)
		last.changes, checked = changes, changes
		s.mu.Lock()
		s.last = last
		s.mu.Unlock()
		for address := range shown {
			if _, isOpen := open[address]; !isOpen {
				s.publish(ctx, address, nil)
			}
		}
		shown = open
		for _, address := range slices.Sorted(maps.Keys(diagnostics)) {
			s.publish(ctx, address, diagnostics[address])
		}
	}
}

// checkAll checks each repository that has an open file.
func checkAll(open map[uri.URI]document) (summary, map[uri.URI][]protocol.Diagnostic) {
	last, diagnostics := summary{read: map[string]bool{}, flagged: map[uri.URI]bool{}}, map[uri.URI][]protocol.Diagnostic{}
	for _, addresses := range xslices.GroupBy(slices.Sorted(maps.Keys(open)), func(address uri.URI) string { return open[address].top }) {
		top := open[addresses[0]].top
		if top == "" {
			continue
		}
		v, err := viewOf(top, open)
		for _, address := range addresses {
			if err != nil { // no diagnostics would say that all is well
				diagnostics[address] = []protocol.Diagnostic{remark(protocol.Range{}, "nothing was checked: "+err.Error())}
			} else {
				diagnostics[address] = v.diagnostics(open[address].name)
			}
			last.flagged[address] = len(diagnostics[address]) > 0
		}
		if err == nil {
			for _, name := range v.Files.Opened() {
				info, _ := v.Files.Stat(name)
				last.read[v.Files.Git().Path(info.Real)] = true
			}
			v.Files.Close()
		}
	}
	return last, diagnostics
}

func (s *server) publish(ctx context.Context, address uri.URI, diagnostics []protocol.Diagnostic) {
	// If the editor is gone, the connection ends by itself.
	_ = s.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: address, Diagnostics: append([]protocol.Diagnostic{}, diagnostics...)})
}

// diagnostics has one for each place in a file that a finding cites, and one if the file cannot be read.
func (v view) diagnostics(name string) []protocol.Diagnostic {
	var diagnostics []protocol.Diagnostic
	shown := report.Report{Findings: serve.Citing(v.Files, v.Findings, name), Files: v.Files}.Redacted()
	for _, finding := range shown.Findings {
		for i, cited := range finding.Places {
			if serve.Cites(v.Files, cited.Place, name) {
				diagnostics = append(diagnostics, v.diagnosticAt(finding, i))
			}
		}
	}
	for _, skip := range v.Files.Skipped() {
		if place := (intent.Place{Path: skip.Path, Line: skip.Line}); skip.Broken && serve.Cites(v.Files, place, name) {
			diagnostics = append(diagnostics, remark(v.locate(place).Range, "the rules in this file are compared with nothing: "+skip.Reason))
		}
	}
	return diagnostics
}

func (v view) diagnosticAt(finding intent.Finding, at int) protocol.Diagnostic {
	message := report.Plain(finding.Message())
	if finding.Help != "" {
		message += "\nhelp: " + report.Plain(finding.Help)
	}
	diagnostic := protocol.Diagnostic{
		Range: v.locate(finding.Places[at].Place).Range, Severity: protocol.DiagnosticSeverityWarning,
		Source: protocol.NewOptional("twins"), Code: protocol.String(finding.Kind), Message: protocol.String(message),
	}
	if finding.Severity == intent.Error {
		diagnostic.Severity = protocol.DiagnosticSeverityError
	}
	for i, twin := range finding.Places {
		says := twin.Note
		if twin.Value != nil {
			says = strings.TrimSpace(twin.Value.String() + "  " + says)
		}
		if i != at {
			diagnostic.RelatedInformation = append(diagnostic.RelatedInformation,
				protocol.DiagnosticRelatedInformation{Location: v.locate(twin.Place), Message: report.Plain(cmp.Or(says, string(twin.Layer)))})
		}
	}
	return diagnostic
}

func remark(at protocol.Range, text string) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range: at, Severity: protocol.DiagnosticSeverityInformation, Source: protocol.NewOptional("twins"), Message: protocol.String(report.Safe(text)),
	}
}
