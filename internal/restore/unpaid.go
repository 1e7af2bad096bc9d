package restore

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/slots/play"
)

// parts returns the built-in Part, for rounds and payments, and then those of the features.
func (rs Restorer) parts() []Part {
	return append([]Part{{Decide: decideRoundsAndPayments, Unpaid: unpaidRoundsAndPayments}}, rs.Parts...)
}

func decideRoundsAndPayments(ctx context.Context, p *Player) error {
	if err := closeRounds(ctx, p); err != nil {
		return err
	}
	if err := closePayments(ctx, p); err != nil {
		return err
	}
	return noteRepeats(ctx, p)
}

// closeRounds books the steps that were played since as paid, so that the player cannot play them again.
func closeRounds(ctx context.Context, p *Player) error {
	open, err := play.ReadUnfinished(ctx, p.Tx, p.ID)
	for i := 0; i < len(open) && err == nil; i++ {
		if open[i].BetCall == "" { // A seamless round has paid nothing until its win.
			err = p.closeRound(ctx, &open[i])
		}
	}
	return err
}

// stepsSeen returns how many steps of a round were paid for certain without finishing it, and the evidence on the rest.
func (p *Player) stepsSeen(r *play.Unfinished) (steps int, rest Evidence) {
	inThatGame := p.ended != nil && p.ended.Game == r.Game
	for inThatGame && steps < len(r.Wins) && sum(r.Wins[:steps]) < p.gained {
		steps++
	}
	// They left in mid-round if they gained just what some steps win.
	leftIt := inThatGame && sum(r.Wins[:steps]) == p.gained && p.gained < sum(r.Wins)
	if !leftIt {
		steps = 0
	}
	finished, inFeed := p.pass.Feeds.rounds[p.MerchantUID][r.ID]
	switch hasFeed := p.pass.Feeds.rounds != nil; {
	case inFeed && p.PaidOut(finished.SettledAt):
		return 0, WasPaid
	case !hasFeed && inThatGame && !leftIt: // They played on, for which they had to finish it.
		return 0, LikelyPaid
	case hasFeed && (!p.couldPlay() || (leftIt && !p.cameBack)): // In any other stay they may have seen more of it, which no feed shows.
		return steps, WasNotPaid
	}
	return steps, NoEvidence
}

func (p *Player) closeRound(ctx context.Context, r *play.Unfinished) error {
	steps, evidence := p.stepsSeen(r)
	u := Unpaid{Name: fmt.Sprint("round:", r.ID), Amount: sum(r.Wins[steps:]), Evidence: evidence}
	_, byID, err := p.PaidOutUnder(ctx, r.Key)
	if err != nil {
		return err
	}
	if steps > 0 {
		p.Note(AlreadyPaid, u.Name+" in part", sum(r.Wins[:steps]))
	}
	verdict := p.weigh(u)
	if byID {
		verdict = AlreadyPaid
	}
	p.noteVerdict(verdict, u)
	if verdict.countsAsPaid() {
		steps = len(r.Wins)
	}
	if steps == 0 {
		return nil
	}
	won, err := r.Pay(ctx, p.Tx, p.wallet, steps)
	if err != nil {
		return err
	}
	return p.books.Correct(ctx, r.Session, u.Name, -won)
}

func sum(amounts []money.Amount) (total money.Amount) {
	for _, a := range amounts {
		total += a
	}
	return total
}

// closePayments decides the gifts and prizes that wait. One that waited in the backup was paid within seconds of its player's next stay.
func closePayments(ctx context.Context, p *Player) error {
	type payment struct {
		Unpaid
		createdAt time.Time
	}
	began := p.BeganAt()
	waiting, err := db.All(ctx, p.Tx, func(w *payment) []any { return []any{&w.Name, &w.Key, &w.Amount, &w.createdAt} }, `
		SELECT CONCAT('payment:', id), payment_key, amount, created_at FROM payment FORCE INDEX (payment_player)
		WHERE uid = ? AND paid_at IS NULL AND (created_at < ? OR subject_code NOT IN (?, ?))`, p.ID, began, ledger.StrandedRefund, ledger.LostBetRefund)
	for i := 0; i < len(waiting) && err == nil; i++ {
		if p.couldPlay() && waiting[i].createdAt.Before(began) {
			waiting[i].Evidence = LikelyPaid
		}
		err = p.Decide(ctx, waiting[i].Unpaid)
	}
	return err
}

// noteRepeats lists what may happen a second time, and that only people can stop.
func noteRepeats(ctx context.Context, p *Player) error {
	if p.couldPlay() && p.wallet.Debt() > 0 {
		p.Note(MaybeTaken, "debt", p.wallet.Debt())
	}
	grants, err := db.All(ctx, p.Tx, func(u *Unpaid) []any { return []any{&u.Name, &u.Amount} }, `
		SELECT CONCAT('grant:', id), (rounds - played) * bet FROM free_grant FORCE INDEX (free_grant_live)
		WHERE uid = ? AND live_until > NOW(6) AND played < rounds AND cancelled_at IS NULL`, p.ID)
	for _, g := range grants {
		p.Note(MaybePlayed, g.Name, g.Amount)
	}
	return err
}
