package options

// counterparts pairs options of sbatch with those of bsub that serve the same end. The first
// pair of an option is its nearest match.
var counterparts = [...]struct{ sbatch, bsub string }{
	{"job-name", "J"}, {"array", "J"}, {"output", "o"}, {"output", "oo"}, {"error", "e"}, {"error", "eo"}, {"input", "i"},
	{"time", "W"}, {"partition", "q"}, {"account", "P"}, {"ntasks", "n"}, {"cpus-per-task", "n"},
	{"mem", "R"}, {"mem-per-cpu", "R"}, {"mem", "M"}, {"nodes", "R"}, {"nodes", "nnodes"}, {"ntasks-per-node", "R"},
	{"constraint", "R"}, {"tmp", "R"}, {"gpus-per-node", "gpu"}, {"gres", "gpu"}, {"gpus", "gpu"},
	{"mail-user", "u"}, {"mail-type", "N"}, {"mail-type", "B"}, {"dependency", "w"}, {"chdir", "cwd"}, {"export", "env"},
	{"exclusive", "x"}, {"hold", "H"}, {"requeue", "r"}, {"no-requeue", "rn"}, {"wait", "K"}, {"comment", "Jd"},
	{"nodelist", "m"}, {"reservation", "U"}, {"begin", "b"}, {"deadline", "t"},
}

// BsubCounterpart returns the option of bsub that does the work of one of sbatch, or "".
func BsubCounterpart(sbatch string) string {
	for _, pair := range counterparts {
		if pair.sbatch == sbatch {
			return pair.bsub
		}
	}
	return ""
}

// SbatchCounterpart is the reverse of BsubCounterpart.
func SbatchCounterpart(bsub string) string {
	for _, pair := range counterparts {
		if pair.bsub == bsub {
			return pair.sbatch
		}
	}
	return ""
}
