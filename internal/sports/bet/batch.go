package bet

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/ledger/outbox"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// batch is one transaction's work on the bets of some players, whose wallets it has locked.
// Bets are read into it and changed in memory, and write stores what has changed.
type batch struct {
	tx      *db.Tx
	wallets map[ids.Player]*ledger.Wallet
	where   cashier.Whereabouts

	// passing has the session under which a player's money passes through to a seamless wallet, should they have no open one.
	passing map[ids.Player]ids.Session

	bets    map[ID]*bet
	before  map[ID]bet // As they were read. One that is being placed is not here.
	records []Record
	limits  map[liabilityKey]money.Amount // Of those in which it takes room.
	// err is the first entry that the ledger refused. Nothing is then stored.
	err error
}

func newBatch(ctx context.Context, tx *db.Tx, wallets map[ids.Player]*ledger.Wallet) (_ *batch, err error) {
	w := &batch{tx: tx, wallets: wallets, passing: map[ids.Player]ids.Session{}, bets: map[ID]*bet{}, before: map[ID]bet{}, limits: map[liabilityKey]money.Amount{}}
	w.where, err = cashier.Locate(ctx, tx, slices.Collect(maps.Keys(wallets)))
	return w, err
}

// inBatch locks the wallets of one or more players, and stores what work does to their bets.
func (bs *Bets) inBatch(ctx context.Context, tx *db.Tx, players []ids.Player, work func(*batch) error) error {
	wallets, err := ledger.LockAll(ctx, tx, players)
	if err != nil {
		return err
	}
	w, err := newBatch(ctx, tx, wallets)
	if err != nil {
		return err
	}
	if err := work(w); err != nil {
		return err
	}
	ledger.Write(tx, slices.Collect(maps.Values(wallets))...)
	changed, err := w.write(ctx)
	bs.notify(w, changed)
	return err
}

// withBet is inBatch for one bet.
func (bs *Bets) withBet(ctx context.Context, tx *db.Tx, id ID, work func(*batch, *bet) error) error {
	found, err := readBet(ctx, tx, id)
	if err != nil {
		return err
	}
	return bs.inBatch(ctx, tx, []ids.Player{found.player}, func(w *batch) error {
		bets, err := w.read(ctx, id)
		if err != nil {
			return err
		}
		return work(w, bets[0])
	})
}

// read returns bets as the batch has them, reading those that it does not have yet.
func (w *batch) read(ctx context.Context, which ...ID) (bets []*bet, _ error) {
	fresh, err := readBets(ctx, w.tx, slices.DeleteFunc(slices.Clone(which), func(id ID) bool { return w.bets[id] != nil }))
	for _, b := range fresh {
		w.bets[b.ID], w.before[b.ID] = b, *b
	}
	for _, id := range which {
		if b := w.bets[id]; b != nil {
			bets = append(bets, b)
		}
	}
	return bets, err
}

// record adds an operation to a bet, with its ledger entry and its change to the debt.
func (w *batch) record(b *bet, o Operation, basis Basis) {
	wallet := w.wallets[b.player]
	b.Version++
	o.Number, o.At = b.Version, wallet.Now
	w.post(b, ledger.Entry{Subject: subjects[o.Kind], Cause: int64(b.ID), Step: o.Number, Amount: o.Wallet, AsPlay: true})
	b.Debt += o.Debt
	wallet.AddDebt(o.Debt)
	w.records = append(w.records, Record{o, basis, b.ID})
}

func (w *batch) post(b *bet, entry ledger.Entry) {
	if err := w.wallets[b.player].Post(cmp.Or(w.where.Session(b.player), w.passing[b.player]), entry); err != nil {
		w.err = cmp.Or(w.err, fmt.Errorf("bet %d: %w", b.ID, err))
	}
}

// write queues all but the wallets, and returns the bets that have changed.
// It goes by a bet's Summary, which every operation changes. A change to its other fields alone needs its own statement.
func (w *batch) write(ctx context.Context) (changed []*bet, _ error) {
	if w.err != nil {
		return nil, w.err
	}
	rows := db.NewChanges("bet", "id", "possible_return", "placement", "funds", "settlement", "version", "rejected_for",
		"result", "returned", "settlements", "settled_by", "debt", "written_off", "due_at", "owed_since")
	for _, id := range slices.Sorted(maps.Keys(w.bets)) {
		if b, before := w.bets[id], w.before[id]; b.Summary != before.Summary {
			changed = append(changed, b)
			rows.Add(b.ID, b.PossibleReturn, b.Placement, b.Funds, b.Settlement, b.Version, b.RejectedFor,
				b.Result, b.Returned, b.settlements, b.settledBy, b.Debt, b.writtenOff, b.dueAt, b.owedSince)
		}
	}
	w.tx.Update(rows, "")
	w.writeRecords()
	return changed, w.writeLiabilities(ctx, changed)
}

func (w *batch) writeRecords() {
	sums, items := map[outbox.Figure]money.Amount{}, make([]outbox.Item, len(w.records))
	for i := range w.records {
		r, b := &w.records[i], w.bets[w.records[i].bet]
		w.tx.Insert(`bet_operation (bet_id, number, kind, amount, wallet, debt, result, reverses, basis, created_at)`,
			r.bet, r.Number, r.Kind, r.Amount, r.Wallet, r.Debt, r.Result, r.Reverses, db.JSON(&r.Basis), r.At)
		items[i] = outbox.Item{Merchant: b.merchant, Feed: feedTopic, ID: r.id()}
		for field, amount := range r.figures(b.Stake) {
			sums[outbox.Figure{Merchant: b.merchant, Currency: b.Currency, Day: r.At.Format(time.DateOnly), Field: field}] += amount
		}
	}
	var figures []outbox.Figure
	for figure, sum := range sums {
		if figure.Amount = sum; sum != 0 {
			figures = append(figures, figure)
		}
	}
	outbox.AddItems(w.tx, items)
	outbox.AddFigures(w.tx, figures)
}
