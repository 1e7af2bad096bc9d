package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
)

const (
	fairMarket = `UPDATE merchant SET market = '{"fixedRtp":true,"provablyFair":true,"sessionClock":true}' WHERE id = ?`
	passed     = `[data-outcome="passed"]`
)

// lookAtVerifier checks a screen of the verify page at each size, and once at its full length.
func (b *tab) lookAtVerifier(name string) {
	b.t.Helper()
	for _, s := range []screen{small, sideways, desktop, {"long", small.width, 2000}} {
		b.resize(s)
		b.photograph("verify-" + name + "-" + s.name)
	}
}

func (b *tab) linkIn(selector string) string {
	b.t.Helper()
	b.await(selector + " a")
	return evaluate[string](b, `document.querySelector(%q).href`, selector+" a")
}

// downloadEvidence saves the files that the verify page offers, and returns their paths.
func (b *tab) downloadEvidence(dir string) (paths []string) {
	b.t.Helper()
	call(b, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	for _, name := range b.texts(".downloads a") {
		b.tap(fmt.Sprintf(`[download=%q]`, name), 1)
		path := filepath.Join(dir, name)
		eventually(b.t, name+" is saved", func() bool { info, err := os.Stat(path); return err == nil && info.Size() > 0 })
		paths = append(paths, path)
	}
	return paths
}

func pagePlaysProvablyFairRoundsAndTheBrowserChecksThem(t *testing.T) {
	c, chromium := shared.casino(t), browser(t)
	c.exec(fairMarket, c.ID)
	p := c.player("ann", 1000)
	b := newTab(chromium, t).open(p.gameURL(c.game(testbed.Saga), ""))
	b.await(readyToBet)

	b.click("Provably fair")
	b.await(testID("next-commitment"))
	commitment := b.texts(testID("next-commitment"))
	officeTab{b}.fill("clientSeed", " ann's")
	b.click("Change seeds")
	b.awaitText(testID("seed-change"), "cannot begin or end with a space")
	officeTab{b}.fill("clientSeed", "ann's 种子")
	b.click("Change seeds")
	b.awaitText(testID("client-seed"), "ann's 种子")
	assert.Equal(t, commitment, b.texts(testID("commitment")))
	b.click("Close")

	b.click("Spin")
	b.finishSaga()
	b.click("Spin")
	b.await(readyForFree)
	b.click("Provably fair")
	b.awaitText(".seeds .remark", "once this round is over")
	b.click("Close")
	b.click("History")
	link := b.linkIn(testID("round"))
	b.click("Close")

	v := newTab(chromium, t, http.StatusConflict).open(link)
	v.click("Reveal and check")
	v.awaitText(testID("not-revealed"), "still open")
	b.finishSaga()
	v.click("Reveal and check")
	v.await(passed + ` [data-compared="receipt"]`)
	assert.Equal(t, commitment, v.texts(testID("commitment")))
	assert.Equal(t, []string{"2 of 2", "$0.20", sagaRoundWins}, v.texts(".fact dd")[:3])
	v.click("Check all of this seed's rounds")
	v.awaitText(passed, "All 2 rounds check out")
	assert.Equal(t, []string{"2 of 2", "$0.40", "$4.40"}, v.texts(testID("totals")+" dd"))
	assert.Len(t, v.texts(`[data-seen="true"]`), 2)

	dir := t.TempDir()
	files := v.downloadEvidence(dir)
	require.Len(t, files, 3)
	command := exec.CommandContext(t.Context(), "sh", "-c", strings.Replace(v.texts(testID("command"))[0], "slotd", binary, 1))
	command.Dir = dir
	out, err := command.CombinedOutput()
	require.NoError(t, err, "%s", out)

	officeTab{v}.fill("clientSeed", "another")
	v.click("Compare")
	v.await(`[data-fault="seed"]`)
	fairFilesAreCheckedAndATamperedOneIsCaught(v, files)

	// As in a frame, the verify page finds no receipt in its own storage.
	b.click("History")
	b.await(testID("round") + " a")
	assert.Equal(t, "opener", evaluate[string](b, `localStorage.clear(), window.verifier = open("", "verifier"), (link => {
		link.target = "verifier"
		link.click()
		return link.rel
	})(document.querySelector(%q))`, testID("round")+" a"))
	eventually(t, "the game hands over its receipt", func() bool {
		return evaluate[bool](b, `!!verifier.document.querySelector('[data-compared="receipt"]')`)
	})
	evaluate[bool](b, `verifier.close(), true`)
	b.click("Close")

	b.click("Spin")
	b.finishSaga()
	assert.Equal(t, "1 2 1", p.column("round", "fair_counter"), "the page went on under a new seed")
	assert.False(t, evaluate[bool](b, `performance.getEntries().some(entry => entry.name.endsWith(".wasm"))`))

	c.exec(`UPDATE merchant SET market = '{}' WHERE id = ?`, c.ID)
	eventually(t, "the page has heard", func() bool {
		b.click("Provably fair")
		defer b.click("Close")
		b.await(testID("commitment"))
		return len(b.texts(testID("next-commitment"))) == 0
	})
	b.click("Spin")
	b.await(`[data-screen="fair_off"]`)
	b.lookAtGame("fair-off")
	assert.Equal(t, "1 2 1", p.column("round", "fair_counter"))
}

func fairFilesAreCheckedAndATamperedOneIsCaught(v *tab, files []string) {
	t := v.t
	v.open(shared.URL + "/verify")
	for i, field := range []string{"records", "paytable", "strips"} {
		officeTab{v}.attach(field, files[i])
	}
	v.click("Check")
	v.awaitText(passed, "All 2 rounds check out")

	record, err := os.ReadFile(files[0])
	require.NoError(t, err)
	tampered := filepath.Join(t.TempDir(), "tampered.json")
	require.NoError(t, os.WriteFile(tampered, bytes.Replace(record, []byte(`"win":220`), []byte(`"win":200`), 1), 0o600))
	officeTab{v}.attach("records", tampered)
	v.click("Check")
	v.awaitText(`[data-fault="win"]`, "round 1 paid 200, and its steps win 220")
	assert.Empty(t, evaluate[[]string](v, `performance.getEntriesByType("resource").map(e => e.name).filter(name => !name.includes("/assets/"))`))
	v.lookAtVerifier("tampered")
}

func provablyFairFitsEveryScreenInBothLanguages(t *testing.T) {
	c, chromium := shared.casino(t), browser(t)
	c.exec(fairMarket, c.ID)
	sharedOperator(t, staff.Admin).addTournament(c) // With a cashier too, the bar has all of its buttons.
	b, v := newTab(chromium, t), newTab(chromium, t)
	for _, l := range []struct{ lang, seeds, history, close, reveal, all string }{
		{"en", "Provably fair", "History", "Close", "Reveal and check", "Check all of this seed's rounds"},
		{"zh", "可验证公平", "记录", "关闭", "公开并验证", "验证这个种子的每一局"},
	} {
		p := c.player("ann "+l.lang, 100_000)
		launch := fmt.Sprintf(`,"lang":%q,"cashier_url":%q`, l.lang, shared.URL)
		b.open(c.player("bo "+l.lang, 100_000).gameURL("moon_bakery", launch)).await(`[data-icon="trophy"]`)
		b.await(readyToBet)
		b.lookAtGame("fair-modes-" + l.lang)
		b.open(p.gameURL("fortune_ox", launch)).await(`[data-icon="trophy"]`)
		b.await(readyToBet)
		b.lookAtGame("fair-game-" + l.lang)
		b.tap(readyToBet, 1)
		eventually(t, "the round is over", func() bool {
			evaluate[bool](b, `document.querySelector(%q).click(), true`, readyForFree)
			return p.column("round", "status") == "settled" && len(b.texts(readyToBet)) > 0
		})
		b.click(l.history)
		v.open(b.linkIn(testID("round"))).await(`[data-outcome="secret"]`)
		b.lookAtGame("fair-history-" + l.lang)
		b.click(l.close)

		v.lookAtVerifier("secret-" + l.lang)
		v.click(l.reveal)
		v.await(passed + " ~ * .grid img")
		v.lookAtVerifier("round-" + l.lang)
		v.click(l.all)
		v.await(testID("totals"))
		v.lookAtVerifier("seed-" + l.lang)

		b.click(l.seeds)
		b.await(testID("revealed"))
		b.tap(".seeds .action", 1)
		b.await(testID("commitment"))
		b.lookAtGame("fair-seeds-" + l.lang)
		b.resize(small)
		b.aim("the link to verify", `[document.querySelector(".seeds .list a")]`)
		b.photograph("fair-seeds-end-" + l.lang)
		v.open(shared.URL + "/verify#lang=" + l.lang).await(`[type="file"]`)
		v.lookAtVerifier("files-" + l.lang)
	}
}

func officeTurnsProvablyFairOnOnlyWithAFixedRTP(t *testing.T) {
	c, o := shared.casino(t), openOffice(t, newOfficeAccount(t, "olga"))
	o.visit("Market profile", "/merchants/%d", c.ID)
	o.click("Edit market")
	o.tap(`[name="provablyFair"]`, 1)
	o.fill("reason", "Our players ask for it")
	o.click("Save")
	o.awaitText(`[data-place="provablyFair"]`, "need a fixed RTP")
	o.click("Require fixed RTP")
	o.click("Save")
	o.awaitText(`[data-place="provablyFair"]`, "public for good")
	o.lookAtWarning("provably-fair")
	o.click("save it anyway")
	o.awaitText("main", "Provably fairOn")
}
