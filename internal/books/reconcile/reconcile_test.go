package reconcile_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/reconcile"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestMain(m *testing.M) { testbed.Main(m) }

const header = "req_id,action,kind,amount_minor,currency,player,status,date\n"

type world struct {
	*fixture.Fixture
	t    *testing.T
	game ids.Game
}

func newWorld(t *testing.T) world {
	f := fixture.New(t, testbed.SharedDB(t))
	return world{f, t, f.Game(testbed.Blank)}
}

// visit is a deposit and a cash-out of 1000 by "ann", both done at the given time in UTC.
func (w world) visit(at string) (deposit, cashout string) {
	p := w.Admit(w.game, 1000)
	p.CashOut()
	session := p.Session().ID
	testbed.Exec(w.t, w.DB, `UPDATE transfer SET created_at = ?, finished_at = ?, merchant_uid = 'ann' WHERE session_id = ?`, at, at, session)
	both := testbed.Column[string](w.t, w.DB, `SELECT id FROM transfer WHERE session_id = ? ORDER BY kind`, session)
	return both[0], both[1]
}

// listed is a visit that the file has, at its own time.
func (w world) listed(at, theirs string) string {
	deposit, cashout := w.visit(at)
	return fmt.Sprintf("%s,debit,,1000,USD,ann,done,%s\n%s,credit,cashout,1000,USD,ann,done,%[2]s\n", deposit, theirs, cashout)
}

// compare takes the zone, the start and the end, any of which may be empty.
func (w world) compare(text, zone, from, to string) (reconcile.Result, error) {
	o := reconcile.Options{Merchant: w.Merchant}
	var err error
	if zone != "" {
		o.Zone, err = sheet.ParseZone(zone)
		require.NoError(w.t, err)
	}
	o.From, _ = reconcile.ParseBound(from)
	o.To, _ = reconcile.ParseBound(to)
	file, err := sheet.Read(w.t.Context(), strings.NewReader(text), sheet.Options{Currency: testbed.Currency, Zone: o.Zone})
	require.NoError(w.t, err)
	return reconcile.Run(w.t.Context(), w.DB, file, o)
}

func (w world) mustCompare(text, zone, from, to string) reconcile.Result {
	result, err := w.compare(text, zone, from, to)
	require.NoError(w.t, err)
	return result
}

func idsOf(findings *reconcile.Findings) (all []string) {
	for _, f := range findings.Head() {
		all = append(all, string(f.ID))
	}
	return all
}

func TestEachDifferenceIsNamed(t *testing.T) {
	w := newWorld(t)
	deposit, cashout := w.visit("2026-03-04 12:00:00")
	row := func(id, rest string) string { return id + "," + rest + ",2026-03-04 12:00:00\n" }
	const good = "credit,cashout,1000,USD,ann,done"
	for rows, want := range map[string]string{
		good:                                     "",
		"credit,,1000,,,ok":                      "",
		"credit,,1000,USD,ann,rejected\n" + good: "",
		"credit,cashout,1001,USD,ann,done":       "amount",
		"credit,rebate,1000,USD,ann,done":        "kind",
		"debit,,1000,USD,ann,done":               "direction",
		"credit,cashout,1000,USD,Ann,done":       "player",
		"credit,cashout,1000,EUR,ann,done":       "currency",
		"credit,cashout,1000,USD,ann,failed":     "status",
		"credit,cashout,1000,USD,ann,pending":    "status",
		good + "\n" + good:                       "duplicate",
	} {
		text := header + row(deposit, "debit,,1000,USD,ann,done")
		for rest := range strings.SplitSeq(rows, "\n") {
			text += row(cashout, rest)
		}
		result := w.mustCompare(text, "", "", "")
		if want == "" {
			assert.Zero(t, result.Discrepancies(), result.Text())
			assert.Equal(t, result.Rows, result.Agreed)
			continue
		}
		require.Equal(t, 1, result.Discrepancies(), result.Text())
		require.Equal(t, []string{cashout}, idsOf(result.Different))
		require.Len(t, result.Different.Head()[0].Differences, 1)
		assert.Equal(t, want, result.Different.Head()[0].Differences[0].Field)
	}
}

