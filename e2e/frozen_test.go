package e2e

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// freezers are the two who can freeze a player, each by "freeze" and "unfreeze".
var freezers = map[string]func(p *player, action string){
	"merchant": func(p *player, action string) { p.merchantAction(action).OK() },
	"staff": func(p *player, action string) {
		sharedOperator(p.t, staff.Operator).Post(p.adminPath("/"+action), nil).OK()
	},
}

func TestFrozenPlayerIsOfferedNothingEarnsNothingAndKeepsWhatWasWon(t *testing.T) {
	t.Parallel()
	for by, set := range freezers {
		t.Run(by, func(t *testing.T) {
			c := newCasino(t)
			game, ann := c.game(testbed.Blank), c.player("ann", 1000)
			c.addBoards(game)
			cup, wheel := c.addTournament(killCount(1)), c.addCampaign(`"rules": [{"on": "event", "kind": "kill", "points": 5}]`)
			token := ann.token(game)
			cheer := func(eventID string) string {
				return c.merchantAPI("campaign_event", object{"campaignId": wheel, "eventId": eventID, "merchant_uid": ann.name, "kind": "kill"}).OK()
			}
			ann.kill(cup, "before").OK()
			cheer("before")

			set(ann, "freeze")

			for _, list := range []string{"tournaments", "boards", "campaigns"} {
				shown := apitest.BodyAs[object](c.fetch(token, "/"+list))
				assert.Equal(t, []any{}, shown[list], list)
				assert.NotContains(t, shown, "rules")
			}
			c.fetch(token, "/board_replay?attemptId=1").Refused(http.StatusForbidden, "player frozen")
			for _, action := range playerActions {
				c.post(token, action, nil).Refused(http.StatusForbidden, "player frozen")
			}
			newCup := c.addTournament(killCount(1))
			assert.JSONEq(t, `{"repeat": false, "score": 0, "frozen": true}`, ann.kill(newCup, "after").OK())
			assert.JSONEq(t, `{"repeat": false, "score": 1, "frozen": true}`, ann.kill(cup, "after").OK())
			assert.JSONEq(t, `{"repeat": true, "score": 1}`, ann.kill(cup, "before").OK())
			assert.JSONEq(t, `{"repeat": false, "points": 0, "draws": 0, "frozen": true}`, cheer("after"))
			assert.JSONEq(t, `{"repeat": true, "points": 5, "draws": 0}`, cheer("before"))

			for _, id := range []any{newCup, cup} {
				sharedOperator(t, staff.Operator).Post(fmt.Sprint("/tournaments/", id, "/settle"), nil).OK()
			}
			eventually(t, "both tournaments are paid", func() bool {
				return testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM tournament WHERE merchant_id = ? AND due_at IS NULL`, c.ID) == 2
			})
			ann.awaitCashedOut(1500)

			set(ann, "unfreeze")
			for _, list := range []string{"tournaments", "boards", "campaigns"} {
				assert.NotEmpty(t, apitest.BodyAs[object](c.fetch(token, "/"+list))[list], list)
			}
			assert.JSONEq(t, `{"repeat": false, "points": 5, "draws": 0}`, cheer("later"))
		})
	}
}

func TestFrozenConnectionHearsNoPushButFinishesItsRound(t *testing.T) {
	t.Parallel()
	for by, set := range freezers {
		t.Run(by, func(t *testing.T) {
			c := newCasino(t)
			game, ann, bob := c.game(testbed.Lucky), c.player("ann", 1000), c.player("bob", 1000)
			wheel := c.addCampaign(`"rules": [{"on": "turnover", "per": 100, "points": 1}]`)
			frozen, other := ann.join(game), bob.join(game)
			step := frozen.spin("a", 100).Step

			set(ann, "freeze")
			frozen.push(protocol.CodeFreeze)

			// Long enough for anyone who is missing from presence to be cashed out.
			leaver := c.player("cy", 1000)
			leaver.join(game).Close()
			leaver.awaitCashedOut(1000)
			frozen.finish(step)
			eventually(t, "the bet from before the freeze has earned its point", func() bool {
				return testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM draw_ledger WHERE uid = ? AND campaign_id = ?`, ann.uid(), wheel) == 1
			})
			makeNews := func(reqID string) {
				other.finish(other.spin(reqID, 100).Step)
				c.addTournament(killCount(1))
			}
			makeNews("b")
			other.push(tournament.CodePush)

			set(ann, "unfreeze")
			for lifted := false; !lifted; { // The first notice may have come twice.
				next := receive(t, "the next push", frozen.Pushes())
				require.Equal(t, protocol.CodeFreeze, next.Code, "nothing else came while frozen")
				lifted = bytes.Contains(next.Raw, []byte(`"frozen":false`))
			}
			frozen.recover()
			makeNews("c")
			for heard := map[protocol.Code]bool{}; !heard[protocol.CodeJackpot] || !heard[tournament.CodePush]; {
				heard[receive(t, "a push", frozen.Pushes()).Code] = true
			}
			assert.Equal(t, "credited", ann.sessions())
		})
	}
}

// The freeze goes straight into MySQL, as if the server had died before it called Centrifugo.
func TestMutingCatchesUpWithAFreezeThatCentrifugoMissed(t *testing.T) {
	c := newCasino(t)
	game, ann := c.game(testbed.Blank), c.player("ann", 1000)
	d, hub := ann.join(game), centrifugo.New(c.world.Centrifugo.APIURL, c.world.Centrifugo.APIKey)
	hub.Channels.FirstCurrency = testbed.Currency
	for _, frozen := range []bool{true, false} {
		c.exec(`UPDATE player SET frozen = ? WHERE uid = ?`, frozen, ann.uid())
		follows := func() bool {
			muted, err := hub.Muted(t.Context(), game)
			require.NoError(t, err)
			hearing, err := hub.Presence(t.Context(), game)
			require.NoError(t, err)
			return len(muted)+len(hearing[game]) == 1 && (len(muted) == 1) == frozen
		}
		eventually(t, "the connection's channels follow the freeze", follows)
		d.push(protocol.CodeFreeze)

		repeat := map[bool]func(context.Context, centrifugo.Listener) error{true: hub.Mute, false: hub.Unmute}[frozen]
		require.NoError(t, repeat(t.Context(), centrifugo.Listener{
			Player: ann.uid(), Client: d.Client, Audience: protocol.Audience{Merchant: c.ID, Game: game, Currency: testbed.Currency},
		}))
		d.push(protocol.CodeFreeze)
		assert.True(t, follows(), "a repeat changes nothing")
	}
	c.addTournament(killCount(1))
	d.push(tournament.CodePush)
}
