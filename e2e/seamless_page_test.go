package e2e

import (
	"net/http"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const pageComesIntoView = `document.dispatchEvent(new Event("visibilitychange"))`

func pageSeamlessCasino(t *testing.T) *casino {
	t.Helper()
	m, err := shared.AddMerchant(t.Context(), uniqueName("casino"), "--wallet-kind", "seamless")
	require.NoError(t, err)
	return &casino{m, t, shared}
}

// pageFaultOn has f handle every call with one action.
func pageFaultOn(action merchant.Action, f cluster.Fault) cluster.Fault {
	return func(c cluster.Call) {
		if c.Action == action {
			f(c)
		} else {
			cluster.Honest(c)
		}
	}
}

func (p *player) pageBar(reason string) {
	p.t.Helper()
	require.NoError(p.t, p.Bar(p.t.Context(), p.name, reason))
}

// pageAwaitBooks waits until the merchant has answered every call, and checks what it then holds.
func (p *player) pageAwaitBooks(balance money.Amount) {
	p.t.Helper()
	eventually(p.t, "every call is finished", func() bool { return p.column("transfer", "IF(finished_at IS NULL, id, NULL)") == "" })
	assert.Equal(p.t, balance, p.merchantBalance())
}

func pagePlaysOnASeamlessWalletRunsOutAndTopsUp(t *testing.T) {
	c := pageSeamlessCasino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 20)
	b := newTab(browser(t), t).open(p.gameURL(game, withCashier))
	b.awaitText(testID("balance"), "$0.20")
	assert.EqualValues(t, 20, p.merchantBalance(), "coming in moves nothing")
	b.click("Spin")
	b.awaitText(testID("balance"), "$0.00")
	b.await(readyToBet)
	b.click("Spin")
	b.awaitScreen("insufficient_balance", "Deposit")

	evaluate[bool](b, stayHere)
	b.click("Deposit")
	b.awaitScreen("cashier", "Waiting for your deposit")
	b.await(readyToBet)
	b.click("Check now")
	b.awaitText(testID("cashier"), "No new deposit yet")
	c.player("ann", 500)
	evaluate[bool](b, comeBack)
	b.awaitText(testID("balance"), "$5.00")
	b.await(noDialog)
	b.click("Spin")
	b.awaitText(testID("balance"), "$4.80")
	p.pageAwaitBooks(480)
	assert.Equal(t, "credited", p.sessions(), "they never left")

	b.open(p.gameURL(c.game(testbed.Saga), "")).await(readyToBet)
	c.player("ann", 100)
	evaluate[bool](b, pageComesIntoView)
	b.awaitText(testID("balance"), "$5.80")
	c.player("ann", 100)
	p.merchantAction("top_up").OK()
	b.awaitText(testID("balance"), "$6.80")

	b.click("Spin")
	b.await(readyForFree)
	b.click("Leave")
	b.awaitScreen("leave", "its wins reach your casino account only when it ends")
	b.lookAtGame("seamless-leave")
	b.click("Stay")
	b.finishSaga()
	b.awaitText(testID("balance"), "$8.80")
	assert.Empty(t, b.texts(testID("win-on-its-way")))

	b.click("History")
	b.click("Statement")
	b.awaitText(testID("entry"), "-$0.20")
	assert.Empty(t, b.texts(testID("entry")+" .figures small"), "no balance is known for an entry")
	b.lookAtGame("seamless-statement")
	b.click("Close")
	b.click("Rules")
	b.awaitScreen("rules", "reach your casino account together")
	b.click("Close")
	p.merchantAction("kick").OK()
	b.awaitScreen("sent_away", "Your balance is in your account there")
	b.lookAtGame("seamless-sent-away")
	p.awaitCashedOut(880)
	p.pageAwaitBooks(880)
}

