package ruletest

import (
	"fmt"
	"strings"
	"testing"
)

// Marked runs one rule on short jobs. The first line of each holds the options of sbatch, or
// "bsub" and those of bsub. A line that starts with "!" must draw a warning, one that starts
// with "?" a hint, and no other anything.
func (s Suite) Marked(t *testing.T, rule string, jobs ...string) {
	t.Helper()
	cases := make([]Case, len(jobs))
	for i, job := range jobs {
		lines := strings.Split(job, "\n")
		for j, line := range lines {
			for mark, severity := range map[string]string{"!": "warning", "?": "hint"} {
				if rest, marked := strings.CutPrefix(line, mark); marked {
					lines[j] = rest
					cases[i].Want = append(cases[i].Want, fmt.Sprintf("%d %s %s", j+1, severity, rule))
				}
			}
		}
		prefix := "#SBATCH "
		if options, isLSF := strings.CutPrefix(lines[0], "bsub "); isLSF {
			prefix, lines[0] = "#BSUB ", options
		}
		cases[i].Script = prefix + strings.Join(lines, "\n") + "\n"
	}
	s.Rules = []string{rule}
	s.Run(t, cases)
}
