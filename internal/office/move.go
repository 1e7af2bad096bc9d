package office

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// Move has the unfinished calls that were sent to an earlier wallet URL go on at the merchant's present one.
// If the old address has booked a call and the new one does not know, it is paid twice. So a Move always takes two people.
type Move struct {
	Merchant ids.Merchant `json:"merchantId"`
	From     string       `json:"from"`
	To       string       `json:"to"`
}

// MoveCalls asks for a Move.
func (o *Office) MoveCalls(ctx context.Context, by auditlog.Author, key string, m Move) (Request, error) {
	return o.submit(ctx, by, key, KindMove, &m)
}

// EarlierAddresses returns what waits for a wallet URL that its merchant no longer has.
func (o *Office) EarlierAddresses(ctx context.Context) ([]walletcall.Unfinished, error) {
	return o.earlierAddresses(ctx, o.DB)
}

func (o *Office) earlierAddresses(ctx context.Context, r db.Reader) (all []walletcall.Unfinished, _ error) {
	parts, err := cashier.AtEarlierAddresses(ctx, r)
	if err != nil {
		return nil, err
	}
	for _, calls := range o.Features.Calls {
		more, err := calls.AtEarlierAddresses(ctx, r)
		if err != nil {
			return nil, err
		}
		parts = append(parts, more...)
	}
	for _, part := range parts {
		i := slices.IndexFunc(all, func(u walletcall.Unfinished) bool { return u.Address == part.Address })
		if i < 0 {
			i, all = len(all), append(all, walletcall.Unfinished{Address: part.Address, Owed: map[string]money.Amount{}})
		}
		u := &all[i]
		u.Transfers, u.Amount, u.FeatureCalls, u.Unconfirmed = u.Transfers+part.Transfers, u.Amount+part.Amount, u.FeatureCalls+part.FeatureCalls, u.Unconfirmed+part.Unconfirmed
		maps.Copy(u.Owed, part.Owed)
	}
	slices.SortFunc(all, func(a, b walletcall.Unfinished) int { return cmp.Compare(a.URL, b.URL) })
	return all, nil
}

func (m *Move) from() walletcall.Address {
	return walletcall.Address{Merchant: m.Merchant, URL: m.From}
}

// obstacle says why there is nothing to move, or returns "".
func (m *Move) obstacle(ctx context.Context, o *Office, r db.Reader) (string, error) {
	present, err := db.One(ctx, r, db.Value[string], `SELECT wallet_url FROM merchant WHERE id = ? FOR SHARE`, m.Merchant)
	if err != nil {
		return "", fmt.Errorf("read the wallet URL of merchant %d: %w", m.Merchant, err)
	}
	if present != m.To {
		return "calls can move only to the merchant's present wallet URL, which is " + present, nil
	}
	earlier, err := o.earlierAddresses(ctx, r)
	if err != nil || slices.ContainsFunc(earlier, func(u walletcall.Unfinished) bool { return u.Address == m.from() && u.Transfers+u.FeatureCalls > 0 }) {
		return "", err
	}
	return "no unfinished call waits at that earlier address", nil
}

func (m *Move) validate(ctx context.Context, o *Office, tx *db.Tx, _ Request) (bool, error) {
	if err := catalog.CheckExist(ctx, tx, m.Merchant); err != nil {
		return false, err
	}
	obstacle, err := m.obstacle(ctx, o, tx)
	if obstacle != "" {
		err = refusal.Conflict.Errorf("%s", obstacle)
	}
	return true, err
}

func (m *Move) execute(ctx context.Context, o *Office, tx *db.Tx, r Request) error {
	move := walletcall.Move{From: m.from(), To: m.To, Request: r.ID, By: r.Asked}
	transfers, err := cashier.MoveTransfers(ctx, tx, move)
	if err != nil {
		return fmt.Errorf("move transfers: %w", err)
	}
	// Asked under their wallets' locks, which a new request to resolve one takes too.
	if err := refuseIfBeingResolved(ctx, tx, transfers); err != nil {
		return err
	}
	var goods int64
	for _, calls := range o.Features.Calls {
		moved, err := calls.Move(ctx, tx, move)
		if err != nil {
			return fmt.Errorf("move goods: %w", err)
		}
		goods += moved
	}
	tx.AfterCommit(func() { go o.wake(ctx, transfers...) })
	type logged struct {
		URL       string `json:"walletUrl"`
		Transfers int    `json:"transfers,omitzero"`
		Goods     int64  `json:"goods,omitzero"`
		Request   int64  `json:"request,omitzero"`
	}
	return auditlog.Append(tx, r.Asked, auditlog.CallsMoved, catalog.MerchantTarget(m.Merchant), logged{URL: m.From}, logged{m.To, len(transfers), goods, r.ID})
}

// refuseIfBeingResolved keeps a transfer where it is while somebody says that its address has booked it.
func refuseIfBeingResolved(ctx context.Context, tx *db.Tx, transfers []cashier.Transfer) error {
	waiting, err := waitingResolutions(ctx, tx)
	for _, t := range transfers {
		if requests := waiting[t.ID]; len(requests) > 0 {
			return refusal.Conflict.Errorf("request %d waits to resolve one of these transfers; approve or reject that first", requests[0].ID)
		}
	}
	return err
}
