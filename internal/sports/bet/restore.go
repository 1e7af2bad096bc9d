package bet

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/restore"
)

// After a restore the provider sends its results again, and they settle the backup's bets as they did before.
// This file keeps those from paying twice, and refunds the bets that were placed since. A seamless wallet's
// first payment needs neither: its id follows from the stake's, so the merchant's transfers show it.

// restoreBets is a restore.Part.
func restoreBets(ctx context.Context, p *restore.Player) error {
	told, hasFeed, err := readFeedCopy(p)
	if err != nil {
		return err
	}
	open, err := db.All(ctx, p.Tx, db.Value[ID], `SELECT id FROM bet FORCE INDEX (bet_player_open) WHERE uid = ? AND is_open = TRUE`, p.ID)
	if err != nil {
		return fmt.Errorf("find the open bets: %w", err)
	}
	which := slices.AppendSeq(slices.Clone(open), maps.Keys(told))
	bets, err := readBets(ctx, p.Tx, which)
	if err != nil {
		return err
	}
	records, err := readRecords(ctx, p.Tx, which)
	if err != nil {
		return err
	}
	for _, b := range bets {
		if b.player != p.ID {
			return fmt.Errorf("the copy of the feed has bet %d for them, which is another player's", b.ID)
		}
		// What the lost time did to the wallet, and the merchant's books include.
		byID := b.roundEnd(records[b.ID], told[b.ID])
		lost := slices.DeleteFunc(told[b.ID], func(item FeedItem) bool {
			return item.Wallet == 0 || item.Number == byID || !p.IsLost(item.At) || !p.PaidOut(item.At) ||
				slices.ContainsFunc(records[b.ID], func(r Record) bool { return r.Number == item.Number && r.At.Equal(item.At) })
		})
		delete(told, b.ID)
		if err := b.restore(ctx, p, lost, slices.Contains(open, b.ID), hasFeed); err != nil {
			return err
		}
	}
	for id, items := range told {
		if err := p.Refund(ctx, id.Target(), stillOwed(p, items)); err != nil {
			return err
		}
	}
	return nil
}

// readFeedCopy returns the operations that the merchant has read, bet by bet and in their order.
func readFeedCopy(p *restore.Player) (told map[ID][]FeedItem, given bool, _ error) {
	values, given := p.BetFeed()
	items := make([]FeedItem, len(values))
	for i, value := range values {
		if err := json.Unmarshal(value, &items[i]); err != nil {
			return nil, false, fmt.Errorf("read an item of the copy of /bet_feed: %w", err)
		}
	}
	slices.SortFunc(items, func(a, b FeedItem) int { return cmp.Compare(a.Number, b.Number) })
	told = map[ID][]FeedItem{}
	for _, item := range items {
		told[item.Bet] = append(told[item.Bet], item)
	}
	return told, given, nil
}

// roundEnd returns the number of the operation that a seamless wallet's /win or /rollback carried, or 0.
func (b *bet) roundEnd(records []Record, told []FeedItem) int {
	var all []Operation
	for _, r := range records {
		all = append(all, r.Operation)
	}
	for _, item := range told {
		all = append(all, item.Operation)
	}
	if i := slices.IndexFunc(all, func(o Operation) bool { return o.Kind == Settle || o.Kind == Release }); i >= 0 && b.betCall != "" {
		return all[i].Number
	}
	return 0
}

// restore prepays what the bet has had on balance. That comes out right whether the provider sends each correction again, or only its last word.
func (b *bet) restore(ctx context.Context, p *restore.Player, lost []FeedItem, open, hasFeed bool) error {
	var paid, taken money.Amount
	for _, item := range lost {
		paid, taken = paid+max(item.Wallet, 0), taken-min(item.Wallet, 0)
	}
	if taken > 0 && taken >= paid {
		p.Note(restore.MaybeTaken, b.ID.Target(), taken)
	}
	// Even one that the backup has settled may have been corrected and paid.
	inRound := b.betCall != "" && b.settlements == 0
	if paid == 0 && (!open || inRound) {
		return nil
	}
	unpaid := restore.Unpaid{Name: b.ID.Target(), Key: b.paymentKey(), Amount: b.PossibleReturn}
	if inRound {
		unpaid.Key = b.keyAfter(1)
	}
	if b.owedSince != nil {
		unpaid.Amount = b.owed()
	}
	switch {
	case paid > taken:
		unpaid.Amount, unpaid.Evidence = paid-taken, restore.WasPaid
	case paid > 0: // All of it was taken back, and both may happen again.
		unpaid.Amount = paid
	case hasFeed:
		unpaid.Evidence = restore.WasNotPaid
	}
	return p.Decide(ctx, unpaid)
}

// stillOwed returns what a bet that we have lost owes a player whose stake is gone: its return, or if it has none yet that stake.
func stillOwed(p *restore.Player, items []FeedItem) (owed money.Amount) {
	first := items[0]
	if first.Kind != Reserve || first.BetCall != "" || !p.IsLost(first.At) || !p.PaidOut(first.At) {
		return 0
	}
	var received money.Amount
	owed = first.Stake
	for _, item := range items[1:] {
		switch item.Kind {
		case Settle:
			owed = item.Amount
		case Reverse:
			owed = first.Stake
		default:
		}
		if p.PaidOut(item.At) {
			received += item.Wallet
		}
	}
	return owed - received
}
