package bet_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestEachAuditRuleFindsItsCorruption(t *testing.T) {
	b := ownBook(t)
	b.debtor(b.match)
	b.UseProvider()
	m := b.OpenMatch()
	id := b.admit(20).Bet(20, m.On(home))
	b.Decide(id)
	m.Settle(m.Result(home))
	b.Follow()
	b.RequireCleanAudit()

	corruptions := map[string][]string{
		"bet_operation_has_entry": {`DELETE FROM wallet_log WHERE subject_code = 502`, `DELETE FROM bet_operation WHERE kind = 'reserve'`},
		"bet_matches_operations":  {`UPDATE bet SET returned = 59 WHERE returned = 60`, `UPDATE bet SET debt = 0`, `UPDATE bet_operation SET reverses = 1 WHERE kind = 'reverse'`},
		"bet_follows_results":     {`DELETE FROM sport_claim WHERE claim->'$.kind' = 'rollback_bet_settlement'`, `UPDATE bet_leg SET odds = 31000`},
		"bet_has_its_decision":    {`UPDATE bet_ticket SET answer = 'cancelled'`},
		"debts_add_up":            {`UPDATE wallet SET debt = 0`},
		"liability_matches_bets":  {`UPDATE bet_liability SET amount = 0`},
		"statement_matches_bets":  {`DELETE FROM figure_day WHERE field = 'sportsOpenStakes'`, `DELETE FROM figure_day WHERE field = 'sportsDebtsRaised'`},
		"feed_is_complete":        {`UPDATE feed SET item_id = '1.1' WHERE topic = 'bets' AND position = 2`},
	}
	rules := b.Bets().Feature().AuditRules
	require.Len(t, corruptions, len(rules))
	undo := errors.New("undo")
	for _, rule := range rules {
		require.NotEmpty(t, corruptions[rule.Name], rule.Name)
		for _, corruption := range corruptions[rule.Name] {
			require.ErrorIs(t, b.DB.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
				tx.Write(corruption)
				found, err := rule.Check(ctx, audit.Books{Snapshot: tx})
				require.NoError(t, err, corruption)
				assert.NotEmpty(t, found, corruption)
				return undo
			}), undo)
		}
	}
}

func TestMySQLRefusesAnImpossibleCombinationOfStates(t *testing.T) {
	b := newBook(t)
	id := b.admit(20).Bet(20, b.match.On(home))
	for _, change := range []string{
		`funds = 'released'`, `funds = 'reserved'`, `placement = 'rejected'`, `settlement = 'applied'`, `placement = 'pending', funds = 'reserved'`,
		`settlement = 'ready', result = 'won'`, `returned = 61`, `debt = -1`,
	} {
		_, err := b.DB.ExecContext(t.Context(), `UPDATE bet SET `+change+` WHERE id = ?`, id)
		assert.ErrorContains(t, err, "Check constraint", change)
	}
	assert.Equal(t, "accepted", testbed.Get[string](t, b.DB, `SELECT placement FROM bet WHERE id = ?`, id))
}
