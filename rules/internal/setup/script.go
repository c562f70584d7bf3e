package setup

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/jobslint/jobslint/internal/body"
	"github.com/jobslint/jobslint/internal/shell"
	"github.com/jobslint/jobslint/internal/text"
	"github.com/jobslint/jobslint/parser"
	"github.com/jobslint/jobslint/rules/internal/rule"
)

var brokenContinuation = rule.Rule{
	Name: "broken-continuation", Severity: rule.Warning, Schedulers: rule.Both,
	Summary: "A long command ends before its last options.",
	Explanation: "A backslash continues a line only as its very last character, and not past a comment or an empty line. The program " +
		"runs, perhaps for hours, without its later options, and only then does the next line fail.",
	Bad:   "#!/bin/bash\n#SBATCH --time=10\nblastx -query a.fa\n  -db proteins\n",
	Good:  "#!/bin/bash\n#SBATCH --time=10\nblastx -query a.fa \\\n  -db proteins\n",
	Check: checkContinuation,
}

func checkContinuation(pass *rule.Pass) {
	var previous *body.Run
	explained := false
	for _, run := range pass.Body().Runs {
		if run.Command.Substituted {
			continue
		}
		if isOrphan(run) && previous != nil && !explained {
			pass.Report(rule.Finding{
				Span: run.Command.Args[0].Span(), Related: []rule.Related{{Span: previous.Span(), Message: "this command has ended before it"}},
				Message: fmt.Sprintf("this line is run as a command of its own, so %s runs without it; end the line before with a backslash, with no comment or empty line between", previous.Title()),
			})
		}
		explained = reportBlank(pass, run) || isOrphan(run)
		if !isOrphan(run) {
			previous = run
		}
	}
}

func isOrphan(run *body.Run) bool {
	word := run.Command.Args[0].Text
	return strings.HasPrefix(word, "-") && strings.Trim(word, "-") != ""
}

// reportBlank reports whether the command ends in a backslash and a blank, with more on the next line.
func reportBlank(pass *rule.Pass, run *body.Run) bool {
	last := run.Command.Args[len(run.Command.Args)-1]
	if !strings.HasSuffix(last.Text, " ") && !strings.HasSuffix(last.Text, "\t") {
		return false
	}
	blank := last.Locate(len(last.Text)-1, len(last.Text))
	line := pass.LineOf(blank)
	if blank.Start == line.Start || blank.End > line.End || pass.File.Source[blank.Start-1] != '\\' {
		return false
	}
	rest := strings.TrimSpace(pass.Text(parser.Span{Start: blank.End, End: line.End}))
	number := pass.Lines.Number(blank.Start)
	if rest != "" && rest[0] != '#' || number == pass.Lines.Count() || strings.TrimSpace(pass.Text(pass.Lines.Line(number+1))) == "" {
		return false
	}
	finding := rule.Finding{
		Span:    parser.Span{Start: blank.Start - 1, End: blank.End},
		Message: fmt.Sprintf("a blank follows the backslash, so %s runs without the lines below; end the line at the backslash", run.Title()),
	}
	if next := strings.TrimSpace(pass.Text(pass.Lines.Line(number + 1))); rest == "" && next[0] == '-' {
		finding.Fixes = rule.Replace(rule.Unsafe, "Delete the blank", parser.Span{Start: blank.Start, End: line.End}, "")
	}
	pass.Report(finding)
	return true
}

var shWithBashFeatures = rule.Rule{
	Name: "sh-with-bash-features", Severity: rule.Hint, Schedulers: rule.Both,
	Summary: "A `#!/bin/sh` script uses what only bash has.",
	Explanation: "Where the nodes' sh is dash, as on Debian and Ubuntu, `source` and arrays fail and `module` is not defined. " +
		"Where it is bash the script works, until it moves to another cluster.",
	Bad:   "#!/bin/sh\n#SBATCH --time=10\nsource env/bin/activate\n./summarise\n",
	Good:  "#!/bin/bash\n#SBATCH --time=10\nsource env/bin/activate\n./summarise\n",
	Check: checkSh,
}

func checkSh(pass *rule.Pass) {
	program := pass.Job.Body
	if program == nil || program.Tree == nil || program.Interpreter != "sh" && program.Interpreter != "dash" {
		return
	}
	var feature string
	var at syntax.Node
	syntax.Walk(program.Tree, func(node syntax.Node) bool {
		if feature == "" {
			feature, at = bashFeature(node), node
		}
		return feature == ""
	})
	if feature == "" {
		return
	}
	shebang := program.Locate(0, strings.IndexAny(program.Text+"\n", "\r\n"))
	finding := rule.Finding{
		Span: shebang, Related: []rule.Related{{Span: program.Locate(int(at.Pos().Offset()), int(at.End().Offset())), Message: "this needs bash"}},
		Message: fmt.Sprintf("the script uses %s, which fails where sh is dash; start it with #!/bin/bash", feature),
	}
	if strings.TrimSpace(pass.Text(shebang)) == "#!/bin/sh" {
		finding.Fixes = rule.Replace(rule.Unsafe, "Use bash", shebang, "#!/bin/bash")
	}
	pass.Report(finding)
}

