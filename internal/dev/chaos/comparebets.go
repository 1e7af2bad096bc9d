package chaos

import (
	"math/big"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/dev/provider"
	"github.com/slotd/slotd/internal/sports/bet"
)

// The rules that only bets are held to.
const (
	ticketsAgree    = "tickets_match_provider"
	liveBetWaits    = "live_bet_waits"
	returnIsTrue    = "return_follows_true_results"
	debtIsAccounted = "debt_is_accounted_for"
	feedIsTaken     = "provider_feed_is_taken"
)

type betComparison struct {
	betLog
	findings
	truth provider.Books
}

// compareBets returns what a settled player's bets should have added to their balance, and each way in which they differ from the log or from the provider's books.
func compareBets(d betLog, stored []storedBet, truth provider.Books) (net money.Amount, _ []audit.Violation) {
	c := &betComparison{betLog: d, truth: truth}
	for _, s := range d.slips {
		if s.knowledge == done && !slices.ContainsFunc(stored, func(b storedBet) bool { return b.reqID == s.ReqID }) {
			c.violate(seenIsStored, "was told that %s made a bet, and there is none", s.ReqID)
		}
	}
	made := map[string]bool{}
	for _, b := range stored {
		s := d.slip(b.reqID)
		if s == nil || s.wasRefused() || made[b.reqID] {
			c.violate(refusedIsAbsent, "has bet %d for %s, which was refused, never sent, or had made one already", b.id, b.reqID)
			continue
		}
		made[b.reqID] = true
		c.compareSlip(s, b)
		if c.compareDecision(s, b) {
			net += c.compareReturn(s, b) - s.Stake
		}
		net += c.compareDebt(b)
	}
	return net, c.violations
}

func (c *betComparison) compareSlip(s *slip, b storedBet) {
	if b.stake != s.Stake || !slices.EqualFunc(s.Legs, b.legs, func(asked bet.SlipLeg, l storedLeg) bool {
		same, higher := l.Odds == int64(asked.Odds), l.Odds > int64(asked.Odds)
		return l.outcome == asked.Outcome && (same || s.OddsChange == bet.AnyOdds || (higher && s.OddsChange == bet.HigherOdds))
	}) {
		c.violate(seenIsStored, "asked in %s for another stake, other outcomes or better odds than bet %d has", s.ReqID, b.id)
	}
	for _, v := range s.views {
		// A live bet takes its odds at the end of its delay.
		decided := v.Placement != bet.Pending
		sameLegs := slices.EqualFunc(v.Legs, b.legs, func(told bet.LegView, l storedLeg) bool {
			return told.Outcome == l.outcome && (!decided || int64(told.Odds) == l.Odds)
		})
		sameStart := len(v.Operations) <= len(b.operations) && slices.EqualFunc(v.Operations, b.operations[:len(v.Operations)], sameOperation)
		if v.ID != b.id || v.Stake != b.stake || (decided && v.Placement != b.placement) || !sameLegs || !sameStart {
			c.violate(seenIsStored, "was told of %s, at version %d, what bet %d does not have", s.ReqID, v.Version, b.id)
		}
	}
}

// compareDecision reports whether the bet stands, in the word of whoever was to decide it.
func (c *betComparison) compareDecision(s *slip, b storedBet) bool {
	accepted := b.placement == bet.Accepted
	t, known := c.truth.Tickets[b.ticketID]
	if c.terms.Acceptance == bet.Local {
		if known {
			c.violate(ticketsAgree, "had bet %d sent to the provider, who does not decide its merchant's", b.id)
		}
		captured := slices.IndexFunc(b.operations, func(o bet.Operation) bool { return o.Kind == bet.Capture })
		if s.live && captured >= 0 && b.operations[captured].At.Sub(b.operations[0].At) < liveDelay {
			c.violate(liveBetWaits, "had live bet %d accepted before its delay was over", b.id)
		}
		return accepted
	}
	switch {
	case !known:
		c.violate(ticketsAgree, "has bet %d %s, and the provider has never heard of it", b.id, b.placement)
	case t.Status == provider.Pending || accepted != (t.Status == provider.Accepted):
		c.violate(ticketsAgree, "has bet %d %s, and the provider has it %s", b.id, b.placement, t.Status)
	case money.Amount(t.Stake) != b.stake || t.Currency != b.currency ||
		!slices.EqualFunc(t.Legs, b.legs, func(theirs provider.Leg, ours storedLeg) bool { return theirs == ours.Leg }):
		c.violate(ticketsAgree, "has bet %d with another stake or other legs than the provider's %+v", b.id, t.Bet)
	}
	return t.Status == provider.Accepted
}

