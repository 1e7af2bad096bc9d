package workers

import (
	"context"
	"sync"
	"time"

	"go.uber.org/zap"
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
	log      *zap.Logger
	queue    chan job
	recent   sync.Map // The ids that are queued, starting or cooling down.
}

func newStarter(temporal *Temporal, log *zap.Logger) *starter {
	return &starter{temporal: temporal, log: log, queue: make(chan job, starterQueue)}
}

func (s *starter) add(j job) {
	if _, repeat := s.recent.LoadOrStore(j.id, struct{}{}); repeat {
		return
	}
	select {
	case s.queue <- j:
	default:
		s.recent.Delete(j.id)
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
					s.start(ctx, j)
				}
			}
		})
	}
	running.Wait()
}

func (s *starter) start(ctx context.Context, j job) {
	bounded, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if _, err := j.start(bounded, s.temporal); err != nil && ctx.Err() == nil {
		s.log.Warn("workflow not started", zap.Error(err))
	}
	time.AfterFunc(startCooldown, func() { s.recent.Delete(j.id) })
}
