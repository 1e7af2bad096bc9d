package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/api/admin"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// adminRead is a GET route: a call, and what it shows. Its braces are filled in from a scene.
type adminRead struct {
	path, shows string
}

var adminReads = map[string]adminRead{
	"/me":                                {"/me", `"name":"{me}"`},
	"/version":                           {"/version", `"provablyFair":1`},
	"/overview":                          {"/overview", `"waitingRequests":`},
	"/log":                               {"/log?target=merchant:{merchant}", `"action":"merchant.added"`},
	"/log/choices":                       {"/log/choices", `"merchant.added"`},
	"/currencies":                        {"/currencies", `"code":"USD"`},
	"/currencies/:code/preview":          {"/currencies/ISK/preview?playsAs=150", `"approvalLimit":150000`},
	"/games":                             {"/games", `"gameId":"{game}"`},
	"/games/:game/settings/:merchant":    {"/games/{game}/settings/{merchant}", `"shared":true`},
	"/games/:game/play/:merchant":        {"/games/{game}/play/{merchant}", `"rounds":1`},
	"/requests":                          {"/requests?status=waiting", `"gameId":"{upload}"`},
	"/requests/:id":                      {"/requests/{request}", `"findings":{`},
	"/requests/:id/report":               {"/requests/{request}/report", `calm.mid`},
	"/players":                           {"/players?q={transfer}", `"uid":{uid},`},
	"/players/:id":                       {"/players/{uid}", `"balance":900`},
	"/players/:id/sessions":              {"/players/{uid}/sessions", `"id":"{transfer}"`},
	"/players/:id/statement":             {"/players/{uid}/statement", `"balanceAfter":900`},
	"/players/:id/rounds":                {"/players/{uid}/rounds", `"roundId":{round},`},
	"/players/:id/erasure":               {"/players/{uid}/erasure", `"cause":"open_session"`},
	"/rounds/:id":                        {"/rounds/{round}", `"difference":"","replayUrl":"http`},
	"/transfers":                         {"/transfers", `"id":"{stuck}"`},
	"/transfers/:id":                     {"/transfers/{stuck}", `/workflows/transfer-{stuck}"`},
	"/merchants":                         {"/merchants", `"name":"{name}"`},
	"/merchants/:id/statement":           {"/merchants/{merchant}/statement?{days}", `"in":1000`},
	"/merchants/:id/statement.csv":       {"/merchants/{merchant}/statement.csv?{days}", `,{name},USD,`},
	"/activity":                          {"/activity", `"online":`},
	"/settlements/:month":                {"/settlements/2020-01", `"number":"{merchant}-2020-01"`},
	"/merchants/:id/revenue":             {"/merchants/{merchant}/revenue?{days}", `"gameId":"{game}","bets":100,`},
	"/merchants/:id/billing":             {"/merchants/{merchant}/billing", `"number":"{merchant}-2020-01"`},
	"/merchants/:id/invoices/:month":     {"/merchants/{merchant}/invoices/2020-03", `"obstacle":"2020-02 must be closed first"`},
	"/merchants/:id/invoices/:month/csv": {"/merchants/{merchant}/invoices/2020-01/csv", `,closed,{name},2020-01,due,,USD,2,0,0.00`},
	"/tournaments":                       {"/tournaments?before={afterTournament}", `"tournamentId":{tournament},"merchantId":{merchant},`},
	"/tournaments/:id":                   {"/tournaments/{tournament}", `/workflows/tournament-{tournament}"`},
	"/merchants/:id/boards":              {"/merchants/{merchant}/boards", `"nextRules":{"enabled":true,"gameId":"{game}"`},
	"/campaigns":                         {"/campaigns?before={afterCampaign}", `"campaignId":{campaign},"merchantId":`},
	"/campaigns/:id":                     {"/campaigns/{campaign}", `"awardStock":[{"code":"coin","used":1,`},
	"/campaigns/:id/awards":              {"/campaigns/{campaign}/awards", `"awardId":{award},`},
	"/awards":                            {"/awards", `/workflows/award-{award}"`},
	"/players/:id/draws":                 {"/players/{winner}/draws", `"cause":"draw","detail":"free"`},
	"/sports":                            {"/sports", `"producer":{producer},"state":"up"`},
	"/merchants/:id/sports":              {"/merchants/{bookmaker}/sports", `"acceptance":"provider"`},
	"/players/:id/sports":                {"/players/{bettor}/sports", `"reserved":2000`},
	"/events":                            {"/events?feedId={feedId}", `"eventId":{event},`},
	"/events/:id":                        {"/events/{event}", `"liability":4000`},
	"/events/:id/messages":               {"/events/{event}/messages", `"messageId":{message},"kind":"odds_change"`},
	"/messages/:id":                      {"/messages/{message}", `<outcome id="1" odds="3.00"/>`},
	"/markets/:id/stakes":                {"/markets/{market}/stakes", `"possibleReturn":6000`},
	"/bets":                              {"/bets?uid={bettor}", `"betId":{bet},`},
	"/late_bets":                         {"/late_bets", `/workflows/bet-{bet}"`},
	"/bets/:id":                          {"/bets/{bet}", `"pricedBy":{message},`},
	"/staff":                             {"/staff", `"name":"{me}"`},
	"/staff_policy":                      {"/staff_policy", `"factorRequired":false`},
	"/factor/new_key":                    {"/factor/new_key", `:{me}?`},
	"/players/:id/free_rounds":           {"/players/{uid}/free_rounds", `"gameIds":["{game}"]`},
	"/players/:id/bet_levels":            {"/players/{uid}/bet_levels", `"gameId":"{game}"`},
}

