package e2e

import (
	"fmt"
	"net/http"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

func (c *casino) tournamentRequest(name string) object {
	return object{
		"key": uniqueName("key"), "merchantId": c.ID, "name": name, "endsAt": time.Now().Add(time.Hour),
		"scoring": "best_multiple", "games": []string{"fortune_ox"}, "prizes": []object{{"places": 1, "amount": 500}},
	}
}

func (k operator) addTournament(c *casino) tournament.ID {
	k.T.Helper()
	k.Post("/tournaments", c.tournamentRequest("Cup")).OK()
	return testbed.Get[tournament.ID](k.T, c.world.DB, `SELECT MAX(id) FROM tournament WHERE merchant_id = ?`, c.ID)
}

func newTournamentChange(c *casino, _ *operator) adminChange {
	name := uniqueName("cup")
	return adminChange{
		path: "/tournaments", fields: c.tournamentRequest(name), state: c.stateOf(`SELECT COUNT(*) FROM tournament WHERE plan->'$.name' = ?`, name),
		action: tournament.ActionCreated, before: "null", after: name,
	}
}

func endingChange(verb string, action auditlog.Action, outcome string) func(*casino, *operator) adminChange {
	return func(c *casino, k *operator) adminChange {
		id := k.addTournament(c.world.casino(c.t))
		return adminChange{
			path: fmt.Sprint("/tournaments/", id, verb), state: c.stateOf(`SELECT CONCAT(ends_at, status = 'cancelled') FROM tournament WHERE id = ?`, id),
			action: action, before: `"status":"running"`, after: fmt.Sprintf(`"status":%q`, outcome),
		}
	}
}

func (c *casino) adminBoardsPath() string { return fmt.Sprintf("/merchants/%d/boards", c.ID) }

// boardsRequest has tiers that every round of Saga completes.
func boardsRequest(game ids.Game) object {
	return object{
		"key": uniqueName("key"), "enabled": true, "gameId": game, "leastBet": 20,
		"easy": object{"multiple": 200, "reward": 0}, "medium": object{"multiple": 500, "reward": 0}, "expert": object{"multiple": 1000, "reward": 0},
	}
}

func boardRulesChange(c *casino, _ *operator) adminChange {
	c = c.world.casino(c.t)
	return adminChange{
		path: c.adminBoardsPath(), fields: boardsRequest("fortune_ox"), state: c.stateOf(`SELECT COUNT(*) FROM board_rules WHERE merchant_id = ?`, c.ID),
		action: board.ActionConfigured, before: "null", after: `"gameId":"fortune_ox"`,
	}
}

// winFirstAttempts completes each tier with one round of a Saga, and waits until the worker has verified it.
func (p *player) winFirstAttempts(saga ids.Game, tiers ...board.Kind) {
	p.t.Helper()
	token := p.token(saga)
	device, header := p.enter(token), http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
	for i, tier := range tiers {
		status, answer := p.world.post(p.t, "/board_attempt", header, apitest.JSON(p.t, object{"board": tier, "number": 1}))
		require.Equal(p.t, http.StatusOK, status, answer)
		device.finish(device.spin(string(tier), 20).Step)
		eventually(p.t, "the result is verified", func() bool {
			return testbed.Get[int](p.t, p.world.DB, `SELECT COUNT(*) FROM board_attempt WHERE uid = ? AND status = ?`, p.uid(), board.Verified) > i
		})
	}
}

// listedResult makes a merchant whose easy board has one result. Its state is the boards as staff see them.
func listedResult(c *casino, k *operator) (path string, state func() string) {
	awayFromMidnight(c.t)
	c = c.world.casino(c.t)
	saga, ann := c.game(testbed.Saga), c.player("ann", 1000)
	k.Post(c.adminBoardsPath(), boardsRequest(saga)).OK()
	ann.winFirstAttempts(saga, board.Easy)
	id := testbed.Get[board.AttemptID](c.t, c.world.DB, `SELECT id FROM board_attempt WHERE uid = ?`, ann.uid())
	return fmt.Sprint("/attempts/", id), func() string { return k.Get(c.adminBoardsPath()).OK() }
}

func withdrawalChange(c *casino, k *operator) adminChange {
	path, state := listedResult(c, k)
	return adminChange{path: path + "/withdraw", state: state, action: board.ActionWithdrawn, before: `"status":"verified"`, after: `"status":"withdrawn"`}
}

func noteChange(c *casino, k *operator) adminChange {
	path, state := listedResult(c, k)
	return adminChange{
		path: path + "/annotate", fields: object{"text": "Under review", "withdrawsReplay": true}, state: state,
		action: board.ActionAnnotated, before: `"status":"verified"`, after: `"text":"Under review"`,
	}
}
