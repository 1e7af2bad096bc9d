package walletcheck

import (
	"context"
	"slices"
)

// Name names a check.
type Name string

// The checks.
const (
	QueryBefore       Name = "query_before"
	Debit             Name = "debit"
	ZeroBalance       Name = "zero_balance"
	Credit            Name = "credit"
	QueryAfter        Name = "query_after"
	RepeatedCredit    Name = "repeated_credit"
	RepeatedDebit     Name = "repeated_debit"
	ParallelCredits   Name = "parallel_credits"
	ParallelDebits    Name = "parallel_debits"
	ChangedBody       Name = "changed_body"
	BadSignature      Name = "bad_signature"
	MissingSignature  Name = "missing_signature"
	StaleSignature    Name = "stale_signature"
	WrongAction       Name = "wrong_action"
	SeveralSignatures Name = "several_signatures"
	Rebate            Name = "rebate"
	SecondDebit       Name = "second_debit"
	Answers           Name = "answers"
	Speed             Name = "speed"

	Award          Name = "award"
	RepeatedAward  Name = "repeated_award"
	AwardSignature Name = "award_signature"
)

// The checks that only a seamless wallet has.
const (
	ReadBalance        Name = "balance"
	Bet                Name = "bet"
	Win                Name = "win"
	Rollback           Name = "rollback"
	ZeroBet            Name = "zero_bet"
	ZeroWin            Name = "zero_win"
	JackpotWin         Name = "jackpot_win"
	RepeatedBet        Name = "repeated_bet"
	RepeatedWin        Name = "repeated_win"
	RepeatedRollback   Name = "repeated_rollback"
	ParallelBets       Name = "parallel_bets"
	ParallelWins       Name = "parallel_wins"
	ParallelRollbacks  Name = "parallel_rollbacks"
	ParallelRounds     Name = "parallel_rounds"
	InsufficientFunds  Name = "insufficient_funds"
	StaysRejected      Name = "stays_rejected"
	RollbackOfRejected Name = "rollback_of_rejected"
	RollbackBeforeBet  Name = "rollback_before_bet"
	RollbackDuringBet  Name = "rollback_during_bet"
	RollbackAfterBet   Name = "rollback_after_bet"
	BlockedBet         Name = "blocked_bet"
	BlockedWin         Name = "blocked_win"
	BlockedRollback    Name = "blocked_rollback"
	BalanceInAnswers   Name = "balance_in_answers"
)

const owedAnyway = "A win or a rollback is owed whatever has become of the player. Ask about blocks and limits only for a bet."

const applyOnce = "Store each req_id with its answer, in the transaction that changes the balance. " +
	"When it comes again, send that answer and move nothing."

const applyOnceInParallel = "Looking for the req_id and then applying it leaves a gap. Put a unique key on req_id, " +
	"insert it in the transaction that changes the balance, and have the loser send the winner's answer."

type step struct {
	name Name
	run  func(*checker, context.Context) error // Nil for a check that is judged along the way.
	fix  string
}

// steps returns those of this kind of wallet, in the order in which they run.
func (c *checker) steps() []step {
	if c.seamless() {
		return slices.Concat(firstSteps, seamlessSteps, guardSteps, blockedSteps, lastSteps)
	}
	return slices.Concat(firstSteps, transferSteps, guardSteps, topUpSteps, lastSteps)
}

// leftOut says why a check was not asked for, or is "" if it was.
func (c *checker) leftOut(name Name) string {
	switch {
	case name == SecondDebit && !c.TopUps:
		return "Give --top-ups if you will ask for them."
	case c.AwardCode == "" && slices.Contains([]Name{Award, RepeatedAward, AwardSignature}, name):
		return "Give --award if your lucky draws have goods."
	case c.BlockedPlayer == "" && slices.Contains(blockedChecks, name):
		return "Give --blocked-player, a second test account that you can block during the run."
	}
	return ""
}

var firstSteps = []step{
	{QueryBefore, (*checker).queryBefore, `Answer a query for a req_id that you have not seen with HTTP 200 and {"req_id": …, "status": "not_found"}.`},
}

var transferSteps = []step{
	{Debit, (*checker).open, "Take the player's balance, or a part of it, and answer done with the amount that you took, in minor units."},
	{ZeroBalance, nil, `An empty account is no error: answer done, with "amount": 0 written out.`},
	{Credit, (*checker).plainCredit, "Add exactly the amount, in minor units, before you answer done. The next debit must be able to take it."},
	{QueryAfter, (*checker).queryAfter, "Answer a query with the stored answer of that req_id, for debits and credits alike."},
	{RepeatedCredit, (*checker).repeatedCredit, applyOnce},
	{RepeatedDebit, (*checker).repeatedDebit, applyOnce},
	{ParallelCredits, (*checker).parallelCredits, applyOnceInParallel},
	{ParallelDebits, (*checker).parallelDebits, applyOnceInParallel},
	{ChangedBody, (*checker).changedBody, "Make req_id alone the unique key, across debits and credits. Refuse a known req_id with another body, or repeat its first answer."},
}