func TestAnotherMerchantsTransferReadsAsUnknown(t *testing.T) {
	w := newWorld(t)
	foreign, _ := newWorld(t).visit("2026-03-04 12:00:00")
	text := func(id string) string {
		result := w.mustCompare(header+id+",debit,,5,USD,\x1b[2Jbob,done,2026-03-04 12:00:00\n", "", "", "")
		require.Equal(t, []string{id}, idsOf(result.Extra))
		require.Empty(t, result.Missing.Head())
		return strings.ReplaceAll(result.Text(), id, "")
	}
	assert.Equal(t, text(uuid.NewString()), text(foreign))
	assert.NotContains(t, text(foreign), "\x1b")
}

func TestTransfersInFlightOrWithoutMoneyAreNoDiscrepancy(t *testing.T) {
	w := newWorld(t)
	w.Launch(w.game, 0).Connect()
	w.Wallet.Fail(merchant.Debit, fixture.Reject)
	w.Attempt(w.Launch(w.game, 1000).Arrive())
	w.Wallet.Fail(merchant.Debit, fixture.LoseReply)
	booked, unheard := w.Attempt(w.Launch(w.game, 1000).Arrive()), w.Attempt(w.Launch(w.game, 1000).Arrive())

	day := func(days int) string { return time.Now().AddDate(0, 0, days).Format(time.DateOnly) }
	result := w.mustCompare(fmt.Sprintf("%s%s,debit,,1000,,,done,\n%s,debit,,,,,rejected,\n", header, booked.ID, uuid.NewString()), "", day(-2), day(2))
	assert.Zero(t, result.Discrepancies(), result.Text())
	assert.Equal(t, []string{string(booked.ID), string(unheard.ID)}, idsOf(result.InFlight))
}

func TestPeriodIsTheFilesWholeDaysInItsOwnZone(t *testing.T) {
	w := newWorld(t)
	text := header + w.listed("2026-03-04 04:00:00", "2026-03-04 12:00:00")
	w.visit("2026-03-03 15:59:00")
	w.visit("2026-03-04 16:01:00")
	first, second := w.visit("2026-03-03 16:01:00")
	third, fourth := w.visit("2026-03-04 15:59:00")

	_, err := w.compare(text, "", "", "")
	require.ErrorContains(t, err, "--zone=+08:00")
	for _, result := range []reconcile.Result{
		w.mustCompare(text, "Asia/Manila", "", ""),
		w.mustCompare(strings.ReplaceAll(text, "12:00:00", "12:00:00+08:00"), "", "", ""),
		w.mustCompare(strings.ReplaceAll(text, "12:00:00", "04:00:00Z"), "+08:00", "2026-03-04", "2026-03-04"),
	} {
		assert.ElementsMatch(t, []string{first, second, third, fourth}, idsOf(result.Missing))
		assert.Empty(t, result.AtEdge.Head())
	}
	assert.Zero(t, w.mustCompare(text, "+08:00", "2026-03-04 06:00", "2026-03-04 18:00").Discrepancies())

	datesOnly := strings.ReplaceAll(text, " 12:00:00", "")
	_, err = w.compare(datesOnly, "", "", "")
	require.ErrorContains(t, err, "--zone")
	assert.Len(t, w.mustCompare(datesOnly, "+08:00", "", "").AtEdge.Head(), 8, "nothing shows how their clock stands")

	_, err = w.compare(strings.ReplaceAll(text, "03-04", "04-03"), "+08:00", "", "")
	assert.ErrorContains(t, err, "--date-order")
}

