package floor

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func (f *Floor) herald() promo.Herald {
	return promo.Herald{DB: f.DB, Hub: f.Dealer.Hub, Log: zap.NewNop()}
}

// Tournaments returns them on the floor's present clock.
func (f *Floor) Tournaments() *tournament.Tournaments {
	return &tournament.Tournaments{DB: f.DB, Redis: f.Redis, Cashier: f.Cashier, Herald: f.herald()}
}

// Boards is as Tournaments.
func (f *Floor) Boards() *board.Boards {
	return &board.Boards{DB: f.DB, Catalog: f.Catalog, Herald: f.herald(), Log: zap.NewNop()}
}

// AddTournament creates one for the floor's merchant.
func (f *Floor) AddTournament(plan tournament.Plan) (id ids.Tournament) {
	f.t.Helper()
	plan.Merchant, plan.Name = f.Merchant, "Cup"
	require.NoError(f.t, f.DB.Tx(f.t.Context(), func(ctx context.Context, tx *db.Tx) (err error) {
		id, err = tournament.Create(ctx, tx, testbed.Author, plan)
		return err
	}))
	return id
}

// BoardRules asks for 2, 5 and 10 times a bet of 100 or more, and pays 10, 20 and 30.
func BoardRules(game ids.Game) board.Rules {
	return board.Rules{
		Enabled: true, Game: game, LeastBet: 100,
		Easy: board.Tier{Multiple: 200, Reward: 10}, Medium: board.Tier{Multiple: 500, Reward: 20}, Expert: board.Tier{Multiple: 1000, Reward: 30},
	}
}

// OfferBoards gives the merchant those rules.
func (f *Floor) OfferBoards(game ids.Game) {
	f.t.Helper()
	require.NoError(f.t, f.DB.Tx(f.t.Context(), func(ctx context.Context, tx *db.Tx) error {
		return board.Configure(ctx, tx, testbed.Author, board.Setup{Merchant: f.Merchant, Rules: BoardRules(game)})
	}))
}

// Stage takes a workflow's stage for as long as it has more to do at once, and returns the wait that it then asks for.
func Stage[ID any](f *Floor, stage func(context.Context, ID) (time.Duration, error), id ID) time.Duration {
	f.t.Helper()
	for {
		wait, err := stage(f.t.Context(), id)
		require.NoError(f.t, err)
		if wait != promo.Again {
			return wait
		}
	}
}

// Settle takes a tournament whose time is up through its workflow.
func (f *Floor) Settle(id ids.Tournament) {
	f.t.Helper()
	f.Follow()
	ts := f.Tournaments()
	require.Equal(f.t, promo.Done, Stage(f, ts.Open, id))
	require.Equal(f.t, promo.Done, Stage(f, ts.Close, id))
	require.NoError(f.t, ts.Settle(f.t.Context(), id))
	Stage(f, ts.Pay, id)
}

// Record returns the player as the catalog has them.
func (p *Player) Record() catalog.Player {
	return catalog.Player{ID: p.ID, Merchant: p.floor.Merchant, MerchantUID: p.merchantUID}
}

// Attempt starts one at a tier of the boards.
func (p *Player) Attempt(tier board.Kind, number int) ids.Attempt {
	p.floor.t.Helper()
	started, err := p.floor.Boards().Start(p.floor.t.Context(), p.Record(), tier, number)
	require.NoError(p.floor.t, err)
	return started.ID
}

// FollowCompetitions takes one turn of the loops that count rounds.
func (f *Floor) FollowCompetitions() {
	f.t.Helper()
	f.Follow()
	require.NoError(f.t, f.Tournaments().Follow(f.t.Context()))
	require.NoError(f.t, f.Boards().Follow(f.t.Context()))
}

// Campaigns is as Tournaments.
func (f *Floor) Campaigns() *luckydraw.Campaigns {
	return &luckydraw.Campaigns{DB: f.DB, Catalog: f.Catalog, Cashier: f.Cashier, Dispatcher: f, Herald: f.herald(), Log: zap.NewNop()}
}

// Deliver implements luckydraw.Dispatcher, as CashOut does its own.
func (*Floor) Deliver(context.Context, ids.Award) error { return errNoTemporal }

// Plan is CampaignPlan by the floor's clock.
func (f *Floor) Plan(fields string) luckydraw.Plan {
	f.t.Helper()
	now, err := db.Now(f.t.Context(), f.DB)
	require.NoError(f.t, err)
	return CampaignPlan(f.t, now, fields)
}

// CampaignPlan lasts a year and has ten free draws a day, each of which wins 7 in money. Fields in JSON replace those.
func CampaignPlan(t testing.TB, now time.Time, fields string) luckydraw.Plan {
	t.Helper()
	plan := luckydraw.Plan{
		Name: "Wheel", EndsAt: now.AddDate(1, 0, 0), Quota: luckydraw.Quota{Daily: 10}, FreeDaily: 10, Fallback: "coin",
		Awards: []luckydraw.Prize{{Label: luckydraw.Label{Code: "coin", Name: "Coin", Kind: luckydraw.Money, Amount: 7}, Weight: 1}},
	}
	require.NoError(t, wire.Patch([]byte("{"+fields+"}"), &plan))
	return plan
}

// SaveCampaign saves a draft for the floor's merchant.
func (f *Floor) SaveCampaign(d luckydraw.Draft) (id ids.Campaign, err error) {
	d.Merchant = f.Merchant
	err = f.DB.Tx(f.t.Context(), func(ctx context.Context, tx *db.Tx) error {
		id, err = luckydraw.Save(ctx, tx, testbed.Author, d)
		return err
	})
	return id, err
}

// AddCampaign starts one with such a Plan.
func (f *Floor) AddCampaign(fields string) ids.Campaign {
	f.t.Helper()
	id, err := f.SaveCampaign(luckydraw.Draft{Plan: f.Plan(fields)})
	require.NoError(f.t, err)
	return id
}

// Draw takes a draw, and leaves its award undelivered.
func (p *Player) Draw(campaign ids.Campaign) luckydraw.Award {
	p.floor.t.Helper()
	award, err := p.floor.Campaigns().Draw(p.floor.t.Context(), campaign, p.Record(), testbed.Name())
	require.NoError(p.floor.t, err)
	return award
}
