package history

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/token"
)

// ErrNoRound says that a round does not exist or is somebody else's, and not which.
var ErrNoRound = refusal.NotFound.Errorf("you have no such round")

// Replay is a round's revealed steps, as the player received them.
type Replay struct {
	Round
	// The steps carry the balance after the round's latest entry before them.
	play.ShownSteps
	Math ids.Math `json:"-"`
}

// ReplayClaims returns what a link to a round's replay must say, and the round's game. It is for the caller to see who asks.
func (h History) ReplayClaims(ctx context.Context, id ids.Round) (ticket token.ReplayClaims, game ids.Game, err error) {
	ticket, err = db.One(ctx, h.DB, func(t *token.ReplayClaims) []any {
		return []any{&t.Round, &t.Player, &t.Merchant, &t.MerchantUID, &game}
	},
		`SELECT r.id, uid, p.merchant_id, p.merchant_uid, r.game_id FROM round r JOIN player p USING (uid) WHERE r.id = ? AND p.realm <> 'demo'`, id)
	if db.IsMissing(err) {
		return ticket, "", ErrNoRound
	}
	if err != nil {
		return ticket, "", fmt.Errorf("read round %d: %w", id, err)
	}
	return ticket, game, nil
}

// Replay returns one of a player's rounds.
func (h History) Replay(ctx context.Context, player ids.Player, id ids.Round) (Replay, error) {
	type stored struct {
		Replay
		reqID            string
		length, revealed int
	}
	r, err := db.One(ctx, h.DB, func(r *stored) []any { return append(roundFields(&r.Round), &r.Math, &r.reqID, &r.length, &r.revealed) },
		`SELECT `+roundColumns+`, math_id, req_id, steps, revealed_step FROM round r WHERE id = ? AND uid = ?`, id, player)
	if db.IsMissing(err) {
		return Replay{}, ErrNoRound
	}
	if err != nil {
		return Replay{}, fmt.Errorf("read round %d: %w", id, err)
	}
	var balances map[int]money.Amount
	if !r.Seamless {
		if balances, err = h.balancesBeforeSteps(ctx, id); err != nil {
			return Replay{}, fmt.Errorf("read the entries of round %d: %w", id, err)
		}
	}
	var balance money.Amount
	if r.Grant != 0 && !r.Seamless {
		if balance, err = h.balanceBeforeFreeRound(ctx, id); err != nil {
			return Replay{}, fmt.Errorf("read the balance before round %d: %w", id, err)
		}
	}
	r.ShownSteps, err = play.ReadSteps(ctx, h.DB, h.Catalog, id, r.revealed, func(s play.Step) protocol.Step {
		if changed, ok := balances[s.Index]; ok {
			balance = changed
		}
		shown := s.Show(r.reqID, r.Bet, r.length, balance)
		shown.Grant, shown.BetMode, shown.Counter = r.Grant, r.BetMode, r.Counter
		return shown
	})
	return r.Replay, err
}

func (h History) balanceBeforeFreeRound(ctx context.Context, id ids.Round) (money.Amount, error) {
	return db.One(ctx, h.DB, db.Value[money.Amount], `
		SELECT IFNULL(l.balance_after, 0) FROM free_round f FORCE INDEX (free_round_once)
			LEFT JOIN wallet_log l FORCE INDEX (PRIMARY) ON l.id = f.after_entry WHERE f.round_id = ?`, id)
}

// balancesBeforeSteps has the balance after the bet for step 0, and after each win for the step that follows it.
func (h History) balancesBeforeSteps(ctx context.Context, id ids.Round) (map[int]money.Amount, error) {
	type row struct {
		step    int
		balance money.Amount
	}
	balances := map[int]money.Amount{}
	return balances, db.Each(ctx, h.DB,
		func(r *row) []any { return []any{&r.step, &r.balance} },
		func(r *row) error { balances[r.step] = r.balance; return nil }, `
		SELECT cause_step + (subject_code > 0), balance_after FROM `+ledger.LogTable(h.Demo)+` FORCE INDEX (wallet_log_cause)
		WHERE subject_code IN (?, ?, ?, ?) AND cause_id = ? ORDER BY id`,
		ledger.Bet, ledger.Win, ledger.Jackpot, ledger.FreeRoundWin, id)
}
