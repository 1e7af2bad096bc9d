package report

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// totals sums what moved, and takes what stood at the end from the last day. So it balances as a day does.
func (b *books) totals() *Day {
	if len(b.days) == 0 {
		return nil
	}
	last := b.days[len(b.days)-1]
	t := &Day{
		Date: last.Date, Final: last.Final, Opening: b.days[0].Opening, Closing: last.Closing,
		InFlight: last.InFlight, OpenRounds: last.OpenRounds, Lines: map[string]money.Amount{},
	}
	for _, d := range b.days {
		t.In += d.In
		t.Out += d.Out
		t.Bets += d.Bets
		t.Wins += d.Wins
		t.Prizes += d.Prizes
		t.Adjustments += d.Adjustments
		t.JackpotContributions += d.JackpotContributions
		t.JackpotWins += d.JackpotWins
		t.LostPlay += d.LostPlay
		t.FreeRounds.add(d.FreeRounds)
		booked := t.Booked.byKind()
		for kind, more := range d.Booked.byKind() {
			booked[kind].add(*more)
		}
		for _, line := range b.lines {
			if line.Running {
				t.Lines[line.Field] = 0
			}
			t.Lines[line.Field] += d.Lines[line.Field]
		}
	}
	return t
}

func (t *Total) add(more Total) {
	t.Count += more.Count
	t.Amount += more.Amount
}

// OtherSums is what an invoice takes from a statement's totals, beside the revenue.
type OtherSums struct {
	Prizes, Adjustments, Rebates money.Amount
	// Collected is the sum of the Lines that are marked so.
	Collected money.Amount
}

// ReadOtherSums reads those of a period.
func (r Reports) ReadOtherSums(ctx context.Context, from db.Reader, merchant ids.Merchant, currency string, p Period) (OtherSums, error) {
	b := books{merchant: merchant, currency: currency, Period: p, lines: r.Lines}
	for _, step := range []func(context.Context, db.Reader) error{b.layOut, b.addEntries, b.addFigures, b.addBooked} {
		if err := step(ctx, from); err != nil {
			return OtherSums{}, fmt.Errorf("sum the statement of merchant %d in %s: %w", merchant, currency, err)
		}
	}
	t := b.totals()
	if t == nil {
		return OtherSums{}, nil
	}
	sums := OtherSums{Prizes: t.Prizes, Adjustments: t.Adjustments, Rebates: t.Booked.Rebates.Amount}
	for _, line := range r.Lines {
		if line.Collected {
			sums.Collected += t.Lines[line.Field]
		}
	}
	return sums, nil
}
