package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

type listedGame struct {
	ID        ids.Game       `json:"gameId"`
	BetLevels []money.Amount `json:"betLevels"`
	RTP       object         `json:"rtp"`
}

func listedGames(reply apitest.Reply) map[ids.Game]listedGame {
	games := map[ids.Game]listedGame{}
	for _, game := range apitest.BodyAs[struct {
		Games []listedGame `json:"games"`
	}](reply).Games {
		games[game.ID] = game
	}
	return games
}

func TestMerchantAPIListsGamesAsTheMarketAllowsThem(t *testing.T) {
	c := newCasino(t)
	dear, delisted := c.game(testbed.Blank, "--bets", "500"), c.game(testbed.Blank)
	c.exec(`UPDATE game SET listed = FALSE WHERE id = ?`, delisted)
	games := listedGames(c.merchantAPI("games", nil))
	assert.Contains(t, games, dear)
	assert.NotContains(t, games, delisted)
	assert.Equal(t, "water", games["fortune_ox"].RTP["mode"])
	assert.Contains(t, games["fortune_ox"].RTP, "target")

	c.editTerms(object{"market": object{"fixedRtp": true, "maxBet": 100}})
	games = listedGames(c.merchantAPI("games", nil))
	ox := games["fortune_ox"]
	assert.Equal(t, []money.Amount{20, 100}, ox.BetLevels)
	assert.Equal(t, object{"mode": "fixed", "lowest": ox.RTP["highest"], "highest": ox.RTP["lowest"]}, ox.RTP)
	assert.NotContains(t, games, dear)
	c.player("ann", 0).launchWith(dear, nil).Refused(http.StatusForbidden, "bet level")
}

func TestMerchantAPIFreezeStopsTheNextSpinAndLaunch(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Saga), c.player("ann", 1000)
	token := p.token(game)
	d := c.enter(token)
	open := d.spin("a", 100)

	for range 2 {
		assert.JSONEq(t, `{"frozen":true,"byMerchant":true,"byStaff":false}`, p.merchantAction("freeze").OK())
	}
	assert.EqualValues(t, 2000, d.finish(open.Step), "the open round is still paid")
	assert.Equal(t, protocol.ReasonFrozen, d.spin("b", 100).Reason)
	p.launchWith(game, nil).Refused(http.StatusForbidden, "player frozen")
	_, err := c.dial(token)
	assert.Equal(t, protocol.Denied("player frozen"), closeOf(t, err))

	assert.JSONEq(t, `{"frozen":false,"byMerchant":false,"byStaff":false}`, p.merchantAction("unfreeze").OK())
	assert.Empty(t, d.spin("b", 100).Reason)
	p.launchWith(game, nil).OK()
	assert.Len(t, sharedOperator(t, staff.Viewer).LogOf(p.logTarget()), 2, "the repeat changed nothing")
}

func TestMerchantAndStaffCannotLiftEachOthersFreeze(t *testing.T) {
	c := newCasino(t)
	p, operator := c.launched("ann"), sharedOperator(t, staff.Operator)
	operator.Post(p.adminPath("/freeze"), nil).OK()
	assert.JSONEq(t, `{"frozen":true,"byMerchant":false,"byStaff":true}`, p.merchantAction("unfreeze").OK())
	p.launchWith("fortune_ox", nil).Refused(http.StatusForbidden, "player frozen")

	p.merchantAction("freeze").OK()
	operator.Post(p.adminPath("/unfreeze"), nil).OK()
	p.launchWith("fortune_ox", nil).Refused(http.StatusForbidden, "player frozen")
}

func TestMerchantAPIKickSendsThePlayerAwayWithTheirMoney(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	d := p.join(c.game(testbed.Blank))
	d.finish(d.spin("a", 100).Step)

	assert.JSONEq(t, `{"kicked":true}`, c.merchantAPI("kick", object{"merchant_uid": "ann", "reason": "self-excluded"}).OK())
	warning := d.push(protocol.CodeKicked).Data
	assert.Equal(t, d.Client, warning.Client)
	assert.EqualValues(t, "sent_away", warning.Reason)
	assert.EqualValues(t, 4503, d.closedWith().Code)
	p.awaitCashedOut(900)
	assert.JSONEq(t, `{"kicked":false}`, p.merchantAction("kick").OK())

	lines := sharedOperator(t, staff.Viewer).LogOf(p.logTarget())
	require.Len(t, lines, 1)
	assert.Equal(t, fmt.Sprintf("player.kicked by merchant %d: self-excluded", c.ID), fmt.Sprintf("%s by %s: %s", lines[0].Action, lines[0].By, lines[0].Reason))
}

