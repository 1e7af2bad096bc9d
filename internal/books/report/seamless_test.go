package report_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestSeamlessCallsAreInTheStatementAndTheFeeds(t *testing.T) {
	t.Parallel()
	dsn, midnight := testbed.DSN(t), time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	f := fixture.NewSeamless(t, testbed.Open(t, dsn))
	saga := f.Game(testbed.Saga)
	f.At(dsn, midnight.Add(-time.Second))
	playing, owed, refused := f.Admit(saga, 1000), f.Admit(saga, 1000), f.Admit(saga, 1000)
	open := playing.Next(playing.Spin(100))
	f.Wallet.Fail(merchant.Win, fixture.Reject)
	owed.Finish(owed.Spin(20))
	owed.AwaitTransfers("win rejected 220", "bet done 20")
	f.Wallet.Fail(merchant.Bet, fixture.LoseReply)
	fixture.Reply[protocol.Refusal](refused, protocol.Spin{ReqID: "a", Bet: 100})

	f.At(dsn, midnight)
	f.Wallet.Fail(merchant.Win, fixture.NoFault)
	playing.Finish(open)
	playing.AwaitTransfers("bet done 100", "win done 1100")
	owed.AttemptAll()
	refused.AttemptAll()

	s, err := f.Follow().Statement(t.Context(), f.Merchant, "", "2026-02-28", "2026-03-01", report.ForMerchant)
	require.NoError(t, err)
	first, all := s.Days[0], s.Totals
	assert.Equal(t, []money.Amount{120, 120, 320, 320, 0}, []money.Amount{first.In, first.Bets, first.Wins, first.Out, first.Closing})
	assert.Equal(t, report.Transfers{Bets: report.Total{Count: 2, Amount: 120}}, first.Booked)
	assert.Equal(t, report.Transfers{Wins: report.Total{Count: 1, Amount: 220}, Rollbacks: report.Total{Count: 1, Amount: 100}}, first.InFlight)
	assert.Equal(t, report.OpenRounds{Count: 1, Bets: 100, WinsToSend: 100}, first.OpenRounds)
	assert.Equal(t, report.Transfers{
		Bets: report.Total{Count: 2, Amount: 120}, Wins: report.Total{Count: 2, Amount: 1320}, Rollbacks: report.Total{Count: 1, Amount: 100},
	}, all.Booked)
	assert.Equal(t, f.Wallet.Total()-3000, all.Out-all.In)
	assert.Zero(t, all.OpenRounds)

	transfers, err := f.Follow().Transfers(t.Context(), f.Merchant, 0, 10)
	require.NoError(t, err)
	rounds, err := f.Follow().Rounds(t.Context(), f.Merchant, 0, 10)
	require.NoError(t, err)
	require.Len(t, transfers.Items, 6)
	assert.Equal(t, []any{open.Round, rounds.Items[1].BetCall}, []any{transfers.Items[3].Round, transfers.Items[3].Bet})
	assert.Equal(t, transfers.Items[0].ID, rounds.Items[1].BetCall)
	f.RequireCleanAudit()
}
