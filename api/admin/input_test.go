package admin_test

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
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestStatementDownloadsAsCSV(t *testing.T) {
	o := newOffice(t)
	viewer, name := o.shared(staff.Viewer), "="+testbed.Name()
	id := apitest.BodyAs[shownSecrets](o.shared(staff.Admin).Post("/merchants", object{"name": name, "walletUrl": walletURL})).ID
	path := fmt.Sprintf("/merchants/%d/statement.csv?from=2020-02-28&to=2020-02-29", id)
	for query, unpaidWins := range map[string]string{"": "", "&for=staff": "0"} {
		reply := viewer.Get(path + query)
		assert.Equal(t, "text/csv; charset=utf-8", reply.Header.Get("Content-Type"))
		assert.Equal(t, fmt.Sprintf(`attachment; filename="statement-%d-2020-02-28-2020-02-29.csv"`, id), reply.Header.Get("Content-Disposition"))
		text, marked := strings.CutPrefix(reply.OK(), "\uFEFF")
		assert.True(t, marked)
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 3)
		assert.Equal(t, "date merchant currency final opening in out bets wins prizes adjustments closing", strings.Join(rows[0][:12], " "))
		assert.Equal(t, []string{"2020-02-29", "'" + name, "USD", "true"}, rows[2][:4])
		assert.Equal(t, unpaidWins, rows[2][slices.Index(rows[0], "open_round_unpaid_wins")])
	}
	viewer.Get(path+"%22").Refused(http.StatusBadRequest, "to must be a date")
}

func TestMistakenEditIsRefused(t *testing.T) {
	o := newOffice(t)
	owner := o.AddMerchant(t)
	boss, path := o.shared(staff.Admin), fmt.Sprint("/merchants/", owner.ID)
	for cause, set := range map[string]object{
		"enabeld":       {"enabeld": false},
		"enabled":       {"enabled": nil, "tokenSeconds": 60},
		"market.maxBet": {"market": object{"maxBet": nil}},
		"tokenSeconds":  {"tokenSeconds": -1},
		"wallet URL":    {"walletUrl": walletURL + "?key=1"},
	} {
		boss.Patch(path, set).Refused(http.StatusBadRequest, cause)
	}
	boss.Post(path+"/rotate", nil).Refused(http.StatusBadRequest, "overlapHours")
	assert.Len(t, boss.LogOf(catalog.MerchantTarget(owner.ID)), 1)
}

func TestOddIDIsTheCallersMistake(t *testing.T) {
	o := newOffice(t)
	boss, parameter := o.shared(staff.Admin), regexp.MustCompile(`:\w+`)
	for _, odd := range []string{"999999999999", "-1", "99999999999999999999", "牛'", "\xff", strings.Repeat("x", 300)} {
		for _, route := range new(admin.Admin).Routes() {
			if path := parameter.ReplaceAllString(route.Path, url.PathEscape(odd)); path != route.Path {
				reply := boss.Send(route.Method, path+"?from=2020-01-01&to=2020-01-01", object{"reason": "a test"})
				assert.Contains(t, []int{http.StatusBadRequest, http.StatusNotFound}, reply.Status, "%s %s: %s", route.Method, path, reply.Body)
			}
		}
		for _, query := range []string{"/players?q=", "/log?target=", "/log?before=", "/log?by=", "/log?action=", "/log?from=", "/log?to=", "/log?by=ann&before="} {
			reply := boss.Get(query + url.QueryEscape(odd))
			assert.Contains(t, []int{http.StatusOK, http.StatusBadRequest}, reply.Status, "%s%q: %s", query, odd, reply.Body)
		}
	}
}
