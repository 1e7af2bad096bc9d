package restore_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestALaterExportAddsWhatTheFirstLacked(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	early, late := f.Admit(f.saga, 1000), f.Launch(f.saga, 500)
	backup := f.BackUp()
	then(win, leave)(early)
	first := f.Export()
	then(enter, win, leave)(late)
	f.crash(backup)
	f.apply(first)
	f.letIn()
	early.Relaunch()
	enter(early)

	result := f.apply(f.Export())
	assert.Equal(t, []string{"lost_stay 1000"}, of(result, late))
	assert.Contains(t, result.Text(), "transfers that the first lacked")
	win(early) // Their new stay was left alone.
	f.requireEqualBooks()
	assert.Equal(t, []money.Amount{3000, 1500}, []money.Amount{early.AtMerchant(), late.AtMerchant()})
}

func TestAnExportThatEndsEarlyIsRefusedByTheFeedOrElseListedWhenTheRestComes(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	in, comes := f.Admit(f.saga, 1000), f.Launch(f.saga, 500)
	other := fixture.New(t, f.DB).Merchant
	backup := f.BackUp()
	enter(comes)
	early := f.Export()
	then(win, leave)(in)
	then(win, leave)(comes)
	withFeed := early
	f.copyTransfers(&withFeed.Feeds)
	f.crash(backup)

	_, err := f.Restorer().Plan(t.Context(), withFeed)
	require.ErrorContains(t, err, "the export lacks 2 transfers that the copy of /transfer_feed has")
	_, err = f.Restorer().Plan(t.Context(), restore.Request{
		Merchant: catalog.Merchant{ID: other}, Files: f.Export(fixture.CSV(f.Wallet.Journal()[1:])).Files, Whole: true,
	})
	require.ErrorContains(t, err, "check --merchant")

	f.apply(early)
	f.work()
	f.work()
	result := f.apply(f.Export())
	assert.Equal(t, []string{"still_open 1000", "disputed 2000"}, of(result, in))
	assert.Equal(t, []string{"lost_credit 1500", "stranded 500", "refunded_too 500"}, of(result, comes))
	f.settle()
	f.RequireCleanAudit()
}

func TestWhoeverWasRefundedIsListedWhenALaterExportShowsHowTheyEnded(t *testing.T) {
	for _, c := range []struct {
		name     string
		kind     merchant.Kind
		rest     func(*fixture.Player, protocol.Step)
		findings []string
	}{
		{
			"another stay", merchant.TransferWallet, func(p *fixture.Player, s protocol.Step) { p.Finish(s); then(leave, enter, leave)(p) },
			[]string{"lost_stay 0", "lost_credit 1500", "stranded 500", "refunded_too 500"},
		},
		{
			"a seamless win", merchant.SeamlessWallet, func(p *fixture.Player, s protocol.Step) { p.Finish(s); attempts(p) },
			[]string{"lost_rounds 1100", "stranded 100", "refunded_too 100"},
		},
	} {
		for _, cutShort := range []bool{false, true} {
			t.Run(fmt.Sprint(c.name, ", cut short: ", cutShort), func(t *testing.T) {
				f := newPlatform(t, c.kind)
				p := f.Launch(f.saga, 500)
				backup := f.BackUp()
				enter(p)
				step := p.Spin(100)
				early := f.Export()
				c.rest(p, step)
				f.crash(backup)
				f.apply(early)
				if cutShort {
					f.undoRelease()
				} else {
					f.settle()
				}
				assert.Equal(t, c.findings, of(f.apply(f.Export()), p))
				f.requireEqualBooks()
			})
		}
	}
}

func TestALostBetIsRefundedOnceByAnApplyThatWasCutShortAndALongerOne(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match := f.OpenMatch()
	backup := f.BackUp()
	p := f.Admit(bet.Game, 1000)
	p.Bet(100, match.On(testbed.Home))
	p.CashOut()
	early := f.Export()
	then(enter, leave)(p)
	whole := f.Export()
	early.Feeds, whole.Feeds = f.copyFeeds(), f.copyFeeds()
	f.crash(backup)
	f.apply(early)
	f.undoRelease()
	assert.ElementsMatch(t, []string{"lost_stay -100", "lost_stay 0", "lost_bet 100", "maybe_twice 100"}, of(f.apply(whole), p))
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1000), p.AtMerchant())
}

