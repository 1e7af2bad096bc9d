package bet

import (
	"context"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/realtime/protocol"
)

// CodePush is the code of a Push.
const CodePush protocol.Code = -1107

// Push tells a player who is in the book that these bets have changed, and perhaps their balance.
type Push struct {
	Bets []ID `json:"betIds"`
}

// Code implements protocol.Payload.
func (Push) Code() protocol.Code { return CodePush }

// Type implements protocol.FeaturePush.
func (Push) Type() string { return "bets" }

// notify only logs a failure, since the page also reads its bets again by itself. A bet's own placing is answered over HTTP.
func (bs *Bets) notify(w *batch, changed []*bet) {
	news := map[string]protocol.Payload{}
	for _, b := range changed {
		if _, existed := w.before[b.ID]; existed && w.where.In(b.player, Game) {
			channel := protocol.UserChannel(Game, b.player)
			push, _ := news[channel].(Push)
			news[channel] = Push{append(push.Bets, b.ID)}
		}
	}
	if len(news) == 0 {
		return
	}
	w.tx.AfterCommit(func() {
		go func() {
			if err := bs.Hub.PublishEach(context.Background(), news); err != nil {
				bs.Log.Warn("news of bets not pushed", zap.Error(err))
			}
		}()
	})
}
