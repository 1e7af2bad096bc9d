package report

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const (
	// MaxDays is the longest statement.
	MaxDays = 93
	day     = 24 * time.Hour
	// closingTime is far longer than a transaction that began before midnight may last.
	closingTime = time.Minute
)

// Statement is a merchant's books for some UTC days.
type Statement struct {
	Merchant ids.Merchant `json:"merchantId"`
	Name     string       `json:"merchant"`
	Currency string       `json:"currency"`
	Days     []Day        `json:"days"`
}

// Day is one of them. Opening + In - Out - Bets + Wins + Prizes + Adjustments = Closing,
// which is what the wallets of the merchant's players held as the day ended.
type Day struct {
	Date string `json:"date"`
	// Final says that the day is over, and that all of it has been counted.
	Final bool `json:"final"`

	Opening     money.Amount `json:"opening"`
	In          money.Amount `json:"in"`
	Out         money.Amount `json:"out"`
	Bets        money.Amount `json:"bets"`
	Wins        money.Amount `json:"wins"` // Those paid, JackpotWins among them.
	Prizes      money.Amount `json:"prizes"`
	Adjustments money.Amount `json:"adjustments"`
	Closing     money.Amount `json:"closing"`

	// These make up Prizes.
	TournamentPrizes money.Amount `json:"tournamentPrizes"`
	BoardRewards     money.Amount `json:"boardRewards"`
	DrawAwards       money.Amount `json:"drawAwards"`

	// One merchant's players fund another's winner. Contributions are rounded down.
	JackpotContributions money.Amount `json:"jackpotContributions"`
	JackpotWins          money.Amount `json:"jackpotWins"`

	// Booked is the transfers that the merchant confirmed on this day, and InFlight those unfinished at its end.
	Booked     Transfers  `json:"booked"`
	InFlight   Transfers  `json:"inFlight"`
	OpenRounds OpenRounds `json:"openRounds"`
}

// Total is some transfers.
type Total struct {
	Count  int64        `json:"count"`
	Amount money.Amount `json:"amount"`
}

// Transfers is a Total of each kind. A deposit in flight has no amount yet.
type Transfers struct {
	Deposits Total `json:"deposits"`
	Cashouts Total `json:"cashouts"`
	Rebates  Total `json:"rebates"`
}

func (t *Transfers) add(kind cashier.Kind, more Total) {
	total := map[cashier.Kind]*Total{cashier.Deposit: &t.Deposits, cashier.Cashout: &t.Cashouts, cashier.Rebate: &t.Rebates}[kind]
	total.Count += more.Count
	total.Amount += more.Amount
}

// OpenRounds is the rounds that were open at a day's end.
type OpenRounds struct {
	Count int64        `json:"count"`
	Bets  money.Amount `json:"bets"`
	// UnpaidWins is for staff only: it would tell a merchant how a round ends.
	UnpaidWins *money.Amount `json:"unpaidWins,omitzero"`
}

// Reader says who a statement is for.
type Reader bool

// The readers.
const (
	ForMerchant Reader = false
	ForStaff    Reader = true
)

// Statement returns the days from one date to another, both included. It leaves out days that have not begun.
func (r Reports) Statement(ctx context.Context, merchant ids.Merchant, from, to string, reader Reader) (Statement, error) {
	b := books{merchant: merchant}
	var err error
	if b.first, b.last, err = parsePeriod(from, to); err != nil {
		return Statement{}, refusal.Invalid.Wrap(err)
	}
	owner, err := r.Catalog.Merchant(ctx, merchant)
	if err != nil {
		return Statement{}, err
	}
	err = r.DB.Snapshot(ctx, func(snapshot db.Reader) error { return b.fill(ctx, snapshot, reader) })
	if err != nil {
		return Statement{}, fmt.Errorf("make the statement of merchant %d: %w", merchant, err)
	}
	return Statement{Merchant: merchant, Name: owner.Name, Currency: r.Currency, Days: b.days}, nil
}

func parsePeriod(from, to string) (first, last time.Time, err error) {
	if first, err = time.Parse(time.DateOnly, from); err != nil || first.Year() < 2000 {
		return first, last, fmt.Errorf("from must be a date of this century such as 2026-01-31, not %.32q", from)
	}
	if last, err = time.Parse(time.DateOnly, to); err != nil {
		return first, last, fmt.Errorf("to must be a date such as 2026-01-31, not %.32q", to)
	}
	if last.Before(first) || last.Sub(first) >= MaxDays*day {
		return first, last, fmt.Errorf("to must be the same day as from, or up to %d days later", MaxDays-1)
	}
	return first, last, nil
}

