package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func officeShowsABoughtRoundAndForbidsItsMode(t *testing.T) {
	c := shared.casino(t)
	game, ann := c.game(testbed.Shop), c.player("ann", 10_000)
	d := ann.join(game)
	buy := func(reqID string) protocol.Spin { return protocol.Spin{ReqID: reqID, Bet: 800, Mode: "buy"} }
	bought := d.must(d.SendSpin(t.Context(), buy("a"))).Step
	d.finish(bought)

	o := openOffice(t, newOfficeAccount(t, "olga"))
	o.visit("buy at $1.00", "/players/%d/rounds", ann.uid())
	o.look("bought-rounds")
	o.visit("buy, at a base bet of $1.00", "/rounds/%d", bought.Round)
	assert.Equal(t, []string{"1. Spin", "2. Spin, respin"}, o.texts(".steps h2"))
	assert.Equal(t, []string{"$3.00", "$3.00", "$3.00", "held", "$3.00", "held", "$3.00"}, o.texts(".grid b"))
	assert.Subset(t, o.texts(".wins span"), []string{"Respins left", "Cash on 3 × coin", "Full screen"})
	o.look("bought-round")

	o.visit("Market profile", "/merchants/%d", c.ID)
	o.click("Edit market")
	o.click("Turn buying a feature off")
	o.look("market-without-buys")
	o.confirm("Save", "The market profile is saved")
	assert.Equal(t, protocol.ReasonModeOff, d.must(d.SendSpin(t.Context(), buy("b"))).Reason)

	o.visit("Off in this market", "/games/%s/%d", game, c.ID)
	o.awaitText(`[aria-label="Bet modes"]`, "$0.25, $1.25, $2.50, $6.25, $12.50")
	o.awaitText(`[aria-label="Measured return"]`, "calm.mid.buy")
	o.look("game-with-modes")
}
