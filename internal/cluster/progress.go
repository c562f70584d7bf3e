package cluster

import (
	"context"
	"time"
)

// patience is how long a person waits in silence before wondering whether anything happens.
const patience = 2 * time.Second

// reporting tells of each command that runs once the work as a whole has become slow.
type reporting struct {
	Runner
	slowFrom time.Time
	report   func(activity string)
}

func (r reporting) Run(ctx context.Context, command Command, each func(string) error) (string, error) {
	defer r.announce("waiting for `" + command.String() + "`")()
	return r.Runner.Run(ctx, command, each)
}

// announce reports an activity unless it is over before slowFrom. The caller ends it with done.
func (r reporting) announce(activity string) (done func()) {
	if time.Now().After(r.slowFrom) {
		r.report(activity)
		return func() {}
	}
	reported := make(chan struct{})
	timer := time.AfterFunc(time.Until(r.slowFrom), func() {
		r.report(activity)
		close(reported)
	})
	return func() {
		if !timer.Stop() {
			<-reported
		}
	}
}
