package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/workflows"
)

func TestTheBookIsLaunchedLikeAGameOnceItsMerchantTurnsItOn(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 100)
	p.launchWith(bet.Game, nil).Refused(http.StatusForbidden, "not turned on")
	assert.NotContains(t, c.merchantAPI("games", nil).OK(), `"sports"`)
	m := c.openMatch()
	assert.Contains(t, c.merchantAPI("games", nil).OK(), `"products":[{"gameId":"sports","name":"Sports"}]`)
	assert.Contains(t, p.launchWith(bet.Game, nil).OK(), "/sports#token=")

	phone := p.joinBook()
	_, err := phone.conn.Recover(t.Context())
	require.ErrorIs(t, err, protocol.ErrForbidden)
	assert.Contains(t, phone.fetch(phone.jwt, "/sports/rules").OK(), `"maxLegs":20`)
	assert.Contains(t, phone.fetch(phone.jwt, fmt.Sprint("/sports/event?lang=zh&id=", m.Event)).OK(), "港湾灯塔")
	eventually(t, "it is listed", func() bool {
		return strings.Contains(phone.fetch(phone.jwt, "/sports/events").OK(), fmt.Sprintf(`"eventId":%d,`, m.Event))
	})
	first := phone.bet("a", 20, m.on(testbed.Home))
	phone.send("a", 21, m.on(testbed.Home)).Refused(http.StatusConflict, "different slip")

	desktop := p.joinBook()
	assertKicked(t, phone.conn)
	assert.Contains(t, phone.send("b", 20, m.on(testbed.Home)).OK(), bet.NotConnected)
	assert.Equal(t, first.ID, apitest.BodyAs[db.Page[bet.View]](desktop.fetch(desktop.jwt, "/sports/bets?reqId=a")).Items[0].ID)
	stranger := c.player("bob", 0).joinBook()
	assert.Empty(t, apitest.BodyAs[db.Page[bet.View]](stranger.fetch(stranger.jwt, "/sports/bets?reqId=a")).Items)

	// An excluded player is shown no odds and places nothing, but learns what became of what they sent, and is paid.
	p.merchantAction("freeze").OK()
	assert.JSONEq(t, `{"events":[]}`, desktop.fetch(desktop.jwt, "/sports/events").OK())
	assert.Contains(t, desktop.send("c", 20, m.on(testbed.Home)).OK(), bet.Frozen)
	assert.Equal(t, first.ID, desktop.bet("a", 20, m.on(testbed.Home)).ID)
	desktop.conn.Close()
	p.awaitCashedOut(80)
	c.feed(m.Result(testbed.Home))
	p.awaitOperations(placed + " settle:60")
	p.awaitCashedOut(140)
	assert.Equal(t, string(bet.Game), string(c.Calls("ann")[2].Game))

	settling := workflow{c, workflows.SettleEventID(m.Event)}
	c.world.awaitWorkflowEnd(t, settling.id)
	keepHistory(t, settling, "event_settled")
}

