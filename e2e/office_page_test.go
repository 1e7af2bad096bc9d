package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
)

const officeNickname = `<img src=x onerror=alert(1)><b>Ann</b>`

// officeDay is a day's work in one tab. Each part leaves data for those after it.
type officeDay struct {
	officeTab
	ann       *player
	olga, pat officeAccount
}

func backOfficeServesADaysWork(t *testing.T) {
	awayFromMidnight(t)
	ann := shared.casino(t).player("ann", 50_000)
	ann.gameURL("fortune_ox", fmt.Sprintf(`,"nickname":%q`, officeNickname))
	olga, pat := newOfficeAccount(t, "olga"), newOfficeAccount(t, "pat")
	b := newTab(browser(t), t, http.StatusBadRequest, http.StatusUnauthorized, http.StatusConflict)
	b.resize(desktop)
	b.open("http://" + shared.Nodes[0].Address("admin"))

	for _, part := range []struct {
		promise string
		keep    func(officeDay)
	}{
		{"only the right password logs in", officeDay.logsIn},
		{"the next round uses a new target", officeDay.changesTarget},
		{"a nickname stays text", officeDay.findsPlayer},
		{"a gift is booked as typed", officeDay.givesGift},
		{"a stuck transfer is freed", officeDay.freesTransfer},
		{"new math needs a second admin", officeDay.approvesMath},
		{"one complaint is paid twice only on purpose", officeDay.spotsRepeat},
		{"calls move with a second person", officeDay.movesCalls},
		{"a dispute shows until it is settled", officeDay.settlesDispute},
		{"a merchant's terms reach its games", officeDay.setsTerms},
		{"a round shows its steps", officeDay.showsRound},
		{"promotions run as their forms say", officeDay.runsPromotions},
		{"a lucky draw runs as its form says", officeDay.runsLuckyDraw},
		{"every other page shows its data", officeDay.walks},
		{"paid prizes show", officeDay.showsPrizes},
		{"a viewer is offered no change", officeDay.onlyViews},
		{"an ended log-in returns to the form", officeDay.isLoggedOut},
	} {
		kept := t.Run(part.promise, func(t *testing.T) {
			own := &casino{ann.Merchant, t, shared}
			part.keep(officeDay{officeTab{&tab{t: t, ctx: b.ctx}}, &player{own, ann.name}, olga, pat})
		})
		if !kept {
			return
		}
	}
}

func (d officeDay) logsIn() {
	d.await(`input[type="password"]`)
	d.look("login")
	d.logIn(officeAccount{d.olga.Name, "not her password"})
	d.awaitText(`[role="alert"]`, "The name or the password is wrong.")
	d.logIn(d.olga)
	d.awaitText("h1", "Overview")
}

func (d officeDay) changesTarget() {
	d.visit("This merchant shares the defaults", "/games/fortune_ox/%d", d.ann.ID)
	d.fill("reason", "A trial")
	for typed, refusal := range map[string]string{"96,5": "without signs or separators", "96.55": "steps of 0.1", "50": "lowest table"} {
		d.fill("target", typed)
		d.click("Save settings")
		d.awaitText(`[role="alert"]`, refusal)
	}
	d.fill("target", "96.4")
	d.click("Raise the target by 0.1")
	d.confirm("Save settings", "in force from the next spin")

	device := d.ann.join("fortune_ox")
	device.finish(device.spin("first", 100).Step)
	assert.Equal(d.t, "9650", d.ann.column("round", "target_rtp"))
	for i := range 5 {
		device.finish(device.spin(fmt.Sprint(i), 100).Step)
	}
}

func (d officeDay) findsPlayer() {
	d.visit("Newest players", "/players")
	d.look("players")
	d.fill("q", fmt.Sprint(d.ann.uid()))
	d.click("Search")
	d.awaitText("main", "Found by")
	assert.Contains(d.t, d.texts("bdi"), officeNickname)

	d.visit("Deposit $500.00", "/players/%d", d.ann.uid())
	assert.Equal(d.t, []string{officeNickname}, d.texts(".nickname"))
	assert.Empty(d.t, d.texts("main img, main b"))
	d.look("player")
}