// books is a statement being filled in.
type books struct {
	merchant    ids.Merchant
	first, last time.Time
	days        []Day
}

func (b *books) on(date time.Time) *Day { return &b.days[date.Sub(b.first)/day] }

func (b *books) fill(ctx context.Context, r db.Reader, reader Reader) error {
	if err := b.layOut(ctx, r); err != nil || len(b.days) == 0 {
		return err
	}
	steps := []func(context.Context, db.Reader) error{b.addEntries, b.addBalances, b.addContributions, b.addBooked, b.addInFlight, b.addOpenRounds}
	if reader == ForStaff {
		steps = append(steps, b.addUnpaidWins)
	}
	for _, step := range steps {
		if err := step(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

func (b *books) layOut(ctx context.Context, r db.Reader) error {
	type clock struct{ now, followed time.Time }
	c, err := db.One(ctx, r, func(c *clock) []any { return []any{&c.now, &c.followed} },
		`SELECT NOW(6), COALESCE((SELECT created_at FROM outbox ORDER BY id LIMIT 1), NOW(6))`)
	if today := c.now.Truncate(day); b.last.After(today) {
		b.last = today
	}
	for date := b.first; !date.After(b.last); date = date.Add(day) {
		b.days = append(b.days, Day{Date: date.Format(time.DateOnly), Final: c.followed.Sub(date) > day+closingTime})
	}
	return err
}

func (b *books) addEntries(ctx context.Context, r db.Reader) error {
	type row struct {
		date    time.Time
		subject ledger.Subject
		amount  money.Amount
	}
	return db.Each(ctx, r, func(e *row) []any { return []any{&e.date, &e.subject, &e.amount} }, func(e *row) error {
		switch d := b.on(e.date); e.subject {
		case ledger.Deposit:
			d.In += e.amount
		case ledger.Cashout:
			d.Out -= e.amount
		case ledger.Bet:
			d.Bets -= e.amount
		case ledger.Win:
			d.Wins += e.amount
		case ledger.Jackpot:
			d.Wins += e.amount
			d.JackpotWins += e.amount
		case ledger.TournamentPrize:
			d.Prizes, d.TournamentPrizes = d.Prizes+e.amount, e.amount
		case ledger.BoardReward:
			d.Prizes, d.BoardRewards = d.Prizes+e.amount, e.amount
		case ledger.DrawAward:
			d.Prizes, d.DrawAwards = d.Prizes+e.amount, e.amount
		default:
			d.Adjustments += e.amount
		}
		return nil
	}, `SELECT day, subject_code, amount FROM ledger_day WHERE merchant_id = ? AND day BETWEEN ? AND ?`, b.merchant, b.first, b.last)
}

func (b *books) addBalances(ctx context.Context, r db.Reader) error {
	balance, err := db.One(ctx, r, db.Value[money.Amount],
		`SELECT COALESCE(SUM(amount), 0) FROM ledger_day WHERE merchant_id = ? AND day < ?`, b.merchant, b.first)
	for i := range b.days {
		d := &b.days[i]
		d.Opening = balance
		balance += d.In - d.Out - d.Bets + d.Wins + d.Prizes + d.Adjustments
		d.Closing = balance
	}
	return err
}

func (b *books) addContributions(ctx context.Context, r db.Reader) error {
	type row struct {
		date   time.Time
		amount money.Amount
	}
	return db.Each(ctx, r, func(c *row) []any { return []any{&c.date, &c.amount} },
		func(c *row) error { b.on(c.date).JackpotContributions = c.amount; return nil }, `
		SELECT DATE(hour), SUM(contribution) DIV 10000 FROM play_hour FORCE INDEX (play_hour_merchant)
		WHERE merchant_id = ? AND hour >= ? AND hour < ? GROUP BY 1`, b.merchant, b.first, b.last.Add(day))
}

func (b *books) addBooked(ctx context.Context, r db.Reader) error {
	type row struct {
		date time.Time
		kind cashier.Kind
		Total
	}
	return db.Each(ctx, r, func(t *row) []any { return []any{&t.date, &t.kind, &t.Count, &t.Amount} },
		func(t *row) error { b.on(t.date).Booked.add(t.kind, t.Total); return nil },
		`SELECT day, kind, transfers, amount FROM transfer_day WHERE merchant_id = ? AND day BETWEEN ? AND ?`, b.merchant, b.first, b.last)
}
