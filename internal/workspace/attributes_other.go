//go:build unix && !linux

package workspace

import "os"

// keepAttributes copies extended attributes on Linux only.
func keepAttributes(*os.File, string) error { return nil }
