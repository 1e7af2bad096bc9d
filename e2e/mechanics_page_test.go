package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
	shipped "github.com/slotd/slotd/math"
)

// reels writes strips as JSON. Each is its symbols with spaces between them.
func reels(strips ...string) string {
	return `[["` + strings.ReplaceAll(strings.Join(strips, `"],["`), " ", `","`) + `"]]`
}

func oneTable(version, paytableVersion, table string) []byte {
	return fmt.Appendf(nil, `{"version": %s, "paytableVersion": %s, "tables": {"calm.mid": {%s}}}`, version, paytableVersion, table)
}

// onOwnStrips gives a shipped game one table of the test's. That changes the game for everybody, so it takes a world of its own.
func onOwnStrips(t *testing.T, game ids.Game, table string) *casino {
	c := ownWorld(t, cluster.Options{Host: shared.Stack, SlowPings: true}).casino(t)
	versions, err := shipped.Shipped()
	require.NoError(t, err)
	versions = slices.DeleteFunc(versions, func(v shipped.Version) bool { return v.GameID != string(game) })
	require.NotEmpty(t, versions)
	paytable := versions[len(versions)-1].Paytable
	version := regexp.MustCompile(`"version": *(\d+)`).FindSubmatch(paytable)[1]
	require.NoError(t, c.addFiles(catalog.Files{Paytable: paytable, Strips: oneTable("1000", string(version), table)}))
	return c
}

// inlineGame loads a game that has no theme, from the keys of its paytable and of its one table.
func (c *casino) inlineGame(name, paytable, table string) ids.Game {
	c.t.Helper()
	game := uniqueName(name)
	require.NoError(c.t, c.addFiles(catalog.Files{
		Paytable: fmt.Appendf(nil, `{"gameId": %q, "version": 1, %s}`, game, paytable), Strips: oneTable("1", "1", table),
	}))
	return ids.Game(game)
}

// ofLastRound returns an expression over the player's last round r, or with an aggregate over its steps s.
func (p *player) ofLastRound(expression string) int64 {
	p.t.Helper()
	return testbed.Get[int64](p.t, p.world.DB, `SELECT `+expression+` FROM round r JOIN round_step s ON s.round_id = r.id
		WHERE r.id = (SELECT MAX(id) FROM round WHERE uid = ?) GROUP BY r.id`, p.uid())
}

func usd(cents int64) string {
	whole := strconv.FormatInt(cents/100, 10)
	for at := len(whole) - 3; at > 0; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	return fmt.Sprintf("$%s.%02d", whole, cents%100)
}

const mechanicsDeposit = 10_000

// assertExact holds the page's meters to the rounds as they were drawn, once the last has ended.
func (p *player) assertExact(b *tab) {
	p.t.Helper()
	b.await(readyToBet)
	net := testbed.Get[int64](p.t, p.world.DB, `SELECT SUM(total_win + jackpot_win - cost) FROM round WHERE uid = ?`, p.uid())
	assert.Equal(p.t, []string{usd(mechanicsDeposit + net), usd(p.ofLastRound("r.total_win"))}, b.texts(testID("balance")+","+testID("win")))
}

