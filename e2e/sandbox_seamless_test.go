package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestSandboxPlaysAsASeamlessWalletAndPassesItsCheck(t *testing.T) {
	demo, settings := startDemo(t, filepath.Join(t.TempDir(), "demo"))
	site := sandbox.Client{URL: settings["SLOTD_SANDBOX_URL"]}
	b := newTab(browser(t), t)
	b.resize(desktop)
	newest := testID("round") + ":first-child"
	// The page shows a switch as moved before the server has it.
	switchTo := func(name string) {
		b.click(name)
		eventually(t, "the merchant is "+name, func() bool {
			return mustEvaluate[string](b, `fetch("/playground/state?player=alice").then(r => r.json()).then(s => s.health)`) == strings.ToLower(name)
		})
	}
	look := func(name string) {
		for _, s := range []screen{small, desktop} {
			b.resize(s)
			evaluate[bool](b, `document.querySelector("#rounds-title").scrollIntoView(), true`)
			b.photograph("sandbox-" + name + "-" + s.name)
		}
	}

	b.open(site.URL).awaitText(testID("merchant-balance"), "$1,000.00")
	b.click("Seamless")
	b.await("#player-allowed:checked")
	b.click("Play")
	game := b.inFrame()
	game.awaitText(testID("balance"), "$1,000.00")
	// A refusal leaves a message over the game, which opening it again clears.
	spinAfresh := func() {
		b.click("Close")
		b.click("Play")
		game = b.inFrame()
		game.await(readyToBet)
	}

	b.click("At a limit")
	eventually(t, "the limit is set", func() bool {
		account, err := site.Account(t.Context(), "alice")
		return err == nil && account.Barred != ""
	})
	game.click("Spin")
	b.awaitText(newest+`[data-state="failed"]`, "limit_reached")
	b.click("Allowed")

	spinAfresh()
	switchTo("Late")
	game.click("Spin")
	b.awaitText(newest+`[data-state="rolled_back"]`, "Rollback found nothing taken")

	spinAfresh()
	switchTo("Failing")
	game.click("Spin")
	b.awaitText(newest, "Rollback: stuck")
	look("stuck")
	b.click("Healthy")
	b.awaitText(newest+`[data-state="rolled_back"]`, "Rollback gave back $0.20")
	b.awaitText(testID("merchant-balance"), "$1,000.00")

	spinAfresh()
	game.click("Spin")
	b.await(newest + `:is([data-state="done"], [data-state="open"])`) // By chance the round may have more to come.
	eventually(t, "the listed changes add up to the merchant's balance", func() bool {
		return evaluate[bool](b, `{
			const cents = e => Number(e.textContent.replace("−", "-").replace(/[^-\d]/g, ""));
			[...document.querySelectorAll('%s .amount')].reduce((sum, e) => sum + cents(e), 100000) === cents(document.querySelector('%s'))
		}`, testID("round"), testID("merchant-balance"))
	})
	assert.Equal(t, []string{"$0.00"}, b.texts(testID("wallet-balance")))
	assert.Empty(t, b.texts(testID("transfer")))
	b.click("Transfer")
	b.awaitText(".panel", "This visit stays on the seamless wallet")
	look("played")
	b.click("Seamless")
	eventually(t, "the kind is seamless again", func() bool { return !strings.Contains(b.texts(".panel")[0], "This visit stays") })
	b.open("about:blank")

	// With --merchant, the kind is the merchant's own.
	for _, player := range []string{"tester", "excluded"} {
		_, err := site.TopUp(t.Context(), player, 500)
		require.NoError(t, err)
	}
	// The command only says when to block them, and waits until that is done.
	asked := filepath.Join(t.TempDir(), "asked")
	require.NoError(t, syscall.Mkfifo(asked, 0o600))
	go func() {
		_, err := os.ReadFile(asked)
		assert.NoError(t, errors.Join(err, site.Bar(t.Context(), "excluded", merchant.PlayerBlocked), os.WriteFile(asked, nil, 0o600)))
	}()
	check := exec.CommandContext(t.Context(), binary, "merchant", "check", "--merchant=sandbox", "--player=tester", "--award=cap", "--blocked-player=excluded",
		fmt.Sprintf("--block-command=echo > %[1]q; cat %[1]q", asked))
	check.Env = cluster.Environment()
	for name, value := range settings {
		check.Env = append(check.Env, name+"="+value)
	}
	out, err := check.CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Contains(t, string(out), "ok       blocked_win")
	require.NoError(t, demo.Stop())
}

func TestOpenAPIHasTheSeamlessWalletsCallsAndRecords(t *testing.T) {
	t.Parallel()
	m, err := shared.AddMerchant(t.Context(), uniqueName("casino"), "--wallet-kind=seamless")
	require.NoError(t, err)
	c := &casino{m, t, shared}
	p := c.player("ann", 1000)
	var down atomic.Bool
	c.watchWallet(func(call cluster.Call) (dropped bool) {
		if dropped = down.Load() && call.Action == merchant.Bet; dropped {
			cluster.Down(call)
		}
		return dropped
	})
	d := p.join(c.game(testbed.Blank))
	d.recover()
	d.finish(d.spin("played", 20).Step)
	down.Store(true)
	d.spin("rolled back", 20)

	// Each of these replies is held against the file.
	awaitFeed[report.Transfer](c, "transfer_feed", 4)
	assert.NotEmpty(t, awaitFeed[report.Round](c, "round_feed", 1).Items[0].BetCall)
	from, to := daysAround()
	c.merchantAPI("statement", object{"from": from, "to": to}).OK()
	assert.Subset(t, p.actions(), []merchant.Action{merchant.Balance, merchant.Bet, merchant.Win, merchant.Rollback})
}
