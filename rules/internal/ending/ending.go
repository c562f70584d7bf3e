// Package ending holds the rules about how a job ends: what it is warned of, what it waits for,
// what status it gives, and what is left of its logs and results.
package ending

import "github.com/jobslint/jobslint/rules/internal/rule"

// Rules are the package's rules, in the order in which they run.
var Rules = []*rule.Rule{
	&signalNotDelivered, &trapBehindForeground, &backgroundWithoutWait, &leftOnLocalDisk, &failureMasked, &pipeHidesFailure,
	&requeueTruncatesLog, &logDirMadeTooLate, &pythonOutputBuffered,
}
