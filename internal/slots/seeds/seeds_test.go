package seeds_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/vault"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func open(t *testing.T, game testbed.Template) (*fixture.Fixture, *fixture.Player) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	f.BeProvablyFair()
	return f, f.Admit(f.Game(game), 100_000)
}

func refusalOf(p *fixture.Player, commitment fair.Hex) protocol.Reason {
	return fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: testbed.Name(), Bet: 100, Commitment: commitment}).Reason
}

func TestPlayerSeesEachCommitmentBeforeTheyChooseAndItsSeedOnlyAfter(t *testing.T) {
	f, p := open(t, testbed.Dice)
	start := p.Seeds()
	require.Nil(t, start.Active)
	assert.Equal(t, start, p.Seeds())
	assert.Equal(t, protocol.ReasonSeedChanged, refusalOf(p, start.Next.Commitment), "it has no client seed yet")

	first := p.ChooseSeed("one")
	assert.Equal(t, start.Next.Commitment, first.Active.Commitment)
	for counter := range int64(3) {
		step := p.Spin(100)
		assert.Equal(t, counter+1, step.Counter)
		assert.Equal(t, &step, fixture.Reply[protocol.Recovered](p, protocol.Recover{}).Round)
		p.Finish(step)
	}
	shown, err := json.Marshal(p.Seeds())
	require.NoError(t, err)
	assert.NotContains(t, string(shown), "serverSeed")
	sealed := testbed.Get[[]byte](t, f.DB, `SELECT sealed FROM fair_seed WHERE id = ?`, first.Active.ID)
	hidden, err := history.History{DB: f.DB}.FairRounds(t.Context(), p.Seeds().Active, 1, 10)
	require.NoError(t, err)
	assert.Empty(t, hidden)

	second := p.ChooseSeed("two")
	assert.Equal(t, first.Next.Commitment, second.Active.Commitment)
	require.Len(t, second.Past, 1)
	assert.False(t, bytes.Contains(sealed, second.Past[0].ServerSeed[:]))
	assert.EqualValues(t, 3, p.VerifySeed(first.Active.Commitment))
	assert.Equal(t, protocol.ReasonSeedChanged, refusalOf(p, first.Active.Commitment))
	assert.EqualValues(t, 1, p.Spin(100).Counter)
}

func TestChoiceTakesEffectOnceHoweverOftenItIsSent(t *testing.T) {
	f, p := open(t, testbed.Dice)
	next, player := p.Seeds().Next.Commitment, p.Stored()
	errs := make([]error, 8)
	testbed.Race(len(errs), func(i int) { _, errs[i] = f.Seeds().Choose(t.Context(), player, p.Game, next, fmt.Sprint(i%2)) })
	state := p.Seeds()
	assert.Empty(t, state.Past)
	for i, err := range errs {
		if fmt.Sprint(i%2) == state.Active.ClientSeed {
			assert.NoError(t, err)
		} else {
			assert.ErrorIs(t, err, seeds.ErrNotNext)
		}
	}
}

func TestSeedIsNotRevealedWhileItsRoundIsOpen(t *testing.T) {
	f, p := open(t, testbed.Saga)
	p.ChooseSeed("one")
	step := p.Spin(100)
	p.CashOut()
	_, err := p.TryChooseSeed("two")
	require.ErrorIs(t, err, seeds.ErrRoundOpen)
	_, err = f.Seeds().Reveal(t.Context(), p.ID, p.Commitment, nil)
	require.ErrorIs(t, err, seeds.ErrRoundOpen)
	_, err = f.Seeds().Reveal(t.Context(), p.ID, p.Seeds().Next.Commitment, nil)
	require.ErrorContains(t, err, "your next seed")

	_, err = f.Dealer.SettleRound(t.Context(), p.AgePastTimeout(step.Round))
	require.NoError(t, err)
	assert.EqualValues(t, 1, p.VerifySeed(p.Commitment))
}

func TestSpinsThatRaceARevealAreEitherInTheRecordOrRefused(t *testing.T) {
	f, p := open(t, testbed.Blank)
	p.AutoSettle = true
	for range 10 {
		p.ChooseSeed("race")
		replies := make([]protocol.Payload, 6)
		testbed.Race(len(replies), func(i int) {
			var err error
			if i == len(replies)/2 {
				_, err = f.Seeds().Reveal(t.Context(), p.ID, p.Commitment, nil)
			} else {
				replies[i], err = p.Send(protocol.Spin{ReqID: testbed.Name(), Bet: 100, Commitment: p.Commitment})
			}
			assert.NoError(t, err)
		})
		var played int64
		for _, reply := range replies {
			if refusal, refused := reply.(protocol.Refusal); refused {
				assert.Equal(t, protocol.ReasonSeedChanged, refusal.Reason)
			} else if reply != nil {
				played++
			}
		}
		assert.Equal(t, played, p.VerifySeed(p.Commitment))
	}
}

