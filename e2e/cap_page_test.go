package e2e

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func pagesSayThatTheCapCutAWin(t *testing.T) {
	c := shared.casino(t)
	game, p := ids.Game(uniqueName("capped")), c.player("ann", 1000)
	files := testbed.Capped(t, game, 300) // Its second step wins 6 bets, of which 2 are left, and the jackpot.
	files.Paytable = bytes.Replace(files.Paytable, []byte(`"lines"`),
		[]byte(`"jackpot": {"contribution": 0, "fullBet": 20000, "trigger": {"symbol": "B", "count": 4}}, "lines"`), 1)
	require.NoError(t, c.addFiles(files))
	b := p.openGame(game)
	b.click("Spin")
	b.awaitText(testID("capped"), "Largest win reached")
	b.await(readyToBet)
	b.lookAtGame("capped")
	round := p.column("round", "id")

	b.click("History")
	b.click("Replay")
	b.awaitText(".replay "+testID("capped"), "Largest win reached")
	b.await(marketReplay)
	b.lookAtGame("capped-replay")

	b.open(c.player("bo", 1000).gameURL(game, `,"lang":"zh"`)).await(readyToBet)
	assert.Empty(t, b.texts(testID("capped")))
	b.click("旋转")
	b.awaitText(testID("capped"), "已达最高赢分")
	b.await(readyToBet)
	b.lookAtGame("capped-zh")

	office := officeTab{newTab(browser(t), t, 401).open(adminOrigin())}
	office.logIn(newOfficeAccount(t, "olga"))
	office.await("nav")
	office.visit("reached its win cap", "/rounds/%s", round)
	assert.Equal(t, []string{"Win $0.20", "Win, at ×2 $1.40"}, office.texts(".wins .strong"), "the jackpot counts once")
	office.look("capped")
}
