package catalog_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

type bets = []money.Amount

// edit replaces text in both files.
func edit(files catalog.Files, oldNew ...string) catalog.Files {
	r := strings.NewReplacer(oldNew...)
	return catalog.Files{Paytable: []byte(r.Replace(string(files.Paytable))), Strips: []byte(r.Replace(string(files.Strips)))}
}

// newGame returns math whose wins are whole at any bet, and its next version, which needs a multiple of 4.
func newGame(t *testing.T) (id ids.Game, first, second catalog.Files) {
	id = ids.Game(testbed.Name())
	first = testbed.Lucky.Files(t, id)
	return id, first, edit(first, `ersion": 1`, `ersion": 2`, `"3": 100`, `"3": 125`)
}

func add(t *testing.T, c *catalog.Catalog, files catalog.Files, options catalog.GameOptions) catalog.Settings {
	t.Helper()
	added, err := c.AddGame(t.Context(), testbed.Author, files, options)
	require.NoError(t, err)
	return added
}

func giveOwnBets(t *testing.T, database *db.DB, game ids.Game, owner ids.Merchant, levels string) {
	testbed.Exec(t, database, `
		INSERT INTO game_config (game_id, merchant_id, bet_levels, style, rtp_mode, target_rtp, threshold_bets, reference_bet)
		VALUES (?, ?, ?, 'calm', 'fixed', 9500, 500, 100)`, game, owner, levels)
}

func TestNewGameGetsTheDefaultsOnceHoweverManyAddIt(t *testing.T) {
	database, c := open(t)
	id, files, _ := newGame(t)
	testbed.Race(4, func(int) {
		_, err := c.AddGame(t.Context(), testbed.Author, files, catalog.GameOptions{})
		assert.NoError(t, err)
	})
	owner := addMerchant(t, c).ID
	settings, err := c.Settings(t.Context(), owner, "", id)
	require.NoError(t, err)
	assert.Equal(t, catalog.Config{
		BetLevels: bets{20, 100, 200, 500, 1000}, Style: "calm", Mode: catalog.Water, Target: 9700, ThresholdBets: 500, ReferenceBet: 100,
	}, settings.Config)
	assert.Equal(t, 100_000_0000, testbed.Get[int](t, database, `SELECT SUM(amount) FROM jackpot_pool WHERE game_id = ? AND currency = 'USD' AND owner = 0`, id))

	for _, other := range []ids.Game{id + " ", ids.Game(strings.ToUpper(string(id)))} {
		_, err = c.Settings(t.Context(), owner, "", other)
		assert.ErrorIs(t, err, catalog.ErrNotFound)
	}
}

func TestMathVersionKeepsItsMeaningForEver(t *testing.T) {
	_, c := open(t)
	_, first, second := newGame(t)
	old := add(t, c, first, catalog.GameOptions{BetLevels: bets{8, 4, 8}, Mode: catalog.Fixed})
	assert.Equal(t, old.MathID, add(t, c, edit(first, "\n", " // Reworded.\r\n"), catalog.GameOptions{}).MathID)

	current := add(t, c, second, catalog.GameOptions{})
	assert.NotEqual(t, old.MathID, current.MathID)
	assert.Equal(t, bets{4, 8}, current.BetLevels, "the settings stay")
	assert.Equal(t, catalog.Fixed, current.Mode)

	_, err := c.AddGame(t.Context(), testbed.Author, edit(first, `"3": 100`, `"3": 200`), catalog.GameOptions{})
	assert.ErrorContains(t, err, "paytable.json: version 1 is stored with other content")
	_, err = c.AddGame(t.Context(), testbed.Author, edit(first, `["A"]]`, `["B"]]`), catalog.GameOptions{})
	assert.ErrorContains(t, err, "strips.json: version 1 is stored with other content")

	math, err := c.Math(t.Context(), old.MathID)
	require.NoError(t, err)
	assert.EqualValues(t, 1, math.BetStep())
}

func TestUnplayableSettingsAreRefusedAndStoreNothing(t *testing.T) {
	database, c := open(t)
	id, _, files := newGame(t)
	for cause, options := range map[string]catalog.GameOptions{
		"fractional win":     {BetLevels: bets{4, 10}},
		"0 is not positive":  {BetLevels: bets{0, 4}},
		"-4 is not positive": {BetLevels: bets{-4}},
		"above the limit":    {BetLevels: bets{money.Amount(engine.MaxBet + 4)}},
		"1 to 50 bet levels": {BetLevels: bets{}},
		`no style "hot"`:     {Style: "hot"},
		"RTP mode":           {Mode: "adaptive"},
		"target RTP":         {Target: 10_001},
		"jackpot seed":       {JackpotSeed: new(jackpot.MaxSeed + 1)},
		"not -1":             {JackpotSeed: new(money.Amount(-1))},
		"name must have":     {Name: strings.Repeat("x", 65)},
	} {
		_, err := c.AddGame(t.Context(), testbed.Author, files, options)
		assert.ErrorContains(t, err, cause)
	}
	assert.Zero(t, testbed.Get[int](t, database, `SELECT COUNT(*) FROM math_version WHERE game_id = ?`, id))
}

func TestNewMathMustFitEveryMerchantsBets(t *testing.T) {
	database, c := open(t)
	id, first, second := newGame(t)
	old := add(t, c, first, catalog.GameOptions{})
	giveOwnBets(t, database, id, 7, "[10]")
	_, err := c.AddGame(t.Context(), testbed.Author, second, catalog.GameOptions{})
	assert.ErrorContains(t, err, "merchant 7: bet level 10")
	assert.Equal(t, old.MathID, testbed.Get[ids.Math](t, database, `SELECT math_id FROM game WHERE id = ?`, id))
}

func TestMerchantsOwnSettingsReachOnlyItsPlayers(t *testing.T) {
	database, c := open(t)
	id, files, _ := newGame(t)
	add(t, c, files, catalog.GameOptions{})
	ctx := t.Context()
	owner := func(t require.TestingT, merchant ids.Merchant) ids.Merchant {
		settings, err := c.Settings(ctx, merchant, "", id)
		require.NoError(t, err)
		return settings.Owner
	}
	own, other := addMerchant(t, c).ID, addMerchant(t, c).ID
	require.Zero(t, owner(t, own))
	giveOwnBets(t, database, id, own, "[10]")
	require.EventuallyWithT(t, func(t *assert.CollectT) { assert.Equal(t, own, owner(t, own)) }, 10*catalog.SettingsLag, 50*time.Millisecond)
	assert.Zero(t, owner(t, other))
}
