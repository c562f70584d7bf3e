package rule

import (
	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/internal/text"
)

// ReportAmounts reports the faults of a kind that are the wrong amount. Each explains why the job
// does not run, if the same option keeps it from running.
func (p *Pass) ReportAmounts(kind job.FaultKind) {
	for fault := range p.Faults(kind) {
		meant := text.Clip(fault.Replacement)
		finding := Finding{
			Span: fault.Span, Message: fault.Message + "; did you mean " + meant + "?",
			Fixes: Offer(SafeIf(fault.Plain), "Write "+meant, p.SetValue(fault.Option, fault.Replacement)),
		}
		if fault.Plain {
			finding.Message = fault.Message + "; write " + meant
		}
		if fault.Blocks {
			finding.Severity, finding.Explains = Error, fault.Option.Span
		}
		if fault.Other != nil {
			finding.Related = []Related{{Span: fault.Other.Span, Message: job.Show(fault.Other) + " is given here"}}
		}
		p.Report(finding)
	}
}
