package erasure_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/reconcile"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/erasure"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// noon is in the past, since a testbed.Match starts an hour from the real time.
var noon = time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC)

// scene is a fixture whose clock stands at noon.
type scene struct {
	*fixture.Fixture
	t   *testing.T
	dsn string
}

func newScene(t *testing.T) *scene {
	t.Parallel()
	dsn := testbed.DSN(t)
	s := &scene{fixture.New(t, testbed.Open(t, dsn)), t, dsn}
	s.At(dsn, noon)
	return s
}

func encode[T any](t *testing.T, value T) string {
	text, err := json.Marshal(value, json.Deterministic(true))
	require.NoError(t, err)
	return string(text)
}

func (s *scene) must(r office.Request, err error) office.Request {
	s.t.Helper()
	require.NoError(s.t, err)
	return r
}

func (s *scene) addTournament(plan tournament.Plan) tournament.ID {
	plan.EndsAt, plan.Prizes = noon.Add(time.Hour), []tournament.Band{{Places: 2, Amount: 50}}
	return s.AddTournament(plan)
}

func (s *scene) finishBoards() {
	s.Follow()
	day := testbed.Get[board.DayID](s.t, s.DB, `SELECT id FROM board_day`)
	require.Equal(s.t, promo.Done, fixture.Stage(s.Fixture, s.Boards().Close, day))
	require.Equal(s.t, promo.Done, fixture.Stage(s.Fixture, s.Boards().Verify, day))
	require.NoError(s.t, s.Boards().Freeze(s.t.Context(), day))
}

// payAndCashOut sends some players who are away all that they are owed.
func (s *scene) payAndCashOut(players ...*fixture.Player) {
	for busy := true; busy; {
		_, err := s.Cashier.PayWaiting(s.t.Context())
		require.NoError(s.t, err)
		busy = false
		for _, p := range players {
			if testbed.Get[bool](s.t, s.DB, `SELECT COUNT(*) FROM session WHERE open_uid = ?`, p.ID) {
				p.CashOut()
				busy = true
			}
		}
	}
}

// requireBlocked checks what staff are shown, that the erasure is refused for the same causes, and that it changes nothing.
func (s *scene) requireBlocked(p *fixture.Player, causes ...string) {
	s.t.Helper()
	standing, err := s.Eraser().Look(s.t.Context(), p.ID)
	require.NoError(s.t, err)
	_, refused := s.Eraser().Erase(s.t.Context(), testbed.Author, p.ID)
	var found []string
	for _, o := range standing.Obstacles {
		found = append(found, o.Cause)
		require.ErrorContains(s.t, refused, fmt.Sprintf("%s (%s)", o.Cause, o.Message))
	}
	require.ElementsMatch(s.t, causes, found)
	require.Equal(s.t, p.Record().MerchantUID, p.Stored().MerchantUID)
}

func (s *scene) freeze(id ids.Player, change func(*catalog.Freeze)) error {
	_, err := s.Catalog.ChangeFreeze(s.t.Context(), testbed.Author, id, change)
	return err
}

func (s *scene) launchAgain(c *catalog.Catalog, p *fixture.Player) catalog.Player {
	s.t.Helper()
	saved, err := c.SavePlayer(s.t.Context(), s.Merchant, p.Record().MerchantUID, catalog.Profile{Nickname: new("Back again")})
	require.NoError(s.t, err)
	return saved
}

