package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/freeround"
)

func (p *player) freeRoundsOrder(game ids.Game, rounds int) object {
	return object{
		"grantKey": uniqueName("grant"), "merchant_uid": p.name, "gameIds": []ids.Game{game}, "rounds": rounds, "bet": 100, "endsAt": time.Now().Add(24 * time.Hour),
	}
}

func (p *player) grantFreeRounds(game ids.Game, rounds int) freeround.Grant {
	p.t.Helper()
	return apitest.BodyAs[freeround.Grant](p.merchantAPI("grant_free_rounds", p.freeRoundsOrder(game, rounds)))
}

// freeSpinFlow is the crash matrix's. The grant has one round, so a spin that counted twice would be refused.
func freeSpinFlow(p *player, game ids.Game) (begin, finish func()) {
	spin := protocol.Spin{ReqID: "a", Bet: 100, Grant: p.grantFreeRounds(game, 1).ID}
	d := p.join(game)
	return func() { _, _ = d.SendSpin(p.t.Context(), spin) }, func() {
		d.finish(d.must(d.SendSpin(p.t.Context(), spin)).Step)
		d.Close()
	}
}

func freeRoundsChange(c *casino, _ *operator) adminChange {
	p := c.launched(uniqueName("ann"))
	return adminChange{
		path: p.adminPath("/free_rounds"), fields: object{"key": uniqueName("key"), "gameIds": []string{"fortune_ox"}, "rounds": 2, "bet": 100, "days": 7},
		state:  c.stateOf(`SELECT COUNT(*) FROM free_grant WHERE uid = ?`, p.uid()),
		action: freeround.ActionGranted, before: "null", after: `"rounds":2`,
	}
}

func cancelFreeRoundsChange(c *casino, _ *operator) adminChange {
	grant := c.launched(uniqueName("ann")).grantFreeRounds("fortune_ox", 2)
	return adminChange{
		path:   fmt.Sprintf("/free_rounds/%d/cancel", grant.ID),
		state:  c.stateOf(`SELECT cancelled_at IS NULL FROM free_grant WHERE id = ?`, grant.ID),
		action: freeround.ActionCancelled, before: `"left":2`, after: `"left":0`,
	}
}

func pageOffersFreeRoundsCountsThemDownAndGivesTheirTotal(t *testing.T) {
	c := shared.casino(t)
	p, game := c.player("ann", 0), c.game(testbed.Lucky)
	grant := p.grantFreeRounds(game, 3) // Before any launch.
	b := newTab(browser(t), t).open(p.gameURL(game, ""))
	b.awaitScreen("free_rounds", "You have 3 free rounds")
	b.click("Later")
	b.click("Free rounds 3")
	b.click("Play now")
	b.awaitText(testID("bet"), "$1.00")
	b.click("Play a free round")
	b.awaitText(testID("free-win"), "Won $1.00")
	b.awaitText(testID("free-left"), "2 left")

	b.await(readyToBet)
	b.click("Autoplay")
	b.click("2")
	b.awaitScreen("free_rounds_total", "each round costs your bet of $0.20")
	assert.Equal(t, []string{"3 / 3", "$3.00"}, b.texts(".reality dd"))
	assert.Equal(t, "203:100 203:100 203:100", p.entries())
	read := apitest.BodyAs[freeround.Grant](c.merchantAPI("free_round_grant", object{"grantKey": grant.Key}))
	assert.Equal(t, "completed 300", fmt.Sprint(read.Status, " ", read.Win))
	b.click("OK")

	b.click("History")
	b.awaitText(testID("round"), "Free round $1.00")
	b.photograph("free-rounds-history")
	b.click("Statement")
	b.awaitText(testID("entry"), "Win in a free round")
	b.click("Close")

	more := p.grantFreeRounds(game, 5)
	b.awaitScreen("free_rounds", "You have 5 free rounds")
	b.click("Play now")
	c.merchantAPI("cancel_free_rounds", object{"grantId": more.ID}).OK()
	b.awaitScreen("free_rounds_total", "were cancelled")
}

func freeRoundsFitEveryScreenInBothLanguages(t *testing.T) {
	c, tabs := shared.casino(t), browser(t)
	for _, words := range []struct{ lang, later, playNow string }{{"en", "Later", "Play now"}, {"zh", "稍后再玩", "现在就玩"}} {
		p := c.player(words.lang, 1000)
		grant := p.grantFreeRounds("fortune_ox", 1000)
		b := newTab(tabs, t).open(p.gameURL("fortune_ox", fmt.Sprintf(`,"lang":%q`, words.lang)))
		b.await(`[data-screen="free_rounds"]`)
		b.lookAtGame("free-rounds-offer-" + words.lang)
		b.click(words.later)
		b.lookAtGame("free-rounds-later-" + words.lang)
		b.await(readyToBet)
		b.tap(".rounds-waiting", 1)
		b.click(words.playNow)
		b.lookAtGame("free-rounds-playing-" + words.lang)
		c.merchantAPI("cancel_free_rounds", object{"grantKey": grant.Key}).OK()
		b.await(`[data-screen="free_rounds_total"]`)
		b.lookAtGame("free-rounds-total-" + words.lang)
	}
}

func officeGivesAndCancelsFreeRounds(t *testing.T) {
	p := shared.casino(t).launched("ann")
	d := officeTab{newTab(browser(t), t, http.StatusUnauthorized)}
	d.resize(desktop)
	d.open(adminOrigin())
	d.logIn(newOfficeAccount(t, "olga"))
	d.awaitText("h1", "Overview")
	d.visit("has not been given free rounds", "/players/%d/free", p.uid())
	d.click("Give free rounds")
	d.await(`[name="bet"]`)
	d.fill("rounds", "12")
	d.look("give-free-rounds")
	d.confirm("Give them", "has been given 12 free rounds")
	d.awaitText("main", "0 of 12")
	d.look("player-free-rounds")
	d.click("Cancel")
	d.confirm("Cancel the rounds", "has lost 12 free rounds")
	d.awaitText("main", "Cancelled")
}
