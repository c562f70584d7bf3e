package slurm

import (
	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/parser"
	"github.com/jobslint/jobslint/profiles"
)

// Request implements job.Scheduler.
func (Scheduler) Request(j *parser.Job, _ *profiles.Profile) *job.Request {
	return &job.Request{Job: j}
}
