package admin_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/api/admin"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
)

const finishPath = "/login/sso/finish"

// ssoOffice has a provider, none of whose secrets may reach the log.
type ssoOffice struct {
	office
	idp     *apitest.IdentityProvider
	browser apitest.Staff
}

func newSSOOffice(t *testing.T, settings ...string) ssoOffice {
	return officeOf(t, apitest.NewIdentityProvider(t), settings...)
}

func officeOf(t *testing.T, idp *apitest.IdentityProvider, settings ...string) ssoOffice {
	o := newOffice(t, append(idp.Settings(), settings...)...)
	t.Cleanup(func() {
		for i, secret := range idp.Secrets() {
			assert.False(t, strings.Contains(o.logged(), secret), "secret %d is in the log", i)
		}
	})
	return ssoOffice{o, idp, apitest.Staff{T: t, Origin: o.AdminURL}}
}

func (o ssoOffice) try(claims object) apitest.Reply {
	o.t.Helper()
	return o.browser.TrySignOn(o.idp, claims)
}

func (o ssoOffice) signOn(claims object) apitest.Staff {
	o.t.Helper()
	return o.browser.Admitted(o.try(claims))
}

func (o ssoOffice) accounts() int {
	return testbed.Get[int](o.t, o.DB, `SELECT COUNT(*) FROM staff WHERE sso_issuer = ?`, o.idp.Issuer)
}

func person(subject string, groups ...string) object { return object{"sub": subject, "groups": groups} }

func roleOf(s apitest.Staff) staff.Role { return apitest.BodyAs[staff.Member](s.Get("/me")).Role }

func TestRoleFollowsTheGroupsAtEachSignOn(t *testing.T) {
	o, sub := newSSOOffice(t), testbed.Name()
	o.try(person(sub, "cleaners", "Owners")).Refused(http.StatusForbidden, "none of the groups")
	assert.Zero(t, o.accounts())

	first := o.signOn(person(sub, "finance", "owners", "support"))
	assert.Equal(t, staff.Admin, roleOf(first))
	second := o.signOn(object{"sub": sub, "groups": "traders"})
	assert.Equal(t, first.Name, second.Name)
	assert.Equal(t, staff.Operator, roleOf(first), "in their other log-ins too")

	o.try(object{"sub": sub}).Refused(http.StatusForbidden, "none of the groups")
	assertLoggedOut(t, first)
	assertLoggedOut(t, second)
	barred, err := staff.Barred(t.Context(), o.DB, first.Name, staff.Operator)
	assert.NoError(t, err)
	assert.True(t, barred, "so their waiting requests close")

	lines := o.signOn(person(sub, "finance")).LogOf("staff:" + first.Name)
	assert.Len(t, lines, 3, "added, and two changes of role")
	assert.Equal(t, "single sign-on", lines[0].By)
}

func TestAccountBelongsToItsIssuerAndSubjectWhateverNameIsClaimed(t *testing.T) {
	o := newSSOOffice(t)
	local := o.hire(staff.Admin)
	claiming := func(subject, name string) object {
		return with(person(subject, "finance"), object{"preferred_username": name})
	}
	assert.Equal(t, local.Name+"-2", o.signOn(claiming("one", local.Name)).Name)
	assert.Equal(t, local.Name+"-3", o.signOn(with(person("two", "finance"), object{"email": strings.ToUpper(local.Name)})).Name)
	assert.Equal(t, local.Name+"-2", o.signOn(claiming("one", "renamed")).Name)
	assert.Equal(t, local.Name+"-4", newSSOOffice(t).signOn(claiming("one", local.Name)).Name, "at another provider")
	assert.Equal(t, staff.Admin, roleOf(local))

	for claimed, given := range map[string]string{"Command Line": "command-line", "李": "member", "slotd": "slotd-2", strings.Repeat("x", 99): strings.Repeat("x", 56)} {
		assert.Regexp(t, "^"+given+`(-\d+)?$`, o.signOn(claiming(testbed.Name(), claimed)).Name)
	}
}