func TestOnlyARoundTakesACounter(t *testing.T) {
	f, p := open(t, testbed.Shop)
	p.ChooseSeed("one")
	spin := protocol.Spin{ReqID: "a", Bet: 800, Mode: "buy", Commitment: p.Commitment}
	bought := fixture.Reply[protocol.Step](p, spin)
	assert.Equal(t, bought, fixture.Reply[protocol.Step](p, spin))
	assert.Equal(t, protocol.ReasonRoundOpen, refusalOf(p, p.Commitment))
	p.Finish(bought)
	assert.Equal(t, protocol.ReasonSettled, fixture.Reply[protocol.Refusal](p, spin).Reason)
	f.EditTerms(func(t *catalog.Terms) { t.Market.DailyLossLimit = 1 })
	assert.Equal(t, protocol.ReasonLimitReached, fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "b", Bet: 1600, Mode: "buy", Commitment: p.Commitment}).Reason)
	f.EditTerms(func(t *catalog.Terms) { t.Market.DailyLossLimit = 0 })
	earlier := *p
	p.Connect()
	_, err := earlier.Send(protocol.Spin{ReqID: "c", Bet: 100, Commitment: p.Commitment})
	require.ErrorIs(t, err, protocol.ErrForbidden)

	free := p.SpinFree(p.GrantFreeRounds(1, 100))
	p.Finish(free)
	assert.Equal(t, []int64{1, 2}, []int64{bought.Counter, free.Counter})
	assert.EqualValues(t, 2, p.VerifySeed(p.Commitment))
}

func TestSeamlessBetThatBuysNoRoundTakesNoCounter(t *testing.T) {
	t.Parallel()
	f := fixture.NewSeamless(t, testbed.SharedDB(t))
	f.BeProvablyFair()
	p := f.Admit(f.Game(testbed.Lucky), 1000)
	assert.Equal(t, protocol.ReasonSeedChanged, refusalOf(p, fair.Hex{}))
	assert.NotContains(t, f.Wallet.Calls(), merchant.Bet)

	first := p.ChooseSeed("one").Active.Commitment
	f.Wallet.Fail(merchant.Bet, fixture.LoseReply)
	assert.Equal(t, protocol.ReasonWalletUnavailable, refusalOf(p, first))
	f.Wallet.Fail(merchant.Bet, fixture.NoFault)
	step := p.Spin(100)
	assert.EqualValues(t, 1, step.Counter)
	p.Finish(step)
	p.AttemptAll()

	// The seed is revealed while the merchant books the bet, so its player could know the round.
	before := p.AtMerchant()
	f.Wallet.OnCall(func() {
		_, err := f.Seeds().Reveal(t.Context(), p.ID, first, nil)
		assert.NoError(t, err)
	})
	assert.Equal(t, protocol.ReasonSeedChanged, refusalOf(p, first))
	f.Wallet.OnCall(func() {})
	p.AttemptAll()
	assert.Equal(t, before, p.AtMerchant())
	assert.EqualValues(t, 1, p.VerifySeed(first))
}

func TestSpinMustNameItsOwnPlayersSeedInItsOwnGame(t *testing.T) {
	f, p := open(t, testbed.Dice)
	other := f.Admit(p.Game, 1000)
	other.ChooseSeed("theirs")
	p.ChooseSeed("mine")
	assert.Equal(t, protocol.ReasonSeedChanged, refusalOf(p, fair.Hex{}))
	assert.Equal(t, protocol.ReasonSeedChanged, refusalOf(p, other.Commitment))
	_, err := f.Seeds().Reveal(t.Context(), p.ID, other.Commitment, nil)
	require.ErrorIs(t, err, seeds.ErrNoSeed)

	p.Game = f.Game(testbed.Dice)
	p.Connect()
	assert.Equal(t, protocol.ReasonSeedChanged, refusalOf(p, p.Commitment))
}

