package admin

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/erasure"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
)

func (a *Admin) search(ctx context.Context, c call) ([]office.Match, error) {
	return a.Office.Search(ctx, c.Query("q"))
}

func (a *Admin) account(ctx context.Context, c call) (office.Account, error) {
	return a.Office.Account(ctx, id[ids.Player](c))
}

// ofPlayer makes a route of one of a player's paged lists.
func ofPlayer[Cursor ~int64, Page any](a *Admin, list func(context.Context, ids.Player, Cursor) (Page, error)) func(context.Context, call) (Page, error) {
	return func(ctx context.Context, c call) (page Page, err error) {
		start, err := before[Cursor](c)
		if err != nil {
			return page, err
		}
		player, err := a.Catalog.Player(ctx, id[ids.Player](c))
		if err != nil {
			return page, err
		}
		return list(ctx, player.ID, start)
	}
}

func (a *Admin) setFreeze(frozen bool) func(context.Context, call, withReason) (catalog.Freeze, error) {
	return func(ctx context.Context, c call, r withReason) (catalog.Freeze, error) {
		return a.Catalog.ChangeFreeze(ctx, c.author(r), id[ids.Player](c), func(f *catalog.Freeze) { f.ByStaff = frozen })
	}
}

type kickResponse struct {
	Kicked bool `json:"kicked"`
}

func (a *Admin) kick(ctx context.Context, c call, r withReason) (reply kickResponse, err error) {
	player, err := a.Catalog.Player(ctx, id[ids.Player](c))
	if err == nil {
		reply.Kicked, err = a.Cashier.Kick(ctx, c.author(r), player.ID, a.Office.Workflows)
	}
	return reply, err
}

func (a *Admin) erasure(ctx context.Context, c call) (erasure.Standing, error) {
	return a.Eraser.Look(ctx, id[ids.Player](c))
}

func (a *Admin) erase(ctx context.Context, c call, r withReason) (erasure.Erasure, error) {
	return a.Eraser.Erase(ctx, c.author(r), id[ids.Player](c))
}

type adjustRequest struct {
	withKey
	Subject string       `json:"subject"`
	Amount  money.Amount `json:"amount"`
}

func (a *Admin) adjust(ctx context.Context, c call, r adjustRequest) (office.Request, error) {
	return a.Office.Adjust(ctx, c.author(r.withReason), r.Key, office.Adjustment{Player: id[ids.Player](c), Subject: r.Subject, Amount: r.Amount})
}

type roundResponse struct {
	office.Round
	token.Link
}

func (a *Admin) round(ctx context.Context, c call) (r roundResponse, err error) {
	if r.Round, err = a.Office.Round(ctx, id[ids.Round](c)); err != nil {
		return r, err
	}
	ticket, game, err := a.History.ReplayClaims(ctx, r.ID)
	if err == nil {
		r.Link, err = a.Tokens.ReplayLink(a.PublicURL, game, ticket, time.Now())
	}
	return r, err
}
