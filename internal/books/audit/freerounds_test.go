package audit_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/feature/all"
)

// freeRoundCorruptions have books of their own, in the test below.
var freeRoundCorruptions = map[string][]corruption{
	"free_round_was_granted": {
		{`UPDATE round SET cost = 0 WHERE grant_id IS NULL`, "which no grant allows"},
		{`UPDATE round SET cost = bet WHERE grant_id IS NOT NULL`, "which no grant allows"},
		{`UPDATE free_grant SET bet = 99`, "which no grant allows"},
		{`UPDATE free_grant SET games = '["other"]'`, "which no grant allows"},
		{`UPDATE free_grant SET ends_at = created_at`, "which no grant allows"},
		{`UPDATE free_grant SET starts_at = ends_at`, "which no grant allows"},
		{`UPDATE free_grant SET cancelled_at = created_at`, "which no grant allows"},
		{`UPDATE free_grant SET played = 3`, "differ from its rounds"},
		{`UPDATE free_grant SET finished = 0`, "differ from its rounds"},
		{`UPDATE free_grant SET won = 0`, "differ from its rounds"},
		{`DELETE FROM free_round`, "missing from the history"},
		{`UPDATE free_grant SET source = 'staff'`, "answers no request"},
	},
	"free_round_stands_apart": {
		{`UPDATE round SET jackpot_contribution = 1`, "had a part in"},
		{`UPDATE round SET rebate_rate = 1`, "had a part in"},
		{`UPDATE round SET water_owner = 0`, "had a part in"},
		{`UPDATE round SET table_id = 'calm.high'`, "another table"},
	},
	"statement_matches_free_rounds": {
		{`UPDATE free_round_day SET rounds = 0`, "differ from its statement"},
		{`UPDATE free_round_day SET bet = 0`, "differ from its statement"},
		{`UPDATE free_round_day SET win = 0`, "differ from its statement"},
	},
	"award_is_delivered_once": {
		{`UPDATE free_grant SET rounds = 9`, "has no such grant"},
		{`UPDATE free_grant SET source = 'lucky_draw'`, "is no award"},
	},
	"round_has_one_bet": {{`UPDATE round SET cost = bet WHERE grant_id IS NOT NULL`, "has an entry of nothing"}},
	"paid_win_has_one_entry": {
		{`DELETE FROM wallet_log WHERE subject_code = 203`, "but has entries of 0"},
		{`UPDATE wallet_log SET subject_code = 201 WHERE subject_code = 203`, "the win of no paid step"},
		{`UPDATE wallet_log SET subject_code = 203 WHERE subject_code = 201`, "the win of no paid step"},
	},
}

func TestRulesCatchEachCorruptionOfFreeRounds(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.Game(testbed.Lucky), 1000)
	grant := p.GrantFreeRounds(3, 100)
	p.Finish(p.Spin(100))
	p.Finish(p.SpinFree(grant))
	wheel := f.AddCampaign(fmt.Sprintf(`"awards": [{"code": "coin", "name": "Rounds", "kind": "free_rounds", "amount": 5, "weight": 1,
		"freeRounds": {"gameId": %q, "bet": 100, "days": 3}}]`, p.Game))
	fixture.Stage(f, f.Campaigns().Deliver, p.Draw(wheel).ID)
	f.Follow()
	p.SpinFree(grant)
	catchEach(t, f, freeRoundCorruptions)
}

// catchEach damages books that are clean, one way at a time.
func catchEach(t *testing.T, f *fixture.Fixture, corruptions map[string][]corruption) {
	require.Empty(t, run(t, f.DB).Violations)

	undo := backUp(t, f.DB)
	for rule, cases := range corruptions {
		for _, c := range cases {
			testbed.Exec(t, f.DB, c.damage)
			found, err := audit.CheckRule(t.Context(), f.DB, all.New(all.Core{}).Joined.AuditRules, rule)
			testbed.Exec(t, f.DB, undo(c.damage))
			require.NoError(t, err)
			require.NotEmpty(t, found, c.damage)
			assert.Contains(t, found[0], c.detail, c.damage)
		}
	}
}
