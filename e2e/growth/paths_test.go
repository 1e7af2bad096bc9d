package growth_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/slotd/slotd/api/admin"
	"github.com/slotd/slotd/internal/books/reconcile"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const sweepLimit = 500

// paths run in this order, and each may use what the earlier ones left.
var paths = []struct {
	name string
	run  func(*testing.T, *world)
}{
	{"connect", connect},
	{"play", playTogether},
	{"demos", playDemos},
	{"timeout settlement", settle},
	{"transfers by hand", resolve},
	{"top-up", topUp},
	{"sweeper", sweep},
	{"seamless wallet", playSeamless},
	{"water and jackpot loops", maintain},
	{"payments", pay},
	{"outbox", follow},
	{"free rounds", playFree},
	{"provably fair rounds", playFair},
	{"competitions", compete},
	{"lucky draw", drawLots},
	{"sports", betAndSettle},
	{"metrics", scrape},
	{"statement and feeds", readReports},
	{"revenue and invoices", closeMonths},
	{"back office", lookUp},
	{"history", readHistory},
	{"erasure", erase},
	{"old steps", dropSteps},
	{"reconciliation", reconcileFile},
	{"presence loop and cash-out", leave},
}

func connect(t *testing.T, w *world) {
	w.players = make([]*fixture.Player, crowd)
	inLanes(func(i int) {
		game := w.cascades
		if i%8 == 0 {
			game = w.jackpots
		}
		w.players[i] = w.Admit(game, 1000)
	})
	require.Equal(t, cashier.Admitted, w.players[0].Connect(), "a takeover")
	require.Equal(t, cashier.NoBalance, w.Launch(w.cascades, 0).Connect())
	_, err := w.Catalog.Player(t.Context(), w.veteran)
	require.NoError(t, err)
}

func playTogether(_ *testing.T, w *world) {
	w.together(func(p *fixture.Player) {
		spin := protocol.Spin{ReqID: testbed.Name(), Bet: 100}
		step := fixture.Reply[protocol.Step](p, spin)
		fixture.Reply[protocol.Payload](p, spin)
		fixture.Reply[protocol.Payload](p, protocol.Recover{})
		if p.ID%4 == 0 || !step.HasNext {
			p.Finish(step)
		} else {
			p.Next(step)
		}
	})
}

func settle(t *testing.T, w *world) {
	p := w.Admit(w.cascades, 1000)
	round := p.AgePastTimeout(p.Spin(100).Round)
	p.CashOut()
	var due []play.RoundRef
	for sweeps := 0; !slices.Contains(due, round); sweeps++ {
		require.Less(t, sweeps, visits/100, "the sweeper does not find the round")
		var err error
		due, err = w.Dealer.DueRounds(t.Context(), sweepLimit)
		require.NoError(t, err)
	}
	session, err := w.Dealer.SettleRound(t.Context(), round)
	require.NoError(t, err)
	require.NotNil(t, session)
	w.Attempt(*w.Drain(*session))
}

// resolve books a cash-out that the merchant then contradicts.
func resolve(t *testing.T, w *world) {
	p := w.Admit(w.cascades, 1000)
	w.Wallet.Fail(merchant.Credit, fixture.LoseRequest)
	defer w.Wallet.Fail(merchant.Credit, fixture.NoFault)
	order := cashier.Order{
		Transfer: w.Attempt(*w.Drain(p.Close())),
		JSON:     `{"by": "ann", "reason": "they rang", "outcome": "done", "amount": 1000}`,
	}
	for _, want := range []string{"resolved as done", "ann resolved it"} {
		receipt, err := w.Cashier.Resolve(t.Context(), order)
		require.NoError(t, err)
		require.Contains(t, receipt.Note, want)
	}
	testbed.Exec(t, w.DB, `UPDATE transfer SET confirm_at = NOW(6) - INTERVAL 1 SECOND WHERE id = ?`, order.Transfer.ID)
	require.NoError(t, w.Cashier.ConfirmResolved(t.Context()))
}

// sweep has one row of each kind to find, and leaves them for the metrics.
func sweep(t *testing.T, w *world) {
	var deposits []cashier.Transfer
	for _, seconds := range []int{-60, 60, -60} {
		deposits = append(deposits, w.Launch(w.cascades, 1000).Arrive())
		testbed.Exec(t, w.DB, `UPDATE transfer SET next_try_at = NOW(6) + INTERVAL ? SECOND WHERE id = ?`, seconds, deposits[len(deposits)-1].ID)
	}
	testbed.Exec(t, w.DB, `UPDATE transfer SET status = 'sent', wallet_url = ? WHERE id = ?`, w.Wallet.URL, deposits[0].ID)
	testbed.Exec(t, w.DB, `UPDATE session SET updated_at = NOW(6) - INTERVAL 1 MINUTE WHERE id = ?`, w.Admit(w.cascades, 1000).Close().ID)

	finds(w.Cashier.OverdueTransfers(t.Context(), sweepLimit))(t)
	finds(w.Cashier.WaitingTransfers(t.Context(), nil, sweepLimit))(t)
	require.NoError(t, w.Cashier.DropAbandoned(t.Context(), sweepLimit))
	require.Equal(t, cashier.SessionCredited, w.Cashier.RecentStatus(t.Context(), w.players[0].ID))
	closed, err := w.Cashier.OverdueCashouts(t.Context(), sweepLimit)
	finds(closed, err)(t)
	_, err = w.Cashier.ByMerchant(t.Context(), closed)
	require.NoError(t, err)
	_, err = w.Cashier.GraceLeft(t.Context(), closed)
	require.NoError(t, err)

	testbed.Exec(t, w.DB, `INSERT INTO parked_transfer VALUES (?, ?, NOW(6))`, deposits[0].ID, w.Merchant)
	finds(w.Cashier.ReleaseParked(t.Context()))(t)
}

