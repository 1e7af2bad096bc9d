package walletcheck_test

import (
	"context"
	"io"
	"net/http/httptest"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tools/walletcheck"
)

func TestMain(m *testing.M) { testbed.Main(m) }

const funds money.Amount = 1234

type names = []walletcheck.Name

// tweak changes a run before it starts.
type tweak = func(o *walletcheck.Options, interrupt context.CancelFunc)

func options(url string, secret merchant.Secret) walletcheck.Options {
	return walletcheck.Options{
		Wallet: merchant.Wallet{URL: url, Secret: secret}, Player: "ann", Currency: "USD", Game: "fortune_ox", LaunchReqID: "1", Progress: io.Discard,
	}
}

func (m *mock) options() walletcheck.Options {
	o := options("http://127.0.0.1/wallet", m.secret)
	o.Transport = m
	return o
}

// run asks a transfer wallet for top-ups too, unless a tweak takes them out.
func run(t *testing.T, m *mock, tweaks ...tweak) walletcheck.Report {
	o := m.options()
	o.TopUps = true
	return runOnFakeTime(t, o, tweaks)
}

// runSeamless asks for every check, unless a tweak takes some out.
func runSeamless(t *testing.T, m *mock, tweaks ...tweak) walletcheck.Report {
	o := m.options()
	o.Kind, o.BlockedPlayer, o.Block, o.AwardCode, o.Campaign = merchant.SeamlessWallet, secondPlayer, m.block, "cap", 1
	return runOnFakeTime(t, o, tweaks)
}

func runOnFakeTime(t *testing.T, o walletcheck.Options, tweaks []tweak) (report walletcheck.Report) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		for _, apply := range tweaks {
			apply(&o, cancel)
		}
		var err error
		report, err = walletcheck.Run(ctx, o)
		require.NoError(t, err)
	})
	return report
}

// mishaps are those after which a run must restore the balance. A wallet can also "go down".
var mishaps = []string{"interrupt", "lose the call", "lose the answer"}

// befall has a mishap strike the call with the given number, from 1.
func (m *mock) befall(mishap string, at int) tweak {
	return func(_ *walletcheck.Options, interrupt context.CancelFunc) {
		m.around = func(n int, _ merchant.Action) (bool, bool) {
			if n == at && mishap == "interrupt" {
				interrupt()
			}
			return (n == at && mishap == "lose the call") || (n > at && mishap == "go down"), n == at && mishap == "lose the answer"
		}
	}
}

// runOnSandbox expects a pass that leaves each of the players the balance that they were given.
func runOnSandbox(t *testing.T, players []string, balance money.Amount, change func(*walletcheck.Options, sandbox.Client)) walletcheck.Report {
	secret := merchant.NewSecret()
	site, err := sandbox.Open(t.Context(), sandbox.Config{
		DSN: testbed.EmptyDSN(t), RequestSecret: string(merchant.NewSecret()), WalletSecret: string(secret), Currency: "USD",
	})
	require.NoError(t, err)
	defer site.Close()
	server := httptest.NewServer(site)
	defer server.Close()
	client := sandbox.Client{URL: server.URL}
	for _, player := range players {
		_, err = client.TopUp(t.Context(), player, int64(balance))
		require.NoError(t, err)
	}

	o := options(server.URL+"/wallet", secret)
	change(&o, client)
	report, err := walletcheck.Run(t.Context(), o)
	require.NoError(t, err)
	assert.True(t, report.OK, report.Text())
	for _, player := range players {
		account, err := client.Account(t.Context(), player)
		require.NoError(t, err)
		assert.EqualValues(t, balance, account.Balance, player)
	}
	return report
}

func failures(r walletcheck.Report) (failed names) {
	for _, check := range r.Checks {
		if check.Verdict == walletcheck.Failed {
			failed = append(failed, check.Name)
		}
	}
	return failed
}

// assertFailsOnly also wants each failure explained.
func assertFailsOnly(t *testing.T, want names, report walletcheck.Report) {
	t.Helper()
	assert.Equal(t, want, failures(report), report.Text())
	assert.Equal(t, want == nil, report.OK)
	for _, check := range report.Checks {
		if check.Verdict == walletcheck.Failed {
			assert.True(t, check.Problem != "" && check.Fix != "" && len(check.Calls) > 0, "%+v", check)
		}
	}
}
