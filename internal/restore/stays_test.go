package restore_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/erasure"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// story is what one player does before the backup and after it, and how that must end.
type story struct {
	name          string
	before, after func(*fixture.Player)
	findings      []string
	balance       money.Amount
}

// tell gives each story a player with 1000, and all of them one restore.
func (f *platform) tell(stories []story, adjust func(*restore.Request)) {
	f.t.Helper()
	players := make([]*fixture.Player, len(stories))
	for i, s := range stories {
		if s.before != nil {
			players[i] = f.Launch(f.saga, 1000)
			s.before(players[i])
			f.mendWallet()
		}
	}
	backup := f.BackUp()
	for i, s := range stories {
		if s.before == nil {
			players[i] = f.Launch(f.saga, 1000)
		}
		s.after(players[i])
		f.mendWallet()
	}
	req := f.Export()
	if adjust != nil {
		adjust(&req)
	}
	f.crash(backup)
	f.work() // Nothing may come of it.
	result := f.apply(req)
	f.requireEqualBooks()
	for i, s := range stories {
		assert.ElementsMatch(f.t, s.findings, of(result, players[i]), s.name)
		assert.Equal(f.t, s.balance, players[i].AtMerchant(), s.name)
	}
}

func enter(p *fixture.Player) { p.Connect() }
func leave(p *fixture.Player) { p.CashOut() }
func win(p *fixture.Player)   { p.Finish(p.Spin(100)) }
func wait(*fixture.Player)    {}

func then(steps ...func(*fixture.Player)) func(*fixture.Player) {
	return func(p *fixture.Player) {
		for _, step := range steps {
			step(p)
		}
	}
}

func (f *platform) loses(bet money.Amount) func(*fixture.Player) {
	return func(p *fixture.Player) { f.lose(p, bet) }
}

func (f *platform) fails(action merchant.Action, fault fixture.Fault) func(*fixture.Player) {
	return func(*fixture.Player) { f.Wallet.Fail(action, fault) }
}

func deposits(amount money.Amount) func(*fixture.Player) {
	return func(p *fixture.Player) { p.TopUp(amount) }
}

func (f *platform) topsUp(amount money.Amount) func(*fixture.Player) {
	return func(p *fixture.Player) { p.TopUp(amount); f.Attempt(p.AskForTopUp()) }
}

func (f *platform) triesToLeave(p *fixture.Player) { f.Attempt(*f.Drain(p.Close())) }

func attempts(p *fixture.Player) { p.AttemptAll() }

func TestEveryStayEndsAsItsMerchantBookedItOrIsVoid(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	arrives := func(p *fixture.Player) { p.Arrive() }
	f.tell([]story{
		{"came and went before", then(enter, win, leave), wait, nil, 2000},
		{"won and left", enter, then(win, leave), []string{"ended 1000"}, 2000},
		{"lost and left", enter, then(f.loses(200), leave), []string{"ended -200"}, 800},
		{"lost all, and came again", enter, then(f.loses(1000), leave, deposits(300), enter, leave), []string{"ended -1000", "lost_stay 0"}, 300},
		{"lost all, and is in again", enter, then(f.loses(1000), leave, deposits(300), enter, win), []string{"ended -1000", "stranded 300"}, 300},
		{"still in", enter, win, []string{"still_open 1000"}, 1000},
		{"topped up, and still in", enter, then(f.topsUp(50), f.topsUp(70), win), []string{"still_open 1120"}, 1120},
		{"topped up and left", enter, then(f.topsUp(50), win, leave), []string{"ended 1000"}, 2050},
		{"top-up under way", then(enter, f.fails(merchant.Debit, fixture.LoseReply), f.topsUp(50)), then(attempts, win, leave), []string{"in_flight 50", "ended 1000"}, 2050},
		{"deposit never sent", arrives, wait, nil, 1000},
		{"deposit sent later", arrives, then(enter, win, leave), []string{"in_flight 1000", "ended 1000"}, 2000},
		{"deposit sent later, and still in", arrives, then(enter, win), []string{"in_flight 1000", "still_open 1000"}, 1000},
		{"cash-out unanswered", then(enter, f.fails(merchant.Credit, fixture.LoseReply), f.triesToLeave), wait, []string{"in_flight 1000"}, 1000},
		{"cash-out rejected", then(enter, win, f.fails(merchant.Credit, fixture.Reject), f.triesToLeave), wait, nil, 2000},
		{"new, and left", nil, then(enter, f.topsUp(50), win, leave), []string{"lost_stay -1000", "lost_stay 2000"}, 2050},
		{"new, and still in", nil, then(enter, f.topsUp(50), win), []string{"stranded 1000", "stranded 50"}, 1050},
		{"new, left and came again", nil, then(enter, win, leave, enter), []string{"lost_stay 1000", "stranded 2000"}, 2000},
	}, nil)

	totals := f.statement()
	assert.Equal(t, money.Amount(1000-200-1000-1000+1000+1000+1000+1000+1000), totals.LostPlay)
	from, to := f.days()
	revenue, err := f.Follow().Revenue(t.Context(), f.Merchant, from, to)
	require.NoError(t, err)
	games := revenue.Currencies[0].Games
	assert.Equal(t, totals.Bets-totals.Wins, revenue.Currencies[0].Revenue)
	assert.Equal(t, report.LostPlay, games[len(games)-1].Product)
	assert.Equal(t, -totals.LostPlay, games[len(games)-1].Revenue)
}

