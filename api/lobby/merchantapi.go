package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
)

// KitCallsPerSecond is how often one merchant may call the routes below, on each server.
const KitCallsPerSecond = 50

// mountMerchantAPI adds a merchant's routes beyond /launch. Each looks its ids up under the
// caller's own, so that another merchant's are not found. A disabled merchant keeps them.
func (l *Lobby) mountMerchantAPI(public gin.IRoutes) {
	merchantAPI(l, public, "games", l.games)
	merchantAPI(l, public, "freeze", onPlayer(l, l.setFreeze(true)))
	merchantAPI(l, public, "unfreeze", onPlayer(l, l.setFreeze(false)))
	merchantAPI(l, public, "kick", onPlayer(l, l.kick))
	merchantAPI(l, public, "revoke", onPlayer(l, l.revoke))
	merchantAPI(l, public, "confirm_exclusions", l.confirmExclusions)
	merchantAPI(l, public, "erase", onPlayer(l, l.Eraser.Erase))
	merchantAPI(l, public, "transfer", l.transfer)
	merchantAPI(l, public, "replay_link", l.replayLink)
	merchantAPI(l, public, "statement", l.statement)
	merchantAPI(l, public, "round_feed", feed(l.Reports.Rounds))
	merchantAPI(l, public, "transfer_feed", feed(l.Reports.Transfers))
}

func merchantAPI[In, Out any](l *Lobby, public gin.IRoutes, action string, serve func(context.Context, catalog.Merchant, In) (Out, error)) {
	public.POST("/"+action, signed(l, action, l.limitMerchantAPI, serve))
}

func (l *Lobby) limitMerchantAPI(who *signer) (done func(), err error) {
	if !l.KitThrottle.Allow(who.id, time.Now()) {
		return nil, errBusy
	}
	return func() {}, nil
}

type playerRequest struct {
	MerchantUID wire.ID `json:"merchant_uid"`
	Reason      string  `json:"reason"`
}

// onPlayer makes a route out of something that a merchant does to one of its players, for the audit log to record.
// It finds an erased player too, for as long as their name is remembered.
func onPlayer[Out any](l *Lobby, do func(context.Context, auditlog.Author, ids.Player) (Out, error)) func(context.Context, catalog.Merchant, playerRequest) (Out, error) {
	return func(ctx context.Context, caller catalog.Merchant, r playerRequest) (out Out, err error) {
		by := byMerchant(caller, r.Reason)
		if err := by.Check(); err != nil {
			return out, err
		}
		player, err := l.findPlayer(ctx, l.Catalog.PlayerOnceNamed, caller, r.MerchantUID)
		if err != nil {
			return out, err
		}
		return do(ctx, by, player.ID)
	}
}

func byMerchant(caller catalog.Merchant, reason string) auditlog.Author {
	return auditlog.Author{By: fmt.Sprint("merchant ", caller.ID), Reason: cmp.Or(strings.TrimSpace(reason), "none given")}
}

func (l *Lobby) playerOf(ctx context.Context, caller catalog.Merchant, merchantUID wire.ID) (catalog.Player, error) {
	return l.findPlayer(ctx, l.Catalog.PlayerNamed, caller, merchantUID)
}

func (l *Lobby) findPlayer(ctx context.Context, named func(context.Context, ids.Merchant, string) (catalog.Player, error), caller catalog.Merchant, merchantUID wire.ID) (catalog.Player, error) {
	if err := wire.CheckLength("merchant_uid", merchantUID, 1, 64); err != nil {
		return catalog.Player{}, refusal.Invalid.Wrap(err)
	}
	player, err := named(ctx, caller.ID, string(merchantUID))
	if errors.Is(err, catalog.ErrNotFound) && caller.RestoreAwaits == catalog.Books { // Their export may bring this one back.
		return player, l.refuseForRestore(ctx, caller)
	}
	return player, err
}

type freezeResponse struct {
	Frozen bool `json:"frozen"`
	catalog.Freeze
}

func (l *Lobby) setFreeze(frozen bool) func(context.Context, auditlog.Author, ids.Player) (freezeResponse, error) {
	return func(ctx context.Context, by auditlog.Author, player ids.Player) (freezeResponse, error) {
		freeze, err := l.Catalog.ChangeFreeze(ctx, by, player, func(f *catalog.Freeze) { f.ByMerchant = frozen })
		return freezeResponse{freeze.Frozen(), freeze}, err
	}
}

type kickResponse struct {
	Kicked bool `json:"kicked"`
}

func (l *Lobby) kick(ctx context.Context, by auditlog.Author, player ids.Player) (kickResponse, error) {
	kicked, err := l.Cashier.Kick(ctx, by, player, l.Dispatcher)
	return kickResponse{kicked}, err
}

func (l *Lobby) revoke(ctx context.Context, by auditlog.Author, player ids.Player) (struct{}, error) {
	return struct{}{}, l.Catalog.RevokeTokens(ctx, by, player)
}

type transferRequest struct {
	ID ids.Transfer `json:"req_id"`
}

func (l *Lobby) transfer(ctx context.Context, caller catalog.Merchant, r transferRequest) (report.Transfer, error) {
	if err := wire.CheckLength("req_id", r.ID, 1, 64); err != nil {
		return report.Transfer{}, refusal.Invalid.Wrap(err)
	}
	return l.Reports.Transfer(ctx, caller.ID, r.ID)
}

type replayLinkRequest struct {
	Round ids.Round `json:"roundId"`
}

func (l *Lobby) replayLink(ctx context.Context, caller catalog.Merchant, r replayLinkRequest) (token.Link, error) {
	replay, game, err := l.roundOf(ctx, caller, r.Round)
	if err != nil {
		return token.Link{}, err
	}
	return l.Tokens.ReplayLink(l.PublicURL, game, replay, time.Now())
}

// roundOf returns whose round it is and of which game, if the player is the caller's.
func (l *Lobby) roundOf(ctx context.Context, caller catalog.Merchant, round ids.Round) (token.ReplayClaims, ids.Game, error) {
	if round < 1 {
		return token.ReplayClaims{}, "", refusal.Invalid.Errorf("roundId must be a positive integer")
	}
	claims, game, err := l.History.ReplayClaims(ctx, round)
	if err == nil && claims.Merchant != caller.ID {
		err = history.ErrNoRound
	}
	return claims, game, err
}

type statementRequest struct {
	From     string `json:"from"`
	To       string `json:"to"`
	Currency string `json:"currency"`
}

func (l *Lobby) statement(ctx context.Context, caller catalog.Merchant, r statementRequest) (report.Statement, error) {
	return l.Reports.Statement(ctx, caller.ID, r.Currency, r.From, cmp.Or(r.To, r.From), report.ForMerchant)
}

type feedRequest struct {
	Cursor int64 `json:"cursor"`
	Limit  *int  `json:"limit"`
}

func feed[T any](read func(context.Context, ids.Merchant, int64, int) (report.Feed[T], error)) func(context.Context, catalog.Merchant, feedRequest) (report.Feed[T], error) {
	return func(ctx context.Context, caller catalog.Merchant, r feedRequest) (report.Feed[T], error) {
		page, err := read(ctx, caller.ID, r.Cursor, *cmp.Or(r.Limit, new(report.MaxFeedItems)))
		if lost, ok := errors.AsType[report.LostCursor](err); ok {
			return page, api.Error{Status: http.StatusConflict, Code: "cursor_lost", Message: lost.Error(), ResumeAt: &lost.ResumeAt}
		}
		return page, err
	}
}