// compareReturn returns the true one.
func (c *betComparison) compareReturn(s *slip, b storedBet) money.Amount {
	want, known := trueReturn(s.Stake, c.maxReturn, b.legs, c.truth.Results)
	switch paid := b.total(bet.Settle) - b.total(bet.Reverse); {
	case !known:
		c.violate(returnIsTrue, "has bet %d on something of which the provider has no result", b.id)
	case b.settlement != bet.Applied || b.returned != want || paid != want:
		c.violate(returnIsTrue, "has bet %d %s with a return of %d and %d paid, but the true results give %d", b.id, b.settlement, b.returned, paid, want)
	}
	return want
}

// trueReturn shares no code with the book's own arithmetic.
func trueReturn(stake, maxReturn money.Amount, legs []storedLeg, results map[provider.Selection]provider.Result) (_ money.Amount, known bool) {
	exact := big.NewRat(int64(stake), 1)
	for _, l := range legs {
		result, known := results[l.Selection]
		if !known {
			return 0, false
		}
		factor := big.NewRat(int64(result.VoidHalves), 2)
		if result.Won {
			atStake := big.NewRat(int64(2-result.VoidHalves), 2)
			factor.Add(factor, atStake.Mul(atStake, big.NewRat(l.Odds, 10_000)))
		}
		exact.Mul(exact, factor)
	}
	if exact.Cmp(big.NewRat(int64(maxReturn), 1)) > 0 {
		return maxReturn, true
	}
	return money.Amount(new(big.Int).Quo(exact.Num(), exact.Denom()).Int64()), true
}

// compareDebt returns how much of the bet's wrong payments never left the player's balance.
func (c *betComparison) compareDebt(b storedBet) money.Amount {
	var restored money.Amount // Written off again, when the win that had reinstated it was reversed.
	for _, o := range b.operations {
		if o.Kind == bet.WriteOff && o.Reverses != 0 {
			restored += o.Amount
		}
	}
	told, reinstated := c.cleared[b.id], b.total(bet.Reinstate)-restored
	if stored := (clearings{b.total(bet.Collect), b.total(bet.WriteOff) - restored}); stored != told || reinstated < 0 || reinstated > told.writtenOff {
		c.violate(debtIsAccounted, "has %+v of the debt of bet %d, and %d reinstated, but staff were told of %+v", stored, b.id, reinstated, told)
	}
	kept := b.debt + told.collected + told.writtenOff - reinstated
	if kept+b.total(bet.Recover) > b.total(bet.Reverse) {
		c.violate(debtIsAccounted, "has had more debt on bet %d than the %d that was reversed", b.id, b.total(bet.Reverse))
	}
	if c.terms.DebtPolicy == bet.RecoverDebts && c.depositedLast && b.debt > 0 {
		c.violate(debtIsAccounted, "still owes %d on bet %d after a deposit, from which its merchant recovers debts", b.debt, b.id)
	}
	// Under either policy, a bet's new return is held against that bet's debt.
	var before bet.Kind
	for _, o := range b.operations {
		if c.terms.DebtPolicy == bet.ReviewDebts && o.Kind == bet.Recover && before != bet.Settle && before != bet.Reinstate {
			c.violate(debtIsAccounted, "had %d taken for bet %d, though its merchant leaves debts to staff", o.Amount, b.id)
		}
		before = o.Kind
	}
	return kept
}

// compareProvider finds what is wrong in the provider's books that no player's bets would show.
func compareProvider(truth provider.Books, stored map[ids.Player][]storedBet) []audit.Violation {
	var f findings
	ours := map[string]bool{}
	for _, bets := range stored {
		for _, b := range bets {
			ours[b.ticketID] = true
		}
	}
	for id, t := range truth.Tickets {
		if !ours[id] {
			f.violate(ticketsAgree, "the provider has ticket %s %s, and no bet has it", id, t.Status)
		}
	}
	if truth.Refused > 0 {
		f.violate(feedIsTaken, "slotd refused %d of the provider's messages, which provider.log has", truth.Refused)
	}
	return f.violations
}
