package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// merchantScene is a player who is connected, and has a deposit and a round in their merchant's feeds.
type merchantScene struct {
	*player
	game       ids.Game
	device     *device
	round      ids.Round
	transfer   ids.Transfer
	tournament tournament.ID
	campaign   luckydraw.CampaignID
	grant      ids.FreeGrant
}

func newMerchantScene(c *casino) merchantScene {
	s := merchantScene{player: c.player("ann", 1000), game: c.game(testbed.Blank)}
	s.grant = s.grantFreeRounds(s.game, 1).ID
	s.device = s.join(s.game)
	s.device.finish(s.device.spin("a", 100).Step)
	s.round = awaitFeed[report.Round](c, "round_feed", 1).Items[0].ID
	s.transfer = awaitFeed[report.Transfer](c, "transfer_feed", 1).Items[0].ID
	s.tournament, s.campaign = c.addTournament(killCount(1)), c.addCampaign(`"rules": [{"on": "event", "kind": "kill", "points": 1}]`)
	c.closeFirstMonth()
	return s
}

// calls has a good call for every route, with this scene's ids.
func (s merchantScene) calls() map[string]object {
	who := object{"merchant_uid": s.name, "reason": "a test"}
	from, to := daysAround()
	all := map[string]object{
		"launch": {"req_id": "r1", "merchant_uid": s.name, "gameId": s.game, "nickname": "Ann", "avatar": "a.png", "lang": "en", "vip_level": 1},
		"games":  {}, "freeze": who, "unfreeze": who, "kick": who, "revoke": who, "erase": who,
		"confirm_exclusions": {"restoreId": 1, "reason": "a test"},
		"top_up":             {"merchant_uid": s.name},
		"transfer":           {"req_id": s.transfer},
		"replay_link":        {"roundId": s.round},
		"round_record":       {"roundId": s.round, "reveal": true},
		"statement":          {"from": from, "to": to},
		"revenue":            {"from": from, "to": to},
		"invoices":           {},
		"invoice":            {"month": "2020-01"},
		"round_feed":         {"cursor": 1, "limit": 10},
		"transfer_feed":      {"cursor": 1, "limit": 10},
		"bet_feed":           {"cursor": 0, "limit": 10},
		"sports_terms":       {"enabled": true, "debtPolicy": "recover", "reason": "a test"},
		"tournaments":        {}, "campaigns": {}, "boards": {"board": "easy"},
		"tournament":       {"tournamentId": s.tournament},
		"tournament_event": {"tournamentId": s.tournament, "eventId": 1, "merchant_uid": s.name, "kind": "kill"},
		"campaign_event":   {"campaignId": s.campaign, "eventId": 1, "merchant_uid": s.name, "kind": "kill"},

		"grant_free_rounds": s.freeRoundsOrder(s.game, 1), "cancel_free_rounds": {"grantId": s.grant},
		"free_round_grant": {"grantId": s.grant}, "free_round_grants": {"merchant_uid": s.name},
	}
	require.ElementsMatch(s.t, apitest.MerchantAPI().Actions(), slices.Collect(maps.Keys(all)))
	return all
}

func (s merchantScene) assertUntouched() {
	s.t.Helper()
	assert.Equal(s.t, "0 0 0 ", testbed.Get[string](s.t, s.world.DB,
		`SELECT CONCAT_WS(' ', frozen, token_epoch, vip_level, nickname) FROM player WHERE uid = ?`, s.uid()))
	assert.EqualValues(s.t, 800, s.device.finish(s.device.spin("b", 100).Step))
}

func TestEveryMerchantRouteNeedsItsOwnSignatureAndAction(t *testing.T) {
	c := newCasino(t)
	s, other := newMerchantScene(c), c.world.casino(t)
	calls, actions, now := s.calls(), apitest.MerchantAPI().Actions(), time.Now()
	for _, action := range actions {
		body := apitest.JSON(t, object{"action": action}, calls[action])
		forged := []http.Header{
			c.signWith(merchant.NewSecret(), now, body), c.signWith(c.WalletSecret, now, body), c.signWith(c.RequestSecret, now, body+" "),
			c.signWith(c.RequestSecret, now.Add(-10*time.Minute), body),
			c.signWith(other.RequestSecret, now, body), other.signWith(c.RequestSecret, now, body),
		}
		for _, name := range apitest.MerchantAPI().Route(action).Headers() {
			header := c.signWith(c.RequestSecret, now, body)
			header.Del(name)
			forged = append(forged, header)
		}
		for _, header := range forged {
			c.patiently(action, header, body).Refused(http.StatusUnauthorized, "header")
		}
		for _, elsewhere := range actions {
			if elsewhere != action {
				c.patiently(elsewhere, c.signWith(c.RequestSecret, now, body), body).Refused(http.StatusBadRequest, "action must be")
			}
		}
		long := body + strings.Repeat(" ", 16<<10)
		c.patiently(action, c.signWith(c.RequestSecret, now, long), long).Refused(http.StatusRequestEntityTooLarge, "16384")
	}
	s.assertUntouched()

	// Those same calls work when they are sent as they should be.
	refusedWhenFrozen := []string{"launch", "grant_free_rounds", "top_up"}
	others := slices.DeleteFunc(actions, func(action string) bool { return slices.Contains(refusedWhenFrozen, action) })
	for _, action := range slices.Concat(refusedWhenFrozen, others) {
		switch reply := c.merchantAPI(action, calls[action]); action {
		case "round_record":
			reply.Refused(http.StatusNotFound, "was not provably fair") // So it has found the round.
		case "confirm_exclusions":
			reply.Refused(http.StatusConflict, "no restore has begun")
		case "erase":
			reply.Refused(http.StatusConflict, "cannot be erased yet") // So it has found the player.
		default:
			reply.OK()
		}
	}
	s.awaitCashedOut(800)
}