func TestFirstSignOnsAtOnceMakeOneAccount(t *testing.T) {
	o, sub := newSSOOffice(t), testbed.Name()
	testbed.Race(5, func(int) { assert.Equal(t, http.StatusOK, o.try(person(sub, "finance")).Status) })
	assert.Equal(t, 1, o.accounts())
}

func TestAdminCanDisableASignOnAccountButNotGiveItAPasswordOrARole(t *testing.T) {
	o, claims := newSSOOffice(t), person(testbed.Name(), "support")
	boss, k := o.shared(staff.Admin), o.signOn(claims)
	boss.Post("/staff/"+k.Name+"/reset", nil).Refused(http.StatusConflict, "single sign-on")
	boss.Patch("/staff/"+k.Name, object{"role": "admin"}).Refused(http.StatusConflict, "follows their groups")
	k.TryLogIn().Refused(http.StatusUnauthorized, "wrong")
	_, enrolment := k.Enrolment()
	k.Send(http.MethodPost, "/factor", enrolment).Refused(http.StatusConflict, "single sign-on")

	boss.Patch("/staff/"+k.Name, object{"enabled": false}).OK()
	assertLoggedOut(t, k)
	o.try(claims).Refused(http.StatusForbidden, "disabled")
}

func TestBadIDTokenIsRefusedAndTheLogSaysWhy(t *testing.T) {
	o := newSSOOffice(t)
	for _, bad := range []struct {
		claim  string
		value  any
		logged string
	}{
		{"nonce", "another", "nonce"},
		{"aud", "another-client", "expected audience"},
		{"azp", "another-client", "issued to another client"},
		{"iss", "https://elsewhere.example", "different provider"},
		{"exp", time.Now().Add(-time.Minute).Unix(), "expired"},
		{"sub", "", "subject"},
	} {
		assert.NotContains(t, o.logged(), bad.logged)
		o.try(with(person("ann", "owners"), object{bad.claim: bad.value})).Refused(http.StatusUnauthorized, "did not confirm")
		assert.Contains(t, o.logged(), bad.logged)
	}
	o.idp.Forge()
	o.try(person("ann", "owners")).Refused(http.StatusUnauthorized, "did not confirm")
	assert.Contains(t, o.logged(), "signature")
	assert.Zero(t, o.accounts())
}

func TestCallbackWorksOnceAndOnlyInTheBrowserThatBegan(t *testing.T) {
	o := newSSOOffice(t)
	cookie := cookieOf(t, o.browser.Send(http.MethodPost, "/login/sso/begin"))
	assert.True(t, cookie.HttpOnly && cookie.SameSite == http.SameSiteStrictMode && cookie.MaxAge == 600, cookie)

	o.idp.Next(person(testbed.Name(), "finance"))
	mine, callback := o.browser.BeginSignOn(o.idp)
	theirs, theirCallback := o.browser.BeginSignOn(o.idp)
	for _, reply := range []apitest.Reply{
		o.browser.Send(http.MethodPost, finishPath, callback),
		theirs.Send(http.MethodPost, finishPath, callback),
		mine.Send(http.MethodPost, finishPath, callback, object{"state": ""}),
	} {
		reply.Refused(http.StatusUnauthorized, "not the last that this browser began")
	}
	theirs.Send(http.MethodPost, finishPath, theirCallback, object{"code": callback["code"]}).Refused(http.StatusUnauthorized, "did not confirm")
	assert.Contains(t, o.logged(), "answered 400 (invalid_grant)")
	theirs.Send(http.MethodPost, finishPath, theirCallback, object{"error": "access_denied"}).Refused(http.StatusUnauthorized, "(access_denied)")
	theirs.Send(http.MethodPost, finishPath, theirCallback, object{"error": "Call this number"}).Refused(http.StatusUnauthorized, "(no reason given)")
	mine.With("Origin", "https://elsewhere.example").Send(http.MethodPost, finishPath, callback).Refused(http.StatusForbidden, "another origin")

	// Any process can finish it.
	mine.Origin = officeOf(t, o.idp).AdminURL
	mine.Send(http.MethodPost, finishPath, callback).OK()
	mine.Send(http.MethodPost, finishPath, callback).Refused(http.StatusUnauthorized, "has been used")
}

