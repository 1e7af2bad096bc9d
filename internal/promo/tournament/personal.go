package tournament

import (
	"context"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/personal"
)

const (
	ofMerchant = ` FROM tournament t FORCE INDEX (tournament_merchant) `
	theirEntry = ` JOIN tournament_entry e FORCE INDEX (PRIMARY) ON e.tournament_id = t.id AND e.uid = {uid} `
)

var personalData = personal.Data{
	Blockers: []personal.Blocker{personal.BlockedByEach("tournament", "a tournament that may pay the player has not been settled", unsettledTournaments)},
	// A merchant may make an event's id of the player's.
	AppendOnly: []personal.Part{personal.Rows("events of tournaments", 1,
		`SELECT t.id`+ofMerchant+theirEntry+`WHERE t.merchant_id = {merchant} AND t.id > {after} ORDER BY t.id`,
		`UPDATE tournament_event FORCE INDEX (PRIMARY) SET event_id = CONCAT({alias}, ':', UUID()) WHERE tournament_id IN {keys} AND uid = {uid}`)},
}

// unsettledTournaments names those that the player may be in. A round is counted a moment after it ends, so having played one of its games is enough.
func unsettledTournaments(ctx context.Context, r db.Reader, p personal.Person) ([]string, error) {
	query, args := p.Bind(`
		SELECT CONCAT('tournament ', t.id, ' ', t.plan->'$.name')`+ofMerchant+`LEFT`+theirEntry+`
			LEFT JOIN player_game g FORCE INDEX (PRIMARY) ON g.uid = {uid} AND g.last_played_at >= t.starts_at AND g.game_id MEMBER OF (t.plan->'$.games')
		WHERE t.merchant_id = {merchant} AND t.shown_until > NOW(6) AND t.currency = {currency} AND t.status IN ('scheduled', 'running')
			AND (e.uid IS NOT NULL OR g.uid IS NOT NULL)`, 0, nil)
	names, err := db.All(ctx, r, db.Value[string], query, args...)
	slices.Sort(names)
	return slices.Compact(names), err // There is a row for each game.
}
