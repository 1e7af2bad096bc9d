package play

import (
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	// MaxDemoRounds is how many stored rounds stop a demo's spins. It gets there only while nothing trims it.
	MaxDemoRounds = 500
	// demoSession is the session_id of a demo's rounds and entries. No session has it.
	demoSession ids.Session = -1
)

// demoState is what a demo has beyond a session's facts.
type demoState struct {
	jackpot money.Amount
	rounds  int
}

// demos reads what stands in for the sessions of a group's demos, if it has any.
func (s playerStates) demos(group []*command) []db.Read {
	var players []ids.Player
	for _, t := range group {
		if t.Demo {
			players = append(players, t.Player)
		}
	}
	if len(players) == 0 {
		return nil
	}
	type row struct {
		session
		demoState
	}
	list, args := db.List(players)
	return []db.Read{db.NewRead(
		func(r *row) []any {
			return []any{&r.player, &r.game, &r.client, &r.midRound, &r.frozen, &r.merchant, &r.currency, &r.began, &r.checked, &r.jackpot, &r.rounds}
		},
		func(r *row) error {
			r.id, r.realm = demoSession, catalog.Demo
			s[r.player].session, s[r.player].demo = r.session, &r.demoState
			return nil
		}, `
		SELECT d.uid, d.game_id, d.client, o.uid IS NOT NULL, IFNULL(v.frozen OR v.staff_frozen, FALSE),
			d.merchant_id, p.currency, d.created_at, d.checked_at, d.jackpot, d.rounds
		FROM demo d FORCE INDEX (PRIMARY) STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = d.uid
			LEFT JOIN open_round o FORCE INDEX (PRIMARY) ON o.uid = d.uid AND o.game_id = d.game_id
			LEFT JOIN player v FORCE INDEX (player_at_merchant) ON v.merchant_id = d.merchant_id AND v.merchant_uid = d.visitor
		WHERE d.uid IN `+list, args...)}
}

// withoutDemos keeps a demo's jackpot from locking the real pools of its group.
func withoutDemos(group []*command) []*command {
	kept, _ := split(group, func(t *command) bool { return !t.Demo })
	return kept
}

// poolAmong returns the jackpot that the player feeds. A demo's is its own.
func (s *playerState) poolAmong(pools jackpot.Pools) *jackpot.Pool {
	if s.demo != nil {
		return jackpot.ForDemo(s.demo.jackpot)
	}
	return pools.Of(s.pool())
}

func (s *playerState) isFullDemo(t *command) bool {
	return s.demo != nil && s.demo.rounds >= MaxDemoRounds && t.draw != nil && s.open == nil
}

// bookkeeper returns the merchant whose books count the player's rounds. A demo's are in nobody's.
func (s *playerState) bookkeeper() ids.Merchant {
	if s.demo != nil {
		return 0
	}
	return s.session.merchant
}

// realRounds leaves out those of demos, of which no report may hear.
func (s playerStates) realRounds(rounds []*round) []*round {
	return slices.DeleteFunc(rounds, func(r *round) bool { return s[r.player].demo != nil })
}

// countDemoRounds notes the rounds that demos have started.
func (s playerStates) countDemoRounds(tx *db.Tx, spins []*command) {
	for _, t := range spins {
		if state := s[t.Player]; state.demo != nil {
			tx.Write(`UPDATE demo SET rounds = rounds + 1, active_at = ?, checked_at = IF(?, active_at, checked_at) WHERE uid = ?`,
				state.wallet.Now, t.outcome.started.answersRealityCheck, t.Player)
		}
	}
}

// RemoveDemoRounds deletes rounds of a demo whose wallet is locked. It cannot delete real ones.
func RemoveDemoRounds(tx *db.Tx, player ids.Player, rounds []ids.Round) {
	if len(rounds) == 0 {
		return
	}
	list, args := db.List(rounds)
	theirs, args := ` r.id IN `+list+` AND r.uid = ? AND r.merchant_id = 0`, append(args, player)
	tx.Write(`DELETE o FROM round r FORCE INDEX (PRIMARY)
		STRAIGHT_JOIN open_round o FORCE INDEX (PRIMARY) ON o.uid = r.uid AND o.game_id = r.game_id AND o.round_id = r.id WHERE`+theirs, args...)
	tx.Write(`DELETE r, s FROM round r FORCE INDEX (PRIMARY) STRAIGHT_JOIN round_step s FORCE INDEX (PRIMARY) ON s.round_id = r.id WHERE`+theirs, args...)
}
