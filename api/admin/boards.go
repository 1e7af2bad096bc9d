package admin

import (
	"context"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
)

func (a *Admin) boardRoutes() []Route {
	return []Route{
		{get, "/merchants/:id/boards", staff.Viewer, noBody(a.boards)},
		{post, "/merchants/:id/boards", staff.Operator, withBody(a.configureBoards)},
		{post, "/attempts/:id/withdraw", staff.Operator, withBody(a.withdrawResult)},
		{post, "/attempts/:id/annotate", staff.Operator, withBody(a.annotateResult)},
	}
}

type boardsResponse struct {
	board.View
	// NextRules are those of days on which nobody has made an attempt yet.
	NextRules *board.Rules `json:"nextRules,omitzero"`
}

func (a *Admin) boards(ctx context.Context, c call) (r boardsResponse, err error) {
	owner, err := a.Catalog.Merchant(ctx, id[ids.Merchant](c))
	if err != nil {
		return r, err
	}
	if r.View, err = a.Boards.View(ctx, owner.ID, board.Query{Date: c.Query("date"), Currency: c.Query("currency")}, promo.Viewer{Privileged: true}); err != nil {
		return r, err
	}
	r.NextRules, err = a.Boards.Rules(ctx, owner.ID, r.Currency)
	return r, err
}

type boardsRequest struct {
	withKey
	Currency string `json:"currency"`
	board.Rules
}

func (a *Admin) configureBoards(ctx context.Context, c call, r boardsRequest) (office.Request, error) {
	setup := board.Setup{Merchant: id[ids.Merchant](c), Rules: r.Rules}
	var err error
	if setup.Currency, err = a.promotionCurrency(ctx, setup.Merchant, r.Currency); err != nil {
		return office.Request{}, err
	}
	if !r.Enabled {
		return a.ask(ctx, c, r.withKey, setup, nil)
	}
	w, err := a.warnOfLeastBet(ctx, setup.Merchant, setup.Currency, r.LeastBet, "gameId", r.Game)
	if err != nil {
		return office.Request{}, err
	}
	return a.ask(ctx, c, r.withKey, setup, w)
}

func (a *Admin) withdrawResult(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Boards.Withdraw(ctx, c.author(r), id[board.AttemptID](c))
}

type noteRequest struct {
	withReason
	board.Note
}

func (a *Admin) annotateResult(ctx context.Context, c call, r noteRequest) (done, error) {
	return done{}, a.Boards.Annotate(ctx, c.author(r.withReason), id[board.AttemptID](c), r.Note)
}
