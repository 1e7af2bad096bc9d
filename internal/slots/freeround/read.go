package freeround

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
)

// ErrNotFound says that a grant does not exist or is another merchant's, and not which.
var ErrNotFound = refusal.NotFound.Errorf("there is no such grant")

// Ref is how a merchant names a grant: by its own key, or by our id, which those of staff and the lucky draw have too.
type Ref struct {
	Key wire.ID       `json:"grantKey"`
	ID  ids.FreeGrant `json:"grantId"`
}

// Find looks up a grant to one of a merchant's players.
func (gs Grants) Find(ctx context.Context, merchant ids.Merchant, ref Ref) (Grant, error) {
	if (ref.Key == "") == (ref.ID == 0) {
		return Grant{}, refusal.Invalid.Errorf("give either grantKey or grantId")
	}
	if ref.Key == "" {
		return find(ctx, gs.DB, "PRIMARY", `g.id = ? AND g.merchant_id = ?`, ref.ID, merchant)
	}
	return find(ctx, gs.DB, "free_grant_once", `g.merchant_id = ? AND g.source = ? AND g.grant_key = ?`, merchant, ByMerchant, string(ref.Key))
}

// Read looks up any grant.
func Read(ctx context.Context, r db.Reader, id ids.FreeGrant) (Grant, error) {
	return find(ctx, r, "PRIMARY", `g.id = ?`, id)
}

func find(ctx context.Context, r db.Reader, index, condition string, args ...any) (Grant, error) {
	g, err := db.One(ctx, r, grantFields, selectGrants(index)+`WHERE `+condition, args...)
	if db.IsMissing(err) {
		return g, ErrNotFound
	}
	if err != nil {
		return g, fmt.Errorf("read a grant of free rounds: %w", err)
	}
	g.derive()
	return g, nil
}

// Page is a page of grants.
type Page = db.Page[Grant]

// Of returns a page of a player's grants, newest first.
func (gs Grants) Of(ctx context.Context, player ids.Player, before int64) (Page, error) {
	page, err := db.PageBefore(ctx, gs.DB, before, func(g Grant) int64 { return int64(g.ID) }, grantFields,
		selectGrants("free_grant_player")+`WHERE g.uid = ? AND g.id < ? ORDER BY g.id DESC LIMIT ?`, player)
	if err != nil {
		return page, fmt.Errorf("list the grants of player %d: %w", player, err)
	}
	for i := range page.Items {
		page.Items[i].derive()
	}
	return page, nil
}
