package cashier

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// After a restore, a merchant's books know more than ours. This file brings what the backup had unfinished
// to where they say that it ended, and adoptlost.go adds what the backup never knew. Package restore decides which is which.

// Booked is a transfer as its merchant has it.
type Booked struct {
	ID     ids.Transfer
	Amount money.Amount
	At     time.Time
}

// Shape is what an id alone tells of its transfer.
type Shape int

// The shapes.
const (
	NotOurs   Shape = iota
	OfSession       // A deposit, a cash-out or a rebate.
	OfRound         // A seamless bet, or the call that ends one.
)

// ShapeOf goes by the version of the UUID.
func ShapeOf(id ids.Transfer) Shape {
	parsed, err := uuid.Parse(string(id))
	if err != nil || parsed.String() != string(id) {
		return NotOurs
	}
	return map[uuid.Version]Shape{5: OfSession, 7: OfRound}[parsed.Version()]
}

// CloseForRestore shuts the door on everybody who was playing. Their wallets are drained once their merchants' books are adopted.
func CloseForRestore(tx *db.Tx) {
	tx.Write(`UPDATE session SET status = ?, reason = ?, client = '', closed_at = NOW(6), updated_at = NOW(6) WHERE status = ?`,
		SessionCashingOut, ReasonRestore, SessionCredited)
}

// Stay is an open session.
type Stay struct {
	SessionRef
	Game     ids.Game
	Seamless bool
	// Played says that its player could play after the backup, so that its balance may be out of date.
	Played bool

	topUps int
}

// CashoutsToCome returns the merchant and the merchant_uid of each player who has an open session, by the id of that session's cash-out.
func CashoutsToCome(ctx context.Context, r db.Reader) (map[ids.Transfer]Customer, error) {
	var player Customer
	all := map[ids.Transfer]Customer{}
	err := db.Each(ctx, r, func(s *SessionRef) []any { return []any{&s.UUID, &player.Merchant, &player.MerchantUID} },
		func(s *SessionRef) error { all[transferID(*s, Cashout)] = player; return nil }, `
		SELECT s.uuid, p.merchant_id, p.merchant_uid FROM session s FORCE INDEX (session_one_open) STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = s.uid
		WHERE s.open_uid IS NOT NULL`)
	if err != nil {
		return nil, fmt.Errorf("find the open sessions: %w", err)
	}
	return all, nil
}

// IDOf returns the id that its first deposit, its cash-out or its rebate has.
func (s Stay) IDOf(kind Kind) ids.Transfer { return transferID(s.SessionRef, kind) }

// LaterTopUps returns the numbers of those debits that are top-ups of it.
func (s Stay) LaterTopUps(debits map[ids.Transfer]bool) map[ids.Transfer]int {
	numbers := map[ids.Transfer]int{}
	for number := s.topUps + 1; number <= maxTopUps && len(numbers) < len(debits); number++ {
		if id := depositID(s.SessionRef, number); debits[id] {
			numbers[id] = number
		}
	}
	return numbers
}

// Adoption is one transaction's changes to one player. It calls nobody, and ends with Write.
type Adoption struct {
	l        locked
	restore  ids.Restore
	backupAt time.Time
	added    []ids.Transfer
}

// Adopt begins one, for a wallet that is locked.
func (c *Cashier) Adopt(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet, restore ids.Restore, backupAt time.Time) (*Adoption, error) {
	l, err := c.readLocked(ctx, tx, wallet)
	return &Adoption{l: l, restore: restore, backupAt: backupAt}, err
}

// Stay returns the player's, or nil if they have none or its wallet has been drained.
func (a *Adoption) Stay(ctx context.Context) (*Stay, error) {
	s := a.l.open
	if s == nil {
		return nil, nil
	}
	stay := s.stay()
	if _, err := findTransfer(ctx, a.l.tx, stay.IDOf(Cashout)); !db.IsMissing(err) {
		return nil, err
	}
	return &stay, nil
}

