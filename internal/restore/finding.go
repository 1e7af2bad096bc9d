package restore

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// Finding is one thing that Apply does, or cannot do.
type Finding struct {
	Class    Class  `json:"class"`
	Player   string `json:"merchant_uid"`
	Currency string `json:"currency"`
	// Item is a transfer's id, or a name such as round:7.
	Item   string       `json:"item"`
	Amount money.Amount `json:"amount"`
}

// Class is the kind of a finding. These names are stored.
type Class string

// The classes. The table below explains each.
const (
	InFlight    Class = "in_flight"
	Ended       Class = "ended"
	LostStay    Class = "lost_stay"
	LostCredit  Class = "lost_credit"
	LostRebate  Class = "lost_rebate"
	LostRounds  Class = "lost_rounds"
	AlreadyPaid Class = "already_paid"
	NotPaid     Class = "not_paid"
	LostBet     Class = "lost_bet"

	StillOpen      Class = "still_open"
	Stranded       Class = "stranded"
	VoidPlay       Class = "void_play"
	AssumedPaid    Class = "assumed_paid"
	MaybePaid      Class = "maybe_paid"
	MaybePlayed    Class = "maybe_played"
	MaybeTaken     Class = "maybe_taken"
	MaybeOwed      Class = "maybe_owed"
	MaybeTwice     Class = "maybe_twice"
	MaybeCorrected Class = "maybe_corrected"
	VoidBet        Class = "void_bet"
	LostDebt       Class = "lost_debt"

	Disputed     Class = "disputed"
	RefundedToo  Class = "refunded_too"
	AwaitsResult Class = "awaits_result"
	Differs      Class = "differs"
	Missing      Class = "missing"
	Foreign      Class = "foreign"
)

// replaces returns the classes that it supersedes, for the same player and item, since a longer export can show more than an earlier one.
func (c Class) replaces() []Class {
	if c == Ended {
		return []Class{StillOpen}
	}
	if i := slices.Index(verdicts, c); i >= 0 {
		return slices.Concat(verdicts[:i], verdicts[i+1:])
	}
	return nil
}

// group is a heading over some classes.
type group string

const (
	known       group = "Put right"
	unknown     group = "Cannot be known"
	differences group = "Still different from the merchant's books"
)

type explanation struct {
	class Class
	group group
	// text says what it is, what is done, and what the amount is.
	text string
}

// explanations are in the order of the report.
var explanations = []explanation{
	{InFlight, known, "Unfinished in the backup, and booked by the merchant. It is finished."},
	{Ended, known, "A stay that was open in the backup, and ended later. The amount is what the player won or lost in between."},
	{LostStay, known, "A stay that the backup lacks, and that ended. The amount is what the player won or lost."},
	{LostCredit, known, "A credit with no debit before it, such as a prize. It is adopted."},
	{LostRebate, known, "A rebate that the backup lacks. It is adopted, and has paid what was owed."},
	{LostRounds, known, "Seamless rounds that the backup lacks, and that ended. The amount is what the player won or lost."},
	{AlreadyPaid, known, "Unpaid in the backup, and paid since. It is closed without being paid again."},
	{NotPaid, known, "Named with --unpaid. It will be paid."},
	{LostBet, known, "A bet that the backup lacks, and whose stake or return the player is still owed. That is refunded."},

	{StillOpen, unknown, "A stay that was open in the backup, with no sign that it ended. Its later play is void, and this amount goes back."},
	{Stranded, unknown, "A deposit or a seamless bet with no sign of how it ended. Its play is void, and it is refunded."},
	{VoidPlay, unknown, "What the player had won or lost in that void play, by the merchant's copy of the round feed. It is not paid or taken."},
	{AssumedPaid, unknown, "Unpaid in the backup, and almost surely paid since. It is not paid again, unless you name it with --unpaid. Of a bet, only what its own cash-outs took is withheld, unless you name it with --paid."},
	{MaybePaid, unknown, "Unpaid in the backup, and perhaps paid since. Up to this amount will be paid, unless you name it with --paid. That is refused if the feed shows it taken back."},
	{MaybePlayed, unknown, "Free rounds that may have been played since, at these bets in all. They are offered again unless the grant is cancelled."},
	{MaybeTaken, unknown, "A debt or a reversed return that may have been taken since. If the player's page shows it taken again, make that good."},
	{MaybeOwed, unknown, "A credit for bets that have now lost. The player owes up to this amount, unless a later stay or return took it back, which only the feed of bets shows."},
	{MaybeTwice, unknown, "Left to be paid, or refunded, by an apply that lacked some of the player's transfers. If it has reached the merchant both in those and since, agree it with them."},
	{MaybeCorrected, unknown, "A bet whose return we do not pay again, and that may have been corrected in play that only a longer export has. If the feed of bets shows that, make the difference good."},
	{VoidBet, unknown, "A bet that was pending in the backup and accepted since, which is too late to accept again. Its stake goes back, less what it has paid, and it wins no more."},
	{LostDebt, unknown, "A return that was paid out and then reversed. The player owes this much more than we have on record, unless a result is still to come again."},

	{Disputed, differences, "The merchant has another outcome than we owed. It is not sent again, and has a dispute."},
	{RefundedToo, differences, "A stay or a bet that was sent back as still_open or stranded, and that a longer export shows to have ended. The player has had this amount too much."},
	{AwaitsResult, differences, "The end of a seamless sports bet that we have yet to settle. We will send it under the same id."},
	{Differs, differences, "We have it with another amount or status."},
	{Missing, differences, "Done with us, and not in the export."},
	{Foreign, differences, "Not a transfer that the restore lost. It is left alone."},
}

func (c Class) rank() int {
	return slices.IndexFunc(explanations, func(e explanation) bool { return e.class == c })
}

// isStored is false for the differences that each run works out afresh.
func (c Class) isStored() bool {
	return c == Disputed || c == RefundedToo || explanations[c.rank()].group != differences
}

func byClass(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.Class.rank(), b.Class.rank()), cmp.Compare(a.Player, b.Player), cmp.Compare(a.Item, b.Item))
}

// readFindings returns those of earlier runs.
func readFindings(ctx context.Context, r db.Reader, restore ids.Restore, merchant ids.Merchant) ([]Finding, error) {
	all, err := db.All(ctx, r, func(f *Finding) []any { return []any{&f.Class, &f.Player, &f.Currency, &f.Item, &f.Amount} }, `
		SELECT f.class, p.merchant_uid, p.currency, f.item, f.amount FROM restore_finding f STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = f.uid
		WHERE f.restore_id = ? AND f.merchant_id = ?`, restore, merchant)
	if err != nil {
		return nil, fmt.Errorf("read what has been applied: %w", err)
	}
	return all, nil
}
