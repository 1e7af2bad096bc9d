package admin_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/api/admin"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func cookieOf(t *testing.T, reply apitest.Reply) *http.Cookie {
	reply.OK()
	cookie, err := http.ParseSetCookie(reply.Header.Get("Set-Cookie"))
	require.NoError(t, err)
	return cookie
}

func TestCookieIsHiddenFromScriptsAndOtherSites(t *testing.T) {
	o := newOffice(t)
	k := o.shared(staff.Viewer)
	reply := k.TryLogIn()
	cookie := cookieOf(t, reply)
	assert.True(t, cookie.HttpOnly)
	assert.Equal(t, http.SameSiteStrictMode, cookie.SameSite)
	assert.Equal(t, "/api", cookie.Path)
	assert.Equal(t, 12*60*60, cookie.MaxAge)
	assert.False(t, cookie.Secure, "a browser would drop it over HTTP")
	assert.NotContains(t, reply.Body, cookie.Value)

	behindTLS := newOffice(t, "SLOTD_ADMIN_URL", "https://office.example")
	assert.True(t, cookieOf(t, behindTLS.shared(staff.Viewer).TryLogIn()).Secure)
}

func TestLogInDoesNotSayWhatWasWrong(t *testing.T) {
	o := newOffice(t)
	k := o.shared(staff.Viewer)
	wrong, unknown := apitest.Staff{T: t, Origin: o.AdminURL, Name: k.Name, Password: "wrong"}.TryLogIn(), apitest.Staff{T: t, Origin: o.AdminURL, Name: "nobody", Password: k.Password}.TryLogIn()
	wrong.Refused(http.StatusUnauthorized, "wrong")
	assert.Equal(t, wrong.Body, unknown.Body)
	foreign := k.With("Origin", "https://elsewhere.example").TryLogIn()
	foreign.Refused(http.StatusForbidden, "another origin")
	for _, reply := range []apitest.Reply{wrong, unknown, foreign} {
		assert.Empty(t, reply.Header.Get("Set-Cookie"))
	}
}

func TestLogOutEndsThatLogInAlone(t *testing.T) {
	o := newOffice(t)
	stays := o.shared(staff.Viewer)
	leaves := stays.LoggedIn()
	assert.Negative(t, cookieOf(t, leaves.Send(http.MethodPost, "/logout")).MaxAge)
	leaves.Get("/me").Refused(http.StatusUnauthorized, "log in")
	stays.Get("/me").OK()
}

func TestAdminDemotesAndDisablesAtOnce(t *testing.T) {
	o := newOffice(t)
	boss, k := o.shared(staff.Admin), apitest.NewStaff(t, o.DB, o.AdminURL, staff.Admin)
	k.Patch("/staff/"+k.Name, object{"enabled": false}).Refused(http.StatusForbidden, "another admin")
	k.Post("/staff/"+k.Name+"/reset", nil).Refused(http.StatusForbidden, "your own password")
	boss.Patch("/staff/"+k.Name, object{"role": "viewer"}).OK()
	k.Get("/staff").Refused(http.StatusForbidden, "needs the role admin")

	boss.Patch("/staff/"+k.Name, object{"enabled": false}).OK()
	k.Get("/me").Refused(http.StatusUnauthorized, "log in")
	k.TryLogIn().Refused(http.StatusUnauthorized, "wrong")
	boss.Patch("/staff/"+k.Name, object{"enabled": true}).OK()
	k.Get("/me").Refused(http.StatusUnauthorized, "log in")
	k.LoggedIn().Get("/me").OK()
}

func TestSecretsAndPasswordsAreShownOnce(t *testing.T) {
	o := newOffice(t)
	boss, name := o.shared(staff.Admin), testbed.Name()
	added := apitest.BodyAs[shownSecrets](boss.Post("/merchants", object{"name": testbed.Name(), "walletUrl": walletURL}))
	rotated := apitest.BodyAs[shownSecrets](boss.Post(fmt.Sprintf("/merchants/%d/rotate", added.ID), object{"overlapHours": 1}))
	first := apitest.BodyAs[apitest.Staff](boss.Post("/staff", object{"name": name, "role": "viewer"}))
	second := apitest.BodyAs[apitest.Staff](boss.Post("/staff/"+name+"/reset", nil))
	first.T, first.Origin, second.T, second.Origin = t, o.AdminURL, t, o.AdminURL
	first.TryLogIn().Refused(http.StatusUnauthorized, "wrong")
	second = second.LoggedIn()
	chosen := testbed.Name()
	kept := testbed.Get[string](t, o.DB, `SELECT CONCAT(password_hash, token_hash) FROM staff JOIN staff_login USING (name) WHERE name = ?`, name)
	kept += second.Send(http.MethodPost, "/password", object{"old": second.Password, "new": chosen}).OK()
	second.Get("/me").Refused(http.StatusUnauthorized, "log in")

	for _, path := range []string{"/merchants", "/staff", "/log?target=staff:" + name, fmt.Sprint("/log?target=merchant:", added.ID)} {
		kept += boss.Get(path).OK()
	}
	kept += testbed.Get[string](t, o.DB, `SELECT secrets FROM merchant WHERE id = ?`, added.ID)
	kept += strings.Join(testbed.Column[string](t, o.DB, `SELECT CONCAT_WS(' ', reason, old_value, new_value) FROM audit_log`), " ")
	kept += o.logged()

	_, cookie, _ := strings.Cut(second.Header.Get("Cookie"), "=")
	hidden := []string{first.Password, second.Password, chosen, cookie}
	for _, secret := range []merchant.Secret{added.Request, added.Wallet, rotated.Request, rotated.Wallet} {
		encoded := strings.TrimPrefix(string(secret), "whsec_")
		key, err := base64.StdEncoding.DecodeString(encoded)
		require.NoError(t, err)
		hidden = append(hidden, encoded, string(key))
	}
	for i, secret := range hidden {
		assert.Equal(t, -1, strings.Index(kept, secret), "secret %d can be read", i)
	}
}

func TestNoRouteIsOnThePublicListener(t *testing.T) {
	o := newOffice(t)
	k := o.shared(staff.Admin)
	routes := append(new(admin.Admin).Routes(), admin.Route{Method: http.MethodPost, Path: "/login"})
	for _, origin := range []string{o.PublicURL, o.ProxyURL} {
		apitest.Send(t, http.MethodGet, origin+"/", k.Header, "").Refused(http.StatusNotFound, "no such route")
		for _, route := range routes {
			apitest.Send(t, route.Method, origin+"/api"+route.Path, k.Header, "").Refused(http.StatusNotFound, "no such route")
		}
	}
}
