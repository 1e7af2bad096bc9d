package report

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Statement is a merchant's books in one currency, for some UTC days.
type Statement struct {
	Merchant ids.Merchant `json:"merchantId"`
	Name     string       `json:"merchant"`
	Currency string       `json:"currency"`
	Decimals int          `json:"decimals"`
	// OtherCurrencies are the merchant's too, and each has a statement of its own.
	OtherCurrencies []string `json:"otherCurrencies,omitempty"`
	Days            []Day    `json:"days"`
	// Totals is those days as one, under the date of the last. It is nil if there are none.
	Totals *Day `json:"totals,omitzero"`

	lines []Line
}

// Line is a figure that a feature adds to each day.
type Line struct {
	// Subject makes it that subject's sum, which its category's figure includes too. Without one, it sums the feature's outbox.Figures.
	Subject ledger.Subject
	// Running adds the figures of all earlier days, which gives what stood at the day's end.
	Running bool
	// Collected marks money that the merchant has had from players outside their wallets. An invoice adds it to the revenue.
	Collected bool
	// Field is its name in JSON, and Column in CSV.
	Field, Column string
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

	// Lines has each Line, by its field.
	Lines map[string]money.Amount `json:",embed"` //nolint:staticcheck // It knows only encoding/json's options.

	// One merchant's players fund another's winner. Contributions are rounded down.
	JackpotContributions money.Amount `json:"jackpotContributions"`
	JackpotWins          money.Amount `json:"jackpotWins"`

	// LostPlay is what players won, or if negative lost, in play that a restore lost. Its parts are in Bets and Wins.
	LostPlay money.Amount `json:"lostPlay,omitzero"`

	// Booked is the transfers that the merchant confirmed on this day, and InFlight those unfinished at its end.
	Booked     Transfers  `json:"booked"`
	InFlight   Transfers  `json:"inFlight"`
	OpenRounds OpenRounds `json:"openRounds"`
	FreeRounds FreeRounds `json:"freeRounds"`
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

	// These are a seamless wallet's. A bet that was rolled back is not among the Bets that are booked, so Rollbacks count for nothing.
	Bets      Total `json:"bets,omitzero"`
	Wins      Total `json:"wins,omitzero"`
	Rollbacks Total `json:"rollbacks,omitzero"`
	Refunds   Total `json:"refunds,omitzero"`
}

func (t *Transfers) byKind() map[cashier.Kind]*Total {
	return map[cashier.Kind]*Total{
		cashier.Deposit: &t.Deposits, cashier.Cashout: &t.Cashouts, cashier.Rebate: &t.Rebates,
		cashier.Bet: &t.Bets, cashier.Win: &t.Wins, cashier.Rollback: &t.Rollbacks, cashier.Refund: &t.Refunds,
	}
}

func (t *Transfers) add(kind cashier.Kind, more Total) error {
	total, known := t.byKind()[kind]
	if !known {
		return fmt.Errorf("a statement has no place for transfers of kind %q", kind)
	}
	total.add(more)
	return nil
}

