package play

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/jackpot"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/protocol"
)

// state is all that a batch is decided from.
type state struct {
	seats map[ids.Player]*seat
	pools jackpot.Pools
}

// seat is one player's facts, read under their wallet's lock.
type seat struct {
	wallet  *ledger.Wallet
	session session // Zero unless one is credited.
	open    *round  // In the turn's game, with its revealed step and the next.
	earlier *round  // The one that has the spin's reqId.
}

type session struct {
	id      ids.Session
	player  ids.Player
	game    ids.Game
	client  ids.Client
	missing bool
	frozen  bool
}

func load(ctx context.Context, tx *db.Tx, batch []*turn) (s state, err error) {
	players := make([]ids.Player, len(batch))
	for i, t := range batch {
		players[i] = t.Player
	}
	wallets, err := ledger.LockAll(ctx, tx, players)
	if err != nil {
		return s, err
	}
	s.seats = make(map[ids.Player]*seat, len(batch))
	for _, player := range players {
		s.seats[player] = &seat{wallet: wallets[player]}
	}
	if err := s.loadSessions(ctx, tx, players); err != nil {
		return s, fmt.Errorf("read sessions: %w", err)
	}
	if err := s.loadOpenRounds(ctx, tx, batch); err != nil {
		return s, fmt.Errorf("read open rounds: %w", err)
	}
	if err := s.loadEarlierRounds(ctx, tx, batch); err != nil {
		return s, fmt.Errorf("look for repeated spins: %w", err)
	}
	s.pools, err = loadPools(ctx, tx, batch)
	return s, err
}

func (s state) loadSessions(ctx context.Context, tx *db.Tx, players []ids.Player) error {
	list, args := db.List(players)
	return db.Each(ctx, tx,
		func(s *session) []any { return []any{&s.id, &s.player, &s.game, &s.client, &s.missing, &s.frozen} },
		func(row *session) error { s.seats[row.player].session = *row; return nil }, `
		SELECT s.id, s.uid, s.game_id, s.client, s.missing_since IS NOT NULL, p.frozen
		FROM session s FORCE INDEX (session_one_open) JOIN player p USING (uid)
		WHERE s.open_uid IN `+list+` AND s.status = ?`, append(args, cashier.SessionCredited)...)
}

func (s state) loadOpenRounds(ctx context.Context, tx *db.Tx, batch []*turn) error {
	var places, wanted [][]any
	for _, t := range batch {
		places = append(places, []any{t.Player, t.Game})
	}
	rounds := map[ids.Round]*round{}
	list, args := db.Tuples(places)
	err := db.Each(ctx, tx, roundFields, func(r *round) error {
		s.seats[r.player].open, rounds[r.id] = r, r
		wanted = append(wanted, []any{r.id, r.revealed}, []any{r.id, r.revealed + 1})
		return nil
	}, `SELECT `+roundColumns+` FROM open_round o JOIN round r ON r.id = o.round_id WHERE (o.uid, o.game_id) IN `+list, args...)
	if err != nil || len(wanted) == 0 {
		return err
	}
	list, args = db.Tuples(wanted)
	return db.Each(ctx, tx, StepFields, func(step *Step) error {
		rounds[step.Round].ahead = append(rounds[step.Round].ahead, *step)
		return nil
	}, SelectSteps+`WHERE (round_id, step) IN `+list+` ORDER BY round_id, step`, args...)
}

func (s state) loadEarlierRounds(ctx context.Context, tx *db.Tx, batch []*turn) error {
	var requests [][]any
	for _, t := range batch {
		if spin, ok := t.Command.(protocol.Spin); ok {
			requests = append(requests, []any{t.Player, t.Game, spin.ReqID})
		}
	}
	if len(requests) == 0 {
		return nil
	}
	list, args := db.Tuples(requests)
	return db.Each(ctx, tx, roundFields,
		func(r *round) error { s.seats[r.player].earlier = r; return nil },
		`SELECT `+roundColumns+` FROM round r WHERE (uid, game_id, req_id) IN `+list, args...)
}

// loadPools locks for a hit, only reads for a recover, and otherwise does
// neither: a contribution need not know what it is added to.
func loadPools(ctx context.Context, tx *db.Tx, batch []*turn) (jackpot.Pools, error) {
	games := make([]ids.Game, len(batch))
	for i, t := range batch {
		games[i] = t.Game
	}
	switch {
	case slices.ContainsFunc(batch, func(t *turn) bool { return t.draw != nil && t.draw.hitsJackpot }):
		return jackpot.Lock(ctx, tx, games)
	case slices.ContainsFunc(batch, func(t *turn) bool { return t.Command == protocol.Recover{} }):
		return jackpot.Read(ctx, tx, games)
	}
	return jackpot.Pools{}, nil
}
