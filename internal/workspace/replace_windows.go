package workspace

import (
	"bytes"
	"io/fs"

	"github.com/natefinch/atomic"
)

// replace writes content beside the file and moves it into place, if lastCheck agrees.
func replace(path string, _ fs.FileInfo, content []byte, lastCheck func() error) error {
	if err := lastCheck(); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(content))
}
