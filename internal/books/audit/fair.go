package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// With the redraw of every round from its key, these are all that a player's verifier checks.
var fairRules = []Rule{
	Queries("fair_counter_has_no_gap", `
		SELECT CONCAT('seed ', s.id, ' has ', f.rounds, ' rounds, with counters from ', IFNULL(f.first, 0), ' to ', IFNULL(f.last, 0),
			IFNULL(CONCAT(', and was revealed with ', s.rounds), ''))
		FROM fair_seed s, LATERAL (SELECT COUNT(*) AS rounds, MIN(counter) AS first, MAX(counter) AS last FROM fair_round FORCE INDEX (PRIMARY) WHERE seed_id = s.id) f
		WHERE (IFNULL(f.first, 1), IFNULL(f.last, 0)) <> (1, f.rounds) OR NOT s.rounds <=> IF(s.status = 'revealed', f.rounds, NULL)`, `
		SELECT CONCAT('counter ', f.counter, ' of seed ', f.seed_id, ' went to no round that has it')
		FROM fair_round f LEFT JOIN round r FORCE INDEX (PRIMARY) ON r.id = f.round_id AND r.fair_seed = f.seed_id AND r.fair_counter = f.counter
		WHERE r.id IS NULL`, `
		SELECT CONCAT('round ', r.id, ' is missing from the rounds of its seed')
		FROM round r LEFT JOIN fair_round f FORCE INDEX (PRIMARY) ON f.seed_id = r.fair_seed AND f.counter = r.fair_counter AND f.round_id = r.id
		WHERE (r.fair_seed IS NOT NULL OR r.fair_counter IS NOT NULL) AND f.round_id IS NULL`),

	Queries("fair_round_plays_what_was_committed", `
		SELECT CONCAT('round ', r.id, ' has another player, math or table than its seed, or had a part in the water level')
		FROM round r LEFT JOIN fair_seed s FORCE INDEX (PRIMARY) ON s.id = r.fair_seed AND s.uid = r.uid AND s.game_id = r.game_id AND s.math_id = r.math_id
			AND r.table_id = CONCAT_WS('.', s.table_id, r.bet_mode) AND s.status <> 'next'
		WHERE r.fair_seed IS NOT NULL AND (s.id IS NULL OR r.water_owner IS NOT NULL)`),

	Queries("seed_is_revealed_after_its_rounds", `
		SELECT CONCAT('round ', r.id, ' was open outside the time in which seed ', s.id, ' was active')
		FROM round r STRAIGHT_JOIN fair_seed s FORCE INDEX (PRIMARY) ON s.id = r.fair_seed
		WHERE r.created_at < s.chosen_at OR (s.status = 'revealed' AND (r.settled_at <= s.revealed_at) IS NOT TRUE)`),

	{"fair_keys_come_from_their_seeds", checkRevealedSeeds},
}

// seedsPerPage bounds how long the audit's connection is silent.
const seedsPerPage = 200

type revealedSeed struct {
	id                                   int64
	commitment, secret, paytable, strips []byte
	table, clientSeed                    string
	// erased says that its client seed has gone with its player, so that its keys cannot be worked out.
	erased bool
}

// checkRevealedSeeds leaves the others for a later audit, since it has no key to open them, and should have none.
func checkRevealedSeeds(ctx context.Context, a Books) (details []string, _ error) {
	for after := int64(0); len(details) < maxPerRule; {
		page, err := db.All(ctx, a.Snapshot, func(s *revealedSeed) []any {
			return []any{&s.id, &s.commitment, &s.secret, &s.paytable, &s.strips, &s.table, &s.clientSeed, &s.erased}
		}, `
			SELECT s.id, s.commitment, s.server_seed, m.paytable_hash, m.strips_hash, s.table_id, s.client_seed,
				s.client_seed = '' AND (SELECT erased_at FROM player FORCE INDEX (PRIMARY) WHERE uid = s.uid) IS NOT NULL
			FROM fair_seed s FORCE INDEX (PRIMARY) STRAIGHT_JOIN math_version m FORCE INDEX (PRIMARY) ON m.id = s.math_id
			WHERE s.id > ? AND s.status = 'revealed' ORDER BY s.id LIMIT ?`, after, seedsPerPage)
		if err != nil || len(page) == 0 {
			return details, err
		}
		byID := map[int64]revealedSeed{}
		for _, s := range page {
			byID[s.id] = s
			if fair.Commit(fair.Hex(s.secret), fair.Math{Paytable: fair.Hex(s.paytable), Strips: fair.Hex(s.strips), Table: s.table}) != fair.Hex(s.commitment) {
				details = append(details, fmt.Sprintf("seed %d, its math and its table do not give its commitment", s.id))
			}
		}
		wrong, err := roundsWithOtherKeys(ctx, a.Snapshot, byID)
		if err != nil {
			return nil, err
		}
		details, after = append(details, wrong...), page[len(page)-1].id
	}
	return details, nil
}

func roundsWithOtherKeys(ctx context.Context, snapshot db.Reader, seeds map[int64]revealedSeed) (details []string, _ error) {
	type row struct {
		seed, counter int64
		round         ids.Round
		key           []byte
	}
	list, args := db.List(slices.Collect(maps.Keys(seeds)))
	err := db.Each(ctx, snapshot, func(r *row) []any { return []any{&r.seed, &r.counter, &r.round, &r.key} }, func(r *row) error {
		if s := seeds[r.seed]; !s.erased && fair.Key(fair.Hex(s.secret), s.clientSeed, r.counter) != [32]byte(r.key) && len(details) < maxPerRule {
			details = append(details, fmt.Sprintf("the key of round %d is not what seed %d gives for counter %d", r.round, r.seed, r.counter))
		}
		return nil
	}, `
		SELECT f.seed_id, f.counter, r.id, r.seed FROM fair_round f FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = f.round_id
		WHERE f.seed_id IN `+list, args...)
	return details, err
}
