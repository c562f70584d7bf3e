package rule

import (
	"iter"
	"slices"

	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/parser"
)

// Option returns the last option of that name, or nil.
func (p *Pass) Option(name string) *parser.Option {
	for i := range slices.Backward(p.Job.Options) {
		if p.Job.Options[i].Name == name {
			return &p.Job.Options[i]
		}
	}
	return nil
}

// Problems yields the job's problems of the given kinds.
func (p *Pass) Problems(kinds ...parser.ProblemKind) iter.Seq[parser.Problem] {
	return func(yield func(parser.Problem) bool) {
		for i := range p.Job.Problems {
			if slices.Contains(kinds, p.Job.Problems[i].Kind) && !yield(p.Job.Problems[i]) {
				return
			}
		}
	}
}

// Faults yields the request's faults of the given kinds.
func (p *Pass) Faults(kinds ...job.FaultKind) iter.Seq[job.Fault] {
	return func(yield func(job.Fault) bool) {
		for i := range p.Request.Faults {
			if slices.Contains(kinds, p.Request.Faults[i].Kind) && !yield(p.Request.Faults[i]) {
				return
			}
		}
	}
}

// RefusedWithin reports whether the scheduler refuses the job for something that starts in span.
// A rule that explains the span takes its severity from that.
func (p *Pass) RefusedWithin(span parser.Span) bool {
	if p.refusals == nil {
		p.refusals = p.findRefusals()
	}
	i, _ := slices.BinarySearch(p.refusals, span.Start)
	return i < len(p.refusals) && p.refusals[i] < span.End
}

// findRefusals returns the sorted offsets of all that is refused.
func (p *Pass) findRefusals() []int {
	offsets := []int{}
	for _, problem := range p.Job.Problems {
		if problem.Refused {
			offsets = append(offsets, problem.Span.Start)
		}
	}
	for _, fault := range p.Request.Faults {
		if fault.Refused() {
			offsets = append(offsets, fault.Span.Start)
		}
	}
	for _, obstacle := range p.Prediction().Obstacles {
		if obstacle.Option != nil && obstacle.Reason != job.InvalidScript {
			offsets = append(offsets, obstacle.Option.Span.Start)
		}
	}
	slices.Sort(offsets)
	return offsets
}

// WhatIf returns the request and the prediction for the job with some options set otherwise.
// Each setting takes the place of all options of its name.
func (p *Pass) WhatIf(settings ...Setting) (*job.Request, *job.Prediction) {
	changed := *p.Job
	changed.Options = slices.DeleteFunc(slices.Clone(p.Job.Options), func(option parser.Option) bool {
		return slices.ContainsFunc(settings, func(setting Setting) bool { return setting.Name == option.Name })
	})
	for _, setting := range settings {
		changed.Options = append(changed.Options, parser.Option{
			Name: setting.Name, Spelling: p.Spell(Setting{Name: setting.Name}), Value: setting.Value, HasValue: setting.Value != "",
			Source: parser.Argument, Span: p.Job.Span, NameSpan: p.Job.Span, ValueSpan: p.Job.Span,
		})
	}
	request := p.Scheduler.Request(&changed, p.Profile)
	return request, p.Scheduler.Predict(request, p.Profile)
}
