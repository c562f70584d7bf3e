package options

import "github.com/jobslint/jobslint/internal/units"

// The grammars of sbatch's values.
const (
	Array            Grammar = "array"
	CPUFrequency     Grammar = "cpu-frequency"
	DateTime         Grammar = "date-time"
	Dependency       Grammar = "dependency"
	Distribution     Grammar = "distribution"
	Duration         Grammar = "duration"
	Exclusive        Grammar = "exclusive"
	Export           Grammar = "export"
	Features         Grammar = "features"
	FilePattern      Grammar = "file-pattern"
	Frequencies      Grammar = "frequencies"
	GPUBinding       Grammar = "gpu-binding"
	GPUCount         Grammar = "gpu-count"
	GRES             Grammar = "gres"
	GRESFlags        Grammar = "gres-flags"
	Hint             Grammar = "hint"
	Hosts            Grammar = "hosts"
	LenientNumber    Grammar = "lenient-number"
	Licenses         Grammar = "licenses"
	LoginEnvironment Grammar = "login-environment"
	MailTypes        Grammar = "mail-types"
	MemoryBinding    Grammar = "memory-binding"
	Names            Grammar = "names"
	Natural          Grammar = "natural"
	NoKill           Grammar = "no-kill"
	NodeCount        Grammar = "node-count"
	NodeShape        Grammar = "node-shape"
	OpenMode         Grammar = "open-mode"
	Path             Grammar = "path"
	Positive         Grammar = "positive"
	Profile          Grammar = "profile"
	Requeue          Grammar = "requeue"
	Signal           Grammar = "signal"
	Size             Grammar = "size"
	Switches         Grammar = "switches"
	TRES             Grammar = "tres"
	YesOrNo          Grammar = "yes-or-no"
	ZeroOrOne        Grammar = "zero-or-one"
)

