package assist

import (
	"cmp"
	"fmt"

	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/internal/text"
	"github.com/jobslint/jobslint/internal/units"
	"github.com/jobslint/jobslint/parser"
)

// comesTo says what the scheduler makes of an option's value, or "" if that needs no saying.
func comesTo(option *parser.Option, r *job.Request, p *job.Prediction) string {
	written := text.Clip(option.Value)
	switch {
	case gives(option, r.Time):
		return written + " is " + units.FormatDuration(r.Time.V) + "."
	case gives(option, r.TimeMin):
		return written + " is " + units.FormatDuration(r.TimeMin.V) + "."
	case gives(option, r.Memory):
		return memoryInAll(option, r, p)
	case gives(option, r.Scratch):
		return units.FormatSize(r.Scratch.V) + " of local disk on each node."
	case gives(option, r.Array):
		return arrayInWords(r.Array.V)
	case gives(option, r.Signal):
		return fmt.Sprintf("Signal %s comes about %s before the time limit.", r.Signal.V.Name, text.Count(r.Signal.V.Seconds, "second"))
	case gives(option, r.CPUsPerTask) && p.Tasks != nil:
		return product(*p.Tasks, "task", r.CPUsPerTask.V, text.Count(r.CPUsPerTask.V, "CPU"), func(n int64) string { return text.Count(n, "CPU") })
	}
	return ""
}

func gives[T any](option *parser.Option, value job.Value[T]) bool {
	return value.Known() && value.Option == option
}

func memoryInAll(option *parser.Option, r *job.Request, p *job.Prediction) string {
	memory := r.Memory.V
	if memory.MB == 0 {
		return ""
	}
	each := units.FormatSize(memory.MB)
	if _, bare := units.ParseDigits(option.Value); bare {
		each = fmt.Sprintf("%dM", memory.MB)
	} else if size, ok := units.ParseSize(option.Value); ok && size == memory.MB {
		each = text.Clip(option.Value)
	}
	var counts []*job.Range
	switch memory.Per {
	case job.PerNode:
		counts = []*job.Range{p.Nodes}
	case job.PerTask:
		counts = []*job.Range{p.Tasks}
	case job.PerGPU:
		counts = []*job.Range{p.GPUs}
	case job.PerCPU:
		counts = []*job.Range{p.CPUs, p.AskedCPUs}
	}
	// A scheduler may change the count or the amount. Only a sum that it agrees with is shown.
	for _, count := range counts {
		if count != nil && *cmp.Or(p.MemoryMB, new(times(*count, memory.MB))) == times(*count, memory.MB) {
			return product(*count, string(memory.Per), memory.MB, each, units.FormatSize)
		}
	}
	return units.FormatSize(memory.MB) + " for each " + string(memory.Per) + "."
}

func times(count job.Range, amount int64) job.Range {
	return job.Range{Min: units.Mul(count.Min, amount), Max: units.Mul(count.Max, amount)}
}

// product writes "4 CPUs × 8192M is 32G."
func product(count job.Range, noun string, amount int64, each string, format func(int64) string) string {
	return count.Count(noun) + " × " + each + " is " + times(count, amount).Format(format) + "."
}

func arrayInWords(array job.Array) string {
	words := fmt.Sprintf("%s, from %d to %d", text.Count(array.Tasks, "task"), array.First, array.Last)
	if array.Limit > 0 {
		words += fmt.Sprintf(", at most %d at a time", array.Limit)
	}
	return words + "."
}
