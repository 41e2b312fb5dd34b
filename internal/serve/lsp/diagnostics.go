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
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
		}
		time.Sleep(pause)
		select {
		case <-s.changed:
		default:
		}
		open := s.documents()
		for address := range shown {
			if _, isOpen := open[address]; !isOpen {
				s.publish(ctx, address, nil)
			}
		}
		shown = open
		for _, addresses := range xslices.GroupBy(slices.Sorted(maps.Keys(open)), func(address uri.URI) string { return open[address].top }) {
			if top := open[addresses[0]].top; top != "" {
				s.publishRepository(ctx, top, addresses, open)
			}
		}
	}
}

func (s *server) publishRepository(ctx context.Context, top string, addresses []uri.URI, open map[uri.URI]document) {
	v, err := viewOf(top, open)
	for _, address := range addresses {
		if err != nil { // no diagnostics would say that all is well
			s.publish(ctx, address, []protocol.Diagnostic{remark(protocol.Range{}, "nothing was checked: "+err.Error())})
		} else {
			s.publish(ctx, address, v.diagnostics(open[address].name))
		}
	}
	if err == nil {
		v.Files.Close()
	}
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
