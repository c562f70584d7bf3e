package audit

import (
	"fmt"
	"time"

	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/internal/units"
)

const (
	// headroomPercent is added to a measured peak, and growthPercent to a request that was too small.
	headroomPercent = 20
	growthPercent   = 50
	// fewestSamples is how often a step must have been measured for its peak to mean something.
	fewestSamples = 3
)

// need is the memory for each node that some attempts call for. The accounting gives the peak of
// the largest task and not where the tasks ran, so there are two figures.
type need struct {
	// peakMB was certainly in use on some node, and boundMB is the most that can have been.
	peakMB, boundMB int64
	// killedAtMB is the largest request that ran out of memory, or 0.
	killedAtMB int64
}

// least is what a request must grow to, and enough what it may shrink to.
func (n need) least() int64 {
	return max(plus(n.peakMB, headroomPercent), plus(n.killedAtMB, growthPercent))
}
func (n need) enough() int64 { return max(n.least(), plus(n.boundMB, headroomPercent)) }

func plus(amount, percent int64) int64 { return units.CeilDiv(units.Mul(amount, 100+percent), 100) }

// layout says how memory reaches a job's tasks.
type layout struct {
	// follows is true if each task brings its memory, as with --mem-per-cpu.
	follows bool
	// tasksPerNode is the most that a node may get, or 0 if the scheduler is free.
	tasksPerNode int64
}

func (n *need) add(r *job.Record, l layout) {
	if r.Granted == nil {
		return
	}
	usage := Measure(r)
	bound := units.CeilDiv(highestSum(r.Steps, l.fullestNode), megabyte)
	if l.follows {
		// A step that has a part of the CPUs has only that part of the memory.
		for _, s := range r.Steps {
			if s.MemoryMB > 0 {
				bound = max(bound, units.CeilDiv(units.Mul(units.CeilDiv(units.Mul(s.PeakBytes, s.Tasks), megabyte), usage.NodeMB), s.MemoryMB))
			}
		}
	}
	n.peakMB, n.boundMB = max(n.peakMB, usage.PeakMB), max(n.boundMB, bound, usage.PeakMB)
	if usage.OutOfMemory {
		n.killedAtMB = max(n.killedAtMB, usage.NodeMB)
	}
}

// fullestNode returns the most bytes that a step can have held on one node.
func (l layout) fullestNode(s *job.Step) int64 {
	tasks := units.CeilDiv(s.Tasks, s.Nodes)
	if crowded := s.Tasks - s.Nodes + 1; !l.follows && l.tasksPerNode == 0 {
		tasks = max(tasks, crowded)
	} else if !l.follows {
		tasks = max(tasks, min(crowded, l.tasksPerNode))
	}
	return units.Mul(s.PeakBytes, tasks)
}

// doubt says why an attempt's peak may be lower than what the job needs, or returns "".
func doubt(r *job.Record, interval time.Duration) string {
	switch {
	case r.Status == job.Waiting || r.Status == job.Running:
		return "has not finished"
	case r.Granted == nil:
		return "never started"
	case Measure(r).OutOfMemory:
		return "ran out of memory"
	case r.Status != job.Completed:
		return fmt.Sprintf("did not run to its end (%s)", r.Status)
	case measuredPeak(r) == 0 || interval == 0:
		return "has no measured peak"
	case r.Elapsed < fewestSamples*interval:
		return fmt.Sprintf("ran for %s, too short for %d samples of memory %s apart", FormatElapsed(r.Elapsed), fewestSamples, FormatElapsed(interval))
	}
	return doubtOfSteps(r, interval)
}

func doubtOfSteps(r *job.Record, interval time.Duration) string {
	var unseen time.Duration
	var nodes int64
	for _, s := range r.Steps {
		switch {
		case s.Container:
		case s.Status != job.Completed:
			return fmt.Sprintf("had a step that did not run to its end (%s)", s.Status)
		case s.Elapsed < fewestSamples*interval:
			unseen += s.Elapsed
		case s.PeakBytes == 0:
			return "had a step with no measured peak"
		default:
			nodes = max(nodes, s.Nodes)
		}
	}
	if nodes == 0 || unseen > r.Elapsed/2 {
		return "ran in steps too short to be measured"
	}
	if nodes < nodesOf(r) {
		return "had no step that was measured on all of its nodes"
	}
	return ""
}

// roundSize rounds a request up to a figure that a person would write.
func roundSize(megabytes int64) int64 {
	step := int64(100)
	if megabytes > 10_000 {
		step = 1024
	}
	return units.Mul(units.CeilDiv(max(megabytes, 1), step), step)
}

// FormatPeak writes a measured size to two or three figures: "62M", "1.1G".
func FormatPeak(megabytes int64) string {
	if megabytes < 1024 || megabytes%1024 == 0 {
		return units.FormatSize(megabytes)
	}
	return fmt.Sprintf("%.1fG", float64(megabytes)/1024)
}

// FormatElapsed writes a run time: "45 s", "3 h 20 min".
func FormatElapsed(elapsed time.Duration) string {
	if elapsed < 2*time.Minute {
		return fmt.Sprintf("%d s", elapsed/time.Second)
	}
	return units.FormatDuration(int64(elapsed.Round(time.Minute) / time.Minute))
}
