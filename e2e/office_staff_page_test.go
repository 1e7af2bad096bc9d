package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/office/staff"
)

const officeAlert = `[role="alert"]`

// shownKey waits for the form that sets up a second factor, and for its QR code to be drawn.
func (b officeTab) shownKey() staff.Key {
	b.t.Helper()
	eventually(b.t, "the QR code shows", func() bool { return evaluate[bool](b.tab, `document.querySelector(".qr").naturalWidth > 0`) })
	return staff.Key(strings.ReplaceAll(b.texts(".secret code")[0], " ", ""))
}

func (b officeTab) fillEnrolment(password string) {
	b.t.Helper()
	b.fill("firstCode", apitest.CodeAt(b.t, b.shownKey(), time.Now()))
	b.fill("password", password)
}

func (b officeTab) storeRecoveryCodes() []string {
	b.t.Helper()
	b.await(".recovery")
	codes := strings.Fields(b.texts(".recovery code")[0])
	require.Len(b.t, codes, 10)
	b.click("I have stored them")
	b.await(".sidebar")
	return codes
}

func officeSetsUpRequiresAndResetsASecondFactor(t *testing.T) {
	w := officeWorld(t)
	olga, pat := apitest.NewStaff(t, w.DB, w.adminURL(), staff.Admin), apitest.NewStaff(t, w.DB, w.adminURL(), staff.Admin)
	b := officeTab{newTab(browser(t), t, http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden)}
	b.resize(desktop)
	b.open(w.adminURL() + "/#/factor")
	b.logIn(officeAccount{olga.Name, olga.Password})

	key := b.shownKey()
	b.look("factor-set-up")
	b.visit("First code", "/factor?back=from-the-app")
	b.fill("firstCode", "12345")
	b.fill("password", olga.Password)
	b.click("Turn it on")
	b.awaitText(officeAlert, "First code: it is wrong.")
	assert.Equal(t, string(key), string(b.shownKey()), "neither a refresh nor a refusal changes the key")
	b.fillEnrolment(olga.Password)
	b.doubleTap("Turn it on", func() { b.await(".recovery") })
	b.look("factor-recovery-codes")
	codes := b.storeRecoveryCodes()
	b.awaitText("main", "Recovery codes left10")
	b.look("factor-on")

	b.click("Log out")
	b.logIn(officeAccount{olga.Name, olga.Password})
	eventually(t, "the code has the focus", func() bool { return evaluate[string](b.tab, `document.activeElement.name`) == "code" })
	b.look("login-code")
	b.fill("code", "12345")
	b.click("Log in")
	b.awaitText(officeAlert, "Code: it is wrong, or has been used.")
	b.fill("code", apitest.Factor{Key: key}.NextCode(t))
	b.click("Log in")

	b.click("New recovery codes")
	b.fill("password", olga.Password)
	b.fill("code", codes[0])
	b.look("factor-renew")
	b.click("Get them")
	codes = b.storeRecoveryCodes()
	b.click("Move to a new phone")
	b.fillEnrolment(olga.Password)
	b.fill("code", codes[0])
	b.look("factor-replace")
	b.click("Replace")
	codes = b.storeRecoveryCodes()
	assert.NotContains(t, evaluate[string](b.tab, `JSON.stringify([localStorage, sessionStorage])`), codes[0])
	b.click("Turn off")
	b.fill("password", olga.Password)
	b.fill("code", codes[0])
	b.click("Turn it off")
	b.awaitText("main", "First code")

	// It becomes required while her log-in is open.
	pat.Enrol()
	pat.Patch("/staff/"+olga.Name, object{"factorRequired": true}).OK()
	b.visit("A second factor is required of "+olga.Name, "/staff")
	b.fillEnrolment(olga.Password)
	assert.Empty(t, b.texts(".sidebar"))
	b.look("factor-required")
	key = b.shownKey()
	b.interceptFetch(`const answer = await send(); if (path === "/api/factor") throw new TypeError("lost"); return answer;`)
	b.click("Turn it on")
	b.awaitText("main", "you may not have seen your recovery codes")
	b.click("New recovery codes")
	b.fill("password", olga.Password)
	b.fill("code", apitest.Factor{Key: key}.NextCode(t))
	b.click("Get them")
	b.storeRecoveryCodes()
	assert.Empty(t, b.texts("main .notice"))

	b.visit("It is required only of", "/staff")
	b.click("Require it of everyone")
	b.look("staff-require")
	b.confirm("Require", "now required of everyone")
	b.awaitText("main", "It is required of everyone.")
	b.look("staff-factors")
	b.click("Edit")
	b.look("staff-edit")
	b.tick("factorRequired")
	b.confirm("Save", "The access of "+pat.Name+" is changed.")
	assert.Contains(t, string(pat.LogOf("staff:" + pat.Name)[0].After), `"factorRequired":true`)
	b.click("Reset factor")
	b.look("staff-reset-factor")
	b.confirm("Reset", "The second factor of "+pat.Name+" is reset.")
	b.awaitText("main", "Must set up a second factor")
	pat.Get("/me").Refused(http.StatusUnauthorized, "log in")
	b.visit("Second factor reset", "/log")
	b.look("staff-log")
}

func officeSignsOnThroughAnotherSite(t *testing.T) {
	w, idp := officeWorld(t), apitest.NewIdentityProvider(t)
	idp.SetDown(true)
	w.restartOffice(t, idp.Settings()...)
	b := officeTab{newTab(browser(t), t, http.StatusUnauthorized, http.StatusForbidden, http.StatusServiceUnavailable)}
	signOn := func(answer, group string) {
		idp.Next(object{"sub": "8f1c", "email": "Ann.Lee@example.com", "groups": []string{group}})
		b.click("Use single sign-on")
		b.click(answer)
	}
	b.open(w.adminURL() + "/#/staff").await(`[name="password"]`)
	b.look("login-sso")
	b.click("Use single sign-on")
	b.awaitText(officeAlert, "The sign-on provider cannot be reached")

	idp.SetDown(false)
	signOn("Deny", "owners")
	b.awaitText(officeAlert, "The provider did not let you in (access_denied).")
	signOn("Allow", "cleaners")
	b.awaitText(officeAlert, "You are in none of the groups")
	b.lookAtWarning("login-sso-refused")

	signOn("Allow", "owners")
	b.awaitText(".member", "ann.lee@example.com · admin")
	assert.Equal(t, w.adminURL()+"/#/staff", evaluate[string](b.tab, `location.href`), "it returns to where it began, without the code")
	b.awaitText("main", "Single sign-on")
	b.look("staff-sso")
	assert.Empty(t, b.texts(".member a"), "there is no password to change")

	b.open("about:blank") // Or the page would report the restart on its console.
	w.restartOffice(t, "SLOTD_OIDC_ONLY", "true")
	b.open(w.adminURL())
	b.click("Log out")
	b.awaitText("main", "Use single sign-on")
	assert.Empty(t, b.texts("input"))
	b.look("login-sso-only")
	b.open(w.adminURL()+"/?state=stale&code=stale").awaitText(officeAlert, "not the last that this browser began")
}
