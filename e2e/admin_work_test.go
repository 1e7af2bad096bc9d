package e2e

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/api/admin"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestAdminGiftToAnAbsentPlayerReachesTheMerchantOnce(t *testing.T) {
	c := newCasino(t)
	p, operator, gift := c.launched("ann"), clerkOf(t, staff.Operator), giftOf(250)
	c.watchWallet(nil)
	first := operator.post(p.adminPath("/adjustments"), gift).ok()
	p.awaitCashedOut(250)
	assert.Equal(t, first, operator.post(p.adminPath("/adjustments"), gift).ok())
	gift["amount"] = 251
	operator.post(p.adminPath("/adjustments"), gift).refused(http.StatusConflict, "something else")
	assertOneID(t, c.Calls(p.name))
	assert.Equal(t, "cashout", c.Calls(p.name)[0].Kind)

	large := bodyAs[office.Request](operator.post(p.adminPath("/adjustments"), giftOf(aboveApprovalLimit)))
	operator.post(requestPath(large, "/approve"), nil).refused(http.StatusForbidden, "somebody else")
	p.awaitCashedOut(250)
	clerkOf(t, staff.Admin).post(requestPath(large, "/approve"), nil).ok()
	p.awaitCashedOut(250 + aboveApprovalLimit)
}

func TestAdminAloneApprovesMath(t *testing.T) {
	c := newCasino(t)
	game, uploader, boss := ids.Game(uniqueName("upload")), hire(t, staff.Operator), clerkOf(t, staff.Admin)
	request := bodyAs[office.Request](uploader.post("/math", mathUpload(t, game)))
	uploader.awaitStudy(request)
	assert.Contains(t, boss.get(requestPath(request, "/report")).header.Get("Content-Security-Policy"), "sandbox")

	clerkOf(t, staff.Operator).post(requestPath(request, "/approve"), nil).refused(http.StatusForbidden, "needs the role admin")
	assert.NotContains(t, listedGames(c.merchantAPI("games", nil)), game)
	boss.post(requestPath(request, "/approve"), nil).ok()
	assert.EqualValues(t, 900, c.player("ann", 1000).join(game).spin("a", 100).Balance)

	lines := boss.logOf(catalog.GameTarget(game))
	require.Len(t, lines, 1)
	assert.Equal(t, auditlog.MathChanged, lines[0].Action)
	assert.Equal(t, auditlog.Author{By: uploader.Name, Reason: "a test"}, lines[0].Author)
	assert.Equal(t, "null", string(lines[0].Before))
	assert.Contains(t, string(lines[0].After), game)
}

func TestAdminStatementDownloadsAsCSV(t *testing.T) {
	c := newCasino(t)
	viewer, name := clerkOf(t, staff.Viewer), "="+uniqueName("casino")
	id := bodyAs[shownSecrets](clerkOf(t, staff.Admin).post("/merchants", object{"name": name, "walletUrl": c.URL + "/wallet"})).ID
	path := fmt.Sprintf("/merchants/%d/statement.csv?from=2020-02-28&to=2020-02-29", id)
	for query, unpaidWins := range map[string]string{"": "", "&for=staff": "0"} {
		reply := viewer.get(path + query)
		assert.Equal(t, "text/csv; charset=utf-8", reply.header.Get("Content-Type"))
		assert.Equal(t, fmt.Sprintf(`attachment; filename="statement-%d-2020-02-28-2020-02-29.csv"`, id), reply.header.Get("Content-Disposition"))
		text, marked := strings.CutPrefix(reply.ok(), "\uFEFF")
		assert.True(t, marked)
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 3)
		assert.Equal(t, "date merchant currency final opening in out bets wins prizes adjustments closing", strings.Join(rows[0][:12], " "))
		assert.Equal(t, []string{"2020-02-29", "'" + name, "USD", "true"}, rows[2][:4])
		assert.Equal(t, unpaidWins, rows[2][slices.Index(rows[0], "open_round_unpaid_wins")])
	}
	viewer.get(path+"%22").refused(http.StatusBadRequest, "to must be a date")
}

func TestAdminRefusesAMistakenEdit(t *testing.T) {
	c := newCasino(t)
	boss, path := clerkOf(t, staff.Admin), fmt.Sprint("/merchants/", c.ID)
	for cause, set := range map[string]object{
		"enabeld":       {"enabeld": false},
		"enabled":       {"enabled": nil, "tokenSeconds": 60},
		"market.maxBet": {"market": object{"maxBet": nil}},
		"tokenSeconds":  {"tokenSeconds": -1},
		"wallet URL":    {"walletUrl": c.URL + "/wallet?key=1"},
	} {
		boss.patch(path, set).refused(http.StatusBadRequest, cause)
	}
	boss.post(path+"/rotate", nil).refused(http.StatusBadRequest, "overlapHours")
	assert.Len(t, boss.logOf(catalog.MerchantTarget(c.ID)), 1)
}

func TestAdminTakesAnOddIDForTheCallersMistake(t *testing.T) {
	t.Parallel()
	boss, parameter := clerkOf(t, staff.Admin), regexp.MustCompile(`:\w+`)
	for _, odd := range []string{"999999999999", "-1", "99999999999999999999", "牛'", "\xff", strings.Repeat("x", 300)} {
		for _, route := range new(admin.Admin).Routes() {
			if path := parameter.ReplaceAllString(route.Path, url.PathEscape(odd)); path != route.Path {
				reply := boss.send(route.Method, path+"?from=2020-01-01&to=2020-01-01", object{"reason": "a test"})
				assert.Contains(t, []int{http.StatusBadRequest, http.StatusNotFound}, reply.status, "%s %s: %s", route.Method, path, reply.body)
			}
		}
		for _, query := range []string{"/players?q=", "/log?target=", "/log?before="} {
			reply := boss.get(query + url.QueryEscape(odd))
			assert.Contains(t, []int{http.StatusOK, http.StatusBadRequest}, reply.status, "%s%q: %s", query, odd, reply.body)
		}
	}
}
