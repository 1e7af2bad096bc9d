package e2e

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/api/admin"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/web"
)

func cookieOf(reply httpReply) *http.Cookie {
	reply.ok()
	cookie, err := http.ParseSetCookie(reply.header.Get("Set-Cookie"))
	require.NoError(reply.t, err)
	return cookie
}

func TestAdminCookieIsHiddenFromScriptsAndOtherSites(t *testing.T) {
	t.Parallel()
	k := clerkOf(t, staff.Viewer)
	reply := k.tryLogIn()
	cookie := cookieOf(reply)
	assert.True(t, cookie.HttpOnly)
	assert.Equal(t, http.SameSiteStrictMode, cookie.SameSite)
	assert.Equal(t, "/api", cookie.Path)
	assert.Equal(t, 12*60*60, cookie.MaxAge)
	assert.False(t, cookie.Secure, "a browser would drop it over HTTP")
	assert.NotContains(t, reply.body, cookie.Value)

	router := api.NewRouter(zap.NewNop())
	behindTLS := admin.Admin{URL: "https://office.example", Roster: staff.Roster{DB: shared.DB}, Office: &office.Office{}, Site: web.Embedded(), Log: zap.NewNop()}
	behindTLS.Mount(router)
	server := httptest.NewServer(router)
	defer server.Close()
	body := jsonText(t, object{"name": k.Name, "password": k.Password})
	assert.True(t, cookieOf(roundTrip(t, http.MethodPost, server.URL+"/api/login", http.Header{}, body)).Secure)
}

func TestAdminLogInDoesNotSayWhatWasWrong(t *testing.T) {
	t.Parallel()
	k := clerkOf(t, staff.Viewer)
	wrong, unknown := operator{t: t, Name: k.Name, Password: "wrong"}.tryLogIn(), operator{t: t, Name: "nobody", Password: k.Password}.tryLogIn()
	wrong.refused(http.StatusUnauthorized, "wrong")
	assert.Equal(t, wrong.body, unknown.body)
	foreign := k.with("Origin", "https://elsewhere.example").tryLogIn()
	foreign.refused(http.StatusForbidden, "another origin")
	for _, reply := range []httpReply{wrong, unknown, foreign} {
		assert.Empty(t, reply.header.Get("Set-Cookie"))
	}
}

func TestAdminLogOutEndsThatLogInAlone(t *testing.T) {
	t.Parallel()
	stays := clerkOf(t, staff.Viewer)
	leaves := stays.loggedIn()
	assert.Negative(t, cookieOf(leaves.send(http.MethodPost, "/logout")).MaxAge)
	leaves.get("/me").refused(http.StatusUnauthorized, "log in")
	stays.get("/me").ok()
}

func TestAdminDemotesAndDisablesAtOnce(t *testing.T) {
	t.Parallel()
	boss, k := clerkOf(t, staff.Admin), hire(t, staff.Admin)
	k.patch("/staff/"+k.Name, object{"enabled": false}).refused(http.StatusForbidden, "another admin")
	k.post("/staff/"+k.Name+"/reset", nil).refused(http.StatusForbidden, "your own password")
	boss.patch("/staff/"+k.Name, object{"role": "viewer"}).ok()
	k.get("/staff").refused(http.StatusForbidden, "needs the role admin")

	boss.patch("/staff/"+k.Name, object{"enabled": false}).ok()
	k.get("/me").refused(http.StatusUnauthorized, "log in")
	k.tryLogIn().refused(http.StatusUnauthorized, "wrong")
	boss.patch("/staff/"+k.Name, object{"enabled": true}).ok()
	k.get("/me").refused(http.StatusUnauthorized, "log in")
	k.loggedIn().get("/me").ok()
}

func TestAdminShowsSecretsAndPasswordsOnce(t *testing.T) {
	c := newCasino(t)
	boss, name := clerkOf(t, staff.Admin), uniqueName("member")
	added := boss.addMerchant(c)
	rotated := bodyAs[shownSecrets](boss.post(fmt.Sprintf("/merchants/%d/rotate", added.ID), object{"overlapHours": 1}))
	first := bodyAs[operator](boss.post("/staff", object{"name": name, "role": "viewer"}))
	second := bodyAs[operator](boss.post("/staff/"+name+"/reset", nil))
	first.t, second.t = t, t
	first.tryLogIn().refused(http.StatusUnauthorized, "wrong")
	second = second.loggedIn()
	chosen := uniqueName("password")
	kept := c.stateOf(`SELECT CONCAT(password_hash, token_hash) FROM staff JOIN staff_login USING (name) WHERE name = ?`, name)()
	kept += second.send(http.MethodPost, "/password", object{"old": second.Password, "new": chosen}).ok()
	second.get("/me").refused(http.StatusUnauthorized, "log in")

	for _, path := range []string{"/merchants", "/staff", "/log?target=staff:" + name, fmt.Sprint("/log?target=merchant:", added.ID)} {
		kept += boss.get(path).ok()
	}
	kept += c.stateOf(`SELECT secrets FROM merchant WHERE id = ?`, added.ID)()
	kept += strings.Join(testbed.Column[string](t, c.world.DB, `SELECT CONCAT_WS(' ', reason, old_value, new_value) FROM audit_log`), " ")
	kept += readText(t, c.world.Nodes[0].LogFile())

	_, cookie, _ := strings.Cut(second.header.Get("Cookie"), "=")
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

func TestAdminIsNotOnThePublicListener(t *testing.T) {
	t.Parallel()
	k := clerkOf(t, staff.Admin)
	routes := append(new(admin.Admin).Routes(), admin.Route{Method: http.MethodPost, Path: "/login"})
	for _, listener := range []string{"public", "proxy"} {
		origin := "http://" + shared.Nodes[0].Address(listener)
		roundTrip(t, http.MethodGet, origin+"/", k.header, "").refused(http.StatusNotFound, "no such route")
		for _, route := range routes {
			roundTrip(t, route.Method, origin+"/api"+route.Path, k.header, "").refused(http.StatusNotFound, "no such route")
		}
	}
}
