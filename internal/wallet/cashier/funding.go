package cashier

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// A bet is safe because its row is committed before the merchant hears of it, and leaves "sent" only once, under
// the wallet's lock: either in the transaction that stores what it bought, or in the one that stores its rollback.

const (
	// timeToAskAgain is the least of Patience that must be left for a second sending to be worth it.
	timeToAskAgain = time.Second
	// timeToDecide keeps the sweeper off a bet for the call, a queue and the longest transaction.
	// Less would roll back just the rounds that are slow to store: jackpots, and long ones.
	timeToDecide = Patience + 2*time.Second + db.TxTimeout
)

// WalletUnavailable stands beside the merchant's own reasons for refusing a bet. It is for every answer that is not clear.
const WalletUnavailable = "wallet_unavailable"

// Stake is what a spin or a slip asks a seamless wallet for.
type Stake struct {
	ReqID  string // The player's.
	Amount money.Amount
	Grant  ids.FreeGrant // A free round's, whose Amount is 0.
}

// Funding is one stake's way through Fund.
type Funding struct {
	who      Customer
	stake    Stake
	round    ids.Round
	obstacle error // Why the wallet may not be called now.

	bet      *Transfer // Set once it is committed.
	repeated bool      // The merchant may get it more than once.
	reply    walletcall.Reply
}

// Fund has a stake paid by a seamless wallet. place is the product's usual transaction, which runs twice: first to
// commit the call, and then with the merchant's answer. Each time it consults Refusal, and ends with Take or with Drop.
// If the second run fails, the bet is rolled back: now, or else by the sweeper.
func (c *Cashier) Fund(ctx context.Context, who Customer, stake Stake, place func(*Funding) error) (err error) {
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), Patience)
	defer cancel()
	f := &Funding{who: who, stake: stake}
	if f.round, err = c.roundIDs.Next(ctx, c.DB); err != nil {
		return err
	}
	var line *walletcall.Line
	if line, f.obstacle = c.Calls.Open(ctx, who.Merchant, who.Player); f.obstacle != nil {
		return place(f)
	}
	if err = place(f); f.asked() {
		f.ask(patience, line)
	}
	if line.Close(ctx); !f.asked() {
		return err
	}
	if err = place(f); err != nil {
		_, _ = c.giveUp(context.WithoutCancel(ctx), *f.bet) // If this fails too, it is left to the sweeper.
	}
	return err
}

// asked reports whether the merchant has been, which makes this Fund's second run.
func (f *Funding) asked() bool { return f.bet != nil }

func (f *Funding) ask(ctx context.Context, line *walletcall.Line) {
	f.reply = line.Call(ctx, f.bet.WalletURL, f.bet.request())
	if deadline, _ := ctx.Deadline(); f.reply.Doubt != nil && time.Until(deadline) >= timeToAskAgain {
		f.reply, f.repeated = line.Call(ctx, f.bet.WalletURL, f.bet.request()), true
	}
}

// Confirmed returns the bet once the merchant has said that it is done, and until then nil.
func (f *Funding) Confirmed() *Transfer {
	if f.reply.Status != merchant.Done {
		return nil
	}
	return f.bet
}

// Refusal returns why the stake cannot be had: one of the merchant's reasons, or WalletUnavailable. Otherwise it returns "".
func (s *Seamless) Refusal(f *Funding) string {
	switch {
	case !f.asked() && f.obstacle == nil && !s.held:
		return ""
	case !s.awaits(f) || f.reply.Doubt != nil:
		return WalletUnavailable
	}
	return f.reply.Reason
}

// awaits reports whether the merchant has been asked for f's bet, and nobody has decided that since.
func (s *Seamless) awaits(f *Funding) bool {
	return f.asked() && s.undecided != nil && s.undecided.ID == f.bet.ID
}

// Take is for a stake that nothing refuses. In Fund's first run it makes the call, and returns nil: there is nothing
// to place yet. In the second it returns the bet, whose amount it has put in the wallet for the caller to take.
func (s *Seamless) Take(f *Funding, wallet *ledger.Wallet) (*Transfer, error) {
	if !f.asked() {
		s.prepareBet(f, wallet.Now)
		return nil, nil
	}
	if err := wallet.Post(s.session, ledger.Entry{Subject: ledger.BetCall, Cause: int64(f.bet.Round), Amount: f.bet.Amount}); err != nil {
		return nil, err
	}
	s.endBet(f, TransferDone, "")
	return f.bet, nil
}

