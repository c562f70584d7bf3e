package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/internal/text"
	"github.com/jobslint/jobslint/internal/units"
)

// Forecast is one job of a file with what will become of it.
type Forecast struct {
	Path       string
	Line       int
	Request    *job.Request
	Prediction *job.Prediction
}

// Brief says in one line what a job gets: "2 CPUs · 3G · 1 h on shared, up to 2 CPU-hours".
// It is empty if nothing is known.
func Brief(request *job.Request, p *job.Prediction) string {
	if p.Outcome == job.Rejected || p.Outcome == job.Pending {
		return outcomeWords(p) + ": " + text.Printable(p.Message)
	}
	var parts []string
	if p.Nodes != nil && p.Nodes.Max > 1 {
		parts = append(parts, p.Nodes.Count("node"))
	}
	if p.CPUs != nil {
		parts = append(parts, p.CPUs.Count("CPU"))
	}
	if p.GPUs != nil && p.GPUs.Max > 0 {
		parts = append(parts, p.GPUs.Count("GPU"))
	}
	if p.MemoryMB != nil {
		parts = append(parts, p.MemoryMB.Format(units.FormatSize))
	}
	if limit := timeLimit(p); limit != "" {
		parts = append(parts, limit)
	}
	brief := strings.Join(parts, " · ")
	if brief != "" && len(p.Partitions) > 0 {
		brief += " on " + text.Printable(text.List(p.Partitions, "or"))
	}
	cost := job.WorstCost(request, p)
	if hours := costs(cost.CPUMinutes, cost.GPUMinutes, nil); hours != "" {
		brief += ", " + hours
		if cost.Jobs > 1 {
			brief += " for " + text.Count(cost.Jobs, "task")
		}
	}
	return brief
}

// WriteForecast describes a job for a reader. Amounts that are unknown are left out.
func WriteForecast(out io.Writer, f Forecast) error {
	p := f.Prediction
	var page strings.Builder
	row := func(label, value string) {
		if value != "" {
			writeRow(&page, label, value)
		}
	}
	amount := func(label string, value *job.Range, format func(int64) string) {
		if value != nil && (value.Max > 0 || label == "billing") {
			row(label, value.Format(format))
		}
	}
	number := func(n int64) string { return strconv.FormatInt(n, 10) }

	fmt.Fprintf(&page, "%s:%d: %s\n", text.Printable(f.Path), f.Line, outcomeWords(p))
	if j := f.Request.Job; j.Components > 1 {
		row("component", fmt.Sprintf("%d of %d", j.Component+1, j.Components))
	}
	row("because", p.Message)
	for _, obstacle := range p.Obstacles {
		if !strings.Contains(p.Message, obstacle.Message) {
			row("and", obstacle.Message)
		}
	}
	for _, doubt := range p.Doubts {
		if !strings.Contains(p.Message, doubt.Message) {
			row("but", doubt.Message)
		}
	}
	row("partition", text.List(p.Partitions, "or"))
	row("account", p.Account)
	row("QOS", p.QOS)
	amount("nodes", p.Nodes, number)
	amount("tasks", p.Tasks, number)
	row("CPUs", explainCPUs(p))
	amount("memory", p.MemoryMB, units.FormatSize)
	amount("GPUs", p.GPUs, number)
	amount("scratch", p.ScratchMB, units.FormatSize)
	row("time limit", timeLimit(p))
	amount("billing", p.Billing, number)
	cost := job.WorstCost(f.Request, p)
	if f.Request.Array.Known() {
		row("array", text.Count(cost.Jobs, "task")+", each with the amounts above")
	}
	if len(p.Obstacles) == 0 {
		row("cost", costs(cost.CPUMinutes, cost.GPUMinutes, cost.BillingMinutes))
	}
	for _, note := range p.Notes {
		row("note", note)
	}
	_, err := io.WriteString(out, page.String())
	return err
}

func outcomeWords(p *job.Prediction) string {
	if p.Outcome == job.Pending && p.Reason != job.Held {
		return "pending for ever"
	}
	return string(p.Outcome)
}

func explainCPUs(p *job.Prediction) string {
	if p.CPUs == nil {
		return ""
	}
	if p.AskedCPUs == nil || *p.AskedCPUs == *p.CPUs {
		return p.CPUs.String()
	}
	explanation := fmt.Sprintf("%s allocated for %s asked", p.CPUs, p.AskedCPUs)
	causes := make([]string, len(p.Raises))
	for i, raise := range p.Raises {
		causes[i] = raise.Message
	}
	if len(causes) == 0 {
		return explanation
	}
	return explanation + ": " + strings.Join(causes, "; ")
}

func timeLimit(p *job.Prediction) string {
	switch {
	case p.TimeUnlimited:
		return "no time limit"
	case p.TimeLimit == nil:
		return ""
	}
	return p.TimeLimit.Format(units.FormatDuration)
}

// costs writes the upper ends of the amounts that are known and not nought.
func costs(cpuMinutes, gpuMinutes, billingMinutes *job.Range) string {
	var parts []string
	for i, minutes := range []*job.Range{cpuMinutes, gpuMinutes, billingMinutes} {
		if minutes == nil || minutes.Max == 0 {
			continue
		}
		hours, unit := units.FormatHours(minutes.Max), []string{"CPU-hour", "GPU-hour", "billing-hour"}[i]
		if hours != "1" {
			unit += "s"
		}
		parts = append(parts, hours+" "+unit)
	}
	if len(parts) == 0 {
		return ""
	}
	return "up to " + text.List(parts, "and")
}
