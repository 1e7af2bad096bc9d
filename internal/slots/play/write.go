package play

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/ledger/outbox"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// bytesPerTrip is how much of a round's JSON is in memory before it is sent.
const bytesPerTrip = 512 << 10

// write queues a decided group. It goes table by table, so that rows share their statements.
func write(ctx context.Context, tx *db.Tx, s playerStates, group []*command) error {
	var spins []*command
	var payments []*payment
	var wallets []*ledger.Wallet
	for _, t := range group {
		if t.outcome.err != nil {
			continue
		}
		playerState := s[t.Player]
		wallets = append(wallets, playerState.wallet)
		if playerState.session.missing {
			cashier.MarkPresent(tx, playerState.session.id)
		}
		if t.outcome.paid != nil {
			payments = append(payments, t.outcome.paid)
		}
		if t.outcome.started != nil {
			spins = append(spins, t)
			if t.outcome.started.answersRealityCheck {
				cashier.MarkChecked(tx, playerState.session.id, playerState.wallet.Now)
			}
		}
	}
	if len(wallets) == 0 {
		return nil
	}
	now := wallets[0].Now
	finished := writePayments(tx, payments, now)
	for _, t := range spins {
		insertRound(tx, t, s[t.Player])
	}
	for _, t := range spins {
		if err := insertSteps(ctx, tx, t.outcome.started, t.draw, now); err != nil {
			return err
		}
	}
	for _, t := range spins {
		if r := t.outcome.started; r.status == Open {
			tx.Insert(`open_round (uid, game_id, round_id)`, r.player, r.game, r.id)
		} else {
			finished = append(finished, &r.round)
		}
	}
	for _, t := range spins {
		if r := t.outcome.started; r.grant != 0 {
			freeround.Take(tx, r.grant, r.player, r.id, now)
		}
	}
	for _, t := range spins {
		if r := t.outcome.started; r.counter != 0 {
			seeds.Take(tx, t.draw.place, r.id)
		}
	}
	if err := s.writeSeamless(ctx, tx, group, now); err != nil {
		return err
	}
	s.countDemoRounds(tx, spins)
	countFinished(tx, s.realRounds(finished), now)
	ledger.Write(tx, wallets...)
	return nil
}

// settledAt is nil unless the round has ended with its spin.
func (r *newRound) settledAt(now time.Time) *time.Time {
	if r.status == Open {
		return nil
	}
	return &now
}

func insertRound(tx *db.Tx, t *command, s *playerState) {
	r, d := t.outcome.started, t.draw
	var waterOwner *ids.Merchant
	if d.waterKey != nil {
		waterOwner = &d.waterKey.Owner
	}
	tx.Insert(`round (id, uid, game_id, req_id, merchant_id, currency, session_id, bet_call, status, bet, cost, grant_id, total_win, steps,
		bet_mode, base_bet, math_id, table_id, seed, fair_seed, fair_counter, jackpot_contribution, jackpot_win, jackpot_reseed,
		target_rtp, rebate_rate, water_owner, water_level, water_change, created_at, updated_at, settled_at)`,
		r.id, r.player, r.game, r.reqID, s.bookkeeper(), s.session.currency, r.session, nullIfZero(r.betCall),
		r.status, r.bet, r.cost, nullIfZero(r.grant), r.totalWin, r.length,
		nullIfZero(r.mode.Mode), nullIfZero(r.mode.BaseBet), t.settings.MathID, d.table.ID(), d.seed[:],
		nullIfZero(d.place.Seed), nullIfZero(d.place.Counter), r.contribution, r.jackpot, r.reseed,
		t.settings.AimIn(r.mode.Mode), r.rebate, waterOwner, d.waterLevel, r.waterChange, s.wallet.Now, s.wallet.Now, r.settledAt(s.wallet.Now))
}

func nullIfZero[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func insertSteps(ctx context.Context, tx *db.Tx, r *newRound, d *draw, now time.Time) error {
	var paidBy *payer
	if r.status != Open {
		paidBy = new(byAck)
	}
	queued := 0
	for s := range d.steps(r.bet) {
		if s.Index == d.JackpotStep {
			s.JackpotWin = r.jackpot
		}
		tx.Insert(`round_step (round_id, step, phase, free_no, free_total, grid, wins, extras, multiplier, win, jackpot_win, paid_at, paid_by)`,
			r.id, s.Index, s.Phase, s.FreeNo, s.FreeTotal, s.Grid, s.Wins, nullIfZero(s.Extras), s.Multiplier, s.Win, s.JackpotWin, r.settledAt(now), paidBy)
		if queued += len(s.Grid) + len(s.Wins) + len(s.Extras); queued >= bytesPerTrip {
			if err := tx.Flush(ctx); err != nil {
				return err
			}
			queued = 0
		}
	}
	return nil
}

// writePayments returns the rounds that they finish, for countFinished.
func writePayments(tx *db.Tx, payments []*payment, now time.Time) (finished []*round) {
	if len(payments) == 0 {
		return nil
	}
	var steps, ended [][]any
	rounds := db.NewChanges("round", "id", "paid_win", "revealed_step", "status")
	for _, p := range payments {
		r := &p.round
		rounds.Add(r.id, r.paid, r.revealed, r.status)
		if r.grant != 0 {
			freeround.AddWin(tx, r.grant, p.win)
		}
		for step := p.first; step <= p.last; step++ {
			steps = append(steps, []any{r.id, step})
		}
		if r.status != Open {
			ended, finished = append(ended, []any{r.player, r.game}), append(finished, r)
		}
	}
	list, args := db.Tuples(steps)
	tx.Write(`UPDATE round_step FORCE INDEX (PRIMARY) SET paid_at = ?, paid_by = ? WHERE (round_id, step) IN `+list,
		append([]any{now, payments[0].by}, args...)...)
	// MySQL assigns from left to right, so this sees the new status.
	tx.Update(rounds, `updated_at = ?, settled_at = IF(status = 'open', NULL, updated_at)`, now)
	if len(ended) > 0 {
		// Left to itself MySQL may scan a table this small, and so wait for other players' rows.
		list, args = db.Tuples(ended)
		tx.Write(`DELETE /*+ INDEX(open_round PRIMARY) */ FROM open_round WHERE (uid, game_id) IN `+list, args...)
	}
	return finished
}

// countFinished adds rounds to their players' totals or, if they are free, to their grants', and tells the reports of them.
func countFinished(tx *db.Tx, rounds []*round, now time.Time) {
	finished := make([]ids.Round, len(rounds))
	for i, r := range rounds {
		finished[i] = r.id
		if r.grant != 0 {
			freeround.Finish(tx, r.grant, now)
			continue
		}
		tx.Upsert(`player_game (uid, game_id, spins, total_bet, total_win, last_played_at)`, `
			spins = player_game.spins + 1, total_bet = player_game.total_bet + new.total_bet,
			total_win = player_game.total_win + new.total_win, last_played_at = new.last_played_at`,
			r.player, r.game, 1, r.bet, r.paid, now)
	}
	outbox.AddRounds(tx, finished)
}