func finds[T any](rows []T, err error) func(*testing.T) {
	return func(t *testing.T) {
		t.Helper()
		require.NoError(t, err)
		require.NotEmpty(t, rows)
	}
}

// maintain takes a snapshot, finds nothing to do, and restores a lost Redis.
func maintain(t *testing.T, w *world) {
	testbed.Exec(t, w.DB, `DELETE /*+ INDEX(water_snapshot) */ FROM water_snapshot WHERE taken_at > NOW(6) - INTERVAL 1 HOUR`)
	require.NoError(t, w.Dealer.Water.Maintain(t.Context()))
	require.NoError(t, w.Dealer.Water.Maintain(t.Context()))
	require.NoError(t, w.Redis.FlushAll(t.Context()).Err())
	require.NoError(t, w.Dealer.Water.Maintain(t.Context()))
	require.NoError(t, jackpot.NewBroadcaster(w.DB, w.Dealer.Hub).Broadcast(t.Context()))
}

func scrape(t *testing.T, w *world) {
	core, warnings := observer.New(zap.WarnLevel)
	registry := prometheus.NewRegistry()
	registry.MustRegister(&admin.Admin{
		Catalog: w.Catalog, Cashier: w.Cashier, Water: w.Dealer.Water, Office: w.Office(), Reports: w.reports, Log: zap.New(core),
		Features: w.Features(), Breaker: w.Cashier.Breaker, Presence: w.Cashier.Presence,
	})
	finds(registry.Gather())(t)
	require.Empty(t, warnings.All())
}

// readHistory pages through all of the veteran's rounds, past the visits that had none.
func readHistory(t *testing.T, w *world) {
	h, rounds := history.History{DB: w.DB, Catalog: w.Catalog}, 0
	for before := history.Cursor(0); ; {
		_, err := h.Statement(t.Context(), w.veteran, before)
		require.NoError(t, err)
		page, err := h.Rounds(t.Context(), w.veteran, before)
		require.NoError(t, err)
		rounds += len(page.Items)
		if before = page.Next; before == 0 {
			break
		}
	}
	require.Equal(t, visits/4+1, rounds)
	_, err := h.Replay(t.Context(), w.veteran, w.round)
	require.NoError(t, err)
	_, err = h.OpenElsewhere(t.Context(), w.veteran, "")
	require.NoError(t, err)
}

// reconcileFile compares a file of one row with a minute of the past.
func reconcileFile(t *testing.T, w *world) {
	row := testbed.Get[string](t, w.DB, `SELECT CONCAT_WS(',', id, amount) FROM transfer WHERE session_id = ? AND kind = 'deposit'`, firstPastID+1)
	at := testbed.Get[time.Time](t, w.DB, `SELECT created_at FROM session WHERE id = ?`, firstPastID+1)
	file, err := sheet.Read(t.Context(), strings.NewReader("req_id,amount_minor\n"+row), sheet.Options{Currency: testbed.Currency})
	require.NoError(t, err)
	o := reconcile.Options{Merchant: w.Merchant}
	o.From, err = reconcile.ParseBound(at.Format(time.RFC3339))
	require.NoError(t, err)
	o.To, err = reconcile.ParseBound(at.Add(time.Minute).Format(time.RFC3339))
	require.NoError(t, err)
	result, err := reconcile.Run(t.Context(), w.DB, file, o)
	require.NoError(t, err)
	require.Equal(t, 1, result.Agreed)
	require.NotZero(t, result.AtEdge.Len())
}

func leave(t *testing.T, w *world) {
	for _, p := range w.players {
		testbed.Exec(t, w.DB, `UPDATE session SET connected_at = NOW(6) - INTERVAL 1 MINUTE WHERE open_uid = ?`, p.ID)
	}
	w.trustPresence(t)
	left, _, err := w.Cashier.FindAbsent(t.Context())
	require.NoError(t, err)
	require.Len(t, left, crowd)

	w.Cashier.Grace = 0
	inLanes(func(i int) {
		w.trustPresence(t)
		absence, err := w.Cashier.CloseIfGone(t.Context(), left[i])
		require.NoError(t, err)
		require.True(t, absence.Closed)
		require.NoError(t, w.Cashier.Disconnect(t.Context(), left[i]))
		_, err = w.Cashier.Attempt(t.Context(), *w.Drain(left[i]))
		require.NoError(t, err)
	})
}