func TestErasureWaitsForEachThingOfTheCoreThatIsOwedOrUnfinished(t *testing.T) {
	s := newScene(t)
	ctx := t.Context()
	s.EditTerms(func(terms *catalog.Terms) {
		terms.Rebate.Levels, terms.Market.DailyLossLimit = []catalog.RebateLevel{{Rate: 150}}, 5000
	})
	p := s.Admit(s.Game(testbed.Saga), 1000)
	round := p.Spin(100)
	s.requireBlocked(p, "open_session", "balance", "open_round", "rebate", "loss_limit")
	p.Finish(round)
	drained, err := s.Cashier.Drain(ctx, p.Close())
	require.NoError(t, err)
	s.must(s.Office().Adjust(ctx, testbed.Author, "small", office.Adjustment{Player: p.ID, Subject: "gift", Amount: 5}))
	s.requireBlocked(p, "open_session", "unfinished_transfer", "payment")
	s.Attempt(*drained.Transfer)
	s.payAndCashOut(p)
	s.requireBlocked(p, "unfinished_transfer")

	s.must(s.Office().Resolve(ctx, testbed.Author, "rebate", office.Resolution{
		Transfer: drained.Rebate.ID, Booking: cashier.Booking{Outcome: merchant.Done, Amount: &drained.Rebate.Amount},
	}))
	s.requireBlocked(p, "unconfirmed_transfer")
	s.At(s.dsn, noon.Add(time.Hour))
	require.NoError(t, s.Cashier.ConfirmResolved(ctx))
	s.requireBlocked(p, "dispute")

	grant := p.GrantFreeRounds(1, 100)
	large := s.must(s.Office().Adjust(ctx, testbed.Author, "large", office.Adjustment{Player: p.ID, Subject: "gift", Amount: 5000}))
	require.NoError(t, s.Cashier.SettleDispute(ctx, testbed.Author, *drained.Rebate))
	_, err = walletcall.SetHold(ctx, s.DB, true, testbed.Author)
	require.NoError(t, err)
	s.requireBlocked(p, "free_rounds", "waiting_request", "transfers_held")
	_, err = walletcall.SetHold(ctx, s.DB, false, testbed.Author)
	require.NoError(t, err)
	s.must(s.Office().Reject(ctx, testbed.Author, large.ID))
	_, err = s.Office().CancelFreeRounds(ctx, testbed.Author, grant.ID)
	require.NoError(t, err)
	p.Erase()
	s.RequireCleanAudit()
}

func TestErasureWaitsForEachFeature(t *testing.T) {
	s := newScene(t)
	ctx := t.Context()
	p := s.Admit(s.Game(testbed.Blank), 1000)
	bystander := s.Launch(p.Game, 0)
	cup := s.addTournament(tournament.Plan{Scoring: tournament.BestMultiple, Games: []ids.Game{p.Game}, LeastBet: 100})
	s.OfferBoards(p.Game)
	p.Attempt(board.Easy, 1)
	p.Finish(p.Spin(100))
	campaign := s.AddCampaign(fmt.Sprintf(`"blacklist": {"players": [%q], "award": "coin"}`, p.Record().MerchantUID))
	award := p.Draw(campaign)
	match := s.OpenMatch()
	p.Game = bet.Game
	p.Connect()
	id := p.Bet(100, match.On(testbed.Home))
	p.CashOut()
	s.requireBlocked(p, "tournament", "boards", "award", "campaign_list", "open_bet")
	bystander.Erase()

	match.Settle(match.Result(testbed.Home))
	s.payAndCashOut(p)
	match.Settle(match.Result(testbed.Away))
	s.At(s.dsn, noon.Add(48*time.Hour))
	s.Settle(cup)
	s.finishBoards()
	s.payAndCashOut(p)
	fixture.Stage(s.Fixture, s.Campaigns().Deliver, award.ID)
	require.NoError(t, s.Campaigns().SetStatus(ctx, testbed.Author, campaign, luckydraw.Ended))
	s.payAndCashOut(p)
	s.requireBlocked(p, "debt")

	testbed.Exec(t, s.DB, `UPDATE draw_order SET due_at = NOW(6)`)
	s.requireBlocked(p, "debt", "draw")
	testbed.Exec(t, s.DB, `UPDATE draw_order SET due_at = NULL`)
	ref, err := s.Bets().Ref(ctx, id)
	require.NoError(t, err)
	s.must(s.Office().Ask(ctx, testbed.Author, "collected", &bet.Clearing{Ref: ref, Kind: bet.Collect, Amount: s.Dossier(id).Debt}))
	p.Erase()
	s.RequireCleanAudit()
}