func TestRequiredFactorNeedsTheProvidersWord(t *testing.T) {
	dsn := testbed.DSN(t)
	o := newSSOOffice(t, "SLOTD_MYSQL_DSN", dsn, "SLOTD_OIDC_MFA_VALUES", "mfa,gold")
	everyone := object{"factorRequired": true}
	weak := o.signOn(with(person("ann", "owners"), object{"amr": []string{"pwd"}}))
	weak.Patch("/staff_policy", everyone).Refused(http.StatusConflict, "lock you out")
	strong := o.signOn(with(person("ann", "owners"), object{"amr": []string{"pwd", "mfa"}}))
	strong.Patch("/staff_policy", everyone).OK()
	assertLoggedOut(t, weak)

	o.try(person("bob", "support")).Refused(http.StatusForbidden, "a second factor is required")
	assert.Equal(t, 1, o.accounts())
	o.signOn(with(person("bob", "support"), object{"acr": "gold"})).Get("/version").OK()
	o.try(person("ann", "finance")).Refused(http.StatusForbidden, "a second factor is required")
	assert.Equal(t, staff.Viewer, roleOf(strong), "a refused sign-on still takes a role away")

	officeOf(t, o.idp, "SLOTD_MYSQL_DSN", dsn, "SLOTD_OIDC_ALWAYS_MFA", "true").signOn(person("bob", "support")).Get("/version").OK()
}

func TestPasswordsWorkWhileTheProviderIsDown(t *testing.T) {
	idp := apitest.NewIdentityProvider(t)
	idp.SetDown(true)
	o := officeOf(t, idp)
	o.shared(staff.Viewer).LoggedIn().Get("/version").OK()
	o.browser.Send(http.MethodPost, "/login/sso/begin").Refused(http.StatusServiceUnavailable, "provider cannot be reached")

	idp.SetDown(false)
	k := o.signOn(person(testbed.Name(), "finance"))
	browser, callback := o.browser.BeginSignOn(idp)
	idp.SetDown(true)
	browser.Send(http.MethodPost, finishPath, callback).Refused(http.StatusServiceUnavailable, "provider cannot be reached")
	k.Get("/version").OK()
}

func TestAFloodOfSignOnsKeepsOutNoOtherAddress(t *testing.T) {
	o := newSSOOffice(t)
	server := o.Handlers([]string{"admin"}).Admin
	begin := func(address string) int {
		request, reply := httptest.NewRequest(http.MethodPost, o.AdminURL+"/api/login/sso/begin", strings.NewReader("{}")), httptest.NewRecorder()
		request.RemoteAddr = address
		request.Header.Set("Content-Type", "application/json")
		server.ServeHTTP(reply, request)
		return reply.Code
	}
	require.Eventually(t, func() bool { return begin("127.0.0.1:1") == http.StatusTooManyRequests }, time.Minute, time.Microsecond)
	for range admin.SignOnCallsPerSecond {
		assert.Equal(t, http.StatusOK, begin("127.0.0.2:1"))
	}
}

func TestTurningAWayInOffEndsItsLogIns(t *testing.T) {
	plain := newOffice(t)
	local := plain.shared(staff.Admin)
	assert.JSONEq(t, `{"password":true,"singleSignOn":false}`, local.Get("/login").OK())
	local.Send(http.MethodPost, "/login/sso/begin").Refused(http.StatusNotFound, "not set up")

	o := newSSOOffice(t, "SLOTD_OIDC_ONLY", "true")
	assert.JSONEq(t, `{"password":false,"singleSignOn":true}`, o.browser.Get("/login").OK())
	assertLoggedOut(t, o.shared(staff.Admin))
	o.shared(staff.Admin).TryLogIn().Refused(http.StatusForbidden, "passwords are turned off")
	boss := o.signOn(person(testbed.Name(), "owners"))
	boss.Post("/staff", object{"name": testbed.Name(), "role": "admin"}).Refused(http.StatusConflict, "passwords are turned off")

	boss.Origin = plain.AdminURL
	assertLoggedOut(t, boss)
}
