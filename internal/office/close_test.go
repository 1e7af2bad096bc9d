package office_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// A spoiler makes a request that waits, and returns what makes it obsolete.
type spoiler func(desk) (request office.Request, spoil func())

func (d desk) must(request office.Request, err error) office.Request {
	d.t.Helper()
	require.NoError(d.t, err)
	return request
}

func (d desk) newMath(version string) catalog.Files {
	files := testbed.Blank.Files(d.t, d.p.Game)
	files.Strips = bytes.Replace(files.Strips, []byte(`"version": 1`), []byte(`"version": `+version), 1)
	return files
}

func (d desk) askForCampaign(draft luckydraw.Draft) office.Request {
	draft.Merchant, draft.Plan = d.f.Merchant, d.f.Plan(`"awards": [{"code": "coin", "name": "Coin", "kind": "money", "amount": 5000, "weight": 1}]`)
	return d.must(d.Ask(d.t.Context(), ann, testbed.Name(), draft))
}

func (d desk) letEndPass(r office.Request, path string) func() {
	return func() {
		testbed.Exec(d.t, d.DB, `UPDATE staff_request SET details = JSON_SET(details, ?, '2001-01-01T00:00:00Z') WHERE id = ?`, path, r.ID)
	}
}

func changeAccess(change func(*staff.Access)) spoiler {
	return func(d desk) (office.Request, func()) {
		name, roster := testbed.Name(), staff.Roster{DB: d.DB}
		testbed.Exec(d.t, d.DB, `INSERT INTO staff (name, role, password_hash) VALUES (?, 'operator', '')`, name)
		return d.compensate(auditlog.Author{By: name, Reason: "a friend"}, 5000), func() {
			_, err := roster.Edit(d.t.Context(), bob, name, func(a *staff.Access) error { change(a); return nil })
			require.NoError(d.t, err)
		}
	}
}

func askToMove(d desk) (office.Request, cashier.Transfer) {
	d.f.Wallet.Fail(merchant.Credit, fixture.LoseReply)
	cashout := d.f.Attempt(*d.f.Drain(d.p.Close()))
	return d.must(d.askToMove(d.f.ChangeWalletURL())), cashout
}

