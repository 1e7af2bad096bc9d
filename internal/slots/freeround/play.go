package freeround

import (
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// shownAfterEnd lets a client that was cut off learn how a grant ended.
const shownAfterEnd = 30 * time.Minute

// ReadNamed reads the grants that some spins name. They may be anybody's.
func ReadNamed(which []ids.FreeGrant, got func(*Grant)) db.Read {
	list, args := db.List(which)
	return read(got, selectGrants("PRIMARY")+`WHERE g.id IN `+list, args...)
}

// ReadCurrent reads those of some players' grants that are not over, or only just, the first to end first.
func ReadCurrent(players []ids.Player, got func(*Grant)) db.Read {
	list, args := db.List(players)
	return read(got, selectGrants("free_grant_live")+`WHERE g.uid IN `+list+` AND g.live_until > NOW(6) - INTERVAL ? MICROSECOND ORDER BY g.ends_at, g.id`,
		append(args, shownAfterEnd.Microseconds())...)
}

func read(got func(*Grant), query string, args ...any) db.Read {
	return db.NewRead(grantFields, func(g *Grant) error { g.derive(); got(g); return nil }, query, args...)
}

// Show returns the grant as its player receives it, with the bet that was granted.
func (g *Grant) Show() protocol.FreeRounds {
	shown := protocol.FreeRounds{
		Grant: g.ID, Status: string(g.Status), Rounds: g.Rounds, Played: g.Played, Left: g.Left, Bet: g.Bet, Win: g.Win, EndsAt: g.EndsAt,
	}
	if g.Status == Scheduled {
		shown.ChangesInMs = g.StartsAt.Sub(g.now).Milliseconds() + 1
	} else if g.Left > 0 {
		shown.ChangesInMs = g.EndsAt.Sub(g.now).Milliseconds() + 1
	}
	return shown
}

// Take counts a round that starts, and gives it its place in its player's history. MySQL refuses one too many.
func Take(tx *db.Tx, grant ids.FreeGrant, player ids.Player, round ids.Round, now time.Time) {
	tx.Write(`UPDATE free_grant SET played = played + 1, updated_at = ? WHERE id = ?`, now, grant)
	tx.Write(`
		INSERT INTO free_round (round_id, uid, after_entry)
		VALUES (?, ?, IFNULL((SELECT id FROM wallet_log FORCE INDEX (wallet_log_player) WHERE uid = ? ORDER BY id DESC LIMIT 1), 0))`, round, player, player)
}

// AddWin counts what one of a grant's rounds has been paid. It stops at the largest amount rather than fail the payment.
func AddWin(tx *db.Tx, grant ids.FreeGrant, win money.Amount) {
	if win > 0 {
		tx.Write(`UPDATE free_grant SET won = LEAST(won + ?, ?) WHERE id = ?`, win, money.Max, grant)
	}
}

// Finish counts a round that has ended.
func Finish(tx *db.Tx, grant ids.FreeGrant, now time.Time) {
	tx.Write(`UPDATE free_grant SET finished = finished + 1, updated_at = ? WHERE id = ?`, now, grant)
}
