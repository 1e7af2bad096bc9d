package chaos

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// The rules that a merchant holds its feeds and its statement to.
const (
	feedHasEachOnce   = "feed_has_each_item_once"
	statementBalances = "statement_balances"
)

// feedReader works for a merchant. It follows the feeds through the faults, and at the end asks for the statement.
type feedReader struct {
	*run
	merchant  *faultyMerchant
	rounds    report.Feed[report.Round]
	transfers report.Feed[report.Transfer]
	bets      report.Feed[bet.FeedItem]
}

// readOn adds to what has been read of a feed, until its end.
func readOn[T any](ctx context.Context, a *feedReader, action string, read *report.Feed[T]) error {
	for more := true; more; {
		page, err := ask[report.Feed[T]](ctx, a.run, a.merchant.Merchant, action, fmt.Sprint(`"cursor": `, read.Cursor))
		if err != nil {
			return err
		}
		read.Items, read.Cursor, more = append(read.Items, page.Items...), page.Cursor, page.More
	}
	return nil
}

func (a *feedReader) readFeeds(ctx context.Context) error {
	if err := readOn(ctx, a, "round_feed", &a.rounds); err != nil {
		return err
	}
	if err := readOn(ctx, a, "bet_feed", &a.bets); err != nil {
		return err
	}
	return readOn(ctx, a, "transfer_feed", &a.transfers)
}

func (a *feedReader) follow(ctx context.Context) {
	for sleep(ctx, time.Second) {
		_ = a.readFeeds(ctx) // It goes on from its cursors next time.
	}
}

// check holds the feeds against the merchant's own books, the rounds and the bets, and the statement against the feeds.
func (a *feedReader) check(ctx context.Context) error {
	if err := a.readFeeds(ctx); err != nil {
		return err
	}
	if err := errors.Join(a.checkFeeds(ctx), a.checkBetFeed(ctx)); err != nil {
		return err
	}
	for _, currency := range a.merchant.currencies {
		statement, err := ask[report.Statement](ctx, a.run, a.merchant.Merchant, "statement", fmt.Sprintf(`"currency": %q, "from": %q, "to": %q`,
			currency, a.began.UTC().AddDate(0, 0, -1).Format(time.DateOnly), time.Now().UTC().Format(time.DateOnly)))
		if err != nil {
			return err
		}
		if fault := judgeStatement(statement.Days, a.totalsIn(currency)); fault != "" {
			a.violate(statementBalances, "%s in %s %s", a.merchant.Name, currency, fault)
		}
		a.report.Checked["statements"]++
	}
	a.report.Checked["feedItems"] += len(a.rounds.Items) + len(a.transfers.Items) + len(a.bets.Items)
	return nil
}

// totals is the sums of a statement that the merchant can work out for itself.
type totals struct {
	In, Out, Bets, Wins, Prizes, Adjustments, Rebates money.Amount
	Sports                                            sportsTotals
}

// totalsIn goes by the currency in which the merchant keeps each player, and not by the one that an item names.
func (a *feedReader) totalsIn(currency string) (sums totals) {
	theirs := map[string]bool{}
	for _, p := range a.everyone() {
		if p.merchant == a.merchant.Merchant && p.currency == currency {
			theirs[p.name], sums.Adjustments, sums.Prizes = true, sums.Adjustments+p.gifts, sums.Prizes+p.prizes
		}
	}
	counts := func(player, named string) bool {
		if theirs[player] && named != currency {
			a.violate(feedHasEachOnce, "%s read of %s in %s, and keeps them in %s", a.merchant.Name, player, named, currency)
		}
		return theirs[player]
	}
	for _, r := range a.rounds.Items {
		if counts(r.MerchantUID, r.Currency) {
			sums.Bets, sums.Wins = sums.Bets+r.Cost, sums.Wins+r.Win
		}
	}
	for _, t := range a.transfers.Items {
		if counts(t.MerchantUID, t.Currency) && t.Status == cashier.TransferDone && t.Kind != cashier.Rollback {
			*map[cashier.Kind]*money.Amount{
				cashier.Deposit: &sums.In, cashier.Bet: &sums.In, cashier.Rebate: &sums.Rebates,
				cashier.Cashout: &sums.Out, cashier.Win: &sums.Out, cashier.Refund: &sums.Out,
			}[t.Kind] += t.Amount
		}
	}
	sums.addBets(slices.DeleteFunc(slices.Clone(a.bets.Items), func(item bet.FeedItem) bool { return !counts(item.MerchantUID, item.Currency) }))
	return sums
}

func (a *feedReader) checkFeeds(ctx context.Context) error {
	unseen := map[string]money.Amount{}
	err := db.Each(ctx, a.DB, movementFields, func(m *movement) error { unseen[m.id] = m.amount; return nil }, `
		SELECT req_id, action, amount FROM `+a.merchant.Name+`.transfer WHERE status = 'done'
		UNION ALL SELECT CONCAT(id), 'bet', bet FROM round WHERE merchant_id = ?`, a.merchant.ID)
	see := func(id string, amount money.Amount) {
		if booked, known := unseen[id]; !known || booked != amount {
			a.violate(feedHasEachOnce, "%s read %s twice, or with another amount", a.merchant.Name, id)
		}
		delete(unseen, id)
	}
	for _, r := range a.rounds.Items {
		see(fmt.Sprint(r.ID), r.Bet)
	}
	for _, t := range a.transfers.Items {
		switch t.Status {
		case cashier.TransferDone:
			see(string(t.ID), t.Amount)
		case cashier.TransferRolledBack:
			delete(unseen, string(t.ID)) // The merchant may have booked it, or not.
		}
	}
	for id := range unseen {
		a.violate(feedHasEachOnce, "%s never read of %s", a.merchant.Name, id)
	}
	return err
}

// judgeStatement says what is wrong with the statement of a merchant whose money is all home, or "".
func judgeStatement(days []report.Day, want totals) string {
	var got totals
	var last report.Day
	for _, d := range days {
		if d.Opening != last.Closing || d.Opening+d.In-d.Out-d.Bets+d.Wins+d.Prizes+d.Adjustments != d.Closing {
			return "has a statement that does not add up on " + d.Date
		}
		got = totals{
			got.In + d.In, got.Out + d.Out, got.Bets + d.Bets, got.Wins + d.Wins,
			got.Prizes + d.Prizes, got.Adjustments + d.Adjustments, got.Rebates + d.Booked.Rebates.Amount, got.Sports,
		}
		got.Sports.addDay(d)
		last = d
	}
	if last.Closing != 0 || last.InFlight != (report.Transfers{}) || last.OpenRounds.Count != 0 {
		return fmt.Sprintf("has a statement that ends with money still here: %+v", last)
	}
	if got != want {
		return fmt.Sprintf("has a statement of %+v, but books of %+v", got, want)
	}
	return ""
}
