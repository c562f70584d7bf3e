//go:build slurm

package main

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jobslint/jobslint/internal/lab"
)

var slurmRoot = flag.String("slurm-root", "/", "the root of the Slurm installation to submit to")

// TestLabFix submits each script to a real Slurm before and after --fix.
func TestLabFix(t *testing.T) {
	const refused = 0
	campus := lab.Start(t, "campus", *slurmRoot)
	campus.InstallJobslint()
	profile, err := filepath.Abs("../../testdata/profiles/campus.toml")
	if err != nil {
		t.Fatal(err)
	}
	script := filepath.Join(campus.Dir, "job.sbatch")
	for _, c := range []struct {
		options, rule         string
		cpusBefore, cpusAfter int
	}{
		{"--mem=3G", "memory-raises-cpus", 2, 1},
		{"-c 4 --mem-per-cpu=3G", "memory-raises-cpus", 8, 4},
		{"--mem=1.5G", "invalid-value", refused, 1},
		{"–mem=3 GiB", "typographic-character", refused, 1},
	} {
		if err := os.WriteFile(script, []byte("#!/bin/bash\n#SBATCH "+c.options+"\n./work\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		before := allocatedCPUs(t, campus, script)
		done := lab.Output(t, exec.Command(filepath.Join(campus.Dir, "bin", "jobslint"), "--profile", profile, "--fix", script))
		if after := allocatedCPUs(t, campus, script); before != c.cpusBefore || after != c.cpusAfter || !strings.Contains(done, c.rule) {
			t.Errorf("%s got %d CPUs and then %d, want %d and then %d by %s; --fix said:\n%s", c.options, before, after, c.cpusBefore, c.cpusAfter, c.rule, done)
		}
	}
}

// allocatedCPUs returns what Slurm gives the script, which is 0 if it does not start.
func allocatedCPUs(t *testing.T, campus *lab.Lab, script string) int {
	t.Helper()
	var verdict struct{ CPUs int }
	if err := json.Unmarshal([]byte(lab.Output(t, campus.Command("verdict", campus.Dir, script))), &verdict); err != nil {
		t.Fatal(err)
	}
	return verdict.CPUs
}
