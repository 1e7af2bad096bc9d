package chaos

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/provider"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	// bettorCount is how many bots, beyond Options.Players, go only to the book.
	bettorCount = 8

	liveDelay = time.Second
	// ticketDeadline is short, so that most faults outlast it and tickets are cancelled.
	ticketDeadline = 3 * time.Second
	// maxReturn and liabilityLimit are low enough for the larger bets to meet them.
	maxReturn, liabilityLimit money.Amount = 150_000, 400_000
)

// sportsBook has the bots bet on the provider's matches, and staff clear the debts that its corrections leave.
type sportsBook struct {
	*promoDriver
	bettors map[*player]*bettor
	cleared map[bet.ID]clearings
}

func newSportsBook(p *promoDriver) *sportsBook {
	return &sportsBook{p, map[*player]*bettor{}, map[bet.ID]clearings{}}
}

// termsOf has the provider decide the first merchant's bets. The seed says whose debts are recovered, so both pairings are tried.
func (s *sportsBook) termsOf(m *cluster.Merchant) bet.Terms {
	first := m == s.merchants[0].Merchant
	terms := bet.Terms{Enabled: true, Acceptance: bet.Local, DebtPolicy: bet.ReviewDebts}
	if first {
		terms.Acceptance = bet.Provider
	}
	if first == (s.Seed%2 == 1) {
		terms.DebtPolicy = bet.RecoverDebts
	}
	return terms
}

func (s *sportsBook) offer(ctx context.Context, m *faultyMerchant) error {
	terms := s.termsOf(m.Merchant)
	if _, err := ask[bet.Terms](ctx, s.run, m.Merchant, "sports_terms", fmt.Sprintf(`"enabled": true, "debtPolicy": %q`, terms.DebtPolicy)); err != nil {
		return err
	}
	for path, set := range map[string]string{
		fmt.Sprint("/merchants/", m.ID, "/sports"): fmt.Sprintf(`"acceptance": %q`, terms.Acceptance),
		"/sports": fmt.Sprintf(`"liveDelaySeconds": %d, "ticketDeadlineSeconds": %d, "maxReturn": %d, "liabilityLimit": %d`,
			liveDelay/time.Second, ticketDeadline/time.Second, maxReturn, liabilityLimit),
	} {
		if _, err := s.operator.call(ctx, http.MethodPatch, path, `{"reason": "chaos", "set": {`+set+`}}`); err != nil {
			return err
		}
	}
	for i, bot := range s.players {
		if share := s.bookShare(i); share > 0 && bot.merchant == m.Merchant {
			launch, err := m.Launch(ctx, bot.name, string(bet.Game))
			if err != nil {
				return err
			}
			s.bettors[bot] = &bettor{player: bot, run: s.run}
			bot.launches[bet.Game], bot.bookShare, bot.visitBook = launch, share, s.bettors[bot].visit
		}
	}
	return nil
}

// bookShare is the percentage of a bot's visits that are to the book. Half of those who play the slots go there too.
func (s *sportsBook) bookShare(i int) int {
	switch {
	case i >= s.Players && i < s.Players+bettorCount:
		return 100
	case i >= s.Players || i/liveMerchants%2 == 1:
		return 35
	}
	return 0
}

func (s *sportsBook) tempt(ctx context.Context, bot *player) {
	if b := s.bettors[bot]; b != nil {
		b.betAgain(ctx)
	}
}

// earnings leaves out the acceptance of a ticket, since the provider's word stands even if it comes during a freeze.
func (s *sportsBook) earnings() string {
	return `SELECT IF(o.kind = 'reserve', 'a bet', 'a bet accepted'), b.uid, o.created_at FROM bet b JOIN bet_operation o ON o.bet_id = b.id
		WHERE o.kind = 'reserve' OR (o.kind = 'capture' AND b.decider = 'local')`
}

func (s *sportsBook) calls() (merchant.Action, string) { return "", "" }

func (s *sportsBook) finish(ctx context.Context) error { return s.provider.Finish(ctx) }

func (s *sportsBook) check(ctx context.Context) error {
	stored, err := s.readBets(ctx)
	if err != nil {
		return fmt.Errorf("read the bets: %w", err)
	}
	for _, name := range []string{"bets", "corrections", "debts", "ticketsCancelled"} {
		s.report.Checked[name] = 0 // So that the report says so if there were none.
	}
	truth := s.provider.Books()
	s.report.Violations = append(s.report.Violations, compareProvider(truth, stored)...)
	for _, bot := range s.everyone() {
		d := betLog{terms: s.termsOf(bot.merchant), maxReturn: maxReturn * scales[bot.currency], cleared: s.cleared, depositedLast: bot.playedOnceMore && !bot.playerLog.seamless}
		if b := s.bettors[bot]; b != nil {
			d.slips = slices.Concat(b.slips, b.tempted)
		}
		net, violations := compareBets(d, stored[bot.uid], truth)
		for _, v := range violations {
			s.violate(v.Rule, "%s %s", bot.name, v.Detail)
		}
		bot.playerLog.sportsNet = net
		countBets(s.report.Checked, d, stored[bot.uid])
	}
	countTickets(s.report.Checked, truth)
	return nil
}

func countBets(checked map[string]int, d betLog, stored []storedBet) {
	add := func(name string, counts bool) {
		if counts {
			checked[name]++
		}
	}
	for _, s := range d.slips {
		add("slipsRefused", s.wasRefused())
		add("slipsUnanswered", s.knowledge == unknown && !s.answered())
		add("slipsSentAgain", s.sendings > 1)
	}
	for _, b := range stored {
		accepted, s := b.placement == bet.Accepted, d.slip(b.reqID)
		add("bets", accepted)
		add("betsAccumulators", accepted && len(b.legs) > 1)
		add("betsLive", accepted && s != nil && s.live)
		add("betsRejected", b.placement == bet.Rejected)
		add("debtsStillOwed", b.debt > 0)
		for _, o := range b.operations {
			add("corrections", o.Kind == bet.Reverse)
			add("debts", o.Kind == bet.Reverse && o.Debt > 0)
			add("debtsRecovered", o.Kind == bet.Recover)
			add("debtsCollected", o.Kind == bet.Collect)
			add("debtsWrittenOff", o.Kind == bet.WriteOff)
		}
	}
}

func countTickets(checked map[string]int, truth provider.Books) {
	checked["tickets"], checked["matchesCorrected"] = len(truth.Tickets), truth.Corrected
	for _, t := range truth.Tickets {
		if t.Status == provider.Cancelled {
			checked["ticketsCancelled"]++
		}
		if t.CancelRefused {
			checked["cancelsRefused"]++
		}
	}
}
