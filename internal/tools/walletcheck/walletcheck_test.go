package walletcheck_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tools/walletcheck"
)

// someCalls are spread over a run without faults, and have all of those that take the balance and give it back.
func someCalls(t *testing.T) (calls []int) {
	m := newMock("", funds)
	require.True(t, run(t, m).OK)
	for n := range m.calls {
		if n < 4 || n%13 == 0 || n >= m.calls-2 {
			calls = append(calls, n)
		}
	}
	return calls
}

func TestSandboxPassesAndKeepsItsBalance(t *testing.T) {
	report := runOnSandbox(t, []string{"ann"}, funds, func(*walletcheck.Options, sandbox.Client) {})
	assert.Equal(t, funds, report.Balance.Opening)
}

var shares = map[string]func(money.Amount) money.Amount{
	"all":           func(b money.Amount) money.Amount { return max(b, 0) },
	"at most 25":    func(b money.Amount) money.Amount { return min(max(b, 0), 25) },
	"half":          func(b money.Amount) money.Amount { return max(b, 0) / 2 },
	"all except 50": func(b money.Amount) money.Amount { return max(b-50, 0) },
}

func TestEachFaultFailsItsOwnChecksAndTheBalanceIsRestored(t *testing.T) {
	for fault, want := range map[string]names{
		"":                               nil,
		"answers 404 to an unknown id":   {walletcheck.QueryBefore},
		"says done to an unknown id":     {walletcheck.QueryBefore},
		"rejects every debit":            {walletcheck.Debit},
		"rejects when empty":             {walletcheck.ZeroBalance},
		"answers 402 when empty":         {walletcheck.ZeroBalance},
		"omits a zero":                   {walletcheck.ZeroBalance},
		"forgets on query":               {walletcheck.QueryAfter},
		"applies a repeated credit":      {walletcheck.RepeatedCredit, walletcheck.ParallelCredits},
		"rejects a repeated credit":      {walletcheck.RepeatedCredit, walletcheck.ParallelCredits},
		"rejects a repeated debit":       {walletcheck.RepeatedDebit, walletcheck.ParallelDebits},
		"races on credit":                {walletcheck.ParallelCredits},
		"races on debit":                 {walletcheck.ParallelDebits},
		"applies a changed body":         {walletcheck.ChangedBody},
		"takes any signature on debit":   {walletcheck.BadSignature},
		"takes any signature on credit":  {walletcheck.BadSignature},
		"takes any signature on query":   {walletcheck.BadSignature},
		"takes unsigned calls":           {walletcheck.MissingSignature},
		"takes stale calls":              {walletcheck.StaleSignature},
		"applies and then verifies":      {walletcheck.BadSignature, walletcheck.MissingSignature, walletcheck.StaleSignature},
		"ignores the action":             {walletcheck.WrongAction},
		"reads the first signature only": {walletcheck.SeveralSignatures},
		"reads the last signature only":  {walletcheck.SeveralSignatures},
		"rejects a rebate":               {walletcheck.Rebate},
		"gives once in a stay":           {walletcheck.SecondDebit},
		"omits currency":                 {walletcheck.Answers},
		"quotes amounts":                 {walletcheck.Answers},
		"is slow":                        {walletcheck.Speed},
	} {
		for share, gives := range shares {
			if share != "all" && fault != "" && !strings.HasPrefix(fault, "races") && !strings.HasPrefix(fault, "applies a ") {
				continue // The share matters only where money moves twice.
			}
			t.Run(fault+", giving "+share, func(t *testing.T) {
				m := newMock(fault, funds)
				m.gives = gives
				report := run(t, m)
				assertFailsOnly(t, want, report)
				assert.True(t, report.Balance.Restored, report.Text())
				assert.Equal(t, funds, m.balance)
			})
		}
	}
}

func TestRepeatedDebitThatKeepsItsAnswerIsSeenInTheBalance(t *testing.T) {
	for share, gives := range shares {
		m := newMock("applies a repeated debit", funds)
		m.gives = gives
		failed := failures(run(t, m))
		assert.Contains(t, failed, walletcheck.RepeatedDebit, share)
		assert.Subset(t, names{walletcheck.RepeatedDebit, walletcheck.ParallelDebits}, failed, share)
		assert.Equal(t, funds, m.balance, share)
	}
}

