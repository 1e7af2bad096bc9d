package chaos

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/provider"
	"github.com/slotd/slotd/internal/sports/bet"
)

var home = provider.Selection{Event: "match:1", Market: 16, Specifiers: "hcp=-0.75", Outcome: "1714"}

type betStory struct {
	betLog
	stored []storedBet
	truth  provider.Books
}

// newBetStory is a bot whose live bet of 1,000 at 1.90 was paid as won, and corrected while it was away to half lost. Staff collected 300
// of its debt and wrote off 200. The provider cancelled its second bet, its third slip was refused, and its fourth was never answered.
func newBetStory() *betStory {
	placed := time.Date(2030, 5, 8, 19, 0, 0, 0, time.UTC)
	numbered := func(operations ...bet.Operation) []bet.Operation {
		for i := range operations {
			operations[i].Number, operations[i].At = i+1, placed.Add(time.Duration(i)*liveDelay)
		}
		return operations
	}
	corrected := numbered(
		bet.Operation{Kind: bet.Reserve, Amount: 1000, Wallet: -1000},
		bet.Operation{Kind: bet.Capture, Amount: 1000},
		bet.Operation{Kind: bet.Settle, Amount: 1900, Wallet: 1900},
		bet.Operation{Kind: bet.Reverse, Amount: 1900, Debt: 1900},
		bet.Operation{Kind: bet.Settle, Amount: 500, Wallet: 500},
		bet.Operation{Kind: bet.Recover, Amount: 500, Wallet: -500, Debt: -500},
		bet.Operation{Kind: bet.Collect, Amount: 300, Debt: -300},
		bet.Operation{Kind: bet.WriteOff, Amount: 200, Debt: -200})
	cancelled := numbered(
		bet.Operation{Kind: bet.Reserve, Amount: 1000, Wallet: -1000},
		bet.Operation{Kind: bet.Reject},
		bet.Operation{Kind: bet.Release, Amount: 1000, Wallet: 1000})

	s := &betStory{betLog: betLog{
		maxReturn: maxReturn,
		terms:     bet.Terms{Acceptance: bet.Provider, DebtPolicy: bet.ReviewDebts},
		cleared:   map[bet.ID]clearings{1: {300, 200}}, depositedLast: true,
	}}
	for i := range 4 {
		s.slips = append(s.slips, &slip{live: true, Slip: bet.Slip{
			ReqID: fmt.Sprint("slip-", i), Stake: 1000, Legs: []bet.SlipLeg{{Outcome: 9, Odds: 18500}}, OddsChange: bet.HigherOdds,
		}})
	}
	s.slips[0].learn(bet.Answer{Bet: &bet.View{
		Summary: bet.Summary{ID: 1, Stake: 1000, Placement: bet.Accepted}, Legs: []bet.LegView{{Outcome: 9, Odds: 19000}}, Operations: slices.Clone(corrected[:3]),
	}}, nil)
	s.slips[1].learn(bet.Answer{}, errors.New("timeout"))
	s.slips[1].learn(bet.Answer{Refusal: &bet.Refusal{Reason: bet.NotConnected}}, nil)
	s.slips[2].learn(bet.Answer{}, errors.New("timeout"))
	s.slips[2].learn(bet.Answer{Refusal: &bet.Refusal{Reason: bet.Closed}}, nil)
	s.slips[3].learn(bet.Answer{}, errors.New("timeout"))

	leg := provider.Leg{Selection: home, Odds: 19000}
	s.stored = []storedBet{
		{1, 5, "slip-0", "first", "USD", 1000, 500, 900, bet.Accepted, bet.Applied, []storedLeg{{1, 9, leg}}, corrected},
		{2, 5, "slip-1", "second", "USD", 1000, 0, 0, bet.Rejected, bet.Awaiting, []storedLeg{{2, 9, leg}}, cancelled},
	}
	ticket := provider.Bet{Stake: 1000, Currency: "USD", Legs: []provider.Leg{leg}}
	s.truth = provider.Books{
		Tickets: map[string]provider.Ticket{"first": {Bet: ticket, Status: provider.Accepted}, "second": {Bet: ticket, Status: provider.Cancelled}},
		Results: map[provider.Selection]provider.Result{home: {VoidHalves: 1}},
	}
	return s
}

func (s *betStory) compare() (money.Amount, []audit.Violation) {
	net, violations := compareBets(s.betLog, s.stored, s.truth)
	return net, append(violations, compareProvider(s.truth, map[ids.Player][]storedBet{5: s.stored})...)
}

