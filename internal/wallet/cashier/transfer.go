package cashier

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/tracing"
	"github.com/slotd/slotd/internal/ledger/outbox"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Kind says which way a transfer goes, and why.
type Kind string

// The kinds of transfer. A session has at most one of each of the first three, top-ups and forwards apart.
const (
	Deposit Kind = "deposit"
	Cashout Kind = "cashout"
	Rebate  Kind = "rebate" // It never passes through the wallet, and holds no session open.

	// A seamless wallet gets a Bet, and then one of the other three unless it refused that. None holds a session open.
	Bet      Kind = "bet"
	Win      Kind = "win"
	Rollback Kind = "rollback" // Undoes a bet that never entered the ledger.
	Refund   Kind = "refund"   // Undoes one that did, and was then turned down, as a sports bet can be. The merchant sees a rollback.
)

// actions has the route of each kind.
var actions = map[Kind]merchant.Action{
	Deposit: merchant.Debit, Cashout: merchant.Credit, Rebate: merchant.Credit,
	Bet: merchant.Bet, Win: merchant.Win, Rollback: merchant.Rollback, Refund: merchant.Rollback,
}

// Action returns the wallet's route for transfers of this kind.
func (k Kind) Action() merchant.Action { return actions[k] }

// TransferStatus is where a transfer stands.
type TransferStatus string

// The statuses of a transfer.
const (
	TransferNew      TransferStatus = "new"      // The merchant cannot have heard of it.
	TransferSent     TransferStatus = "sent"     // The outcome is unknown.
	TransferRejected TransferStatus = "rejected" // The merchant refused a credit, which is still owed.
	TransferDone     TransferStatus = "done"
	TransferFailed   TransferStatus = "failed" // A deposit or a bet that moved no money, and never will.
	// TransferRolledBack is a bet that the merchant may have booked, and that bought nothing. Its rollback is another transfer.
	TransferRolledBack TransferStatus = "rolled_back"
)

// Transfer is one movement of money. Workflow histories hold its JSON, so it
// has no secret, and its names stay.
type Transfer struct {
	ID          ids.Transfer   `json:"id"`
	Kind        Kind           `json:"kind"`
	Status      TransferStatus `json:"status"`
	Session     ids.Session    `json:"sessionId"`
	Player      ids.Player     `json:"uid"`
	Merchant    ids.Merchant   `json:"merchantId"`
	MerchantUID string         `json:"merchantUid"`
	Game        ids.Game       `json:"gameId"`
	Currency    string         `json:"currency"`
	LaunchReqID string         `json:"launchReqId,omitempty"`
	// TopUp counts the deposits of a session after its first.
	TopUp int `json:"topUp,omitzero"`
	// Forward counts the cash-outs that a seamless session sends while it is open.
	Forward int `json:"forward,omitzero"`
	// Round is shared by a bet and the call that ends it, which also names that Bet.
	Round ids.Round     `json:"roundId,omitzero"`
	Bet   ids.Transfer  `json:"betTransferId,omitzero"`
	Grant ids.FreeGrant `json:"grantId,omitzero"`
	// Jackpot is part of a win's Amount.
	Jackpot money.Amount `json:"jackpotWin,omitzero"`
	// PlayerReqID is that of the spin or the slip behind a bet.
	PlayerReqID string `json:"-"`
	// Amount is 0 for a deposit until it is done.
	Amount       money.Amount `json:"amount"`
	MerchantTxID string       `json:"merchantTxId,omitempty"`
	Attempts     int          `json:"attempts"`
	LastError    string       `json:"lastError,omitempty"`
	CreatedAt    time.Time    `json:"createdAt"`
	TriedAt      *time.Time   `json:"triedAt,omitempty"`
	NextTryAt    *time.Time   `json:"nextTryAt,omitempty"`
	// WalletURL is where it was sent, or "" until then. Only that address knows whether it was booked,
	// so every later call goes there too. Its path may be a secret, which keeps it out of histories.
	WalletURL string `json:"-"`
	// Parked says that it waits for the merchant to take calls again, and is then tried ahead of NextTryAt.
	Parked bool `json:"parked,omitzero"`
	// HeldBack says why the last attempt made no call. It is not stored.
	HeldBack string `json:"heldBack,omitempty"`
	// Next is the top-up that finishing this deposit has just made, and that is due. It is not stored.
	Next *Transfer `json:"next,omitempty"`
	// Trace is the request that waits for a deposit in a shared workflow. It is not stored.
	Trace tracing.Parent `json:"traceparent,omitempty"`
}

// Finished reports whether the outcome is known for good.
func (t Transfer) Finished() bool {
	return t.Status == TransferDone || t.Status == TransferFailed || t.Status == TransferRolledBack
}

func (t Transfer) holdsSession() bool {
	return t.Kind == Deposit || (t.Kind == Cashout && t.Forward == 0)
}

func (t Transfer) request() merchant.Request {
	request := merchant.Request{
		Action: t.Kind.Action(), ReqID: t.ID, MerchantUID: t.MerchantUID, Game: t.Game, Currency: t.Currency, LaunchReqID: t.LaunchReqID,
		RoundPart: merchant.RoundPart{Round: t.Round, Bet: t.Bet, Grant: t.Grant, Jackpot: t.Jackpot},
	}
	if t.Kind != Deposit {
		request.Amount = t.Amount
	}
	if request.Action == merchant.Credit {
		request.Kind = string(t.Kind)
	}
	return request
}