func TestNobodyPlaysOrdinaryRoundsInTheBeliefThatTheyAreProvable(t *testing.T) {
	f, p := open(t, testbed.Saga)
	committed := p.ChooseSeed("one").Active.Commitment
	step := p.Spin(100)
	f.EditTerms(func(t *catalog.Terms) { t.Market.ProvablyFair = false })
	p.Finish(step)
	assert.Equal(t, protocol.ReasonSeedChanged, refusalOf(p, committed))
	off := p.Seeds()
	assert.False(t, off.On)
	assert.Nil(t, off.Next)
	_, err := f.Seeds().Choose(t.Context(), p.Stored(), p.Game, fair.Hex{}, "two")
	require.ErrorIs(t, err, seeds.ErrOff)

	p.Commitment = fair.Hex{}
	ordinary := p.Spin(100)
	assert.Zero(t, ordinary.Counter)
	f.BeProvablyFair()
	p.ChooseSeed("two") // The open round is of no seed.
	p.Finish(ordinary)
	assert.EqualValues(t, 1, p.VerifySeed(committed))
}

func TestItNeedsAFixedRTPAndLeavesDemosOut(t *testing.T) {
	f, p := open(t, testbed.Dice)
	assert.ErrorContains(t, f.Catalog.EditMerchant(t.Context(), testbed.Author, f.Merchant, func(t *catalog.Terms) error {
		t.Market.FixedRTP = false
		return nil
	}), "need a fixed RTP")
	settings, err := f.Catalog.FreshSettings(t.Context(), f.Merchant, "", p.Game)
	require.NoError(t, err)
	assert.False(t, settings.ForDemo().Market.ProvablyFair)
	assert.True(t, settings.Market.ProvablyFair)
}

func TestSeedIsSpentByWhateverWouldBreakItsPromise(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	f.BeProvablyFair()
	id := ids.Game("styled")
	addMath := func(version int) {
		files := testbed.Dice.Files(t, id)
		files.Strips = fmt.Appendf(nil, `{"version": %d, "paytableVersion": 1, "tables": {
			"calm.mid": {"reels": [["A", "x"], ["wild"], ["wild"]]}, "hot.mid": {"reels": [["B", "x", "x"], ["wild"], ["wild"]]}}}`, version)
		_, err := f.Catalog.AddGame(t.Context(), testbed.Author, files, catalog.GameOptions{})
		require.NoError(t, err)
		f.Dealer.Catalog = testbed.Catalog(f.DB)
	}
	addMath(1)
	p := f.Admit(id, 100_000)
	for name, spend := range map[string]func(){
		"new math":      func() { addMath(2) },
		"another style": func() { f.Configure(id, func(c *catalog.Config) { c.Style = "hot" }) },
		"retirement": func() {
			count, err := f.Seeds().Retire(t.Context(), testbed.Author)
			require.NoError(t, err)
			assert.Equal(t, 2, count)
		},
	} {
		before := p.ChooseSeed(name)
		p.Finish(p.Spin(100))
		spend()
		assert.Equal(t, protocol.ReasonSeedChanged, refusalOf(p, p.Commitment), name)
		_, err := f.Seeds().Choose(t.Context(), p.Stored(), id, before.Next.Commitment, "late")
		require.ErrorIs(t, err, seeds.ErrNotNext, name)
		after := p.Seeds()
		assert.True(t, after.Active.Spent, name)
		assert.NotEqual(t, before.Next.Commitment, after.Next.Commitment, name)
		assert.EqualValues(t, 1, p.VerifySeed(p.Commitment), name)
	}
	f.RequireCleanAudit()

	seed := p.ChooseSeed("long").Active
	testbed.Exec(t, f.DB, `INSERT INTO fair_round (seed_id, counter, round_id) VALUES (?, ?, 0)`, seed.ID, fair.MaxRounds-1)
	last := p.Spin(100)
	p.Finish(last)
	assert.EqualValues(t, fair.MaxRounds, last.Counter)
	assert.Equal(t, protocol.ReasonSeedChanged, refusalOf(p, p.Commitment))
	assert.True(t, p.Seeds().Active.Spent)
}

func TestSeedsOutliveTheKeyThatSealedThem(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	f.BeProvablyFair()
	p := f.Admit(f.Game(testbed.Dice), 1000)
	p.ChooseSeed("one")
	under := func(keys ...string) seeds.Seeds { return seeds.Seeds{DB: f.DB, Catalog: catalog.New(f.DB, keys...)} }
	_, err := under("new").Reveal(t.Context(), p.ID, p.Commitment, nil)
	require.ErrorIs(t, err, vault.ErrWrongKey)

	count, err := under("new", testbed.SecretsKey).Reseal(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 2, count)
	seed, err := under("new").Reveal(t.Context(), p.ID, p.Commitment, nil)
	require.NoError(t, err)
	assert.Equal(t, p.Commitment, fair.Commit(*seed.ServerSeed, seed.Math))
}

