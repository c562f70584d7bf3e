// Package arrays holds the rules about what the tasks of a job array do with their index, and to
// each other.
package arrays

import "github.com/jobslint/jobslint/rules/internal/rule"

// Rules are the package's rules, in the order in which they run.
var Rules = []*rule.Rule{&arrayIndexOffByOne, &arrayIDWithoutArray, &arrayIgnoresIndex, &arraySharesOutput, &sharedEnvInstallRace}

// concurrent reports whether the job is an array of which several tasks may run at once.
func concurrent(pass *rule.Pass) bool {
	array := pass.Request.Array
	return array.Known() && array.V.Tasks > 1 && array.V.Limit != 1
}
