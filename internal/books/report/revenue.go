package report

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Takings is the bets of some play, less the wins that were paid. Both are as a statement has them.
type Takings struct {
	Bets    money.Amount `json:"bets"`
	Wins    money.Amount `json:"wins"`
	Revenue money.Amount `json:"revenue"`
	// These two are parts of Wins.
	JackpotWins   money.Amount `json:"jackpotWins"`
	FreeRoundWins money.Amount `json:"freeRoundWins"`
}

func (t *Takings) add(s *subjectSum) {
	switch {
	case s.isBet():
		t.Bets -= s.amount
	case s.isWin():
		t.Wins += s.amount
	}
	t.Revenue = t.Bets - t.Wins
	switch s.subject {
	case ledger.Jackpot:
		t.JackpotWins += s.amount
	case ledger.FreeRoundWin:
		t.FreeRoundWins += s.amount
	}
}

// Product is the kind of a game.
type Product string

// The products. The book goes by the id under which it is launched, which a slot game may have too.
const (
	Slots  Product = "slots"
	Sports Product = "sports"
	// LostPlay is all that a restore lost, of whatever game.
	LostPlay Product = "lost_play"
)

// GameRevenue is the Takings of one game.
type GameRevenue struct {
	Product Product  `json:"product"`
	Game    ids.Game `json:"gameId"`
	Takings
}

// CurrencyRevenue is the Takings of a merchant in one currency, and those of each game that had any.
type CurrencyRevenue struct {
	Currency string `json:"currency"`
	Decimals int    `json:"decimals"`
	Takings
	Games []GameRevenue `json:"games"`
}

// Revenue is a merchant's for some UTC days. It tells nothing of a step that has not been paid.
type Revenue struct {
	Merchant ids.Merchant `json:"merchantId"`
	Name     string       `json:"merchant"`
	From     string       `json:"from"`
	To       string       `json:"to"`
	// Final says that the last day is over, and that all of it has been counted.
	Final      bool              `json:"final"`
	Currencies []CurrencyRevenue `json:"currencies"`
}

// Revenue returns that of the days from one date to another, both included, in each of the merchant's currencies.
func (r Reports) Revenue(ctx context.Context, merchant ids.Merchant, from, to string) (Revenue, error) {
	period, err := parsePeriod(from, to)
	if err != nil {
		return Revenue{}, err
	}
	owner, err := r.Catalog.Merchant(ctx, merchant)
	if err != nil {
		return Revenue{}, err
	}
	all := Revenue{Merchant: merchant, Name: owner.Name, From: from, To: to}
	err = r.DB.Snapshot(ctx, func(snapshot db.Reader) error {
		clock, err := ReadClock(ctx, snapshot)
		if err != nil {
			return fmt.Errorf("see how far reports have come: %w", err)
		}
		all.Final = clock.IsFinal(period.Last)
		for _, currency := range owner.Currencies() {
			one, err := ReadRevenue(ctx, snapshot, merchant, currency, period)
			if err != nil {
				return err
			}
			all.Currencies = append(all.Currencies, one)
		}
		return nil
	})
	return all, err
}

// ReadRevenue reads that of one currency: the slot games by their ids, then the book, and then any lost play.
func ReadRevenue(ctx context.Context, r db.Reader, merchant ids.Merchant, currency string, p Period) (CurrencyRevenue, error) {
	units, err := catalog.ReadCurrency(ctx, r, currency)
	if err != nil {
		return CurrencyRevenue{}, err
	}
	type row struct {
		game GameRevenue
		subjectSum
	}
	all := CurrencyRevenue{Currency: currency, Decimals: units.Decimals}
	fields := func(s *row) []any { return []any{&s.game.Product, &s.game.Game, &s.subject, &s.category, &s.amount} }
	add := func(s *row) error {
		if n := len(all.Games); n == 0 || all.Games[n-1].Product != s.game.Product || all.Games[n-1].Game != s.game.Game {
			all.Games = append(all.Games, s.game)
		}
		all.Games[len(all.Games)-1].add(&s.subjectSum)
		all.add(&s.subjectSum)
		return nil
	}
	const ofPeriod = ` d FORCE INDEX (PRIMARY) STRAIGHT_JOIN subject FORCE INDEX (PRIMARY) ON code = subject_code
		WHERE merchant_id = ? AND currency = ? AND day BETWEEN ? AND ? `
	err = db.Together(ctx, r,
		db.NewRead(fields, add, `SELECT ?, game_id, code, category, SUM(amount) FROM game_day`+ofPeriod+`GROUP BY game_id, code ORDER BY game_id`,
			Slots, merchant, currency, p.First, p.Last),
		db.NewRead(fields, add, `SELECT ?, ?, code, category, SUM(amount) FROM ledger_day`+ofPeriod+`AND category IN (?, ?) GROUP BY code`,
			Sports, Sports, merchant, currency, p.First, p.Last, ledger.Stake, ledger.Return),
		db.NewRead(fields, add, `SELECT ?, ?, code, category, SUM(amount) FROM ledger_day`+ofPeriod+`AND category = ? GROUP BY code`,
			LostPlay, LostPlay, merchant, currency, p.First, p.Last, ledger.Restore))
	if err != nil {
		return CurrencyRevenue{}, fmt.Errorf("sum the revenue of merchant %d in %s: %w", merchant, currency, err)
	}
	return all, nil
}