func TestEveryAdminReadShowsItsDataToItsLeastRole(t *testing.T) {
	c := newCasino(t)
	operator, upload := sharedOperator(t, staff.Operator), uniqueName("upload")
	request := apitest.BodyAs[office.Request](operator.Post("/math", mathUpload(t, ids.Game(upload))))
	s, unpaid := newMerchantScene(c), c.world.casino(t).unconfirmedCashout()
	cup := operator.addTournament(c)
	operator.Post(c.adminBoardsPath(), boardsRequest(s.game)).OK()
	winner := c.world.casino(t).player("bob", 0)
	campaign, award := winner.unconfirmedGoods()
	late := c.world.casino(t).unansweredBet("cy", 2000)
	pricedBy := c.stateOf(`SELECT message_id FROM bet_leg WHERE bet_id = ?`, late.id)()
	operator.awaitStudy(request)
	from, to := daysAround()

	for _, route := range adminRoutes(http.MethodGet) {
		read, listed := adminReads[route.Path]
		require.True(t, listed, "adminReads lacks %s", route.Path)
		k := sharedOperator(t, route.Role)
		fill := strings.NewReplacer(
			"{me}", k.Name, "{merchant}", fmt.Sprint(c.ID), "{name}", c.Name, "{game}", string(s.game), "{upload}", upload,
			"{request}", fmt.Sprint(request.ID), "{uid}", s.uid().String(), "{round}", fmt.Sprint(s.round),
			"{tournament}", fmt.Sprint(cup), "{afterTournament}", fmt.Sprint(cup+1),
			"{campaign}", fmt.Sprint(campaign), "{afterCampaign}", fmt.Sprint(campaign+1), "{award}", fmt.Sprint(award), "{winner}", winner.uid().String(),
			"{bookmaker}", fmt.Sprint(late.ID), "{bettor}", late.uid().String(), "{bet}", fmt.Sprint(late.id), "{message}", pricedBy,
			"{producer}", fmt.Sprint(late.match.Producer), "{feedId}", late.match.ID, "{event}", fmt.Sprint(late.match.Event), "{market}", fmt.Sprint(late.match.Market),
			"{transfer}", string(s.transfer), "{stuck}", unpaid.transfer, "{days}", "from="+from+"&to="+to).Replace
		assert.Contains(t, k.Get(fill(read.path)).OK(), fill(read.shows), read.path)
	}
	operator.Post("/transfers/"+unpaid.transfer+"/retry", nil).OK()
	operator.Post(fmt.Sprintf("/awards/%d/resolve", award), nil).OK()
	operator.Post(late.path("/retry"), nil).OK()
	unpaid.player.awaitCashedOut(1250)
}

func adminRoutes(methods ...string) []admin.Route {
	return slices.DeleteFunc(new(admin.Admin).Routes(), func(r admin.Route) bool { return !slices.Contains(methods, r.Method) })
}

// The tests of api/admin show that each route keeps out lesser roles, strangers and other sites.
func TestEveryAdminChangeNeedsAReasonTakesEffectAndIsLogged(t *testing.T) {
	c := newCasino(t)
	for _, route := range adminRoutes(http.MethodPost, http.MethodPatch) {
		name := route.Method + " " + route.Path
		require.Contains(t, adminChanges, name)
		t.Run(strings.ReplaceAll(name, "/", " "), func(t *testing.T) {
			t.Parallel()
			k := sharedOperator(t, route.Role)
			change := adminChanges[name](c.within(t), &k)
			trial := changeTrial{change, k, uniqueName("because")}
			before, reason := change.state(), object{}
			if !change.ownAccount {
				k.Send(route.Method, change.path, change.fields).Refused(http.StatusBadRequest, "reason")
				k.Send(route.Method, change.path, change.fields, object{"reason": " \t"}).Refused(http.StatusBadRequest, "reason")
				require.Equal(t, before, change.state(), "a refused call changes nothing")
				reason["reason"] = trial.reason
			}
			k.Send(route.Method, change.path, change.fields, reason).OK()
			eventually(t, "the change shows", func() bool { return change.state() != before })
			trial.assertLogged()
		})
	}
}

// changeTrial is a change that an operator has made.
type changeTrial struct {
	adminChange
	by     operator
	reason string
}

func (c changeTrial) assertLogged() {
	t := c.by.T
	if c.action == "" {
		return
	}
	where, value := `reason = ?`, c.reason
	if c.ownAccount {
		where, value = `actor = ?`, c.by.Name
	}
	database, reader := shared.DB, sharedOperator(t, staff.Viewer)
	if c.world != nil {
		database, reader = c.world.DB, c.by
	}
	target := testbed.Get[string](t, database, `SELECT target FROM audit_log WHERE action = ? AND `+where, c.action, value)
	lines := slices.DeleteFunc(reader.LogOf(target), func(l auditlog.Line) bool {
		return l.Action != c.action || (!c.ownAccount && l.Reason != c.reason)
	})
	require.Len(t, lines, 1)
	assert.Equal(t, c.by.Name, lines[0].By)
	assert.NotEmpty(t, lines[0].Reason)
	assert.Contains(t, string(lines[0].Before), c.before)
	assert.Contains(t, string(lines[0].After), c.after)
}
