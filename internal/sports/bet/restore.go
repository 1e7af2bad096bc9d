package bet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// After a restore the provider sends its results again, and they settle the backup's bets as they did before.
// restoreBets keeps those from paying twice, and refunds the bets that were placed since. A seamless wallet's
// first payment needs neither: its id follows from the stake's, so the merchant's transfers show it.

func restoreBets(ctx context.Context, p *restore.Player) error {
	told, hasFeed, err := readFeedCopy(p)
	if err != nil {
		return err
	}
	unsettled, err := findUnsettled(ctx, p)
	if err != nil {
		return err
	}
	which := slices.AppendSeq(unsettled, maps.Keys(told))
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
		r := restoredBet{b, b.lostTime(p, records[b.ID], told[b.ID]), p, hasFeed}
		delete(told, b.ID)
		if err := errors.Join(r.prepay(ctx), r.noteLosses(ctx)); err != nil {
			return err
		}
	}
	for id, items := range told {
		if err := restoreLostBet(ctx, p, id, items); err != nil {
			return err
		}
	}
	return nil
}

// findUnsettled returns the player's bets of the backup that are open, or that a result has moved since the restore began.
func findUnsettled(ctx context.Context, p *restore.Player) ([]ID, error) {
	found, err := db.All(ctx, p.Tx, db.Value[ID], `
		SELECT b.id FROM bet b FORCE INDEX (bet_player) STRAIGHT_JOIN bet_operation o FORCE INDEX (PRIMARY) ON o.bet_id = b.id AND o.number = b.version
		WHERE b.uid = ? AND b.placed_at < ? AND (b.is_open OR o.created_at > ?)`, p.ID, p.BeganAt(), p.BeganAt())
	if err != nil {
		return nil, fmt.Errorf("find the unsettled bets: %w", err)
	}
	return found, nil
}

func unpaidInBackup(ctx context.Context, p *restore.Player) (unpaid []restore.Unpaid, _ error) {
	which, err := findUnsettled(ctx, p)
	if err != nil {
		return nil, err
	}
	bets, err := readBets(ctx, p.Tx, which)
	for _, b := range bets {
		if corrected := b.settlements > 1 || b.Settlement == CorrectionPending; b.betCall == "" || corrected {
			unpaid = append(unpaid, restore.Unpaid{Name: b.ID.Target(), Amount: b.mostToPay()})
		}
	}
	return unpaid, err
}

// isOpen is as the column is_open.
func (b *bet) isOpen() bool { return b.Settlement != Applied && b.Funds != Released }

func (b *bet) mostToPay() money.Amount {
	if b.isOpen() && b.owedSince == nil {
		return b.PossibleReturn
	}
	return b.owed()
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

// roundEnd returns the number of the operation that a seamless bet's /win or /rollback carried, or 0.
func roundEnd(records []Record, told []FeedItem) int {
	var all []Operation
	for _, r := range records {
		all = append(all, r.Operation)
	}
	for _, item := range told {
		all = append(all, item.Operation)
	}
	if i := slices.IndexFunc(all, func(o Operation) bool { return o.Kind == Settle || o.Kind == Release }); i >= 0 {
		return all[i].Number
	}
	return 0
}

// cleared returns the change in a debt that no result and no wallet made.
func cleared(items []FeedItem) (change money.Amount) {
	for _, item := range items {
		if item.Kind == Collect || item.Kind == WriteOff || item.Kind == Reinstate {
			change += item.Debt
		}
	}
	return change
}

// restoreLostBet is for one that only the feed has. If its stake is gone, it owes its return, or with no result that stake, less what it has paid.
func restoreLostBet(ctx context.Context, p *restore.Player, id ID, items []FeedItem) (err error) {
	first, byID := items[0], 0
	stakeGone := p.PaidOut(first.At)
	if first.BetCall != "" { // Without its win, the stake is refunded as stranded.
		if byID = roundEnd(nil, items); byID == 0 {
			return nil
		}
		stakeGone, err = p.HasTransfer(ctx, cashier.EndingID(first.BetCall, cashier.Win))
	}
	if first.Kind != Reserve || !p.IsLost(first.At) || !stakeGone {
		return err
	}
	due, received := first.Stake, money.Amount(0)
	for _, item := range items[1:] {
		switch item.Kind {
		case Settle:
			due = item.Amount
		case Reverse:
			due = first.Stake
		default:
		}
		if item.Number == byID || p.PaidOut(item.At) {
			received += item.Wallet
		}
	}
	if debt := received - due + cleared(items); received > due && debt > 0 {
		p.Note(restore.LostDebt, id.Target(), debt)
	}
	return p.Refund(ctx, id.Target(), due-received)
}
