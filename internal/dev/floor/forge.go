package floor

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/ledger/outbox"
	"github.com/slotd/slotd/internal/slots/play"
)

// forgedRounds counts up from far beyond the dealer's ids.
var forgedRounds atomic.Int64

// Forge stores an open round of a testbed.Dice game that began at the given time, and whose seed
// draws the given whole multiple. It moves no money, so a database that has one fails the audit.
func (p *Player) Forge(game ids.Game, bet money.Amount, multiple int, at time.Time) ids.Round {
	f, id := p.floor, ids.Round(1<<40+forgedRounds.Add(1))
	f.t.Helper()
	settings, err := f.Catalog.Settings(f.t.Context(), f.Merchant, game)
	require.NoError(f.t, err)
	table, _ := settings.Math.Table("calm.mid")
	var step play.Step
	var seed engine.Seed
	for found := false; !found; found = step.Win == bet*money.Amount(multiple) {
		seed[0]++
		require.NotZero(f.t, seed[0], "the game has no win of %d times", multiple)
		step = slices.Collect(play.Steps(id, table, seed, bet))[0]
	}
	testbed.Exec(f.t, f.DB, `
		INSERT INTO round (id, uid, game_id, req_id, merchant_id, session_id, status, bet, total_win, steps, math_id, table_id, seed,
			jackpot_contribution, jackpot_win, jackpot_reseed, target_rtp, water_change, created_at, updated_at)
		VALUES (?, ?, ?, id, ?, 0, 'open', ?, ?, 1, ?, 'calm.mid', ?, 0, 0, 0, 0, 0, ?, created_at);
		INSERT INTO round_step (round_id, step, phase, free_no, free_total, grid, wins, multiplier, win, jackpot_win) VALUES (?, 0, ?, 0, 0, ?, ?, ?, ?, 0);
		INSERT INTO open_round (uid, game_id, round_id) VALUES (?, ?, ?);
		INSERT INTO wallet_log (uid, session_id, subject_code, cause_id, cause_step, amount, balance_after, created_at) VALUES (?, 0, -201, ?, 0, ?, 0, ?)`,
		id, p.ID, game, f.Merchant, bet, step.Win, settings.MathID, seed[:], at,
		id, step.Phase, step.Grid, step.Wins, step.Multiplier, step.Win,
		p.ID, game, id,
		p.ID, id, -bet, at)
	return id
}

// FinishForged settles such a round at the given time, and leaves word of that in the outbox.
func (p *Player) FinishForged(round ids.Round, at time.Time) {
	p.floor.t.Helper()
	require.NoError(p.floor.t, p.floor.DB.Tx(p.floor.t.Context(), func(_ context.Context, tx *db.Tx) error {
		tx.Write(`UPDATE round SET status = 'settled', paid_win = total_win, settled_at = ? WHERE id = ?`, at, round)
		tx.Write(`DELETE /*+ INDEX(open_round PRIMARY) */ FROM open_round WHERE uid = ? AND round_id = ?`, p.ID, round)
		outbox.AddRounds(tx, []ids.Round{round})
		return nil
	}))
}