func (s *betStory) editTicket(id string, edit func(*provider.Ticket)) {
	t := s.truth.Tickets[id]
	edit(&t)
	s.truth.Tickets[id] = t
}

func (s *betStory) decideLocally() { s.terms.Acceptance, s.truth.Tickets = bet.Local, nil }

func rulesOf(violations []audit.Violation) (rules []string) {
	for _, v := range violations {
		rules = append(rules, v.Rule)
	}
	return rules
}

func TestBetCheckerPassesTrueBooksAndCatchesEachLie(t *testing.T) {
	local := newBetStory()
	local.decideLocally()
	for _, s := range []*betStory{newBetStory(), local} {
		net, violations := s.compare()
		assert.Empty(t, violations)
		assert.EqualValues(t, 900, net, "the bot has the wrong payment, less its stake")
	}
	for name, c := range map[string]struct {
		lie  func(*betStory)
		rule string
	}{
		"a bet is lost":               {func(s *betStory) { s.stored = s.stored[1:] }, seenIsStored},
		"another stake is stored":     {func(s *betStory) { s.stored[1].stake++ }, seenIsStored},
		"another outcome is stored":   {func(s *betStory) { s.stored[1].legs[0].outcome++ }, seenIsStored},
		"lower odds are given":        {func(s *betStory) { s.stored[1].legs[0].Odds = 18000 }, seenIsStored},
		"odds change unasked":         {func(s *betStory) { s.slips[0].OddsChange = bet.NoChange }, seenIsStored},
		"other odds were shown":       {func(s *betStory) { s.slips[0].views[0].Legs[0].Odds++ }, seenIsStored},
		"a rejection was shown":       {func(s *betStory) { s.slips[0].views[0].Placement = bet.Rejected }, seenIsStored},
		"another payment was shown":   {func(s *betStory) { s.slips[0].views[0].Operations[2].Amount++ }, seenIsStored},
		"a refused slip makes a bet":  {func(s *betStory) { s.stored[1].reqID = "slip-2" }, refusedIsAbsent},
		"a bet comes from nowhere":    {func(s *betStory) { s.stored[1].reqID = "slip-9" }, refusedIsAbsent},
		"a slip makes two bets":       {func(s *betStory) { s.stored = append(s.stored, s.stored[1]) }, refusedIsAbsent},
		"a cancelled ticket stands":   {func(s *betStory) { s.editTicket("first", func(t *provider.Ticket) { t.Status = provider.Cancelled }) }, ticketsAgree},
		"an accepted one is released": {func(s *betStory) { s.editTicket("second", func(t *provider.Ticket) { t.Status = provider.Accepted }) }, ticketsAgree},
		"a pending one is released":   {func(s *betStory) { s.editTicket("second", func(t *provider.Ticket) { t.Status = provider.Pending }) }, ticketsAgree},
		"a ticket has another stake":  {func(s *betStory) { s.editTicket("first", func(t *provider.Ticket) { t.Stake++ }) }, ticketsAgree},
		"a ticket has other odds":     {func(s *betStory) { s.truth.Tickets["first"].Legs[0].Odds++ }, ticketsAgree},
		"a ticket is never sent":      {func(s *betStory) { delete(s.truth.Tickets, "second") }, ticketsAgree},
		"a ticket has no bet":         {func(s *betStory) { s.truth.Tickets["third"] = provider.Ticket{} }, ticketsAgree},
		"a local bet has a ticket":    {func(s *betStory) { s.terms.Acceptance = bet.Local }, ticketsAgree},
		"a live bet does not wait":    {func(s *betStory) { s.decideLocally(); s.stored[0].operations[1].At = s.stored[0].operations[0].At }, liveBetWaits},
		"a wrong result stands":       {func(s *betStory) { s.truth.Results[home] = provider.Result{} }, returnIsTrue},
		"a result is made up":         {func(s *betStory) { delete(s.truth.Results, home) }, returnIsTrue},
		"one unit too many is paid":   {func(s *betStory) { s.stored[0].operations[4].Amount++ }, returnIsTrue},
		"a correction never ends":     {func(s *betStory) { s.stored[0].settlement = bet.CorrectionPending }, returnIsTrue},
		"a debt is collected twice":   {func(s *betStory) { s.stored[0].operations[6].Amount *= 2 }, debtIsAccounted},
		"a write-off is lost":         {func(s *betStory) { s.stored[0].operations = s.stored[0].operations[:7] }, debtIsAccounted},
		"a debt passes its reversal":  {func(s *betStory) { s.stored[0].debt++ }, debtIsAccounted},
		"a debt outlives a deposit":   {func(s *betStory) { s.terms.DebtPolicy = bet.RecoverDebts }, debtIsAccounted},
		"a debt for staff is taken": {func(s *betStory) {
			s.stored[0].debt, s.stored[0].operations = 0, append(s.stored[0].operations, bet.Operation{Kind: bet.Recover, Amount: 900})
		}, debtIsAccounted},
		"a message is refused": {func(s *betStory) { s.truth.Refused++ }, feedIsTaken},
	} {
		s := newBetStory()
		c.lie(s)
		_, violations := s.compare()
		assert.Contains(t, rulesOf(violations), c.rule, name)
	}
}