func TestRetiredSeedWhoseKeyIsLostLetsItsPlayerGoOn(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	f.BeProvablyFair()
	p := f.Admit(f.Game(testbed.Dice), 1000)
	first := p.ChooseSeed("one").Active.Commitment
	p.Finish(p.Spin(100))
	_, err := seeds.Seeds{DB: f.DB, Catalog: catalog.New(f.DB, "mislaid", testbed.SecretsKey)}.Reseal(t.Context())
	require.NoError(t, err)
	_, err = p.TryChooseSeed("two")
	require.ErrorIs(t, err, vault.ErrWrongKey)

	_, err = f.Seeds().Retire(t.Context(), testbed.Author)
	require.NoError(t, err)
	p.ChooseSeed("two")
	assert.EqualValues(t, 1, p.Spin(100).Counter)
	_, err = f.Seeds().Reseal(t.Context())
	require.NoError(t, err)
	f.RequireCleanAudit()

	_, err = seeds.Seeds{DB: f.DB, Catalog: catalog.New(f.DB, testbed.SecretsKey, "mislaid")}.Reseal(t.Context())
	require.NoError(t, err)
	assert.EqualValues(t, 1, p.VerifySeed(first))
}

func TestSpinReadsNoMoreRowsAsItsSeedGetsOlder(t *testing.T) {
	f, p := open(t, testbed.Dice)
	seed := p.ChooseSeed("one").Active
	testbed.Exec(t, f.DB, `
		INSERT INTO fair_round (seed_id, counter, round_id) WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900) SELECT ?, i, 0 FROM n`, seed.ID)
	var reads []int
	count := db.NewRead(db.Value[int], func(n *int) error { reads = append(reads, *n); return nil },
		`SELECT SUM(variable_value) FROM performance_schema.session_status WHERE variable_name IN ('Handler_read_next', 'Handler_read_prev')`)
	var found *seeds.Active
	require.NoError(t, db.Together(t.Context(), f.DB, count, seeds.ReadActive([]fair.Hex{seed.Commitment}, func(_ ids.Player, a *seeds.Active) { found = a }), count))
	place, _, err := found.NextRound(f.Catalog.Vault())
	require.NoError(t, err)
	assert.EqualValues(t, 901, place.Counter)
	assert.Less(t, reads[1]-reads[0], 10)
}

func TestSeedsChangeOnlySoOften(t *testing.T) {
	f, p := open(t, testbed.Dice)
	for range 2 {
		testbed.Exec(t, f.DB, `
			INSERT INTO fair_seed (uid, game_id, status, commitment, math_id, table_id, server_seed, client_seed, rounds, created_at, chosen_at)
			WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
			SELECT ?, id, 'revealed', RANDOM_BYTES(32), math_id, 'calm.mid', RANDOM_BYTES(32), 'a', 0, NOW(), NOW() FROM n, game WHERE id = ?`,
			seeds.ChangesPerHour/2, p.ID, p.Game)
	}
	_, err := p.TryChooseSeed("more")
	require.ErrorIs(t, err, seeds.ErrTooOften)
	testbed.Exec(t, f.DB, `UPDATE fair_seed SET chosen_at = chosen_at - INTERVAL 61 MINUTE WHERE uid = ? ORDER BY id LIMIT 1`, p.ID)
	assert.Len(t, p.ChooseSeed("more").Past, 20)
}

func TestLongAndLargeRoundsAreStoredAndCheckedInSeveralRecords(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	f.BeProvablyFair()
	long := testbed.Dice.Files(t, "long")
	long.Paytable = bytes.Replace(long.Paytable, []byte(`"x"],`), []byte(`"x", "scatter"], "feature": {"freeSpin": {"scatter": 1, "spins": 600, "maxSpins": 600}},`), 1)
	long.Strips = bytes.Replace(long.Strips, []byte(`["wild"]]`), []byte(`["scatter"]]`), 1)
	for _, files := range []catalog.Files{long, testbed.Flood("flood", 50)} {
		added, err := f.Catalog.AddGame(t.Context(), testbed.Author, files, catalog.GameOptions{Mode: catalog.Fixed})
		require.NoError(t, err)
		p := f.Launch(added.ID, 100_000)
		p.ChooseSeed("one")
		for range 3 {
			p.Connect()
			round := p.AgePastTimeout(p.Spin(100).Round)
			p.CashOut()
			paying, err := f.Dealer.SettleRound(t.Context(), round)
			require.NoError(t, err)
			if paying != nil {
				f.Attempt(*f.Drain(*paying))
			}
		}
		assert.EqualValues(t, 3, p.VerifySeed(p.Commitment))
	}
	f.RequireCleanAudit()
}
