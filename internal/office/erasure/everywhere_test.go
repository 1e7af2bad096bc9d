package erasure_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/erasure"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// life takes one player through every feature. Whatever they, their merchant or staff can word has the mark in it.
type life struct {
	*scene
	*fixture.Player
	name, mark string
	// masked is their nickname as the boards publish it.
	masked string
}

func (l life) marked(what string) string { return what + "-" + l.mark }

func (l life) by(staff string) auditlog.Author {
	return auditlog.Author{By: staff, Reason: l.marked("reason")}
}

func (l life) traces() []string { return testbed.Search(l.t, l.DB, l.name, l.mark, l.masked) }

func (s *scene) live(game *fixture.Player, initial string) life {
	l := life{scene: s, Player: s.Launch(game.Game, 100_000), mark: testbed.Name()}
	l.name = l.Record().MerchantUID
	nickname := initial + l.mark + initial
	l.masked = promo.Mask(nickname)
	_, err := s.Catalog.SavePlayer(s.t.Context(), s.Merchant, l.name, catalog.Profile{Nickname: &nickname, Avatar: new(l.marked("avatar")), Lang: &l.mark})
	require.NoError(s.t, err)
	l.Press.ID = l.marked("press")
	return l
}

func (l life) playSlots() {
	t, ctx := l.t, l.t.Context()
	require.Equal(t, cashier.Admitted, l.Connect())
	l.ChooseSeed(l.marked("first seed"))
	attempt := l.Attempt(board.Easy, 1)
	l.Finish(fixture.Reply[protocol.Step](l.Player, protocol.Spin{ReqID: l.marked("spin"), Bet: 100, Commitment: l.Commitment}))
	l.ChooseSeed(l.marked("second seed"))
	l.FollowCompetitions()
	for i := range 3 {
		require.NoError(t, l.Boards().Annotate(ctx, l.by("ann"), attempt, board.Note{Text: l.marked(fmt.Sprint("note", i)), WithdrawsReplay: i > 0}))
	}

	order := l.FreeRoundsOrder(2, 100)
	order.Key = wire.ID(l.marked("grant"))
	grant, err := l.OrderFreeRounds(order)
	require.NoError(t, err)
	l.Finish(l.SpinFree(grant))
	_, err = l.Office().CancelFreeRounds(ctx, l.by("ann"), grant.ID)
	require.NoError(t, err)
	l.must(l.Office().GrantFreeRounds(ctx, l.by("ann"), testbed.Name(), l.ID, freeround.Offer{Games: order.Games, Rounds: 1, Bet: 100}, 1))

	gift := l.must(l.Office().Adjust(ctx, l.by("ann"), testbed.Name(), office.Adjustment{Player: l.ID, Subject: "gift", Amount: 5000}))
	l.must(l.Office().Approve(ctx, l.by("bob"), gift.ID))

	settings, err := l.Catalog.FreshSettings(ctx, l.Merchant, "", l.Game)
	require.NoError(t, err)
	_, err = l.Demos().Start(ctx, l.Merchant, settings, l.name, "")
	require.NoError(t, err)
}

func (l life) takePartInPromotions(cup tournament.ID) {
	t, ctx := l.t, l.t.Context()
	_, err := l.Tournaments().Report(ctx, tournament.Event{Tournament: cup, ID: l.marked("kill"), Kind: "kill", Player: l.Record()})
	require.NoError(t, err)

	plan := l.Plan(fmt.Sprintf(`"freeDaily": 1, "rules": [{"on": "event", "kind": "kill", "points": 5}], "skus": [{"code": "one", "name": "One", "draws": 1, "price": 1}],
		"awards": [{"code": "coin", "name": "Hat", "kind": "goods", "amount": 1, "cost": 5000, "weight": 1}],
		"whitelist": {"players": ["somebody", %q], "award": "coin"}`, l.name))
	asked := l.must(l.Office().Ask(ctx, testbed.Author, testbed.Name(), &luckydraw.Draft{Merchant: l.Merchant, Plan: plan}))
	l.must(l.Office().Approve(ctx, auditlog.Author{By: "bob", Reason: "fine"}, asked.ID))
	campaign := testbed.Get[luckydraw.CampaignID](t, l.DB, `SELECT MAX(id) FROM campaign`)
	_, err = l.Campaigns().Report(ctx, campaign, l.Record(), l.marked("event"), "kill")
	require.NoError(t, err)
	_, err = l.Campaigns().Buy(ctx, campaign, l.Record(), l.marked("buy"), "one")
	require.NoError(t, err)
	award, err := l.Campaigns().Draw(ctx, campaign, l.Record(), l.marked("draw"))
	require.NoError(t, err)
	testbed.Exec(t, l.DB, `UPDATE draw_award SET last_error = ? WHERE id = ?`, l.marked("rejected"), award.ID)
	require.NoError(t, l.Campaigns().Resolve(ctx, l.by("ann"), award.ID))
	plan.Whitelist = luckydraw.List{}
	_, err = l.SaveCampaign(luckydraw.Draft{Campaign: campaign, Version: 1, Plan: plan})
	require.NoError(t, err)
}

