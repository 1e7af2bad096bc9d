package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/api/admin"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

var (
	everyRole  = []staff.Role{staff.Viewer, staff.Operator, staff.Admin}
	operators  = []staff.Role{staff.Operator, staff.Admin}
	adminsOnly = []staff.Role{staff.Admin}
)

// adminRead is a GET route: who may use it, and what it then shows. Its braces are filled in from a scene.
type adminRead struct {
	roles       []staff.Role
	path, shows string
}

var adminReads = map[string]adminRead{
	"/me":                             {everyRole, "/me", `"name":"{me}"`},
	"/overview":                       {everyRole, "/overview", `"waitingRequests":`},
	"/log":                            {everyRole, "/log?target=merchant:{merchant}", `"action":"merchant.added"`},
	"/games":                          {everyRole, "/games", `"gameId":"{game}"`},
	"/games/:game/settings/:merchant": {everyRole, "/games/{game}/settings/{merchant}", `"shared":true`},
	"/games/:game/play/:merchant":     {everyRole, "/games/{game}/play/{merchant}", `"rounds":1`},
	"/requests":                       {everyRole, "/requests?status=waiting", `"gameId":"{upload}"`},
	"/requests/:id":                   {everyRole, "/requests/{request}", `"findings":{`},
	"/requests/:id/report":            {everyRole, "/requests/{request}/report", `calm.mid`},
	"/players":                        {everyRole, "/players?q={transfer}", `"uid":{uid},`},
	"/players/:id":                    {everyRole, "/players/{uid}", `"balance":900`},
	"/players/:id/sessions":           {everyRole, "/players/{uid}/sessions", `"id":"{transfer}"`},
	"/players/:id/statement":          {everyRole, "/players/{uid}/statement", `"balanceAfter":900`},
	"/players/:id/rounds":             {everyRole, "/players/{uid}/rounds", `"roundId":{round},`},
	"/rounds/:id":                     {everyRole, "/rounds/{round}", `"difference":"","replayUrl":"http`},
	"/transfers":                      {everyRole, "/transfers", `"id":"{stuck}"`},
	"/transfers/:id":                  {everyRole, "/transfers/{stuck}", `/workflows/transfer-{stuck}"`},
	"/merchants":                      {everyRole, "/merchants", `"name":"{name}"`},
	"/merchants/:id/statement":        {everyRole, "/merchants/{merchant}/statement?{days}", `"in":1000`},
	"/merchants/:id/statement.csv":    {everyRole, "/merchants/{merchant}/statement.csv?{days}", `,{name},USD,`},
	"/tournaments":                    {everyRole, "/tournaments?before={afterTournament}", `"tournamentId":{tournament},"merchantId":{merchant},`},
	"/tournaments/:id":                {everyRole, "/tournaments/{tournament}", `/workflows/tournament-{tournament}"`},
	"/merchants/:id/boards":           {everyRole, "/merchants/{merchant}/boards", `"nextRules":{"enabled":true,"gameId":"{game}"`},
	"/campaigns":                      {everyRole, "/campaigns?before={afterCampaign}", `"campaignId":{campaign},"merchantId":`},
	"/campaigns/:id":                  {everyRole, "/campaigns/{campaign}", `"awardStock":[{"code":"coin","used":1,`},
	"/campaigns/:id/awards":           {everyRole, "/campaigns/{campaign}/awards", `"awardId":{award},`},
	"/awards":                         {everyRole, "/awards", `/workflows/award-{award}"`},
	"/players/:id/draws":              {everyRole, "/players/{winner}/draws", `"cause":"draw","detail":"free"`},
	"/staff":                          {adminsOnly, "/staff", `"name":"{me}"`},
}

func TestAdminRoutesAreAllInTheseTables(t *testing.T) {
	want, got := map[string]staff.Role{}, map[string]staff.Role{}
	for path, route := range adminReads {
		want["GET "+path] = route.roles[0]
	}
	for name, route := range adminChanges {
		want[name] = route.roles[0]
	}
	for _, route := range new(admin.Admin).Routes() {
		got[route.Method+" "+route.Path] = route.Role
	}
	assert.Equal(t, want, got)
}

// strangers have no log-in, or one that was never given.
func strangers(t *testing.T) []operator {
	forged := staff.Token(strings.Repeat("A", 52))
	return []operator{{t: t}, operator{t: t}.with("Cookie", "slotd_staff="+string(forged)).with("X-CSRF-Token", forged.CSRF())}
}