func pageExplainsEachAnswerOfASeamlessWallet(t *testing.T) {
	chromium := browser(t)
	for _, l := range []struct{ lang, spin, freeSpin, ok, limit, blocked, unavailable, down, win, refused string }{
		{"en", "Spin", "Free spin", "OK", "limit on your casino account", "declined", "it is given back", "Waiting for the casino", "being sent", "not let you in"},
		{"zh", "旋转", "免费旋转", "好的", "已达平台限额", "平台拒绝", "款项会退回", "正在等待平台", "正在发往", "未允许进入"},
	} {
		t.Run(l.lang, func(t *testing.T) {
			c := pageSeamlessCasino(t)
			p := c.player("ann", 1000)
			url := p.gameURL(c.game(testbed.Saga), `,"lang":"`+l.lang+`"`)
			b := newTab(chromium, t).open(url)
			see := func(screen, says string) {
				b.awaitScreen(screen, says)
				b.lookAtGame("seamless-" + screen + "-" + l.lang)
			}
			refuse := func(screen, says string) {
				b.await(readyToBet)
				b.click(l.spin)
				see(screen, says)
			}
			b.await(readyToBet)
			p.pageBar(merchant.LimitReached)
			refuse("merchant_limit", l.limit)
			b.click(l.ok)
			p.pageBar(merchant.PlayerBlocked)
			refuse("blocked", l.blocked)
			b.click(l.ok)
			b.await(readyToBet)
			p.pageBar("")

			c.SetFault(cluster.ApplyAndFail)
			refuse("wallet_unavailable", l.unavailable)
			b.click(l.ok)
			see("wallet_down", l.down)
			c.SetFault(nil)
			b.await(noDialog)
			p.pageAwaitBooks(1000)
			b.awaitText(testID("balance"), "$10.00")

			c.SetFault(pageFaultOn(merchant.Win, cluster.Down))
			b.await(readyToBet)
			b.click(l.spin)
			b.await(readyForFree)
			b.click(l.freeSpin)
			b.awaitText(testID("win-on-its-way"), l.win)
			c.SetFault(nil)
			b.lookAtGame("seamless-win-" + l.lang)
			p.pageAwaitBooks(1200)
			b.awaitText(testID("balance"), "$12.00")

			p.pageBar(merchant.PlayerBlocked)
			b.open(url)
			see("refused", l.refused)
			p.awaitCashedOut(1200)
		})
	}
}

func sportsPageBetsOnASeamlessWallet(t *testing.T) {
	c := pageSeamlessCasino(t)
	s := sportsPage{c.player("ann", 10_000), newTab(browser(t), t, http.StatusServiceUnavailable), c.openMatch()}
	b := s.open("")
	b.awaitText(testID("available"), "$100.00")
	s.fill("20", s.match)
	refuse := func(name, says string) {
		b.await(`.book[data-guarded="false"]`)
		b.tap(slipButton, 1)
		b.awaitText(testID("refusal"), says)
		s.photograph("seamless-" + name)
	}
	s.pageBar(merchant.LimitReached)
	refuse("limit", "a limit on your casino account")
	s.pageBar(merchant.PlayerBlocked)
	refuse("blocked", "does not allow your account to bet")
	s.pageBar("")
	c.SetFault(cluster.ApplyAndFail)
	refuse("unavailable", "If it took your stake, that is given back")
	b.awaitText(testID("wallet-down"), "The casino is not answering")
	c.SetFault(nil)
	s.pageAwaitBooks(10_000)
	b.await(`body:not(:has(` + testID("wallet-down") + `))`)

	b.tap(slipButton, 1)
	b.await(placedReceipt)
	b.awaitText(testID("available"), "$80.00")
	assert.EqualValues(t, 8000, s.merchantBalance())
	b.click("Done")
	s.feed(s.match.Result(testbed.Home))
	b.awaitText(testID("available"), "$140.00")
	s.pageAwaitBooks(14_000)

	s.feed(s.match.Rollback())
	b.awaitText(testID("debt"), "You owe $60.00")
	s.photograph("seamless-debt")
	b.click("Rules")
	b.awaitScreen("rules", "Nothing is taken from your casino account")
	s.photograph("seamless-rules")
	assert.EqualValues(t, 14_000, s.merchantBalance())

	b.open(s.gameURL("fortune_ox", withCashier)).awaitScreen("debt", "that return is owed back")
	b.lookAtGame("seamless-debt")
}