var seamlessSteps = []step{
	{ReadBalance, (*checker).openingBalance, "Answer done, with our req_id, the currency, and the balance as an integer in minor units."},
	{Bet, (*checker).plainBet, "Take exactly the amount, in minor units, before you answer done. The next /balance must show it."},
	{Win, (*checker).plainWin, "Add exactly the amount, in minor units, before you answer done. The next /balance must show it."},
	{Credit, (*checker).plainCredit, "Serve /credit too, for prizes, gifts and rebates. Add exactly the amount before you answer done."},
	{Rollback, (*checker).plainRollback, "Give back what the bet named by bet_req_id took. The rollback has a req_id of its own."},
	{ZeroBet, (*checker).zeroBet, "A free round has a bet of 0 and a grantId. Answer done, and pay its win as any other."},
	{ZeroWin, (*checker).zeroWin, "A round that wins nothing ends with a win of 0. Answer done."},
	{JackpotWin, (*checker).jackpotWin, "jackpotWin is a part of the amount. Add only the amount."},
	{QueryAfter, (*checker).queryAfterRounds, "Answer a query with the stored answer of that req_id, for credits, wins and rollbacks alike."},
	{RepeatedBet, (*checker).repeatedBet, applyOnce},
	{RepeatedWin, (*checker).repeatedWin, applyOnce},
	{RepeatedRollback, (*checker).repeatedRollback, applyOnce},
	{RepeatedCredit, (*checker).repeatedCredit, applyOnce},
	{ParallelBets, (*checker).parallelBets, applyOnceInParallel},
	{ParallelWins, (*checker).parallelWins, applyOnceInParallel},
	{ParallelRollbacks, (*checker).parallelRollbacks, applyOnceInParallel},
	{ParallelCredits, (*checker).parallelCredits, applyOnceInParallel},
	{ParallelRounds, (*checker).parallelRounds, "Lock the account, or change its balance in one statement. Of two calls that each read it and then write it, one is lost."},
	{InsufficientFunds, (*checker).insufficientFunds, `Answer a bet above the balance with HTTP 200, "status": "rejected" and "reason": "insufficient_funds", and take nothing.`},
	{StaysRejected, (*checker).staysRejected, "Store a rejected bet under its req_id too, and reject it again whatever the balance has become."},
	{RollbackOfRejected, (*checker).rollbackOfRejected, "A rollback gives back only what its bet took. For a rejected bet answer done, with the rollback's amount, and move nothing."},
	{RollbackBeforeBet, (*checker).rollbackBeforeBet, "For a bet that you do not have, answer done, move nothing, and store bet_req_id as rolled back. Reject that bet when it comes."},
	{RollbackDuringBet, (*checker).rollbackDuringBet, "Lock the account before you look for the bet, on both routes, so that one of the two sees what the other stored."},
	{RollbackAfterBet, (*checker).rollbackAfterBet, "Keep a bet under its req_id when you roll it back, so that a late copy of it takes nothing."},
	{ChangedBody, (*checker).changedRoundBody, "Make req_id alone the unique key, across all routes. Refuse a known req_id with another body, or repeat its first answer."},
	{BalanceInAnswers, nil, "Answer each bet, win and rollback with the balance as it is after the call. In a repeat that is today's balance, not the stored one."},
}

var guardSteps = []step{
	{BadSignature, (*checker).badSignature, "On every route, verify webhook-signature over the very bytes that arrived before anything else, and answer 401 if it does not match."},
	{MissingSignature, (*checker).missingSignature, "On every route, answer 401 unless webhook-id, webhook-timestamp and webhook-signature are all there."},
	{StaleSignature, (*checker).staleSignature, "On every route, answer 401 if webhook-timestamp is more than 5 minutes from your clock, either way."},
	{WrongAction, (*checker).wrongAction, "The path is not signed, so answer 400 unless the body's action is the route's own."},
	{SeveralSignatures, (*checker).severalSignatures, "Split webhook-signature at spaces, and accept the call if any one part matches. slotd sends several while a secret is rotated."},
	{Rebate, (*checker).rebate, `Treat a credit with "kind": "rebate" as any other credit: add it to the balance.`},
}

var topUpSteps = []step{
	{SecondDebit, (*checker).secondDebit, "A top-up is a further debit, with a new req_id and the same launch_req_id, before any cash-out. Give it what the account holds by then."},
}

var blockedSteps = []step{
	{BlockedBet, (*checker).blockedPlayer, `Answer the bet of a blocked player with HTTP 200, "status": "rejected" and "reason": "player_blocked".`},
	{BlockedWin, nil, owedAnyway},
	{BlockedRollback, nil, owedAnyway},
}

var lastSteps = []step{
	{Award, (*checker).award, `Serve /award, and answer with HTTP 200 and {"req_id": …, "status": "done"}. Check that you know the goods that --award and --campaign name.`},
	{RepeatedAward, (*checker).repeatedAward, "Store each award's req_id under a unique key. When it comes again, answer done and deliver nothing."},
	{AwardSignature, (*checker).awardSignature, "Verify the signature, its time and the body's action on /award as on the other routes."},
	{Answers, nil, "Answer with HTTP 200 and JSON that has our req_id and a status, and when done an integer amount and our currency. A seamless wallet repeats the call's amount, and adds the balance. slotd takes anything else as unknown, and the player waits meanwhile."},
	{Speed, nil, "Answer within 3 s. slotd hangs up then, and takes the outcome as unknown."},
}
