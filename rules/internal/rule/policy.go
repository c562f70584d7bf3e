package rule

import (
	"slices"

	"github.com/jobslint/jobslint/internal/body"
	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/internal/policy"
)

// Policy returns the job as the site's policy sees it. There must be a profile.
func (p *Pass) Policy() *policy.Job {
	if p.policy == nil {
		p.policy = &policy.Job{Scheduler: p.Scheduler, Profile: p.Profile, Request: p.Request, Prediction: p.Prediction()}
	}
	return p.policy
}

// RefusedByPolicy reports whether the site would refuse the job with some options set otherwise.
func (p *Pass) RefusedByPolicy(settings ...Setting) bool {
	if len(p.Profile.Policies) == 0 {
		return false
	}
	return p.policyRefuses(p.WhatIf(settings...)) || *p.Effort > mostEffort
}

func (p *Pass) policyRefuses(request *job.Request, prediction *job.Prediction) bool {
	changed := policy.Job{Scheduler: p.Scheduler, Profile: p.Profile, Request: request, Prediction: prediction}
	return slices.ContainsFunc(changed.Violations(), policy.Violation.Refuses)
}

// NodeLocal reports whether a path lies on the node's own disk: by the profile, or else by custom.
func (p *Pass) NodeLocal(path string) bool {
	if p.Profile != nil {
		if place := policy.Locate(p.Profile, path); place.FileSystem != nil {
			return place.NodeLocal
		}
	}
	return body.NodeLocal(path)
}
