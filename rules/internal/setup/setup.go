// Package setup holds the rules about how a batch shell differs from the one at the prompt.
package setup

import "github.com/jobslint/jobslint/rules/internal/rule"

// Rules are the package's rules, in the order in which they run.
var Rules = []*rule.Rule{
	&brokenContinuation, &shWithBashFeatures, &scriptDirInSpool, &setupInSubprocess, &condaActivateWithoutHook, &nounsetBeforeActivation,
	&searchPathOverwritten, &needsRoot,
}