// LastStayBefore returns the last that the player began before some time, even if it has been closed since.
func (a *Adoption) LastStayBefore(ctx context.Context, at time.Time) (Stay, error) {
	s, err := db.One(ctx, a.l.tx, sessionFields, selectSession+`FORCE INDEX (session_player) WHERE uid = ? AND created_at < ? ORDER BY id DESC LIMIT 1`, a.l.Player, at)
	if err != nil {
		return Stay{}, fmt.Errorf("find the backup's stay: %w", err)
	}
	return s.stay(), nil
}

func (s *session) stay() Stay {
	return Stay{s.SessionRef, s.game, s.seamless, s.reason == ReasonRestore, s.topUps}
}

// Correct books play that was lost, or with a negative amount takes back what has been paid a second time.
func (a *Adoption) Correct(ctx context.Context, session ids.Session, basis string, amount money.Amount) error {
	return correction{restore: a.restore, basis: basis, amount: amount}.book(ctx, a.l.tx, a.l.Wallet, session)
}

// Confirm finishes one of our transfers as the merchant has booked it, unless it is finished. If we owe another
// amount than they booked, it opens a dispute, and reports that.
func (a *Adoption) Confirm(ctx context.Context, b Booked) (disputed bool, _ error) {
	t, err := findTransfer(ctx, a.l.tx, b.ID)
	if err != nil || t.Finished() {
		return false, err
	}
	if t.Kind == Deposit {
		return false, a.confirmDeposit(&t, b.Amount)
	}
	if t.holdsSession() {
		s, err := a.l.sessionOf(&t)
		if err != nil {
			return false, err
		}
		a.close(s, SessionCashedOut)
	}
	a.l.done(&t, merchant.Answer{Amount: t.Amount})
	// A rollback moves nothing if its bet never came.
	if b.Amount == t.Amount || (t.Kind == Rollback && b.Amount == 0) {
		return false, nil
	}
	return true, a.l.compare(ctx, &t, merchant.Answer{Status: merchant.Done, Amount: b.Amount})
}

// confirmDeposit collects no debt: if the lost time did that, it is in the stay's correction.
func (a *Adoption) confirmDeposit(t *Transfer, amount money.Amount) error {
	s, err := a.l.sessionOf(t)
	if err != nil {
		return err
	}
	a.l.done(t, merchant.Answer{Amount: amount})
	if t.TopUp == 0 {
		s.status, s.reason, s.client = SessionCashingOut, ReasonRestore, ""
	}
	s.toppingUp, s.debitAgain = false, false
	a.l.saveSession(s)
	return a.l.Post(s.ID, ledger.Entry{Subject: ledger.Deposit, Cause: int64(s.ID), Step: t.TopUp, Amount: amount})
}

func (a *Adoption) close(s *session, status SessionStatus) {
	s.status, a.l.open = status, nil
	a.l.saveSession(s)
}

// PassDeposit is for a stay that went on. If its last deposit is still unfinished, the merchant's books have no money under
// it. So it is taken to have brought none, and the merchant is asked about it, as about one that was resolved by hand.
func (a *Adoption) PassDeposit(ctx context.Context) error {
	s := a.l.open
	t, err := findTransfer(ctx, a.l.tx, depositID(s.SessionRef, s.topUps))
	if db.IsMissing(err) || (err == nil && t.Finished()) {
		return nil
	}
	if err != nil {
		return err
	}
	a.l.confirmAt(&t, &a.l.Now)
	if t.TopUp == 0 {
		return a.confirmDeposit(&t, 0)
	}
	t.LastError, s.debitAgain = "not in the merchant's books", false
	a.l.failDeposit(s, &t, ReasonAbandoned)
	return nil
}

