package catalog_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func statedGame(t *testing.T, c *catalog.Catalog, rtps ...money.Rate) catalog.Settings {
	added, err := c.AddGame(t.Context(), testbed.Author, testbed.Stating(testbed.Blank.Files(t, ids.Game(testbed.Name())), rtps...), catalog.GameOptions{})
	require.NoError(t, err)
	return added
}

func TestSettingsThatCannotBePlayedAreRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	c := testbed.Catalog(testbed.SharedDB(t))
	game := statedGame(t, c, 9402, 9600, 9800)
	for set, cause := range map[string]string{
		`{"target": 9400}`:       "94.00% is below the 94.02% of the lowest table",
		`{"target": 9655}`:       "steps of 0.1%",
		`{"target": 10010}`:      "at most 100%",
		`{"style": "hot"}`:       `no style "hot"`,
		`{"betLevels": []}`:      "1 to 50 bet levels",
		`{"betLevels": [20, 0]}`: "bet level 0",
		`{"thresholdBets": -1}`:  "thresholdBets must be 0 to",
		`{"referenceBet": 0}`:    "referenceBet must be 1 to",
		`{"rtp": 9600}`:          `no field "rtp"`,
	} {
		err := c.Configure(t.Context(), testbed.Author, 0, game.ID, func(config *catalog.Config) error { return wire.Patch([]byte(set), config) })
		assert.ErrorContains(t, err, cause)
	}
	stored, err := c.FreshSettings(t.Context(), 0, "", game.ID)
	require.NoError(t, err)
	assert.Equal(t, game.Config, stored.Config)
}

func TestTargetThatNobodyChoseIsWithinReach(t *testing.T) {
	t.Parallel()
	c := testbed.Catalog(testbed.SharedDB(t))
	assert.EqualValues(t, 9700, statedGame(t, c, 9400, 9600, 9800).Target)
	assert.EqualValues(t, 9390, statedGame(t, c, 9000, 9200, 9395).Target)
	assert.EqualValues(t, 9760, statedGame(t, c, 9751, 9800, 9900).Target)
	assert.Equal(t, catalog.Fixed, statedGame(t, c, 9611, 9611, 9611).Mode)
}

func TestRebateIsTheLevelsAndTheLeftoverUpToTheCap(t *testing.T) {
	s := catalog.Settings{
		Reach:  catalog.Reach{Lowest: 9400, Highest: 9800},
		Rebate: catalog.Rebate{Levels: []catalog.RebateLevel{{VIPLevel: 2, Rate: 50}, {VIPLevel: 5, Rate: 120}}, Cap: 200},
	}
	for _, c := range []struct {
		mode         catalog.Mode
		target       money.Rate
		level        int
		aim, rebated money.Rate
	}{
		{catalog.Water, 9700, 1, 9700, 0},
		{catalog.Water, 9700, 2, 9700, 50},
		{catalog.Water, 9700, 4, 9700, 50},
		{catalog.Water, 9800, 9, 9800, 120},
		{catalog.Water, 9900, 0, 9800, 100},
		{catalog.Water, 9900, 2, 9800, 150},
		{catalog.Water, 9900, 5, 9800, 200},
		{catalog.Fixed, 9900, 2, 9900, 50},
	} {
		s.Mode, s.Target = c.mode, c.target
		assert.Equal(t, []money.Rate{c.aim, c.rebated}, []money.Rate{s.Aim(), s.RebateRate(c.level)}, "%+v", c)
	}
}

func TestNewMathCannotStrandAJackpot(t *testing.T) {
	t.Parallel()
	c, id := testbed.Catalog(testbed.SharedDB(t)), ids.Game(testbed.Name())
	_, err := c.AddGame(t.Context(), testbed.Author, testbed.Lucky.Files(t, id), catalog.GameOptions{})
	require.NoError(t, err)
	_, err = c.AddGame(t.Context(), testbed.Author, testbed.Blank.Files(t, id), catalog.GameOptions{})
	assert.ErrorContains(t, err, "nobody could win")
}