func TestWhatWasPaidSinceTheBackupIsNotPaidAgain(t *testing.T) {
	stories := func(f *platform) []story {
		steps := map[*fixture.Player]func(){}
		begins := func(p *fixture.Player) { step := p.Spin(100); steps[p] = func() { p.Finish(step) } }
		finishes := func(p *fixture.Player) { steps[p]() }
		seesOneStep := map[*fixture.Player]func(){}
		beginsSlowly := func(p *fixture.Player) { step := p.Spin(100); seesOneStep[p] = func() { p.Next(step) } }
		timesOut := func(p *fixture.Player) {
			session, err := f.Dealer.SettleRound(f.t.Context(), p.AgePastTimeout(testbed.Get[ids.Round](f.t, f.DB, `SELECT round_id FROM open_round WHERE uid = ?`, p.ID)))
			require.NoError(f.t, err)
			f.Attempt(*f.Drain(*session))
		}
		gift := f.give
		paid := func(p *fixture.Player) {
			_, err := f.Cashier.PayOwed(f.t.Context(), testbed.Get[string](f.t, f.DB, `SELECT payment_key FROM payment WHERE uid = ?`, p.ID))
			require.NoError(f.t, err)
			if p.Sessions()[len(p.Sessions())-1] == "cashing_out payment" {
				f.Attempt(*f.Drain(p.Session()))
			}
		}
		return []story{
			{"finished a round", then(enter, begins), then(finishes, f.loses(100), leave), []string{"ended 1000", "assumed_paid 1100"}, 1900},
			{"left in mid-round", then(enter, beginsSlowly), then(func(p *fixture.Player) { seesOneStep[p]() }, leave), []string{"ended 100", "already_paid 100", "maybe_paid 1000"}, 2000},
			{"round timed out", then(enter, begins, leave), timesOut, []string{"lost_credit 1100", "already_paid 1100"}, 2000},
			{"round waits", then(enter, begins, leave), wait, nil, 2000},
			{"round in a void stay", then(enter, begins), finishes, []string{"still_open 900"}, 2000},
			{"came back for a round", then(enter, begins, leave), then(enter, finishes, leave), []string{"lost_stay 1100", "maybe_paid 1100"}, 3100},
			{"gift sent", then(enter, f.fails(merchant.Credit, fixture.LoseRequest), f.triesToLeave, gift), then(attempts, paid), []string{"in_flight 1000", "lost_credit 70", "already_paid 70"}, 1070},
			{"gift paid in a stay", then(func(p *fixture.Player) { p.Arrive() }, gift), then(enter, paid, leave), []string{"in_flight 1000", "ended 70", "assumed_paid 70"}, 1070},
			{"gift waits", then(enter, f.fails(merchant.Credit, fixture.LoseRequest), f.triesToLeave, gift), attempts, []string{"in_flight 1000"}, 1070},
		}
	}
	const cameBack = 5

	t.Run("by the transfers alone, which cannot show everything", func(t *testing.T) {
		f := newPlatform(t, merchant.TransferWallet)
		f.tell(stories(f), nil)
	})
	t.Run("by the feed too", func(t *testing.T) {
		f := newPlatform(t, merchant.TransferWallet)
		all := stories(f)
		all[0].findings[1], all[1].findings = "already_paid 1100", all[1].findings[:2]
		all[cameBack].findings[1], all[cameBack].balance = "already_paid 1100", 2000
		f.tell(all, func(req *restore.Request) { req.Feeds = f.copyFeeds() })
	})
	t.Run("by an operator's word", func(t *testing.T) {
		f := newPlatform(t, merchant.TransferWallet)
		all := stories(f)
		all = []story{all[0], all[cameBack]}
		all[0].findings[1], all[0].balance = "not_paid 1100", 3000
		all[1].findings[1], all[1].balance = "already_paid 1100", 2000
		f.tell(all, func(req *restore.Request) {
			rounds := testbed.Column[string](t, f.DB, `SELECT CONCAT('round:', id) FROM round WHERE game_id = ? ORDER BY created_at`, f.saga)
			req.Paid = map[string]bool{rounds[0]: false, rounds[1]: true}
		})
	})
}

func TestTheFeedShowsSupportWhatAVoidStayHadWon(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	f.tell([]story{{"won", enter, then(win, win, f.loses(200)), []string{"still_open 1000", "void_play 1800"}, 1000}},
		func(req *restore.Request) { req.Feeds = f.copyFeeds() })
}