func TestBalanceAtTheMerchantMustHaveTheBooksPart(t *testing.T) {
	d, b := story()
	d.sportsNet, _ = newBetStory().compare()
	assert.Equal(t, []string{balanceIsExact}, rulesOf(compare(d, b)))
	b.merchantBalance += 900
	assert.Empty(t, compare(d, b))
}

func TestTrueReturnIsExactAndRoundedDownOnce(t *testing.T) {
	won, halfWon, void, halfLost := provider.Result{Won: true}, provider.Result{Won: true, VoidHalves: 1}, provider.Result{VoidHalves: 2}, provider.Result{VoidHalves: 1}
	for _, c := range []struct {
		stake, want money.Amount
		results     []provider.Result
	}{
		{1000, 1900, []provider.Result{won}},
		{1000, 1450, []provider.Result{halfWon}},
		{1000, 1000, []provider.Result{void}},
		{1000, 500, []provider.Result{halfLost}},
		{1000, 0, []provider.Result{won, {}}},
		{1, 6, []provider.Result{won, won, won}},
		{50_000, maxReturn, []provider.Result{won, won}},
	} {
		legs, results := []storedLeg{}, map[provider.Selection]provider.Result{}
		for i, result := range c.results {
			leg := provider.Leg{Selection: provider.Selection{Market: i}, Odds: 19000}
			legs, results[leg.Selection] = append(legs, storedLeg{Leg: leg}), result
		}
		got, known := trueReturn(c.stake, maxReturn, legs, results)
		assert.True(t, known)
		assert.Equal(t, c.want, got, c.results)
	}
}

func storyFeed() (read []bet.FeedItem, stored []storedOperation) {
	for _, b := range newBetStory().stored {
		for _, o := range b.operations {
			read, stored = append(read, bet.FeedItem{ID: fmt.Sprint(b.id, ".", o.Number), Bet: b.id, Operation: o}), append(stored, storedOperation{b.id, o})
		}
	}
	return read, stored
}

func TestBetFeedMustHaveEachOperationOnce(t *testing.T) {
	assert.Empty(t, compareBetFeed(storyFeed()))
	for name, lie := range map[string]func([]bet.FeedItem) []bet.FeedItem{
		"one is missed":   func(read []bet.FeedItem) []bet.FeedItem { return slices.Delete(read, 3, 4) },
		"one comes twice": func(read []bet.FeedItem) []bet.FeedItem { return append(read, read[3]) },
		"one differs":     func(read []bet.FeedItem) []bet.FeedItem { read[3].Debt--; return read },
		"two are swapped": func(read []bet.FeedItem) []bet.FeedItem { read[3], read[4] = read[4], read[3]; return read },
	} {
		read, stored := storyFeed()
		assert.Contains(t, rulesOf(compareBetFeed(lie(read), stored)), feedHasEachOnce, name)
	}
}

func TestStatementsSportsLinesMustMatchTheBetFeed(t *testing.T) {
	read, _ := storyFeed()
	books := totals{In: 1000, Out: 1900}
	books.addBets(read)
	days := func() []report.Day {
		return []report.Day{{In: 1000, Out: 1900, Bets: 1000, Wins: 1900, Lines: map[string]money.Amount{
			"sportsStakes": 1000, "sportsSettledStakes": 1000, "sportsOpenStakes": 0, "sportsReturns": 500, "sportsDebtsRaised": 1900,
			"sportsDebtsRecovered": 500, "sportsDebtsCollected": 300, "sportsDebtsWrittenOff": 200, "sportsDebts": 900,
		}}}
	}
	assert.Empty(t, judgeStatement(days(), books))
	for line := range days()[0].Lines {
		told := days()
		told[0].Lines[line]++
		assert.Contains(t, judgeStatement(told, books), "but books of", line)
	}
}
