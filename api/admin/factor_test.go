package admin_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/api/admin"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
)

func (o office) hire(role staff.Role) apitest.Staff {
	return apitest.NewStaff(o.t, o.DB, o.AdminURL, role)
}

func assertFault(t *testing.T, reply apitest.Reply, status int, field string) {
	t.Helper()
	require.Equal(t, status, reply.Status, reply.Body)
	require.Len(t, reply.Refusal().Faults, 1, reply.Body)
	assert.Equal(t, field, reply.Refusal().Faults[0].Field)
	assert.Empty(t, reply.Header.Get("Set-Cookie"))
}

func assertLoggedOut(t *testing.T, s apitest.Staff) {
	t.Helper()
	s.Get("/me").Refused(http.StatusUnauthorized, "log in")
}

func TestEnrolmentNeedsThePasswordAndAFirstCodeAndEndsOtherLogIns(t *testing.T) {
	k := newOffice(t).hire(staff.Viewer)
	elsewhere := k.LoggedIn()
	_, body := k.Enrolment()
	for field, bad := range map[string]string{"password": "a wrong guess", "firstCode": "12345", "key": "AAAA"} {
		assertFault(t, k.Send(http.MethodPost, "/factor", body, object{field: bad}), http.StatusBadRequest, field)
	}
	elsewhere.Get("/me").OK()

	f := k.Enrol()
	assert.Contains(t, k.Get("/me").OK(), `"factor":{"enrolled":true,"required":false,"mustEnrol":false,"recoveryCodes":10}`)
	assertLoggedOut(t, elsewhere)
	assertFault(t, k.TryLogIn(), http.StatusUnauthorized, "code")
	assertFault(t, k.TryCode("not a code"), http.StatusUnauthorized, "code")
	k.Admitted(k.TryCode(f.NextCode(t))).Get("/version").OK()

	stranger := k
	stranger.Password = "a wrong guess"
	assert.Empty(t, stranger.TryLogIn().Refusal().Faults, "nothing tells who has a second factor")
}

func TestOpenLogInAndPasswordCannotReplaceOrRemoveAFactor(t *testing.T) {
	k := newOffice(t).hire(staff.Viewer)
	old := k.Enrol()
	key, body := k.Enrolment()
	assertFault(t, k.Send(http.MethodPost, "/factor", body), http.StatusBadRequest, "code")
	for _, path := range []string{"/factor/remove", "/factor/recovery_codes"} {
		assertFault(t, k.Send(http.MethodPost, path, object{"password": k.Password}), http.StatusBadRequest, "code")
		assertFault(t, k.Send(http.MethodPost, path, object{"password": "wrong", "code": old.RecoveryCodes[0]}), http.StatusBadRequest, "password")
	}

	withOld := object{"code": old.RecoveryCodes[0]}
	assertFault(t, k.Send(http.MethodPost, "/factor", body, withOld, object{"firstCode": ""}), http.StatusBadRequest, "firstCode")
	f := apitest.BodyAs[apitest.Factor](k.Send(http.MethodPost, "/factor", body, withOld)) // The refusals did not use it up.
	f.Key = key
	k.TryCode(old.NextCode(t)).Refused(http.StatusUnauthorized, "wrong")
	k.TryCode(old.RecoveryCodes[1]).Refused(http.StatusUnauthorized, "wrong")
	elsewhere := k.Admitted(k.TryCode(f.NextCode(t)))

	k.Send(http.MethodPost, "/factor/remove", object{"password": k.Password, "code": f.RecoveryCodes[0]}).OK()
	assertLoggedOut(t, elsewhere)
	assert.Contains(t, k.Get("/me").OK(), `"enrolled":false`)
	k.TryLogIn().OK()
}

func TestWhoeverMustEnrolCanDoNothingElseEvenWithAnOpenLogIn(t *testing.T) {
	o := newOffice(t)
	boss, k := o.shared(staff.Admin), o.hire(staff.Admin)
	boss.Patch("/staff/"+k.Name, object{"factorRequired": true}).OK()
	for _, route := range new(admin.Admin).Routes() {
		if !slices.Contains([]string{"/me", "/logout", "/factor", "/factor/new_key"}, route.Path) {
			call(k, route).Refused(http.StatusForbidden, "a second factor is required")
		}
	}
	assert.Contains(t, k.Get("/me").OK(), `"mustEnrol":true`)
	k.LoggedIn().Send(http.MethodPost, "/logout").OK()

	f := k.Enrol()
	k.Get("/staff").OK()
	k.Send(http.MethodPost, "/factor/remove", object{"password": k.Password, "code": f.RecoveryCodes[0]}).Refused(http.StatusConflict, "only replace")
	k.Post("/staff/"+k.Name+"/reset_factor", nil).Refused(http.StatusForbidden, "your own second factor")

	boss.Post("/staff/"+k.Name+"/reset_factor", nil).OK()
	assertLoggedOut(t, k)
	k.LoggedIn().Get("/staff").Refused(http.StatusForbidden, "a second factor is required")
	boss.Post("/staff/"+k.Name+"/reset_factor", nil).Refused(http.StatusConflict, "has no second factor")
	boss.Post("/staff/"+k.Name+"/reset", nil).Refused(http.StatusForbidden, "another admin")
}

func TestAdminWithAFactorCanRequireOneOfEveryone(t *testing.T) {
	o := newOffice(t, "SLOTD_MYSQL_DSN", testbed.DSN(t))
	boss, k := o.hire(staff.Admin), o.hire(staff.Viewer)
	boss.Patch("/staff_policy", object{"factorRequired": true}).Refused(http.StatusConflict, "your own second factor first")
	boss.Enrol()
	boss.Patch("/staff_policy", object{"factorRequired": true}).OK()
	assert.JSONEq(t, `{"factorRequired":true}`, boss.Get("/staff_policy").OK())
	for _, member := range []apitest.Staff{k, o.hire(staff.Operator)} {
		member.Get("/version").Refused(http.StatusForbidden, "a second factor is required")
	}
	boss.Patch("/staff_policy", object{"factorRequired": false}).OK()
	k.Get("/version").OK()
}

func TestKeyAndRecoveryCodesAreShownOnce(t *testing.T) {
	o := newOffice(t)
	k := o.hire(staff.Admin)
	f := k.Enrol()
	k.TryCode(f.RecoveryCodes[0]).OK()
	k.TryCode(f.RecoveryCodes[0]).Refused(http.StatusUnauthorized, "has been used")
	lines := k.Get("/log?target=staff:" + k.Name).OK()
	assert.Contains(t, lines, "staff.recovery_code_used")

	kept := lines + k.Get("/me").OK() + k.Get("/staff").OK() + o.logged() + strings.Join(
		testbed.Column[string](t, o.DB, `SELECT CONCAT(factor_key, code_hash) FROM staff JOIN staff_recovery_code USING (name) WHERE name = ?`, k.Name), "")
	for i, secret := range append(f.RecoveryCodes, string(f.Key)) {
		assert.False(t, strings.Contains(kept, secret) || strings.Contains(kept, strings.ReplaceAll(secret, "-", "")), "secret %d can be read", i)
	}
}
