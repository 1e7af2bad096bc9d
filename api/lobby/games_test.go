package lobby_test

import (
	"encoding/xml"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

type tile struct {
	ID ids.Game `json:"gameId"`
	catalog.Traits
	BetModes   []catalog.BetMode       `json:"betModes"`
	Jackpot    map[string]money.Amount `json:"jackpot"`
	Thumbnails map[string]string       `json:"thumbnails"`
	DemoURL    string                  `json:"demoUrl"`
}

// listed returns the casino's game as /games describes it.
func (c casino) listed(currency string) tile {
	body := apitest.JSON(c.t, object{"action": "games"})
	if currency != "" {
		body = apitest.JSON(c.t, object{"action": "games", "currency": currency})
	}
	games := apitest.BodyAs[struct {
		Games []tile `json:"games"`
	}](apitest.SendAction(c.t, c.PublicURL, "games", c.signWith(c.RequestSecret, time.Now(), body), body)).Games
	i := slices.IndexFunc(games, func(g tile) bool { return g.ID == c.game })
	require.NotEqual(c.t, -1, i)
	return games[i]
}

func TestGamesShowsThePoolAndTheDemoOfTheAskedCurrency(t *testing.T) {
	c := newCasino(t)
	assert.Nil(t, c.listed("").Jackpot)
	c.game = ids.Game(testbed.Name())
	_, err := c.Catalog.AddGame(t.Context(), testbed.Author, testbed.Miser.Files(t, c.game), catalog.GameOptions{Mode: catalog.Fixed})
	require.NoError(t, err)
	testbed.AddCurrencies(t, c.DB)
	require.NoError(t, c.Catalog.EditMerchant(t.Context(), testbed.Author, c.ID, func(terms *catalog.Terms) error {
		terms.OtherCurrencies = []catalog.OtherCurrency{{Code: "JPY"}}
		return nil
	}))
	dollars, yen := c.listed("").Jackpot["amount"], c.listed("JPY").Jackpot["amount"]
	testbed.Exec(t, c.DB, `UPDATE jackpot_pool SET amount = amount + 70000 WHERE game_id = ? AND currency = 'JPY' AND shard = 3`, c.game)
	assert.Equal(t, yen+7, c.listed("JPY").Jackpot["amount"])
	assert.Equal(t, dollars, c.listed("").Jackpot["amount"])

	_, link, _ := strings.Cut(c.listed("JPY").DemoURL, "#demo=")
	assert.Equal(t, "JPY", apitest.BodyAs[map[string]string](c.startDemo(link))["currency"])
}

func TestPlainGameHasThumbnailsWithItsNameAsText(t *testing.T) {
	c := newCasino(t)
	const name = `<b>"R&D" 牛`
	require.NoError(t, c.Catalog.EditGame(t.Context(), testbed.Author, c.game, func(l *catalog.Listing) error { l.Name = name; return nil }))
	thumbnails := c.listed("").Thumbnails
	for shape, width := range map[string]int{"square": 600, "wide": 960} {
		var svg struct {
			Width  int        `xml:"width,attr"`
			Images []struct{} `xml:"image"`
			Lines  []string   `xml:"text"`
		}
		url := c.PublicURL + strings.TrimPrefix(thumbnails[shape], c.Settings.PublicURL)
		require.NoError(t, xml.Unmarshal([]byte(apitest.Send(t, http.MethodGet, url, nil, "").OK()), &svg))
		assert.Equal(t, width, svg.Width)
		assert.Len(t, svg.Images, 4)
		assert.Equal(t, name, strings.Join(svg.Lines, " "))
	}
	apitest.Send(t, http.MethodGet, c.PublicURL+"/thumbnails/nothing/wide.svg", nil, "").Refused(http.StatusNotFound, "nothing")
}

func TestGamesAndRulesOfferTheBetModesThatTheMarketAllows(t *testing.T) {
	c := newCasino(t)
	c.game = ids.Game(testbed.Name())
	files := testbed.Stating(testbed.Shop.Files(t, c.game), 9400, 9750, 9300, 9600, 9800, 9500, 9800, 9900, 9600)
	_, err := c.Catalog.AddGame(t.Context(), testbed.Author, files, catalog.GameOptions{})
	require.NoError(t, err)
	require.NoError(t, c.Catalog.EditMerchant(t.Context(), testbed.Author, c.ID, func(terms *catalog.Terms) error {
		terms.Market = catalog.Market{NoAnte: true, MaxBet: 1000}
		return nil
	}))
	type rules struct {
		BetModes []catalog.BetMode `json:"betModes"`
		Paytable jsontext.Value    `json:"paytable"`
	}
	read := func(token string) rules {
		return apitest.BodyAs[rules](c.withToken(http.MethodGet, "/rules", token, ""))
	}

	want := []catalog.BetMode{{Name: "buy", Cost: 800, Buys: "holdAndWin", BetLevels: []money.Amount{20, 100}, Reach: catalog.Reach{Lowest: 9300, Highest: 9600}}}
	assert.Equal(t, want, c.listed("").BetModes)
	assert.Equal(t, []string{"lines", "hold_and_win", "jackpot", "feature_buy"}, c.listed("").Features)
	paid := read(c.token())
	assert.Equal(t, want, paid.BetModes)
	assert.Contains(t, string(paid.Paytable), `"holdAndWin":{"chance":10000,`)

	want[0].Reach = catalog.Reach{Lowest: 9500, Highest: 9500}
	assert.Equal(t, want, read(tokenOf(c.startDemo(c.demoLinkToken()))).BetModes, "a demo plays the middle table")
}
