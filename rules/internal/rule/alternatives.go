package rule

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/internal/text"
	"github.com/jobslint/jobslint/internal/units"
	"github.com/jobslint/jobslint/profiles"
)

// Alternative is another partition, and what the job would get there.
type Alternative struct {
	Partition  string
	Prediction *job.Prediction
}

// Alternatives returns the other partitions that the user can use and that are known to take the
// job as it is, the cheapest first. A job without GPUs gets GPU partitions only if there is no other.
func (p *Pass) Alternatives() []Alternative {
	if p.alternatives != nil {
		return p.alternatives
	}
	p.alternatives = []Alternative{}
	for _, name := range slices.Sorted(maps.Keys(p.Profile.Partitions)) {
		if slices.Contains(p.Prediction().Partitions, name) || p.Scheduler.Barred(p.Profile, name) != "" {
			continue
		}
		if _, prediction := p.WhatIf(p.Partition(name)); p.isKnownToFit(name, prediction) && !p.cutsTime(prediction) {
			p.alternatives = append(p.alternatives, Alternative{Partition: name, Prediction: prediction})
		}
	}
	wastesGPUs := func(a Alternative) bool { return !p.Request.AsksForGPUs() && HasOnlyGPUNodes(p.Profile, a.Partition) }
	if slices.ContainsFunc(p.alternatives, func(a Alternative) bool { return !wastesGPUs(a) }) {
		p.alternatives = slices.DeleteFunc(p.alternatives, wastesGPUs)
	}
	slices.SortStableFunc(p.alternatives, func(a, b Alternative) int {
		return cmp.Or(cmp.Compare(Bill(a.Prediction), Bill(b.Prediction)), cmp.Compare(p.remoteness(a), p.remoteness(b)))
	})
	return p.alternatives
}

// remoteness orders partitions that cost the same: the default, then the one whose time limit is
// nearest above the job's, or the longest for a job that does not say.
func (p *Pass) remoteness(a Alternative) profiles.Duration {
	partition := p.Profile.Partitions[a.Partition]
	switch {
	case partition.Default:
		return -profiles.Unlimited
	case partition.MaxTime == nil:
		return profiles.Unlimited
	case p.Request.Time.Known():
		return *partition.MaxTime
	}
	return -*partition.MaxTime
}

// cutsTime reports whether a job that relies on the default time would get less of it.
func (p *Pass) cutsTime(there *job.Prediction) bool {
	here := p.Prediction()
	return here.Outcome == job.Allocated && there.TimeLimit != nil && (here.TimeUnlimited || here.TimeLimit != nil && there.TimeLimit.Max < here.TimeLimit.Min)
}

// isKnownToFit accepts a partition that the profile describes only in part if it gives the limits
// that stop the job where it is.
func (p *Pass) isKnownToFit(name string, prediction *job.Prediction) bool {
	if prediction.Outcome != job.Undecided || len(prediction.Obstacles) > 0 {
		return prediction.Outcome == job.Allocated
	}
	partition := p.Profile.Partitions[name]
	if p.Request.Time.Known() && partition.MaxTime == nil || p.Request.AsksForGPUs() && !HasOnlyGPUNodes(p.Profile, name) {
		return false
	}
	return !slices.ContainsFunc(p.Prediction().Obstacles, func(o job.Obstacle) bool {
		return o.Reason == job.NoNodeFits && len(prediction.NodeTypes) == 0
	})
}

// Bill returns the most that a job can be billed for each minute: its billing if that is known,
// else its CPUs, else an amount above all others.
func Bill(prediction *job.Prediction) int64 {
	return cmp.Or(prediction.Billing, prediction.CPUs, &job.Range{Max: units.Unlimited}).Max
}

// HasOnlyGPUNodes reports whether each node of a partition is known to have GPUs.
func HasOnlyGPUNodes(profile *profiles.Profile, partition string) bool {
	described := profile.Partitions[partition]
	return described != nil && len(described.NodeTypes) > 0 && !slices.ContainsFunc(described.NodeTypes, func(name string) bool {
		for resource, count := range profile.NodeTypes[name].Gres {
			if kind, _, _ := strings.Cut(resource, ":"); kind == job.GPU && count > 0 {
				return false
			}
		}
		return true
	})
}

// Suggest adds to a finding that some partitions would take the job, and a fix to move to each.
// The wording ends the clause that begins with their names, as in "would take it".
func (p *Pass) Suggest(finding *Finding, alternatives []Alternative, wording string) {
	const most = 3
	var names []string
	for _, alternative := range alternatives[:min(len(alternatives), most)] {
		names = append(names, text.Quote(alternative.Partition))
		finding.Fixes = append(finding.Fixes, Offer(Unsafe, "Move to "+text.Quote(alternative.Partition), p.Set(p.Partition(alternative.Partition)))...)
	}
	if len(names) > 0 {
		finding.Message += "; " + text.List(names, "or") + " " + wording
	}
}
