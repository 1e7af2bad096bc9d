package audit_test

import (
	"testing"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// seamlessCorruptions have books of their own, in the test below.
var seamlessCorruptions = map[string][]corruption{
	"transfer_matches_entry": {
		{`DELETE FROM wallet_log WHERE subject_code = 103`, "under subject 103 differ"},
		{`UPDATE transfer SET amount = amount + 1 WHERE kind = 'win'`, "under subject -103 differ"},
		{`UPDATE round SET paid_win = 0 WHERE status = 'open'`, "under subject -103 differ"},
		{`UPDATE transfer SET status = 'done' WHERE status = 'rolled_back'`, "under subject 103 differ"},
	},
	"seamless_round_has_its_calls": {
		{`UPDATE round SET bet_call = NULL`, "was not paid for"},
		{`UPDATE transfer SET status = 'rolled_back' WHERE kind = 'bet'`, "was not paid for"},
		{`UPDATE transfer SET amount = 1 WHERE kind = 'bet'`, "was not paid for"},
		{`DELETE FROM transfer WHERE kind = 'win'`, "is sent nothing"},
		{`UPDATE transfer SET jackpot = 1 WHERE kind = 'win'`, "and its merchant is sent"},
		{`UPDATE transfer SET status = 'done' WHERE status = 'rolled_back'`, "has no round"},
		{`UPDATE bet SET settlements = 0`, "has not been told"},
		{`UPDATE bet SET bet_call = NULL`, "the stake of 0 bets"},
	},
	"seamless_bet_ends_once": {
		{`DELETE FROM transfer WHERE kind = 'rollback'`, "is ended by nothing"},
		{`UPDATE transfer SET kind = 'rollback' WHERE kind = 'win'`, "is ended by rollback"},
		{`UPDATE transfer SET status = 'failed' WHERE status = 'rolled_back'`, "is ended by rollback"},
		{`UPDATE transfer SET amount = 1 WHERE kind = 'rollback'`, "does not fit the bet"},
	},
}

func TestRulesCatchEachCorruptionOfASeamlessWallet(t *testing.T) {
	t.Parallel()
	f := fixture.NewSeamless(t, testbed.DB(t))
	p, match := f.Admit(f.Game(testbed.Saga), 1000), f.OpenMatch()
	p.Finish(p.Spin(100))
	p.AwaitTransfers("bet done 100", "win done 1100")
	p.Next(p.Spin(100))
	f.Admit(bet.Game, 100).Bet(20, match.On(testbed.Home))
	match.Settle(match.Result(testbed.Home))
	f.Wallet.Fail(merchant.Bet, fixture.LoseReply)
	fixture.Reply[protocol.Refusal](f.Admit(p.Game, 100), protocol.Spin{ReqID: "a", Bet: 100})
	testbed.Exec(t, f.DB, `ALTER TABLE bet DROP CHECK bet_states`)
	catchEach(t, f, seamlessCorruptions)
}
