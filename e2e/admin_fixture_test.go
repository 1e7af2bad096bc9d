package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// operator is one of the shared world's staff, at the back office's API.
type operator struct {
	Name     string `json:"name"`
	Password string `json:"password"`
	t        *testing.T
	header   http.Header
}

func adminOrigin() string { return "http://" + shared.Nodes[0].Address("admin") }

// hire makes an account that only this test uses, and logs it in.
func hire(t *testing.T, role staff.Role) operator {
	t.Helper()
	out, err := shared.Run(t.Context(), "staff", "add", "--name", uniqueName(string(role)), "--role", string(role), "--json")
	require.NoError(t, err)
	k := operator{t: t}
	require.NoError(t, json.Unmarshal(out, &k))
	return k.loggedIn()
}

var clerks = struct {
	sync.Mutex
	byRole map[staff.Role]operator
}{byRole: map[staff.Role]operator{}}

// clerkOf returns an account that the tests share, since hashing a password is slow on purpose.
func clerkOf(t *testing.T, role staff.Role) operator {
	t.Helper()
	clerks.Lock()
	defer clerks.Unlock()
	k, hired := clerks.byRole[role]
	if !hired {
		k = hire(t, role)
		clerks.byRole[role] = k
	}
	k.t = t
	return k
}

func (k operator) tryLogIn() httpReply {
	k.t.Helper()
	return k.send(http.MethodPost, "/login", object{"name": k.Name, "password": k.Password})
}

// loggedIn returns the same account with a log-in of its own.
func (k operator) loggedIn() operator {
	k.t.Helper()
	reply := k.tryLogIn()
	csrf := fmt.Sprint(bodyAs[object](reply)["csrf"])
	cookie, _, _ := strings.Cut(reply.header.Get("Set-Cookie"), ";")
	return k.with("Cookie", cookie).with("X-CSRF-Token", csrf).with("Origin", adminOrigin())
}

// with replaces a header, or with "" drops it.
func (k operator) with(name, value string) operator {
	if k.header = k.header.Clone(); k.header == nil {
		k.header = http.Header{}
	}
	if k.header.Del(name); value != "" {
		k.header.Set(name, value)
	}
	return k
}

// send checks every reply for secrets: only the two routes that make a merchant's may show them.
func (k operator) send(method, path string, fields ...object) httpReply {
	k.t.Helper()
	body := ""
	if method != http.MethodGet {
		body = jsonText(k.t, fields...)
	}
	reply := roundTrip(k.t, method, adminOrigin()+"/api"+path, k.with("Content-Type", "application/json").header, body)
	assert.Equal(k.t, "no-store", reply.header.Get("Cache-Control"), path)
	assert.NotContains(k.t, reply.body, "$argon2", path)
	if method != http.MethodPost || (path != "/merchants" && !strings.HasSuffix(path, "/rotate")) {
		assert.NotContains(k.t, reply.body, "whsec_", path)
	}
	return reply
}

func (k operator) get(path string) httpReply {
	k.t.Helper()
	return k.send(http.MethodGet, path)
}

func (k operator) post(path string, fields object) httpReply {
	k.t.Helper()
	return k.send(http.MethodPost, path, object{"reason": "a test"}, fields)
}

func (k operator) patch(path string, set object) httpReply {
	k.t.Helper()
	return k.send(http.MethodPatch, path, object{"reason": "a test", "set": set})
}

// logOf returns the audit log's lines about a target, newest first.
func (k operator) logOf(target string) []auditlog.Line {
	k.t.Helper()
	return bodyAs[auditlog.Page](k.get("/log?target=" + url.QueryEscape(target))).Items
}

// addMerchant registers one whose wallet is never called.
func (k operator) addMerchant(c *casino) shownSecrets {
	k.t.Helper()
	return bodyAs[shownSecrets](k.post("/merchants", object{"name": uniqueName("casino"), "walletUrl": c.URL + "/wallet"}))
}

func mathUpload(t *testing.T, game ids.Game) object {
	files := testbed.Blank.Files(t, game)
	return object{"key": uniqueName("key"), "paytable": files.Paytable, "strips": files.Strips}
}

func requestPath(r office.Request, rest string) string { return fmt.Sprint("/requests/", r.ID, rest) }

func (k operator) awaitStudy(r office.Request) {
	k.t.Helper()
	eventually(k.t, "the math is simulated", func() bool { return bodyAs[office.Request](k.get(requestPath(r, ""))).Findings != nil })
}

func (c *casino) editTerms(set object) {
	c.t.Helper()
	clerkOf(c.t, staff.Admin).patch(fmt.Sprint("/merchants/", c.ID), set).ok()
}

// launched returns a player whom the platform knows, and who has never connected.
func (c *casino) launched(name string) *player {
	c.t.Helper()
	p := c.player(name, 0)
	p.token("fortune_ox")
	return p
}

func (p *player) adminPath(rest string) string { return fmt.Sprint("/players/", p.uid(), rest) }

func (p *player) logTarget() string { return catalog.PlayerTarget(p.uid()) }
