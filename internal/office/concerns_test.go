package office_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

var cy = auditlog.Author{By: "cy", Reason: "the same complaint"}

func (d desk) compensate(by auditlog.Author, amount money.Amount) office.Request {
	d.t.Helper()
	request, err := d.Adjust(d.t.Context(), by, testbed.Name(), office.Adjustment{Player: d.p.ID, Subject: "compensation", Amount: amount})
	require.NoError(d.t, err)
	return request
}

func (d desk) reread(r office.Request) office.Request {
	d.t.Helper()
	r, err := d.Request(d.t.Context(), r.ID)
	require.NoError(d.t, err)
	return r
}

func idsOf(requests ...office.Request) (all []int64) {
	for _, r := range requests {
		all = append(all, r.ID)
	}
	return all
}

func TestRequestSaysWhomItConcernsAndWhatElseWaitsOrWasPaid(t *testing.T) {
	d := open(t)
	longAgo, paid, rejected := d.compensate(ann, 10), d.compensate(ann, 20), d.compensate(ann, 2000)
	testbed.Exec(t, d.DB, `UPDATE staff_request SET decided_at = decided_at - INTERVAL 25 HOUR WHERE id = ?`, longAgo.ID)
	_, err := d.Reject(t.Context(), bob, rejected.ID)
	require.NoError(t, err)
	_, err = d.Adjust(t.Context(), ann, testbed.Name(), office.Adjustment{Player: d.f.Launch(d.p.Game, 0).ID, Subject: "gift", Amount: 1200})
	require.NoError(t, err)
	first := d.compensate(ann, 1200)
	testbed.Exec(t, d.DB, `UPDATE staff_request SET created_at = created_at - INTERVAL 1 WEEK WHERE id = ?`, first.ID)
	testbed.Exec(t, d.DB, `UPDATE player SET frozen = TRUE WHERE uid = ?`, d.p.ID)

	second := d.compensate(cy, 1200)
	assert.Equal(t, d.p.Record().MerchantUID, second.Concerns.MerchantUID)
	assert.NotEmpty(t, second.Concerns.MerchantName)
	assert.True(t, second.Concerns.Frozen)
	assert.Equal(t, idsOf(first, paid), idsOf(second.Others...))
	assert.Equal(t, idsOf(second, paid), idsOf(d.reread(first).Others...))
	account, err := d.Account(t.Context(), d.p.ID)
	require.NoError(t, err)
	assert.Equal(t, idsOf(second, first, paid), idsOf(account.Requests...))
}

func TestSameCompensationIsPaidTwiceOnlyOnPurpose(t *testing.T) {
	d := open(t)
	duplicates := []office.Request{d.compensate(ann, 1200), d.compensate(cy, 1200)}
	refusals := make([]error, len(duplicates))
	testbed.Race(len(duplicates), func(i int) { _, refusals[i] = d.Approve(t.Context(), bob, duplicates[i].ID) })
	require.EqualValues(t, 6200, d.p.Balance())

	for i, refusal := range refusals {
		if refusal != nil {
			require.ErrorContains(t, refusal, "booked the same amount for this player")
			d.must(d.ApproveAs(t.Context(), bob, duplicates[i].ID, office.Choices{Repeat: true}))
			log, err := d.AuditLog(t.Context(), auditlog.Filter{Target: auditlog.Target("request", duplicates[i].ID)}, 0)
			require.NoError(t, err)
			assert.Equal(t, auditlog.RepeatMeant, log.Items[1].Action)
		}
	}
	assert.EqualValues(t, 7400, d.p.Balance())
}

func TestSmallAmountThatAColleagueHasPaidWaits(t *testing.T) {
	d := open(t)
	assert.Equal(t, []office.Status{office.Done, office.Done, office.Done, office.Waiting}, []office.Status{
		d.compensate(ann, 12).Status, d.compensate(ann, 12).Status, d.compensate(cy, 13).Status, d.compensate(cy, 12).Status,
	})
}
