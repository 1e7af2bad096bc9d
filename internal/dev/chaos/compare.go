package chaos

import (
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/ledger"
)

// The rules that a bot's log and the books are held to.
const (
	seenIsStored    = "seen_reply_is_in_ledger"
	refusedIsAbsent = "refused_is_not_in_ledger"
	transfersAgree  = "transfers_match_merchant"
	balanceIsExact  = "merchant_balance_is_exact"
	playerIsServed  = "player_is_served"
)

// findings collects what a comparison finds wrong.
type findings struct{ violations []audit.Violation }

func (f *findings) violate(rule, format string, args ...any) {
	f.violations = append(f.violations, audit.Violation{Rule: rule, Detail: fmt.Sprintf(format, args...)})
}

type comparison struct {
	playerLog
	books
	findings
}

// compare returns each way in which a settled player's books differ from their log.
func compare(d playerLog, b books) []audit.Violation {
	c := &comparison{playerLog: d, books: b}
	for _, complaint := range d.complaints {
		c.violate(playerIsServed, "%s", complaint)
	}
	c.compareSpins()
	c.compareAcks()
	c.compareBalances()
	c.compareTransfers()
	c.compareRounds()
	if want := startingBalance + b.deposited - c.staked() + c.won() + d.sportsNet + d.gifts + c.staked().At(d.rebate).Amount(); b.merchantBalance != want {
		c.violate(balanceIsExact, "has %d at the merchant, but its deposits, bets, wins, returns, debts, gifts, prizes and rebate make %d", b.merchantBalance, want)
	}
	return c.violations
}

// posted returns the sum of a step's entries under the given subjects, and the balance after the last.
func (c *comparison) posted(key stepKey, subjects ...ledger.Subject) (sum, balanceAfter money.Amount) {
	for _, e := range c.entries {
		if e.stepKey == key && slices.Contains(subjects, e.subject) {
			sum, balanceAfter = sum+e.amount, e.balanceAfter
		}
	}
	return sum, balanceAfter
}

func (c *comparison) compareSpins() {
	stored := map[string]bool{}
	for _, r := range c.rounds {
		stored[r.reqID] = true
		s := c.spins[r.reqID]
		if s == nil || s.knowledge == refused {
			c.violate(refusedIsAbsent, "has round %d for %s, which was refused or never sent", r.id, r.reqID)
			continue
		}
		charged, balance := c.posted(stepKey{round: r.id}, ledger.Bet)
		if r.game != s.game || r.bet != s.bet || r.mode != s.mode || charged != -s.cost() || (charged != 0 && s.balance != nil && *s.balance != balance) {
			c.violate(seenIsStored, "was told of another bet or balance for %s than round %d has", s.reqID, r.id)
		}
	}
	for _, s := range c.spins {
		if s.knowledge == done && !stored[s.reqID] {
			c.violate(seenIsStored, "was told that %s started a round, and there is none", s.reqID)
		}
	}
}

func (c *comparison) compareAcks() {
	stored := map[stepKey]step{}
	for _, s := range c.books.steps {
		stored[s.stepKey] = s
		if ack := c.acks[s.stepKey]; s.paidBy == "ack" && (ack == nil || ack.knowledge == refused) && !c.mayHaveSettledItself(s) {
			c.violate(refusedIsAbsent, "had step %d of round %d paid by an ack that was refused or never sent", s.step, s.round)
		}
	}
	for _, seen := range c.playerLog.steps {
		s := stored[stepKey{seen.Round, seen.Step}]
		if s.grid != string(seen.Grid) || s.wins != string(seen.Wins) || s.extras != string(seen.Extras) ||
			s.win+s.jackpotWin != seen.StepWin || (seen.Final && s.paidBy != "ack") {
			c.violate(seenIsStored, "saw a step %d of round %d that is not the stored one", seen.Step, seen.Round)
		}
	}
	for key, ack := range c.acks {
		if ack.knowledge != done {
			continue
		}
		s := stored[key]
		paid, balance := c.posted(key, ledger.Win, ledger.Jackpot, ledger.FreeRoundWin)
		if sent, left := c.posted(key, ledger.WinCall); sent != 0 {
			balance = left
		}
		if s.paidBy != "ack" || paid != s.win+s.jackpotWin || (paid > 0 && ack.balance != nil && *ack.balance != balance) {
			c.violate(seenIsStored, "was told that step %d of round %d was paid, and the ledger differs", key.step, key.round)
		}
	}
}

// mayHaveSettledItself reports whether a step won nothing, and may have been revealed to a connection with autoSettle.
func (c *comparison) mayHaveSettledItself(s step) bool {
	revealer := c.acks[stepKey{s.round, s.step - 1}]
	if i := slices.IndexFunc(c.rounds, func(r round) bool { return r.id == s.round }); s.step == 0 && i >= 0 && c.spins[c.rounds[i].reqID] != nil {
		revealer = &c.spins[c.rounds[i].reqID].effect
	}
	return s.win+s.jackpotWin == 0 && revealer != nil && revealer.mayEnd
}

// compareBalances finds the recovered balances in the ledger, in their order.
func (c *comparison) compareBalances() {
	entries := c.entries
	for _, balance := range c.balances {
		at := slices.IndexFunc(entries, func(e entry) bool { return e.balanceAfter == balance })
		if at < 0 {
			c.violate(seenIsStored, "recovered a balance of %d, which the ledger did not have then", balance)
			return
		}
		entries = entries[at:]
	}
}

func (c *comparison) compareTransfers() {
	for _, m := range c.ours {
		if !slices.Contains(c.theirs, m) {
			c.violate(transfersAgree, "has a %s of %d under %s that the merchant has not booked", m.action, m.amount, m.id)
		}
	}
	for _, m := range c.theirs {
		if !slices.Contains(c.ours, m) && !slices.Contains(c.rolledBack, m.id) {
			c.violate(transfersAgree, "has a %s of %d under %s that only the merchant has booked", m.action, m.amount, m.id)
		}
	}
}

// staked goes by the log. Only for a spin that was never answered does it ask whether there is a round.
func (c *comparison) staked() (sum money.Amount) {
	for _, s := range c.spins {
		if s.knowledge == done || (s.knowledge == unknown && slices.ContainsFunc(c.rounds, func(r round) bool { return r.reqID == s.reqID })) {
			sum += s.cost()
		}
	}
	return sum
}

// won goes by the log too. Only for the steps that the bot walked away from does it
// take the stored draw, which the audit draws again from its seed.
func (c *comparison) won() (sum money.Amount) {
	wins := map[stepKey]money.Amount{}
	for _, s := range c.books.steps {
		wins[s.stepKey] = s.win + s.jackpotWin
	}
	for _, seen := range c.playerLog.steps {
		wins[stepKey{seen.Round, seen.Step}] = seen.StepWin
	}
	for _, win := range wins {
		sum += win
	}
	return sum
}
