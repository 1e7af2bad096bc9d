package e2e

import (
	"fmt"
	"testing"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// operator is one of the shared world's staff, at the back office's API.
type operator struct{ apitest.Staff }

func adminOrigin() string { return "http://" + shared.Nodes[0].Address("admin") }

// newOperator makes an account that only this test uses.
func newOperator(t *testing.T, role staff.Role) operator {
	return operator{apitest.NewStaff(t, shared.DB, adminOrigin(), role)}
}

func sharedOperator(t *testing.T, role staff.Role) operator {
	return operator{apitest.SharedStaff(t, shared.DB, adminOrigin(), role)}
}

// addMerchant registers one whose wallet is never called.
func (k operator) addMerchant(c *casino) shownSecrets {
	k.T.Helper()
	return apitest.BodyAs[shownSecrets](k.Post("/merchants", object{"name": uniqueName("casino"), "walletUrl": c.URL + "/wallet"}))
}

func mathUpload(t *testing.T, game ids.Game) object {
	files := testbed.Blank.Files(t, game)
	return object{"key": uniqueName("key"), "paytable": files.Paytable, "strips": files.Strips}
}

func requestPath(r office.Request, rest string) string { return fmt.Sprint("/requests/", r.ID, rest) }

func (k operator) awaitStudy(r office.Request) {
	k.T.Helper()
	eventually(k.T, "the math is simulated", func() bool { return apitest.BodyAs[office.Request](k.Get(requestPath(r, ""))).Findings != nil })
}

func (c *casino) editTerms(set object) {
	c.t.Helper()
	sharedOperator(c.t, staff.Admin).Patch(fmt.Sprint("/merchants/", c.ID), set).OK()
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
