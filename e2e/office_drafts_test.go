package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
)

func officeDraftsStayWithTheirWorkAndTheirAuthor(t *testing.T) {
	b := formsTab{openOffice(t, newOfficeAccount(t, "olga")), shared.casino(t)}
	b.keepsDraftsOfNamesakesApart(t)
	ann := b.casino.launched("ann")
	b.paysOnceAfterALostAnswer(ann)
	b.closesFormForAnotherMember(t)
}

// Two merchants each have a player of one name, so the forms of their transfers have one title.
func (b formsTab) keepsDraftsOfNamesakesApart(t *testing.T) {
	var rows []string
	for range 2 {
		p := shared.casino(t).player("twin", 1000)
		p.join("fortune_ox")
		p.SetFault(cluster.Say("{}"))
		defer p.SetFault(nil)
		p.merchantAction("kick").OK()
		rows = append(rows, fmt.Sprintf(`tr:has(a[title=%q])`, p.awaitStuck("cashout").transfer))
	}
	b.visit("twin", "/transfers")
	b.clickIn(rows[0], "Resolve")
	b.fill("txId", "tx-first")
	b.escape()

	b.clickIn(rows[1], "Resolve")
	b.await(`dialog [name="txId"]`)
	assert.Empty(t, b.value("txId"))
	b.escape()
	b.clickIn(rows[0], "Resolve")
	b.awaitValue("txId", "tx-first")
	b.click("Cancel")
}

func (b formsTab) paysOnceAfterALostAnswer(p *player) {
	b.visit("Gift or adjust", "%s", p.adminPath(""))
	b.interceptFetch(`const answer = await send(); if (request.method === "POST") throw new TypeError(); return answer`)
	b.click("Gift or adjust")
	b.fill("amount", "12")
	b.fill("reason", "A welcome")
	b.click("Book it")
	b.awaitText("dialog "+alert, "may or may not have been done")
	b.click("Cancel")

	b.interceptFetch(`return send()`)
	b.click("Gift or adjust")
	b.awaitText("dialog .notice", "It was sent and got no answer")
	b.lookAtWarning("unanswered-draft")
	b.click("Book it")
	b.awaitText(".toast", "booked")
	assert.Equal(b.t, "1200", p.column("payment", "amount"))
}

func (b formsTab) closesFormForAnotherMember(t *testing.T) {
	b.click("Gift or adjust")
	b.fill("amount", "34")
	pat := newOfficeAccount(t, "pat")
	// As another tab would, which shares the cookie.
	require.True(t, mustEvaluate[bool](b.tab, fmt.Sprintf(`fetch("/api/login", {
		method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify({name: %q, password: %q})
	}).then(answer => (dispatchEvent(new Event("online")), answer.ok))`, pat.Name, pat.Password)))
	b.awaitText(".member", pat.Name)
	assert.Empty(t, b.texts("dialog"))
	b.click("Gift or adjust")
	b.await(`dialog [name="amount"]`)
	assert.Empty(t, b.value("amount"))
}

// escape leaves a form, and so keeps its draft.
func (b formsTab) escape() {
	b.t.Helper()
	b.do(chromedp.KeyEvent(kb.Escape))
	eventually(b.t, "the form has closed", func() bool { return len(b.texts("dialog")) == 0 })
}
