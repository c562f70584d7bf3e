package slurm

import (
	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/profiles"
)

// Predict implements job.Scheduler.
func (Scheduler) Predict(*job.Request, *profiles.Profile) *job.Prediction {
	return &job.Prediction{Outcome: job.Undecided, Reason: job.NoProfile}
}

// Barred implements job.Scheduler.
func (Scheduler) Barred(*profiles.Profile, string) string { return "" }
