// Package version says which jobslint this is.
package version

import "runtime/debug"

// Development is the version of a build that has neither a module version nor a git checkout.
const Development = "devel"

// String returns the version that the Go toolchain recorded in the program: a tag such as
// v1.2.0, or a pseudo-version that names the commit, with +dirty for uncommitted changes.
// Nothing is set at link time, so every way of building gives the same answer.
func String() string {
	info, _ := debug.ReadBuildInfo()
	return fromBuild(info)
}

func fromBuild(info *debug.BuildInfo) string {
	if info == nil || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return Development
	}
	return info.Main.Version
}
