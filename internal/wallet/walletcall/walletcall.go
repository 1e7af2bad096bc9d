// Package walletcall is the one way to make a call that slotd owes a merchant, such as a transfer.
//
// Whoever owes a call commits a row for it, and has a workflow attempt it until the merchant settles it.
// It is safe because the address is committed before the merchant hears of the call, every
// later attempt goes there under the same id, and any answer that is not clear counts as unknown.
package walletcall

import (
	"cmp"
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Caller makes the attempts.
type Caller struct {
	DB      *db.DB
	Catalog *catalog.Catalog
	Client  *merchant.Client
	Breaker *breaker.Breaker
}

// Target says where a call goes, and which calls it competes with.
type Target struct {
	Merchant ids.Merchant
	// ID is what the call counts as for the breaker.
	ID string
	// SentTo is the address of its earlier attempts, or "".
	SentTo string
	// Lane keeps a call apart from the transfers and their breaker, so that it never holds money up. A transfer has none.
	Lane *breaker.Lane
	// Other is set for a call that goes to somebody else on the merchant's behalf, such as a bet's provider. It needs a Lane.
	Other *merchant.Wallet
	// Forced is for an operator's attempt, which passes an open breaker.
	Forced bool
}

// Call is the three steps of an attempt, as one kind of call takes them.
type Call interface {
	// Commit stores where the call goes, unless it has an address already, and returns that address.
	// It returns "" if no call is to be made now, as it must when there is an obstacle.
	// For a call with a Lane, ErrHeld is one. A transfer reads the hold in its own transaction.
	Commit(ctx context.Context, present merchant.Wallet, obstacle error) (sentTo string, err error)
	// Send calls the wallet. A probe, which tests a merchant that has been down, must make only one call.
	Send(ctx context.Context, client *merchant.Client, to merchant.Wallet, probe bool) Reply
	// Record stores the reply, and when to try again if it settles nothing.
	Record(ctx context.Context, reply Reply) error
}

// Attempt tries a call once. A merchant who fails is no error: Record is told of it.
func (c *Caller) Attempt(ctx context.Context, target Target, call Call) error {
	owner, err := c.Catalog.Merchant(ctx, target.Merchant)
	if err != nil {
		return err
	}
	to := *cmp.Or(target.Other, &owner.Wallet)
	var held bool
	if target.Lane != nil {
		if held, err = Held(ctx, c.DB); err != nil {
			return err
		}
		held = held || owner.RestoreAwaits == catalog.Books
	}
	permit, obstacle := (*breaker.Permit)(nil), ErrHeld
	if !held {
		permit, obstacle = c.enter(ctx, to, target)
	}
	sentTo, err := call.Commit(ctx, to, obstacle)
	if err != nil || sentTo == "" {
		if permit != nil {
			permit.Leave(ctx, breaker.Unused)
		}
		return err
	}
	reply, result := call.Send(ctx, c.Client, to.At(sentTo), permit.Probe && !target.Forced), breaker.Answered
	if reply.Doubt != nil {
		result = breaker.Unknown
	}
	reply.MerchantDown = permit.Leave(ctx, result)
	return call.Record(context.WithoutCancel(ctx), reply)
}

func (c *Caller) enter(ctx context.Context, wallet merchant.Wallet, t Target) (*breaker.Permit, error) {
	switch {
	case t.Lane != nil:
		return c.Breaker.EnterLane(ctx, t.Merchant, *t.Lane)
	case wallet.At(t.SentTo).URL != wallet.URL:
		return c.Breaker.EnterLane(ctx, t.Merchant, breaker.EarlierAddresses)
	}
	return c.Breaker.Enter(ctx, t.Merchant, ids.Transfer(t.ID), t.Forced)
}

// MaxNoteLength is the most characters that are stored of a cause, or of a merchant's words.
const MaxNoteLength = 255

// Reply is what an attempt learned: the merchant's answer, or else why the outcome is unknown.
type Reply struct {
	merchant.Answer
	Doubt error
	// Mismatch is a query's word that the merchant has booked other money under the call's id.
	Mismatch error
	// MerchantDown says that the breaker is open now.
	MerchantDown bool
}

// Cause says why the reply did not settle its call. A mismatch comes first, since it explains the rest.
func (r Reply) Cause() string {
	cause := "rejected: " + r.Reason
	if r.Doubt != nil {
		cause = r.Doubt.Error()
	}
	if r.Mismatch != nil {
		cause = fmt.Sprint(r.Mismatch, "; then ", cause)
	}
	return wire.Clip(cause, MaxNoteLength)
}
