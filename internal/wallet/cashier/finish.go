package cashier

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/metrics"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// finish books an answer that settles a transfer, and moves its session on.
func (l locked) finish(ctx context.Context, t *Transfer, answer merchant.Answer) error {
	if !t.holdsSession() {
		if l.done(t, answer); t.Amount > 0 {
			l.tellOfBalance(ctx)
		}
		return nil
	}
	s, err := l.sessionOf(t)
	if err != nil {
		return err
	}
	if answer.Status == merchant.Rejected {
		t.LastError = wire.Clip("rejected: "+answer.Reason, walletcall.MaxNoteLength)
		l.failDeposit(s, t, ReasonRejected)
		return nil
	}
	l.done(t, answer)
	if t.TopUp > 0 {
		return l.creditTopUp(ctx, s, t)
	}
	if t.Kind == Deposit {
		return l.credit(ctx, s, t)
	}
	s.status = SessionCashedOut
	l.saveSession(s)
	gone := s.missingSince
	if gone == nil && s.reason == ReasonLeft {
		gone = s.closedAt // They pressed Leave.
	}
	if gone != nil {
		l.tx.AfterCommit(func() { metrics.CashoutDelaySeconds.Observe(l.Now.Sub(*gone).Seconds()) })
	}
	return nil
}

func (l locked) done(t *Transfer, answer merchant.Answer) {
	t.Status, t.Amount, t.MerchantTxID = TransferDone, answer.Amount, wire.Clip(answer.TxID, walletcall.MaxNoteLength)
	l.saveTransfer(t)
}

// credit puts a deposit in the wallet. A deposit of nothing admits a player to a game only if they can top up or
// have just done so, have a round to finish, or have free rounds in it.
func (l locked) credit(ctx context.Context, s *session, t *Transfer) error {
	if t.Amount == 0 && !s.hasCashier && !s.debitAgain && !slices.Contains(l.cashier.Products, s.game) {
		playing, err := db.One(ctx, l.tx, db.Value[bool], `
			SELECT EXISTS(SELECT 1 FROM open_round FORCE INDEX (PRIMARY) WHERE uid = ?) OR EXISTS(SELECT 1 FROM free_grant FORCE INDEX (free_grant_live)
				WHERE uid = ? AND live_until > NOW(6) AND IFNULL(starts_at <= NOW(6), TRUE) AND ? MEMBER OF (games))`, l.Player, l.Player, s.game)
		if err != nil {
			return fmt.Errorf("look for an open round: %w", err)
		}
		if !playing {
			s.status, s.reason = SessionFailed, ReasonNoBalance
			l.saveSession(s)
			return nil
		}
	}
	l.letIn(s)
	l.saveSession(s)
	l.followUp(s, t)
	return l.postDeposit(ctx, t)
}

// letIn is for a pending session, which the caller then saves.
func (l locked) letIn(s *session) {
	s.status = SessionCredited
	s.seen(l.Now)
	l.tx.Write(`INSERT INTO player_game (uid, game_id, sessions) VALUES (?, ?, 1)
		ON DUPLICATE KEY UPDATE sessions = sessions + 1`, l.Player, s.game)
}

func (l locked) postDeposit(ctx context.Context, t *Transfer) error {
	entry := ledger.Entry{Subject: ledger.Deposit, Cause: int64(t.Session), Step: t.TopUp, Amount: t.Amount}
	before := l.Balance()
	if err := l.Post(t.Session, entry); err != nil || l.Debt() == 0 {
		return err
	}
	for _, collect := range l.cashier.DebtCollectors {
		if err := collect(ctx, l.tx, l.Wallet, l.Balance()-before); err != nil {
			return fmt.Errorf("collect a debt: %w", err)
		}
	}
	return nil
}

// A DebtCollector may take from what a deposit has brought, in its transaction. The cashier then writes the wallet.
type DebtCollector func(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet, brought money.Amount) error

// failDeposit fails the session too, for the given reason, unless the deposit is a top-up.
func (l locked) failDeposit(s *session, t *Transfer, reason Reason) {
	t.Status = TransferFailed
	l.saveTransfer(t)
	if t.TopUp > 0 {
		l.endTopUp(s, t)
		return
	}
	s.status, s.reason = SessionFailed, reason
	l.saveSession(s)
}

// sessionOf returns the session that an unfinished transfer holds open.
func (l locked) sessionOf(t *Transfer) (*session, error) {
	s, want := l.open, SessionCashingOut
	if t.Kind == Deposit && t.TopUp == 0 {
		want = SessionPending
	} else if t.TopUp > 0 && s != nil && s.status == SessionCredited {
		want = SessionCredited
	}
	if s == nil || s.ID != t.Session || s.status != want {
		return nil, fmt.Errorf("session %d should be %s while its %s is unfinished", t.Session, want, t.Kind)
	}
	return s, nil
}
