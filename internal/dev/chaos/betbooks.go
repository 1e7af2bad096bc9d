package chaos

import (
	"cmp"
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/provider"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
)

// storedBet is what the platform has stored about one bet.
type storedBet struct {
	id                    bet.ID
	player                ids.Player
	reqID, ticketID       string
	currency              string
	stake, returned, debt money.Amount
	placement             bet.Placement
	settlement            bet.Settlement
	legs                  []storedLeg
	operations            []bet.Operation
}

// storedLeg takes the feed's ids from the offer, and not from the bet's own copy, which its ticket and its settlement go by.
type storedLeg struct {
	bet     bet.ID
	outcome offer.OutcomeID
	provider.Leg
}

type storedOperation struct {
	bet bet.ID
	bet.Operation
}

const selectOperations = `SELECT o.bet_id, o.number, o.kind, o.created_at, o.amount, o.wallet, o.debt, o.result, o.reverses FROM bet_operation o `

func operationFields(o *storedOperation) []any {
	return []any{&o.bet, &o.Number, &o.Kind, &o.At, &o.Amount, &o.Wallet, &o.Debt, &o.Result, &o.Reverses}
}

// sameOperation is ==, but for the zones of their times.
func sameOperation(a, b bet.Operation) bool {
	a.At, b.At = a.At.UTC(), b.At.UTC()
	return a == b
}

// total sums the amounts of a bet's operations of one kind.
func (b storedBet) total(kind bet.Kind) (sum money.Amount) {
	for _, o := range b.operations {
		if o.Kind == kind {
			sum += o.Amount
		}
	}
	return sum
}

func (r *run) readBets(ctx context.Context) (map[ids.Player][]storedBet, error) {
	bets, legs, operations := map[ids.Player][]storedBet{}, map[bet.ID][]storedLeg{}, map[bet.ID][]bet.Operation{}
	var errs [3]error
	errs[0] = db.Each(ctx, r.DB, func(l *storedLeg) []any {
		return []any{&l.bet, &l.outcome, &l.Odds, &l.Event, &l.Market, &l.Specifiers, &l.Outcome}
	}, func(l *storedLeg) error { legs[l.bet] = append(legs[l.bet], *l); return nil }, `
		SELECT l.bet_id, l.outcome_id, l.odds, e.feed_id, m.market_type, m.specifiers, o.feed_id
		FROM bet_leg l JOIN sport_outcome o ON o.id = l.outcome_id JOIN sport_market m ON m.id = o.market_id JOIN sport_event e ON e.id = m.event_id
		ORDER BY l.bet_id, l.leg`)
	errs[1] = db.Each(ctx, r.DB, operationFields,
		func(o *storedOperation) error { operations[o.bet] = append(operations[o.bet], o.Operation); return nil },
		selectOperations+`ORDER BY o.bet_id, o.number`)
	errs[2] = db.Each(ctx, r.DB, func(b *storedBet) []any {
		return []any{&b.id, &b.player, &b.reqID, &b.ticketID, &b.currency, &b.stake, &b.returned, &b.debt, &b.placement, &b.settlement}
	}, func(b *storedBet) error {
		b.legs, b.operations = legs[b.id], operations[b.id]
		bets[b.player] = append(bets[b.player], *b)
		return nil
	}, `SELECT id, uid, req_id, ticket_id, currency, stake, returned, debt, placement, settlement FROM bet ORDER BY id`)
	return bets, cmp.Or(errs[:]...)
}
