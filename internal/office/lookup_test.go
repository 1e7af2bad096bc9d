package office_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestTransferIsFoundByTheStartOfItsID(t *testing.T) {
	d := open(t)
	cashout := d.f.Drain(d.p.Close())
	id := string(cashout.ID)
	require.Error(t, d.Retry(t.Context(), ann, cashout.ID), "there is no Temporal, but the line is written")
	for _, typed := range []string{id[:8], strings.ToUpper(id[:8]), id[:13], id} {
		matches, err := d.Search(t.Context(), typed)
		require.NoError(t, err)
		require.Len(t, matches, 1, typed)
		assert.Equal(t, cashout.ID, matches[0].Transfer)
		assert.Equal(t, d.p.ID, matches[0].Player)
		log, err := d.AuditLog(t.Context(), auditlog.Filter{Target: typed}, 0)
		require.NoError(t, err)
		assert.Len(t, log.Items, 1, typed)
	}
	for _, typed := range []string{id[:7] + "%", id[:7] + "_", id[:8] + "%", id + "0"} {
		matches, err := d.Search(t.Context(), typed)
		require.NoError(t, err)
		assert.Empty(t, matches, typed)
	}
}

func TestChangeIsLoggedWithItsApprover(t *testing.T) {
	d := open(t)
	d.adjust(10)
	large := d.must(d.Approve(t.Context(), bob, d.adjust(5000).ID))
	log, err := d.AuditLog(t.Context(), auditlog.Filter{Target: catalog.PlayerTarget(d.p.ID)}, 0)
	require.NoError(t, err)
	require.Len(t, log.Items, 2)
	assert.Equal(t, ann, log.Items[0].Author)
	assert.Equal(t, auditlog.Approval{Approver: "bob", Request: large.ID}, log.Items[0].Approval)
	assert.Zero(t, log.Items[1].Approval)
}

func TestEveryFilterOfTheLogPagesThroughExactlyItsLines(t *testing.T) {
	t.Parallel()
	o, midnight := office.Office{DB: testbed.DB(t)}, time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
	people, actions := []string{"ann", "bob", "cy"}, []auditlog.Action{auditlog.Kicked, auditlog.Adjusted}
	var all []auditlog.Line // Newest first, and seven at each moment, so that pages end among equals.
	for i := 8 * db.PageSize; i > 0; i-- {
		all = append(all, auditlog.Line{
			ID: int64(i), At: midnight.Add(time.Duration(i/7-20) * time.Hour), Action: actions[i%2], Target: []string{"player:1", "player:12"}[i%5/3],
			Author: auditlog.Author{By: people[i%3]}, Approval: auditlog.Approval{Approver: []string{"", people[(i+1)%3]}[i%11%2]},
		})
	}
	require.NoError(t, o.DB.Tx(t.Context(), func(_ context.Context, tx *db.Tx) error {
		for _, l := range all {
			tx.Insert(`audit_log (id, created_at, actor, approver, action, target, reason, old_value, new_value)`,
				l.ID, l.At, l.By, l.Approver, l.Action, l.Target, "", "{}", "{}")
		}
		return nil
	}))

	for fields := range 1 << 5 {
		var f auditlog.Filter
		for bit, set := range []func(){
			func() { f.Target = "player:1" }, func() { f.Person = "bob" }, func() { f.Action = auditlog.Kicked },
			func() { f.From = midnight }, func() { f.Until = midnight.AddDate(0, 0, 1) },
		} {
			if fields>>bit&1 == 1 {
				set()
			}
		}
		var want, got []int64
		for _, l := range all {
			if (f.Target == "" || f.Target == l.Target) && (f.Person == "" || f.Person == l.By || f.Person == l.Approver) &&
				(f.Action == "" || f.Action == l.Action) && !l.At.Before(f.From) && (f.Until.IsZero() || l.At.Before(f.Until)) {
				want = append(want, l.ID)
			}
		}
		for before, more := int64(0), true; more; more = before != 0 {
			page, err := o.AuditLog(t.Context(), f, before)
			require.NoError(t, err)
			for _, l := range page.Items {
				got = append(got, l.ID)
			}
			before = page.Next
		}
		require.NotEmpty(t, want)
		assert.Equal(t, want, got, "%+v", f)
	}
	choices, err := o.LogChoices(t.Context())
	require.NoError(t, err)
	assert.Equal(t, auditlog.Choices{People: people, Actions: []string{"player.adjusted", "player.kicked"}}, choices)
}