func officeChangesAWalletsKindAndWorksItsStuckCalls(t *testing.T) {
	awayFromMidnight(t)
	c := shared.casino(t)
	b := officeTab{newTab(browser(t), t, http.StatusUnauthorized, http.StatusConflict)}
	b.resize(desktop)
	b.open(adminOrigin())
	b.logIn(newOfficeAccount(t, "olga"))
	b.awaitText("h1", "Overview")

	name := uniqueName("casino")
	b.visit(c.Name, "/merchants")
	b.click("Add a merchant")
	b.fill("name", name)
	b.fill("walletUrl", c.URL+"/wallet")
	b.set("walletKind", "seamless")
	b.look("seamless-add")
	b.confirm("Add", "The secrets of")
	assert.Equal(t, "seamless", testbed.Get[string](t, shared.DB, `SELECT wallet_kind FROM merchant WHERE name = ?`, name))

	b.open(adminOrigin()).awaitText("h1", "Overview")
	b.visit("Transfer: money moves here", "/merchants/%d", c.ID)
	b.click("Edit connection")
	b.set("walletKind", "seamless")
	b.fill("reason", "Their new wallet has passed its check")
	b.click("Save")
	b.awaitText("dialog .remark", "end under the transfer wallet")
	b.lookAtWarning("seamless-change")
	b.click("save it anyway")
	b.awaitText("main .facts", "Seamless: a call per bet")

	p := c.player("ann", 1000)
	device := p.join(c.game(testbed.Saga))
	c.SetFault(pageFaultOn(merchant.Win, cluster.ApplyAndFail))
	device.finish(device.spin("a", 20).Step)
	bet, win := p.column("transfer", "IF(kind = 'bet', id, NULL)"), p.column("transfer", "IF(kind = 'win', id, NULL)")
	// Only a server that dies leaves a bet undecided, and the sweeper soon ends that. This one is not due for an hour.
	lost := uuid.Must(uuid.NewV7()).String()
	c.exec(`INSERT INTO transfer (id, session_id, kind, status, uid, merchant_id, merchant_uid, game_id, currency, round_id, amount, wallet_url, attempts, created_at, next_try_at)
		SELECT ?, session_id, kind, 'sent', uid, merchant_id, merchant_uid, game_id, currency, round_id + 1000000, amount, wallet_url, 1, NOW(6), NOW(6) + INTERVAL 1 HOUR
		FROM transfer WHERE id = ?`, lost, bet)

	b.visit(win[:23], "/transfers")
	b.look("seamless-stuck")
	b.visit("Transfer "+win[:23], "/players?q=%s", win[:23])
	assert.NotContains(t, b.texts("main")[0], bet[:23])
	b.visit("In flight", "/merchants/%d/statement", c.ID)
	b.awaitText("main", "$2.20 in flight")
	evaluate[bool](b.tab, `document.querySelector('[aria-label^="Seamless"]').scrollIntoView(), true`)
	b.look("seamless-statement")

	b.visit("Win of ann", "/transfers/%s", win)
	b.await(`main a[href="#/transfers/` + bet + `"]`)
	b.look("seamless-win")
	attempts := func() int { return testbed.Get[int](t, shared.DB, `SELECT attempts FROM transfer WHERE id = ?`, win) }
	b.click("Retry")
	before := attempts()
	b.confirm("Retry now", "is being tried now")
	eventually(t, "the win is tried again", func() bool { return attempts() > before })
	b.click("Resolve")
	b.awaitText("dialog", "credited the player with $2.20")
	b.fill("txId", "tx-77")
	b.confirm("Book this outcome", "The transfer is resolved")
	b.awaitText(".about", "Done")
	assert.Equal(t, "tx-77", testbed.Get[string](t, shared.DB, `SELECT merchant_tx_id FROM transfer WHERE id = ?`, win))
	b.tap(`main a[href^="#/rounds/"]`, 1)
	b.awaitText("h1", "Round")
	b.await(`main a[href="#/transfers/` + win + `"]`)
	b.look("seamless-round")

	c.SetFault(pageFaultOn(merchant.Rollback, cluster.ApplyAndFail))
	b.visit("Bet of ann", "/transfers/%s", lost)
	assert.NotContains(t, b.texts("main button"), "Resolve")
	b.click("Roll back")
	b.look("seamless-roll-back")
	b.confirm("Roll it back", "is being rolled back")
	b.awaitText(".about", "Rolled back")
	b.tap(`main td a[href^="#/transfers/"]`, 1)
	b.awaitText("h1", "Rollback of ann")
	b.awaitText("main", "Last error")
	assert.Empty(t, b.texts(`main a[href^="#/rounds/"]`), "it has no round")
	b.click("Resolve")
	b.awaitText("dialog", "or never took it")
	b.look("seamless-resolve-rollback")
	b.confirm("Book this outcome", "The transfer is resolved")
	c.SetFault(nil)
	p.pageAwaitBooks(1200)

	b.visit("Seamless: each round has its calls", "/players/%d", p.uid())
	b.awaitText(".figures", "At the merchant")
	b.look("seamless-player")
	b.click("Gift or adjust")
	b.awaitText("dialog", "what you add is sent on")
	b.look("seamless-gift")
	b.fill("amount", "5")
	b.confirm("Book it", "+$5.00 is booked")
	eventually(t, "the gift reaches the merchant", func() bool { return p.merchantBalance() == 1700 })
	b.visit("Forwarded cash-out of ann", "/transfers/%s", p.column("transfer", "IF(forward > 0, id, NULL)"))
	b.look("seamless-forwarded")
	b.visit("At the merchant", "/players/%d/statement", p.uid())
	b.awaitText("main td", "At the merchant")
	b.click("Kick")
	b.look("seamless-kick")
	b.confirm("Kick the player", "The player is kicked.")
	p.awaitCashedOut(1700)
	b.visit("Ended", "/players/%d", p.uid())
	b.visit("Transfer resolved", "/log?target=%s", win[:23])
	b.awaitText("main td", "Transfer retried")
	b.look("seamless-log")
}
