//go:build unix

package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// replace writes content beside the file and renames it into place, if lastCheck then agrees.
func replace(path string, info fs.FileInfo, content []byte, lastCheck func() error) error {
	old := info.Sys().(*syscall.Stat_t)
	if old.Nlink > 1 {
		return fmt.Errorf("it has %d hard links, which replacing it would part; --diff prints the change", old.Nlink)
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)))
	if err != nil {
		return fmt.Errorf("cannot write in its folder: %w", errors.Unwrap(err))
	}
	defer pending.Cleanup() //nolint:errcheck // the first error is the one to report
	if _, err := pending.Write(content); err != nil {
		return err
	}
	if err := keepOwner(pending.File, old); err != nil {
		return err
	}
	if err := keepAttributes(pending.File, path); err != nil {
		return err
	}
	if err := pending.Chmod(info.Mode()); err != nil {
		return err
	}
	// Waiting for the disk now leaves the least time between the check and the rename.
	if err := pending.Sync(); err != nil {
		return err
	}
	if err := lastCheck(); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}

func keepOwner(file *os.File, old *syscall.Stat_t) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if now := info.Sys().(*syscall.Stat_t); now.Uid == old.Uid && now.Gid == old.Gid {
		return nil
	}
	if file.Chown(int(old.Uid), int(old.Gid)) != nil {
		return errors.New("replacing it would change its owner or group; --diff prints the change")
	}
	return nil
}
