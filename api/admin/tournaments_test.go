package admin_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	backoffice "github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// largeCup is a running tournament that one person may not end.
type largeCup struct {
	id       tournament.ID
	ann, bob apitest.Staff
}

func newLargeCup(t *testing.T) largeCup {
	o := newOffice(t)
	id := fixture.New(t, o.DB).AddTournament(tournament.Plan{
		EndsAt: time.Now().Add(time.Hour), Scoring: tournament.Events, EventKind: "cheer", Prizes: []tournament.Band{{Places: 1, Amount: 100_001}},
	})
	return largeCup{id, o.shared(staff.Operator), o.shared(staff.Admin)}
}

func (c largeCup) path(rest string) string { return fmt.Sprint("/tournaments/", c.id, rest) }

func (c largeCup) settle(by apitest.Staff) backoffice.Request {
	return apitest.BodyAs[struct {
		Request backoffice.Request `json:"request"`
	}](by.Post(c.path("/settle"), object{"mayWait": true})).Request
}

func (c largeCup) shown() string { return c.ann.Get(c.path("")).OK() }

func TestFirstSettleNowOfALargeTournamentWaitsAmongTheRequests(t *testing.T) {
	c := newLargeCup(t)
	testbed.Race(4, func(int) { assert.Equal(t, backoffice.Waiting, c.settle(c.ann).Status) })
	request := c.settle(c.ann)
	assert.Empty(t, request.Others, "five presses make one request")
	assert.Contains(t, c.bob.Get("/requests?status=waiting").OK(), fmt.Sprintf(`{"id":%d,`, request.ID))
	assert.Contains(t, c.shown(), fmt.Sprintf(`"earlyEnd":{"id":%d,`, request.ID))

	approve := fmt.Sprintf("/requests/%d/approve", request.ID)
	c.ann.Post(approve, nil).Refused(http.StatusForbidden, "somebody else")
	assert.Contains(t, c.shown(), `"status":"running"`)
	c.bob.Post(approve, nil).OK()
	assert.Contains(t, c.shown(), `"status":"closing"`)

	today := time.Now().UTC()
	log := apitest.BodyAs[auditlog.Page](c.ann.Get(fmt.Sprintf("/log?target=%s&by=%s&action=%s&from=%s&to=%s", tournament.Target(c.id), c.bob.Name,
		tournament.ActionSettleAsked, request.At.Format(time.DateOnly), today.Format(time.DateOnly))))
	require.Len(t, log.Items, 1)
	assert.Equal(t, []string{c.ann.Name, c.bob.Name}, []string{log.Items[0].By, log.Items[0].Approver})
}

func TestScriptIsStillRefusedUntilASecondPersonAsksToSettle(t *testing.T) {
	c := newLargeCup(t)
	c.ann.Post(c.path("/settle"), nil).Refused(http.StatusConflict, "somebody else also asks")
	c.bob.Post(c.path("/settle"), nil).OK()
	assert.Contains(t, c.shown(), `"status":"closing"`)
	assert.NotContains(t, c.shown(), "earlyEnd")
}

func TestRejectedSettleNowNoLongerCountsAndACancelClosesOne(t *testing.T) {
	c := newLargeCup(t)
	c.bob.Post(fmt.Sprintf("/requests/%d/reject", c.settle(c.ann).ID), nil).OK()
	again := c.settle(c.bob)
	assert.Equal(t, backoffice.Waiting, again.Status)
	c.bob.Post(c.path("/cancel"), nil).OK()
	c.ann.Post(fmt.Sprintf("/requests/%d/approve", again.ID), nil).Refused(http.StatusConflict, "closed: the tournament is already cancelled")
}

func TestSettleNowApprovesOnlyARequestThatWasSeen(t *testing.T) {
	c := newLargeCup(t)
	asked := c.settle(c.ann)
	assert.Equal(t, backoffice.Waiting, c.settle(c.bob).Status, "his dialog was open before she asked")
	c.bob.Post(c.path("/settle"), object{"mayWait": true, "approves": asked.ID}).OK()
	assert.Contains(t, c.shown(), `"status":"closing"`)
}