// prepareBet takes over the undecided bet if the player is only repeating themselves, so that the merchant books one.
func (s *Seamless) prepareBet(f *Funding, now time.Time) {
	if t := s.undecided; t != nil && t.Game == f.who.Game && (Stake{t.PlayerReqID, t.Amount, t.Grant}) == f.stake {
		t.NextTryAt, s.asking, s.askingAgain = new(now.Add(timeToDecide)), f, true
		return
	}
	s.Drop(f, now)
	s.undecided = &Transfer{
		// In the order of time, so that the rows of a busy hour lie together.
		ID:   ids.Transfer(uuid.Must(uuid.NewV7()).String()),
		Kind: Bet, Status: TransferSent, WalletURL: s.walletURL, Session: s.session, CreatedAt: now, NextTryAt: new(now.Add(timeToDecide)),
		Player: f.who.Player, Merchant: f.who.Merchant, MerchantUID: f.who.MerchantUID, Game: f.who.Game, Currency: f.who.Currency, LaunchReqID: f.who.LaunchReqID,
		Round: f.round, PlayerReqID: f.stake.ReqID, Amount: f.stake.Amount, Grant: f.stake.Grant,
	}
	s.added, s.lastBet, s.changed, s.asking = append(s.added, *s.undecided), s.undecided.ID, true, f
}

// Drop is for a stake that buys nothing. The player is about to be told so, and that must stay true: so it ends
// the bet that was made for it, or in Fund's first run any that an earlier request has left undecided.
func (s *Seamless) Drop(f *Funding, now time.Time) {
	if s.undecided == nil || (f.asked() && !s.awaits(f)) {
		return
	}
	cause := "the player had asked again"
	switch r := f.reply; {
	case r.Status == merchant.Rejected && !f.repeated:
		s.endBet(f, TransferFailed, r.Cause())
		return
	case r.Status == merchant.Done:
		cause = "it could no longer be placed"
	case f.asked(): // Even after a rejection, another sending may be on its way.
		cause = r.Cause()
	}
	s.added = append(s.added, s.undecided.rollback(Rollback, now))
	s.endBet(f, TransferRolledBack, cause)
}

func (s *Seamless) endBet(f *Funding, status TransferStatus, cause string) {
	t := *s.undecided
	t.Status, t.Attempts, t.LastError, t.MerchantTxID = status, 1, cause, wire.Clip(f.reply.TxID, walletcall.MaxNoteLength)
	if f.repeated {
		t.Attempts++
	}
	s.undecided, s.ended = nil, append(s.ended, t)
	// The balance of a bet that is done, and about to be rolled back, would be too low.
	if balance := f.reply.Balance; balance != nil && (status == TransferDone || f.reply.Status == merchant.Rejected) {
		s.Show(*balance)
	}
}

// giveUp rolls back a bet whose request has not decided it. It is never sent again, since nobody waits for its round.
// But a later deadline than the caller knows of means that another request has taken it over.
func (c *Cashier) giveUp(ctx context.Context, bet Transfer) (Transfer, error) {
	now, err := c.withTransfer(ctx, bet, func(_ context.Context, l locked, t *Transfer) error {
		switch {
		case t.Finished() || t.NextTryAt.After(*bet.NextTryAt):
		case l.account.awaited == catalog.Books: // It may have become a round after the backup.
			l.park(t)
		default:
			l.rollBack(t)
		}
		return nil
	})
	if err != nil {
		return bet, fmt.Errorf("roll back bet %s: %w", bet.ID, err)
	}
	return now, nil
}

func (l locked) rollBack(bet *Transfer) {
	bet.Status, bet.LastError = TransferRolledBack, "its request ended before it could be placed"
	l.saveTransfer(bet)
	AddTransfers(l.tx, bet.rollback(Rollback, l.Now))
}