func TestARebateIsSentOnce(t *testing.T) {
	for _, withKinds := range []bool{true, false} {
		t.Run(fmt.Sprint("kinds in the export: ", withKinds), func(t *testing.T) {
			f := newPlatform(t, merchant.TransferWallet)
			f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: 200}} })
			p, stays := f.Admit(f.saga, 1000), f.Admit(f.saga, 1000)
			win(p)
			win(stays)
			backup := f.BackUp()
			then(win, leave)(p)
			books := f.Wallet.Journal()
			for i := 0; i < len(books) && !withKinds; i++ {
				books[i].Kind = ""
			}
			f.crash(backup)
			assert.Equal(t, []string{"ended 1000", "lost_rebate 4"}, of(f.apply(f.Export(fixture.CSV(books))), p))
			f.letIn()
			p.Relaunch()
			then(enter, leave)(p)
			f.requireEqualBooks()
			assert.Equal(t, []money.Amount{3004, 2002}, []money.Amount{p.AtMerchant(), stays.AtMerchant()})
		})
	}
}

func TestLostPlayCountsTowardsTheDaysLoss(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	lost, void := f.Admit(f.blank, 1000), f.Launch(f.blank, 1000)
	backup := f.BackUp()
	then(f.loses(200), leave)(lost)
	then(enter, f.loses(200))(void)
	f.crash(backup)
	f.apply(f.Export())
	f.requireEqualBooks()
	assert.Equal(t, []money.Amount{-200, 0}, testbed.Column[money.Amount](t, f.DB, `SELECT play_net FROM wallet ORDER BY uid`))
}

func TestASecondRecoveryFromTheSameBackupRefundsNothingTwice(t *testing.T) {
	for _, kind := range []merchant.Kind{merchant.TransferWallet, merchant.SeamlessWallet} {
		t.Run(string(kind), func(t *testing.T) {
			f := newPlatform(t, kind)
			stays, comes := f.Admit(f.saga, 1000), f.Launch(f.saga, 500)
			backup := f.BackUp()
			stays.Spin(100)
			comes.Connect()
			comes.Spin(100)
			for range 2 {
				f.crash(backup)
				f.apply(f.Export())
				f.requireEqualBooks()
				assert.Equal(t, []money.Amount{1000, 500}, []money.Amount{stays.AtMerchant(), comes.AtMerchant()})
			}
		})
	}
}

func TestAnErasedPlayerIsKnownByTheirTransfersAndNobodyIsErasedBeforeTheApply(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	eraser := erasure.New(f.DB, f.Catalog, f.Features().Joined)
	erased, other := f.Admit(f.saga, 1000), f.Launch(f.saga, 500)
	leave(erased)
	_, err := eraser.Erase(t.Context(), testbed.Author, erased.ID)
	require.NoError(t, err)
	backup := f.BackUp()
	enter(other)
	f.crash(backup)
	_, err = eraser.Erase(t.Context(), testbed.Author, other.ID)
	require.ErrorContains(t, err, "transfers_held")

	assert.Len(t, f.apply(f.Export()).Findings, 1)
	f.requireEqualBooks()
	assert.Equal(t, []money.Amount{1000, 500}, []money.Amount{erased.AtMerchant(), other.AtMerchant()})
	assert.Zero(t, testbed.Get[int](t, f.DB, `SELECT COUNT(*) FROM player WHERE merchant_uid = ?`, erased.Name()))
}

func TestTheFeedIsHeldAgainstAnExportByOurClockAndDoesNotHideAHalfPlayedRound(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	steps := map[*fixture.Player]protocol.Step{}
	begins := then(enter, func(p *fixture.Player) { steps[p] = p.Spin(100) }, leave)
	f.tell([]story{
		{"finished it", begins, then(enter, func(p *fixture.Player) { p.Finish(steps[p]) }, leave), []string{"lost_stay 1100", "already_paid 1100"}, 2000},
		{"saw one step", begins, then(enter, func(p *fixture.Player) { p.Next(steps[p]) }, leave), []string{"lost_stay 100", "maybe_paid 1100"}, 2100},
	}, func(req *restore.Request) {
		slow := f.Wallet.Journal()
		for i := range slow {
			slow[i].At = slow[i].At.Add(-time.Minute)
		}
		*req = f.Export(fixture.CSV(slow))
		req.Feeds = f.copyFeeds()
	})
}

func TestAPrizeThatIsWonAgainPaysOnlyWhatItIsLargerBy(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	p := f.Launch(f.saga, 0)
	wins := func(prize money.Amount) {
		require.NoError(t, f.DB.Tx(t.Context(), func(_ context.Context, tx *db.Tx) error {
			cashier.Owe(tx, p.ID, cashier.Grant{Key: "a tournament", Subject: tournament.PrizeSubject, Amount: prize})
			return nil
		}))
		f.settle()
	}
	backup := f.BackUp()
	wins(100)
	f.crash(backup)
	f.apply(f.Export())
	wins(1000)
	assert.Equal(t, money.Amount(1000), p.AtMerchant())
}