// OpenRounds is the rounds that were open at a day's end.
type OpenRounds struct {
	Count int64        `json:"count"`
	Bets  money.Amount `json:"bets"`
	// WinsToSend is what those of a seamless wallet had won so far. It is in Out, and the merchant gets it as each round ends.
	WinsToSend money.Amount `json:"winsToSend,omitzero"`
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
// The currency "" is the merchant's first.
func (r Reports) Statement(ctx context.Context, merchant ids.Merchant, currency, from, to string, reader Reader) (Statement, error) {
	period, err := parsePeriod(from, to)
	if err != nil {
		return Statement{}, err
	}
	b := books{merchant: merchant, Period: period, lines: r.Lines}
	owner, err := r.Catalog.Merchant(ctx, merchant)
	if err != nil {
		return Statement{}, err
	}
	if b.currency, err = owner.ChooseCurrency(currency); err != nil {
		return Statement{}, err
	}
	units, err := r.Catalog.Currency(ctx, b.currency)
	if err != nil {
		return Statement{}, err
	}
	err = r.DB.Snapshot(ctx, func(snapshot db.Reader) error { return b.fill(ctx, snapshot, reader) })
	if err != nil {
		return Statement{}, fmt.Errorf("make the statement of merchant %d: %w", merchant, err)
	}
	others := slices.DeleteFunc(owner.Currencies(), func(code string) bool { return code == b.currency })
	return Statement{
		Merchant: merchant, Name: owner.Name, Currency: b.currency, Decimals: units.Decimals, OtherCurrencies: others,
		Days: b.days, Totals: b.totals(), lines: r.Lines,
	}, nil
}

// books is a statement being filled in.
type books struct {
	merchant ids.Merchant
	currency string
	Period
	lines []Line
	days  []Day
}

func (b *books) on(date time.Time) *Day { return &b.days[date.Sub(b.First)/day] }

func (b *books) fill(ctx context.Context, r db.Reader, reader Reader) error {
	if err := b.layOut(ctx, r); err != nil || len(b.days) == 0 {
		return err
	}
	steps := []func(context.Context, db.Reader) error{b.addEntries, b.addFigures, b.addBalances, b.addContributions, b.addBooked, b.addInFlight, b.addOpenRounds, b.addWinsToSend, b.addFreeRounds}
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
	c, err := ReadClock(ctx, r)
	b.Period = c.begun(b.Period)
	for date := b.First; !date.After(b.Last); date = date.Add(day) {
		d := Day{Date: date.Format(time.DateOnly), Final: c.IsFinal(date), Lines: map[string]money.Amount{}}
		for _, line := range b.lines {
			d.Lines[line.Field] = 0
		}
		b.days = append(b.days, d)
	}
	return err
}

// subjectSum is a day's entries of one subject.
type subjectSum struct {
	date     time.Time
	subject  ledger.Subject
	category ledger.Category
	amount   money.Amount
}

func (s *subjectSum) isPlay() bool { return s.category == ledger.Play || s.category == ledger.Restore }

func (s *subjectSum) isWin() bool {
	return s.isPlay() && s.subject > 0 || s.category == ledger.Return
}

func (s *subjectSum) isBet() bool {
	return s.isPlay() && s.subject < 0 || s.category == ledger.Stake
}

func (b *books) addEntries(ctx context.Context, r db.Reader) error {
	return db.Each(ctx, r, func(s *subjectSum) []any { return []any{&s.date, &s.subject, &s.category, &s.amount} }, func(s *subjectSum) error {
		d := b.on(s.date)
		for _, line := range b.lines {
			if line.Subject == s.subject {
				d.Lines[line.Field] += s.amount
			}
		}
		return d.add(s)
	}, `
		SELECT day, subject_code, COALESCE(category, ''), amount FROM ledger_day LEFT JOIN subject FORCE INDEX (PRIMARY) ON code = subject_code
		WHERE merchant_id = ? AND currency = ? AND day BETWEEN ? AND ?`, b.merchant, b.currency, b.First, b.Last)
}

func (d *Day) add(s *subjectSum) error {
	switch incoming := s.subject > 0; {
	case s.category == ledger.Transfer && incoming:
		d.In += s.amount
	case s.category == ledger.Transfer:
		d.Out -= s.amount
	case s.isWin():
		d.Wins += s.amount
	case s.isBet():
		d.Bets -= s.amount
	case s.category == ledger.Prize:
		d.Prizes += s.amount
	case s.category == ledger.Adjustment:
		d.Adjustments += s.amount
	default:
		return fmt.Errorf("a statement has no place for subject %d, whose category is %q", s.subject, s.category)
	}
	if s.subject == ledger.Jackpot {
		d.JackpotWins += s.amount
	}
	if s.category == ledger.Restore {
		d.LostPlay += s.amount
	}
	return nil
}

func (b *books) addFigures(ctx context.Context, r db.Reader) error {
	type figure struct {
		date   time.Time
		field  string
		amount money.Amount
	}
	// Those of all earlier days come as one, dated the day before the first.
	return db.Each(ctx, r, func(f *figure) []any { return []any{&f.date, &f.field, &f.amount} }, func(f *figure) error {
		running := slices.ContainsFunc(b.lines, func(line Line) bool { return line.Field == f.field && line.Running })
		for date := b.First; !date.After(b.Last); date = date.Add(day) {
			if date.Equal(f.date) || (running && date.After(f.date)) {
				b.on(date).Lines[f.field] += f.amount
			}
		}
		return nil
	}, `SELECT GREATEST(day, CAST(? AS DATE)), field, SUM(amount) FROM figure_day WHERE merchant_id = ? AND currency = ? AND day <= ? GROUP BY 1, 2`,
		b.First.Add(-day), b.merchant, b.currency, b.Last)
}

func (b *books) addBalances(ctx context.Context, r db.Reader) error {
	balance, err := db.One(ctx, r, db.Value[money.Amount],
		`SELECT COALESCE(SUM(amount), 0) FROM ledger_day WHERE merchant_id = ? AND currency = ? AND day < ?`, b.merchant, b.currency, b.First)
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
		WHERE merchant_id = ? AND currency = ? AND hour >= ? AND hour < ? GROUP BY 1`, b.merchant, b.currency, b.First, b.Last.Add(day))
}

func (b *books) addBooked(ctx context.Context, r db.Reader) error {
	type row struct {
		date time.Time
		kind cashier.Kind
		Total
	}
	return db.Each(ctx, r, func(t *row) []any { return []any{&t.date, &t.kind, &t.Count, &t.Amount} },
		func(t *row) error { return b.on(t.date).Booked.add(t.kind, t.Total) },
		`SELECT day, kind, transfers, amount FROM transfer_day WHERE merchant_id = ? AND currency = ? AND day BETWEEN ? AND ?`, b.merchant, b.currency, b.First, b.Last)
}