func TestWhatCannotBeRestoredIsNamed(t *testing.T) {
	for fault, want := range map[string]struct {
		failed        names
		balance, owed money.Amount
		doubts        []money.Amount // -1 is an unknown amount.
	}{
		"rejects every credit":   {names{walletcheck.Credit}, 0, funds, nil},
		"credits a hundredfold":  {names{walletcheck.Credit}, 0, funds, nil},
		"drops a cashout":        {names{walletcheck.Credit}, 0, 0, []money.Amount{10, funds - 10}},
		"drops a rebate":         {names{walletcheck.Rebate}, funds - 10, 0, []money.Amount{10}},
		"debits nothing":         {names{walletcheck.Debit}, funds + 1, 0, []money.Amount{1}},
		"answers in major units": {names{walletcheck.Debit, walletcheck.Answers}, 0, 0, []money.Amount{-1}},
	} {
		t.Run(fault, func(t *testing.T) {
			m := newMock(fault, funds)
			report := run(t, m)
			assert.Equal(t, want.failed, failures(report))
			assert.False(t, report.Balance.Restored)
			assert.Equal(t, want.balance, m.balance)
			assert.Equal(t, want.owed, report.Balance.Owed)
			var doubts []money.Amount
			for _, d := range report.Balance.Doubts {
				assert.Contains(t, m.booked, string(d.ReqID))
				assert.Contains(t, report.Text(), string(d.ReqID))
				if d.Amount == nil {
					d.Amount = new(money.Amount(-1))
				}
				doubts = append(doubts, *d.Amount)
			}
			assert.Equal(t, want.doubts, doubts)
		})
	}
}

func TestAccountThatIsTooPoorOrTooDeepIsLeftAsItWas(t *testing.T) {
	for _, balance := range []money.Amount{0, walletcheck.MinBalance - 1, 1_000_000} {
		m := newMock("", balance)
		m.gives = shares["at most 25"]
		report := run(t, m)
		assert.Equal(t, names{walletcheck.Debit}, failures(report))
		assert.True(t, report.Balance.Restored)
		assert.Equal(t, balance, m.balance)
	}
}

func TestBalanceIsRestoredWhicheverCallIsInterruptedOrLost(t *testing.T) {
	for _, at := range someCalls(t) {
		for _, mishap := range mishaps {
			m := newMock("", funds)
			report := run(t, m, m.befall(mishap, at+1))
			require.Equal(t, funds, m.balance, "%s %d", mishap, at)
			require.True(t, report.Balance.Restored, "%s %d: %s", mishap, at, report.Text())
			require.False(t, report.OK && report.Interrupted)
		}
	}
}

func TestWalletThatGoesDownGainsNothingAndIsToldWhatIsInDoubt(t *testing.T) {
	for _, at := range someCalls(t) {
		m := newMock("", funds)
		m.around = func(n int, _ merchant.Action) (bool, bool) { return n > at+1, n == at+1 }
		report := run(t, m)
		require.False(t, report.OK)

		// What the merchant's engineer would do with the report.
		mended := m.balance
		for _, d := range report.Balance.Doubts {
			booked, applied := m.booked[string(d.ReqID)]
			switch amount, _ := booked["amount"].(money.Amount); {
			case !strings.HasPrefix(d.Why, "No clear answer"):
			case d.Action == merchant.Debit:
				mended += amount
			case !applied:
				mended += *d.Amount
			}
		}
		require.LessOrEqual(t, m.balance, funds)
		require.Equal(t, funds, mended, "down at call %d: %s", at+1, report.Text())
	}
}

func TestDebitsThatStopGivingAreNotMistakenForALoss(t *testing.T) {
	for _, at := range someCalls(t) {
		m := newMock("", funds)
		m.gives = func(balance money.Amount) money.Amount {
			if m.calls > at {
				return 0
			}
			return balance
		}
		report := run(t, m)
		require.Equal(t, funds, m.balance, "from call %d: %s", at+1, report.Text())
	}
}

func TestLastCreditIsNotRepeatedToAWalletThatWouldApplyItTwice(t *testing.T) {
	first := newMock("applies a repeated credit", funds)
	run(t, first)
	m := newMock(first.fault, funds)
	m.around = func(n int, action merchant.Action) (bool, bool) {
		return n > first.calls && action == merchant.Query, n == first.calls
	}
	report := run(t, m)
	assert.Equal(t, funds, m.balance)
	require.Len(t, report.Balance.Doubts, 1)
	assert.Equal(t, report.Balance.ReqID, report.Balance.Doubts[0].ReqID)
}

func TestWrongSecretStopsBeforeMoneyMoves(t *testing.T) {
	m := newMock("", funds)
	report := run(t, m, func(o *walletcheck.Options, _ context.CancelFunc) { o.Wallet.Secret = merchant.NewSecret() })
	assert.Equal(t, names{walletcheck.QueryBefore}, failures(report))
	assert.Equal(t, 1, m.calls)
}

func TestReportHidesASecretThatTheWalletEchoes(t *testing.T) {
	m := newMock("reads the first signature only", funds)
	text := run(t, m).Text()
	assert.Contains(t, text, "[secret]")
	assert.NotContains(t, text, string(m.secret)[6:40])
}

func TestWalletOfAMerchantWithoutTopUpsNeedNotTakeASecondDebit(t *testing.T) {
	report := run(t, newMock("gives once in a stay", funds), func(o *walletcheck.Options, _ context.CancelFunc) { o.TopUps = false })
	assert.True(t, report.OK, report.Text())
}