func (d officeDay) givesGift() {
	d.click("Gift or adjust")
	d.fill("amount", "1,250")
	d.fill("reason", "A welcome")
	d.click("Book it")
	d.awaitText(`[role="alert"]`, "Amount: “1,250” must be a number")
	d.fill("amount", "19.9")
	d.confirm("Book it", "+$19.90 is booked")

	d.click("Gift or adjust")
	d.fill("amount", "2500")
	d.look("gift")
	d.confirm("Book it", "waits for a second person")
	assert.Equal(d.t, "1990", d.ann.column("payment", "amount"))
}

func (d officeDay) freesTransfer() {
	d.ann.join("fortune_ox")
	d.ann.SetFault(cluster.ApplyAndFail)
	defer d.ann.SetFault(nil)
	d.click("Kick")
	d.confirm("Kick and cash out", "is being cashed out")
	stuckID := func() string {
		return d.ann.column("transfer", "IF(kind = 'cashout' AND last_error <> '' AND status = 'sent', id, NULL)")
	}
	eventually(d.t, "the cash-out is stuck", func() bool { return stuckID() != "" })
	id := stuckID()

	d.visit("stuck.", "/")
	d.look("overview")
	d.visit(id[:8], "/transfers")
	d.look("transfers")
	d.visit("Open in Temporal", "/transfers/%s", id)
	d.look("transfer")
	d.click("Retry")
	d.confirm("Retry now", "is being tried now")
	d.click("Resolve")
	d.fill("txId", "tx-77")
	d.look("resolve")
	d.confirm("Book this outcome", "The transfer is resolved")

	d.awaitText(".about", "Done")
	assert.Equal(d.t, "tx-77", testbed.Get[string](d.t, shared.DB, `SELECT merchant_tx_id FROM transfer WHERE id = ?`, id))
	assert.NotContains(d.t, d.ann.sessions(), "cashing_out")
}

func (d officeDay) approvesMath() {
	game := d.ann.game(testbed.Blank)
	files := testbed.Blank.Files(d.t, game)
	files.Strips = bytes.Replace(files.Strips, []byte(`"version": 1`), []byte(`"version": 2`), 1)
	d.visit(string(game), "/games")
	d.look("games")
	d.click("Upload math")
	for name, content := range map[string][]byte{"paytable": files.Paytable, "strips": files.Strips} {
		path := filepath.Join(d.t.TempDir(), name+".json")
		require.NoError(d.t, os.WriteFile(path, content, 0o600))
		d.attach(name, path)
	}
	d.confirm("Upload", "The math is uploaded")
	d.awaitText("main", "The simulation found no fault")
	d.awaitText("main", "somebody else must approve it")
	assert.Equal(d.t, []string{"Approve"}, d.texts("main button:disabled"))
	d.look("request")

	// A merchant of its own, since the other's breaker may still be open.
	bob := shared.casino(d.t).player("bob", 1000)
	device := bob.join(game)
	device.finish(device.spin("before", 100).Step)
	d.click("Log out")
	d.logIn(d.pat)
	d.click("Approve")
	d.confirm("Approve and carry out", "The request is approved")
	device.finish(device.spin("after", 100).Step)
	assert.Equal(d.t, "1 2", bob.column("round", "(SELECT strips_version FROM math_version m WHERE m.id = math_id)"))
}

func (d officeDay) setsTerms() {
	d.visit("Market profile", "/merchants/%d", d.ann.ID)
	d.click("Edit market")
	d.click("Require fixed RTP")
	d.fill("maxBet", "5")
	d.look("market")
	d.confirm("Save", "The market profile is saved")
	d.click("Edit rebate")
	d.fill("cap", "5")
	d.click("Add a level")
	d.fill("level0", "3")
	d.fill("rate0", "4.75")
	d.look("rebate")
	d.confirm("Save", "The rebate is saved")
	d.awaitText("main", "4.75%")
	d.look("merchant")

	d.visit("requires fixed RTP", "/games/fortune_ox/%d", d.ann.ID)
	d.awaitText("main", "allows bets up to $5.00, which hides $10.00")
	d.awaitText(`[role="alert"]`, "At VIP level 3 players get back 100% or more")
	d.awaitText(`[aria-label="Measured return"]`, "calm.mid")
	d.photograph("office-game-in-a-strict-market")
}

