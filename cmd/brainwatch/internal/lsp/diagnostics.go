package lsp

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"go.lsp.dev/protocol"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
	"brainwatch/views"
)

// A publisher remembers what the editor has been told, so that it hears only of what changes.
type publisher struct {
	// started is set once the editor can listen, and state is the last that it has heard of.
	started bool
	state   *workspace.State
	sent    map[string]protocol.PublishDiagnosticsParams // by path
	// due holds the paths to look at even if their findings are the same, since their text is not.
	due     map[string]bool
	trouble trouble
}

// A trouble keeps the workspace from being checked as configured. Its path is "" unless it names a line of a file.
type trouble struct {
	path, message string
	line          int
}

func (s *server) offerDiagnostics(*protocol.ServerCapabilities) methods {
	s.publisher = publisher{sent: map[string]protocol.PublishDiagnosticsParams{}, due: map[string]bool{}}
	s.ruleLinks = newRuleLinks()
	start := func(s *server, _ []byte) (any, error) {
		s.publisher.started = true
		return nil, nil
	}
	return methods{protocol.MethodInitialized: start}
}

// publish brings the editor's diagnostics up to s.state: those of the edited files first.
func (s *server) publish() {
	p := &s.publisher
	if !p.started || p.state == s.state {
		return
	}
	s.noteTrouble()
	due := slices.Sorted(maps.Keys(p.due))
	others := slices.DeleteFunc(s.state.FilesChangedSince(p.state), func(path string) bool { return p.due[path] })
	p.state = s.state
	clear(p.due)
	// An editor moves or drops the marks of a buffer as it is edited, so it is told of them for each version.
	for _, path := range due {
		s.publishFile(path, s.documents[path] != nil)
	}
	for _, path := range others {
		s.publishFile(path, false)
	}
}

// publishFile says nothing that the editor has heard, unless it is to repeat the diagnostics that the file has.
func (s *server) publishFile(path string, repeat bool) {
	params := protocol.PublishDiagnosticsParams{URI: s.uriOf(path), Diagnostics: s.diagnose(path)}
	last, wasSent := s.publisher.sent[path]
	if wasSent && last.URI != params.URI {
		cleared := protocol.PublishDiagnosticsParams{URI: last.URI, Diagnostics: []protocol.Diagnostic{}}
		s.wire.notify(protocol.MethodTextDocumentPublishDiagnostics, &cleared)
		last.Diagnostics = nil
	}
	open := s.documents[path]
	if open != nil && enabled(orZero(s.capabilities.TextDocument.PublishDiagnostics).VersionSupport) {
		params.Version = protocol.NewOptional(open.version)
	}
	if len(params.Diagnostics) == 0 {
		delete(s.publisher.sent, path)
		if len(last.Diagnostics) == 0 {
			return
		}
	} else {
		s.publisher.sent[path] = params
	}
	if repeat || !reflect.DeepEqual(last.Diagnostics, params.Diagnostics) {
		s.wire.notify(protocol.MethodTextDocumentPublishDiagnostics, &params)
	}
}

// diagnose is never nil, since only an empty list clears a file.
func (s *server) diagnose(path string) []protocol.Diagnostic {
	diagnostics := s.diagnosticsOf(path, s.state.FindingsAt(path))
	if trouble := s.publisher.trouble; trouble.path == path {
		text := s.textOf(path)
		diagnostics = append(diagnostics, protocol.Diagnostic{
			Range: text.rangeOf(text.lineText(trouble.line)), Severity: protocol.DiagnosticSeverityError,
			Source: protocol.NewOptional("brainwatch"), Message: protocol.String(trouble.message),
		})
	}
	return diagnostics
}

// diagnosticsOf has one diagnostic for each of some findings of a file.
func (s *server) diagnosticsOf(path string, findings []checks.Finding) []protocol.Diagnostic {
	diagnostics := make([]protocol.Diagnostic, len(findings))
	if len(findings) == 0 {
		return diagnostics
	}
	text := s.textOf(path)
	linked := enabled(orZero(s.capabilities.TextDocument.PublishDiagnostics).CodeDescriptionSupport)
	for i, span := range s.state.FindingSpans(path, text.data, findings) {
		finding := findings[i]
		diagnostics[i] = protocol.Diagnostic{
			Range: text.rangeOf(span), Severity: severityOf(finding), Code: protocol.String(finding.Code),
			Source: protocol.NewOptional("brainwatch"), Message: protocol.String(views.Clean(finding.Message)),
		}
		if linked {
			diagnostics[i].CodeDescription.Href = s.ruleLinks.to(finding.Code)
		}
	}
	return diagnostics
}

func severityOf(finding checks.Finding) protocol.DiagnosticSeverity {
	switch finding.Severity {
	case checks.Error:
		return protocol.DiagnosticSeverityError
	case checks.Warning:
		return protocol.DiagnosticSeverityWarning
	}
	return protocol.DiagnosticSeverityInformation
}

var placedError = regexp.MustCompile(`^(.+?):(\d+): (.*)`)

// noteTrouble shows a broken configuration on its line, and not in a popup for each keystroke.
func (s *server) noteTrouble() {
	err := s.state.Trouble
	if err == nil {
		_, err = s.state.Baseline()
	}
	var now trouble
	if err != nil {
		now.message = views.Clean(err.Error())
	}
	config := workspace.ConfigPath(s.state.Dir)
	match := placedError.FindStringSubmatch(now.message)
	if match != nil && match[1] == model.Relative(s.state.Dir, config) {
		now.path, now.message = config, match[3]
		now.line, _ = strconv.Atoi(match[2]) // too many digits give the last line
	}
	if now == s.publisher.trouble {
		return
	}
	s.publisher.trouble, s.publisher.due[config] = now, true
	if now.path == "" && now.message != "" {
		s.tell(protocol.MessageTypeWarning, now.message)
	}
}
