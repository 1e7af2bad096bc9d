package play

import (
	"context"
	"fmt"
	"sync"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// RoundRef names a round in a workflow's history.
type RoundRef struct {
	ID     ids.Round  `json:"roundId"`
	Player ids.Player `json:"uid"`
}

const (
	openRounds = `
		FROM open_round o FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r ON r.id = o.round_id
			LEFT JOIN session s FORCE INDEX (session_one_open) ON s.open_uid = o.uid `

	roundsPerSweep = 250
)

// isDue holds for an open round that has waited too long, and whose player is
// away or in another game. One whose money is in transit may be coming back. A demo's goes with its demo.
var isDue = ` (r.merchant_id <> 0 AND r.updated_at < NOW(6) - INTERVAL ? MICROSECOND
	AND (s.id IS NULL OR (s.status = 'credited' AND s.game_id <> o.game_id))
	AND (SELECT restore_awaits <> 'books' FROM merchant FORCE INDEX (PRIMARY) WHERE id = r.merchant_id)) `

// sweep is where DueRounds stopped. Going round the open rounds spares every spin an index on their age.
type sweep struct {
	sync.Mutex
	player ids.Player
	game   ids.Game
}

// DueRounds looks at the next few open rounds, and returns those that
// SettleRound would settle now. After the last it starts again.
func (d *Dealer) DueRounds(ctx context.Context, limit int) (refs []RoundRef, _ error) {
	type row struct {
		RoundRef
		game ids.Game
		due  bool
	}
	at := &d.sweep
	at.Lock()
	defer at.Unlock()
	limit = min(limit, roundsPerSweep)
	rows, err := db.All(ctx, d.DB, func(r *row) []any { return []any{&r.ID, &r.Player, &r.game, &r.due} },
		`SELECT o.round_id, o.uid, o.game_id,`+isDue+openRounds+`
		WHERE o.uid > ? OR (o.uid = ? AND o.game_id > ?) ORDER BY o.uid, o.game_id LIMIT ?`,
		d.RoundTimeout.Microseconds(), at.player, at.player, at.game, limit)
	if err != nil {
		return nil, fmt.Errorf("find rounds to settle: %w", err)
	}
	for _, r := range rows {
		if at.player, at.game = r.Player, r.game; r.due {
			refs = append(refs, r.RoundRef)
		}
	}
	if len(rows) < limit {
		at.player, at.game = 0, ""
	}
	return refs, nil
}

// SettleRound pays the rest of a round as it was drawn, if the round is still
// due. For a player who is away it returns the session to cash out, unless a seamless wallet paid the bet.
func (d *Dealer) SettleRound(ctx context.Context, ref RoundRef) (session *cashier.SessionRef, err error) {
	err = d.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		session, err = d.settle(ctx, tx, ref)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("settle round %d: %w", ref.ID, err)
	}
	return session, nil
}

func (d *Dealer) settle(ctx context.Context, tx *db.Tx, ref RoundRef) (*cashier.SessionRef, error) {
	wallet, err := ledger.Lock(ctx, tx, ref.Player)
	if err != nil {
		return nil, err
	}
	var seed []byte
	r, err := db.One(ctx, tx, func(r *round) []any { return append(roundFields(r), &seed) },
		`SELECT `+roundColumns+`, r.seed`+openRounds+`WHERE`+isDue+`AND o.uid = ? AND o.round_id = ?`,
		d.RoundTimeout.Microseconds(), ref.Player, ref.ID)
	if db.IsMissing(err) {
		return nil, nil // Settled already, or the player came back.
	}
	if err != nil {
		return nil, err
	}
	if err := r.readUnpaid(ctx, tx); err != nil {
		return nil, err
	}
	p := r.pay(len(r.ahead), byTimeout)
	var session *cashier.SessionRef
	if r.betCall != "" {
		err = settleSeamless(ctx, tx, wallet, p)
	} else {
		session, err = cashier.Pay(ctx, tx, wallet, cashier.Payment{Key: seed, Game: r.game, Entries: p.entries})
	}
	if err != nil {
		return nil, err
	}
	countFinished(tx, writePayments(tx, []*payment{p}, wallet.Now), wallet.Now)
	ledger.Write(tx, wallet)
	return session, nil
}

// readUnpaid loads the steps without their screens, which nobody is shown, and which are nearly all of a large round.
func (r *round) readUnpaid(ctx context.Context, tx *db.Tx) (err error) {
	r.ahead, err = db.All(ctx, tx, func(s *Step) []any { return []any{&s.Index, &s.Win, &s.JackpotWin} },
		`SELECT step, win, jackpot_win FROM round_step FORCE INDEX (PRIMARY) WHERE round_id = ? AND step >= ? ORDER BY step`, r.id, r.revealed)
	if err == nil && len(r.ahead) != r.length-r.revealed {
		return fmt.Errorf("it has %d unpaid steps, not %d", len(r.ahead), r.length-r.revealed)
	}
	return err
}
