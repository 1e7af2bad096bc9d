package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/workflows"
)

// nextPush waits for the next push with T's code.
func nextPush[T protocol.Payload](d *device) protocol.Envelope[T] {
	d.t.Helper()
	var message protocol.Envelope[T]
	require.NoError(d.t, json.Unmarshal(d.push(message.Data.Code()).Raw, &message))
	return message
}

func TestTournamentIsPushedToItsMerchantsPlayersAndSettledOnce(t *testing.T) {
	c := newCasino(t)
	ann, bob := c.player("ann", 1000), c.launched("bob")
	ann.launchWith("fortune_ox", object{"nickname": "<i>Annabel"}).OK()
	d, outsider := ann.join("fortune_ox"), c.world.casino(t).player("cy", 1000).join("fortune_ox")
	id := c.addTournament(killCount(1))

	last := nextPush[tournament.Push](d)
	for kills := range int64(2) {
		ann.kill(id, fmt.Sprint(kills)).OK()
		next := nextPush[tournament.Push](d)
		for next.Data.Entrants == 0 || next.Data.Top[0].Score <= kills { // A push that seemed to fail is sent again.
			next = nextPush[tournament.Push](d)
		}
		assert.Equal(t, []tournament.Place{{Place: 1, Who: promo.Who{Name: "<***l"}, Score: kills + 1, Prize: 500}}, next.Data.Top)
		assert.GreaterOrEqual(t, next.TS-last.TS, int64(2000))
		last = next
	}
	assert.JSONEq(t, `{"repeat": true, "score": 2}`, ann.kill(id, "0").OK())
	bob.kill(id, "0").Refused(http.StatusConflict, "another player")
	bob.kill(id, "b").OK()

	operator, path := sharedOperator(t, staff.Operator), fmt.Sprint("/tournaments/", id)
	testbed.Race(50, func(int) {
		assert.Contains(t, []int{http.StatusOK, http.StatusConflict}, operator.Post(path+"/settle", nil).Status)
	})
	bob.kill(id, "late").Refused(http.StatusConflict, "is ")
	c.world.awaitWorkflowEnd(t, workflows.TournamentID(id))
	keepHistory(t, workflow{c, workflows.TournamentID(id)}, "tournament_settled")
	assert.EqualValues(t, 1500, d.recover().Balance)
	bob.awaitCashedOut(100)
	assert.Equal(t, "401:100 -101:-100", bob.entries())
	assert.Equal(t, 50, testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM audit_log WHERE target = ? AND actor = ?`, tournament.Target(id), operator.Name))
	assert.True(t, apitest.BodyAs[tournament.Standings](c.merchantAPI("tournament", object{"tournamentId": id})).Top[1].Paid)
	for len(outsider.Pushes()) > 0 {
		assert.Equal(t, protocol.CodeJackpot, (<-outsider.Pushes()).Code)
	}
}

func TestBoardsArePushedReplayedAndFrozen(t *testing.T) {
	c := newCasino(t)
	awayFromMidnight(t)
	game, ann := c.game(testbed.Saga), c.player("ann", 1000)
	c.addBoards(game)
	token, watcher := ann.token(game), c.player("bob", 0).token("fortune_ox")
	d := c.enter(token)
	c.fetch(token, "/boards?board=weekly").Refused(http.StatusUnprocessableEntity, `not "weekly"`)
	c.fetch(token, "/boards?board=").Refused(http.StatusUnprocessableEntity, "board must be")
	c.post(token, "/board_attempt", object{"number": 1}).Refused(http.StatusUnprocessableEntity, "board must be")

	attempt := apitest.BodyAs[board.Attempt](c.post(token, "/board_attempt", object{"board": "easy", "number": 1}))
	assert.Equal(t, attempt, nextPush[board.Progress](d).Data.Attempt)
	d.finish(d.spin("private", 100).Step)
	assert.Equal(t, board.Verifying, nextPush[board.Progress](d).Data.Status)
	assert.Equal(t, []board.Kind{board.Easy}, nextPush[board.Push](d).Data.Changed)
	eventually(t, "the reward is paid", func() bool { return d.recover().Balance == 2010 })
	assert.Equal(t, "ann", apitest.BodyAs[board.View](c.merchantAPI("boards", nil)).Boards[0].Top[0].MerchantUID)
	assert.NotContains(t, c.fetch(watcher, "/boards").OK(), "ann")

	replayPath := fmt.Sprint("/board_replay?attemptId=", attempt.ID)
	steps := apitest.BodyAs[history.Replay](c.fetch(watcher, replayPath)).Steps
	require.Len(t, steps, 7)
	assert.Zero(t, steps[0].Balance)
	assert.Empty(t, steps[0].ReqID)
	c.fetch(c.world.casino(t).player("bob", 0).token(game), replayPath).Refused(http.StatusNotFound, "no such result")
	ann.merchantAction("freeze").OK()
	c.post(token, "/board_attempt", object{"board": "easy", "number": 2}).Refused(http.StatusForbidden, "frozen")
	ann.merchantAction("unfreeze").OK()

	c.exec(`UPDATE board_day SET day = day - INTERVAL 2 DAY, due_at = day WHERE merchant_id = ?`, c.ID)
	assert.True(t, nextPush[board.Push](d).Data.Frozen)
	id := "boards-" + testbed.Get[string](t, c.world.DB, `SELECT id FROM board_day WHERE merchant_id = ?`, c.ID)
	c.world.awaitWorkflowEnd(t, id)
	keepHistory(t, workflow{c, id}, "boards_frozen")
}

// awayFromMidnight waits out the last minutes of a UTC day, for a test that needs the day to last.
func awayFromMidnight(t *testing.T) {
	const day = 24 * time.Hour
	if left := time.Until(time.Now().Truncate(day).Add(day)); left < 3*time.Minute {
		t.Log("waiting for midnight")
		time.Sleep(left + time.Second)
	}
}