func TestTheFeedTakesOnlyWhatIsSignedAndWellFormed(t *testing.T) {
	c := newCasino(t)
	m := testbed.NewMatch()
	message := m.Odds("3", "3", "3")
	for cause, sign := range map[string]func(http.Header) error{
		"all required":   func(http.Header) error { return nil },
		"does not match": func(h http.Header) error { return merchant.NewSecret().Sign(h, []byte(message), time.Now()) },
		"5 minutes":      func(h http.Header) error { return feedSecret.Sign(h, []byte(message), time.Now().Add(-time.Hour)) },
	} {
		header := http.Header{"Content-Type": {"application/xml"}}
		require.NoError(t, sign(header))
		apitest.Send(t, http.MethodPost, c.world.URL+"/sports/feed", header, message).Refused(http.StatusUnauthorized, cause)
	}
	c.sendFeed(m.Odds("3", "three", "3")).Refused(http.StatusBadRequest, "line 1")
	c.sendFeed(m.Message("odds_change", "", strings.Repeat("<a>", uof.MaxDepth+1))).Refused(http.StatusBadRequest, fmt.Sprint(uof.MaxDepth))
	assert.Zero(t, testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM sport_event WHERE feed_id = ?`, m.ID))
	assert.False(t, c.feed(message).Repeat)
}

func TestFilesByHandAreAllReadBeforeAnyIsTakenAndTheSweeperSettlesThem(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	m, _ := p.withBet()
	file := func(name, text string) string {
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	result, environment := file("result.xml", "\uFEFF"+m.Result(testbed.Home)+"\r\n"), cluster.Environment(c.world.Settings)
	exit, _, stderr := slotd(t, environment, "sports", "feed", result, file("cut.xml", "\n"+m.Rollback()[:40]))
	assert.Equal(t, 1, exit)
	assert.Regexp(t, `cut\.xml: .*line 2`, stderr)

	exit, stdout, stderr := slotd(t, environment, "sports", "feed", "--by", "ann", result, result)
	require.Zero(t, exit, stderr)
	assert.Regexp(t, `bet_settlement, stored as message \d+\n.*nothing changed`, stdout)
	p.awaitOperations(placed + " settle:60")
	assert.Equal(t, "ann", testbed.Get[string](t, c.world.DB, `
		SELECT actor FROM audit_log JOIN sport_message m ON target = CONCAT('message:', m.id) WHERE action = ? AND event_id = ?`, offer.ActionFileRead, m.Event))
}

func TestOperatorFindsALateBetInTemporalAndRetriesOrResolvesIt(t *testing.T) {
	c := newCasino(t)
	m := c.openMatch()
	c.useProvider()
	late := func(name string) (*bettor, workflow) {
		b := c.player(name, 100).joinBook()
		c.world.provider.Treat(b.uid(), testbed.Mute)
		id := b.bet("a", 20, m.on(testbed.Home)).ID
		w := workflow{c, workflows.DecideBetID(id)}
		w.awaitMemo("Owed", fmt.Sprintf(`A decision on a stake of 20 minor units of USD, to player \"%s\"`, name))
		// As if it had been cancelling for long, so that only a signal tries it soon.
		wallet := b.holdWallet()
		c.exec(`UPDATE bet JOIN bet_ticket ON bet_id = id SET deadline = placed_at, cancel_sent_at = NOW(6) - INTERVAL 1 HOUR WHERE id = ?`, id)
		wallet.release()
		w.awaitMemo("NextTry", "to cancel the ticket")
		return b, w
	}

	ann, retried := late("ann")
	query := fmt.Sprintf(`ExecutionStatus = "Running" AND SlotdMerchant = %d AND SlotdPlayer = "ann" AND SlotdDirection = "bet" AND SlotdState = "pending"`, c.ID)
	eventually(t, "it is listed", func() bool {
		list, err := c.world.temporal(t, "workflow", "list", "--query", query)
		return err == nil && strings.Contains(list, retried.id)
	})
	c.world.provider.Treat(ann.uid(), testbed.Standing)
	retried.signal("retry")
	ann.awaitOperations(placed)
	retried.awaitMemo("Owed", "Nothing: the bet is accepted")
	keepHistory(t, retried, "bet_retried")

	bob, resolved := late("bob")
	resolved.signal("resolve", `{"outcome": "rejected"}`)
	resolved.awaitMemo("LastResolve", "refused: by must have")
	resolved.signal("resolve", `{"by": "eve", "reason": "their desk has no such ticket", "outcome": "rejected"}`)
	resolved.awaitMemo("LastResolve", "resolved: rejected, by eve")
	bob.awaitOperations("reserve:20 reject:0 release:20")
	c.world.awaitWorkflowEnd(t, resolved.id)
	keepHistory(t, resolved, "bet_resolved")
}
