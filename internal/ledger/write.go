package ledger

import (
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/ledger/outbox"
)

// Write stores what has been done to wallets that one statement locked, in that transaction.
func Write(tx *db.Tx, wallets ...*Wallet) {
	if len(wallets) == 0 {
		return
	}
	day := wallets[0].Now.Format(time.DateOnly)
	var events []outbox.Entry
	rows := db.NewChanges("wallet", "uid", "balance", "play_net", "midnight_net", "last_bet_at", "rebate_owed")
	debts := db.NewChanges("wallet", "uid", "debt") // Apart, since a spin never changes it.
	for _, w := range wallets {
		if w.debtChanged {
			debts.Add(w.Player, w.debt)
			w.debtChanged = false
		}
		for _, p := range w.posted {
			tx.Insert(LogTable(w.demo)+` (uid, session_id, subject_code, cause_id, cause_step, amount, balance_after, created_at)`,
				w.Player, p.session, p.Subject, p.Cause, p.Step, p.Amount, p.balanceAfter, w.Now)
			if !w.demo {
				events = append(events, outbox.Entry{Player: w.Player, Day: day, Subject: int16(p.Subject), Cause: p.Cause, Amount: p.Amount})
			}
		}
		if w.changed || len(w.posted) > 0 {
			rows.Add(w.Player, w.balance, w.playNet, w.midnightNet, w.lastBet, w.rebate)
			w.posted, w.changed = nil, false
		}
	}
	// A transaction that waited for its lock over midnight must not turn the day back.
	tx.Update(rows, `day = GREATEST(day, ?)`, day)
	tx.Update(debts, "")
	outbox.AddEntries(tx, events)
}
