package play

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// ErrNotAsDropped says that a round's row, or the code that draws it, has changed since its steps were dropped.
var ErrNotAsDropped = errors.New("its seed no longer draws the steps that were dropped")

// Digest identifies all of a round's steps.
type Digest [16]byte

// DigestOf returns that of some steps. Digests are stored, so what it hashes must never change.
func DigestOf(steps iter.Seq[Step]) Digest {
	hash := sha256.New()
	for s := range steps {
		fmt.Fprintf(hash, "%d %d %d %d %d %d %d %d\n%s\n%s\n%s\n",
			s.Round, s.Index, s.Phase, s.FreeNo, s.FreeTotal, s.Multiplier, s.Win, s.JackpotWin, s.Grid, s.Wins, s.Extras)
	}
	return Digest(hash.Sum(nil))
}

// StepsWithJackpot is Steps for a round that has been stored, and so has taken its amount from the pool.
func StepsWithJackpot(id ids.Round, table *engine.Table, seed engine.Seed, bet, jackpot money.Amount) iter.Seq[Step] {
	hit := -1
	if jackpot > 0 {
		if outline := table.Outline(seed, int64(bet)); outline.Jackpot {
			hit = outline.JackpotStep
		}
	}
	return func(yield func(Step) bool) {
		for s := range Steps(id, table, seed, bet) {
			if s.Index == hit {
				s.JackpotWin = jackpot
			}
			if !yield(s) {
				return
			}
		}
	}
}

// Remains is a row of dropped_steps.
type Remains struct {
	Round  ids.Round
	Digest Digest
	// Acked is how many of the steps were paid by an ack.
	Acked int
}

// DropSteps replaces the steps of finished rounds with their remains. Such rounds never change, so it needs no wallet's lock.
func DropSteps(tx *db.Tx, rounds []Remains) {
	if len(rounds) == 0 {
		return
	}
	which := make([]ids.Round, len(rounds))
	for i, r := range rounds {
		which[i] = r.Round
		tx.Insert(`dropped_steps (round_id, digest, acked)`, r.Round, r.Digest[:], r.Acked)
	}
	list, args := db.List(which)
	tx.Write(`DELETE /*+ INDEX(round_step PRIMARY) */ FROM round_step WHERE round_id IN `+list, args...)
}

// Dropped is a round whose steps are drawn instead of read.
type Dropped struct {
	Remains
	length int
	drawn  iter.Seq[Step]
}

// ReadDropped returns those of some rounds whose steps have been dropped. Ask after finding
// no steps, and not before looking, since they can be dropped in between.
func ReadDropped(ctx context.Context, from db.Reader, games *catalog.Catalog, which ...ids.Round) ([]Dropped, error) {
	if len(which) == 0 {
		return nil, nil
	}
	type row struct {
		Dropped
		digest, seed []byte
		math         ids.Math
		table        string
		bet, jackpot money.Amount
	}
	list, args := db.List(which)
	rows, err := db.All(ctx, from, func(r *row) []any {
		return []any{&r.Round, &r.digest, &r.Acked, &r.length, &r.math, &r.table, &r.seed, &r.bet, &r.jackpot}
	}, `
		SELECT r.id, d.digest, d.acked, r.steps, r.math_id, r.table_id, r.seed, r.bet, r.jackpot_win
		FROM dropped_steps d FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = d.round_id WHERE d.round_id IN `+list, args...)
	if err != nil {
		return nil, fmt.Errorf("look for dropped steps: %w", err)
	}
	all := make([]Dropped, len(rows))
	for i, r := range rows {
		math, err := games.Math(ctx, r.math)
		if err != nil {
			return nil, err
		}
		all[i], all[i].Digest = r.Dropped, Digest(r.digest)
		if table, ok := math.Table(r.table); ok && table.CheckBet(int64(r.bet)) == nil {
			all[i].drawn = StepsWithJackpot(r.Round, table, engine.Seed(r.seed), r.bet, r.jackpot)
		}
	}
	return all, nil
}

// Steps returns the very steps that were dropped, or else ErrNotAsDropped. It draws the whole round to find out.
func (d Dropped) Steps() (iter.Seq[Step], error) {
	if d.drawn == nil || DigestOf(d.drawn) != d.Digest {
		return nil, fmt.Errorf("round %d: %w", d.Round, ErrNotAsDropped)
	}
	return d.drawn, nil
}
