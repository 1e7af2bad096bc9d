package playground

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func (s site) switchKind(kind merchant.Kind) int {
	return s.send(http.MethodPost, "/playground/wallet", fmt.Sprintf(`{"walletKind":%q}`, kind), nil).Code
}

func (s site) admitSeamless() (player *fixture.Player, name string) {
	s.t.Helper()
	require.Equal(s.t, http.StatusOK, s.switchKind(merchant.SeamlessWallet))
	player, name = s.launch()
	require.Equal(s.t, cashier.AdmittedSeamless, player.Connect())
	return player, name
}

func refusedSpin(player *fixture.Player, number int) {
	fixture.Reply[protocol.Refusal](player, protocol.Spin{ReqID: fmt.Sprint("spin-", number), Bet: 20})
}

func TestKindIsSwitchedForNewSessionsOnly(t *testing.T) {
	s := newSite(t)
	player, name := s.launch()
	require.Equal(t, cashier.Admitted, player.Connect())

	assert.Equal(t, http.StatusBadRequest, s.switchKind("both"))
	assert.Equal(t, http.StatusOK, s.switchKind(merchant.SeamlessWallet))
	assert.Equal(t, merchant.SeamlessWallet, s.state(name).WalletKind)
	assert.Equal(t, merchant.TransferWallet, s.state(name).SessionKind)

	player.CashOut()
	assert.Empty(t, s.state(name).SessionKind)
	require.Equal(t, cashier.AdmittedSeamless, player.Connect())
	assert.Equal(t, merchant.SeamlessWallet, s.state(name).SessionKind)
	assert.EqualValues(t, 500, s.atMerchant(name))
}

func TestBetOfAFaultyMerchantIsRolledBackAndStaysOnThePageUntilThen(t *testing.T) {
	for fault, takenMeanwhile := range map[health]int64{failing: 20, down: 0} {
		t.Run(string(fault), func(t *testing.T) {
			s := newSite(t)
			player, name := s.admitSeamless()

			s.switchTo(fault)
			refusedSpin(player, 0)
			assert.Equal(t, 500-takenMeanwhile, s.atMerchant(name))
			s.switchTo(down)
			rollback := s.Attempt(player.Unfinished()[0])

			s.switchTo(healthy)
			require.NoError(t, s.client.Bar(t.Context(), name, merchant.LimitReached))
			for i := range maxRounds + 1 {
				refusedSpin(player, 1+i)
			}
			now := s.state(name)
			assert.Empty(t, now.Transfers)
			require.Len(t, now.Rounds, maxRounds)
			stuck, refused := now.Rounds[0], now.Rounds[1]
			assert.Equal(t, cashier.TransferRolledBack, stuck.Bet.Status)
			assert.Empty(t, stuck.Bet.Workflows)
			require.NotNil(t, stuck.End)
			require.Len(t, stuck.End.Workflows, 1)
			assert.Equal(t, "again-"+string(rollback.ID), stuck.End.Workflows[0].ID)
			assert.Equal(t, cashier.TransferFailed, refused.Bet.Status)
			assert.Nil(t, refused.End)

			s.Attempt(rollback)
			assert.Empty(t, player.Unfinished())
			assert.EqualValues(t, 500, s.atMerchant(name))
		})
	}
}

func TestLateMerchantGetsTheBetAfterItsRollbackAndTakesNothing(t *testing.T) {
	var mu sync.Mutex
	var arrived []string
	s := newSite(t, func(c *Config) {
		sound := c.Sandbox
		c.Sandbox = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			answer := httptest.NewRecorder()
			sound.ServeHTTP(answer, r)
			if route := path.Base(r.URL.Path); route == "bet" || route == "rollback" {
				var said struct {
					Status string `json:"status"`
				}
				assert.NoError(t, json.Unmarshal(answer.Body.Bytes(), &said))
				mu.Lock()
				arrived = append(arrived, route+" "+said.Status)
				mu.Unlock()
			}
			w.WriteHeader(answer.Code)
			_, _ = answer.Body.WriteTo(w)
		})
	})
	player, name := s.admitSeamless()

	s.switchTo(late)
	refusedSpin(player, 0)
	s.switchTo(healthy)
	player.AttemptAll()

	assert.EqualValues(t, 500, s.atMerchant(name))
	mu.Lock()
	defer mu.Unlock()
	assert.Equal(t, []string{"rollback done", "bet rejected"}, arrived)
}
