package restore

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// A seamless bet gives the ids of its win and of its rollback, so its rows are paired whatever their order.

// pairRounds returns the rounds whose bets are lost, oldest first, and the lost calls that end some other bet.
func pairRounds(rows []row) (rounds []cashier.LostRound, endings []row) {
	unpaired := map[ids.Transfer]row{}
	for _, r := range rows {
		if !r.unfinished && !r.debit && cashier.ShapeOf(r.ID) == cashier.OfRound {
			unpaired[r.ID] = r
		}
	}
	for _, bet := range rows {
		if bet.unfinished || !bet.isBet() {
			continue
		}
		end, won := unpaired[cashier.EndingID(bet.ID, cashier.Win)]
		if !won {
			end = unpaired[cashier.EndingID(bet.ID, cashier.Rollback)]
		}
		delete(unpaired, end.ID)
		rounds = append(rounds, cashier.LostRound{Bet: bet.Booked, End: end.Booked, RolledBack: !won && end.ID != ""})
	}
	return rounds, slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return unpaired[r.ID].ID == "" })
}

// endRounds books the calls that end bets of the backup, and adds the lost rounds.
func (p *Player) endRounds(ctx context.Context, rounds []cashier.LostRound, endings []row) error {
	rounds = slices.Clone(rounds)
	for _, end := range endings {
		lost, err := p.endBet(ctx, end)
		if err != nil {
			return err
		}
		if lost != nil {
			rounds = append(rounds, *lost)
		}
	}
	return p.addRounds(ctx, rounds)
}

// endBet returns the call as a lost round, unless it is one that we can make ourselves.
func (p *Player) endBet(ctx context.Context, end row) (*cashier.LostRound, error) {
	bet, err := p.books.BetEndedBy(ctx, end.ID)
	if err != nil || bet == nil { // An export may leave out a bet that moved nothing.
		return &cashier.LostRound{End: end.Booked, RolledBack: end.kind == sheet.Rollback}, err
	}
	won, opposite := end.ID == cashier.EndingID(bet.ID, cashier.Win), cashier.EndingID(bet.ID, cashier.Rollback)
	if !won {
		opposite = cashier.EndingID(bet.ID, cashier.Win)
	}
	switch {
	case !bet.Finished() && won:
		return &cashier.LostRound{Undecided: bet, End: end.Booked}, nil
	case !bet.Finished():
		p.books.RollBack(*bet)
		return nil, p.confirm(ctx, end)
	}
	// Its refund has closed it in our books, so even a rollback is adopted as money that was won.
	if p.noteRefundedToo(bet.ID) {
		return &cashier.LostRound{End: end.Booked}, nil
	}
	// A sports bet that was pending in the backup has been decided again, and perhaps the other way.
	if found, err := p.books.Withdraw(ctx, opposite); err != nil || found {
		p.Note(Disputed, string(opposite), bet.Amount)
		return &cashier.LostRound{End: end.Booked}, err
	}
	open, err := play.ReadUnfinished(ctx, p.Tx, p.ID)
	i := slices.IndexFunc(open, func(r play.Unfinished) bool { return r.BetCall == bet.ID })
	if err != nil || i < 0 || !won {
		p.Note(AwaitsResult, string(end.ID), end.Amount)
		return nil, err
	}
	if _, err := open[i].Pay(ctx, p.Tx, p.wallet, len(open[i].Wins)); err != nil {
		return nil, err
	}
	p.Note(AlreadyPaid, fmt.Sprint("round:", open[i].ID), end.Amount)
	if disputed, err := p.books.Confirm(ctx, end.Booked); err != nil || !disputed {
		return nil, err
	}
	p.Note(Disputed, string(end.ID), end.Amount)
	return nil, nil
}

func (p *Player) addRounds(ctx context.Context, rounds []cashier.LostRound) error {
	if len(rounds) == 0 {
		return nil
	}
	var first ids.Transfer // Of those that ended.
	for _, r := range rounds {
		if r.End.ID == "" {
			p.Note(Stranded, string(r.Bet.ID), r.Bet.Amount)
		} else if first == "" {
			first = r.End.ID
		}
	}
	gained, err := p.books.AddRounds(ctx, first, rounds)
	if first != "" {
		p.Note(LostRounds, string(first), gained)
	}
	return err
}
