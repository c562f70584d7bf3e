package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jobslint/jobslint/internal/text"
	"github.com/jobslint/jobslint/profiles"
)

// prober reads one scheduler's cluster into a profile.
type prober struct {
	scheduler string
	// greeting is the first command, whose answer run gets. Without its program, the next
	// prober is tried.
	greeting Command
	run      func(s *survey, greeting string) error
}

func probers() []prober {
	return []prober{
		{"slurm", Cmd("scontrol", "show", "config"), probeSlurm},
		{"lsf", Cmd("lsid"), probeLSF},
	}
}

// Report is what a probe found.
type Report struct {
	Profile *profiles.Profile
	// Notes say what could not be learnt, and why.
	Notes []string
	// Outage is why a part of the cluster that may answer another time did not now, or nil.
	Outage error
}

// survey is a probe under way. Its profile starts with the user's name, groups and host.
type survey struct {
	Report
	ctx    context.Context
	runner Runner
}

// Probe asks a cluster about itself and its user. It submits nothing. With no scheduler named,
// it takes the first whose commands are installed.
func Probe(ctx context.Context, runner Runner, scheduler string) (*Report, error) {
	var missing []string
	for _, p := range probers() {
		if scheduler != "" && scheduler != p.scheduler {
			continue
		}
		greeting, err := Output(ctx, runner, p.greeting)
		if failure, ok := errors.AsType[*Failure](err); ok && failure.Missing() {
			missing = append(missing, p.greeting.Name)
			continue
		} else if err != nil {
			return nil, err
		}
		s := &survey{ctx: ctx, runner: runner}
		s.Profile = &profiles.Profile{
			Format: 1, Scheduler: p.scheduler,
			Source: profiles.Source{Origin: profiles.FromProbe, Date: time.Now().UTC().Truncate(time.Second)},
		}
		if err := s.identifyUser(); err != nil {
			return nil, err
		}
		if err := p.run(s, greeting); err != nil {
			return nil, err
		}
		return &s.Report, nil
	}
	return nil, fmt.Errorf("found no %s on the PATH; probe on the cluster's login node, or with --ssh HOST", text.List(missing, "or"))
}

func (s *survey) output(command Command) (string, error) { return Output(s.ctx, s.runner, command) }

func (s *survey) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// markPartial records that the named lists of the profile are incomplete.
func (s *survey) markPartial(lists ...string) {
	s.Profile.Partial = slices.Compact(slices.Sorted(slices.Values(append(s.Profile.Partial, lists...))))
}

func (s *survey) identifyUser() error {
	var answers []string
	for _, command := range []Command{Cmd("id", "-un"), Cmd("uname", "-n"), Cmd("id", "-Gn")} {
		// id fails for a user or group that has no name; what needs it is then unknown.
		answer, err := Optional(s.ctx, s.runner, command)
		if err != nil {
			return err
		}
		answers = append(answers, strings.TrimSpace(answer))
	}
	s.Profile.User = &profiles.User{Name: answers[0], Host: answers[1]}
	if answers[2] != "" {
		s.Profile.User.Groups = strings.Fields(answers[2])
	}
	return nil
}

func unexpected(command Command, line string) error {
	line, _, _ = strings.Cut(strings.TrimSpace(line), "\n")
	return fmt.Errorf("`%s` gave an answer that jobslint cannot read: %s", command, text.Quote(line))
}
