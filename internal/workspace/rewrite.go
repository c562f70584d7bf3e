package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

var errChanged = errors.New("it changed since it was read")

// Create writes a file that must not exist yet, and leaves none behind if it fails.
func Create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return withoutOperation(err)
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return withoutOperation(err)
}

// Rewrite replaces the content of the file at path, which must still be before, with after.
// Whatever happens, the file then holds all of one or all of the other. Symbolic links, the mode
// and the owner stay; a file for which that cannot be promised is left alone, with an error.
func Rewrite(path string, before, after []byte) error {
	err := rewrite(path, before, after)
	if err == nil {
		return nil
	}
	// The temporary file's name would only puzzle.
	if failure, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one has been explained already
		err = failure.Err
	}
	return fmt.Errorf("%s: left as it was: %w", path, err)
}

func rewrite(path string, before, after []byte) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return replace(path, info, after, func() error { return checkWritableAndUnchanged(path, before) })
}

// checkWritableAndUnchanged opens the file for writing, since renaming over it would ask only
// for leave to write in its folder.
func checkWritableAndUnchanged(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	now, err := io.ReadAll(io.LimitReader(file, int64(len(content))+1))
	if err == nil && !bytes.Equal(now, content) {
		return errChanged
	}
	return err
}
