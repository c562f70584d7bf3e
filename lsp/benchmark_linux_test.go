package lsp_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// longScript returns a job script of 200 lines with a finding, different for each version.
func longScript(version int) string {
	var script strings.Builder
	fmt.Fprintf(&script, `#!/bin/bash
#SBATCH --job-name=align-%d
#SBATCH --partition=shared
#SBATCH --account=chem
#SBATCH --time=12:00:00
#SBATCH --cpus-per-task=4
#SBATCH --mem=24G
#SBATCH --array=1-40%%8
#SBATCH --output=logs/%%x_%%A_%%a.out
set -euo pipefail
`, version)
	for step := range 19 {
		fmt.Fprintf(&script, `
# Step %[1]d
sample=$(sed -n "${SLURM_ARRAY_TASK_ID}p" samples-%[1]d.txt)
out="$SLURM_SUBMIT_DIR/results/%[1]d/$sample"
if [ ! -s "$out.bam" ]; then
  mkdir -p "$(dirname "$out")"
  bwa mem -t "$SLURM_CPUS_PER_TASK" ref.fa "reads/$sample.fq" | samtools sort -o "$out.bam" -
fi
for kind in stats flagstat; do samtools "$kind" "$out.bam" > "$out.$kind"; done
echo "step %[1]d done: $(date)"
`, step)
	}
	return script.String()
}

// edit makes one edit, and returns how long its diagnostics took to arrive.
func (c *client) edit(version int) time.Duration {
	script := longScript(version)
	began := time.Now()
	c.change("job.sh", version, script)
	p := c.diagnostics("job.sh")
	took := time.Since(began)
	if p.Version != version || len(p.Diagnostics) == 0 {
		c.t.Fatalf("for version %d came %+v", version, p)
	}
	return took
}

// BenchmarkEditToDiagnostics times the real program from the editor's side of the pipes.
func BenchmarkEditToDiagnostics(b *testing.B) {
	c := start(b)
	c.open("job.sh", longScript(1))
	expect(b, "the script's lines", strings.Count(longScript(1), "\n"), 200)
	var times []time.Duration
	for b.Loop() {
		times = append(times, c.edit(len(times)+2))
	}
	// Other work on the machine moves the server's CPU time much less than the waiting.
	c.check(c.in.Close())
	c.status()
	used := c.process.ProcessState.UserTime() + c.process.ProcessState.SystemTime()
	b.ReportMetric(used.Seconds()*1000/float64(len(times)), "CPU-ms")
	slices.Sort(times)
	for _, percentile := range []int{50, 95, 99} {
		b.ReportMetric(times[len(times)*percentile/100].Seconds()*1000, fmt.Sprintf("p%d-ms", percentile))
	}
}

// BenchmarkResidentMemory reports the program's memory as 10,000 edits are checked one by one.
func BenchmarkResidentMemory(b *testing.B) {
	for b.Loop() {
		c := start(b)
		c.open("job.sh", longScript(1))
		for edits := 1; edits <= 10000; edits++ {
			c.edit(edits + 1)
			if edits == 1000 || edits%5000 == 0 {
				b.ReportMetric(c.megabytes("VmRSS"), fmt.Sprintf("MB-after-%d", edits))
			}
		}
		b.ReportMetric(c.megabytes("VmHWM"), "MB-peak")
	}
}

func (c *client) megabytes(field string) float64 {
	var kilobytes float64
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.process.Process.Pid))
	c.check(err)
	_, rest, _ := strings.Cut(string(status), field+":")
	_, err = fmt.Sscan(rest, &kilobytes)
	c.check(err)
	return kilobytes * 1024 / 1e6
}