func TestARefusalNamesThePromotionsInTheWay(t *testing.T) {
	s := newScene(t)
	first, second, unplayed := s.Game(testbed.Blank), s.Game(testbed.Blank), s.Game(testbed.Blank)
	cup := s.addTournament(tournament.Plan{Scoring: tournament.BestMultiple, Games: []ids.Game{first, second}, LeastBet: 100})
	s.addTournament(tournament.Plan{Scoring: tournament.BestMultiple, Games: []ids.Game{unplayed}, LeastBet: 100})
	p := s.Admit(first, 1000)
	p.Finish(p.Spin(100))
	p.Game = second
	p.Connect()
	p.Finish(p.Spin(100))
	p.CashOut()
	listed := fmt.Sprintf(`"whitelist": {"players": [%q], "award": "coin"}`, p.Record().MerchantUID)
	campaign := s.AddCampaign(listed + `, "name": "新年 wheel"`)
	s.AddCampaign(`"name": "Without them"`)
	large := `, "name": "Hats", "awards": [{"code": "coin", "name": "Hat", "kind": "goods", "amount": 1, "cost": 5000, "weight": 1}]`
	draft := s.must(s.Office().Ask(t.Context(), testbed.Author, "draft", &luckydraw.Draft{Merchant: s.Merchant, Plan: s.Plan(listed + large)}))

	_, err := s.Eraser().Erase(t.Context(), testbed.Author, p.ID)
	require.ErrorContains(t, err, fmt.Sprintf(`: tournament %d "Cup")`, cup))
	require.ErrorContains(t, err, fmt.Sprintf(`: request %d "Hats", lucky draw %d "新年 wheel")`, draft.ID, campaign))
}

func TestErasureAndAConnectNeverBothSucceed(t *testing.T) {
	s := newScene(t)
	game := s.Game(testbed.Blank)
	for range 20 {
		p := s.Launch(game, 1000)
		var verdict cashier.Verdict
		var refused error
		testbed.Race(2, func(i int) {
			if i == 0 {
				verdict = p.Connect()
			} else {
				_, refused = s.Eraser().Erase(t.Context(), testbed.Author, p.ID)
			}
		})
		if refused != nil {
			require.ErrorContains(t, refused, "open_session")
			require.Equal(t, cashier.Admitted, verdict)
		} else {
			require.Empty(t, p.Sessions())
			require.EqualValues(t, 1000, p.AtMerchant())
		}
	}
}

func TestErasedPlayerIsGivenNothingAndErasedOnlyOnce(t *testing.T) {
	s := newScene(t)
	ctx := t.Context()
	s.BeProvablyFair()
	p := s.Launch(s.Game(testbed.Blank), 1000)
	before, campaign := p.Stored(), s.AddCampaign("")
	aliases := make([]string, 4)
	testbed.Race(len(aliases), func(i int) { aliases[i] = p.Erase().Alias })
	assert.Equal(t, []string{aliases[0], aliases[0], aliases[0], aliases[0]}, aliases)
	assert.Equal(t, 1, testbed.Get[int](t, s.DB, `SELECT COUNT(*) FROM audit_log WHERE action = 'player.erased'`))

	// Each is a call that had found the player just before.
	assert.Equal(t, cashier.Retry, p.Connect())
	_, err := s.Office().Adjust(ctx, testbed.Author, "gift", office.Adjustment{Player: p.ID, Subject: "gift", Amount: 5})
	assert.ErrorIs(t, err, catalog.ErrErased)
	_, err = s.Office().GrantFreeRounds(ctx, testbed.Author, "free", p.ID, freeround.Offer{Games: []ids.Game{p.Game}, Rounds: 1, Bet: 100}, 1)
	assert.ErrorIs(t, err, catalog.ErrErased)
	_, err = s.Seeds().Show(ctx, before, p.Game)
	assert.ErrorIs(t, err, catalog.ErrErased)
	_, err = s.Campaigns().Draw(ctx, campaign, before, "draw")
	assert.ErrorIs(t, err, promo.ErrFrozen)
	_, err = s.Catalog.SavePlayer(ctx, s.Merchant, aliases[0], catalog.Profile{})
	assert.ErrorContains(t, err, "alias")
}