// Each player has 1000 and is in at the backup. The first export ends there, and the second has all.
func TestALongerExportListsWhateverTheFirstApplyMayHavePaidTwice(t *testing.T) {
	stories := func(f *platform) []story {
		steps := map[*fixture.Player]protocol.Step{}
		begins := func(p *fixture.Player) { steps[p] = p.Spin(100) }
		finishes := func(p *fixture.Player) { p.Finish(steps[p]) }
		return []story{
			{"topped up and left", wait, then(f.topsUp(500), leave), []string{"lost_stay -500", "still_open 1000", "disputed 1500"}, 1500},
			{"lost a top-up and left", wait, then(f.topsUp(500), f.loses(500), leave), []string{"lost_stay -500", "still_open 1000"}, 1000},
			{"topped up, and still in", wait, f.topsUp(500), []string{"still_open 1000", "stranded 500"}, 1500},
			{"left, and is in again", wait, then(leave, enter), []string{"still_open 1000", "stranded 1000"}, 1000},
			{
				name: "lost all, and came again", before: wait, after: then(f.loses(1000), leave, deposits(300), enter, leave),
				findings: []string{"lost_stay 0", "still_open 1000", "refunded_too 1000"}, balance: 1300,
			},
			{"came back for a round", then(begins, leave), then(enter, finishes, leave), []string{"lost_stay 1100", "maybe_twice 1100"}, 3100},
			{"came back with nothing unpaid", then(win, leave), then(enter, leave), []string{"lost_stay 0"}, 2000},
		}
	}
	for _, sentBack := range []bool{false, true} {
		t.Run(fmt.Sprint("the balances have been sent back: ", sentBack), func(t *testing.T) {
			f := newPlatform(t, merchant.TransferWallet)
			all := stories(f)
			players := make([]*fixture.Player, len(all))
			for i, s := range all {
				players[i] = f.Admit(f.saga, 1000)
				s.before(players[i])
			}
			backup, early := f.BackUp(), f.Export()
			for i, s := range all {
				s.after(players[i])
			}
			whole := f.Export()
			f.nextSecond()
			f.crash(backup)
			f.apply(early)
			if sentBack {
				f.work()
				f.work()
			} else { // We have yet to make these cash-outs.
				all[0].findings[2] = "differs 1500"
				all[1].findings, all[3].findings = append(all[1].findings, "differs 1000"), append(all[3].findings, "differs 1000")
			}
			result := f.apply(whole)
			for range 4 {
				f.work()
			}
			for i, s := range all {
				assert.ElementsMatch(t, s.findings, of(result, players[i]), s.name)
				assert.Equal(t, s.balance, players[i].AtMerchant(), s.name)
			}
			f.RequireCleanAudit()
		})
	}
}

func TestALongerExportListsTheBetsThatItMayHavePaid(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	match, early, late := f.OpenMatch(), f.Admit(bet.Game, 1000), f.Launch(bet.Game, 1000)
	early.Bet(100, match.On(testbed.Home))
	leave(early)
	backup := f.BackUp()
	enter(late)
	late.Bet(100, match.On(testbed.Home))
	leave(late)
	short := f.Export()
	f.nextSecond()
	enter(early)
	match.Settle(match.Result(testbed.Home))
	f.settle()
	whole := f.Export()
	short.Feeds = f.copyFeeds()
	f.crash(backup)
	f.apply(short)
	f.settle()
	result := f.apply(whole)
	assert.Equal(t, []string{"lost_stay 300", "maybe_twice 300"}, of(result, early))
	assert.Equal(t, []string{"lost_stay -100", "lost_credit 300", "lost_bet 300", "maybe_twice 300"}, of(result, late))
	f.requireEqualBooks()
}

