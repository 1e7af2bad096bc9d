package office

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Round is all that is stored of a round. Only staff see its seed, or its steps past the revealed one.
type Round struct {
	ID        ids.Round    `json:"roundId"`
	Player    ids.Player   `json:"uid"`
	Merchant  ids.Merchant `json:"merchantId"`
	Session   ids.Session  `json:"sessionId"`
	Game      ids.Game     `json:"gameId"`
	Currency  string       `json:"currency"`
	ReqID     string       `json:"reqId"`
	Status    play.Status  `json:"status"`
	StartedAt time.Time    `json:"startedAt"`
	SettledAt *time.Time   `json:"settledAt"`

	Bet          money.Amount  `json:"bet"`
	Cost         money.Amount  `json:"cost"`
	Grant        ids.FreeGrant `json:"grantId,omitzero"`
	TotalWin     money.Amount  `json:"totalWin"`
	PaidWin      money.Amount  `json:"paidWin"`
	RevealedStep int           `json:"revealedStep"`
	protocol.BetMode

	StripsVersion int           `json:"stripsVersion"`
	Table         string        `json:"table"`
	Seed          string        `json:"seed"`
	Target        money.Rate    `json:"target"`
	RebateRate    money.Rate    `json:"rebateRate"`
	WaterLevel    *money.Amount `json:"waterLevel"`

	// Calls are its bet and its win, if a seamless wallet paid for it.
	Calls []cashier.Transfer `json:"calls,omitempty"`

	// The steps carry no balance.
	play.ShownSteps
	// Difference says how they differ from those that the seed has just drawn again, or is empty.
	Difference string `json:"difference"`
}

// Round looks a round up, and draws it again from its seed.
func (o *Office) Round(ctx context.Context, id ids.Round) (Round, error) {
	var length int
	var counter int64
	r, err := db.One(ctx, o.DB, func(r *Round) []any {
		return []any{
			&r.ID, &r.Player, &r.Merchant, &r.Session, &r.Game, &r.Currency, &r.ReqID, &r.Status, &r.StartedAt, &r.SettledAt,
			&r.Bet, &r.Cost, &r.Grant, &r.TotalWin, &r.PaidWin, &r.RevealedStep, &r.StripsVersion, &r.Table, &r.Seed, &r.Target, &r.RebateRate, &r.WaterLevel, &length,
			&counter, &r.Mode, &r.BaseBet,
		}
	}, `
		SELECT r.id, uid, merchant_id, session_id, r.game_id, r.currency, req_id, status, r.created_at, settled_at,
			bet, `+play.CostColumn+`, IFNULL(grant_id, 0), total_win, paid_win, revealed_step,
			strips_version, table_id, LOWER(HEX(seed)), target_rtp, rebate_rate, water_level DIV 10000, steps, IFNULL(fair_counter, 0), `+play.ModeColumns+`
		FROM round r JOIN math_version m ON m.id = r.math_id WHERE r.id = ? AND r.merchant_id <> 0`, id)
	if db.IsMissing(err) {
		return r, refusal.NotFound.Errorf("round %d was not found", id)
	}
	if err != nil {
		return r, fmt.Errorf("read round %d: %w", id, err)
	}
	r.ShownSteps, err = play.ReadSteps(ctx, o.DB, o.Catalog, id, math.MaxInt16, func(s play.Step) protocol.Step {
		shown := s.Show(r.ReqID, r.Bet, length, 0)
		shown.BetMode, shown.Counter = r.BetMode, counter
		return shown
	})
	if err != nil && !errors.Is(err, play.ErrNotAsDropped) { // Difference says so.
		return r, err
	}
	if r.Calls, err = cashier.CallsOfRound(ctx, o.DB, r.Session, id); err != nil {
		return r, err
	}
	r.Difference, err = audit.RedrawRound(ctx, o.DB, o.Catalog, id)
	return r, err
}