func TestExclusionOutlivesTheErasureAndAChangeOfKey(t *testing.T) {
	s := newScene(t)
	ctx := t.Context()
	p := s.Launch(s.Game(testbed.Blank), 0)
	name := p.Record().MerchantUID
	require.NoError(t, s.freeze(p.ID, func(f *catalog.Freeze) { f.ByMerchant, f.ByStaff = true, true }))
	require.True(t, p.Erase().Frozen)
	_, err := s.Eraser().Redact(ctx)
	require.NoError(t, err)
	s.At(s.dsn, noon.AddDate(5, 0, 0))
	require.NoError(t, s.Eraser().GoOn(ctx))

	newKey := testbed.Name() + testbed.Name()
	rotated := catalog.New(s.DB, newKey)
	_, err = rotated.SavePlayer(ctx, s.Merchant, name, catalog.Profile{})
	require.ErrorContains(t, err, "SLOTD_SECRETS_KEY", "without the key nobody slips in")
	_, err = catalog.New(s.DB, newKey, testbed.SecretsKey).Reseal(ctx)
	require.NoError(t, err)

	for _, lift := range []func(*catalog.Freeze){func(f *catalog.Freeze) { f.ByMerchant = false }, func(f *catalog.Freeze) { f.ByStaff = false }} {
		back := s.launchAgain(rotated, p)
		require.Equal(t, p.ID, back.ID)
		require.True(t, back.Freeze.Frozen())
		named, err := rotated.PlayerNamed(ctx, s.Merchant, name)
		require.NoError(t, err)
		require.Empty(t, testbed.Search(t, s.DB, name, "Back again"))
		require.NoError(t, s.freeze(named.ID, lift))
	}
	back := s.launchAgain(rotated, p)
	assert.NotEqual(t, p.ID, back.ID)
	assert.False(t, back.Freeze.Frozen())
	assert.ErrorContains(t, s.freeze(p.ID, func(f *catalog.Freeze) { f.ByStaff = true }), "now a new player's", "that freeze would keep nobody out")
}

func TestNameOfAPlayerWhoIsNotFrozenIsRememberedForThirtyDays(t *testing.T) {
	s := newScene(t)
	ctx := t.Context()
	game := s.Game(testbed.Blank)
	forgotten, excludedLate := s.Launch(game, 0), s.Launch(game, 0)
	forgotten.Erase()
	excludedLate.Erase()
	_, err := s.Eraser().Redact(ctx)
	require.NoError(t, err)
	_, err = s.Catalog.PlayerNamed(ctx, s.Merchant, forgotten.Record().MerchantUID)
	require.ErrorIs(t, err, catalog.ErrNotFound)
	_, err = s.Catalog.PlayerOnceNamed(ctx, fixture.New(t, s.DB).Merchant, forgotten.Record().MerchantUID)
	require.ErrorIs(t, err, catalog.ErrNotFound, "at another merchant")

	s.At(s.dsn, noon.Add(erasure.Remembered-time.Second))
	require.NoError(t, s.Eraser().GoOn(ctx))
	found, err := s.Catalog.PlayerOnceNamed(ctx, s.Merchant, excludedLate.Record().MerchantUID)
	require.NoError(t, err)
	require.NoError(t, s.freeze(found.ID, func(f *catalog.Freeze) { f.ByMerchant = true }))

	s.At(s.dsn, noon.Add(erasure.Remembered))
	require.NoError(t, s.Eraser().GoOn(ctx))
	assert.Equal(t, []ids.Player{excludedLate.ID}, testbed.Column[ids.Player](t, s.DB, `SELECT uid FROM erased_name`))
	assert.True(t, s.launchAgain(s.Catalog, excludedLate).Freeze.Frozen())
	assert.NotEqual(t, forgotten.ID, s.launchAgain(s.Catalog, forgotten).ID)
}

