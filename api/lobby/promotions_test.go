package lobby_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
)

// promoted is a merchant with a promotion of each kind, and a book, all in yen beside its first currency.
type promoted struct {
	*fixture.Fixture
	casino
	cup   tournament.ID
	wheel luckydraw.CampaignID
}

func newPromoted(t *testing.T) promoted {
	platform := apitest.Serve(t)
	f := fixture.New(t, platform.DB)
	f.GiveCurrencies("JPY")
	f.SportsTerms(func(t *bet.Terms) { t.Enabled = true })
	owner, err := platform.Catalog.Merchant(t.Context(), f.Merchant)
	require.NoError(t, err)
	s := promoted{Fixture: f, casino: casino{platform, owner, t, f.Game(testbed.Blank)}}
	s.cup = f.AddTournament(tournament.Plan{
		Currency: "JPY", EndsAt: time.Now().Add(time.Hour), Scoring: tournament.Events, EventKind: "deposit", Prizes: []tournament.Band{{Places: 1, Amount: 1}},
	})
	s.wheel, err = f.SaveCampaign(luckydraw.Draft{Currency: "JPY", Plan: f.Plan(`"rules": [{"on": "event", "kind": "deposit", "points": 1}]`)})
	require.NoError(t, err)
	_, err = f.Office().Ask(t.Context(), testbed.Author, testbed.Name(), board.Setup{Merchant: f.Merchant, Currency: "JPY", Rules: fixture.BoardRules(s.game)})
	require.NoError(t, err)
	return s
}

// as returns a function that makes a player's calls: a POST if it is given a body.
func (s promoted) as(p *fixture.Player) func(path, body string) apitest.Reply {
	signed, _, err := s.Tokens.Issue(token.Claims{Player: p.ID, Merchant: s.ID, MerchantUID: p.Record().MerchantUID, Game: s.game}, time.Now())
	require.NoError(s.t, err)
	return func(path, body string) apitest.Reply {
		method := http.MethodGet
		if body != "" {
			method = http.MethodPost
		}
		return apitest.Send(s.t, method, s.PublicURL+path, http.Header{"Authorization": {"Bearer " + signed}}, body)
	}
}

func (s promoted) merchantAsks(action string, fields object) apitest.Reply {
	body := apitest.JSON(s.t, object{"action": action}, fields)
	return apitest.SendAction(s.t, s.PublicURL, action, s.signWith(s.RequestSecret, time.Now(), body), body)
}

func (s promoted) assertOfferedNothing(call func(path, body string) apitest.Reply) {
	assert.JSONEq(s.t, `{"tournaments": []}`, call("/tournaments", "").OK())
	assert.JSONEq(s.t, `{"campaigns": []}`, call("/campaigns", "").OK())
	assert.NotContains(s.t, call("/boards", "").OK(), `"rules"`)
}

func TestPromotionsReachOnlyThePlayersOfTheirCurrency(t *testing.T) {
	s := newPromoted(t)
	japanese, american := s.LaunchIn("JPY", s.game, 0), s.Launch(s.game, 0)
	for _, route := range []string{"tournaments", "campaigns"} {
		assert.Contains(t, s.as(japanese)("/"+route, "").OK(), `"currency":"JPY"`)
		assert.Contains(t, s.merchantAsks(route, nil).OK(), `"currency":"JPY"`)
	}
	assert.Contains(t, s.as(japanese)("/boards", "").OK(), `"rules"`)
	assert.Contains(t, s.merchantAsks("boards", object{"currency": "JPY"}).OK(), `"rules"`)
	assert.NotContains(t, s.merchantAsks("boards", nil).OK(), `"rules"`)
	s.assertOfferedNothing(s.as(american))

	for action, event := range map[string]object{"tournament_event": {"tournamentId": s.cup}, "campaign_event": {"campaignId": s.wheel}} {
		event["eventId"], event["kind"], event["merchant_uid"] = "1", "deposit", american.Record().MerchantUID
		s.merchantAsks(action, event).Refused(http.StatusConflict, "only for players in JPY, and this player plays in USD")
		event["merchant_uid"] = japanese.Record().MerchantUID
		s.merchantAsks(action, event).OK()
	}
}

func TestADemoPlayerIsOfferedNoPromotionAndNoSports(t *testing.T) {
	s := newPromoted(t)
	p := s.LaunchIn("JPY", s.game, 0)
	const setRealm = `UPDATE player SET realm = ? WHERE uid = ?`
	testbed.Exec(t, s.Fixture.DB, setRealm, catalog.Demo, p.ID)
	defer testbed.Exec(t, s.Fixture.DB, setRealm, catalog.Live, p.ID)

	s.assertOfferedNothing(s.as(p))
	for path, body := range map[string]string{
		"/board_attempt":            `{"board": "easy", "number": 1}`,
		"/board_replay?attemptId=1": "",
		"/draw":                     fmt.Sprintf(`{"campaignId": %d, "reqId": "1"}`, s.wheel),
	} {
		s.as(p)(path, body).Refused(http.StatusForbidden, "demo play has no promotions")
	}
	for path, body := range map[string]string{"/sports/rules": "", "/sports/events": "", "/sports/account": "", "/sports/bets": "{}"} {
		s.as(p)(path, body).Refused(http.StatusForbidden, "demo play has no sports betting")
	}
}
