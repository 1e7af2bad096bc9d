package lobby

import (
	"context"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// mountCompetitions adds the routes of tournaments and boards: the merchant's, and then the player's.
func (l *Lobby) mountCompetitions(public gin.IRoutes) {
	merchantAPI(l, public, "tournaments", l.merchantTournaments)
	merchantAPI(l, public, "tournament", l.tournamentResults)
	merchantAPI(l, public, "tournament_event", l.tournamentEvent)
	merchantAPI(l, public, "boards", l.merchantBoards)

	public.GET("/tournaments", forLiveToken(l, l.playerTournaments))
	public.GET("/boards", forLiveToken(l, l.playerBoards))
	public.POST("/board_attempt", forAction(l, l.startAttempt))
	public.GET("/board_replay", forLiveToken(l, l.boardReplay))
}

type tournamentsResponse struct {
	Tournaments []tournament.Standings `json:"tournaments"`
}

func (l *Lobby) merchantTournaments(ctx context.Context, caller catalog.Merchant, _ struct{}) (tournamentsResponse, error) {
	shown, err := l.Tournaments.Shown(ctx, caller.ID, tournament.AnyCurrency, promo.Viewer{Privileged: true})
	return tournamentsResponse{shown}, err
}

type namedTournament struct {
	tournament.Standings
	GameNames []string `json:"gameNames,omitempty"`
}

type playerTournamentsResponse struct {
	Tournaments []namedTournament `json:"tournaments"`
}

func (l *Lobby) playerTournaments(ctx context.Context, call playerCall) (r playerTournamentsResponse, _ error) {
	if call.frozen() {
		return r, nil
	}
	shown, err := l.Tournaments.Shown(ctx, call.Merchant, call.player.Currency, promo.Viewer{Player: call.Player})
	for _, t := range shown {
		names := make([]string, len(t.Games))
		for i, game := range t.Games {
			if names[i], err = l.gameName(ctx, call.Merchant, game); err != nil {
				return r, err
			}
		}
		r.Tournaments = append(r.Tournaments, namedTournament{t, names})
	}
	return r, err
}

type tournamentRequest struct {
	Tournament tournament.ID `json:"tournamentId"`
}

func (l *Lobby) tournamentResults(ctx context.Context, caller catalog.Merchant, r tournamentRequest) (tournament.Standings, error) {
	return l.Tournaments.Results(ctx, r.Tournament, caller.ID)
}

type eventRequest struct {
	EventID     wire.ID `json:"eventId"`
	MerchantUID wire.ID `json:"merchant_uid"`
	Kind        string  `json:"kind"`
}

type tournamentEventRequest struct {
	tournamentRequest
	eventRequest
}

func (l *Lobby) tournamentEvent(ctx context.Context, caller catalog.Merchant, r tournamentEventRequest) (tournament.Receipt, error) {
	player, err := l.playerOf(ctx, caller, r.MerchantUID)
	if err != nil {
		return tournament.Receipt{}, err
	}
	return l.Tournaments.Report(ctx, tournament.Event{Tournament: r.Tournament, ID: string(r.EventID), Kind: r.Kind, Player: player})
}

func (l *Lobby) merchantBoards(ctx context.Context, caller catalog.Merchant, q board.Query) (board.View, error) {
	return l.Boards.View(ctx, caller.ID, q, promo.Viewer{Privileged: true})
}

type namedBoards struct {
	board.View
	GameName string `json:"gameName,omitzero"`
}

func (l *Lobby) playerBoards(ctx context.Context, call playerCall) (day namedBoards, err error) {
	q := board.Query{Date: call.query.Get("date"), Currency: call.player.Currency}
	if call.query.Has("board") {
		q.Board = new(board.Kind(call.query.Get("board")))
	}
	if day.View, err = l.Boards.View(ctx, call.Merchant, q, promo.Viewer{Player: call.Player}); err != nil {
		return day, err
	}
	if call.frozen() { // As on a day without boards.
		day.Rules, day.Boards, day.Mine = nil, nil, nil
	}
	if day.Rules != nil {
		day.GameName, err = l.gameName(ctx, call.Merchant, day.Rules.Game)
	}
	return day, err
}

type attemptRequest struct {
	Board  board.Kind `json:"board"`
	Number int        `json:"number"`
}

func (l *Lobby) startAttempt(ctx context.Context, player catalog.Player, r attemptRequest) (board.Attempt, error) {
	return l.Boards.Start(ctx, player, r.Board, r.Number)
}

func (l *Lobby) boardReplay(ctx context.Context, call playerCall) (*sharedReplayResponse, error) {
	if call.frozen() {
		return nil, promo.ErrFrozen
	}
	attempt, err := privateID[board.AttemptID](call, "attemptId")
	if err != nil {
		return nil, err
	}
	owner, round, err := l.Boards.Replayable(ctx, call.player, attempt)
	if err != nil {
		return nil, err
	}
	return l.share(ctx, call.player, owner, round)
}
