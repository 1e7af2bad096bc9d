package bet

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/restore"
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
	books := readBooks(p, told, records)
	for _, b := range bets {
		if b.player != p.ID {
			return fmt.Errorf("the copy of the feed has bet %d for them, which is another player's", b.ID)
		}
		r := restoredBet{b, b.sinceBackup(books, records[b.ID], told[b.ID]), p, hasFeed}
		delete(told, b.ID)
		if err := errors.Join(r.prepay(ctx), r.noteLosses(ctx)); err != nil {
			return err
		}
	}
	for id, items := range told {
		if err := restoreLostBet(ctx, books, id, items); err != nil {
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

func unpaidBets(ctx context.Context, p *restore.Player) (unpaid []restore.Unpaid, _ error) {
	which, err := findUnsettled(ctx, p)
	if err != nil {
		return nil, err
	}
	bets, err := readBets(ctx, p.Tx, which)
	for _, b := range bets {
		u := restore.Unpaid{Name: b.ID.Target(), Payee: b.payeeAfter(b.settlements), Amount: b.mostToPay(), Evidence: restore.Correctable, PaidSince: !b.isOpen()}
		if b.Settlement == Applied {
			u.Payee = b.payeeAfter(b.settlements - 1)
		}
		if corrected := b.settlements > 1 || b.Settlement == CorrectionPending; b.betCall == "" || corrected {
			unpaid = append(unpaid, u)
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

// restoreLostBet is for one that only the feed has. If its stake is gone, it owes its return, or with no result that stake, less what the player has had of it and kept.
func restoreLostBet(ctx context.Context, books merchantBooks, id ID, items []FeedItem) error {
	if !books.stakeIsGone(items) {
		return nil
	}
	first, end := items[0], roundEnd(nil, items)
	due, received, collected := first.Stake, books.setOff[id], total(items, Operation.collected)
	for _, item := range items[1:] {
		switch item.Kind {
		case Settle:
			due = item.Amount
		case Reverse:
			due = first.Stake
		default:
		}
		if item.Number == end || books.include(item) {
			received += item.Wallet
		}
	}
	if debt := received - due - total(items, Operation.cleared); received > due && debt > 0 {
		books.Note(restore.LostDebt, id.Target(), debt)
	}
	return books.Refund(ctx, id.Target(), due-received+collected)
}
