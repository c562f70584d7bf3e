package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/jobslint/jobslint/internal/audit"
	"github.com/jobslint/jobslint/internal/job"
	"github.com/jobslint/jobslint/internal/report"
	"github.com/jobslint/jobslint/internal/units"
)

// age is the value of --since.
type age time.Duration

func (a *age) Type() string { return "AGE" }

func (a *age) String() string {
	if *a == 0 {
		return ""
	}
	return time.Duration(*a).String()
}

func (a *age) Set(written string) error {
	const day, longest = 24 * time.Hour, 20 * 365 * 24 * time.Hour
	if last := len(written) - 1; last > 0 {
		unit := map[byte]time.Duration{'h': time.Hour, 'd': day, 'w': 7 * day}[written[last]]
		if number, _ := units.ParseDigits(written[:last]); number > 0 && unit > 0 && number <= int64(longest/unit) {
			*a = age(time.Duration(number) * unit)
			return nil
		}
	}
	return errors.New("give hours, days or weeks, such as 12h, 30d or 8w, up to 20 years")
}

// review finds the scripts whose recent jobs wasted most.
func (l *live) review(since age, format string) error {
	records, err := l.History(l.ctx, time.Duration(since))
	if err != nil {
		return err
	}
	profile, err := l.usualProfile(false)
	if err != nil {
		return err
	}
	if len(records) > 0 && !slices.ContainsFunc(records, func(r job.Record) bool { return r.Launch.Line != "" }) {
		l.note("the accounting does not say how jobs were submitted, so they are grouped by name and folder")
	}
	var wastes []report.Waste
	for _, group := range audit.Review(records, profile, l.SampleInterval(nil)) {
		wastes = append(wastes, report.Waste{Group: group, State: l.stateOf(group)})
	}
	if err := report.Wastes(l.Out, format, wastes); err != nil {
		return err
	}
	if slices.ContainsFunc(wastes, func(w report.Waste) bool { return w.WastedHours > 0 }) {
		return errFound
	}
	return nil
}

func (l *live) stateOf(group *audit.Group) report.ScriptState {
	if l.remote || !filepath.IsAbs(group.Script) {
		return report.ScriptUnseen
	}
	info, err := os.Stat(group.Script)
	switch submitted := group.Latest.Submitted; {
	case errors.Is(err, fs.ErrNotExist):
		return report.ScriptMissing
	case err != nil || submitted.IsZero():
		return report.ScriptUnseen
	case info.ModTime().Truncate(time.Second).After(submitted):
		return report.ScriptChanged
	}
	return report.ScriptUnchanged
}
