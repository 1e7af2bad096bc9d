package play

import (
	"time"

	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/ledger"
)

// write queues a decided batch. It goes table by table, so that rows share their INSERTs.
func write(tx *db.Tx, s state, batch []*turn) {
	var spins []*turn
	var wallets []*ledger.Wallet
	for _, t := range batch {
		if t.outcome.err != nil {
			continue
		}
		seat := s.seats[t.Player]
		wallets = append(wallets, seat.wallet)
		if seat.session.missing {
			cashier.MarkPresent(tx, seat.session.id)
		}
		if t.outcome.paid != nil {
			writePayment(tx, t.outcome.paid, seat.wallet.Now)
		}
		if t.outcome.started != nil {
			spins = append(spins, t)
		}
	}
	for _, t := range spins {
		insertRound(tx, t, s.seats[t.Player])
	}
	for _, t := range spins {
		insertSteps(tx, t.outcome.started)
	}
	for _, t := range spins {
		tx.Insert(`open_round (uid, game_id, round_id)`, t.Player, t.Game, t.draw.id)
	}
	ledger.Write(tx, wallets...)
	s.pools.Write(tx)
}

func insertRound(tx *db.Tx, t *turn, s *seat) {
	r, d := t.outcome.started, t.draw
	var waterOwner *ids.Merchant
	if d.waterKey != nil {
		waterOwner = &d.waterKey.Owner
	}
	tx.Insert(`round (id, uid, game_id, req_id, merchant_id, session_id, status, bet, total_win, steps,
		math_id, table_id, seed, jackpot_contribution, jackpot_win, jackpot_reseed,
		target_rtp, water_owner, water_level, water_change, created_at, updated_at)`,
		r.id, r.player, r.game, r.reqID, t.Merchant, s.session.id, r.status, r.bet, r.totalWin, r.length,
		t.settings.MathID, d.tableID, d.seed[:], r.contribution, r.jackpotWin, r.reseed,
		t.settings.Target, waterOwner, d.waterLevel, r.waterChange, s.wallet.Now, s.wallet.Now)
}

func insertSteps(tx *db.Tx, r *newRound) {
	for _, s := range r.ahead {
		tx.Insert(`round_step (round_id, step, phase, free_no, free_total, grid, wins, multiplier, win, jackpot_win)`,
			r.id, s.Index, s.Phase, s.FreeNo, s.FreeTotal, s.Grid, s.Wins, s.Multiplier, s.Win, s.JackpotWin)
	}
}

func writePayment(tx *db.Tx, p *payment, now time.Time) {
	r := p.round
	tx.Write(`UPDATE round_step SET paid_at = ?, paid_by = ? WHERE round_id = ? AND step BETWEEN ? AND ?`,
		now, p.by, r.id, p.first, p.last)
	if r.status == Open {
		tx.Write(`UPDATE round SET paid_win = ?, revealed_step = ?, updated_at = ? WHERE id = ?`, r.paid, r.revealed, now, r.id)
		return
	}
	tx.Write(`UPDATE round SET paid_win = ?, revealed_step = ?, updated_at = ?, settled_at = ?, status = ? WHERE id = ?`,
		r.paid, r.revealed, now, now, r.status, r.id)
	tx.Write(`DELETE FROM open_round WHERE uid = ? AND game_id = ?`, r.player, r.game)
	tx.Write(`
		INSERT INTO player_game (uid, game_id, spins, total_bet, total_win, last_played_at) VALUES (?, ?, 1, ?, ?, ?) AS new
		ON DUPLICATE KEY UPDATE spins = player_game.spins + 1, total_bet = player_game.total_bet + new.total_bet,
			total_win = player_game.total_win + new.total_win, last_played_at = new.last_played_at`,
		r.player, r.game, r.bet, r.paid, now)
}
