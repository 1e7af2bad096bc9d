package playground

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/provider"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestStateFollowsTheMoneyThereAndBack(t *testing.T) {
	s := newSite(t)
	player, name := s.launch()

	require.Equal(t, cashier.Admitted, player.Connect())
	assert.EqualValues(t, 500, s.state(name).WalletBalance)
	assert.Zero(t, s.atMerchant(name))

	player.CashOut()
	after := s.state(name)
	assert.Zero(t, after.WalletBalance)
	assert.EqualValues(t, 500, s.atMerchant(name))
	require.Len(t, after.Transfers, 2)
	out, in := after.Transfers[0], after.Transfers[1]
	assert.Equal(t, cashier.Cashout, out.Kind)
	assert.EqualValues(t, 500, out.Amount)
	assert.Nil(t, out.NextTryIn)
	const ui = "http://temporal.example/namespaces/casino/workflows/"
	outID, inID := fmt.Sprint("out-", player.Session().ID), "in-"+string(in.ID)
	assert.Equal(t, []workflow{{"Cashout", outID, ui + outID}}, out.Workflows)
	assert.Equal(t, []workflow{{"Credit", inID, ui + inID}}, in.Workflows)
}

func TestStuckTransferHealsAndPaysOnce(t *testing.T) {
	for fault, bookedMeanwhile := range map[health]int64{failing: 500, down: 0} {
		t.Run(string(fault), func(t *testing.T) {
			s := newSite(t)
			player, name := s.launch()
			require.Equal(t, cashier.Admitted, player.Connect())

			s.switchTo(fault)
			cashout := s.Attempt(*s.Drain(player.Close()))
			stuck := s.state(name).Transfers[0]
			assert.Equal(t, cashier.TransferSent, stuck.Status)
			assert.NotEmpty(t, stuck.LastError)
			assert.NotNil(t, stuck.NextTryIn)
			require.Len(t, stuck.Workflows, 2)
			assert.Equal(t, "again-"+string(cashout.ID), stuck.Workflows[1].ID)
			assert.Equal(t, bookedMeanwhile, s.atMerchant(name))

			s.switchTo(healthy)
			s.Attempt(cashout)
			healed := s.state(name).Transfers[0]
			assert.Equal(t, cashier.TransferDone, healed.Status)
			assert.Equal(t, 2, healed.Attempts)
			assert.Equal(t, stuck.Workflows, healed.Workflows)
			assert.EqualValues(t, 500, s.atMerchant(name))
		})
	}
}

func TestSlowMerchantStillAnswersInTime(t *testing.T) {
	s := newSite(t)
	player, name := s.launch()
	s.switchTo(slow)
	start := time.Now()

	require.Equal(t, cashier.Admitted, player.Connect())

	assert.GreaterOrEqual(t, time.Since(start), slowDelay)
	assert.Equal(t, slow, s.state(name).Health)
}

func TestOtherMerchantsPlayersAreNotShown(t *testing.T) {
	ours, theirs := newSite(t), newSite(t)
	player, name := theirs.launch()
	require.Equal(t, cashier.Admitted, player.Connect())

	assert.Equal(t, state{Health: healthy, WalletKind: merchant.TransferWallet, Transfers: []transfer{}, Rounds: []round{}}, ours.state(name))
}

func TestOnlyListedGamesAreOffered(t *testing.T) {
	s := newSite(t)
	listed := s.GameWith(testbed.Blank, catalog.GameOptions{Name: "On offer", Mode: catalog.Fixed})
	delisted := s.Game(testbed.Blank)
	testbed.Exec(t, s.DB, `UPDATE game SET listed = FALSE WHERE id = ?`, delisted)

	games := get[setup](s, "/playground/setup").Games

	assert.Contains(t, games, game{listed, "On offer", "any"})
	assert.NotContains(t, fmt.Sprint(games), delisted)
}

func TestAProductIsListedOnlyWhileItIsOffered(t *testing.T) {
	var offeredTo ids.Merchant
	s := newSite(t, func(c *Config) {
		c.Products = []feature.Product{{ID: "sports", Name: "Sports", Offered: func(_ context.Context, m ids.Merchant) (bool, error) {
			return m == offeredTo, nil
		}}}
	})
	book := game{"sports", "Sports", "any"}

	assert.NotContains(t, get[setup](s, "/playground/setup").Games, book)
	offeredTo = s.Merchant
	assert.Contains(t, get[setup](s, "/playground/setup").Games, book)
}

func TestTheProviderIsServedAndSwitchedIfThereIsOne(t *testing.T) {
	const path, silent = "/playground/provider", `{"provider":"silent"}`
	assert.Equal(t, http.StatusNotFound, newSite(t).send(http.MethodPost, path, silent, nil).Code)

	secret := string(merchant.NewSecret())
	odds, err := provider.Open(t.Context(), provider.Config{FeedSecret: secret, TicketSecret: secret})
	require.NoError(t, err)
	s := newSite(t, func(c *Config) { c.Provider = odds })
	assert.Equal(t, http.StatusUnauthorized, s.send(http.MethodPost, "/provider/ticket", "{}", nil).Code)
	assert.EqualValues(t, "healthy", s.state("alice").Provider)

	assert.Equal(t, http.StatusOK, s.send(http.MethodPost, path, silent, nil).Code)
	assert.Equal(t, http.StatusBadRequest, s.send(http.MethodPost, path, `{"provider":"down"}`, nil).Code)
	assert.Equal(t, provider.Faults{Silent: true}, odds.Faults())
	assert.EqualValues(t, "silent", s.state("alice").Provider)
}

func TestBadOrForeignSwitchChangesNothing(t *testing.T) {
	s := newSite(t)
	const path, good = "/playground/health", `{"health":"down"}`

	for _, body := range []string{"", `{}`, `{"health":"asleep"}`, strings.Repeat(" ", maxBodyBytes) + good} {
		assert.Equal(t, http.StatusBadRequest, s.send(http.MethodPost, path, body, nil).Code, body)
	}
	assert.Equal(t, http.StatusForbidden, s.send(http.MethodPost, path, good, http.Header{"Sec-Fetch-Site": {"cross-site"}}).Code)
	assert.Equal(t, healthy, s.state("alice").Health)
}

func TestPageMayFrameOnlyTheGames(t *testing.T) {
	page := newSite(t).send(http.MethodGet, "/", "", nil)

	assert.Equal(t, "the page", page.Body.String())
	assert.Regexp(t, `; frame-src https://games\.example:8443$`, page.Header().Get("Content-Security-Policy"))
}
