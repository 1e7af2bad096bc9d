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
)

const applyOnce = "Store each req_id with its answer, in the transaction that changes the balance. " +
	"When it comes again, send that answer and move nothing."

const applyOnceInParallel = "Looking for the req_id and then applying it leaves a gap. Put a unique key on req_id, " +
	"insert it in the transaction that changes the balance, and have the loser send the winner's answer."

type step struct {
	name Name
	run  func(*checker, context.Context) error
	fix  string
}

// steps returns those that apply to this wallet.
func (c *checker) steps() []step {
	return slices.DeleteFunc(slices.Clone(allSteps), func(s step) bool { return s.name == SecondDebit && !c.TopUps })
}

// allSteps run in this order. Those with no function are judged along the way.
var allSteps = []step{
	{QueryBefore, (*checker).queryBefore, `Answer a query for a req_id that you have not seen with HTTP 200 and {"req_id": …, "status": "not_found"}.`},
	{Debit, (*checker).open, "Take the player's balance, or a part of it, and answer done with the amount that you took, in minor units."},
	{ZeroBalance, nil, `An empty account is no error: answer done, with "amount": 0 written out.`},
	{Credit, (*checker).plainCredit, "Add exactly the amount, in minor units, before you answer done. The next debit must be able to take it."},
	{QueryAfter, (*checker).queryAfter, "Answer a query with the stored answer of that req_id, for debits and credits alike."},
	{RepeatedCredit, (*checker).repeatedCredit, applyOnce},
	{RepeatedDebit, (*checker).repeatedDebit, applyOnce},
	{ParallelCredits, (*checker).parallelCredits, applyOnceInParallel},
	{ParallelDebits, (*checker).parallelDebits, applyOnceInParallel},
	{ChangedBody, (*checker).changedBody, "Make req_id alone the unique key, across debits and credits. Refuse a known req_id with another body, or repeat its first answer."},
	{BadSignature, (*checker).badSignature, "On all three routes, verify webhook-signature over the very bytes that arrived before anything else, and answer 401 if it does not match."},
	{MissingSignature, (*checker).missingSignature, "On all three routes, answer 401 unless webhook-id, webhook-timestamp and webhook-signature are all there."},
	{StaleSignature, (*checker).staleSignature, "On all three routes, answer 401 if webhook-timestamp is more than 5 minutes from your clock, either way."},
	{WrongAction, (*checker).wrongAction, "The path is not signed, so answer 400 unless the body's action is the route's own."},
	{SeveralSignatures, (*checker).severalSignatures, "Split webhook-signature at spaces, and accept the call if any one part matches. slotd sends several while a secret is rotated."},
	{Rebate, (*checker).rebate, `Treat a credit with "kind": "rebate" as any other credit: add it to the balance.`},
	{SecondDebit, (*checker).secondDebit, "A top-up is a further debit, with a new req_id and the same launch_req_id, before any cash-out. Give it what the account holds by then."},
	{Answers, nil, "Answer with HTTP 200 and JSON that has our req_id and a status, and when done an integer amount and our currency. slotd takes anything else as unknown, and keeps the player out meanwhile."},
	{Speed, nil, "Answer within 3 s. slotd hangs up then, and takes the outcome as unknown."},
}
