// Package usage holds the rules that compare what programs are told to use with what the job has.
package usage

import "github.com/jobslint/jobslint/rules/internal/rule"

// Rules are the package's rules, in the order in which they run.
var Rules = []*rule.Rule{
	&threadsExceedCPUs, &tasksForThreads, &idleNodes, &mpiWithoutLauncher, &toolMemoryExceedsJob,
	&gpuNotRequested, &gpuMaskOverwritten, &gpuIndexBeyondJob, &containerWithoutGPU, &idleGPUs,
}
