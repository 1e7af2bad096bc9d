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

// state is all that a group is decided from.
type state struct {
	seats map[ids.Player]*seat
	pools jackpot.Pools
}

// seat is one player's facts, read under their wallet's lock.
type seat struct {
	wallet  *ledger.Wallet
	game    ids.Game // The turn's.
	session session  // Zero unless one is credited.
	open    *round   // In that game, with its revealed step and the next.
	earlier *round   // The one that has the spin's reqId.
}

type session struct {
	id      ids.Session
	player  ids.Player
	game    ids.Game
	client  ids.Client
	missing bool
	frozen  bool
}

func playersOf(group []*turn) []ids.Player {
	players := make([]ids.Player, len(group))
	for i, t := range group {
		players[i] = t.Player
	}
	return players
}

// lockSeats returns a state with a seat for each wallet that it could lock, and nothing else yet.
func lockSeats(ctx context.Context, tx *db.Tx, group []*turn, wait bool) (*state, error) {
	lock := ledger.LockFree
	if wait {
		lock = ledger.LockAll
	}
	wallets, err := lock(ctx, tx, playersOf(group))
	if err != nil {
		return nil, err
	}
	s := &state{seats: make(map[ids.Player]*seat, len(group))}
	for _, t := range group {
		// A player who has no wallet has no session either, and is told so.
		if wallet := wallets[t.Player]; wallet != nil || wait {
			s.seats[t.Player] = &seat{wallet: wallet, game: t.Game}
		}
	}
	return s, nil
}

func (s *state) load(ctx context.Context, tx *db.Tx, group []*turn) (err error) {
	players := playersOf(group)
	if err := s.loadSessions(ctx, tx, players); err != nil {
		return fmt.Errorf("read sessions: %w", err)
	}
	if err := s.loadOpenRounds(ctx, tx, players); err != nil {
		return fmt.Errorf("read open rounds: %w", err)
	}
	if err := s.loadEarlierRounds(ctx, tx, group); err != nil {
		return fmt.Errorf("look for repeated spins: %w", err)
	}
	s.pools, err = loadPools(ctx, tx, group)
	return err
}

func (s *state) loadSessions(ctx context.Context, tx *db.Tx, players []ids.Player) error {
	list, args := db.List(players)
	return db.Each(ctx, tx,
		func(s *session) []any { return []any{&s.id, &s.player, &s.game, &s.client, &s.missing, &s.frozen} },
		func(row *session) error { s.seats[row.player].session = *row; return nil }, `
		SELECT s.id, s.uid, s.game_id, s.client, s.missing_since IS NOT NULL, p.frozen
		FROM session s FORCE INDEX (session_one_open) STRAIGHT_JOIN player p ON p.uid = s.uid
		WHERE s.open_uid IN `+list+` AND s.status = ?`, append(args, cashier.SessionCredited)...)
}

func (s *state) loadOpenRounds(ctx context.Context, tx *db.Tx, players []ids.Player) error {
	var wanted [][]any
	rounds := map[ids.Round]*round{}
	list, args := db.List(players)
	err := db.Each(ctx, tx, roundFields, func(r *round) error {
		if seat := s.seats[r.player]; seat.game == r.game {
			seat.open, rounds[r.id] = r, r
			for step := r.revealed; step < min(r.revealed+2, r.length); step++ {
				wanted = append(wanted, []any{r.id, step})
			}
		}
		return nil
	}, `SELECT `+roundColumns+` FROM open_round o FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r ON r.id = o.round_id WHERE o.uid IN `+list, args...)
	if err != nil || len(wanted) == 0 {
		return err
	}
	list, args = db.Tuples(wanted)
	return db.Each(ctx, tx, StepFields, func(step *Step) error {
		rounds[step.Round].ahead = append(rounds[step.Round].ahead, *step)
		return nil
	}, SelectSteps+`FORCE INDEX (PRIMARY) WHERE (round_id, step) IN `+list+` ORDER BY round_id, step`, args...)
}

func (s *state) loadEarlierRounds(ctx context.Context, tx *db.Tx, group []*turn) error {
	var requests [][]any
	for _, t := range group {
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
		`SELECT `+roundColumns+` FROM round r FORCE INDEX (round_request) WHERE (uid, game_id, req_id) IN `+list, args...)
}

// loadPools locks for a hit, only reads for a recover, and otherwise does
// neither: a contribution need not know what it is added to.
func loadPools(ctx context.Context, tx *db.Tx, group []*turn) (jackpot.Pools, error) {
	games := make([]ids.Game, len(group))
	for i, t := range group {
		games[i] = t.Game
	}
	switch {
	case slices.ContainsFunc(group, func(t *turn) bool { return t.draw != nil && t.draw.hitsJackpot }):
		return jackpot.Lock(ctx, tx, games)
	case slices.ContainsFunc(group, func(t *turn) bool { return t.Command == protocol.Recover{} }):
		return jackpot.Read(ctx, tx, games)
	}
	return jackpot.Pools{}, nil
}
