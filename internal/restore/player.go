package restore

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Player is one who is being put right, in a transaction that has locked their wallet.
type Player struct {
	catalog.Player
	Tx *db.Tx

	pass     pass
	wallet   *ledger.Wallet
	books    *cashier.Adoption
	findings []Finding
	applied  []applied
	lostTime
}

// lostTime is what a player's transfers show of the time after the backup. Void play counts for nothing here.
type lostTime struct {
	// ended is the stay of the backup, if it has, and gained is what they won in the rest of it.
	ended  *cashier.Stay
	gained money.Amount
	// cameBack says that they began another which ended, and active that any money of that time can have reached them, even by a lone credit.
	cameBack, active bool
	// betSeamless says that they placed a bet on a seamless wallet.
	betSeamless bool
	// emptiedAt is the last time at which all that they had here had gone back to the merchant.
	emptiedAt time.Time
}

// couldPlay reports whether they had a stay, the backup's or a later one, whose end the merchant's books show.
func (t lostTime) couldPlay() bool { return t.ended != nil || t.cameBack }

// couldBeCorrected reports whether a return can have been taken back with no transfer of its own: within a stay, or out of a seamless win.
func (t lostTime) couldBeCorrected() bool { return t.couldPlay() || t.betSeamless }

func (p *Player) putRight(ctx context.Context, rows []row, rounds []cashier.LostRound, endings []row) error {
	rows, err := p.confirmUnfinished(ctx, rows)
	if err != nil {
		return err
	}
	if err := p.readApplied(ctx); err != nil {
		return err
	}
	// After the first apply, what is open or unpaid is no longer the backup's.
	first := p.pass.Merchant.RestoreAwaits == catalog.Books
	if first {
		rows, err = p.adoptStay(ctx, rows)
	} else {
		err = p.reviewStay(ctx, rows)
	}
	if err != nil {
		return err
	}
	p.reviewRefunds(rows)
	if err := p.addStays(ctx, rows); err != nil {
		return err
	}
	if err := p.endRounds(ctx, rounds, endings); err != nil {
		return err
	}
	if first {
		p.noteVoidPlay()
	}
	switch {
	case !p.active:
		return nil
	case first:
		return p.decideUnpaid(ctx)
	}
	return p.reviewUnpaid(ctx, rows)
}

func (p *Player) decideUnpaid(ctx context.Context) error {
	for _, part := range p.pass.parts() {
		if err := part.Decide(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

// Note adds a finding, and deletes any that it replaces.
func (p *Player) Note(class Class, item string, amount money.Amount) {
	p.findings = append(p.findings, Finding{class, p.MerchantUID, p.Currency, item, amount})
	if class.isStored() {
		p.Tx.Upsert(`restore_finding (restore_id, merchant_id, uid, class, item, amount)`, `amount = new.amount`,
			p.pass.restore.heldSince, p.Merchant, p.ID, class, item, amount)
	}
	for _, old := range class.replaces() {
		if p.wasListed(item, old) {
			p.Tx.Write(`DELETE FROM restore_finding WHERE restore_id = ? AND merchant_id = ? AND uid = ? AND class = ? AND item = ?`,
				p.pass.restore.heldSince, p.Merchant, p.ID, old, item)
		}
	}
}

// Refund owes them what a bet that is lost still owed, unless an earlier apply has. Its name must be the same in any later restore.
func (p *Player) Refund(ctx context.Context, name string, amount money.Amount) error {
	if amount <= 0 {
		return nil
	}
	grant := cashier.Grant{Key: "refund:" + name, Subject: ledger.LostBetRefund, Amount: amount}
	owed, err := db.One(ctx, p.Tx, db.Value[bool], `SELECT EXISTS(SELECT 1 FROM payment WHERE payment_key = ?)`, grant.Key)
	if err != nil {
		return fmt.Errorf("look for an earlier refund of %s: %w", name, err)
	}
	if !owed {
		cashier.Owe(p.Tx, p.ID, grant)
		p.Note(LostBet, name, amount)
	}
	return nil
}

// Booked returns a transfer's amount in the export, and whether that has it as done.
func (p *Player) Booked(id ids.Transfer) (money.Amount, bool) {
	amount, listed := p.pass.booked[id]
	return amount, listed
}

// BetFeed returns their items in the merchant's copy of the feed of bets, in no order, and whether there is such a copy.
func (p *Player) BetFeed() (items []jsontext.Value, given bool) {
	return slices.Collect(maps.Values(p.pass.Feeds.operations[p.MerchantUID])), p.pass.Feeds.operations != nil
}

// BeganAt returns when the restore began. Whatever we have from before that is the backup's.
func (p *Player) BeganAt() time.Time { return p.pass.restore.BeganAt }

// IsLost reports whether something of that time, which we lack, went with this restore and not with an earlier one.
func (p *Player) IsLost(at time.Time) bool {
	return at.After(p.pass.restore.BackupAt.Add(-db.TxTimeout))
}

// PaidOut reports whether what entered or left their wallet at a lost time is in the merchant's books. Otherwise it is void.
func (p *Player) PaidOut(at time.Time) bool { return at.Before(p.emptiedAt) }

// noteVoidPlay gives support the one thing that is known of a void stay.
func (p *Player) noteVoidPlay() {
	var gained money.Amount
	for _, r := range p.pass.Feeds.rounds[p.MerchantUID] {
		if r.BetCall == "" && r.StartedAt.After(p.pass.restore.BackupAt) && !p.PaidOut(r.SettledAt) {
			gained += r.Win - r.Cost
		}
	}
	if gained != 0 {
		p.Note(VoidPlay, "rounds", gained)
	}
}
