package walletcheck_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"path"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tools/walletcheck"
)

var blockedChecks = names{walletcheck.BlockedBet, walletcheck.BlockedWin, walletcheck.BlockedRollback}

func (m *mock) block(context.Context) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.blocked = true
	return nil
}

// couldNotTry returns the checks that did not run, and that say why.
func couldNotTry(checks []walletcheck.Check) (found names) {
	for _, check := range checks {
		if check.Verdict == walletcheck.NotRun && check.Why != "" {
			found = append(found, check.Name)
		}
	}
	return found
}

func TestSandboxPassesAsASeamlessWalletAndKeepsBothBalances(t *testing.T) {
	report := runOnSandbox(t, []string{"ann", secondPlayer}, walletcheck.MinBalance, func(o *walletcheck.Options, client sandbox.Client) {
		o.Kind, o.BlockedPlayer, o.AwardCode, o.Campaign, o.Transport = merchant.SeamlessWallet, secondPlayer, "cap", 1, documented{t}
		o.Block = func(ctx context.Context) error { return client.Bar(ctx, secondPlayer, merchant.PlayerBlocked) }
	})
	assert.Empty(t, report.NotTried)
}

// documented holds each call that the wallet answers with status 200, and that answer, against openapi.yaml.
type documented struct{ t *testing.T }

func (d documented) RoundTrip(in *http.Request) (*http.Response, error) {
	sent, err := io.ReadAll(in.Body)
	if err != nil {
		return nil, err
	}
	in.Body = io.NopCloser(bytes.NewReader(sent))
	out, err := http.DefaultTransport.RoundTrip(in)
	if err != nil || out.StatusCode != http.StatusOK {
		return out, err
	}
	got, err := io.ReadAll(out.Body)
	err = errors.Join(err, out.Body.Close())
	out.Body = io.NopCloser(bytes.NewReader(got))
	hook := apitest.MerchantAPI().Webhook(path.Base(in.URL.Path))
	assert.NoError(d.t, hook.CheckRequest(in.Header, string(sent)))
	assert.NoError(d.t, hook.CheckResponse(http.StatusOK, string(got)))
	return out, err
}

func TestEachSeamlessFaultFailsItsOwnChecksAndLeavesTheBalanceAndNoOpenRound(t *testing.T) {
	for fault, want := range map[string]names{
		"":                                    nil,
		"answers 404 to an unknown id":        {walletcheck.QueryBefore},
		"lacks balance":                       {walletcheck.ReadBalance},
		"answers in major units":              {walletcheck.ReadBalance},
		"caches the balance":                  {walletcheck.Bet, walletcheck.BalanceInAnswers},
		"rejects every bet":                   {walletcheck.Bet},
		"rejects every win":                   {walletcheck.Win},
		"wins a hundredfold":                  {walletcheck.Win},
		"lacks credit":                        {walletcheck.Credit},
		"credits a hundredfold":               {walletcheck.Credit},
		"lacks rollback":                      {walletcheck.Rollback},
		"drops a rollback":                    {walletcheck.Rollback},
		"rejects a bet of 0":                  {walletcheck.ZeroBet},
		"rejects a win of 0":                  {walletcheck.ZeroWin},
		"adds the jackpot":                    {walletcheck.JackpotWin},
		"forgets on query a win":              {walletcheck.QueryAfter},
		"forgets on query a rollback":         {walletcheck.QueryAfter},
		"forgets on query a bet":              nil,
		"applies a repeated bet":              {walletcheck.RepeatedBet, walletcheck.ParallelBets},
		"rejects a repeated bet":              {walletcheck.RepeatedBet, walletcheck.ParallelBets},
		"applies a repeated win":              {walletcheck.RepeatedWin, walletcheck.ParallelWins},
		"rejects a repeated win":              {walletcheck.RepeatedWin, walletcheck.ParallelWins},
		"applies a repeated rollback":         {walletcheck.RepeatedRollback, walletcheck.ParallelRollbacks},
		"rejects a repeated rollback":         {walletcheck.RepeatedRollback, walletcheck.ParallelRollbacks},
		"applies a repeated credit":           {walletcheck.RepeatedCredit, walletcheck.ParallelCredits},
		"races on bet":                        {walletcheck.ParallelBets},
		"races on win":                        {walletcheck.ParallelWins},
		"races on rollback":                   {walletcheck.ParallelRollbacks},
		"races on credit":                     {walletcheck.ParallelCredits},
		"overwrites the balance":              {walletcheck.ParallelRounds},
		"deletes a bet to roll it back":       {walletcheck.RollbackAfterBet},
		"overdraws":                           {walletcheck.InsufficientFunds},
		"answers 402 when short":              {walletcheck.InsufficientFunds},
		"has a reason of its own":             {walletcheck.InsufficientFunds},
		"forgets a rejected bet":              {walletcheck.StaysRejected},
		"pays back a rejected bet":            {walletcheck.RollbackOfRejected},
		"rejects an early rollback":           {walletcheck.RollbackBeforeBet},
		"pays an early rollback":              {walletcheck.RollbackBeforeBet},
		"forgets an early rollback":           {walletcheck.RollbackBeforeBet},
		"races a bet with its rollback":       {walletcheck.ParallelBets, walletcheck.ParallelRollbacks, walletcheck.RollbackDuringBet},
		"applies a changed bet":               {walletcheck.ChangedBody},
		"applies a changed win":               {walletcheck.ChangedBody},
		"applies a changed rollback":          {walletcheck.ChangedBody},
		"applies a changed body":              {walletcheck.ChangedBody},
		"answers with the balance before":     {walletcheck.BalanceInAnswers},
		"gives no balance for a win":          {walletcheck.BalanceInAnswers},
		"repeats the stored balance":          {walletcheck.BalanceInAnswers},
		"takes any signature on balance":      {walletcheck.BadSignature},
		"takes any signature on bet":          {walletcheck.BadSignature},
		"takes any signature on win":          {walletcheck.BadSignature},
		"takes any signature on rollback":     {walletcheck.BadSignature},
		"takes any signature on credit":       {walletcheck.BadSignature},
		"takes any signature on query":        {walletcheck.BadSignature},
		"takes unsigned calls":                {walletcheck.MissingSignature, walletcheck.AwardSignature},
		"takes stale calls":                   {walletcheck.StaleSignature, walletcheck.AwardSignature},
		"applies and then verifies":           {walletcheck.BadSignature, walletcheck.MissingSignature, walletcheck.StaleSignature},
		"ignores the action on bet":           {walletcheck.WrongAction},
		"ignores the action on win":           {walletcheck.WrongAction},
		"ignores the action on rollback":      {walletcheck.WrongAction},
		"reads the first signature only":      {walletcheck.SeveralSignatures},
		"rejects a rebate":                    {walletcheck.Rebate},
		"takes a blocked player's bet":        {walletcheck.BlockedBet},
		"answers 403 when blocked":            {walletcheck.BlockedBet},
		"rejects a blocked player's rollback": {walletcheck.BlockedRollback},
		"gives no balance for a bet":          {walletcheck.Answers},
		"answers with what it gave back":      {walletcheck.Answers},
		"omits currency":                      {walletcheck.Answers},
		"is slow":                             {walletcheck.Speed},
	} {
		t.Run(fault, func(t *testing.T) {
			m := newMock(fault, funds)
			report := runSeamless(t, m)
			assertFailsOnly(t, want, report)
			assert.True(t, report.Restored(), report.Text())
			assert.Equal(t, []money.Amount{funds, funds}, []money.Amount{m.balance, m.secondBalance})
			assert.Zero(t, m.openRounds())
		})
	}
}