// betAndOwe wins a bet, takes the money away, and has the debt of a correction collected.
func (l life) betAndOwe() bet.ID {
	t, ctx := l.t, l.t.Context()
	match, punter := l.OpenMatch(), *l.Player
	punter.Game = bet.Game
	require.Equal(t, cashier.Admitted, punter.Connect())
	slip := punter.Slip(100, match.On(testbed.Home))
	slip.ReqID = l.marked("slip")
	id := punter.Place(slip).Bet.ID
	slip.ReqID, slip.Stake = l.marked("refused"), 900_000
	require.NotNil(t, punter.Place(slip).Refusal)
	match.Settle(match.Result(testbed.Home))
	l.disputeCashout()
	match.Settle(match.Result(testbed.Away))
	ref, err := l.Bets().Ref(ctx, id)
	require.NoError(t, err)
	debt := l.Dossier(id).Debt
	require.Positive(t, debt)
	l.must(l.Office().Ask(ctx, l.by("ann"), testbed.Name(), &bet.Clearing{Ref: ref, Kind: bet.Collect, Amount: debt}))
	return id
}

func (l life) disputeCashout() {
	t, ctx := l.t, l.t.Context()
	l.Wallet.Fail(merchant.Credit, fixture.LoseRequest)
	out := l.Fixture.Attempt(*l.Drain(l.Close()))
	l.Wallet.Fail(merchant.Credit, fixture.NoFault)
	testbed.Exec(t, l.DB, `UPDATE transfer SET last_error = ?, launch_req_id = ? WHERE uid = ?`, l.marked("rejected"), l.marked("launch"), l.ID)
	require.Error(t, l.Office().Retry(ctx, l.by("ann"), out.ID), "it is logged, but a fixture has no Temporal")
	booking := cashier.Booking{Outcome: merchant.Done, Amount: &out.Amount, TxID: wire.ID(l.marked("tx"))}
	asked := l.must(l.Office().Resolve(ctx, l.by("ann"), testbed.Name(), office.Resolution{Transfer: out.ID, Booking: booking}))
	l.must(l.Office().Approve(ctx, l.by("bob"), asked.ID))
	testbed.Exec(t, l.DB, `UPDATE transfer SET confirm_at = NOW(6) - INTERVAL 1 SECOND WHERE id = ?`, out.ID)
	require.NoError(t, l.Cashier.ConfirmResolved(ctx))
	require.NoError(t, l.Cashier.SettleDispute(ctx, l.by("ann"), out))
}

func (l life) playSeamless() {
	l.SetWalletKind(merchant.SeamlessWallet)
	defer l.SetWalletKind(merchant.TransferWallet)
	l.TopUp(1000)
	require.Equal(l.t, cashier.AdmittedSeamless, l.Connect())
	l.Finish(fixture.Reply[protocol.Step](l.Player, protocol.Spin{ReqID: l.marked("seamless"), Bet: 100, Commitment: l.Commitment}))
	require.Eventually(l.t, func() bool { return len(l.Unfinished()) == 0 }, time.Minute, 10*time.Millisecond)
	l.CashOut()
	_, err := l.Catalog.ChangeFreeze(l.t.Context(), l.by("ann"), l.ID, func(f *catalog.Freeze) { f.ByMerchant = true })
	require.NoError(l.t, err)
}

