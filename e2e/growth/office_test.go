package growth_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// pay has a gift wait for a cash-out, and the sweeper pay it.
func pay(t *testing.T, w *world) {
	p := w.Admit(w.cascades, 1000)
	cashout := w.Drain(p.Close())
	_, err := w.Office().Adjust(t.Context(), testbed.Author, testbed.Name(), office.Adjustment{Player: p.ID, Subject: "gift", Amount: 5})
	require.NoError(t, err)
	w.Attempt(*cashout)
	finds(w.Cashier.PayWaiting(t.Context()))(t)
	p.CashOut()
}

func follow(t *testing.T, w *world) {
	p := w.Admit(w.cascades, 1000)
	p.Finish(p.Spin(100))
	p.CashOut()
	require.NoError(t, w.reports.Follow(t.Context()))
}

func readReports(t *testing.T, w *world) {
	rounds, err := w.reports.Rounds(t.Context(), w.Merchant, 100, 100)
	finds(rounds.Items, err)(t)
	transfers, err := w.reports.Transfers(t.Context(), w.Merchant, 100, 100)
	finds(transfers.Items, err)(t)
	play, err := w.reports.Play(t.Context(), report.GameCurrency{Game: w.cascades, Currency: testbed.Currency}, 0, time.Hour)
	finds(play.Tables, err)(t)
	finds(w.Dealer.Water.Chart(t.Context(), water.Key{Game: w.cascades, Currency: testbed.Currency}, time.Hour))(t)

	// Open rounds are the present, and a statement reads each. These are set aside while it is watched.
	testbed.Exec(t, w.DB, `RENAME TABLE open_round TO set_aside; CREATE TABLE open_round LIKE set_aside`)
	defer testbed.Exec(t, w.DB, `DROP TABLE open_round; RENAME TABLE set_aside TO open_round`)
	today := time.Now().UTC()
	statement, err := w.reports.Statement(t.Context(), w.Merchant, "", today.AddDate(0, 0, -3).Format(time.DateOnly), today.Format(time.DateOnly), report.ForStaff)
	finds(statement.Days, err)(t)
}

func lookUp(t *testing.T, w *world) {
	o := w.Office()
	account, err := o.Account(t.Context(), w.veteran)
	require.NoError(t, err)
	finds(o.Search(t.Context(), account.MerchantUID))(t)
	finds(o.Search(t.Context(), ""))(t)
	_, err = w.Cashier.StuckTransfers(t.Context())
	require.NoError(t, err)
	finds(items(o.Sessions(t.Context(), w.veteran, 0)))(t)
	filterLog(t, w)
	finds(items(o.Requests(t.Context(), false, 0)))(t)
	_, err = o.WaitingJointly(t.Context(), "tournament:1")
	require.NoError(t, err)
	finds(w.Cashier.OpenDisputes(t.Context()))(t)
	_, err = o.EarlierAddresses(t.Context())
	require.NoError(t, err)
	_, err = o.Adjust(t.Context(), testbed.Author, testbed.Name(), office.Adjustment{Player: w.veteran, Subject: "gift", Amount: 5000})
	require.NoError(t, err)
	_, err = o.WaitingResolutions(t.Context())
	require.NoError(t, err)
	_, err = o.Upload(t.Context(), testbed.Author, testbed.Name(), testbed.Blank.Files(t, "uploaded"))
	require.NoError(t, err)
	require.NoError(t, office.Studies{DB: w.DB, Rounds: 100}.StudyNext(t.Context()))
	require.NoError(t, o.CloseObsolete(t.Context()))
	round, err := o.Round(t.Context(), w.round)
	finds(round.Steps, err)(t)
}

func filterLog(t *testing.T, w *world) {
	o, now := w.Office(), time.Now()
	disputed, err := o.AuditLog(t.Context(), auditlog.Filter{Action: auditlog.Contradicted}, 0)
	finds(disputed.Items, err)(t)
	shortID := disputed.Items[0].Target[:8]
	finds(o.Search(t.Context(), shortID))(t)
	for _, filter := range []auditlog.Filter{
		{},
		{Target: catalog.MerchantTarget(w.Merchant)},
		{Target: shortID},
		{Person: "ann"},
		{Person: "bob"},
		{Person: "ann", Action: auditlog.Contradicted},
		{Person: "bob", Action: auditlog.Contradicted},
		{From: now.AddDate(0, 0, -3), Until: now.AddDate(0, 0, -1)},
		{Person: "bob", From: now.AddDate(0, 0, -3), Until: now.AddDate(0, 0, -2).Add(-20 * time.Minute)},
	} {
		page, err := o.AuditLog(t.Context(), filter, 0)
		finds(page.Items, err)(t)
		_, err = o.AuditLog(t.Context(), filter, page.Next)
		require.NoError(t, err)
	}
	for _, filter := range []auditlog.Filter{{Person: "ann", Action: auditlog.Kicked}, {Person: "bob", Action: auditlog.Kicked}} {
		page, err := o.AuditLog(t.Context(), filter, 0)
		require.NoError(t, err)
		require.Empty(t, page.Items)
	}
	choices, err := o.LogChoices(t.Context())
	finds(choices.People, err)(t)
}

func items[T any](page db.Page[T], err error) ([]T, error) { return page.Items, err }
