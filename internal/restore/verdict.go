package restore

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// What the backup has unpaid may have been paid since. If that was to a player who was away, its cash-out's id shows it.
// If it was within a stay, no transfer does. Without other evidence it is paid, so that the risk is the house's and not the player's.

// Evidence is what else is known of whether something was paid in the lost time.
type Evidence int

// The kinds of evidence.
const (
	NoEvidence Evidence = iota
	WasPaid
	LikelyPaid
	WasNotPaid
	// WasTakenBack means that as much has left the wallet for it as was paid. If each result comes again, it goes out once more, and is then a debt.
	WasTakenBack
	// Correctable is NoEvidence, of something whose payment can be reversed or raised later.
	Correctable
)

// Unpaid is something that the backup has yet to pay.
type Unpaid struct {
	// Name is how findings and operators know it, such as bet:7.
	Name string
	// Payee has its keys, and no wallet.
	cashier.Payee
	// Amount is the most that it can have paid.
	Amount   money.Amount
	Evidence Evidence
	// PaidSince says that it has been paid since the first apply.
	PaidSince bool
}

// verdicts are the classes that say whether something unpaid in the backup was paid since. It has one of them at most.
var verdicts = []Class{AlreadyPaid, AssumedPaid, NotPaid, MaybePaid}

func (c Class) countsAsPaid() bool { return c == AlreadyPaid || c == AssumedPaid }

// Decide lists something, and if it has been paid sees to it that paying it again moves no money.
// An adopted cash-out is a prepayment already. It is replaced only where something knows better.
func (p *Player) Decide(ctx context.Context, u Unpaid) error {
	cashedOut, byID, err := p.PaidOutUnder(ctx, u.Key)
	if err != nil {
		return err
	}
	switch {
	case u.Evidence == WasTakenBack:
		return p.decideTakenBack(u)
	case !byID:
		p.decideWithoutCashout(u)
	case u.Evidence == Correctable && (p.couldBeCorrected() || u.Amount > cashedOut || p.wasListed(u.Name, AssumedPaid)):
		p.decideCorrectable(u, cashedOut)
	default:
		p.noteVerdict(AlreadyPaid, u)
		if u.Evidence == WasPaid {
			p.books.Prepay(u.Payee, u.Name, u.Amount)
		}
	}
	return nil
}

func (p *Player) decideTakenBack(u Unpaid) error {
	if p.pass.Paid[u.Name] {
		return fmt.Errorf("%s was paid and then taken back, as the feed shows, so --paid would leave the player short: wait for its results instead", u.Name)
	}
	p.noteVerdict(p.weigh(u), u)
	p.books.Prepay(u.Payee, u.Name, 0)
	return nil
}

// decideWithoutCashout can find something withheld by an apply that was cut short. That stands, unless the operator now says otherwise
// and no feed has the payment: its prepayment may have taken the place of a cash-out's.
func (p *Player) decideWithoutCashout(u Unpaid) {
	switch verdict := p.weigh(u); {
	case verdict.countsAsPaid():
		p.noteVerdict(verdict, u)
		p.books.Prepay(u.Payee, u.Name, u.Amount)
	case !p.wasListed(u.Name, AlreadyPaid, AssumedPaid):
		p.noteVerdict(verdict, u)
	case verdict == NotPaid && u.Evidence != WasPaid:
		p.noteVerdict(verdict, u)
		p.books.Prepay(u.Payee, u.Name, 0)
	}
}

// decideCorrectable is for a cash-out that may not be the whole story: no id shows what a correction did within a stay, or to a seamless win.
func (p *Player) decideCorrectable(u Unpaid, cashedOut money.Amount) {
	u.Evidence = LikelyPaid
	verdict := p.weigh(u)
	p.noteVerdict(verdict, u)
	if verdict == NotPaid {
		p.books.Prepay(u.Payee, u.Name, 0)
	} else if verdict == AlreadyPaid && u.Amount > cashedOut {
		p.books.Prepay(u.Payee, u.Name, u.Amount)
	}
}

// PaidOutUnder reports whether an adopted cash-out paid this key, and how much of it no payment has drawn on.
func (p *Player) PaidOutUnder(ctx context.Context, key []byte) (left money.Amount, found bool, _ error) {
	return p.books.PaidOutUnder(ctx, key)
}

// weigh puts the operator's word before the evidence. It returns "" for what is known to be unpaid, which needs no finding.
func (p *Player) weigh(u Unpaid) Class {
	switch paid, named := p.pass.Paid[u.Name]; {
	case paid, !named && u.Evidence == WasPaid:
		return AlreadyPaid
	case named:
		return NotPaid
	case u.Evidence == WasNotPaid:
		return ""
	case u.Evidence == LikelyPaid:
		return AssumedPaid
	}
	return MaybePaid
}

// noteVerdict leaves out one of nothing, unless it must replace another.
func (p *Player) noteVerdict(verdict Class, u Unpaid) {
	if verdict != "" && (u.Amount > 0 || p.wasListed(u.Name, verdicts...)) {
		p.Note(verdict, u.Name, u.Amount)
	}
}

// wasListed reports whether an earlier apply has the item in one of these classes.
func (p *Player) wasListed(item string, classes ...Class) bool {
	return slices.ContainsFunc(p.applied, func(a applied) bool { return a.item == item && slices.Contains(classes, a.class) })
}
