package chaos

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// story is a bot that bet 100, was paid 30 by its ack and 5 by the timeout, and had a second spin refused.
func story() (playerLog, books) {
	d := newPlayerLog()
	first := bot.Step{Round: 7, ReqID: "spin-0", Grid: []byte(`[0]`), StepWin: 30, Balance: startingBalance - 100}
	second := bot.Step{Round: 7, ReqID: "spin-0", Step: 1, Grid: []byte(`[1]`), StepWin: 5, Balance: startingBalance - 70}
	d.spun(d.newSpin("storm", 100), bot.Reply{Step: first}, nil)
	d.acked(first, bot.Reply{Step: second}, nil)
	d.recovered(bot.Reply{Step: bot.Step{Balance: startingBalance - 70}})
	d.acked(second, bot.Reply{}, protocol.ErrSessionClosed)
	d.spun(d.newSpin("storm", 20), bot.Reply{Reason: protocol.ReasonRoundOpen}, nil)
	d.spun(d.newSpin("storm", 500), bot.Reply{}, errors.New("timeout"))

	moved := []movement{{"in", "debit", startingBalance}, {"out", "credit", startingBalance - 65}}
	return d, books{
		rounds: []round{{7, "spin-0", "storm", 100, "", false}},
		steps:  []step{{stepKey{7, 0}, `[0]`, ``, ``, 30, 0, "ack"}, {stepKey{7, 1}, `[1]`, ``, ``, 5, 0, "timeout"}},
		entries: []entry{
			{ledger.Bet, stepKey{7, 0}, -100, startingBalance - 100},
			{ledger.Win, stepKey{7, 0}, 30, startingBalance - 70},
			{ledger.Win, stepKey{7, 1}, 5, 5},
		},
		ours: moved, theirs: slices.Clone(moved), merchantBalance: startingBalance - 65,
	}
}

func TestCheckerPassesTrueBooksAndCatchesEachLie(t *testing.T) {
	assert.Empty(t, compare(story()))
	for name, c := range map[string]struct {
		lie  func(*books)
		rule string
	}{
		"a round is lost":           {func(b *books) { b.rounds = nil }, seenIsStored},
		"another bet is charged":    {func(b *books) { b.entries[0].amount = -200 }, seenIsStored},
		"another balance was shown": {func(b *books) { b.entries[1].balanceAfter++ }, seenIsStored},
		"another grid is stored":    {func(b *books) { b.steps[1].grid = `[9]` }, seenIsStored},
		"other extras are stored":   {func(b *books) { b.steps[1].extras = `{"rung":1}` }, seenIsStored},
		"another mode is stored":    {func(b *books) { b.rounds[0].mode = "buy" }, seenIsStored},
		"a win is not entered":      {func(b *books) { b.entries = slices.Delete(b.entries, 1, 2) }, seenIsStored},
		"a win is entered twice":    {func(b *books) { b.entries = append(b.entries, b.entries[1]) }, seenIsStored},
		"a refused spin is played":  {func(b *books) { b.rounds = append(b.rounds, round{8, "spin-1", "storm", 20, "", false}) }, refusedIsAbsent},
		"a refused ack is paid":     {func(b *books) { b.steps[1].paidBy = "ack" }, refusedIsAbsent},
		"a credit is booked twice":  {func(b *books) { b.theirs = append(b.theirs, movement{"again", "credit", 1}) }, transfersAgree},
		"a credit never arrives":    {func(b *books) { b.theirs = b.theirs[:1] }, transfersAgree},
		"a round is rolled back": {func(b *books) {
			b.heard = []merchant.Request{{Action: merchant.Rollback, RoundPart: merchant.RoundPart{Round: 7}}}
		}, roundIsNotUndone},
		"a seamless round has no bet": {func(b *books) { b.rounds[0].seamless = true }, roundIsPaidFor},
		"a round's bet was not booked": {func(b *books) {
			b.heard = []merchant.Request{{Action: merchant.Bet, RoundPart: merchant.RoundPart{Round: 7}}}
		}, roundIsPaidFor},
		"one unit goes missing": {func(b *books) { b.merchantBalance-- }, balanceIsExact},
	} {
		d, b := story()
		c.lie(&b)
		assert.Contains(t, rulesOf(compare(d, b)), c.rule, name)
	}
}

func TestStatementMustAddUpAndMatchTheMerchantsBooks(t *testing.T) {
	books := totals{In: 100, Out: 95, Bets: 20, Wins: 10, Adjustments: 5}
	days := func() []report.Day {
		return []report.Day{{In: 100, Bets: 20, Closing: 80}, {Opening: 80, Out: 95, Wins: 10, Adjustments: 5}}
	}
	assert.Empty(t, judgeStatement(days(), books))
	for fault, lie := range map[string]func([]report.Day){
		"does not add up":  func(d []report.Day) { d[0].Bets++ },
		"money still here": func(d []report.Day) { d[1].InFlight.Rebates.Count = 1 },
		"but books of":     func(d []report.Day) { d[1].Out, d[1].Wins = 96, 11 },
	} {
		told := days()
		lie(told)
		assert.Contains(t, judgeStatement(told, books), fault)
	}
}

func TestSeedFixesThePlanAndEveryKindIsDealt(t *testing.T) {
	describe := func(seed uint64) (times map[time.Duration]string) {
		times = map[time.Duration]string{}
		for _, f := range plan(seed, time.Duration(len(kinds))*FaultEvery) {
			times[f.at] = f.name
		}
		return times
	}
	assert.Equal(t, describe(1), describe(1))
	assert.NotEqual(t, describe(1), describe(2))
	assert.Len(t, slices.Compact(slices.Sorted(maps.Values(describe(1)))), len(kinds)+len(ticketKinds)+len(feedKinds)+len(seamlessKinds))
}
