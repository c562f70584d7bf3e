package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"github.com/jobslint/jobslint/internal/version"
)

const serverName = "jobslint"

// stage is how far a connection has got.
type stage uint8

const (
	starting stage = iota
	serving
	shutDown
	exited
	// abandoned is exited without having been shut down.
	abandoned
)

// editor is what the client can do.
type editor struct {
	markdownInHover, markdownInCompletion bool
	versionedEdits, refreshesHints        bool
}

func (s *server) initialize(params *protocol.InitializeParams) *protocol.InitializeResult {
	s.stage, s.editor = serving, editorOf(&params.Capabilities)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: serverName, Version: protocol.NewOptional(version.String())},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKindUTF16,
			// Scripts are small, and with whole texts the two sides cannot drift apart.
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			CodeActionProvider: &protocol.CodeActionOptions{
				CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, protocol.CodeActionKindSourceFixAll},
			},
			CompletionProvider: &protocol.CompletionOptions{
				TriggerCharacters: []string{"-", "=", " ", ",", ":", "%", "$", "{", "[", `"`, "&", "|"},
			},
			HoverProvider:     protocol.Boolean(true),
			InlayHintProvider: protocol.Boolean(true),
		},
	}
}

func editorOf(capabilities *protocol.ClientCapabilities) editor {
	document, workspace := valueOf(capabilities.TextDocument), valueOf(capabilities.Workspace)
	return editor{
		markdownInHover:      slices.Contains(valueOf(document.Hover).ContentFormat, protocol.MarkupKindMarkdown),
		markdownInCompletion: slices.Contains(valueOf(valueOf(document.Completion).CompletionItem).DocumentationFormat, protocol.MarkupKindMarkdown),
		versionedEdits:       valueOf(valueOf(workspace.WorkspaceEdit).DocumentChanges),
		refreshesHints:       valueOf(valueOf(workspace.InlayHint).RefreshSupport),
	}
}

// valueOf returns the zero value for a capability that was left out.
func valueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

func (s *server) exit() {
	if s.stage == shutDown {
		s.stage = exited
	} else {
		s.stage = abandoned
	}
}
