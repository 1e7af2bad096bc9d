package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/promo/luckydraw"
)

func TestPlayersHearOfANewCampaignAndOfAnAwardThatSellsOut(t *testing.T) {
	c := newCasino(t)
	watcher, winner := c.player("ann", 1000).join("fortune_ox"), c.player("bob", 0)
	id := c.addCampaign(`"fallback": "none", "awards": [
		{"code": "none", "name": "Nothing", "kind": "nothing"}, {"code": "coin", "name": "Coin", "kind": "money", "amount": 7, "weight": 1, "stock": 1}]`)
	assert.Equal(t, luckydraw.Push{Campaign: id}, nextPush[luckydraw.Push](watcher).Data)
	c.draw(winner.token("fortune_ox"), id, "a")
	assert.Equal(t, luckydraw.Push{Campaign: id}, nextPush[luckydraw.Push](watcher).Data)
	eventually(t, "the absent winner is paid", func() bool { return winner.merchantBalance() == 7 })
}
