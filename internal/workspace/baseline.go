package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/jobslint/jobslint/internal/baseline"
)

const (
	noBaseline      = "none"
	largestBaseline = 64 << 20
)

// baselineFor returns the absolute path of the baseline under a configuration, or "".
func (w *Workspace) baselineFor(c *config) string {
	switch {
	case cmp.Or(w.options.Baseline, c.Baseline, noBaseline) == noBaseline:
		return ""
	case w.options.Baseline != "":
		return w.absolute(w.options.Baseline)
	}
	return resolve(c.folder, c.Baseline)
}

// HideBaselined takes the findings that the script's baseline holds out of a result, and
// returns how many they were.
func (w *Workspace) HideBaselined(result *Result) (int, error) {
	if result.baseline == "" {
		return 0, nil
	}
	old, err := w.baselines.get(result.baseline, func() (*baseline.Baseline, error) {
		old, _, err := readBaseline(w.shorten(result.baseline))
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w; --write-baseline makes a baseline", err)
		}
		return old, err
	})
	if err != nil {
		return 0, err
	}
	all := len(result.Findings)
	result.Findings = old.Filter(result.File.Name, result.File.Source, result.Findings)
	return all - len(result.Findings), nil
}

// BaselineUpdate is a baseline on its way to its file.
type BaselineUpdate struct {
	*baseline.Baseline
	path string
	// before is nil if there is no file yet.
	before []byte
}

// UpdateBaseline starts from the baseline at path, if there is one, so that checking a part of
// a repository keeps the rest. It refuses any other file.
func UpdateBaseline(path string) (*BaselineUpdate, error) {
	old, before, err := readBaseline(path)
	if errors.Is(err, fs.ErrNotExist) {
		old, err = baseline.New(path), nil
	}
	if err != nil {
		return nil, err
	}
	old.Prune()
	return &BaselineUpdate{old, path, before}, nil
}

// Save writes the file, and returns the number of findings in it.
func (u *BaselineUpdate) Save() (int, error) {
	content, findings := u.Encode()
	if u.before == nil {
		return findings, Create(u.path, content)
	}
	return findings, Rewrite(u.path, u.before, content)
}

func readBaseline(path string) (*baseline.Baseline, []byte, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > largestBaseline) {
		return nil, nil, fmt.Errorf("%s: not a baseline, which is a file of at most %d MiB", path, largestBaseline>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, withoutOperation(err)
	}
	old, err := baseline.Parse(path, content)
	return old, content, err
}
