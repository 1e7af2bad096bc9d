package audit_test

import (
	"testing"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
)

var fairCorruptions = map[string][]corruption{
	"fair_counter_has_no_gap": {
		{`DELETE FROM fair_round WHERE counter = 2`, "has 2 rounds, with counters from 1 to 3"},
		{`DELETE FROM fair_round WHERE counter = 3`, "was revealed with 3"},
		{`UPDATE fair_round SET counter = 4 WHERE counter = 3`, "from 1 to 4"},
		{`UPDATE fair_seed SET rounds = 2 WHERE rounds = 3`, "was revealed with 2"},
		{`UPDATE fair_round SET round_id = 0 WHERE counter = 2`, "went to no round"},
		{`UPDATE round SET fair_counter = 1 WHERE fair_counter = 2`, "went to no round"},
		{`UPDATE round SET fair_counter = 1 WHERE fair_seed IS NULL`, "missing from the rounds of its seed"},
	},
	"fair_round_plays_what_was_committed": {
		{`UPDATE round SET table_id = 'calm.low' WHERE fair_counter = 2`, "another player, math or table"},
		{`UPDATE round SET math_id = 0 WHERE fair_counter = 2`, "another player, math or table"},
		{`UPDATE round SET water_owner = 0 WHERE fair_counter = 2`, "the water level"},
		{`UPDATE fair_seed SET uid = 0`, "another player"},
	},
	"seed_is_revealed_after_its_rounds": {
		{`UPDATE fair_seed SET revealed_at = chosen_at WHERE rounds = 3`, "was open outside"},
		{`UPDATE fair_seed SET chosen_at = NOW(6) WHERE status = 'active'`, "was open outside"},
		{`UPDATE fair_seed SET status = 'revealed', sealed = NULL, server_seed = commitment, revealed_at = NOW(6) WHERE status = 'active'`, "was open outside"},
	},
	"fair_keys_come_from_their_seeds": {
		{`UPDATE fair_seed SET server_seed = commitment WHERE rounds = 3`, "do not give its commitment"},
		{`UPDATE fair_seed SET table_id = 'calm.low' WHERE rounds = 3`, "do not give its commitment"},
		{`UPDATE fair_seed SET client_seed = 'other' WHERE rounds = 3`, "for counter 1"},
		{`UPDATE round SET seed = RANDOM_BYTES(32) WHERE fair_counter = 2`, "for counter 2"},
	},
}

func TestEachRuleOfProvablyFairRoundsCatchesItsCorruption(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.StatedShop(), 10_000)
	p.Finish(p.Spin(100))
	f.BeProvablyFair()
	p.ChooseSeed("one")
	p.Finish(p.Spin(100))
	p.Finish(p.SpinFree(p.GrantFreeRounds(1, 100)))
	p.Finish(p.SpinIn("buy", 800))
	p.ChooseSeed("two")
	p.Spin(100)
	catchEach(t, f, fairCorruptions)
}
