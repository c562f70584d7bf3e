package values

import (
	"fmt"
	"path"
	"strings"

	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/rules/internal/rule"
)

var emptyName = rule.Rule{
	Name: "empty-name", Severity: rule.Warning, Schedulers: rule.Slurm,
	Summary: "The job's name or a log's name is empty.",
	Explanation: "A job without a name cannot be told apart in the queue, and `%x` in a log name comes to nothing. An empty log name " +
		"is the working folder itself, which cannot be opened, so the job fails as it starts.",
	Bad:  "#!/bin/bash\n#SBATCH --job-name=\n./work\n",
	Good: "#!/bin/bash\n#SBATCH --job-name=fit\n./work\n",
	Check: func(pass *rule.Pass) {
		report := func(name job.Value[string], effect string) {
			if name.Known() && strings.TrimSpace(name.V) == "" {
				pass.Report(rule.Finding{
					Span:    name.Option.Span,
					Message: fmt.Sprintf("%s is empty, so %s; give a name, or remove the option to get the default", name.Option.Spelling, effect),
					Fixes:   rule.Offer(rule.Unsafe, "Remove "+name.Option.Spelling, pass.Remove(name.Option)),
				})
			}
		}
		report(pass.Request.Name, "the job has no name in the queue or in accounting")
		report(pass.Request.Output, "the log cannot be opened and the job fails")
		report(pass.Request.Error, "the log cannot be opened and the job fails")
	},
}

var arraySharesLog = rule.Rule{
	Name: "array-shares-log", Severity: rule.Warning, Schedulers: rule.Slurm,
	Summary: "All tasks of an array write to one log.",
	Explanation: "Each task empties the file when it starts, so most of the output is lost. `%A` is the same for all tasks; add `%a`. " +
		"`%j`, `/dev/null` and `--open-mode=append` are fine.",
	Bad:   "#!/bin/bash\n#SBATCH --array=1-10\n#SBATCH --output=fit_%A.log\n./work \"$SLURM_ARRAY_TASK_ID\"\n",
	Good:  "#!/bin/bash\n#SBATCH --array=1-10\n#SBATCH --output=fit_%A_%a.log\n./work \"$SLURM_ARRAY_TASK_ID\"\n",
	Check: checkArrayLogs,
}

func checkArrayLogs(pass *rule.Pass) {
	r := pass.Request
	if !r.Array.Known() || r.Array.V.Tasks < 2 || r.AppendLogs.Or(false) || r.AppendLogs.Unknown() && r.AppendLogs.Option != nil {
		return
	}
	var finding rule.Finding
	var edits [][]rule.Edit
	for _, log := range []job.Value[string]{r.Output, r.Error} {
		if !log.Known() || !sharedByTasks(log.V) {
			continue
		}
		extension := path.Ext(log.V)
		if strings.Contains(extension, "%") {
			extension = ""
		}
		edits = append(edits, pass.SetValue(log.Option, strings.TrimSuffix(log.V, extension)+"_%a"+extension))
		if finding.Message != "" {
			finding.Related = []rule.Related{{Span: log.Option.Span, Message: "shared too"}}
			continue
		}
		finding.Span = log.Option.Span
		finding.Message = fmt.Sprintf("all %d tasks of the array write to %s and overwrite each other; put %%a in the name", r.Array.V.Tasks, job.Show(log.Option))
	}
	if len(edits) > 0 {
		finding.Fixes = rule.Offer(rule.Unsafe, "Add %a to the name", edits...)
		pass.Report(finding)
	}
}

// sharedByTasks reports whether a log name is one file for all tasks. A name with a variable in
// it is another mistake.
func sharedByTasks(name string) bool {
	if name == "" || strings.EqualFold(name, "none") || strings.HasPrefix(name, "/dev/") || strings.Contains(name, "$") {
		return false
	}
	for _, after := range strings.Split(strings.ReplaceAll(name, "%%", ""), "%")[1:] {
		if letter := strings.TrimLeft(after, "0123456789"); letter != "" && strings.ContainsAny(letter[:1], "ajJS") {
			return false
		}
	}
	return true
}