func bashFeature(node syntax.Node) string {
	switch node := node.(type) {
	case *syntax.TestClause:
		return "[[ ]]"
	case *syntax.ArrayExpr:
		return "an array"
	case *syntax.ArithmCmd, *syntax.CStyleLoop, *syntax.LetClause:
		return "(( )) or let"
	case *syntax.ProcSubst:
		return "<( )"
	case *syntax.FuncDecl:
		if node.RsrvWord {
			return "the word function"
		}
	case *syntax.Redirect:
		if node.Op == syntax.WordHdoc || node.Op == syntax.RdrAll {
			return node.Op.String()
		}
	case *syntax.ParamExp:
		if node.Slice != nil || node.Repl != nil {
			return "${x:n} or ${x/a/b}"
		}
	case *syntax.CallExpr:
		for i, word := range node.Args {
			if name := word.Lit(); i == 0 && slices.Contains([]string{"source", "pushd", "shopt", "mapfile", "readarray"}, name) || name == "pipefail" {
				return name
			}
		}
	}
	return ""
}

var scriptDirInSpool = rule.Rule{
	Name: "script-dir-in-spool", Severity: rule.Warning, Schedulers: rule.Both,
	Summary: "Files are sought beside the script, which runs as a copy in the scheduler's spool.",
	Explanation: "`$0` and `BASH_SOURCE` name that copy, and nothing lies beside it. Use `$SLURM_SUBMIT_DIR` (in LSF, `$LS_SUBCWD`), which is " +
		"where the job was submitted and need not be the script's folder. In LSF only `bsub < script` makes a copy, so it is a hint at sites that take `bsub script`.",
	Bad:   "#!/bin/bash\n#SBATCH --time=10\nhere=$(dirname \"$0\")\n\"$here/annotate\"\n",
	Good:  "#!/bin/bash\n#SBATCH --time=10\nhere=$SLURM_SUBMIT_DIR\n\"$here/annotate\"\n",
	Check: checkScriptDir,
}

func checkScriptDir(pass *rule.Pass) {
	script, submitted := pass.Body(), "SLURM_SUBMIT_DIR"
	if pass.Job.Scheduler == parser.LSF {
		submitted = "LS_SUBCWD"
	}
	if !script.Uses("0", "BASH_SOURCE") || pass.Job.Command == "salloc" || pass.Job.Command == "srun" {
		return
	}
	for _, run := range script.Runs {
		if run.Command.Substituted || run.Command.Conditional || run.Named("echo printf [ test sbatch bsub") {
			continue
		}
		for _, arg := range run.Command.Args {
			beside := arg.FromProgram("dirname") || run.Named("cd pushd") || strings.Contains(arg.String(), "…/")
			if !beside || !arg.From("0", "BASH_SOURCE") || arg.From(submitted) || arg.FromProgram("scontrol") || arg.FromProgram("basename") && !arg.FromProgram("dirname") {
				continue
			}
			pass.Report(rule.Finding{
				Span: ownName(script, run, arg), Severity: rule.HintIf(mayRunInPlace(pass)),
				Related: []rule.Related{{Span: arg.Word, Message: "the folder is used here"}},
				Message: fmt.Sprintf("this is the path of %s's own copy of the script, so the files beside the original are not found; use $%s", pass.Scheduler.Title(), submitted),
			})
			return
		}
	}
}

// mayRunInPlace reports whether an LSF site reads the directives of a script that it does not
// copy, as those with -nnodes do.
func mayRunInPlace(pass *rule.Pass) bool {
	if pass.Profile != nil && pass.Profile.LSF.ScriptFrom != "" {
		return pass.Profile.LSF.ScriptFrom != "stdin"
	}
	return pass.Option("nnodes") != nil
}

// ownName returns the use of the script's name from which an argument was most likely worked out.
func ownName(script *body.Analysis, run *body.Run, arg shell.Value) parser.Span {
	found := arg.Word
	for _, reference := range script.References {
		if reference.Next > run.Command.Index {
			break
		}
		if reference.Name != "0" && reference.Name != "BASH_SOURCE" || reference.Guarded || script.OnlyPrints(&reference) {
			continue
		}
		if found = reference.Span; text.Contains(arg.Span(), found) || script.Runs[reference.Next].Named("dirname readlink realpath") {
			break
		}
	}
	return found
}
