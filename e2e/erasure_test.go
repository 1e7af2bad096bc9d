package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/erasure"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/token"
)

func TestMerchantErasesAnExcludedPlayerAndRedactFinishesTheJob(t *testing.T) {
	var migrating string
	w := newWorld(t, cluster.Options{Prepare: func(r *cluster.Cluster) error {
		migrating = r.Settings["SLOTD_MYSQL_DSN"]
		return nil
	}})
	c, mark := w.casino(t), testbed.Name()
	p, game := c.player("uid-"+mark, 1000), c.game(testbed.Blank)
	launch := func() apitest.Reply {
		return p.launchWith(game, object{"req_id": "launch-" + mark, "nickname": "nick-" + mark, "avatar": "avatar-" + mark})
	}
	pass := apitest.BodyAs[map[string]string](launch())["token"]
	d := c.enter(pass)
	d.finish(d.spin("spin-"+mark, 100).Step)
	round := awaitFeed[report.Round](c, "round_feed", 1).Items[0].ID
	_, link, _ := strings.Cut(apitest.BodyAs[token.Link](c.merchantAPI("replay_link", object{"roundId": round})).URL, "#replay=")
	p.merchantAction("erase").Refused(http.StatusConflict, "open_session")
	for _, action := range []string{"freeze", "kick"} {
		c.merchantAPI(action, object{"merchant_uid": p.name, "reason": "asked by " + mark}).OK()
	}
	p.awaitCashedOut(900)
	awaitFeed[report.Transfer](c, "transfer_feed", 2)
	statement := c.merchantStatement().OK()

	erased := apitest.BodyAs[erasure.Erasure](p.merchantAction("erase"))
	assert.True(t, erased.Frozen)
	eventually(t, "the copies are gone", func() bool {
		again := apitest.BodyAs[erasure.Erasure](p.merchantAction("erase"))
		require.Equal(t, erased.Alias, again.Alias)
		return again.Stage == erasure.Erased
	})
	assert.Equal(t, erased.Alias, awaitFeed[report.Round](c, "round_feed", 1).Items[0].MerchantUID)
	assert.Equal(t, statement, c.merchantStatement().OK())
	c.fetch(pass, "/history").Refused(http.StatusUnauthorized, "invalid")
	c.fetch(link, "/shared_replay").Refused(http.StatusUnauthorized, "invalid")
	_, err := c.dial(pass)
	assert.Contains(t, closeOf(t, err).Reason, "no player")
	launch().Refused(http.StatusForbidden, "player frozen")
	p.launchWith(game, object{"mode": "demo"}).Refused(http.StatusForbidden, "player frozen")
	assert.Equal(t, []string{"audit_log.reason"}, testbed.Search(t, w.DB, mark))

	assert.Contains(t, w.metrics(t), "slotd_erasures_unredacted 1\n")
	_, err = w.Run(t.Context(), "redact")
	require.ErrorContains(t, err, "the account that migrates", "a running slotd's account cannot rewrite the log")
	serving := w.Settings["SLOTD_MYSQL_DSN"]
	w.Settings["SLOTD_MYSQL_DSN"] = migrating
	out, err := w.Run(t.Context(), "redact")
	w.Settings["SLOTD_MYSQL_DSN"] = serving
	require.NoError(t, err)
	assert.Equal(t, "Players redacted: 1.\n", string(out))
	assert.Empty(t, testbed.Search(t, w.DB, mark))
	inRedis, keys := testbed.SearchRedis(t, w.Cache, mark)
	assert.Empty(t, inRedis)
	assert.Positive(t, keys)

	for _, action := range []string{"unfreeze", "freeze"} {
		p.merchantAction(action).OK()
	}
	launch().Refused(http.StatusForbidden, "player frozen")
	p.merchantAction("unfreeze").OK()
	assert.JSONEq(t, `{"items": []}`, c.fetch(apitest.BodyAs[map[string]string](launch())["token"], "/history").OK(), "they are a new player")
}

func erasureChange(c *casino, _ *operator) adminChange {
	p := c.launched(uniqueName("ann"))
	return adminChange{
		path: p.adminPath("/erase"), state: c.stateOf(`SELECT merchant_uid FROM player WHERE uid = ?`, p.uid()), action: auditlog.Erased, after: `"alias":"erased:`,
	}
}

func officeErasesAPlayerOnceNothingIsInTheWay(t *testing.T) {
	c := shared.casino(t)
	p := c.player("ann", 1000)
	p.join("fortune_ox")
	uid := p.uid()
	b := officeTab{newTab(browser(t), t, http.StatusUnauthorized)}
	b.resize(desktop)
	b.open(adminOrigin())
	b.logIn(newOfficeAccount(t, "olga"))
	b.await(".member")

	b.visit("cannot be erased yet", "/players/%d/data", uid)
	b.awaitText("main li", "A session is open")
	assert.Equal(t, []string{"Erase"}, b.texts("main button:disabled"))
	b.look("erasure-blocked")
	p.merchantAction("freeze").OK()
	p.merchantAction("kick").OK()
	p.awaitCashedOut(1000)
	b.awaitText("main", "you can erase this player")
	b.awaitText("main", "they stay frozen")
	b.click("Erase")
	b.look("erase")
	b.confirm("Erase for good", "The player is erased")
	b.awaitText("h1", "erased:")
	b.awaitText("main", "until the freeze is lifted")
	assert.NotContains(t, fmt.Sprint(b.texts("main button")), "Gift")
	b.look("erased")
}