const selectTransfer = `SELECT ` + transferColumns + ` FROM transfer `

// transferColumns names the table for those that a session has too.
const transferColumns = `transfer.id, kind, transfer.status, session_id, transfer.uid, merchant_id, merchant_uid, transfer.game_id, currency, launch_req_id, top_up,
		forward, round_id, bet_id, grant_id, jackpot, player_req_id,
		amount, merchant_tx_id, attempts, last_error, transfer.created_at, tried_at, next_try_at, wallet_url,
		(SELECT COUNT(*) FROM parked_transfer FORCE INDEX (PRIMARY) WHERE transfer_id = transfer.id)`

func transferFields(t *Transfer) []any {
	return []any{
		&t.ID, &t.Kind, &t.Status, &t.Session, &t.Player, &t.Merchant, &t.MerchantUID, &t.Game, &t.Currency, &t.LaunchReqID, &t.TopUp,
		&t.Forward, &t.Round, &t.Bet, &t.Grant, &t.Jackpot, &t.PlayerReqID,
		&t.Amount, &t.MerchantTxID, &t.Attempts, &t.LastError, &t.CreatedAt, &t.TriedAt, &t.NextTryAt, &t.WalletURL, &t.Parked,
	}
}

// transferID follows from the session, so that after a database restore an id
// is neither used again for new money nor replaced for old money.
func transferID(s SessionRef, kind Kind) ids.Transfer {
	return ids.Transfer(uuid.NewSHA1(s.UUID, []byte(kind)).String())
}

func findTransfer(ctx context.Context, r db.Reader, id ids.Transfer) (Transfer, error) {
	t, err := db.One(ctx, r, transferFields, selectTransfer+`WHERE id = ?`, id)
	if err != nil {
		return t, fmt.Errorf("read transfer %s: %w", id, err)
	}
	return t, nil
}

// Reread returns a workflow's transfer as it now stands.
func (c *Cashier) Reread(ctx context.Context, t Transfer) (Transfer, error) {
	return findTransfer(ctx, c.DB, t.ID)
}

// Transfer looks a transfer up for a person, who may have mistyped its id.
func (c *Cashier) Transfer(ctx context.Context, id ids.Transfer) (Transfer, error) {
	return LookUpTransfer(ctx, c.DB, id)
}

// LookUpTransfer is Cashier.Transfer within a transaction.
func LookUpTransfer(ctx context.Context, r db.Reader, id ids.Transfer) (Transfer, error) {
	t, err := findTransfer(ctx, r, id)
	if db.IsMissing(err) {
		return t, refusal.NotFound.Errorf("transfer %.64q was not found", id)
	}
	return t, err
}

func (l locked) newTransfer(s *session, kind Kind, amount money.Amount, launchReqID string) *Transfer {
	return l.insertTransfer(Transfer{ID: transferID(s.SessionRef, kind), Kind: kind, Session: s.ID, Game: s.game, LaunchReqID: launchReqID, Amount: amount})
}

// insertTransfer gives a transfer its player's account, and stores it as new and due.
func (l locked) insertTransfer(t Transfer) *Transfer {
	t.Player, t.Merchant, t.MerchantUID, t.Currency = l.Player, l.account.merchant, l.account.merchantUID, l.account.currency
	t.Status, t.CreatedAt, t.NextTryAt = TransferNew, l.Now, new(l.Now)
	AddTransfers(l.tx, t)
	return &t
}

// AddTransfers stores new ones. The caller holds their players' wallets.
func AddTransfers(tx *db.Tx, transfers ...Transfer) {
	for _, t := range transfers {
		tx.Insert(`transfer (id, session_id, kind, top_up, forward, status, uid, merchant_id, merchant_uid, game_id, currency, launch_req_id,
			round_id, bet_id, grant_id, jackpot, player_req_id, amount, wallet_url, next_try_at, created_at)`,
			t.ID, t.Session, t.Kind, t.TopUp, t.Forward, t.Status, t.Player, t.Merchant, t.MerchantUID, t.Game, t.Currency, t.LaunchReqID,
			t.Round, t.Bet, t.Grant, t.Jackpot, t.PlayerReqID, t.Amount, t.WalletURL, t.NextTryAt, t.CreatedAt)
	}
}

// saveTransfer stores a transfer that was read, unfinished, under this lock. It is then no longer parked.
func (l locked) saveTransfer(t *Transfer) {
	l.unpark(t)
	var finishedAt *time.Time
	if t.Finished() {
		finishedAt, t.NextTryAt = &l.Now, nil
		outbox.AddTransfers(l.tx, t.ID)
	}
	l.tx.Write(`
		UPDATE transfer SET status = ?, amount = ?, merchant_tx_id = ?, attempts = ?, last_error = ?,
			tried_at = ?, next_try_at = ?, finished_at = ?, wallet_url = ?
		WHERE id = ?`,
		t.Status, t.Amount, t.MerchantTxID, t.Attempts, t.LastError, t.TriedAt, t.NextTryAt, finishedAt, t.WalletURL, t.ID)
}
