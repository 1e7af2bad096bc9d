package demoplay

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	// Life is how long a demo lasts after its last connect or bet.
	Life = 30 * time.Minute
	// KeptRounds is how many of a demo's rounds a trim leaves. One is due at twice as many.
	KeptRounds = 20

	// demosPerTidy keeps up with all that lobbies may start in a second.
	demosPerTidy = 200
)

// Tidy removes some of the demos that are over, and the old rounds of some others. Each has a transaction of its own.
func (d *Demos) Tidy(ctx context.Context) error {
	var over, long []ids.Player
	into := func(list *[]ids.Player) func(*ids.Player) error {
		return func(p *ids.Player) error { *list = append(*list, *p); return nil }
	}
	err := db.Together(ctx, d.DB,
		db.NewRead(db.Value[ids.Player], into(&over), `
			SELECT uid FROM demo FORCE INDEX (demo_idle) WHERE active_at <= NOW(6) - INTERVAL ? MICROSECOND ORDER BY active_at LIMIT ?`,
			Life.Microseconds(), demosPerTidy),
		db.NewRead(db.Value[ids.Player], into(&long), `
			SELECT uid FROM demo FORCE INDEX (demo_long) WHERE rounds >= ? ORDER BY rounds DESC LIMIT ?`, 2*KeptRounds, demosPerTidy))
	var ended []centrifugo.Eviction
	for _, player := range over {
		err = errors.Join(err, d.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
			removed, err := removeIfIdle(ctx, tx, player, Life)
			tx.AfterCommit(func() { ended = append(ended, removed...) })
			return err
		}))
	}
	d.disconnect(ctx, ended)
	for _, player := range long {
		err = errors.Join(err, d.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error { return trim(ctx, tx, player) }))
	}
	if err != nil {
		return fmt.Errorf("tidy demos: %w", err)
	}
	return nil
}

// removeIfIdle deletes all of a demo and returns its connection, unless it is gone or has been played since.
func removeIfIdle(ctx context.Context, tx *db.Tx, player ids.Player, idle time.Duration) ([]centrifugo.Eviction, error) {
	found, err := lock(ctx, tx, player)
	if err != nil || found == nil || found.idle < idle {
		return nil, err
	}
	rounds, err := db.All(ctx, tx, db.Value[ids.Round], `SELECT id FROM round FORCE INDEX (round_request) WHERE uid = ?`, player)
	if err != nil {
		return nil, err
	}
	play.RemoveDemoRounds(tx, player, rounds)
	tx.Write(`DELETE FROM demo WHERE uid = ?`, player)
	ledger.RemoveDemo(tx, player)
	catalog.RemoveDemoPlayer(tx, player)
	return []centrifugo.Eviction{{Player: player, Client: found.client, Why: Ended}}, nil
}

// trim leaves a demo its latest rounds, and their entries. It has one game, so only the very latest can be open.
func trim(ctx context.Context, tx *db.Tx, player ids.Player) error {
	if found, err := lock(ctx, tx, player); err != nil || found == nil {
		return err
	}
	type bet struct {
		entry int64
		round ids.Round
	}
	bets, err := db.All(ctx, tx, func(b *bet) []any { return []any{&b.entry, &b.round} },
		`SELECT id, cause_id FROM demo_log FORCE INDEX (wallet_log_player) WHERE uid = ? AND subject_code = ? ORDER BY id DESC`, player, ledger.Bet)
	if err != nil || len(bets) <= KeptRounds {
		return err
	}
	var old []ids.Round
	for _, b := range bets[KeptRounds:] {
		old = append(old, b.round)
	}
	play.RemoveDemoRounds(tx, player, old)
	ledger.TrimDemo(tx, player, bets[KeptRounds-1].entry)
	tx.Write(`UPDATE demo SET rounds = ? WHERE uid = ?`, KeptRounds, player)
	return nil
}
