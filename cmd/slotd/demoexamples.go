package main

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

var byDemo = auditlog.CommandLine("demo")

// examples gives the demo's sandbox merchant one of each promotion.
type examples struct {
	*platform
	merchant ids.Merchant
}

func newExamples(ctx context.Context, p *platform) (examples, error) {
	sandbox, err := registerSandbox(ctx, p.settings, p.catalog)
	if err != nil {
		return examples{}, err
	}
	e := examples{p, sandbox.ID}
	if err := errors.Join(e.offerBoards(ctx), e.offerCampaign(ctx)); err != nil {
		return e, err
	}
	return e, e.renewTournaments(ctx)
}

// offerBoards leaves rules alone that are there already.
func (e examples) offerBoards(ctx context.Context) error {
	if rules, err := e.boards.Rules(ctx, e.merchant); err != nil || rules != nil {
		return err
	}
	return e.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		return board.Configure(ctx, tx, byDemo, board.Setup{Merchant: e.merchant, Rules: board.Rules{
			Enabled: true, Game: "fortune_ox", LeastBet: 20,
			Easy:   board.Tier{Multiple: 200, Reward: 100},
			Medium: board.Tier{Multiple: 500, Reward: 300},
			Expert: board.Tier{Multiple: 1000, Reward: 1000},
		}})
	})
}

//go:embed democampaign.json
var exampleCampaign []byte

func (e examples) offerCampaign(ctx context.Context) error {
	if recent, err := e.campaigns.Summaries(ctx, e.merchant); err != nil || len(recent) > 0 {
		return err
	}
	plan, err := wire.DecodeExact[luckydraw.Plan](exampleCampaign)
	if err != nil {
		return err
	}
	plan.EndsAt = time.Now().AddDate(1, 0, 0)
	return e.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		_, err := luckydraw.Save(ctx, tx, byDemo, luckydraw.Draft{Merchant: e.merchant, Plan: plan})
		return err
	})
}

func (e examples) tournamentPlans(now time.Time) []tournament.Plan {
	games := []ids.Game{"fortune_ox", "lantern_reef"}
	return []tournament.Plan{
		{
			Merchant: e.merchant, Name: "Big Win Week", EndsAt: now.AddDate(0, 0, 7), Games: games, GraceSeconds: 300,
			Scoring: tournament.BestMultiple, Prizes: []tournament.Band{{Places: 1, Amount: 50_000}, {Places: 2, Amount: 20_000}, {Places: 7, Amount: 5000}},
		},
		{
			// Not in the game of `slotd bench`, whose bots would take a prize for a wrong balance.
			Merchant: e.merchant, Name: "Reef Sprint", EndsAt: now.Add(10 * time.Minute), Games: games[1:], GraceSeconds: 30,
			Scoring: tournament.SumOfMultiples, Rounds: 30, Prizes: []tournament.Band{{Places: 1, Amount: 2500}, {Places: 2, Amount: 1000}},
		},
	}
}

// renewTournaments starts each example again once it is over.
func (e examples) renewTournaments(ctx context.Context) error {
	shown, err := e.tournaments.Shown(ctx, e.merchant, promo.Viewer{})
	for _, plan := range e.tournamentPlans(time.Now()) {
		underWay := func(t tournament.Standings) bool {
			return t.Name == plan.Name && t.Status != tournament.Settled && t.Status != tournament.Cancelled
		}
		if err == nil && !slices.ContainsFunc(shown, underWay) {
			err = e.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
				_, err := tournament.Create(ctx, tx, byDemo, plan)
				return err
			})
		}
	}
	return err
}

func (e examples) keepRunning(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(30 * time.Second):
		}
		if err := e.renewTournaments(ctx); err != nil && ctx.Err() == nil {
			e.log.Warn("example tournaments not renewed", zap.Error(err))
		}
	}
}
