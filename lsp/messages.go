package lsp

import (
	"fmt"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/jobslint/jobslint/internal/text"
)

// receive handles one message. Nothing in it can end the connection, apart from exit.
func (s *server) receive(next received) {
	switch message := next.message.(type) {
	case *jsonrpc2.Call:
		// An answer never overtakes the diagnostics of an earlier edit.
		s.publish()
		var result any
		err := s.contain(func() (err error) {
			result, err = s.answer(message.Method(), message.Params())
			return err
		})
		s.reply(message.ID(), result, err)
	case *jsonrpc2.Notification:
		if err := s.contain(func() error { return s.note(message.Method(), message.Params()) }); err != nil {
			s.log(fmt.Sprintf("%s: %v", text.Clip(message.Method()), err))
		}
	case *jsonrpc2.Response: // the server asks nothing whose answer matters
	default:
		s.reply(jsonrpc2.ID{}, nil, next.err)
	}
}

// answer handles a request.
func (s *server) answer(method string, params jsonrpc2.RawMessage) (any, error) {
	switch {
	case s.stage == starting && method == protocol.MethodInitialize:
		return s.initialize(params), nil
	case s.stage == starting:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.stage != serving:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	}
	switch method {
	case protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case protocol.MethodShutdown:
		s.stage = shutDown
		return nil, nil
	case protocol.MethodTextDocumentCodeAction:
		return request(params, s.codeActions)
	case protocol.MethodTextDocumentCompletion:
		return request(params, s.complete)
	case protocol.MethodTextDocumentHover:
		return request(params, s.hover)
	case protocol.MethodTextDocumentInlayHint:
		return request(params, s.inlayHints)
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "there is no method %s", text.Quote(method))
}

// note handles a notification. Unknown ones are dropped, and so is $/cancelRequest: its request
// has been answered by then.
func (s *server) note(method string, params jsonrpc2.RawMessage) error {
	if method == protocol.MethodExit {
		s.exit()
	}
	if s.stage != serving {
		return nil
	}
	switch method {
	case protocol.MethodTextDocumentDidOpen:
		return s.didOpen(params)
	case protocol.MethodTextDocumentDidChange:
		return notification(params, s.didChange)
	case protocol.MethodTextDocumentDidSave:
		s.didSave()
	case protocol.MethodTextDocumentDidClose:
		return notification(params, s.didClose)
	}
	return nil
}

func decode[P any](raw jsonrpc2.RawMessage) (*P, error) {
	params := new(P)
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return params, nil
}

func request[P, R any](raw jsonrpc2.RawMessage, handle func(*P) R) (any, error) {
	params, err := decode[P](raw)
	if err != nil {
		return nil, err
	}
	return handle(params), nil
}

func notification[P any](raw jsonrpc2.RawMessage, handle func(*P) error) error {
	params, err := decode[P](raw)
	if err != nil {
		return err
	}
	return handle(params)
}

// contain turns a panic into an error, and logs where it happened.
func (s *server) contain(work func() error) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "a bug in jobslint: %v", failure)
			s.log(fmt.Sprintf("%v\n%s", err, debug.Stack()))
		}
	}()
	return work()
}

func (s *server) reply(id jsonrpc2.ID, result any, err error) {
	var raw []byte
	if err == nil {
		raw, err = protocol.Marshal(result)
	}
	s.write(jsonrpc2.NewResponse(id, raw, err))
}

func (s *server) notify(method string, params any) {
	raw, err := protocol.Marshal(params)
	if err != nil {
		s.broken = fmt.Errorf("cannot encode %s: %w", method, err)
	}
	s.write(jsonrpc2.NewNotification(method, raw))
}

// ask sends a request without parameters, and does not wait for its answer.
func (s *server) ask(method string) {
	s.calls++
	s.write(jsonrpc2.NewCall(jsonrpc2.NewNumberID(s.calls), method, nil))
}

func (s *server) log(message string) {
	s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: message})
}

func (s *server) write(message jsonrpc2.Message) {
	if s.broken != nil {
		return
	}
	if err := writeMessage(s.out, message); err != nil {
		s.broken = fmt.Errorf("cannot write to the editor: %w", err)
	}
}
