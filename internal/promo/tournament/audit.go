package tournament

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/promo"
)

const (
	// settledRounds begins a FROM clause with each settled tournament t, and each round r of its window.
	settledRounds = ` tournament t STRAIGHT_JOIN round r FORCE INDEX (round_time)
		ON t.status = 'settled' AND r.created_at >= t.starts_at AND r.created_at < t.ends_at AND r.merchant_id = t.merchant_id AND r.grant_id IS NULL
			AND r.currency = t.currency AND r.game_id MEMBER OF (t.plan->'$.games') AND r.bet >= COALESCE(t.plan->>'$.leastBet', 0) `
	scoredMultiple = ` IF(r.settled_at < t.ends_at + INTERVAL COALESCE(t.plan->>'$.graceSeconds', 0) SECOND,
		LEAST((r.paid_win - r.jackpot_win) * 100 DIV r.bet, 1000000000000), 0) `
)

var auditRules = []audit.Rule{
	audit.Queries("tournament_score_follows", `
		SELECT CONCAT('the score of player ', uid, ' in tournament ', id, ' is off by ', SUM(n))
		FROM (
			SELECT t.id, e.uid, e.score AS n FROM tournament t STRAIGHT_JOIN tournament_entry e ON e.tournament_id = t.id
			WHERE t.plan->'$.scoring' <> 'best_multiple' OR t.status = 'settled'
			UNION ALL SELECT tournament_id, uid, -COUNT(*) FROM tournament_event GROUP BY 1, 2
			UNION ALL SELECT tournament_id, uid, -SUM(multiple) FROM tournament_round GROUP BY 1, 2
			UNION ALL SELECT t.id, r.uid, -MAX(`+scoredMultiple+`) FROM`+settledRounds+`WHERE t.plan->'$.scoring' = 'best_multiple' GROUP BY 1, 2) s
		GROUP BY id, uid HAVING SUM(n) <> 0`, `
		SELECT CONCAT('round ', r.id, ' is not in its sum in tournament ', t.id, ' as it was played')
		FROM`+settledRounds+`
			LEFT JOIN tournament_entry e FORCE INDEX (PRIMARY) ON e.tournament_id = t.id AND e.uid = r.uid
			LEFT JOIN tournament_round x FORCE INDEX (PRIMARY)
				ON x.tournament_id = t.id AND x.uid = r.uid AND x.started_at = r.created_at AND x.round_id = r.id
		WHERE t.plan->'$.scoring' = 'sum_of_multiples'
			AND IF(x.uid IS NULL, e.counted = t.plan->'$.rounds' AND r.created_at >= e.last_at, x.multiple =`+scoredMultiple+`) IS NOT TRUE`, `
		SELECT CONCAT('the sum of player ', x.uid, ' in tournament ', t.id, ' has too many rounds, or some that are not theirs')
		FROM tournament t STRAIGHT_JOIN tournament_round x ON x.tournament_id = t.id
			LEFT JOIN round r FORCE INDEX (PRIMARY) ON r.id = x.round_id AND r.uid = x.uid AND r.created_at = x.started_at
		GROUP BY t.id, x.uid HAVING COUNT(r.id) < COUNT(*) OR COUNT(*) > MAX(CAST(t.plan->'$.rounds' AS SIGNED))`),

	{Name: "tournament_prizes_follow_ranking", Check: auditPrizes},

	audit.Queries("tournament_stays_in_its_currency",
		promo.Outsiders("tournament_entry", "tournament_id", "tournament", "a score in tournament"),
		promo.Outsiders("tournament_prize", "tournament_id", "tournament", "a prize of tournament")),

	audit.Queries("prize_was_won", `
		SELECT CONCAT('payment ', p.id, ' of ', p.amount, ' is the prize of no settled tournament')
		FROM payment p LEFT JOIN tournament_prize z FORCE INDEX (tournament_prize_once) ON z.payment_key = p.payment_key AND z.uid = p.uid
			LEFT JOIN tournament t FORCE INDEX (PRIMARY) ON t.id = z.tournament_id AND t.status = 'settled'
		WHERE p.subject_code = 401 AND t.id IS NULL`),
}

type prizeBand struct {
	Places int   `json:"places"`
	Amount int64 `json:"amount"`
}

type auditedPrize struct{ player, amount int64 }

func auditPrizes(ctx context.Context, a audit.Books) (details []string, _ error) {
	type settled struct {
		id    int64
		bands []prizeBand
	}
	all, err := db.All(ctx, a.Snapshot, func(t *settled) []any { return []any{&t.id, db.JSON(&t.bands)} },
		`SELECT id, plan->'$.prizes' FROM tournament WHERE status = 'settled'`)
	for _, t := range all {
		due, err := prizesDue(ctx, a.Snapshot, t.id, t.bands)
		if err != nil {
			return nil, err
		}
		owed, err := db.All(ctx, a.Snapshot, func(p *auditedPrize) []any { return []any{&p.player, &p.amount} }, `
			SELECT p.uid, p.amount FROM tournament_prize z STRAIGHT_JOIN payment p FORCE INDEX (payment_once) USING (payment_key)
			WHERE z.tournament_id = ? AND p.subject_code = 401 ORDER BY z.place`, t.id)
		if err != nil {
			return nil, err
		}
		if !slices.Equal(due, owed) {
			details = append(details, fmt.Sprintf("the payments of tournament %d are not what its ranking and its prize table make", t.id))
		}
	}
	return details, err
}

func prizesDue(ctx context.Context, snapshot db.Reader, tournament int64, bands []prizeBand) ([]auditedPrize, error) {
	var due []auditedPrize
	for _, band := range bands {
		due = append(due, slices.Repeat([]auditedPrize{{amount: band.Amount}}, band.Places)...)
	}
	leaders, err := db.All(ctx, snapshot, db.Value[int64], `
		SELECT uid FROM tournament_entry FORCE INDEX (tournament_entry_rank)
		WHERE tournament_id = ? AND score > 0 ORDER BY score DESC, reached_at, uid LIMIT ?`, tournament, len(due))
	for i, player := range leaders {
		due[i].player = player
	}
	return due[:len(leaders)], err
}
