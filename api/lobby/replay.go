package lobby

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
)

type replayResponse struct {
	history.Replay
	gameMath // The version that the round was drawn from.
}

func (l *Lobby) replay(ctx context.Context, call playerCall) (replayResponse, error) {
	id, err := privateID[ids.Round](call, "roundId")
	if err != nil {
		return replayResponse{}, err
	}
	return l.replayOf(ctx, l.historyOf(call.player), call.Player, id)
}

func (l *Lobby) replayOf(ctx context.Context, past history.History, player ids.Player, id ids.Round) (replayResponse, error) {
	replay, err := past.Replay(ctx, player, id)
	if err != nil {
		return replayResponse{}, err
	}
	math, err := l.Catalog.Math(ctx, replay.Math)
	if err != nil {
		return replayResponse{}, err
	}
	return replayResponse{replay, describeMath(math)}, nil
}

type sharedReplayResponse struct {
	replayResponse
	Name string `json:"name"`
	units
	Lang string `json:"lang"`
}

// sharedReplay serves a replay link, which may have been passed on.
func (l *Lobby) sharedReplay(r *http.Request) (*sharedReplayResponse, error) {
	replay, err := l.Tokens.CheckReplay(bearer(r))
	if err != nil {
		return nil, badToken(err)
	}
	if !l.ReplayThrottle.Allow(replay.Round, time.Now()) {
		return nil, errBusy
	}
	player, err := l.tokenPlayer(r.Context(), token.Claims{Player: replay.Player, Merchant: replay.Merchant, MerchantUID: replay.MerchantUID})
	if errors.Is(err, catalog.ErrNotFound) {
		return nil, badToken(token.ErrInvalid)
	}
	if err != nil {
		return nil, err
	}
	return l.share(r.Context(), player, player.ID, replay.Round)
}

// share returns a round for a viewer of the same merchant and currency. It shows no balance, and nothing that its player typed.
func (l *Lobby) share(ctx context.Context, viewer catalog.Player, owner ids.Player, round ids.Round) (*sharedReplayResponse, error) {
	replay, err := l.replayOf(ctx, l.History, owner, round)
	if err != nil {
		return nil, err
	}
	replay.Anonymise()
	settings, err := l.Catalog.Settings(ctx, viewer.Merchant, viewer.Currency, replay.Game)
	if err != nil {
		return nil, err
	}
	return &sharedReplayResponse{replay, settings.Name, units{viewer.Currency, settings.Currency.Decimals}, viewer.Lang}, nil
}
