package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/books/invoice"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
)

// firstMonth is where these tests begin a merchant's invoices, so that its months are long over.
const firstMonth = "2020-01"

func (c *casino) billingPath(rest string) string { return fmt.Sprint("/merchants/", c.ID, rest) }

func (c *casino) backdate() {
	c.exec(`UPDATE merchant SET created_at = '2020-01-01' WHERE id = ?`, c.ID)
}

func billingTerms() object {
	return object{
		"from": firstMonth, "revenueShare": 1000, "freeRoundsCap": 2000,
		"bearers": object{"prizes": "shared", "gifts": "house", "rebates": "merchant", "freeRounds": "house"},
	}
}

func (c *casino) agreeTerms() {
	c.backdate()
	sharedOperator(c.t, staff.Admin).Post(c.billingPath("/billing"), billingTerms()).OK()
}

func (c *casino) closeFirstMonth() {
	c.agreeTerms()
	sharedOperator(c.t, staff.Operator).Post(c.billingPath("/invoices/2020-01/close"), nil).OK()
}

func (c *casino) countOf(table string) func() string {
	return c.stateOf(`SELECT COUNT(*) FROM `+table+` WHERE merchant_id = ?`, c.ID)
}

func billingTermsChange(c *casino, _ *operator) adminChange {
	c = c.world.casino(c.t)
	c.backdate()
	return adminChange{
		path: c.billingPath("/billing"), fields: billingTerms(), state: c.countOf("billing_terms"),
		action: invoice.ActionTermsSet, before: "null", after: `"revenueShare":1000`,
	}
}

func termsWithdrawalChange(c *casino, _ *operator) adminChange {
	c = c.world.casino(c.t)
	c.agreeTerms()
	return adminChange{
		path: c.billingPath("/billing/2020-01/withdraw"), state: c.countOf("billing_terms"),
		action: invoice.ActionTermsWithdrawn, before: `"revenueShare":1000`, after: "null",
	}
}

func closingChange(c *casino, _ *operator) adminChange {
	c = c.world.casino(c.t)
	c.agreeTerms()
	return adminChange{
		path: c.billingPath("/invoices/2020-01/close"), state: c.countOf("invoice"),
		action: invoice.ActionClosed, before: "null", after: firstMonth,
	}
}

func correctionChange(c *casino, _ *operator) adminChange {
	c = c.world.casino(c.t)
	c.closeFirstMonth()
	return adminChange{
		path: c.billingPath("/invoices/2020-01/corrections"), state: c.countOf("invoice_correction"),
		fields: object{"key": uniqueName("key"), "currency": "USD", "amount": -5, "note": "A typo"},
		action: invoice.ActionCorrected, before: "null", after: `"amount":-5`,
	}
}

// playInFirstMonth has a player bet $21 and win $11, and then moves that play, with its rollups, to the middle of firstMonth.
func (c *casino) playInFirstMonth() {
	days := int(time.Since(time.Date(2020, 1, 15, 0, 0, 0, 0, time.UTC)).Hours() / 24)
	ann := c.player("ann", 5000)
	loser := ann.join(c.game(testbed.Miser))
	loser.finish(loser.spin("a", 1000).Step)
	loser.finish(loser.spin("b", 1000).Step)
	winner := ann.join(c.game(testbed.Saga))
	winner.finish(winner.spin("c", 100).Step)
	c.merchantAPI("kick", object{"merchant_uid": ann.name}).OK()
	ann.awaitCashedOut(4000)
	awaitFeed[report.Transfer](c, "transfer_feed", 2)

	c.backdate()
	c.exec(fmt.Sprintf(`BEGIN;
		UPDATE wallet_log SET created_at = created_at - INTERVAL %[1]d DAY WHERE uid = %[3]s;
		UPDATE round SET created_at = created_at - INTERVAL %[1]d DAY WHERE uid = %[3]s;
		UPDATE ledger_day SET day = day - INTERVAL %[1]d DAY WHERE merchant_id = %[2]d;
		UPDATE game_day SET day = day - INTERVAL %[1]d DAY WHERE merchant_id = %[2]d;
		UPDATE jackpot_day SET day = day - INTERVAL %[1]d DAY WHERE merchant_id = %[2]d;
		COMMIT`, days, c.ID, ann.uid()))
}

func officeClosesAMonth(t *testing.T) {
	const note = `<b>8%</b> was agreed`
	c := shared.casino(t)
	c.playInFirstMonth()
	c.giveCurrencies("JPY")
	b := openOffice(t, newOfficeAccount(t, "fay"))
	b.awaitText("main", "Players online")
	b.lookAtAll("overview-live-play")

	b.visit("Total$0.00$50.00$40.00$21.00$11.00", "/merchants/%d/statement?from=2020-01-14&to=2020-01-16", c.ID)
	b.lookAtAll("statement-totals")
	b.set("currency", "JPY")
	b.click("Show")
	b.awaitText("main", "Total¥0¥0")
	b.visit("Total$21.00$11.00$10.00", "/merchants/%d/revenue?from=2020-01-01&to=2020-01-31", c.ID)
	b.lookAtAll("revenue")

	b.visit("It has no terms yet", "/merchants/%d/invoices", c.ID)
	b.click("Set terms")
	b.set("from", firstMonth)
	b.look("billing-terms")
	b.fill("revenueShare", "101")
	b.isRefused("Save", "100.0%")
	b.fill("revenueShare", "10")
	b.set("bearers.prizes", "shared")
	b.send("Save", "The terms apply from January 2020.")

	b.visit("2020-01 must be closed first", "/invoices/%d/2020-02", c.ID)
	b.visit("The month can be closed.", "/invoices/%d/2020-01", c.ID)
	c.merchantAPI("invoice", object{"month": firstMonth}).Refused(http.StatusNotFound, "has not been closed")
	b.click("Close the month")
	b.look("close-month")
	b.send("Make the invoice", "is made.")
	b.awaitText("h1", fmt.Sprintf("Invoice %d-2020-01", c.ID))
	assert.Equal(t, []string{"$9.75", "$1.22", "¥0", "¥0"}, b.texts(".sums tfoot td"), "a tenth of $10 less $0.25 for the pool, and that $0.25")
	assert.EqualValues(t, 122, apitest.BodyAs[invoice.Invoice](c.merchantAPI("invoice", object{"month": firstMonth})).Sections[0].Due)
	b.lookAtAll("invoice")
	b.resize(screen{"sideways", 640, 360})
	b.photograph("office-invoice-sideways")

	b.resize(screen{"a4", 718, 1047})
	call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	printed := evaluate[string](b.tab, `document.body.innerText`)
	assert.Contains(t, printed, c.Name)
	assert.Contains(t, printed, "$1.22")
	assert.NotRegexp(t, `Audit log|Menu|Print|Correct|is made`, printed)
	b.photograph("office-invoice-printed")
	call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "screen"})
	b.resize(desktop)

	b.click("Correct")
	b.fill("amount", "0.19")
	b.fill("note", note)
	b.look("invoice-correction")
	b.send("Put it on the next invoice", "The correction is on the invoice for February 2020.")
	b.visit("Correction to January 2020: "+note+"-$0.19", "/invoices/%d/2020-02", c.ID)
	b.lookAtAll("invoice-preview")
	b.visit("$1.22 · ¥0", "/merchants/%d/invoices", c.ID)
	b.lookAtAll("invoices")
	b.visit(c.Name+"$0.25$0.00$0.25", "/invoices?month=2020-01")
	b.lookAtAll("month-end")
}
