package lsp

import (
	"encoding/json"
	"slices"

	"go.lsp.dev/jsonrpc2"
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

func (s *server) initialize(params jsonrpc2.RawMessage) *protocol.InitializeResult {
	s.stage, s.editor = serving, editorOf(params)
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

// editorOf takes a capability of the wrong shape to be absent, where protocol.Unmarshal would refuse
// the editor: Lua, for one, writes an empty object as [].
func editorOf(raw jsonrpc2.RawMessage) editor {
	var params struct {
		Capabilities struct {
			TextDocument struct {
				Hover      struct{ ContentFormat []protocol.MarkupKind }
				Completion struct {
					CompletionItem struct{ DocumentationFormat []protocol.MarkupKind }
				}
			}
			Workspace struct {
				WorkspaceEdit struct{ DocumentChanges bool }
				InlayHint     struct{ RefreshSupport bool }
			}
		}
	}
	_ = json.Unmarshal(raw, &params) // it fills in all the fields that it can
	document, workspace := params.Capabilities.TextDocument, params.Capabilities.Workspace
	return editor{
		markdownInHover:      slices.Contains(document.Hover.ContentFormat, protocol.MarkupKindMarkdown),
		markdownInCompletion: slices.Contains(document.Completion.CompletionItem.DocumentationFormat, protocol.MarkupKindMarkdown),
		versionedEdits:       workspace.WorkspaceEdit.DocumentChanges,
		refreshesHints:       workspace.InlayHint.RefreshSupport,
	}
}

func (s *server) exit() {
	if s.stage == shutDown {
		s.stage = exited
	} else {
		s.stage = abandoned
	}
}
