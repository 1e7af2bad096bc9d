package play

import (
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/personal"
)

// PersonalData is what rounds hold of a player: the reqIds, which a client may make of anything.
var PersonalData = personal.Data{
	Blockers: []personal.Blocker{
		personal.BlockedBy("open_round", "a round is open; it is settled at its timeout", `SELECT 1 FROM open_round FORCE INDEX (PRIMARY) WHERE uid = {uid}`),
	},
	Parts: []personal.Part{{Name: "rounds", Erase: eraseRequestIDs}},
}

// eraseRequestIDs needs no cursor. It moves each into the range that the alias begins, and looks on both sides of that.
func eraseRequestIDs(ctx context.Context, tx *db.Tx, p personal.Person, _ int64) (_ int64, more bool, _ error) {
	games, err := db.All(ctx, tx, db.Value[ids.Game], `SELECT id FROM game`)
	if err != nil || len(games) == 0 {
		return 0, false, err
	}
	list, args := db.List(games)
	rounds, err := db.All(ctx, tx, db.Value[ids.Round], `
		SELECT id FROM round FORCE INDEX (round_request) WHERE game_id IN `+list+` AND uid = ? AND (req_id < ? OR req_id >= ?) LIMIT ?`,
		append(args, p.Player, p.Alias+":", p.Alias+";", personal.Batch)...)
	if len(rounds) > 0 {
		list, args = db.List(rounds)
		tx.Write(`UPDATE round FORCE INDEX (PRIMARY) SET req_id = CONCAT(?, ':', id) WHERE id IN `+list, append([]any{p.Alias}, args...)...)
	}
	return 0, len(rounds) == personal.Batch, err
}
