package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/testbed"
)

func pageWithdrawsItsOffersWhileThePlayerIsFrozen(t *testing.T) {
	awayFromMidnight(t)
	const trophy, offers = `[aria-label="Promotions"]`, `.bar [aria-label="Promotions"], .attempt-chip, dialog[open]`
	c := shared.casino(t)
	game, ann := c.game(testbed.Lucky), c.player("ann", 1000)
	c.addBoards(game)
	b := newTab(browser(t), t).open(ann.gameURL(game, ""))
	showsJackpot := func() bool {
		return evaluate[bool](b, `document.querySelector(".jackpot").checkVisibility({visibilityProperty: true})`)
	}
	b.click("Promotions")
	b.click("Start an attempt")
	b.await(".attempt-chip")
	b.click("Promotions")
	b.await("dialog[open]")

	ann.merchantAction("freeze").OK()
	eventually(t, "the offers are gone", func() bool { return len(b.texts(offers)) == 0 })
	assert.False(t, showsJackpot())
	for _, s := range []screen{desktop, phone} {
		b.resize(s)
		b.photograph(s.name + "-frozen")
	}

	ann.merchantAction("unfreeze").OK()
	b.await(trophy)
	b.await(".attempt-chip")
	assert.True(t, showsJackpot())
	assert.Empty(t, b.texts("dialog[open]"))
	b.photograph("phone-unfrozen")
}