func TestMerchantAPIRevokeEndsOldTokensAndNotNewOnes(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 1000)
	old, neighbours := p.token(game), c.player("bob", 0).token(game)
	round := c.enter(old).spin("a", 100).Round
	p.merchantAction("revoke").OK()
	fresh := p.token(game)

	_, err := c.dial(old)
	assert.Equal(t, protocol.Denied("token revoked"), closeOf(t, err))
	for _, path := range []string{"/history", "/statement", fmt.Sprint("/replay?roundId=", round)} {
		status, answer := c.get(old, path)
		assert.Equal(t, http.StatusUnauthorized, status, path)
		assert.Contains(t, answer, "token revoked")
		read[object](c, fresh, path)
	}
	read[object](c, neighbours, "/history")
	assert.EqualValues(t, 900, c.enter(fresh).recover().Balance)
}

func TestMerchantAPITakesABlankReasonForNone(t *testing.T) {
	p := newCasino(t).launched("ann")
	p.merchantAPI("freeze", object{"merchant_uid": p.name, "reason": " \n"}).OK()
	assert.Equal(t, "none given", sharedOperator(t, staff.Viewer).LogOf(p.logTarget())[0].Reason)
}

func TestMerchantAPILaunchUsesTheMerchantsLifetimeAndReturnURL(t *testing.T) {
	c := newCasino(t)
	c.editTerms(object{"tokenSeconds": 600, "returnUrl": "https://casino.example/lobby"})
	launch := func(p *player, fields object) (time.Time, any) {
		got := apitest.BodyAs[struct {
			Token     string    `json:"token"`
			ExpiresAt time.Time `json:"expiresAt"`
		}](p.launchWith("fortune_ox", fields))
		return got.ExpiresAt, read[object](c, got.Token, "/rules")["returnUrl"]
	}

	p := c.player("ann", 0)
	expires, returnURL := launch(p, nil)
	assert.WithinDuration(t, time.Now().Add(10*time.Minute), expires, waitLimit)
	assert.Equal(t, "https://casino.example/lobby", returnURL)
	_, returnURL = launch(p, object{"return_url": "https://casino.example/slots"})
	assert.Equal(t, "https://casino.example/slots", returnURL)

	expires, returnURL = launch(c.world.casino(t).player("ann", 0), nil)
	assert.WithinDuration(t, time.Now().Add(24*time.Hour), expires, waitLimit)
	assert.Nil(t, returnURL)
}

func TestMerchantAPIRebateArrivesAsACreditOfItsOwn(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 1000)
	c.editTerms(object{"rebate": object{"levels": []object{{"vipLevel": 2, "rate": 150}}}})
	c.watchWallet(nil)
	d := c.enter(apitest.BodyAs[map[string]string](p.launchWith(game, object{"vip_level": 2}))["token"])
	assert.EqualValues(t, 500, d.finish(d.spin("a", 500).Step))
	d.Close()

	transfers := awaitFeed[report.Transfer](c, "transfer_feed", 3).Items
	p.awaitCashedOut(507) // 1.5% of 500, with the half carried over.
	credits := map[string]money.Amount{}
	for _, call := range c.Calls(p.name) {
		if call.Action == merchant.Credit {
			credits[call.Kind+" "+string(call.ReqID)] = call.Amount
		}
	}
	assert.Len(t, credits, 2)
	for _, transfer := range transfers[1:] {
		want := map[string]money.Amount{"cashout": 500, "rebate": 7}[string(transfer.Kind)]
		assert.Equal(t, want, credits[fmt.Sprint(transfer.Kind, " ", transfer.ID)])
	}
	assert.Equal(t, "101:1000 -201:-500 -101:-500", p.entries(), "it never passes through the wallet")
	assert.EqualValues(t, 150, awaitFeed[report.Round](c, "round_feed", 1).Items[0].RebateRate)
}