// Sbatch is every option of sbatch 20.11 to 26.05, then those of widely used plug-ins.
var Sbatch = Table{
	{Name: "account", Short: 'A', Env: []string{"SBATCH_ACCOUNT"}},
	{Name: "acctg-freq", Grammar: Frequencies, Env: []string{"SBATCH_ACCTG_FREQ"}},
	{Name: "array", Short: 'a', Grammar: Array, Env: []string{"SBATCH_ARRAY_INX"}},
	{Name: "autocomplete", Era: units.Since(23, 2)},
	{Name: "batch", Grammar: Features, Env: []string{"SBATCH_BATCH"}},
	{Name: "bb", Env: []string{"SBATCH_BURST_BUFFER"}, PerComponent: true},
	{Name: "bbf", Grammar: Path},
	{Name: "begin", Short: 'b', Grammar: DateTime},
	{Name: "chdir", Short: 'D', Grammar: Path},
	{Name: "cluster", SameAs: "clusters"},
	{Name: "cluster-constraint", Env: []string{"SBATCH_CLUSTER_CONSTRAINT"}},
	{Name: "clusters", Short: 'M', Env: []string{"SBATCH_CLUSTERS", "SLURM_CLUSTERS"}},
	{Name: "comment"},
	{Name: "consolidate-segments", Argument: Flag, Era: units.Since(25, 11), Env: []string{"SBATCH_CONSOLIDATE_SEGMENTS"}, PerComponent: true},
	{Name: "constraint", Short: 'C', Grammar: Features, Env: []string{"SBATCH_CONSTRAINT"}, PerComponent: true},
	{Name: "container", Grammar: Path, Era: units.Since(21, 8), Env: []string{"SBATCH_CONTAINER"}},
	{Name: "container-id", Era: units.Since(23, 2), Env: []string{"SBATCH_CONTAINER_ID"}},
	{Name: "container-type", Era: units.Since(26, 5), Env: []string{"SBATCH_CONTAINER_TYPE"}},
	{Name: "context", Era: units.Since(21, 8)},
	{Name: "contiguous", Argument: Flag, PerComponent: true},
	{Name: "core-spec", Short: 'S', Grammar: Natural, Env: []string{"SBATCH_CORE_SPEC"}, PerComponent: true},
	{Name: "cores-per-socket", Grammar: Positive, PerComponent: true},
	{Name: "cpu-freq", Grammar: CPUFrequency, Env: []string{"SBATCH_CPU_FREQ_REQ"}, PerComponent: true},
	{Name: "cpus-per-gpu", Grammar: Positive, Env: []string{"SBATCH_CPUS_PER_GPU"}, PerComponent: true},
	{Name: "cpus-per-task", Short: 'c', Grammar: Positive, PerComponent: true},
	{Name: "deadline", Grammar: DateTime},
	{Name: "delay-boot", Grammar: Duration, Env: []string{"SBATCH_DELAY_BOOT"}},
	{Name: "dependency", Short: 'd', Grammar: Dependency},
	{Name: "distribution", Short: 'm', Grammar: Distribution, Env: []string{"SBATCH_DISTRIBUTION"}, PerComponent: true},
	{Name: "error", Short: 'e', Grammar: FilePattern, Env: []string{"SBATCH_ERROR"}},
	{Name: "exclude", Short: 'x', Grammar: Hosts},
	{Name: "exclusive", Argument: Optional, Grammar: Exclusive, Env: []string{"SBATCH_EXCLUSIVE"}, PerComponent: true},
	{Name: "export", Grammar: Export, Env: []string{"SBATCH_EXPORT"}},
	{Name: "export-file", Grammar: Path, Era: units.Before(23, 11)},
	{Name: "export-file", Grammar: Path, Era: units.Since(24, 5)},
	{Name: "external", Argument: Flag, Era: units.Since(25, 5), PerComponent: true},
	{Name: "extra", Era: units.Since(23, 2)},
	{Name: "extra-node-info", Short: 'B', Grammar: NodeShape, PerComponent: true},
	{Name: "get-user-env", Argument: Optional, Grammar: LoginEnvironment, Era: units.Before(25, 5), Env: []string{"SBATCH_GET_USER_ENV"}},
	{Name: "get-user-env", Argument: Flag, Era: units.Since(25, 5), Env: []string{"SBATCH_GET_USER_ENV"}},
	{Name: "gid"},
	{Name: "gpu-bind", Grammar: GPUBinding, Env: []string{"SBATCH_GPU_BIND"}, PerComponent: true},
	{Name: "gpu-freq", Env: []string{"SBATCH_GPU_FREQ"}, PerComponent: true},
	{Name: "gpus", Short: 'G', Grammar: GPUCount, Env: []string{"SBATCH_GPUS"}, PerComponent: true},
	{Name: "gpus-per-node", Grammar: GPUCount, Env: []string{"SBATCH_GPUS_PER_NODE"}, PerComponent: true},
	{Name: "gpus-per-socket", Grammar: GPUCount, Env: []string{"SBATCH_GPUS_PER_SOCKET"}, PerComponent: true},
	{Name: "gpus-per-task", Grammar: GPUCount, Env: []string{"SBATCH_GPUS_PER_TASK"}, PerComponent: true},
	{Name: "gres", Grammar: GRES, Env: []string{"SBATCH_GRES"}, PerComponent: true},
	{Name: "gres-flags", Grammar: GRESFlags, Env: []string{"SBATCH_GRES_FLAGS"}, PerComponent: true},
	{Name: "help", Short: 'h', Argument: Flag},
	{Name: "hint", Grammar: Hint, Env: []string{"SBATCH_HINT", "SLURM_HINT"}, PerComponent: true},
	{Name: "hold", Short: 'H', Argument: Flag},
	{Name: "ignore-pbs", Argument: Flag, Env: []string{"SBATCH_IGNORE_PBS"}},
	{Name: "input", Short: 'i', Grammar: FilePattern, Env: []string{"SBATCH_INPUT"}},
	{Name: "job-name", Short: 'J', Env: []string{"SBATCH_JOB_NAME"}},
	{Name: "kill-on-invalid-dep", Grammar: YesOrNo},
	{Name: "licenses", Short: 'L', Grammar: Licenses, PerComponent: true},
	{Name: "mail-type", Grammar: MailTypes, PerComponent: true},
	{Name: "mail-user", PerComponent: true},
	{Name: "mcs-label"},
	{Name: "mem", Grammar: Size, Env: []string{"SBATCH_MEM_PER_NODE"}},
	{Name: "mem-bind", Grammar: MemoryBinding, Env: []string{"SBATCH_MEM_BIND"}, PerComponent: true},
	{Name: "mem-per-cpu", Grammar: Size, Env: []string{"SBATCH_MEM_PER_CPU"}, PerComponent: true},
	{Name: "mem-per-gpu", Grammar: Size, Env: []string{"SBATCH_MEM_PER_GPU"}, PerComponent: true},
	{Name: "mem-update", Era: units.Since(26, 5)},
	{Name: "mincpus", Grammar: Positive, PerComponent: true},
	{Name: "network", Env: []string{"SBATCH_NETWORK"}, PerComponent: true},
	{Name: "nice", Argument: Optional, Grammar: LenientNumber},
	{Name: "no-kill", Short: 'k', Argument: Optional, Grammar: NoKill, Env: []string{"SBATCH_NO_KILL"}},
	{Name: "no-requeue", Argument: Flag, Env: []string{"SBATCH_NO_REQUEUE"}},
	{Name: "nodefile", Short: 'F', Grammar: Path, PerComponent: true},
	{Name: "nodelist", Short: 'w', Grammar: Hosts, PerComponent: true},
	{Name: "nodes", Short: 'N', Grammar: NodeCount, PerComponent: true},
	{Name: "ntasks", Short: 'n', Grammar: Positive, PerComponent: true},
	{Name: "ntasks-per-core", Grammar: Positive, PerComponent: true},
	{Name: "ntasks-per-gpu", Grammar: Positive, PerComponent: true},
	{Name: "ntasks-per-node", Grammar: Positive, PerComponent: true},
	{Name: "ntasks-per-socket", Grammar: Positive, PerComponent: true},
	{Name: "ntasks-per-tres", Grammar: Positive, PerComponent: true},
	{Name: "oom-kill-step", Argument: Optional, Grammar: ZeroOrOne, Era: units.Since(24, 11)},
	{Name: "open-mode", Grammar: OpenMode, Env: []string{"SBATCH_OPEN_MODE"}},
	{Name: "output", Short: 'o', Grammar: FilePattern, Env: []string{"SBATCH_OUTPUT"}},
	{Name: "overcommit", Short: 'O', Argument: Flag, Env: []string{"SBATCH_OVERCOMMIT"}, PerComponent: true},
	{Name: "oversubscribe", Short: 's', Argument: Flag, PerComponent: true},
	{Name: "parsable", Argument: Flag},
	{Name: "partition", Short: 'p', Grammar: Names, Env: []string{"SBATCH_PARTITION"}, PerComponent: true},
	{Name: "power", Era: units.Before(24, 5), Env: []string{"SBATCH_POWER"}, PerComponent: true},
	{Name: "prefer", Grammar: Features, Era: units.Since(22, 5)},
	{Name: "priority", Grammar: LenientNumber},
	{Name: "profile", Grammar: Profile, Env: []string{"SBATCH_PROFILE"}},
	{Name: "propagate", Argument: Optional},
	{Name: "qos", Short: 'q', Env: []string{"SBATCH_QOS"}},
	{Name: "quiet", Short: 'Q', Argument: Flag},
	{Name: "reboot", Argument: Flag},
	{Name: "requeue", Argument: Flag, Era: units.Before(25, 11), Env: []string{"SBATCH_REQUEUE"}},
	{Name: "requeue", Argument: Optional, Grammar: Requeue, Era: units.Since(25, 11), Env: []string{"SBATCH_REQUEUE"}},
	{Name: "reservation", Env: []string{"SBATCH_RESERVATION"}},
	{Name: "resources", Era: units.Since(25, 11), PerComponent: true},
	{Name: "resv-ports", Argument: Optional, Grammar: Natural, Era: units.Since(24, 5), PerComponent: true},
	{Name: "segment", Grammar: Natural, Era: units.Since(24, 5), Env: []string{"SBATCH_SEGMENT_SIZE"}, PerComponent: true},
	{Name: "signal", Grammar: Signal, Env: []string{"SBATCH_SIGNAL"}},
	{Name: "sockets-per-node", Grammar: Positive, PerComponent: true},
	{Name: "spread-job", Argument: Flag, Env: []string{"SBATCH_SPREAD_JOB"}, PerComponent: true},
	{Name: "spread-segments", Argument: Flag, Era: units.Since(25, 11), Env: []string{"SBATCH_SPREAD_SEGMENTS"}, PerComponent: true},
	{Name: "stepmgr", Argument: Flag, Era: units.Since(24, 5)},
	{Name: "switches", Grammar: Switches, Env: []string{"SBATCH_REQ_SWITCH", "SBATCH_WAIT4SWITCH"}, PerComponent: true},
	{Name: "tasks-per-node", Grammar: Positive, SameAs: "ntasks-per-node", PerComponent: true},
	{Name: "test-only", Argument: Flag},
	{Name: "thread-spec", Grammar: Positive, Env: []string{"SBATCH_THREAD_SPEC"}, PerComponent: true},
	{Name: "threads-per-core", Grammar: Positive, Env: []string{"SBATCH_THREADS_PER_CORE"}, PerComponent: true},
	{Name: "time", Short: 't', Grammar: Duration, Env: []string{"SBATCH_TIMELIMIT"}},
	{Name: "time-min", Grammar: Duration},
	{Name: "tmp", Grammar: Size, PerComponent: true},
	{Name: "tres-bind", Era: units.Since(23, 11), Env: []string{"SBATCH_TRES_BIND"}, PerComponent: true},
	{Name: "tres-per-task", Grammar: TRES, Era: units.Since(23, 2), Env: []string{"SBATCH_TRES_PER_TASK"}, PerComponent: true},
	{Name: "uid"},
	{Name: "usage", Argument: Flag},
	{Name: "use-min-nodes", Argument: Flag, Env: []string{"SBATCH_USE_MIN_NODES"}, PerComponent: true},
	{Name: "verbose", Short: 'v', Argument: Flag, Env: []string{"SBATCH_DEBUG"}},
	{Name: "version", Short: 'V', Argument: Flag},
	{Name: "wait", Short: 'W', Argument: Flag, Env: []string{"SBATCH_WAIT"}},
	{Name: "wait-all-nodes", Grammar: ZeroOrOne, Env: []string{"SBATCH_WAIT_ALL_NODES"}},
	{Name: "wckey", Env: []string{"SBATCH_WCKEY"}},
	{Name: "wrap"},
	{Name: "container-image", Plugin: "pyxis"},
	{Name: "container-mounts", Plugin: "pyxis"},
	{Name: "container-workdir", Plugin: "pyxis"},
	{Name: "container-name", Plugin: "pyxis"},
	{Name: "container-save", Plugin: "pyxis"},
	{Name: "container-env", Plugin: "pyxis"},
	{Name: "container-unshare", Plugin: "pyxis"},
	{Name: "container-mount-home", Argument: Flag, Plugin: "pyxis"},
	{Name: "no-container-mount-home", Argument: Flag, Plugin: "pyxis"},
	{Name: "container-remap-root", Argument: Flag, Plugin: "pyxis"},
	{Name: "no-container-remap-root", Argument: Flag, Plugin: "pyxis"},
	{Name: "container-entrypoint", Argument: Flag, Plugin: "pyxis"},
	{Name: "no-container-entrypoint", Argument: Flag, Plugin: "pyxis"},
	{Name: "container-entrypoint-log", Argument: Flag, Plugin: "pyxis"},
	{Name: "container-writable", Argument: Flag, Plugin: "pyxis"},
	{Name: "container-readonly", Argument: Flag, Plugin: "pyxis"},
	{Name: "image", Plugin: "shifter"},
	{Name: "volume", Plugin: "shifter"},
	{Name: "module", Plugin: "shifter"},
	{Name: "environment", Plugin: "cscs"},
	{Name: "uenv", Plugin: "cscs"},
	{Name: "view", Plugin: "cscs"},
}

// MailTypeNames are the events that --mail-type takes, the common ones first.
var MailTypeNames = []string{
	"BEGIN", "END", "FAIL", "ALL", "NONE", "REQUEUE", "TIME_LIMIT", "ARRAY_TASKS",
	"TIME_LIMIT_90", "TIME_LIMIT_80", "TIME_LIMIT_50", "INVALID_DEPEND", "STAGE_OUT",
}