var spoilers = []struct {
	why  string
	make spoiler
}{
	{"may no longer ask for it", changeAccess(func(a *staff.Access) { a.Enabled = false })},
	{"may no longer ask for it", changeAccess(func(a *staff.Access) { a.Role = staff.Viewer })},
	{"the transfer is already done", func(d desk) (office.Request, func()) {
		d.f.Wallet.Fail(merchant.Credit, fixture.LoseReply)
		cashout := d.f.Attempt(*d.f.Drain(d.p.Close()))
		booking := cashier.Booking{Outcome: merchant.Done, Amount: new(money.Amount(5000))}
		request := d.must(d.Resolve(d.t.Context(), ann, testbed.Name(), office.Resolution{Transfer: cashout.ID, Booking: booking}))
		waiting, err := d.WaitingResolutions(d.t.Context())
		require.NoError(d.t, err)
		assert.Equal(d.t, idsOf(request), idsOf(waiting[cashout.ID]...))
		return request, func() { d.f.Attempt(cashout) }
	}},
	{"no unfinished call waits", func(d desk) (office.Request, func()) {
		request, cashout := askToMove(d)
		return request, func() { d.f.Attempt(cashout) }
	}},
	{"present wallet URL", func(d desk) (office.Request, func()) {
		request, _ := askToMove(d)
		return request, func() { d.f.ChangeWalletURL() }
	}},
	{"was to end has passed", func(d desk) (office.Request, func()) {
		request := d.must(d.Ask(d.t.Context(), ann, testbed.Name(), tournament.Plan{
			Merchant: d.f.Merchant, Name: "Cup", EndsAt: time.Now().Add(time.Hour), Scoring: tournament.Events, EventKind: "cheer",
			Prizes: []tournament.Band{{Places: 1, Amount: 5000}},
		}))
		return request, d.letEndPass(request, "$.endsAt")
	}},
	{"was to end has passed", func(d desk) (office.Request, func()) {
		request := d.askForCampaign(luckydraw.Draft{})
		return request, d.letEndPass(request, "$.plan.endsAt")
	}},
	{"the campaign is at version 2", func(d desk) (office.Request, func()) {
		draft := luckydraw.Draft{Campaign: d.f.AddCampaign(""), Version: 1, Plan: d.f.Plan("")}
		return d.askForCampaign(draft), func() {
			_, err := d.f.SaveCampaign(draft)
			require.NoError(d.t, err)
		}
	}},
	{"has ended", func(d desk) (office.Request, func()) {
		id := d.f.AddCampaign("")
		return d.askForCampaign(luckydraw.Draft{Campaign: id, Version: 1}), func() {
			require.NoError(d.t, d.f.Campaigns().SetStatus(d.t.Context(), bob, id, luckydraw.Ended))
		}
	}},
	{"other rules have been set", func(d desk) (office.Request, func()) {
		d.f.OfferBoards(d.p.Game)
		setup := board.Setup{Merchant: d.f.Merchant, Rules: fixture.BoardRules(d.p.Game)}
		setup.Expert.Reward = 5000
		return d.must(d.Ask(d.t.Context(), ann, testbed.Name(), setup)), func() { d.f.OfferBoards(d.p.Game) }
	}},
	{"math has changed", func(d desk) (office.Request, func()) {
		other := d.must(d.Upload(d.t.Context(), ann, testbed.Name(), d.newMath("4")))
		request := d.must(d.Upload(d.t.Context(), ann, testbed.Name(), d.newMath("2")))
		assert.Equal(d.t, idsOf(other), idsOf(request.Others...))
		return request, func() {
			_, err := d.Catalog.AddGame(d.t.Context(), bob, d.newMath("3"), catalog.GameOptions{})
			require.NoError(d.t, err)
		}
	}},
	{"failed its simulation", func(d desk) (office.Request, func()) {
		return d.must(d.Upload(d.t.Context(), ann, testbed.Name(), testbed.Stating(d.newMath("2"), 9400, 9600, 9800))), func() {
			require.NoError(d.t, office.Studies{DB: d.DB, Rounds: 1000}.StudyNext(d.t.Context()))
		}
	}},
}

func TestPointlessRequestClosesByItselfAndSaysWhy(t *testing.T) {
	t.Parallel()
	database := testbed.DB(t)
	for _, s := range spoilers {
		t.Run(s.why, func(t *testing.T) {
			f := fixture.New(t, database)
			d := desk{f.Office(), t, f, f.Admit(f.Game(testbed.Blank), 5000)}
			request, spoil := s.make(d)
			require.NoError(t, d.CloseObsolete(t.Context()))
			require.Equal(t, office.Waiting, d.reread(request).Status)

			spoil()
			require.NoError(t, d.CloseObsolete(t.Context()))
			assert.Equal(t, office.Closed, d.reread(request).Status)
			_, err := d.Approve(t.Context(), bob, request.ID)
			assert.ErrorContains(t, err, s.why)
		})
	}
}

func TestPointlessRequestCannotBeApprovedBeforeTheLoopComesRound(t *testing.T) {
	d := open(t)
	request, spoil := changeAccess(func(a *staff.Access) { a.Enabled = false })(d)
	spoil()
	_, err := d.Approve(t.Context(), bob, request.ID)
	require.ErrorContains(t, err, "is closed")
	assert.EqualValues(t, 5000, d.p.Balance())
}

func TestApprovingAnEarlierRequestLeavesALaterOneWaiting(t *testing.T) {
	d := open(t)
	setup := board.Setup{Merchant: d.f.Merchant, Rules: fixture.BoardRules(d.p.Game)}
	setup.Expert.Reward = 5000
	var requests [3]office.Request
	for i := range requests {
		requests[i] = d.must(d.Ask(t.Context(), ann, testbed.Name(), setup))
	}
	d.must(d.Approve(t.Context(), bob, requests[1].ID))
	_, err := d.Approve(t.Context(), bob, requests[0].ID)
	require.ErrorContains(t, err, "other rules have been set")
	d.must(d.Approve(t.Context(), bob, requests[2].ID))
}