func TestWhatASeamlessWalletKeepsOrGivesAwayIsNamed(t *testing.T) {
	for fault, want := range map[string]struct {
		failed walletcheck.Name
		says   string
		off    money.Amount
	}{
		"drops a bet":                       {walletcheck.Bet, "Take 10 from it by hand", 10},
		"drops a win":                       {walletcheck.Win, "Add 10 to it by hand", -10},
		"drops a cashout":                   {walletcheck.Credit, "If it lands later", 0},
		"rejects a blocked player's win":    {walletcheck.BlockedWin, "No win or rollback has ended its round", -10},
		"drops a blocked player's win":      {walletcheck.BlockedWin, "Add 10 to it by hand", -10},
		"drops a blocked player's rollback": {walletcheck.BlockedRollback, "Add 10 to it by hand", -10},
	} {
		t.Run(fault, func(t *testing.T) {
			m := newMock(fault, funds)
			report := runSeamless(t, m)
			assert.Equal(t, names{want.failed}, failures(report))
			assert.False(t, report.OK || report.Restored())
			assert.Contains(t, report.Text(), want.says)
			assert.Equal(t, want.off, m.balance+m.secondBalance-2*funds)
		})
	}
}

func TestSeamlessAccountThatIsTooPoorOrTooRichGetsNoBet(t *testing.T) {
	for _, balance := range []money.Amount{0, walletcheck.MinBalance - 1, money.Max} {
		m := newMock("", balance)
		report := runSeamless(t, m)
		assert.Equal(t, names{walletcheck.ReadBalance}, failures(report))
		assert.True(t, report.Restored())
		assert.Empty(t, m.booked)
	}
}

func TestChecksThatWereNotAskedForAreNamedAndDoNotCount(t *testing.T) {
	report := runSeamless(t, newMock("lacks award", funds), func(o *walletcheck.Options, _ context.CancelFunc) {
		o.BlockedPlayer, o.Block, o.AwardCode = "", nil, ""
	})
	assert.True(t, report.OK, report.Text())
	assert.Len(t, report.NotTried, 6)
	assert.Contains(t, report.Text(), "Not tried: blocked_bet, blocked_win, blocked_rollback. Give --blocked-player")
	assert.True(t, run(t, newMock("lacks award", funds)).OK, "a transfer wallet without the route")
}

