package play

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// playerStates has the state of each player of a group.
type playerStates map[ids.Player]*playerState

// playerState is one player's facts, read under their wallet's lock. Without a wallet they are not to be trusted.
type playerState struct {
	game     ids.Game // The command's.
	wallet   *ledger.Wallet
	demo     *demoState        // Nil for real money.
	seamless *cashier.Seamless // Nil unless the session is one.
	session  session           // Zero unless one is credited.
	open     *round            // In that game, with its revealed step and the next. Sure only if the session is in that game too.
	earlier  *round            // The one that has the spin's reqId.

	named  *freeround.Grant   // The one that a free spin names, if it is this player's.
	grants []*freeround.Grant // For a recover, in any game.

	commitment fair.Hex      // The spin's.
	seed       *seeds.Active // The one that has it, if that is this player's.
}

type session struct {
	id       ids.Session
	player   ids.Player
	game     ids.Game
	client   ids.Client
	missing  bool
	midRound bool // A round of its game is open.
	frozen   bool
	vipLevel int
	merchant ids.Merchant
	currency string
	realm    catalog.Realm

	// These are of the spell of play, which may have begun in an earlier session.
	began, checked time.Time // checked is the last reality check, or else the beginning.
	openingNet     money.Amount
}

// pool names the jackpot that the player feeds in the command's game.
func (s *playerState) pool() jackpot.Key {
	return jackpot.Key{Game: s.game, Currency: s.session.currency, Owner: s.session.realm.PoolOwner(s.session.merchant)}
}

// loadStates locks the wallets and then reads the rest, in one round trip. A spin
// seldom meets an open round, so that is fetched only once the session says there is one.
func loadStates(ctx context.Context, tx *db.Tx, group []*command, how ledger.Locking) (playerStates, error) {
	s := make(playerStates, len(group))
	var players, spinning, others, seamless []ids.Player
	var requests [][]any
	for _, t := range group {
		s[t.Player], players = &playerState{game: t.Game}, append(players, t.Player)
		if spin, ok := t.Command.(protocol.Spin); ok {
			spinning, requests = append(spinning, t.Player), append(requests, []any{t.Player, t.Game, spin.ReqID})
		} else {
			others = append(others, t.Player)
		}
		if t.Seamless != nil {
			seamless = append(seamless, t.Player)
		}
	}
	reads := []db.Read{how.Read(players, func(w *ledger.Wallet) { s[w.Player].wallet = w }), s.sessions(players)}
	reads = append(reads, s.demos(group)...)
	if len(seamless) > 0 {
		reads = append(reads, cashier.ReadSeamless(seamless, func(p ids.Player, found *cashier.Seamless) { s[p].seamless = found })...)
	}
	if len(others) > 0 {
		reads = append(reads, s.openRounds(others))
	}
	if len(requests) > 0 {
		reads = append(reads, s.earlierRounds(requests))
	}
	if err := db.Together(ctx, tx, slices.Concat(reads, s.grants(group), s.activeSeeds(group))...); err != nil {
		return nil, fmt.Errorf("lock and read the players' states: %w", err)
	}

	spinning = slices.DeleteFunc(spinning, func(p ids.Player) bool { return !s[p].session.midRound })
	if len(spinning) > 0 {
		if err := db.Together(ctx, tx, s.openRounds(spinning)); err != nil {
			return nil, fmt.Errorf("read open rounds: %w", err)
		}
	}
	return s, nil
}

func (s playerStates) sessions(players []ids.Player) db.Read {
	list, args := db.List(players)
	return db.NewRead(
		func(s *session) []any {
			return []any{
				&s.id, &s.player, &s.game, &s.client, &s.missing, &s.midRound,
				&s.frozen, &s.vipLevel, &s.merchant, &s.currency, &s.realm, &s.began, &s.checked, &s.openingNet,
			}
		},
		func(row *session) error { s[row.player].session = *row; return nil }, `
		SELECT s.id, s.uid, s.game_id, s.client, s.missing_since IS NOT NULL, o.uid IS NOT NULL,
			p.frozen OR p.staff_frozen, p.vip_level, p.merchant_id, p.currency, p.realm,
			IFNULL(s.spell_began_at, s.created_at), COALESCE(s.checked_at, s.spell_began_at, s.created_at), s.opening_net
		FROM session s FORCE INDEX (session_one_open) STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = s.uid
			LEFT JOIN open_round o FORCE INDEX (PRIMARY) ON o.uid = s.uid AND o.game_id = s.game_id
		WHERE s.open_uid IN `+list+` AND s.status = ?`, append(args, cashier.SessionCredited)...)
}

