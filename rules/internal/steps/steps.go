// Package steps holds the rules about what srun does inside a job.
package steps

import (
	"iter"
	"strings"

	"github.com/jobslint/jobslint/internal/body"
	"github.com/jobslint/jobslint/internal/units"
	"github.com/jobslint/jobslint/rules/internal/rule"
)

// Rules are the package's rules, in the order in which they run.
var Rules = []*rule.Rule{
	&stepExceedsJob, &stepsSerialised, &srunRepeatsSerialProgram, &srunCPUsNotInherited, &exportDropsEnvironment, &srunConsumesInput,
}

// cpusNotInherited are the releases whose srun ignores the job's --cpus-per-task.
var cpusNotInherited = units.Between(22, 5, 23, 11)

// steps yields the calls of srun within the job whose options can all be seen.
func steps(pass *rule.Pass) iter.Seq2[*body.Run, *body.Call] {
	return func(yield func(*body.Run, *body.Call) bool) {
		for run, call := range pass.Calls(body.Launcher) {
			if isStep(call) && !yield(run, call) {
				return
			}
		}
	}
}

func isStep(call *body.Call) bool {
	return call != nil && call.Name == "srun" && !call.Unclear && !call.Elsewhere()
}

// gpusOf returns the number in a value such as "4", "a100:4" or, of --gres, "gpu:4".
func gpusOf(setting body.Setting) int64 {
	value := setting.Value
	if setting.Name == "--gres" && (!strings.HasPrefix(value.Text, "gpu:") || strings.Contains(value.Text, ",")) {
		return 0
	}
	setting.Value = value.Slice(strings.LastIndexByte(value.Text, ':')+1, len(value.Text))
	return setting.Count()
}