func TestAdminReadsWithEachRoleAndWithNone(t *testing.T) {
	c := newCasino(t)
	operator, upload := clerkOf(t, staff.Operator), uniqueName("upload")
	request := bodyAs[office.Request](operator.post("/math", mathUpload(t, ids.Game(upload))))
	s, unpaid := newKitScene(c), c.world.casino(t).unconfirmedCashout()
	cup := operator.addTournament(c)
	operator.post(c.adminBoardsPath(), boardsRequest(s.game)).ok()
	winner := c.world.casino(t).player("bob", 0)
	campaign, award := winner.unconfirmedGoods()
	operator.awaitStudy(request)
	from, to := daysAround()

	for _, role := range everyRole {
		k := clerkOf(t, role)
		fill := strings.NewReplacer(
			"{me}", k.Name, "{merchant}", fmt.Sprint(c.ID), "{name}", c.Name, "{game}", string(s.game), "{upload}", upload,
			"{request}", fmt.Sprint(request.ID), "{uid}", s.uid().String(), "{round}", fmt.Sprint(s.round),
			"{tournament}", fmt.Sprint(cup), "{afterTournament}", fmt.Sprint(cup+1),
			"{campaign}", fmt.Sprint(campaign), "{afterCampaign}", fmt.Sprint(campaign+1), "{award}", fmt.Sprint(award), "{winner}", winner.uid().String(),
			"{transfer}", string(s.transfer), "{stuck}", unpaid.transfer, "{days}", "from="+from+"&to="+to).Replace
		for _, route := range adminReads {
			if reply := k.get(fill(route.path)); slices.Contains(route.roles, role) {
				assert.Contains(t, reply.ok(), fill(route.shows), route.path)
			} else {
				reply.refused(http.StatusForbidden, "needs the role")
			}
			for _, stranger := range strangers(t) {
				stranger.get(fill(route.path)).refused(http.StatusUnauthorized, "log in")
			}
		}
	}
	operator.post("/transfers/"+unpaid.transfer+"/retry", nil).ok()
	operator.post(fmt.Sprintf("/awards/%d/resolve", award), nil).ok()
	unpaid.player.awaitCashedOut(1250)
}

func TestAdminChangesWithEachRoleAndWithNone(t *testing.T) {
	c := newCasino(t)
	for _, name := range slices.Sorted(maps.Keys(adminChanges)) {
		route := adminChanges[name]
		method, _, _ := strings.Cut(name, " ")
		for _, role := range route.roles {
			t.Run(strings.ReplaceAll(name, "/", " ")+" as "+string(role), func(t *testing.T) {
				t.Parallel()
				k := clerkOf(t, role)
				trial := changeTrial{route.prepare(c.within(t), &k), k, method, uniqueName("because")}
				before := trial.state()
				trial.meetRefusals(route.roles)
				require.Equal(t, before, trial.state(), "a refused call changes nothing")
				require.Zero(t, testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM audit_log WHERE reason = ?`, trial.reason))

				trial.sendAs(k, trial.reason).ok()
				eventually(t, "the change shows", func() bool { return trial.state() != before })
				trial.assertLogged()
			})
		}
	}
}

// changeTrial is a change that a operator is about to make.
type changeTrial struct {
	adminChange
	by             operator
	method, reason string
}

func (c changeTrial) sendAs(k operator, reason string) httpReply {
	k.t.Helper()
	if c.ownAccount {
		return k.send(c.method, c.path, c.fields)
	}
	return k.send(c.method, c.path, c.fields, object{"reason": reason})
}

func (c changeTrial) meetRefusals(allowed []staff.Role) {
	k := c.by
	for _, stranger := range strangers(k.t) {
		c.sendAs(stranger, c.reason).refused(http.StatusUnauthorized, "log in")
	}
	for _, role := range everyRole {
		other := clerkOf(k.t, role)
		if !slices.Contains(allowed, role) {
			c.sendAs(other, c.reason).refused(http.StatusForbidden, "needs the role")
		}
		if other.Name != k.Name {
			c.sendAs(k.with("X-CSRF-Token", other.header.Get("X-CSRF-Token")), c.reason).refused(http.StatusForbidden, "X-CSRF-Token")
		}
	}
	c.sendAs(k.with("X-CSRF-Token", ""), c.reason).refused(http.StatusForbidden, "X-CSRF-Token")
	c.sendAs(k.with("Origin", "https://elsewhere.example"), c.reason).refused(http.StatusForbidden, "another origin")
	c.sendAs(k.with("Sec-Fetch-Site", "same-site"), c.reason).refused(http.StatusForbidden, "another origin")
	if !c.ownAccount {
		k.send(c.method, c.path, c.fields).refused(http.StatusBadRequest, "reason")
		c.sendAs(k, " \t").refused(http.StatusBadRequest, "reason")
	}
}

func (c changeTrial) assertLogged() {
	t := c.by.t
	if c.action == "" {
		return
	}
	where, value := `reason = ?`, c.reason
	if c.ownAccount {
		where, value = `actor = ?`, c.by.Name
	}
	target := testbed.Get[string](t, shared.DB, `SELECT target FROM audit_log WHERE action = ? AND `+where, c.action, value)
	lines := slices.DeleteFunc(clerkOf(t, staff.Viewer).logOf(target), func(l auditlog.Line) bool {
		return l.Action != c.action || (!c.ownAccount && l.Reason != c.reason)
	})
	require.Len(t, lines, 1)
	assert.Equal(t, c.by.Name, lines[0].By)
	assert.NotEmpty(t, lines[0].Reason)
	assert.Contains(t, string(lines[0].Before), c.before)
	assert.Contains(t, string(lines[0].After), c.after)
}