func (d officeDay) showsRound() {
	c := shared.casino(d.t)
	cy := c.player("cy", 1000)
	device := cy.join(c.game(testbed.Saga))
	device.finish(device.spin("a", 20).Step)

	d.visit("comes out the same", "/rounds/%s", cy.column("round", "id"))
	assert.Equal(d.t, []string{"$0.20", sagaRoundWins, sagaRoundWins, cy.column("round", "steps")}, d.texts(".figures dd"))
	assert.Equal(d.t, cy.column("round", "steps"), fmt.Sprint(len(d.texts(".steps .grid"))))
	assert.NotEmpty(d.t, d.texts(".grid mark"))
	assert.NotContains(d.t, d.texts(".wins span"), "Win, at ×100", "a multiplier comes in hundredths")
	d.look("round")
}

func (d officeDay) walks() {
	uid, merchant := d.ann.uid(), d.ann.ID
	for _, page := range []struct{ name, says, route string }{
		{"game", "Default settings", "/games/fortune_ox/0"},
		{"requests", "Gift of +$2,500.00", "/requests?status=all"},
		{"player-statement", "+$19.90", fmt.Sprintf("/players/%d/statement", uid)},
		{"player-rounds", "Settled", fmt.Sprintf("/players/%d/rounds", uid)},
		{"player-games", "Last played", fmt.Sprintf("/players/%d/games", uid)},
		{"statement", "+$19.90", fmt.Sprintf("/merchants/%d/statement", merchant)},
		{"log", "Market › Max bet no limit → $5.00", "/log?action=merchant.edited&by=" + d.pat.Name},
		{"log-of-a-game", "Target 97.0% → 96.5%", "/log?target=game:fortune_ox"},
		{"password", "Old password", "/password"},
		{"staff", d.olga.Name, "/staff"},
		{"merchants", "Breaker", "/merchants"},
	} {
		d.visit(page.says, "%s", page.route)
		d.look(page.name)
	}

	d.visit("Market profile", "/merchants/%d", merchant)
	d.click("Rotate secrets")
	d.confirm("Rotate", "The secrets of")
	assert.Len(d.t, d.texts(".secret code"), 2)
	d.look("secrets")
	d.click("I have stored it")
	d.awaitText("main", "Earlier secrets")
	assert.Empty(d.t, d.texts(".secret"))

	d.visit("From must be a date", "/merchants/%d/statement?from=yesterday", merchant)
}

func (d officeDay) onlyViews() {
	d.ann.exec(`UPDATE staff SET role = 'viewer' WHERE name = ?`, d.pat.Name)
	d.open("http://"+shared.Nodes[0].Address("admin")).awaitText(".member", "viewer")
	assert.NotContains(d.t, d.texts(".sidebar a"), "Staff")
	d.visit("Balance here", "/players/%d", d.ann.uid())
	assert.Empty(d.t, d.texts("main button"))
	d.visit("Target RTP", "/games/fortune_ox/%d", d.ann.ID)
	assert.Empty(d.t, d.texts("main button:enabled, main input:enabled"))

	d.visit("shown as", "/boards/%d", d.ofTournament("merchant_id"))
	assert.Equal(d.t, []string{"Show"}, d.texts("main button"))
	d.visit("Live ranking", "/tournaments/%d", sharedOperator(d.t, staff.Operator).addTournament(d.ann.casino))
	assert.Empty(d.t, d.texts("main button"))
	d.visit("Stock of awards", "/campaigns/%d", d.ann.addCampaign(""))
	assert.Equal(d.t, []string{"Audit log"}, d.texts("main button, main .button"))
}

func (d officeDay) isLoggedOut() {
	d.ann.exec(`DELETE FROM staff_login WHERE name = ?`, d.pat.Name)
	d.visit("Your log-in has ended", "/transfers")
	d.await(`input[type="password"]`)
}
