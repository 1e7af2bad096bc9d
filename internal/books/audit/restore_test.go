package audit_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// restoreCorruptions have books of their own, in the test below.
var restoreCorruptions = map[string][]corruption{
	"correction_matches_entry": {
		{`UPDATE correction SET amount = 999 WHERE amount > 0`, "is of 999 but has an entry of 1000"},
		{`DELETE FROM correction`, "belongs to no correction"},
	},
	"restore_explains_adoption": {
		{`UPDATE transfer SET restore_id = 1`, "was adopted by no restore"},
		{`UPDATE payment SET amount = amount + 1`, "refunds no adopted debit"},
		{`UPDATE payment SET subject_code = 602`, "refunds a bet that no restore found"},
	},
	"transfer_matches_entry": {{`DELETE FROM payment`, "of 500 is done but has an entry of nothing"}},
	"rebate_adds_up":         {{`UPDATE correction SET rebate = 0`, "earned a rebate of 0"}},
	"feed_is_complete":       {{`UPDATE restore SET feed_floor = feed_floor - 1`, "has a gap"}},
}

func TestRulesCatchEachCorruptionOfARestore(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: 200}} })
	p := f.Admit(f.Game(testbed.Saga), 1000)
	recoverTo := f.BackUp()
	p.Finish(p.Spin(100))
	p.CashOut()
	f.Admit(p.Game, 500)
	recoverTo()
	require.NoError(t, f.Restorer().Begin(t.Context(), testbed.Author, f.Redis))
	_, err := f.Restorer().Apply(t.Context(), testbed.Author, f.Export())
	require.NoError(t, err)
	f.Follow()
	catchEach(t, f, restoreCorruptions)
}
