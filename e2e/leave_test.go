package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestLeaveCashesOutWithoutTheGraceEvenOnAnExpiredToken(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Saga), c.player("ann", 1000)
	token := p.token(game)
	d := c.enter(token)
	step := d.spin("a", 100)

	stranger := c.player("bob", 0).token(game)
	assert.JSONEq(t, `{"left": false}`, c.post(stranger, "/leave", object{"client": d.Client}).OK())
	assert.Equal(t, http.StatusBadRequest, c.post(token, "/leave", object{}).Status)
	assert.JSONEq(t, `{"left": true}`, c.post(p.expiredToken(), "/leave", object{"client": d.Client}).OK())
	p.awaitCashedOut(900)
	assert.Equal(t, "left:1", p.column("session", "reason, ':', missing_since IS NULL"), "nobody had to miss the connection")

	assert.NotContains(t, c.fetch(token, "/rules").OK(), "openRounds", "this game's round is simply played on")
	assert.Contains(t, c.fetch(p.token("fortune_ox"), "/rules").OK(), fmt.Sprintf(`"openRounds":[{"roundId":%d,"gameId":%q,"name":`, step.Round, game))
	assert.NotContains(t, c.fetch(p.expiredToken(), "/rules").OK(), "openRounds")
}

func TestFrozenPlayerCanLeaveAndIsToldOfTheirOpenRound(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Saga), c.player("ann", 1000)
	token, elsewhere := p.token(game), p.token("fortune_ox")
	d := c.enter(token)
	d.spin("a", 100)
	p.merchantAction("freeze").OK()

	assert.JSONEq(t, `{"left": true}`, c.post(token, "/leave", object{"client": d.Client}).OK())
	p.awaitCashedOut(900)
	assert.Contains(t, c.fetch(elsewhere, "/rules").OK(), `"openRounds"`, "the rest of it is still theirs")
}

// postAndForget is for a route about a connection. It does not mind a server that dies before it answers.
func (p *player) postAndForget(path, token string, client ids.Client) {
	request, err := http.NewRequestWithContext(p.t.Context(), http.MethodPost, p.world.URL+path, strings.NewReader(fmt.Sprintf(`{"client": %q}`, client)))
	if !assert.NoError(p.t, err) {
		return
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Close = true // An idle connection may be to a process that was killed since.
	if response, err := http.DefaultClient.Do(request); err == nil {
		assert.NoError(p.t, response.Body.Close())
	}
}