func TestALongerExportDoesNotListWhatAnIdShowsToBePaidOnce(t *testing.T) {
	for sentAgain, findings := range map[bool][]string{true: nil, false: {"lost_credit 300", "lost_credit 1100"}} {
		t.Run(fmt.Sprint("it has been sent again: ", sentAgain), func(t *testing.T) {
			f := newPlatform(t, merchant.TransferWallet)
			match, punter, spinner := f.OpenMatch(), f.Admit(bet.Game, 1000), f.Admit(f.saga, 1000)
			punter.Bet(100, match.On(testbed.Home))
			spinner.Spin(100)
			leave(punter)
			leave(spinner)
			backup, short, result := f.BackUp(), f.Export(), match.Result(testbed.Home)
			f.sendAndPay(match, result)
			whole := f.Export()
			f.nextSecond()
			f.crash(backup)
			match.Settle(result)
			f.apply(short)
			if sentAgain {
				f.settle()
			}
			applied := f.apply(whole)
			assert.Equal(t, findings, append(of(applied, punter), of(applied, spinner)...))
			f.requireEqualBooks()
			assert.Zero(t, f.apply(whole).New)
			assert.Equal(t, []money.Amount{1200, 2000}, []money.Amount{punter.AtMerchant(), spinner.AtMerchant()})
		})
	}
}

func TestACreditFromBeforeAStrandedDepositDoesNotEndIt(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	p := f.Admit(f.saga, 1000)
	leave(p)
	backup := f.BackUp()
	f.give(p)
	f.settle()
	f.nextSecond()
	enter(p)
	const gift = 2
	short, whole := f.Export(fixture.CSV(slices.Delete(slices.Clone(f.Wallet.Journal()), gift, gift+1))), f.Export()
	f.crash(backup)
	f.apply(short)
	f.settle()
	assert.Equal(t, []string{"lost_credit 70", "stranded 1070"}, of(f.apply(whole), p))
	assert.Zero(t, f.apply(f.Export()).New, "nor does its own refund")
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(1070), p.AtMerchant())
}

func TestALongerExportReplacesWhatAnUnfinishedApplyListedOfAnOpenStay(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	left, toppedUp := f.Admit(f.saga, 1000), f.Admit(f.saga, 1000)
	backup, early := f.BackUp(), f.Export()
	then(win, leave)(left)
	f.topsUp(50)(toppedUp)
	longer := f.Export()
	then(enter, leave)(left)
	f.crash(backup)
	f.apply(early)
	f.undoRelease()
	result := f.apply(longer)
	assert.Equal(t, []string{"ended 1000"}, of(result, left))
	assert.Equal(t, []string{"still_open 1050"}, of(result, toppedUp))
	assert.Equal(t, []string{"ended 1000", "lost_stay 0"}, of(f.apply(f.Export()), left))
	f.requireEqualBooks()
}

func TestALongerExportLeavesAloneTheRoundThatItsPlayerIsIn(t *testing.T) {
	for kind, findings := range map[merchant.Kind][]string{merchant.TransferWallet: {"lost_stay 1000"}, merchant.SeamlessWallet: {"lost_rounds 1000"}} {
		t.Run(string(kind), func(t *testing.T) {
			f := newPlatform(t, kind)
			f.Admit(f.saga, 1000)
			p := f.Launch(f.saga, 1000)
			backup, early := f.BackUp(), f.Export()
			then(enter, win, attempts, leave)(p)
			f.crash(backup)
			f.apply(early)
			f.letIn()
			p.Relaunch()
			enter(p)
			step := p.Next(p.Spin(100))
			balance := p.Balance()

			assert.Equal(t, findings, of(f.apply(f.Export()), p))
			assert.Equal(t, balance, p.Balance())
			p.Finish(step)
			f.requireEqualBooks()
			assert.Equal(t, money.Amount(3000), p.AtMerchant())
		})
	}
}

func TestALongerExportListsARoundOfTheBackupThatItsPlayerIsFinishingAgain(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	p := f.Admit(f.saga, 1000)
	step := p.Spin(100)
	leave(p)
	backup, early := f.BackUp(), f.Export()
	enter(p)
	p.Finish(step)
	leave(p)
	f.nextSecond()
	f.crash(backup)
	f.apply(early)
	f.letIn()
	p.Relaunch()
	enter(p)
	step = p.Next(step)

	assert.Equal(t, []string{"lost_stay 1100", "maybe_twice 1100"}, of(f.apply(f.Export()), p))
	p.Finish(step)
	f.requireEqualBooks()
	assert.Equal(t, money.Amount(2000+1100), p.AtMerchant())
}
