package admin_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/api/admin"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

var roles = []staff.Role{staff.Viewer, staff.Operator, staff.Admin}

// call sends a route a reason and nothing else, with ids that nobody has.
func call(s apitest.Staff, route admin.Route) apitest.Reply {
	s.T.Helper()
	return s.Send(route.Method, regexp.MustCompile(`:\w+`).ReplaceAllString(route.Path, "999999"), object{"reason": "a test"})
}

func TestEveryRouteNeedsALogIn(t *testing.T) {
	stranger := apitest.Staff{T: t, Origin: newOffice(t).AdminURL}
	forged := staff.Token(strings.Repeat("A", 52))
	for _, route := range new(admin.Admin).Routes() {
		call(stranger, route).Refused(http.StatusUnauthorized, "log in")
		call(stranger.With("Cookie", "slotd_staff="+string(forged)).With("X-CSRF-Token", forged.CSRF()), route).Refused(http.StatusUnauthorized, "log in")
	}
}

// Another test holds each route's role against the OpenAPI file.
func TestEveryRouteKeepsOutLesserRolesAndNoOthers(t *testing.T) {
	o := newOffice(t)
	for _, route := range new(admin.Admin).Routes() {
		for rank, role := range roles {
			member := o.shared(role)
			if route.Path == "/logout" {
				member = member.LoggedIn()
			}
			if reply := call(member, route); rank < slices.Index(roles, route.Role) {
				reply.Refused(http.StatusForbidden, "needs the role "+string(route.Role))
			} else {
				assert.NotContains(t, []int{http.StatusUnauthorized, http.StatusForbidden}, reply.Status, "%s %s as %s: %s", route.Method, route.Path, role, reply.Body)
			}
		}
	}
}

func TestEveryChangeMustComeFromThePageOfItsLogIn(t *testing.T) {
	o := newOffice(t)
	boss, othersToken := o.shared(staff.Admin), o.shared(staff.Viewer).Header.Get("X-CSRF-Token")
	for _, route := range new(admin.Admin).Routes() {
		if route.Method != http.MethodGet {
			call(boss.With("X-CSRF-Token", ""), route).Refused(http.StatusForbidden, "X-CSRF-Token")
			call(boss.With("X-CSRF-Token", othersToken), route).Refused(http.StatusForbidden, "X-CSRF-Token")
			call(boss.With("Origin", "https://elsewhere.example"), route).Refused(http.StatusForbidden, "another origin")
			call(boss.With("Sec-Fetch-Site", "same-site"), route).Refused(http.StatusForbidden, "another origin")
		}
	}
}

func TestRefusedCallChangesNothing(t *testing.T) {
	o := newOffice(t)
	owner, boss := o.AddMerchant(t), o.shared(staff.Admin)
	path, disable := fmt.Sprint("/merchants/", owner.ID), object{"enabled": false}
	for _, refused := range []apitest.Staff{boss.With("Cookie", ""), boss.With("X-CSRF-Token", ""), boss.With("Origin", "https://elsewhere.example"), o.shared(staff.Operator)} {
		assert.NotEqual(t, http.StatusOK, refused.Patch(path, disable).Status)
	}
	assert.Len(t, boss.LogOf(catalog.MerchantTarget(owner.ID)), 1)
	assert.True(t, testbed.Get[bool](t, o.DB, `SELECT enabled FROM merchant WHERE id = ?`, owner.ID))

	boss.Patch(path, disable).OK()
	assert.False(t, testbed.Get[bool](t, o.DB, `SELECT enabled FROM merchant WHERE id = ?`, owner.ID))
}
