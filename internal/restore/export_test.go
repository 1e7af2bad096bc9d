package restore_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestAnExportIsTakenOnlyIfItCanBeTrusted(t *testing.T) {
	f := newPlatform(t, merchant.TransferWallet)
	other := fixture.New(t, f.DB)
	other.Admit(f.saga, 1)
	then(enter, leave)(f.Launch(f.saga, 1000))
	in := f.Admit(f.saga, 1000)
	backup := f.BackUp()
	then(win, leave)(in)
	then(enter, win, leave, enter)(f.Launch(f.saga, 1000))
	f.crash(backup)
	// Three are in the backup. Then come the cash-out of its stay, a lost stay, and a stranded deposit.
	books := f.Wallet.Journal()
	require.Len(t, books, 7)
	for i := range books {
		books[i].At = books[0].At.Add(time.Duration(i) * time.Second)
	}
	clean, untouched := f.plan(f.Export(fixture.CSV(books))), f.checksum()
	require.Len(t, clean.Findings, 3)

	changed := func(change func(books []fixture.Booking)) string {
		books := slices.Clone(books)
		change(books)
		return fixture.CSV(books)
	}
	all := func(change func(*fixture.Booking)) string {
		return changed(func(books []fixture.Booking) {
			for i := range books {
				change(&books[i])
			}
		})
	}
	for complaint, file := range map[string]string{
		"it may begin too late":             fixture.CSV(books[3:]),
		"lacks 1 of our transfers":          fixture.CSV(slices.Delete(slices.Clone(books), 1, 2)),
		"check --units":                     all(func(b *fixture.Booking) { b.Amount *= 100 }),
		"give its --zone":                   all(func(b *fixture.Booking) { b.At = b.At.Add(8 * time.Hour) }),
		"line 9: it is a transfer of merch": fixture.CSV(append(slices.Clone(books), other.Wallet.Journal()...)),
		"line 2: it has \"7\" for our":      changed(func(b []fixture.Booking) { b[0].Player = "7" }),
		"line 5: it has \"7\" for our":      changed(func(b []fixture.Booking) { b[3].Player = "7" }),
		"line 8: it is pending":             changed(func(b []fixture.Booking) { b[6].Status = "pending" }),
		"the id of another row":             changed(func(b []fixture.Booking) { b[6].ID = b[4].ID }),
		"the player must have 1 to 64":      changed(func(b []fixture.Booking) { b[6].Player = strings.Repeat("x", 65) }),
		"a column for the player":           strings.Replace(fixture.CSV(books), "merchant_uid", "note", 1),
		"a debit or a credit":               strings.Replace(fixture.CSV(books), "action,kind", "note,remark", 1),
		"nothing shows which came first":    changed(func(b []fixture.Booking) { b[6].At = b[5].At; b[0], b[3] = b[3], b[0] }),
	} {
		_, err := f.Restorer().Apply(t.Context(), testbed.Author, f.Export(file))
		assert.ErrorContains(t, err, complaint)
	}
	for complaint, file := range map[string]string{
		"has no seconds": regexp.MustCompile(`:\d\dZ`).ReplaceAllString(fixture.CSV(books), "Z"),
		"the refund of an earlier restore": fixture.CSV(append(slices.Clone(books), fixture.Booking{
			ID: cashier.RefundID(books[6].ID), Player: books[6].Player, Action: merchant.Credit, Status: merchant.Done, Amount: books[6].Amount, At: books[6].At,
		})),
	} {
		withFeed := f.Export(file)
		require.NoError(t, withFeed.Feeds.Read(strings.NewReader(`{"operationId": "1.1", "merchant_uid": "ann"}`)))
		_, err := f.Restorer().Apply(t.Context(), testbed.Author, withFeed)
		assert.ErrorContains(t, err, complaint)
	}
	misnamed := f.Export(fixture.CSV(books))
	misnamed.Paid = map[string]bool{"round:7": true}
	_, err := f.Restorer().Apply(t.Context(), testbed.Author, misnamed)
	require.ErrorContains(t, err, `"round:7" is nothing that is still to be decided`)
	require.Equal(t, untouched, f.checksum(), "a refusal changed something")

	sameTime := func(b []fixture.Booking) { b[6].At = b[5].At }
	for name, files := range map[string][]string{
		"newest first":           {changed(func(b []fixture.Booking) { sameTime(b); slices.Reverse(b) })},
		"in no order":            {changed(func(b []fixture.Booking) { b[1], b[6] = b[6], b[1] })},
		"in parts that overlap":  {fixture.CSV(books[4:]), fixture.CSV(books[:6])},
		"with a rejected credit": {fixture.CSV(append([]fixture.Booking{{ID: books[5].ID, Action: merchant.Credit, Status: merchant.Rejected, At: books[0].At}}, books...))},
	} {
		assert.Equal(t, clean.Findings, f.plan(f.Export(files...)).Findings, name)
	}
	vouched := f.Export(fixture.CSV(books[3:]))
	vouched.Whole = true
	assert.Equal(t, clean.Findings, f.plan(vouched).Findings)

	notOurs, older := books[6], books[6]
	notOurs.ID, notOurs.Player = "TX-\x1b[2J", "eve"
	older.ID, older.At = ids.Transfer(uuid.NewSHA1(uuid.Nil, nil).String()), older.At.Add(-time.Hour)
	result := f.plan(f.Export(fixture.CSV(append([]fixture.Booking{older, notOurs}, books...))))
	assert.Equal(t, clean.Findings, result.Findings[:3])
	assert.Equal(t, []restore.Class{restore.Foreign, restore.Foreign}, []restore.Class{result.Findings[3].Class, result.Findings[4].Class})
	assert.NotContains(t, result.Text(), "\x1b")

	f.GiveCurrencies("EUR")
	unnamed, err := sheet.Read(t.Context(), strings.NewReader(strings.Replace(fixture.CSV(books), "currency", "note", 1)), sheet.Options{Decimals: sheet.Decimals{testbed.Currency: 2, "EUR": 2}})
	require.NoError(t, err)
	vouched.Files[0].Sheet = unnamed
	_, err = f.Restorer().Plan(t.Context(), vouched)
	assert.ErrorContains(t, err, "it names no currency")
}

func TestACopyOfAFeedIsReadAsItsItemsOrPagesWereSaved(t *testing.T) {
	t.Parallel()
	const item = `{"roundId": 7, "merchant_uid": "ann", "win": 5, "settledAt": "2027-01-01T00:00:00Z", "later": true}`
	var want restore.FeedCopy
	require.NoError(t, want.Read(strings.NewReader(item)))
	for _, text := range []string{"\uFEFF" + item + "\r\n", "[\n" + item + "]", `{"items": [` + item + `], "cursor": 1} {"items": []}`} {
		var got restore.FeedCopy
		require.NoError(t, got.Read(strings.NewReader(text)), text)
		assert.Equal(t, want, got)
	}
	for text, complaint := range map[string]string{
		"": "no items", "roundId,win": "after 0 items", item + `{"req_id": "x"}`: "after 1 items: the next is not an item", "[" + item: "after 1 items",
		`{"roundId": "seven"}`: "roundId must be an integer",
	} {
		assert.ErrorContains(t, new(restore.FeedCopy).Read(strings.NewReader(text)), complaint)
	}
}