func TestEveryMerchantRouteHidesAnotherMerchantsData(t *testing.T) {
	c := newCasino(t)
	s, other := newMerchantScene(c), c.world.casino(t)
	c.editTerms(object{"market": object{"maxBet": 100}})
	c.addBoards(s.game)
	calls, checked := s.calls(), []string{}
	ask := func(action string) apitest.Reply {
		checked = append(checked, action)
		fields := object{"merchantId": c.ID, "uid": s.uid()} // No route reads these.
		body := apitest.JSON(t, object{"action": action}, calls[action], fields)
		return other.patiently(action, other.signWith(other.RequestSecret, time.Now(), body), body)
	}

	for _, action := range []string{"freeze", "unfreeze", "kick", "revoke", "erase", "free_round_grants"} {
		ask(action).Refused(http.StatusNotFound, "ann")
	}
	assert.JSONEq(t, `{"started": false}`, ask("top_up").OK())
	ask("confirm_exclusions").Refused(http.StatusConflict, "no restore has begun") // It names nothing of a merchant's.
	for action, unknown := range map[string]object{
		"transfer": {"req_id": "none"}, "replay_link": {"roundId": 1 << 50}, "round_record": {"roundId": 1 << 50},
		"free_round_grant": {"grantId": 1 << 50}, "cancel_free_rounds": {"grantId": 1 << 50},
	} {
		reply := ask(action)
		reply.Refused(http.StatusNotFound, "no such")
		assert.Equal(t, other.merchantAPI(action, unknown).Body, reply.Body, "it cannot be told from an id that nobody has")
	}
	for _, action := range []string{"round_feed", "transfer_feed"} {
		ask(action).Refused(http.StatusBadRequest, "cursor must be 0 to 0")
		assert.JSONEq(t, `{"items":[],"cursor":0,"more":false}`, other.merchantAPI(action, nil).OK())
	}
	statement := apitest.BodyAs[report.Statement](ask("statement"))
	assert.Equal(t, other.ID, statement.Merchant)
	require.NotEmpty(t, statement.Days)
	for _, day := range statement.Days {
		maps.DeleteFunc(day.Lines, func(_ string, amount money.Amount) bool { return amount == 0 })
		assert.Equal(t, report.Day{Date: day.Date, Final: day.Final, Lines: map[string]money.Amount{}}, day)
	}
	assert.Contains(t, ask("revenue").OK(), `"games":[]`)
	assert.JSONEq(t, `{"invoices":[]}`, ask("invoices").OK())
	ask("invoice").Refused(http.StatusNotFound, "has not been closed")
	ask("sports_terms").OK()
	assert.JSONEq(t, `{"enabled":false,"acceptance":"local","debtPolicy":"review"}`, c.merchantAPI("sports_terms", nil).OK())
	match := c.openMatch()
	c.player("bob", 20).joinBook().bet("a", 20, match.on(testbed.Home))
	awaitFeed[bet.FeedItem](c, "bet_feed", 2)
	assert.JSONEq(t, `{"items":[],"cursor":0,"more":false}`, ask("bet_feed").OK())
	assert.Len(t, listedGames(ask("games"))[s.game].BetLevels, 5)

	// The same name at another merchant is another player.
	token := apitest.BodyAs[map[string]string](ask("launch"))["token"]
	ask("grant_free_rounds").OK()
	assert.Equal(t, "1", s.column("free_grant", "rounds"))
	status, _ := other.get(token, fmt.Sprint("/replay?roundId=", s.round))
	assert.Equal(t, http.StatusNotFound, status)
	for _, action := range []string{"tournament", "tournament_event", "campaign_event"} {
		ask(action).Refused(http.StatusNotFound, "was not found")
	}
	for _, list := range []string{"tournaments", "campaigns", "boards"} {
		assert.Empty(t, apitest.BodyAs[object](ask(list))[list])
		assert.Empty(t, apitest.BodyAs[object](other.fetch(token, "/"+list))[list])
	}
	other.post(token, "/draw", object{"campaignId": s.campaign, "reqId": "a"}).Refused(http.StatusNotFound, "was not found")
	for _, action := range []string{"freeze", "kick", "revoke"} {
		other.merchantAPI(action, calls[action]).OK()
	}
	assert.ElementsMatch(t, apitest.MerchantAPI().Actions(), checked)
	s.assertUntouched()
}
