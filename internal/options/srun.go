package options

import (
	"slices"
	"sync"

	"github.com/jobslint/jobslint/internal/units"
)

// Salloc and Srun return every option of those commands, for the releases that Sbatch covers.
var (
	Salloc = sync.OnceValue(func() Table { return differFromSbatch(notInSalloc, sallocOwn) })
	Srun   = sync.OnceValue(func() Table { return differFromSbatch(notInSrun, srunOwn) })
)

// Slurm returns the options of salloc or srun, and for any other name those of sbatch.
func Slurm(command string) Table {
	switch command {
	case "salloc":
		return Salloc()
	case "srun":
		return Srun()
	}
	return Sbatch
}

var notInSalloc = []string{
	"array", "batch", "error", "export", "export-file", "external", "ignore-pbs", "input", "kill-on-invalid-dep",
	"no-requeue", "open-mode", "output", "parsable", "propagate", "requeue", "test-only", "wait", "wrap",
}

var sallocOwn = Table{
	{Name: "bell", Argument: Flag},
	{Name: "get-user-env", Argument: Optional, Grammar: LoginEnvironment, Era: units.Before(24, 11)},
	{Name: "gid", Era: units.Before(23, 2)},
	{Name: "immediate", Short: 'I', Argument: Optional, Grammar: Natural},
	{Name: "kill-command", Short: 'K', Argument: Optional},
	{Name: "no-bell", Argument: Flag},
	{Name: "no-shell", Argument: Flag},
	{Name: "uid", Era: units.Before(23, 2)},
	{Name: "x11", Argument: Optional},
}

var notInSrun = []string{
	"array", "batch", "export-file", "external", "get-user-env", "ignore-pbs", "kill-on-invalid-dep",
	"no-requeue", "requeue", "wait-all-nodes", "wrap",
}

var srunOwn = Table{
	{Name: "accel-bind", PerComponent: true},
	{Name: "async", Argument: Flag, Era: units.Since(26, 5)},
	{Name: "bcast", Argument: Optional, PerComponent: true},
	{Name: "bcast-exclude", Era: units.Since(21, 8), PerComponent: true},
	{Name: "compress", Argument: Optional, PerComponent: true},
	{Name: "cpu-bind", PerComponent: true},
	{Name: "cpu_bind", SameAs: "cpu-bind", PerComponent: true},
	{Name: "debugger-test", Argument: Flag},
	{Name: "disable-status", Short: 'X', Argument: Flag},
	{Name: "epilog"},
	{Name: "exact", Argument: Flag},
	{Name: "external-launcher", Argument: Flag, Era: units.Between(23, 11, 24, 5)},
	{Name: "external-launcher", Argument: Optional, Era: units.Since(24, 5)},
	{Name: "gid", Era: units.Before(23, 2)},
	{Name: "het-group"},
	{Name: "ignore-signals", Era: units.Since(26, 5), PerComponent: true},
	{Name: "immediate", Short: 'I', Argument: Optional, Grammar: Natural},
	{Name: "interactive", Argument: Flag},
	{Name: "jobid"},
	{Name: "kill-on-bad-exit", Short: 'K', Argument: Optional},
	{Name: "label", Short: 'l', Argument: Flag},
	{Name: "mpi"},
	{Name: "msg-timeout"},
	{Name: "multi-prog", Argument: Flag},
	{Name: "no-allocate", Short: 'Z', Argument: Flag},
	{Name: "overlap", Argument: Flag, Era: units.Before(22, 5)},
	{Name: "overlap", Argument: Optional, Era: units.Since(22, 5)},
	{Name: "pack-group", SameAs: "het-group"},
	{Name: "parsable", Argument: Flag, Era: units.Since(26, 5)},
	{Name: "preserve-env", Short: 'E', Argument: Flag},
	{Name: "prolog"},
	{Name: "pty", Argument: Flag, Era: units.Before(23, 2)},
	{Name: "pty", Argument: Optional, Era: units.Since(23, 2)},
	{Name: "quit-on-interrupt", Argument: Flag},
	{Name: "relative", Short: 'r', PerComponent: true},
	{Name: "resv-ports", Argument: Optional, Grammar: Natural, PerComponent: true},
	{Name: "send-libs", Argument: Optional, Era: units.Since(21, 8), PerComponent: true},
	{Name: "slurmd-debug"},
	{Name: "task-epilog"},
	{Name: "task-prolog"},
	{Name: "threads", Short: 'T'},
	{Name: "treewidth", Era: units.Since(23, 11)},
	{Name: "uid", Era: units.Before(23, 2)},
	{Name: "unbuffered", Short: 'u', Argument: Flag},
	{Name: "wait", Short: 'W'},
	{Name: "wait-for-children", Argument: Flag, Era: units.Since(25, 5)},
	{Name: "whole", Argument: Flag},
	{Name: "x11", Argument: Optional},
}

// differFromSbatch returns sbatch's table without the lacking options, and with a command's own
// rows in place of those of the same name.
func differFromSbatch(lacking []string, own Table) Table {
	table := make(Table, 0, len(Sbatch)+len(own))
	for _, row := range Sbatch {
		if !slices.Contains(lacking, row.Name) && own.Find(row.Name, units.Version{}) == nil {
			row.Env = nil // the SBATCH_ variables are sbatch's alone
			table = append(table, row)
		}
	}
	return append(table, own...)
}
