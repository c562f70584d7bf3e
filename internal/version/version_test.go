package version

import (
	"runtime/debug"
	"testing"
)

func TestFromBuild(t *testing.T) {
	unknown := "v" + Release + "-unknown"
	for recorded, want := range map[string]string{
		"v1.2.0": "v1.2.0",
		"v0.0.0-20260102030405-0123456789ab+dirty": "v0.0.0-20260102030405-0123456789ab+dirty",
		"(devel)": unknown,
		"":        unknown,
	} {
		if got := fromBuild(&debug.BuildInfo{Main: debug.Module{Version: recorded}}); got != want {
			t.Errorf("a build that records %q is %q, want %q", recorded, got, want)
		}
	}
	if got := fromBuild(nil); got != unknown {
		t.Errorf("a build with no record is %q, want %q", got, unknown)
	}
}
