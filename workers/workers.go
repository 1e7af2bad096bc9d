// Package workers runs what no request asks for: the Temporal worker, and the
// loops that one server at a time holds a lease on. It also starts workflows.
package workers

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"
	"golang.org/x/time/rate"

	"github.com/slotd/slotd/activities"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/books/prune"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/erasure"
	"github.com/slotd/slotd/internal/slots/demoplay"
	"github.com/slotd/slotd/internal/slots/water"
)

// Workers is the worker role.
type Workers struct {
	Activities *activities.Activities
	Temporal   *Temporal
	DB         *db.DB
	Redis      *redis.Client
	Features   feature.Feature
	Jackpots   *jackpot.Broadcaster
	Water      *water.Levels
	Demos      *demoplay.Demos
	Reports    report.Reports
	OldSteps   prune.Steps
	Eraser     erasure.Eraser
	Uploads    office.Studies
	Office     *office.Office
	Log        *zap.Logger
	// PayoutsPerSecond bounds the cash-outs of winners who are away.
	PayoutsPerSecond int

	// Promotions have a starter of their own, so that transfers never queue behind them.
	// So has what only keeps Temporal's picture of a transfer current, at a pace that costs little.
	starter, promotions, upkeep *starter
	pass                        pass
}

// Run works until ctx ends, and returns when everything has stopped.
func (w *Workers) Run(ctx context.Context) {
	w.starter, w.promotions, w.upkeep = newStarter(w.Temporal, rate.Inf), newStarter(w.Temporal, rate.Inf), newStarter(w.Temporal, upkeepPerSecond)
	w.Activities.UsableAttributes = w.Temporal.usableAttributes
	var running sync.WaitGroup
	running.Go(func() { w.runWorkflows(ctx) })
	for _, s := range []*starter{w.starter, w.promotions, w.upkeep} {
		running.Go(func() { s.run(ctx) })
	}
	for _, l := range w.loops() {
		running.Go(func() { l.run(ctx, w.Redis, w.Log) })
	}
	running.Wait()
}

func (w *Workers) loops() []loop {
	all := []loop{
		{name: "presence", interval: 900 * time.Millisecond, work: w.findAbsent},
		{name: "sweeper", interval: time.Second, work: w.sweep},
		{name: "backlog", interval: 500 * time.Millisecond, work: w.releaseParked},
		{name: "payments", interval: time.Second, work: w.payWaiting},
		{name: "forward", interval: time.Second, work: w.forward},
		{name: "payouts", interval: time.Second, work: w.sendPayouts},
		{name: "promotions", interval: time.Second, work: w.sweepFeatures},
		{name: "revive", interval: time.Second, work: w.revive},
		{name: "revive_promotions", interval: shortestPass, work: w.reviveFeatures},
		{name: "jackpot", interval: time.Second, work: w.Jackpots.Broadcast},
		{name: "water", interval: time.Second, work: w.Water.Maintain},
		{name: "outbox", interval: time.Second, work: w.Reports.Follow},
		{name: "uploads", interval: time.Second, work: w.Uploads.StudyNext, timeout: office.StudyTimeout},
		{name: "demos", interval: time.Second, work: w.Demos.Tidy},
		{name: "old_steps", interval: time.Second, work: w.OldSteps.Drop},
		{name: "erasures", interval: time.Second, work: w.Eraser.GoOn},
		{name: "requests", interval: 2 * time.Second, work: w.Office.CloseObsolete},
		{name: "confirm", interval: 5 * time.Second, work: w.Activities.Cashier.ConfirmResolved},
		{name: "search_attributes", interval: attributesInterval, work: w.Temporal.keepSearchAttributes},
	}
	for _, l := range w.Features.Loops {
		all = append(all, loop{name: l.Name, interval: l.Interval, work: l.Work})
	}
	return all
}