// A step that is not there has round 0.
var selectOpenRounds = `SELECT ` + roundColumns + `, ` + stepColumnsOrZero("shown") + `, ` + stepColumnsOrZero("later") + `
	FROM open_round o FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = o.round_id
		LEFT JOIN round_step shown FORCE INDEX (PRIMARY) ON shown.round_id = r.id AND shown.step = r.revealed_step
		LEFT JOIN round_step later FORCE INDEX (PRIMARY) ON later.round_id = r.id AND later.step = r.revealed_step + 1
	WHERE o.uid IN `

func stepColumnsOrZero(table string) string {
	return "IFNULL(" + table + "." + strings.ReplaceAll(stepColumns, ", ", ", 0), IFNULL("+table+".") + ", 0), IFNULL(" + table + ".extras, '')"
}

func (s playerStates) openRounds(players []ids.Player) db.Read {
	list, args := db.List(players)
	return db.NewRead(
		func(r *round) []any {
			r.ahead = make([]Step, 2)
			return slices.Concat(roundFields(r), StepFields(&r.ahead[0]), StepFields(&r.ahead[1]))
		},
		func(r *round) error {
			if missing := slices.IndexFunc(r.ahead, func(step Step) bool { return step.Round == 0 }); missing >= 0 {
				r.ahead = r.ahead[:missing]
			}
			if state := s[r.player]; state.game == r.game {
				state.open = r
			}
			return nil
		}, selectOpenRounds+list, args...)
}

func (s playerStates) earlierRounds(requests [][]any) db.Read {
	list, args := db.Tuples(requests)
	return db.NewRead(roundFields, func(r *round) error { s[r.player].earlier = r; return nil },
		`SELECT `+roundColumns+` FROM round r FORCE INDEX (round_request) WHERE (uid, game_id, req_id) IN `+list, args...)
}

// grants reads nothing for an ack, or for a spin that is paid for.
func (s playerStates) grants(group []*command) (reads []db.Read) {
	var named []ids.FreeGrant
	var recovering []ids.Player
	for _, t := range group {
		if spin, ok := t.Command.(protocol.Spin); ok && spin.Grant != 0 {
			named = append(named, spin.Grant)
		} else if t.Command == (protocol.Recover{}) {
			recovering = append(recovering, t.Player)
		}
	}
	if len(named) > 0 {
		reads = append(reads, freeround.ReadNamed(named, func(g *freeround.Grant) {
			for _, t := range group {
				if spin, ok := t.Command.(protocol.Spin); ok && spin.Grant == g.ID && t.Player == g.Player {
					s[t.Player].named = g
				}
			}
		}))
	}
	if len(recovering) > 0 {
		reads = append(reads, freeround.ReadCurrent(recovering, func(g *freeround.Grant) { s[g.Player].grants = append(s[g.Player].grants, g) }))
	}
	return reads
}

// loadPools locks for a hit, only reads for a recover, and otherwise does
// neither: a contribution need not know what it is added to.
func loadPools(ctx context.Context, tx *db.Tx, s playerStates, group []*command) (jackpot.Pools, error) {
	keys := make([]jackpot.Key, len(group))
	for i, t := range group {
		keys[i] = s[t.Player].pool()
	}
	switch {
	case slices.ContainsFunc(group, func(t *command) bool { return t.draw != nil && t.draw.Jackpot }):
		return jackpot.Lock(ctx, tx, keys)
	case slices.ContainsFunc(group, func(t *command) bool { return t.Command == protocol.Recover{} }):
		return jackpot.Read(ctx, tx, keys)
	}
	return jackpot.Pools{}, nil
}