func TestMoneyThatBecomesOwedAfterwardsWaitsForStaffAndIsNeverSent(t *testing.T) {
	s := newScene(t)
	ctx := t.Context()
	match := s.OpenMatch()
	p := s.Admit(bet.Game, 1000)
	p.Bet(100, match.On(testbed.Home))
	match.Settle(match.Result(testbed.Away))
	p.CashOut()
	alias, calls := p.Erase().Alias, len(s.Wallet.Calls())

	match.Settle(match.Result(testbed.Home))
	owed := s.Attempt(*s.Drain(p.Session()))
	s.At(s.dsn, noon.AddDate(0, 0, 2))
	stuck, err := s.Cashier.StuckTransfers(ctx)
	require.NoError(t, err)
	require.Len(t, stuck, 1)
	assert.Equal(t, fmt.Sprint(owed.ID, cashier.TransferNew, alias), fmt.Sprint(stuck[0].ID, stuck[0].Status, stuck[0].MerchantUID))
	assert.Contains(t, stuck[0].LastError, "erased")
	assert.False(t, s.Attempt(owed).Finished())
	s.RequireCleanAudit()

	s.must(s.Office().Resolve(ctx, testbed.Author, "paid", office.Resolution{Transfer: owed.ID, Booking: cashier.Booking{Outcome: merchant.Done, Amount: &owed.Amount}}))
	s.At(s.dsn, noon.AddDate(0, 0, 3))
	require.NoError(t, s.Cashier.ConfirmResolved(ctx))
	assert.Empty(t, p.Unfinished())
	assert.Len(t, s.Wallet.Calls(), calls)
	s.RequireCleanAudit()
}

func TestExportWithTheErasedNameStillReconciles(t *testing.T) {
	s := newScene(t)
	game := s.Game(testbed.Blank)
	erased, other := s.Admit(game, 1000), s.Admit(game, 1000)
	erased.CashOut()
	erased.Erase()
	rows := testbed.Column[string](t, s.DB, `SELECT CONCAT_WS(',', id, amount, 'their name', DATE_FORMAT(created_at, '%Y-%m-%dT%TZ')) FROM transfer`)
	file, err := sheet.Read(t.Context(), strings.NewReader("req_id,amount_minor,merchant_uid,date\n"+strings.Join(rows, "\n")), sheet.Options{Currency: testbed.Currency})
	require.NoError(t, err)
	result, err := reconcile.Run(t.Context(), s.DB, file, reconcile.Options{Merchant: s.Merchant})
	require.NoError(t, err)
	assert.Equal(t, 2, result.Agreed)
	assert.Equal(t, len(other.Transfers()), result.Different.Len(), "only an erased player's name goes unchecked")
}

func TestAuditExcusesOnlyWhatAnErasureExplains(t *testing.T) {
	s := newScene(t)
	s.BeProvablyFair()
	game := s.Game(testbed.Blank)
	erased, other := s.Admit(game, 1000), s.Admit(game, 1000)
	for _, p := range []*fixture.Player{erased, other} {
		p.ChooseSeed("first")
		p.Finish(p.Spin(100))
		p.ChooseSeed("second")
		p.CashOut()
	}
	erased.Erase()
	s.RequireCleanAudit()
	testbed.Exec(t, s.DB, `UPDATE fair_seed SET client_seed = '' WHERE uid = ? AND status = 'revealed'; UPDATE transfer SET merchant_uid = 'x' WHERE uid = ?`, other.ID, erased.ID)
	found, err := all.Audit(t.Context(), s.DB, func(string) {})
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(found.Violations), "is not what seed")
	assert.Contains(t, fmt.Sprint(found.Violations), "names another account")
}
