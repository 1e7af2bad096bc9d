package admin_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// newCode is one that no other test has.
func newCode() string { return "Q" + rand.Text()[:7] }

// giveCoin gives the merchant a new currency without decimals, in which the game's bets are 1000 and 5000.
func (s shop) giveCoin() (code string) {
	code = newCode()
	s.boss.Post("/currencies", object{"code": code, "decimals": 0, "playsAs": "1000"}).OK()
	s.boss.Patch(s.path, object{"otherCurrencies": []object{{"code": code}}}).OK()
	return code
}

func (s shop) levelsIn(code string) []money.Amount {
	return apitest.BodyAs[struct {
		Levels []money.Amount `json:"levels"`
	}](s.boss.Get(s.settings + "?currency=" + code)).Levels
}

func TestPreviewShowsWhatACurrencyThenHas(t *testing.T) {
	s, code := newShop(t), newCode()
	preview := apitest.BodyAs[struct {
		Currency catalog.DescribedCurrency `json:"currency"`
		Games    []catalog.GameSizes       `json:"games"`
	}](s.boss.Get("/currencies/" + code + "/preview?playsAs=0.5&decimals=6"))
	assert.EqualValues(t, 500_000_000, preview.Currency.ApprovalLimit)
	levels := []money.Amount{500_000, 2_500_000}
	i := slices.IndexFunc(preview.Games, func(g catalog.GameSizes) bool { return g.Game == s.game })
	require.GreaterOrEqual(t, i, 0)
	assert.Equal(t, levels, preview.Games[i].BetLevels)
	assert.NotContains(t, s.boss.Get("/currencies").OK(), code)

	s.boss.Post("/currencies", object{"code": code, "decimals": 6, "playsAs": "0.5"}).OK()
	assert.Contains(t, apitest.BodyAs[[]catalog.DescribedCurrency](s.boss.Get("/currencies")), preview.Currency)
	s.boss.Patch(s.path, object{"otherCurrencies": []object{{"code": code}}}).OK()
	assert.Equal(t, levels, s.levelsIn(code))
}

func TestMistakenCurrencyIsRefusedAtItsField(t *testing.T) {
	s := newShop(t)
	coin := "/currencies/" + s.giveCoin()
	for _, c := range []struct {
		reply apitest.Reply
		field string
	}{
		{s.boss.Post("/currencies", object{"code": "x", "playsAs": "1"}), "code"},
		{s.boss.Post("/currencies", object{"code": newCode(), "playsAs": "1"}), "decimals"},
		{s.boss.Post("/currencies", object{"code": newCode(), "decimals": 9, "playsAs": "1"}), "decimals"},
		{s.boss.Post("/currencies", object{"code": "CHF", "decimals": 3, "playsAs": "1"}), "decimals"},
		{s.boss.Post("/currencies", object{"code": "CHF"}), "playsAs"},
		{s.boss.Patch(coin, object{"playsAs": "0"}), "playsAs"},
		{s.boss.Patch(coin, object{"decimals": 2}), "decimals"},
		{s.boss.Patch("/currencies/USD", object{"playsAs": "2"}), "playsAs"},
	} {
		assert.Equal(t, c.field, s.fault(c.reply, "bad_request").Field)
	}
	s.boss.Post("/currencies", object{"code": "USD", "playsAs": "1"}).Refused(http.StatusConflict, "exists already")
}

func TestScaleThatRaisesTheLimitCheapensAJackpotOrLeavesNoBetIsWarnedOf(t *testing.T) {
	s := newShop(t)
	s.GameWith(testbed.Lucky, catalog.GameOptions{Mode: catalog.Fixed, BetLevels: []money.Amount{100}})
	code := s.giveCoin()
	path := "/currencies/" + code
	assert.Equal(t, fmt.Sprintf("it raises what one person may pay alone from 1000000 %s to 2000000 %[1]s", code),
		s.fault(s.boss.Patch(path+stop, object{"playsAs": "2000"}), "warned").Problem)
	assert.Equal(t, []money.Amount{1000, 5000}, s.levelsIn(code))

	lowered := warningsOf(s.boss.Patch(path, object{"playsAs": "100"}))
	require.Len(t, lowered, 1)
	assert.Contains(t, lowered[0].Problem, "smaller bets can then win today's jackpots")
	assert.Equal(t, []money.Amount{100, 500}, s.levelsIn(code))

	s.boss.Patch(s.path, object{"otherCurrencies": []object{{"code": code, "maxBet": 100}}}).OK()
	raised := warningsOf(s.boss.Patch(path, object{"playsAs": "200"}))
	require.Len(t, raised, 2)
	assert.Contains(t, raised[1].Problem, "in "+code+" no bet")
}

func TestLimitsAndLevelsAreWarnedOfInEachCurrency(t *testing.T) {
	s := newShop(t)
	code := s.giveCoin()
	limited := func(maxBet int) object { return object{"otherCurrencies": []object{{"code": code, "maxBet": maxBet}}} }
	assert.Equal(t, "otherCurrencies.0.maxBet", s.fault(s.boss.Patch(s.path+stop, limited(999)), "warned").Field)

	s.boss.Patch(s.path, limited(1000)).OK()
	scaled := s.fault(s.boss.Patch(s.settings+stop, object{"betLevels": []int{500}}), "warned")
	assert.Equal(t, "betLevels", scaled.Field)
	assert.Contains(t, scaled.Problem, "in "+code+" allows none")

	own := func(levels ...int) object { return object{"currencyLevels": object{code: levels}} }
	assert.Equal(t, "currencyLevels."+code, s.fault(s.boss.Patch(s.settings+stop, own(2000)), "warned").Field)
	s.boss.Patch(s.settings+stop, own(200, 2000)).OK()
	assert.Equal(t, []money.Amount{200, 2000}, s.levelsIn(code))
	s.boss.Patch(s.settings+stop, own()).OK()
	assert.Equal(t, []money.Amount{1000, 5000}, s.levelsIn(code))
}
