package report

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/ledger/outbox"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// source is where some things come from: the tables, and the condition with its arguments.
type source struct {
	from, where string
	args        []any
}

// What was under way at a midnight still is, or its end waits in the outbox, or it has a row in overnight.
func (b *books) transfersUnderWay() []source {
	return []source{
		{`transfer t FORCE INDEX (transfer_due)`, `t.next_try_at IS NOT NULL AND t.merchant_id = ?`, []any{b.merchant}},
		{outbox.TransferEvents + `STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = e.id`, `t.merchant_id = ?`, []any{b.merchant}},
		b.overnight(outbox.Transfers, `transfer t FORCE INDEX (PRIMARY) ON t.id = o.item_id`),
	}
}

func (b *books) roundsUnderWay() []source {
	return []source{
		{`open_round o STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = o.round_id`, `r.merchant_id = ?`, []any{b.merchant}},
		{outbox.RoundEvents + `STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.id`, `r.merchant_id = ?`, []any{b.merchant}},
		b.overnight(outbox.Rounds, `round r FORCE INDEX (PRIMARY) ON r.id = CAST(o.item_id AS SIGNED)`),
	}
}

func (b *books) overnight(topic outbox.Topic, join string) source {
	return source{`overnight o STRAIGHT_JOIN ` + join, `o.merchant_id = ? AND o.topic = ? AND o.finished_on > ?`, []any{b.merchant, topic, b.First}}
}

// span is some things that began on one day, and ended on another or not yet.
type span struct {
	began time.Time
	ended *time.Time
	kind  cashier.Kind // Of transfers.
	Total
}

// eachDay calls add for each span that the columns make, and each day at whose end it was under way.
// The table is the alias of the one that has the currency.
func (b *books) eachDay(ctx context.Context, r db.Reader, table, columns string, sources []source, join string, add func(*Day, *span) error) error {
	visit := func(s *span) error {
		for date := b.First; !date.After(b.Last); date = date.Add(day) {
			if !s.began.After(date) && (s.ended == nil || s.ended.After(date)) {
				if err := add(b.on(date), s); err != nil {
					return err
				}
			}
		}
		return nil
	}
	var reads []db.Read
	for _, s := range sources {
		reads = append(reads, db.NewRead(func(s *span) []any { return []any{&s.began, &s.ended, &s.kind, &s.Count, &s.Amount} }, visit,
			`SELECT `+columns+` FROM `+s.from+join+` WHERE `+s.where+` AND `+table+`.currency = ? GROUP BY 1, 2, 3`, append(s.args, b.currency)...))
	}
	return db.Together(ctx, r, reads...)
}

func (b *books) addInFlight(ctx context.Context, r db.Reader) error {
	return b.eachDay(ctx, r, "t", `DATE(t.created_at), DATE(t.finished_at), t.kind, COUNT(*), SUM(IF(t.kind = 'deposit', 0, t.amount))`,
		b.transfersUnderWay(), "", func(d *Day, s *span) error { return d.InFlight.add(s.kind, s.Total) })
}

func (b *books) addOpenRounds(ctx context.Context, r db.Reader) error {
	return b.eachDay(ctx, r, "r", `DATE(r.created_at), DATE(r.settled_at), '', COUNT(*), SUM(`+play.CostColumn+`)`,
		b.roundsUnderWay(), "", func(d *Day, s *span) error {
			d.OpenRounds.Count += s.Count
			d.OpenRounds.Bets += s.Amount
			return nil
		})
}

// joinWins finds the entries of round r's wins. They say when each was paid even after its steps have been dropped.
var joinWins = fmt.Sprintf(` STRAIGHT_JOIN wallet_log l FORCE INDEX (wallet_log_cause) ON l.subject_code IN (%d, %d, %d) AND l.cause_id = r.id`,
	ledger.Win, ledger.Jackpot, ledger.FreeRoundWin)

// addWinsToSend has a span for each win, from when it is paid until its round ends.
func (b *books) addWinsToSend(ctx context.Context, r db.Reader) error {
	return b.eachDay(ctx, r, "r", `DATE(l.created_at), DATE(r.settled_at), '', COUNT(*), SUM(l.amount)`,
		b.roundsUnderWay(), joinWins+` AND r.bet_call IS NOT NULL`,
		func(d *Day, s *span) error { d.OpenRounds.WinsToSend += s.Amount; return nil })
}

// addUnpaidWins has a span for each win that has been paid, which ends then, and one for what each round has yet to pay.
func (b *books) addUnpaidWins(ctx context.Context, r db.Reader) error {
	for i := range b.days {
		b.days[i].OpenRounds.UnpaidWins = new(money.Amount)
	}
	add := func(d *Day, s *span) error { *d.OpenRounds.UnpaidWins += s.Amount; return nil }
	err := b.eachDay(ctx, r, "r", `DATE(r.created_at), DATE(l.created_at), '', COUNT(*), SUM(l.amount)`, b.roundsUnderWay(), joinWins, add)
	if err != nil {
		return err
	}
	return b.eachDay(ctx, r, "r", `DATE(r.created_at), DATE(r.settled_at), '', COUNT(*), SUM(r.total_win - r.paid_win)`, b.roundsUnderWay(), "", add)
}
