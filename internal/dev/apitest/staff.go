package apitest

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Staff is one account at the back office's API.
type Staff struct {
	Name     string `json:"name"`
	Password string `json:"password"`

	T      *testing.T  `json:"-"`
	Origin string      `json:"-"`
	Header http.Header `json:"-"`
}

// NewStaff makes an account, and logs it in.
func NewStaff(t *testing.T, database *db.DB, origin string, role staff.Role) Staff {
	t.Helper()
	name, password := string(role)+"_"+testbed.Name()[:10], staff.NewPassword()
	require.NoError(t, staff.Roster{DB: database}.Add(t.Context(), testbed.Author, name, role, password))
	return Staff{Name: name, Password: string(password), T: t, Origin: origin}.LoggedIn()
}

var sharedStaff = struct {
	sync.Mutex
	byRole map[staff.Role]Staff
}{byRole: map[staff.Role]Staff{}}

// SharedStaff returns an account that a package's tests share, since hashing a password is slow on purpose.
// They must all give the same database.
func SharedStaff(t *testing.T, database *db.DB, origin string, role staff.Role) Staff {
	t.Helper()
	sharedStaff.Lock()
	defer sharedStaff.Unlock()
	s, made := sharedStaff.byRole[role]
	if !made {
		s = NewStaff(t, database, origin, role)
		sharedStaff.byRole[role] = s
	}
	s.T, s.Origin = t, origin
	return s.With("Origin", origin)
}

// TryLogIn sends the name and the password.
func (s Staff) TryLogIn() Reply {
	s.T.Helper()
	return s.Send(http.MethodPost, "/login", Object{"name": s.Name, "password": s.Password})
}

// LoggedIn returns the same account with a log-in of its own.
func (s Staff) LoggedIn() Staff {
	s.T.Helper()
	return s.Admitted(s.TryLogIn())
}

// Admitted returns the account that a reply has logged in.
func (s Staff) Admitted(reply Reply) Staff {
	s.T.Helper()
	me := BodyAs[Object](reply)
	s.Name = fmt.Sprint(me["name"])
	return s.withCookieOf(reply).With("X-CSRF-Token", fmt.Sprint(me["csrf"])).With("Origin", s.Origin)
}

// withCookieOf takes the last that a reply sets.
func (s Staff) withCookieOf(reply Reply) Staff {
	for _, line := range reply.Header.Values("Set-Cookie") {
		cookie, _, _ := strings.Cut(line, ";")
		s = s.With("Cookie", cookie)
	}
	return s
}

// With replaces a header, or with "" drops it.
func (s Staff) With(name, value string) Staff {
	if s.Header = s.Header.Clone(); s.Header == nil {
		s.Header = http.Header{}
	}
	if s.Header.Del(name); value != "" {
		s.Header.Set(name, value)
	}
	return s
}

// Send checks every reply for secrets: only the two routes that make a merchant's may show them.
func (s Staff) Send(method, path string, fields ...Object) Reply {
	s.T.Helper()
	body := ""
	if method != http.MethodGet {
		body = JSON(s.T, fields...)
	}
	reply := Send(s.T, method, s.Origin+"/api"+path, s.With("Content-Type", "application/json").Header, body)
	assert.Equal(s.T, "no-store", reply.Header.Get("Cache-Control"), path)
	assert.NotContains(s.T, reply.Body, "$argon2", path)
	if method != http.MethodPost || (path != "/merchants" && !strings.HasSuffix(path, "/rotate")) {
		assert.NotContains(s.T, reply.Body, "whsec_", path)
	}
	return reply
}

// Get reads a path under /api.
func (s Staff) Get(path string) Reply {
	s.T.Helper()
	return s.Send(http.MethodGet, path)
}

// Post sends fields, with a reason.
func (s Staff) Post(path string, fields Object) Reply {
	s.T.Helper()
	return s.Send(http.MethodPost, path, Object{"reason": "a test"}, fields)
}

// Patch sets fields, with a reason.
func (s Staff) Patch(path string, set Object) Reply {
	s.T.Helper()
	return s.Send(http.MethodPatch, path, Object{"reason": "a test", "set": set})
}

// LogOf returns the audit log's lines about a target, newest first.
func (s Staff) LogOf(target string) []auditlog.Line {
	s.T.Helper()
	return BodyAs[auditlog.Page](s.Get("/log?target=" + url.QueryEscape(target))).Items
}
