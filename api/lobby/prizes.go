package lobby

import (
	"context"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/internal/promo"
)

// mountPrizes adds the routes by which a winner is told.
func (l *Lobby) mountPrizes(public gin.IRoutes) {
	public.GET("/prizes", forLiveToken(l, l.unseenPrizes))
	public.POST("/prizes_seen", forRequest(l, l.markPrizesSeen))
}

type prizesResponse struct {
	Prizes []promo.Prize `json:"prizes"`
}

func (l *Lobby) unseenPrizes(ctx context.Context, call playerCall) (r prizesResponse, err error) {
	if !call.frozen() {
		r.Prizes, err = l.Prizes.Unseen(ctx, call.Player)
	}
	return r, err
}

type prizesSeenRequest struct {
	Prizes []promo.PaymentID `json:"prizeIds"`
}

func (l *Lobby) markPrizesSeen(ctx context.Context, call playerCall, r prizesSeenRequest) (struct{}, error) {
	return struct{}{}, l.Prizes.MarkSeen(ctx, call.Player, r.Prizes)
}
