package suite

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const figureKept = "speed with a tournament, against none"

var byBench = auditlog.CommandLine("bench suite")

// tournament has one crowd play in turn without a tournament and in one.
func (t *trial) tournament(ctx context.Context) error {
	err := t.visit(ctx, bench.NewNames(t.Players), func(crowd *bench.Crowd) error {
		t.warmUp(ctx, crowd, 0)
		return t.compare(figureKept,
			func() (bench.Play, error) { return t.play(ctx, crowd, 0, "without: ") },
			func() (bench.Play, error) { return t.playInTournament(ctx, crowd) })
	})
	if err != nil {
		return err
	}
	if err := t.inspect(ctx); err != nil {
		return err
	}
	t.result.goal("within 10% of the speed without", t.result.median(figureKept) >= 90 && t.result.Clean())
	return nil
}

// playInTournament uses the scoring that costs most: a sum that every round goes into.
func (t *trial) playInTournament(ctx context.Context, crowd *bench.Crowd) (play bench.Play, err error) {
	var id tournament.ID
	err = t.cluster.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		id, err = tournament.Create(ctx, tx, byBench, tournament.Plan{
			Merchant: t.merchant.ID, Name: "Benchmark", EndsAt: time.Now().Add(time.Hour + t.For), Games: []ids.Game{game},
			Scoring: tournament.SumOfMultiples, Rounds: tournament.MaxRounds, Prizes: []tournament.Band{{Places: 100, Amount: 100}},
		})
		return err
	})
	if err != nil {
		return play, err
	}
	if play, err = t.play(ctx, crowd, 0, "with: "); err != nil {
		return play, err
	}
	counted, err := db.One(ctx, t.cluster.DB, db.Value[float64], `SELECT COUNT(*) FROM tournament_round WHERE tournament_id = ?`, id)
	if err != nil {
		return play, err
	}
	t.result.add("with: rounds counted as the run ended", "%", 100*counted/float64(max(play.Rounds, 1)))
	return play, (&tournament.Tournaments{DB: t.cluster.DB}).Cancel(ctx, byBench, id)
}