func TestNothingOfAnErasedPlayerIsLeftInAnyColumnAndAllOfAnothersIs(t *testing.T) {
	s := newScene(t)
	ctx := t.Context()
	s.BeProvablyFair()
	model := s.Launch(s.Game(testbed.Saga), 0)
	s.OfferBoards(model.Game)
	cup := s.addTournament(tournament.Plan{Scoring: tournament.Events, EventKind: "kill"})
	ann, bob := s.live(model, "Ж"), s.live(model, "Ю")
	var annsBet bet.ID
	for _, l := range []life{bob, ann} {
		l.playSlots()
		l.takePartInPromotions(cup)
		annsBet = l.betAndOwe()
		l.playSeamless()
	}
	s.At(s.dsn, noon.Add(48*time.Hour))
	s.Settle(cup)
	s.finishBoards()
	s.payAndCashOut(ann.Player, bob.Player)
	s.RequireCleanAudit()

	bobs, books := bob.traces(), s.readBooks()
	appendOnly := []string{
		"audit_log.reason", "audit_log.old_value", "audit_log.new_value", "bet_operation.basis", "bet_refusal.req_id", "board_place.name",
		"campaign_plan.plan", "draw_ledger.line_key", "tournament_event.event_id", "staff_request.details",
	}
	require.ElementsMatch(t, append([]string{
		"player.merchant_uid", "player.nickname", "player.avatar", "player.lang", "last_connect.press_id", "demo.visitor",
		"transfer.merchant_uid", "transfer.launch_req_id", "transfer.player_req_id", "transfer.merchant_tx_id", "transfer.last_error", "dispute.settlement",
		"round.req_id", "fair_seed.client_seed", "free_grant.grant_key", "staff_request.reason", "staff_request.decision_reason",
		"board_note.text", "draw_order.req_id", "draw_award.last_error", "bet.req_id",
	}, appendOnly...), ann.traces(), "the search finds them wherever the life has put them")

	erased := ann.Erase()
	assert.ElementsMatch(t, appendOnly, ann.traces(), "of requests' details, only a campaign's list is left")
	s.RequireCleanAudit()
	view, err := s.Boards().View(ctx, s.Merchant, board.Query{Date: noon.Format(time.DateOnly)}, promo.Viewer{Privileged: true})
	require.NoError(t, err)
	assert.NotContains(t, encode(t, view), ann.masked)
	assert.Contains(t, encode(t, view), bob.masked)
	assert.Contains(t, encode(t, view), `{"text":"[erased]","withdrawsReplay":true}`)
	assert.Len(t, s.Dossier(annsBet).Commands, 1, "a bet still leads to the request behind it")

	const deeds = `SELECT CONCAT_WS(' ', id, created_at, actor, approver, action, target, new_value->'$.amount') FROM audit_log ORDER BY id`
	done := testbed.Column[string](t, s.DB, deeds)
	for _, want := range []int{1, 0} {
		count, err := s.Eraser().Redact(ctx)
		require.NoError(t, err)
		assert.Equal(t, want, count)
	}
	assert.Empty(t, ann.traces())
	inRedis, keys := testbed.SearchRedis(t, s.Redis, ann.name, ann.mark, ann.masked)
	assert.Empty(t, inRedis)
	assert.Positive(t, keys)
	assert.Equal(t, erasure.Redacted, ann.Erase().Stage)
	assert.Equal(t, done, testbed.Column[string](t, s.DB, deeds)[:len(done)], "who did what stays")
	assert.ElementsMatch(t, bobs, bob.traces())
	assert.NotEmpty(t, testbed.Search(t, s.DB, `"somebody"`))
	assert.Equal(t, strings.ReplaceAll(books, ann.name, erased.Alias), s.readBooks())
	s.RequireCleanAudit()
}

// readBooks returns the statement, and the feeds without the merchant's own words.
func (s *scene) readBooks() string {
	t, ctx, reports := s.t, s.t.Context(), s.Follow()
	statement, err := reports.Statement(ctx, s.Merchant, "", "2020-01-01", "2020-01-03", report.ForStaff)
	require.NoError(t, err)
	rounds, err := reports.Rounds(ctx, s.Merchant, 0, report.MaxFeedItems)
	require.NoError(t, err)
	for i := range rounds.Items {
		rounds.Items[i].GrantKey = ""
	}
	transfers, err := reports.Transfers(ctx, s.Merchant, 0, report.MaxFeedItems)
	require.NoError(t, err)
	for i := range transfers.Items {
		transfers.Items[i].TxID, transfers.Items[i].LastError = "", ""
	}
	bets, err := s.Bets().Feed(ctx, s.Merchant, 0, report.MaxFeedItems)
	require.NoError(t, err)
	return encode(t, statement) + encode(t, rounds) + encode(t, transfers) + encode(t, bets)
}

func TestLongHistoryIsErasedInBatchesThatALoopGoesOnWith(t *testing.T) {
	s := newScene(t)
	s.SetWalletKind(merchant.SeamlessWallet)
	p := s.Admit(s.Game(testbed.Blank), 100_000)
	for i := range 210 {
		p.Finish(fixture.Reply[protocol.Step](p, protocol.Spin{ReqID: fmt.Sprint([]string{"a", "z"}[i%2], "typed", i), Bet: 100}))
	}
	require.Eventually(t, func() bool { return len(p.Unfinished()) == 0 }, time.Minute, 10*time.Millisecond)
	p.CashOut()
	// As a call leaves it that dies after its first commit.
	require.NoError(t, s.DB.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		tx.Insert(`erasure (uid, stage, part)`, p.ID, erasure.Erasing, "of another release")
		_, err := s.Catalog.EraseProfile(ctx, tx, p.Stored())
		return err
	}))
	s.RequireCleanAudit()
	for testbed.Get[erasure.Stage](t, s.DB, `SELECT stage FROM erasure`) == erasure.Erasing {
		testbed.Race(2, func(int) { assert.NoError(t, s.Eraser().GoOn(t.Context())) })
		require.False(t, t.Failed())
	}
	assert.Empty(t, testbed.Search(t, s.DB, p.Record().MerchantUID, "typed"))
	s.RequireCleanAudit()
}