// recordText notes what a selector's matches say, whenever that changes.
func (b *tab) recordText(selector string) func() []string {
	b.t.Helper()
	return b.record(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join("|")`, selector))
}

func (b *tab) recordBanners() func() []string {
	b.t.Helper()
	return b.record(`document.querySelector(".banner")?.dataset.kind`)
}

func (b *tab) turnTurboOn() {
	b.t.Helper()
	b.click("Turbo")
	b.await(`[aria-label="Turbo"][aria-pressed="true"]`)
}

// glanceAtGame is lookAtGame for less: it checks the layout at each size, and the rest only on the phone.
func (b *tab) glanceAtGame(name string) {
	b.t.Helper()
	for _, s := range []screen{small, sideways, desktop, phone} {
		b.resize(s)
		assert.Empty(b.t, mustEvaluate[[]string](b, layoutFaults), "%s on the %s screen", name, s.name)
		b.saveScreenshot(name + "-" + s.name)
	}
	b.photograph(name + "-" + phone.name)
}

func moonBakeryCascadesMultipliesAndSellsItsFreeSpins(t *testing.T) {
	// Every spin wins once with eight mints, and shows one jar of honey.
	const first, second = "mint cake mint tart donut", "mint macaron mint cookie berry"
	c := onOwnStrips(t, "moon_bakery", `"reels": `+reels(first, second,
		"mint croissant mint cake tart", "mint donut mint macaron cookie", "berry croissant cake tart donut", "honey macaron cookie berry croissant")+
		`, "modes": {"buy": {"reels": `+reels(first, second,
		"mint croissant mint cake scatter", "mint donut mint macaron scatter", "berry croissant cake tart scatter", "honey macaron cookie berry scatter")+`}}`)
	p := c.player("ann", mechanicsDeposit)
	b := p.openGame("moon_bakery")
	b.turnTurboOn()
	b.reduceMotion(false)
	sums, tallies := b.recordText(".step-win"), b.recordText(".tally li")
	b.click("Spin")
	b.await(".tally .factor")
	p.assertExact(b)
	won, total := p.ofLastRound("SUM(IF(s.step = 0, s.win, 0))"), p.ofLastRound("r.total_win")
	assert.Equal(t, []string{usd(won), fmt.Sprintf("%s × %d = %s", usd(won), total/won, usd(total))}, sums())
	assert.Equal(t, []string{"8 anywhere" + usd(won), fmt.Sprintf("The spin's wins×%d+%s", total/won, usd(total-won))}, tallies())
	assert.Equal(t, []string{fmt.Sprint("×", total/won)}, b.texts(`.cell[data-symbol="honey"] .value`))
	b.reduceMotion(true)
	b.glanceAtGame("bakery")

	b.tap(testID("buy"), 1)
	b.awaitScreen("buy", "your bet of $0.20")
	b.glanceAtGame("bakery-buy")
	confirm := b.texts(".offers .action")[0]
	b.doubleTap(confirm, func() { b.await(`.spin:not([data-turn="bet"])`) })
	b.click("Free spin")
	price := p.ofLastRound("r.cost")
	assert.Equal(t, "Buy for "+usd(price), confirm)
	b.awaitText(testID("collected"), "×")

	b.do(chromedp.Reload())
	b.await(readyForFree)
	collected := p.ofLastRound("MAX(IF(s.step < r.revealed_step, s.extras->>'$.collected' + 0, 0))")
	assert.Equal(t, []string{fmt.Sprint("×", collected), usd(price)}, b.texts(testID("collected")+" b,"+testID("bet")))
	b.glanceAtGame("bakery-free")
	b.click("Free spin")
	p.assertExact(b)
	assert.Equal(t, fmt.Sprint("20 ", price), p.column("round", "bet"))
	assert.Equal(t, []string{"$0.20"}, b.texts(testID("bet")))

	b.click("History")
	b.awaitText(testID("round"), "Feature buy · Base bet $0.20")
	b.awaitText(testID("round"), "Cost "+usd(price))
	b.photograph("bakery-history")
}

func amberExpressExpandsItsWildAndHoldsItsCoinsOnAnAnte(t *testing.T) {
	const last = "trunk compass club"
	c := onOwnStrips(t, "amber_express", `"reels": `+reels("watch lamp spade", "wild coin heart", "watch lamp spade", "heart club diamond", last)+
		`, "modes": {"ante": {"reels": `+reels("coin coin lamp", "coin heart club", "coin coin trunk", "coin spade diamond", last)+`}}`)
	p := c.player("ann", mechanicsDeposit)
	b := p.openGame("amber_express")
	b.turnTurboOn()
	b.click("Spin")
	b.await(".covered")
	p.assertExact(b)
	assert.Len(t, b.texts(`.reel:nth-child(2) > .covered[data-cover="wild"]`), 2)
	assert.Len(t, b.texts(`.see-through[data-symbol="coin"] .cash`), 1, "a covered coin still counts")
	assert.Len(t, b.texts(".tally li"), 3)
	b.glanceAtGame("express")

	b.click("Turbo") // Off, so that the respins outlast the reload.
	b.do(chromedp.Focus(chromedp.CSS(testID("ante"))), chromedp.KeyEvent(" "))
	b.await(testID("ante") + `[aria-checked="true"]`)
	offered, metered := b.texts(testID("ante")+" b"), b.texts(testID("bet"))
	b.click("Spin")
	b.await(".held")
	price := usd(p.ofLastRound("r.cost"))
	assert.Equal(t, []string{price + " a spin", price}, append(offered, metered...))

	b.do(chromedp.Reload())
	b.awaitText(testID("respins"), "Respins")
	b.turnTurboOn()
	p.assertExact(b)
	b.await(testID("ante") + `[aria-checked="true"]`)
	coins, cash := p.ofLastRound("MAX(JSON_LENGTH(s.extras, '$.cash'))"), p.ofLastRound("MAX(IF(s.phase = 9, s.wins->>'$[0].win' + 0, 0))")
	assert.Len(t, b.texts("main .cash"), int(coins))
	assert.Equal(t, []string{"0", usd(cash)}, b.texts("main .gauge b"))
	b.glanceAtGame("express-respins")

	b.click("History")
	b.click("Replay")
	b.awaitText(".replay-mode", "Ante · Base bet $0.20")
	b.awaitText(testID("replay-bet"), price)
	b.await(".replay .held")
	b.glanceAtGame("express-replay")
}

func plainThemeShowsTheOtherMechanics(t *testing.T) {
	c := shared.casino(t)
	p := c.player("ann", mechanicsDeposit)
	medley := c.inlineGame("medley", `"grid": {"rows": 3, "cols": 5}, "symbols": ["wild", "scatter", "chest", "gem", "bar1", "bar2", "dust"],
		"paylines": [[1, 1, 1, 1, 1], [0, 1, 2, 1, 0]], "direction": "both", "large": {"reels": [2, 3], "rows": 2},
		"groups": {"anyBar": {"symbols": ["bar1", "bar2"]}},
		"pays": {"anyBar": {"3": 50, "4": 60, "5": 70}, "gem": {"2": 10, "3": 20, "4": 30, "5": 40}},
		"scatters": {"chest": {"picks": {"3": 2}, "prizes": [100, 100]}},
		"feature": {"freeSpin": {"scatter": 3, "spins": 2, "chosen": {"symbols": ["gem"]}, "rules": {"wilds": {"wild": {"multiplier": 2, "sticky": true}}}}}`,
		`"reels": `+reels("bar1", "bar2", "bar2", "chest", "scatter")+`, "freeReels": `+reels("gem dust dust", "bar1", "bar1", "wild", "gem"))
	clusters := c.inlineGame("clusters", `"grid": {"rows": 7, "cols": 7}, "symbols": ["A", "B", "C", "D", "E", "G"], "wins": "clusters",
		"pays": {"A": {"8": 50}, "G": {"8": 10}}, "cascade": {"enabled": true}, "multiplierCells": {"multipliers": [2, 4]}`,
		`"reels": `+reels("A", "A", "G", "B C", "D E", "B C", "D E")+`, "cascadeReels": `+reels("B C", "G", "D E", "B", "B", "B", "B"))
	heights := c.inlineGame("heights", `"grid": {"rows": 7, "cols": 6, "heights": {"2": 1, "3": 1, "5": 1, "7": 1}}, "ways": 117649,
		"symbols": ["wild", "A", "B", "C", "D"], "pays": {"A": {"2": 5, "3": 5, "4": 5, "5": 5, "6": 5}}, "spinMultiplier": {"2": 1, "3": 1}`,
		`"reels": `+reels("A", "wild", "B C", "C D", "D B", "B C D"))

	b := p.openGame(medley)
	b.turnTurboOn()
	tallies, banners, prizes := b.recordText(".tally li"), b.recordBanners(), b.recordText(".prizes li")
	b.click("Spin")
	b.await(readyForFree)
	assert.Equal(t, []string{"$0.20", "$0.20|$0.20"}, prizes())
	b.glanceAtGame("bonus")
	held := b.recordText(".spinning > .held")
	b.click("Free spin")
	p.assertExact(b)
	const fromRight, expansion = "2 in a row · 2 lines · from the right×2$0.08", "2 reels · every line$0.04"
	assert.Equal(t, []string{"3 in a row · 2 lines$0.20", "2 prizes$0.40", fromRight, expansion, fromRight, expansion}, tallies())
	assert.Equal(t, []string{"free", "chosen"}, banners())
	assert.Equal(t, []string{"×2|×2|×2"}, held(), "the sticky wilds stand while their reel turns")
	assert.Len(t, b.texts(".block"), 2)
	assert.Len(t, b.texts(`.covered[data-cover="gem"]`), 2)
	b.glanceAtGame("expansion")

	b.open(p.gameURL(clusters, "")).await(readyToBet)
	tallies = b.recordText(".tally li")
	b.click("Spin")
	b.await(".spot")
	p.assertExact(b)
	assert.Equal(t, []string{"Cluster of 14$0.10", "Cluster of 14×14$0.28"}, tallies())
	assert.Equal(t, strings.Repeat("×2", 7)+strings.Repeat("×4", 7)+strings.Repeat("×2", 7), strings.Join(b.texts(".spot"), ""))
	b.glanceAtGame("clusters")

	b.open(p.gameURL(heights, "")).awaitText(".ways-mark", "Up to 117,649 ways")
	b.click("Spin")
	b.await(".tally")
	p.assertExact(b)
	cells := evaluate[[]int64](b, `[...document.querySelectorAll(".reel")].map(reel => reel.querySelectorAll(".cell").length)`)
	factor, ways := p.ofLastRound("MAX(s.multiplier)")/100, cells[0]*cells[1]
	assert.Equal(t, []string{fmt.Sprint("2 reels · ", ways, " ways", usd(ways*factor))}, b.texts(".tally li"))
	assert.Equal(t, []string{fmt.Sprint("×", factor)}, b.texts(testID("multiplier")+" b"))
	assert.Equal(t, fmt.Sprint(ways*cells[2]*cells[3]*cells[4]*cells[5], " ways"), strings.ReplaceAll(b.texts(testID("ways"))[0], ",", ""))
	b.glanceAtGame("heights")
}

func betModesFitLargeAmountsAndFollowTheMarket(t *testing.T) {
	c, strict := shared.casino(t), shared.casino(t)
	strict.exec(`UPDATE merchant SET market = '{"noAnte":true,"maxBet":200}' WHERE id = ?`, strict.ID)
	game := c.game(testbed.Shop, "--bets", "20,100,12345600")

	rich := c.player("rich", 123_456_789_000)
	b := newTab(browser(t), t).open(rich.gameURL(game, `,"lang":"zh"`))
	b.click("快速模式")
	b.click("选择注额")
	b.tap(".levels button:last-child", 1)
	b.awaitText(testID("ante"), "每局 US$154,320.00")
	banners := b.recordBanners()
	b.tap(testID("buy"), 1)
	b.awaitScreen("buy", "锁定重转")
	b.glanceAtGame("shop-buy-zh")
	b.click("以 US$987,648.00 购买")
	b.await(".held")
	b.await(readyToBet)
	assert.Equal(t, []string{"respins", "fullScreen"}, banners(), "ten base bets are no big win at a price of eight")
	assert.Equal(t, []string{"370,368", "370,368", "370,368"}, b.texts(".cash"))
	b.glanceAtGame("shop-zh")

	poor := strict.player("poor", 150)
	b.open(poor.gameURL(game, "")).await(readyToBet)
	assert.Empty(t, b.texts(testID("ante")))
	b.click("Raise the bet")
	b.awaitText(testID("buy"), "$8.00")
	b.tap(testID("buy"), 1)
	b.awaitScreen("buy", "Lower your bet to $0.20 or less")
	b.await(`.offers .action[aria-disabled="true"]`)
	b.click("Cancel")
	b.click("Lower the bet")
	b.awaitText(testID("buy"), "$1.60")
	b.tap(testID("buy"), 1)
	b.awaitScreen("buy", "Buy for $1.60")
	assert.Equal(t, []string{"Cancel"}, b.texts(":focus"), "so that a key that was meant for Spin buys nothing")
	b.click("Buy for $1.60")
	b.awaitScreen("insufficient_balance", "Price$1.60Balance$1.50")
	b.glanceAtGame("shop-refused")
	assert.Empty(t, poor.column("round", "bet"))
}
