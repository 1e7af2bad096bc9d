package admin_test

import (
	"fmt"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func TestStaffSeeABoughtRoundAndWhatEachModeReturns(t *testing.T) {
	s := newShop(t)
	game := s.StatedShop()
	p := s.Admit(game, 1000)
	first := p.SpinIn("buy", 800)
	round := apitest.BodyAs[struct {
		protocol.BetMode
		Difference string          `json:"difference"`
		Steps      []protocol.Step `json:"steps"`
	}](s.boss.Get(fmt.Sprint("/rounds/", first.Round)))
	assert.Empty(t, round.Difference)
	assert.Equal(t, []protocol.BetMode{first.BetMode, first.BetMode}, []protocol.BetMode{round.BetMode, round.Steps[1].BetMode})
	assert.JSONEq(t, string(first.Extras), string(round.Steps[0].Extras))

	modesUnder := func(market object) string {
		s.boss.Patch(s.path, object{"market": market}).OK()
		return string(apitest.BodyAs[map[string]jsontext.Value](s.boss.Get(fmt.Sprint("/games/", game, "/settings/", s.Merchant)))["betModes"])
	}
	assert.JSONEq(t, `[
		{"name": "ante", "cost": 125, "betLevels": [], "lowest": 9750, "highest": 9900, "game": 9750},
		{"name": "buy", "cost": 800, "buys": "holdAndWin", "betLevels": [20, 100], "lowest": 9300, "highest": 9600, "game": 9600}]`,
		modesUnder(object{"noAnte": true, "maxBet": 1000}))
	assert.JSONEq(t, `[
		{"name": "ante", "cost": 125, "betLevels": [20, 100, 200, 500], "lowest": 9800, "highest": 9800, "game": 9800},
		{"name": "buy", "cost": 800, "buys": "holdAndWin", "betLevels": [], "lowest": 9500, "highest": 9500, "game": 9500}]`,
		modesUnder(object{"noAnte": false, "noFeatureBuy": true, "fixedRtp": true}))
}
