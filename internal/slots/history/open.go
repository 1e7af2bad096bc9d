package history

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// OpenRound is a round that waits for its player.
type OpenRound struct {
	ID   ids.Round `json:"roundId"`
	Game ids.Game  `json:"gameId"`
	Name string    `json:"name"` // The game's.
}

// OpenElsewhere lists a player's open rounds in all games but one.
func (h History) OpenElsewhere(ctx context.Context, player ids.Player, here ids.Game) ([]OpenRound, error) {
	rounds, err := db.All(ctx, h.DB, func(r *OpenRound) []any { return []any{&r.ID, &r.Game, &r.Name} }, `
		SELECT o.round_id, g.id, g.name FROM open_round o FORCE INDEX (PRIMARY) STRAIGHT_JOIN game g FORCE INDEX (PRIMARY) ON g.id = o.game_id
		WHERE o.uid = ? AND o.game_id <> ? ORDER BY o.game_id`, player, here)
	if err != nil {
		return nil, fmt.Errorf("list the open rounds of player %d: %w", player, err)
	}
	return rounds, nil
}
