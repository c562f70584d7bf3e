package cluster

import (
	"path"
	"slices"
	"strings"
)

// unwanted are the variables by which users change what a scheduler's commands select and how
// they print it, as shell patterns. SLURM_CONF, SLURM_JWT and LSF_ENVDIR stay: they say where
// the cluster is.
var unwanted = [...]string{
	"SACCT_*", "SACCTMGR_*", "SBATCH_*", "SCONTROL_*", "SINFO_*", "SQUEUE_*", "SSHARE_*",
	"SLURM_TIME_FORMAT", "SLURM_CLUSTERS", "SLURM_BITSTR_LEN", "SLURM_DEBUG_FLAGS", "SLURM_JSON", "SLURM_YAML",
	"LSB_*_FORMAT", "LSF_*_FORMAT", "LSB_DISPLAY_YEAR", "LSB_SHORT_HOSTLIST",
}

// plainLocale keeps messages in English and numbers with a decimal point.
const plainLocale = "LC_ALL=C"

func neutral(environment []string) []string {
	return append(slices.DeleteFunc(environment, func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.ContainsFunc(unwanted[:], func(pattern string) bool {
			matches, _ := path.Match(pattern, name)
			return matches
		})
	}), plainLocale)
}

// neutralScript does in a POSIX shell what neutral does.
func neutralScript() string {
	return `for name in $(env | sed -n 's/^\([A-Z_]*\)=.*/\1/p'); do case $name in ` +
		strings.Join(unwanted[:], "|") + `) unset "$name";; esac; done; export ` + plainLocale
}
