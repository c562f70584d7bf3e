package lsp

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"go.lsp.dev/jsonrpc2"
)

// Messages are framed here because jsonrpc2's stream loses every message after one of a wrong length.

const (
	lengthHeader = "content-length:"
	// longestMessage leaves room for the largest script, with every byte escaped.
	longestMessage = 64 << 20
)

// readMessage returns a *jsonrpc2.Error for a malformed message, after which reading can go on.
func readMessage(in *bufio.Reader) (jsonrpc2.Message, error) {
	length, err := readLength(in)
	if err != nil {
		return nil, err
	}
	content := make([]byte, length)
	if _, err := io.ReadFull(in, content); err != nil {
		return nil, err
	}
	return jsonrpc2.DecodeMessage(content)
}

// readLength reads a message's headers, and passes over what is left of the message before them.
func readLength(in *bufio.Reader) (int, error) {
	var length string
	for begun := false; ; {
		line, err := in.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return 0, err
		}
		line = bytes.ToLower(bytes.TrimSpace(line))
		if len(line) == 0 && begun {
			break
		}
		begun = len(line) > 0
		if i := bytes.LastIndex(line, []byte(lengthHeader)); i >= 0 {
			length = string(bytes.TrimSpace(line[i+len(lengthHeader):]))
		}
	}
	if n, err := strconv.Atoi(length); err == nil && 0 <= n && n <= longestMessage {
		return n, nil
	}
	return 0, jsonrpc2.Errorf(jsonrpc2.ParseError, "a message needs a Content-Length of at most %d", longestMessage)
}

func writeMessage(out io.Writer, message jsonrpc2.Message) error {
	content, err := jsonrpc2.EncodeMessage(message)
	if err == nil {
		_, err = fmt.Fprintf(out, "Content-Length: %d\r\n\r\n%s", len(content), content)
	}
	return err
}
