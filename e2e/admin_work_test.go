package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestAdminGiftToAnAbsentPlayerReachesTheMerchantOnce(t *testing.T) {
	c := newCasino(t)
	p, operator, gift := c.launched("ann"), sharedOperator(t, staff.Operator), giftOf(250)
	c.watchWallet(nil)
	first := operator.Post(p.adminPath("/adjustments"), gift).OK()
	p.awaitCashedOut(250)
	assert.Equal(t, first, operator.Post(p.adminPath("/adjustments"), gift).OK())
	gift["amount"] = 251
	operator.Post(p.adminPath("/adjustments"), gift).Refused(http.StatusConflict, "something else")
	assertOneID(t, c.Calls(p.name))
	assert.Equal(t, "cashout", c.Calls(p.name)[0].Kind)

	large := apitest.BodyAs[office.Request](operator.Post(p.adminPath("/adjustments"), giftOf(aboveApprovalLimit)))
	operator.Post(requestPath(large, "/approve"), nil).Refused(http.StatusForbidden, "somebody else")
	p.awaitCashedOut(250)
	sharedOperator(t, staff.Admin).Post(requestPath(large, "/approve"), nil).OK()
	p.awaitCashedOut(250 + aboveApprovalLimit)
}

func TestAdminAloneApprovesMath(t *testing.T) {
	c := newCasino(t)
	game, uploader, boss := ids.Game(uniqueName("upload")), newOperator(t, staff.Operator), sharedOperator(t, staff.Admin)
	request := apitest.BodyAs[office.Request](uploader.Post("/math", mathUpload(t, game)))
	uploader.awaitStudy(request)
	assert.Contains(t, boss.Get(requestPath(request, "/report")).Header.Get("Content-Security-Policy"), "sandbox")

	sharedOperator(t, staff.Operator).Post(requestPath(request, "/approve"), nil).Refused(http.StatusForbidden, "needs the role admin")
	assert.NotContains(t, listedGames(c.merchantAPI("games", nil)), game)
	boss.Post(requestPath(request, "/approve"), nil).OK()
	assert.EqualValues(t, 900, c.player("ann", 1000).join(game).spin("a", 100).Balance)

	lines := boss.LogOf(catalog.GameTarget(game))
	require.Len(t, lines, 1)
	assert.Equal(t, auditlog.MathChanged, lines[0].Action)
	assert.Equal(t, auditlog.Author{By: uploader.Name, Reason: "a test"}, lines[0].Author)
	assert.Equal(t, "null", string(lines[0].Before))
	assert.Contains(t, string(lines[0].After), game)
}