// TopUp adds one to the stay.
func (a *Adoption) TopUp(number int, b Booked) error {
	s := a.l.open
	s.topUps = max(s.topUps, number)
	a.l.saveSession(s)
	a.add(b, Transfer{Kind: Deposit, TopUp: number, Session: s.ID, Game: s.game})
	return a.l.Post(s.ID, ledger.Entry{Subject: ledger.Deposit, Cause: int64(s.ID), Step: number, Amount: b.Amount})
}

// End ends the stay with its cash-out, or with the zero one if it had nothing left. It returns the correction which that took.
func (a *Adoption) End(ctx context.Context, cashout Booked) (gained money.Amount, _ error) {
	s := a.l.open
	gained = cashout.Amount - a.l.Balance()
	if err := a.Correct(ctx, s.ID, string(transferID(s.SessionRef, Cashout)), gained); err != nil {
		return 0, err
	}
	a.close(s, SessionCashedOut)
	return gained, a.cashOut(s.ID, s.game, cashout)
}

func (a *Adoption) cashOut(session ids.Session, game ids.Game, b Booked) error {
	if b.Amount == 0 {
		return nil
	}
	a.add(b, Transfer{Kind: Cashout, Session: session, Game: game})
	return a.l.Post(session, ledger.Entry{Subject: ledger.Cashout, Cause: int64(session), Amount: -b.Amount})
}

// BetEndedBy returns the player's bet that a call ends, if we have that.
func (a *Adoption) BetEndedBy(ctx context.Context, call ids.Transfer) (*Transfer, error) {
	near, err := db.All(ctx, a.l.tx, transferFields,
		selectTransfer+`FORCE INDEX (PRIMARY) WHERE id LIKE ? AND kind = ? AND uid = ?`, call[:sharedByRound]+"%", Bet, a.l.Player)
	if err != nil {
		return nil, fmt.Errorf("find the bet that %s ends: %w", call, err)
	}
	for _, bet := range near {
		if call == EndingID(bet.ID, Win) || call == EndingID(bet.ID, Rollback) {
			return &bet, nil
		}
	}
	return nil, nil
}

// RollBack gives an undecided bet its rollback, for Confirm.
func (a *Adoption) RollBack(bet Transfer) { a.l.rollBack(&bet) }

// Withdraw is for a call that must never be sent, since its bet ended the other way. It is booked as done, with a dispute.
// It reports whether we have such a call.
func (a *Adoption) Withdraw(ctx context.Context, id ids.Transfer) (found bool, _ error) {
	t, err := findTransfer(ctx, a.l.tx, id)
	if db.IsMissing(err) {
		return false, nil
	}
	if err != nil || t.Finished() {
		return true, err
	}
	a.l.done(&t, merchant.Answer{Amount: t.Amount})
	return true, a.l.compare(ctx, &t, merchant.Answer{Status: merchant.NotFound})
}

// PaidOutUnder reports whether a cash-out in the merchant's books paid the payment with this key, and how much of it no payment has drawn on.
func (a *Adoption) PaidOutUnder(ctx context.Context, key []byte) (left money.Amount, found bool, _ error) {
	all, err := readPrepayments(ctx, a.l.tx, [][]byte{key})
	if len(all) == 0 || !all[0].isCashout() {
		return 0, false, err
	}
	return all[0].amount, true, nil
}

// Prepay notes all that a payee has had, under their later keys too, so that paying it again moves no money.
func (a *Adoption) Prepay(payee Payee, basis string, amount money.Amount) {
	a.prepay(PayoutID(payee.Key), basis, amount)
	for _, key := range payee.laterKeys() {
		a.l.tx.Write(`UPDATE prepayment SET amount = 0 WHERE id = ?`, PayoutID(key))
	}
}

func (a *Adoption) prepay(id ids.Transfer, basis string, amount money.Amount) {
	a.l.tx.Upsert(prepaymentColumns, `basis = new.basis, amount = new.amount`, id, a.l.Player, a.restore, basis, amount)
}
