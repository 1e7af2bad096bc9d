package play

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/ledger"
)

// RoundRef names a round in a workflow's history.
type RoundRef struct {
	ID     ids.Round  `json:"roundId"`
	Player ids.Player `json:"uid"`
}

// dueRounds is the open rounds that have waited too long, and whose player is
// away or in another game. One whose money is in transit may be coming back.
const dueRounds = `
	FROM open_round o STRAIGHT_JOIN round r ON r.id = o.round_id
	WHERE r.updated_at < NOW(6) - INTERVAL ? MICROSECOND AND NOT EXISTS (
		SELECT 1 FROM session s WHERE s.open_uid = o.uid AND (s.status <> 'credited' OR s.game_id = o.game_id)) `

// DueRounds returns rounds that SettleRound would settle now.
func (d *Dealer) DueRounds(ctx context.Context, limit int) ([]RoundRef, error) {
	refs, err := db.All(ctx, d.DB, func(r *RoundRef) []any { return []any{&r.ID, &r.Player} },
		`SELECT r.id, r.uid`+dueRounds+`LIMIT ?`, d.RoundTimeout.Microseconds(), limit)
	if err != nil {
		return nil, fmt.Errorf("find rounds to settle: %w", err)
	}
	return refs, nil
}

// SettleRound pays the rest of a round as it was drawn, if the round is still
// due. For a player who is away it returns the session to cash out.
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
		`SELECT `+roundColumns+`, r.seed`+dueRounds+`AND o.uid = ? AND o.round_id = ?`,
		d.RoundTimeout.Microseconds(), ref.Player, ref.ID)
	if db.IsMissing(err) {
		return nil, nil // Settled already, or the player came back.
	}
	if err != nil {
		return nil, err
	}
	if r.ahead, err = db.All(ctx, tx, StepFields, SelectSteps+`WHERE round_id = ? AND step >= ? ORDER BY step`, r.id, r.revealed); err != nil {
		return nil, err
	}
	if len(r.ahead) != r.length-r.revealed {
		return nil, fmt.Errorf("it has %d unpaid steps, not %d", len(r.ahead), r.length-r.revealed)
	}
	p := r.pay(len(r.ahead), byTimeout)
	session, err := cashier.Pay(ctx, tx, wallet, cashier.Payment{Key: seed, Game: r.game, Entries: p.entries})
	if err != nil {
		return nil, err
	}
	writePayments(tx, []*payment{p}, wallet.Now)
	ledger.Write(tx, wallet)
	return session, nil
}
