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
)

// promoted is a merchant with a promotion of each kind, all in yen beside its first currency.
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

// readAs launches a player, and reads one of their routes.
func (s promoted) readAs(p *fixture.Player, path string) string {
	launched := s.launch(s.launchBody(fmt.Sprintf(`"merchant_uid":%q`, p.Record().MerchantUID)))
	return s.withToken(http.MethodGet, path, tokenOf(launched), "").OK()
}

func (s promoted) merchantAsks(action string, fields object) apitest.Reply {
	body := apitest.JSON(s.t, object{"action": action}, fields)
	return apitest.SendAction(s.t, s.PublicURL, action, s.signWith(s.RequestSecret, time.Now(), body), body)
}

func TestPromotionsReachOnlyThePlayersOfTheirCurrency(t *testing.T) {
	s := newPromoted(t)
	japanese, american := s.LaunchIn("JPY", s.game, 0), s.Launch(s.game, 0)
	for _, route := range []string{"tournaments", "campaigns"} {
		assert.Contains(t, s.readAs(japanese, "/"+route), `"currency":"JPY"`)
		assert.JSONEq(t, fmt.Sprintf(`{%q: []}`, route), s.readAs(american, "/"+route))
		assert.Contains(t, s.merchantAsks(route, nil).OK(), `"currency":"JPY"`)
	}
	assert.Contains(t, s.readAs(japanese, "/boards"), `"rules"`)
	assert.Contains(t, s.merchantAsks("boards", object{"currency": "JPY"}).OK(), `"rules"`)
	assert.NotContains(t, s.merchantAsks("boards", nil).OK(), `"rules"`)
	assert.NotContains(t, s.readAs(american, "/boards"), `"rules"`)

	for action, event := range map[string]object{"tournament_event": {"tournamentId": s.cup}, "campaign_event": {"campaignId": s.wheel}} {
		event["eventId"], event["kind"], event["merchant_uid"] = "1", "deposit", american.Record().MerchantUID
		s.merchantAsks(action, event).Refused(http.StatusConflict, "only for players in JPY, and this player plays in USD")
		event["merchant_uid"] = japanese.Record().MerchantUID
		s.merchantAsks(action, event).OK()
	}
}
