package bsub

import (
	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/rules/internal/rule"
)

const perTaskSite = `scheduler = "lsf"
[lsf]
lsf_unit_for_limits = "MB"
resource_reserve_per_task = true
memlimit_per = "job"
`

var memoryScopeMistaken = rule.Rule{
	Name: "memory-scope-mistaken", Severity: rule.Warning, Schedulers: rule.LSF, NeedsProfile: true,
	Summary: "`rusage[mem]` is a total where the site counts for each task, or the reverse.",
	Explanation: "Each site decides whether a reservation counts for each task, each host or the job. The slip shows where `-M` gives " +
		"the total, where the product is more than twice the largest host (an error), or, with the hosts unknown, where it is about " +
		"30 GB a task and 480 GB in all. The fix is safe where `-M` shows what was meant.",
	Bad:            "#!/bin/bash\n#BSUB -n 8 -M 32GB\n#BSUB -R \"rusage[mem=32GB] span[hosts=1]\"\n./work\n",
	Good:           "#!/bin/bash\n#BSUB -n 8 -M 32GB\n#BSUB -R \"rusage[mem=4GB] span[hosts=1]\"\n./work\n",
	ExampleProfile: perTaskSite,
	Check:          func(pass *rule.Pass) { pass.ReportAmounts(job.WrongScope) },
}

var memoryLimitUnderReservation = rule.Rule{
	Name: "memory-limit-under-reservation", Severity: rule.Warning, Schedulers: rule.LSF,
	Summary: "`-M` is less than `rusage[mem]`.",
	Explanation: "The two are independent: the job waits for the reservation, and is stopped at the limit. Without a profile this is " +
		"reported only if it holds however the site counts them.",
	Bad:   "#!/bin/bash\n#BSUB -M 2GB\n#BSUB -R \"rusage[mem=16GB]\"\n./work\n",
	Good:  "#!/bin/bash\n#BSUB -M 16GB\n#BSUB -R \"rusage[mem=16GB]\"\n./work\n",
	Check: func(pass *rule.Pass) { pass.ReportAmounts(job.LimitUnderReservation) },
}

var memoryNotReserved = rule.Rule{
	Name: "memory-not-reserved", Severity: rule.Warning, Schedulers: rule.LSF, NeedsProfile: true,
	Summary: "`-M` is given without `rusage[mem]`.",
	Explanation: "A limit reserves nothing, so LSF may place the job on a host whose memory is taken. If your site derives the " +
		"reservation from `-M`, set `memlimit_reserves = true` in the profile.",
	Bad:            "#!/bin/bash\n#BSUB -M 16GB\n./work\n",
	Good:           "#!/bin/bash\n#BSUB -M 16GB\n#BSUB -R \"rusage[mem=16GB]\"\n./work\n",
	ExampleProfile: perTaskSite,
	Check: func(pass *rule.Pass) {
		for fault := range pass.Faults(job.UnreservedMemory) {
			finding := rule.Finding{Span: fault.Span, Message: fault.Message + "; reserve it with -R \"rusage[mem=…]\""}
			if fault.Replacement != "" {
				setting := rule.Setting{Name: "R", Value: fault.Replacement}
				finding.Message = fault.Message + "; add " + pass.Spell(setting)
				finding.Fixes = rule.Offer(rule.Unsafe, "Add "+pass.Spell(setting), pass.Add(setting))
			}
			pass.Report(finding)
		}
	},
}
