package admin_test

import (
	"fmt"
	"maps"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const stop = "?warnings=stop"

// shop is a merchant, and a game whose bets are 100 and 500.
type shop struct {
	*fixture.Fixture
	t              *testing.T
	boss           apitest.Staff
	game           ids.Game
	path, settings string
}

func newShop(t *testing.T) shop {
	o := newOffice(t)
	f := fixture.New(t, o.DB)
	game := f.GameWith(testbed.Blank, catalog.GameOptions{Mode: catalog.Fixed, BetLevels: []money.Amount{100, 500}})
	return shop{f, t, o.shared(staff.Admin), game, fmt.Sprint("/merchants/", f.Merchant), fmt.Sprint("/games/", game, "/settings/", f.Merchant)}
}

func (s shop) tournament(fields object) object {
	plan := object{
		"key": testbed.Name(), "merchantId": s.Merchant, "name": "Cup", "endsAt": time.Now().Add(time.Hour), "scoring": "best_multiple",
		"games": []ids.Game{s.game}, "prizes": []object{{"places": 1, "amount": 100}},
	}
	maps.Copy(plan, fields)
	return plan
}

func (s shop) boards(leastBet int) object {
	tier := func(multiple int) object { return object{"multiple": multiple, "reward": 0} }
	return object{"key": testbed.Name(), "enabled": true, "gameId": s.game, "leastBet": leastBet, "easy": tier(200), "medium": tier(300), "expert": tier(400)}
}

// fault returns the one fault of a reply that has the given code.
func (s shop) fault(r apitest.Reply, code string) wire.Fault {
	s.t.Helper()
	require.Equal(s.t, code, r.Refusal().Code, r.Body)
	require.Len(s.t, r.Refusal().Faults, 1, r.Body)
	return r.Refusal().Faults[0]
}

func warningsOf(r apitest.Reply) []wire.Fault {
	return apitest.BodyAs[struct {
		Warnings []wire.Fault `json:"warnings"`
	}](r).Warnings
}

func TestRefusalNamesItsFieldAndKeepsItsMessage(t *testing.T) {
	s := newShop(t)
	reply := s.boss.Patch(s.path, object{"rebate": object{"cap": 2500}})
	reply.Refused(http.StatusBadRequest, "rebate.cap must be 0 to 2000, not 2500")
	assert.Equal(t, wire.Fault{Field: "rebate.cap", Least: new(int64(0)), Most: new(int64(2000))}, s.fault(reply, "bad_request"))

	plan := s.Plan(`"skus": [{"code": "one", "name": "One", "draws": 0}]`)
	for field, reply := range map[string]apitest.Reply{
		"rebate.levels.1.rate": s.boss.Patch(s.path, object{"rebate": object{"levels": []object{{"vipLevel": 1, "rate": 1}, {"vipLevel": 2, "rate": 2001}}}}),
		"market.minSpinMs":     s.boss.Patch(s.path, object{"market": object{"minSpinMs": 60_001}}),
		"walletUrl":            s.boss.Patch(s.path, object{"walletUrl": "nowhere"}),
		"overlapHours":         s.boss.Post(s.path+"/rotate", object{"overlapHours": 999}),
		"target":               s.boss.Patch(s.settings, object{"target": 9655}),
		"betLevels":            s.boss.Patch(s.settings, object{"betLevels": []int{0}}),
		"endsAt":               s.boss.Post("/tournaments", s.tournament(object{"endsAt": time.Now().Add(-time.Hour)})),
		"prizes":               s.boss.Post("/tournaments", s.tournament(object{"prizes": []object{}})),
		"skus.0.draws":         s.boss.Post("/campaigns", object{"key": testbed.Name(), "merchantId": s.Merchant, "plan": plan}),
	} {
		assert.Equal(t, field, s.fault(reply, "bad_request").Field)
	}
}

func TestLeastBetThatNobodyCanPlaceIsWarnedOf(t *testing.T) {
	s := newShop(t)
	for path, body := range map[string]func(int) object{
		"/tournaments":     func(least int) object { return s.tournament(object{"leastBet": least}) },
		s.path + "/boards": s.boards,
	} {
		tooHigh := body(501)
		warning := s.fault(s.boss.Post(path+stop, tooHigh), "warned")
		assert.Equal(t, "leastBet", warning.Field)
		assert.Equal(t, new(int64(500)), warning.Most)
		assert.Zero(t, testbed.Get[int](t, s.DB, `SELECT COUNT(*) FROM staff_request WHERE request_key = ?`, tooHigh["key"]))

		assert.Equal(t, []wire.Fault{warning}, warningsOf(s.boss.Post(path, tooHigh)))
		assert.Empty(t, warningsOf(s.boss.Post(path+stop, body(500))))
	}
	s.boss.Patch(s.path, object{"market": object{"maxBet": 100}}).OK()
	assert.Equal(t, new(int64(100)), s.fault(s.boss.Post(s.path+"/boards"+stop, s.boards(500)), "warned").Most, "within the market")
}

func TestLimitThatLeavesNoBetIsWarnedOf(t *testing.T) {
	s := newShop(t)
	for _, limit := range []string{"maxBet", "dailyLossLimit"} {
		warning := s.fault(s.boss.Patch(s.path+stop, object{"market": object{limit: 1}}), "warned")
		assert.Equal(t, "market."+limit, warning.Field)
		assert.Contains(t, warning.Problem, "below the smallest bet")
	}
	assert.Len(t, s.boss.LogOf(catalog.MerchantTarget(s.Merchant)), 1, "only its adding")

	assert.Len(t, warningsOf(s.boss.Patch(s.path, object{"market": object{"maxBet": 1}})), 1)
	assert.Empty(t, warningsOf(s.boss.Patch(s.path+stop, object{"market": object{"sessionClock": true}})), "only a change is warned of")

	s.boss.Patch(s.path, object{"market": object{"maxBet": 500}}).OK()
	for _, path := range []string{s.settings, fmt.Sprint("/games/", s.game, "/settings/0")} {
		assert.Contains(t, s.fault(s.boss.Patch(path+stop, object{"betLevels": []int{1000}}), "warned").Problem, "allows none of these bets")
	}
}

func TestChangeThatPutsACompetitionOutOfReachIsWarnedOf(t *testing.T) {
	s := newShop(t)
	s.boss.Post("/tournaments", s.tournament(object{"leastBet": 500})).OK()
	s.boss.Post(s.path+"/boards", s.boards(500)).OK()
	for _, reply := range []apitest.Reply{
		s.boss.Patch(s.settings+stop, object{"betLevels": []int{100}}),
		s.boss.Patch(s.path+stop, object{"market": object{"maxBet": 499}}),
	} {
		reply.Refused(http.StatusConflict, "")
		faults := reply.Refusal().Faults
		assert.Regexp(t, "the daily boards of .*the tournament “Cup”", faults[len(faults)-1].Problem)
	}
}

func TestRebateAboveItsCapIsWarnedOf(t *testing.T) {
	s := newShop(t)
	set := object{"rebate": object{"cap": 300, "levels": []object{{"vipLevel": 1, "rate": 300}, {"vipLevel": 2, "rate": 301}}}}
	assert.Equal(t, "rebate.levels.1.rate", s.fault(s.boss.Patch(s.path+stop, set), "warned").Field)
}

func TestChangeOfWalletKindIsWarnedOf(t *testing.T) {
	s := newShop(t)
	kind := func() string {
		return testbed.Get[string](t, s.DB, `SELECT wallet_kind FROM merchant WHERE id = ?`, s.Merchant)
	}
	seamless := object{"walletKind": "seamless"}
	warning := s.fault(s.boss.Patch(s.path+stop, seamless), "warned")
	assert.Equal(t, "walletKind", warning.Field)
	assert.Regexp(t, "sessions, rounds and sports bets end under the transfer wallet.*both kinds at its present wallet URL", warning.Problem)
	assert.Equal(t, "transfer", kind())

	assert.Equal(t, []wire.Fault{warning}, warningsOf(s.boss.Patch(s.path, seamless)))
	assert.Equal(t, "seamless", kind())
	s.boss.Patch(s.path+stop, seamless).OK() // Only a change is warned of.
	assert.Contains(t, s.fault(s.boss.Patch(s.path+stop, object{"walletKind": "transfer"}), "warned").Problem, "under the seamless wallet")
	assert.Equal(t, "walletKind", s.fault(s.boss.Patch(s.path+stop, object{"walletKind": "both"}), "bad_request").Field)
}
