package workers

import (
	"context"
	"sync"
	"time"

	"go.temporal.io/sdk/client"
	"go.uber.org/zap"
	"golang.org/x/time/rate"
)

const (
	starterQueue = 4096
	startsAtOnce = 8
	startTimeout = 3 * time.Second
	// startCooldown spares a busy Temporal from being asked for the same workflow every second.
	startCooldown = 2 * time.Second
)

// starter starts workflows for the loops, which must keep their pace when a
// start blocks. It may drop a job, since the loop will find its row again.
type starter struct {
	temporal *Temporal
	queue    chan job
	pace     *rate.Limiter
	recent   sync.Map // The keys that are queued, starting or cooling down.
}

func newStarter(temporal *Temporal, perSecond rate.Limit) *starter {
	return &starter{temporal: temporal, queue: make(chan job, starterQueue), pace: rate.NewLimiter(perSecond, 1)}
}

func (s *starter) add(j job) {
	if _, repeat := s.recent.LoadOrStore(j.key, struct{}{}); repeat {
		return
	}
	select {
	case s.queue <- j:
	default:
		s.recent.Delete(j.key)
	}
}

func (s *starter) run(ctx context.Context) {
	var running sync.WaitGroup
	for range startsAtOnce {
		running.Go(func() {
			for {
				select {
				case <-ctx.Done():
					return
				case j := <-s.queue:
					if s.pace.Wait(ctx) == nil {
						s.temporal.startInBackground(ctx, j)
					}
					time.AfterFunc(startCooldown, func() { s.recent.Delete(j.key) })
				}
			}
		})
	}
	running.Wait()
}

// startInBackground is for a job that nobody waits on. It logs a failure, and returns nil.
func (t *Temporal) startInBackground(ctx context.Context, j job) client.WorkflowRun {
	bounded, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	run, err := j.start(bounded, t)
	if err != nil && ctx.Err() == nil {
		t.log.Warn("workflow not started", zap.Error(err))
	}
	return run
}
