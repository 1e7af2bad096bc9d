package e2e

import (
	"fmt"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
)

func (d officeDay) spotsRepeat() {
	bob := shared.casino(d.t).launched("bob")
	ask := func(role staff.Role) office.Request {
		fields := object{"key": uniqueName("key"), "reason": "Ticket 88", "subject": "compensation", "amount": 120_000}
		return apitest.BodyAs[office.Request](sharedOperator(d.t, role).Post(bob.adminPath("/adjustments"), fields))
	}
	first, second := ask(staff.Operator), ask(staff.Admin)
	d.visit("Compensation of +$1,200.00 for bob", "/players/%d", bob.uid())
	d.look("player-requests")
	d.click("Gift or adjust")
	d.awaitText("dialog", "waiting, asked by "+first.Asked.By)
	d.look("gift-beside-others")

	d.visit("asks for the same amount", "/requests/%d", first.ID)
	d.look("request-with-a-twin")
	d.click("Approve")
	d.confirm("Approve and carry out", "The request is approved")
	bob.awaitPayments("120000")
	d.visit("has already booked the same amount", "/requests/%d", second.ID)
	d.click("Approve")
	d.fill("reason", "It looks right")
	d.look("approve-repeat")
	d.click("Approve and carry out")
	d.awaitText(`[role="alert"]`, "approve it as a repeat")
	assert.Equal(d.t, "120000", bob.column("payment", "amount"))
	d.tick("repeat")
	d.click("Approve and carry out")
	bob.awaitPayments("120000 120000")
}

func (p *player) awaitPayments(amounts string) {
	p.t.Helper()
	eventually(p.t, "the payments are "+amounts, func() bool { return p.column("payment", "amount") == amounts })
}

func (d officeDay) movesCalls() {
	s := shared.casino(d.t).cashoutAtAShutAddress()
	d.visit("has not finished 1 transfer ($12.50 owed)", "/")
	d.visit("Sent to an earlier wallet URL", "/transfers/%s", s.transfer)
	d.look("transfer-at-an-earlier-address")
	d.visit("Calls at earlier addresses", "/merchants/%d", s.ID)
	d.look("earlier-addresses")
	d.click("Move calls")
	d.look("move")
	d.confirm("Ask to move them", "waits for a second person")

	request := office.Request{ID: s.latestRequest()}
	d.visit("1 transfer ($12.50 owed)", "/requests/%d", request.ID)
	d.look("request-to-move")
	sharedOperator(d.t, staff.Operator).Post(requestPath(request, "/approve"), nil).OK()
	s.player.awaitCashedOut(1250)
}

func (d officeDay) settlesDispute() {
	s := shared.casino(d.t).disputedCashout()
	const bothSides = "We booked $12.50, but the merchant has no record of it."
	for name, route := range map[string]string{"overview": "/", "player": fmt.Sprint("/players/", s.player.uid())} {
		d.visit(bothSides, "%s", route)
		d.lookAtWarning("dispute-on-the-" + name)
	}
	d.visit("Agree the difference", "/transfers/%s", s.transfer)
	d.awaitText(".about", "Disputed")
	d.lookAtWarning("dispute")
	d.click("Record the settlement")
	d.confirm("Record it", "The dispute is settled")
	d.awaitText("main", "Settled by "+d.pat.Name)
	d.awaitText(".about", "Done")
	d.look("dispute-settled")
}