func TestWhatMayHaveBeenBookedAcrossMidnightIsListedApart(t *testing.T) {
	w := newWorld(t)
	text := header + w.listed("2026-03-04 12:00:00", "2026-03-04 12:01:30") + w.listed("2026-03-03 23:59:00", "2026-03-04 00:00:30")
	lateDeposit, lateCashout := w.visit("2026-03-04 23:59:00")
	lost, stuck := w.visit("2026-03-04 23:50:00")
	testbed.Exec(t, w.DB, `UPDATE transfer SET created_at = '2026-02-20' WHERE id = ?`, stuck)

	result := w.mustCompare(text, "", "", "")
	assert.Equal(t, 4, result.Agreed)
	assert.Equal(t, []string{lost}, idsOf(result.Missing))
	assert.ElementsMatch(t, []string{lateDeposit, lateCashout, stuck}, idsOf(result.AtEdge))
}

func TestFileWithoutRowsNeedsAPeriodAndMissesAllOfIt(t *testing.T) {
	w := newWorld(t)
	w.visit("2026-03-04 12:00:00")
	_, err := w.compare(header, "", "", "")
	require.ErrorContains(t, err, "--from and --to")
	_, err = w.compare(header, "", "2026-03-05", "2026-03-04")
	require.ErrorContains(t, err, "not after its start")
	assert.Len(t, w.mustCompare(header, "", "2026-03-04", "2026-03-04").Missing.Head(), 2)
}

func TestAssumedEncodingMustBeBorneOutByOurPlayers(t *testing.T) {
	w := newWorld(t)
	text := strings.ReplaceAll(header+w.listed("2026-03-04 12:00:00", "2026-03-04 12:00:00"), "ann", "Zo\xeb")
	_, err := w.compare(text, "", "", "")
	require.ErrorContains(t, err, "--encoding")
	testbed.Exec(t, w.DB, `UPDATE transfer SET merchant_uid = 'Zoë' WHERE merchant_id = ?`, w.Merchant)
	assert.Zero(t, w.mustCompare(text, "", "", "").Discrepancies())
	assert.Zero(t, w.mustCompare(strings.ReplaceAll(text, "\xeb", "e\u0308"), "", "", "").Discrepancies(), "a separate accent")
}

func TestPlayerWhomASpreadsheetTookForANumberIsExplained(t *testing.T) {
	w := newWorld(t)
	text := header + w.listed("2026-03-04 12:00:00", "2026-03-04 12:00:00")
	for _, c := range []struct {
		ours, theirs string
		notes        int
	}{{"007", "7", 1}, {"12345678901234567", "12345678901234500", 1}, {"12345678901234567", "12345678901234568", 0}, {"70", "7", 0}} {
		testbed.Exec(t, w.DB, `UPDATE transfer SET merchant_uid = ? WHERE merchant_id = ?`, c.ours, w.Merchant)
		result := w.mustCompare(strings.ReplaceAll(text, "ann", c.theirs), "", "", "")
		assert.Equal(t, 2, result.Different.Len())
		assert.Len(t, result.Notes, c.notes, c)
	}
}

func TestRepeatsAreFoundHoweverFarApart(t *testing.T) {
	w := newWorld(t)
	deposit, cashout := w.visit("2026-03-04 12:00:00")
	row := func(id string) string { return id + ",,,1000,,,done,2026-03-04 12:00:00\n" }
	// The deposit's two rows fall on either side of a query's end.
	result := w.mustCompare(header+strings.Repeat(row("a"), 499)+row(deposit)+row(cashout)+strings.Repeat(row("b"), 600)+row(deposit), "", "", "")
	require.Equal(t, []string{deposit}, idsOf(result.Different))
	theirs := result.Different.Head()[0].Theirs
	require.Len(t, theirs, 2)
	assert.Equal(t, []int{501, 1103, 1099, 1}, []int{theirs[0].Line, theirs[1].Line, result.Extra.Len(), result.Agreed})
	assert.Contains(t, result.Text(), "and 999 more")
}