func TestAPersonCanBlockThePlayerWhileTheRunWaits(t *testing.T) {
	m := newMock("", funds)
	report := runSeamless(t, m, func(o *walletcheck.Options, _ context.CancelFunc) {
		o.Block = nil
		time.AfterFunc(time.Minute, func() { assert.NoError(t, m.block(t.Context())) })
	})
	assert.True(t, report.OK, report.Text())
	assert.Equal(t, funds, m.secondBalance)
}

func TestABlockThatCannotBeTriedDoesNotPass(t *testing.T) {
	for name, prepare := range map[string]func(*mock, *walletcheck.Options, context.CancelFunc){
		"blocked already": func(m *mock, _ *walletcheck.Options, _ context.CancelFunc) { m.blocked = true },
		"nobody blocks":   func(_ *mock, o *walletcheck.Options, _ context.CancelFunc) { o.Block = nil },
		"the command fails": func(_ *mock, o *walletcheck.Options, _ context.CancelFunc) {
			o.Block = func(context.Context) error { return errors.New("exit status 1") }
		},
		"interrupted": func(_ *mock, o *walletcheck.Options, interrupt context.CancelFunc) {
			o.Block = func(context.Context) error { interrupt(); return nil }
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMock("", funds)
			report := runSeamless(t, m, func(o *walletcheck.Options, interrupt context.CancelFunc) { prepare(m, o, interrupt) })
			assert.False(t, report.OK)
			assert.Empty(t, failures(report))
			assert.Equal(t, blockedChecks, couldNotTry(report.Checks))
			assert.True(t, report.Restored(), report.Text())
			assert.Equal(t, funds, m.secondBalance)
			assert.Zero(t, m.openRounds())
		})
	}
}

func TestEachAwardFaultFailsEitherKindAndAtMostOneIsDelivered(t *testing.T) {
	for fault, want := range map[string]names{
		"":                                nil,
		"lacks award":                     {walletcheck.Award},
		"rejects every award":             {walletcheck.Award},
		"answers an award without its id": {walletcheck.Award},
		"rejects a repeated award":        {walletcheck.RepeatedAward},
		"takes any signature on award":    {walletcheck.AwardSignature},
		"ignores the action on award":     {walletcheck.AwardSignature},
	} {
		for _, kind := range []merchant.Kind{merchant.TransferWallet, merchant.SeamlessWallet} {
			m := newMock(fault, funds)
			report := runSeamless(t, m, func(o *walletcheck.Options, _ context.CancelFunc) { o.Kind, o.BlockedPlayer, o.Block = kind, "", nil })
			assert.Equal(t, want, failures(report), "%s, %s", kind, fault)
			assert.Equal(t, want == nil, report.OK)
			assert.Equal(t, funds, m.balance)
			named := map[string]bool{}
			if report.AwardReqID != "" {
				named[string(report.AwardReqID)] = true
			}
			assert.Equal(t, named, m.delivered, "%s, %s", kind, fault)
		}
	}
}

func TestSeamlessBalanceIsRestoredOrElseSaidNotToBeWhateverBefallsACall(t *testing.T) {
	whole := newMock("", funds)
	require.True(t, runSeamless(t, whole).OK)
	for at := 1; at <= whole.calls; at += 1 + at/8 {
		for _, mishap := range append([]string{"go down"}, mishaps...) {
			m := newMock("", funds)
			report := runSeamless(t, m, m.befall(mishap, at))
			intact := m.balance == funds && m.secondBalance == funds && m.openRounds() == 0
			if mishap == "go down" {
				require.True(t, intact || !report.Restored(), "down after %d: %s", at, report.Text())
			} else {
				require.True(t, intact && report.Restored(), "%s %d: %s", mishap, at, report.Text())
			}
		}
	}
}

func TestOptionsThatCannotWorkAreRefusedBeforeAnyCall(t *testing.T) {
	for says, change := range map[string]func(*walletcheck.Options){
		"kind of wallet":    func(o *walletcheck.Options) { o.Kind = "seemless" },
		"no top-ups":        func(o *walletcheck.Options) { o.TopUps = true },
		"only a seamless":   func(o *walletcheck.Options) { o.Kind, o.BlockedPlayer = "", secondPlayer },
		"a second account":  func(o *walletcheck.Options) { o.BlockedPlayer = o.Player },
		"no blocked player": func(o *walletcheck.Options) { o.Block = func(context.Context) error { return nil } },
		"campaign":          func(o *walletcheck.Options) { o.AwardCode = "cap" },
	} {
		m := newMock("", funds)
		o := m.options()
		o.Kind = merchant.SeamlessWallet
		change(&o)
		_, err := walletcheck.Run(t.Context(), o)
		assert.ErrorContains(t, err, says)
		assert.Zero(t, m.calls)
	}
}
