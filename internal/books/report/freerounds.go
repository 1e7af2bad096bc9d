package report

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/ledger/outbox"
)

// FreeRounds is those that finished on a day, with the bets that nobody paid, and what free rounds paid on it, which is part of its wins.
type FreeRounds struct {
	Count int64        `json:"count"`
	Bets  money.Amount `json:"bets"`
	Wins  money.Amount `json:"wins"`
}

var freeRoundKeys = []string{"merchant_id", "currency", "day", "game_id"}

// A free round makes no entry as it starts, so it is counted as it finishes.
var (
	freeRoundsFinished = rollup{
		table: "free_round_day", keys: freeRoundKeys, sums: []string{"rounds", "bet"},
		query: `SELECT r.merchant_id, r.currency, CONCAT(DATE(r.settled_at)), r.game_id, COUNT(*), SUM(r.bet)
			FROM` + outbox.RoundEvents + `STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.id
			WHERE %s AND r.grant_id IS NOT NULL GROUP BY 1, 2, 3, 4`,
	}
	freeRoundWins = rollup{
		table: "free_round_day", keys: freeRoundKeys, sums: []string{"win"},
		query: `SELECT r.merchant_id, r.currency, CONCAT(e.day), r.game_id, SUM(e.amount)
			FROM` + outbox.EntryEvents + `STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.cause
			WHERE %s AND e.subject = ` + fmt.Sprint(ledger.FreeRoundWin) + ` GROUP BY 1, 2, 3, 4`,
	}
)

func (b *books) addFreeRounds(ctx context.Context, r db.Reader) error {
	type row struct {
		date time.Time
		FreeRounds
	}
	return db.Each(ctx, r, func(f *row) []any { return []any{&f.date, &f.Count, &f.Bets, &f.Wins} },
		func(f *row) error { b.on(f.date).FreeRounds = f.FreeRounds; return nil }, `
		SELECT day, SUM(rounds), SUM(bet), SUM(win) FROM free_round_day FORCE INDEX (PRIMARY)
		WHERE merchant_id = ? AND currency = ? AND day BETWEEN ? AND ? GROUP BY day`, b.merchant, b.currency, b.First, b.Last)
}

func (f *FreeRounds) add(more FreeRounds) {
	f.Count += more.Count
	f.Bets += more.Bets
	f.Wins += more.Wins
}

func (f FreeRounds) cells() []cell {
	return []cell{number("free_rounds", f.Count), number("free_round_bets", f.Bets), number("free_round_wins", f.Wins)}
}
