package audit_test

import (
	"fmt"
	"testing"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
)

// holdBets has a player of another merchant win through a provider, and then owe a second win that was rolled back after they left.
func holdBets(t *testing.T, dsn string) (names string) {
	f := fixture.New(t, testbed.Open(t, dsn))
	first, second := f.OpenMatch(), f.OpenMatch()
	p := f.Admit(bet.Game, 100)
	owed := p.Bet(20, first.On(testbed.Home))
	f.UseProvider()
	won := p.Bet(20, second.On(testbed.Home))
	f.Decide(won)
	first.Settle(first.Result(testbed.Home))
	second.Settle(second.Result(testbed.Home))
	p.CashOut()
	first.Settle(first.Rollback())
	f.Follow()
	return fmt.Sprintf(`SET @owed_bet = %d, @won_bet = %d;`, owed, won)
}

var sportsCorruptions = map[string][]corruption{
	"bet_operation_has_entry": {
		{`DELETE FROM wallet_log WHERE subject_code = 502 AND cause_id = @won_bet`, "moved 60 but has an entry of nothing"},
		{`DELETE FROM bet_operation WHERE kind = 'reserve'`, "belongs to no operation"},
	},
	"bet_matches_operations": {
		{`UPDATE bet SET returned = 59 WHERE id = @won_bet`, "which its operations do not make it"},
		{`UPDATE bet SET debt = 0 WHERE id = @owed_bet`, "which its operations do not make it"},
		{`UPDATE bet_operation SET reverses = 1 WHERE kind = 'reverse'`, "does not reverse a settlement"},
		{`UPDATE bet SET funds = 'released' WHERE id = @won_bet`, "is accepted with its stake released"},
	},
	"bet_follows_results": {
		{`DELETE FROM sport_claim WHERE claim->'$.kind' = 'rollback_bet_settlement'`, `its results make it "won" for 60`},
		{`UPDATE bet_leg SET odds = 31000 WHERE bet_id = @owed_bet`, "could return 62 by its odds"},
	},
	"bet_has_its_decision": {{`UPDATE bet_ticket SET answer = 'cancelled'`, "neither its provider nor staff"}},
	"debts_add_up":         {{`UPDATE wallet SET debt = 0`, "owes 0 but has bets with debts of 60"}},
	"liability_matches_bets": {
		{`UPDATE bet_liability SET amount = 0`, "open bets that could win 40"},
		{`UPDATE bet_liability SET currency = 'JPY'`, "a liability of 40 JPY but open bets that could win 0"},
		{`UPDATE bet SET realm = 'test'`, "a liability of 40 USD but open bets that could win 0"},
	},
	"bet_stays_in_its_currency": {
		{`UPDATE bet SET currency = 'JPY' WHERE id = @won_bet`, "in JPY, and its player"},
		{`UPDATE bet SET realm = 'test' WHERE id = @won_bet`, "is a test one"},
		{`UPDATE player SET realm = 'demo'`, "and its player a demo one"},
	},
	"statement_matches_bets": {
		{`UPDATE figure_day SET currency = 'JPY' WHERE field = 'sportsOpenStakes'`, "in JPY is off by 20 in sportsOpenStakes"},
		{`DELETE FROM figure_day WHERE field = 'sportsOpenStakes'`, "off by -20 in sportsOpenStakes"},
		{`DELETE FROM figure_day WHERE field = 'sportsDebtsRaised'`, "off by -60 in sportsDebtsRaised"},
	},
}
