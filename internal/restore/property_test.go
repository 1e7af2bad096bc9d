package restore_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// gambler does things at random, at a wallet that sometimes fails.
type gambler struct {
	*fixture.Player
	f    *platform
	dice *rand.Rand
	step *protocol.Step // Of their open round.
}

func (g *gambler) status() cashier.SessionStatus {
	return testbed.Get[cashier.SessionStatus](g.f.t, g.f.DB, `SELECT IFNULL((SELECT status FROM session WHERE open_uid = ?), '')`, g.ID)
}

func (g *gambler) act() {
	f := g.f
	fault := []fixture.Fault{fixture.LoseReply, fixture.LoseRequest, fixture.NoFault}[min(g.dice.IntN(8), 2)]
	for _, action := range []merchant.Action{merchant.Debit, merchant.Credit, merchant.Bet, merchant.Win, merchant.Rollback} {
		f.Wallet.Fail(action, fault)
	}
	defer f.mendWallet()
	defer f.Redis.FlushAll(f.t.Context()) // The breaker would keep everybody out.
	switch roll, status := g.dice.IntN(10), g.status(); {
	case roll == 0:
		f.give(g.Player)
	case status == "":
		g.TopUp(money.Amount(g.dice.IntN(2) * 200))
		g.connect()
	case status == cashier.SessionCashingOut:
		f.Drain(g.Session())
		g.AttemptAll()
	case status == cashier.SessionPending:
		g.AttemptAll()
	case roll == 1 && !g.Seamless && len(g.Unfinished()) == 0:
		f.topsUp(100)(g.Player)
	case roll < 4:
		f.Drain(g.Close())
		g.AttemptAll()
	default:
		g.play()
	}
	_, err := f.Cashier.PayWaiting(f.t.Context())
	require.NoError(f.t, err)
}

// connect does not wait for a deposit that sticks.
func (g *gambler) connect() {
	stuck := errors.New("stuck")
	_, err := g.ConnectBy(func(_ context.Context, t cashier.Transfer) error {
		if !g.f.Attempt(t).Finished() {
			return stuck
		}
		return nil
	})
	require.True(g.f.t, err == nil || errors.Is(err, stuck), err)
}

func (g *gambler) play() {
	g.connect()
	var command protocol.Command = protocol.Spin{ReqID: testbed.Name(), Bet: 100}
	for range 1 + g.dice.IntN(12) {
		if g.step != nil {
			command = protocol.Ack{Round: g.step.Round, Step: g.step.Step}
		}
		reply, err := g.Send(command)
		require.NoError(g.f.t, err)
		step, goesOn := reply.(protocol.Step)
		if g.step = nil; !goesOn {
			return
		}
		g.step = &step
	}
}

// The same history is played to its end twice: as if nothing had happened, and through a restore. Nobody may end differently unless that is listed.
func TestWhoeverIsNotListedEndsAsIfNothingHadBeenLost(t *testing.T) {
	for seed := range uint64(6) {
		kind := []merchant.Kind{merchant.TransferWallet, merchant.TransferWallet, merchant.SeamlessWallet}[seed%3]
		t.Run(fmt.Sprint(kind, " ", seed), func(t *testing.T) {
			f := newPlatform(t, kind)
			if seed < 3 {
				f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: 200}} })
			}
			dice, gamblers := rand.New(rand.NewPCG(seed, 0)), make([]*gambler, 24)
			for i := range gamblers {
				gamblers[i] = &gambler{Player: f.Launch([]ids.Game{f.saga, f.blank}[i%2], 200), f: f, dice: dice}
			}
			live := func(most int) {
				for _, g := range gamblers {
					for range dice.IntN(most + 1) {
						g.act()
					}
				}
			}
			live(4)
			backup, lostFrom := f.BackUp(), testbed.Get[string](t, f.DB, `SELECT CONCAT(NOW(6))`)
			live(7)
			for _, g := range gamblers {
				if dice.IntN(2) == 0 && g.status() == cashier.SessionCredited {
					f.Drain(g.Close())
					g.AttemptAll()
				}
			}
			req := f.Export()
			// These leave no trace with the merchant, and the manual says that they are lost.
			traceless := testbed.Column[ids.Player](t, f.DB, `
				SELECT uid FROM round WHERE status = 'open' AND bet_call IS NULL AND created_at > ?
				UNION SELECT uid FROM payment WHERE created_at > ? AND (paid_at IS NULL OR uid IN (SELECT open_uid FROM session WHERE seamless OR reason = 'payment'))
				UNION SELECT uid FROM transfer WHERE created_at > ? AND next_try_at IS NOT NULL AND (kind = 'rebate' OR session_id IN (SELECT id FROM session WHERE seamless AND kind = 'cashout'))
				UNION SELECT uid FROM wallet WHERE rebate_owed > 0`, lostFrom, lostFrom, lostFrom)

			undo := f.Wallet.Save()
			f.settle()
			want := map[string]money.Amount{}
			for _, g := range gamblers {
				want[g.Name()] = g.AtMerchant()
			}
			undo()
			f.crash(backup)
			f.work()
			result := f.apply(req)
			f.requireEqualBooks()

			exact := 0
			for _, g := range gamblers {
				listed := slices.ContainsFunc(result.Findings, func(found restore.Finding) bool {
					return found.Player == g.Name() && slices.Contains([]restore.Class{restore.StillOpen, restore.Stranded, restore.MaybePaid, restore.AssumedPaid}, found.Class)
				})
				if !listed && !slices.Contains(traceless, g.ID) {
					exact++
					assert.Equal(t, want[g.Name()], g.AtMerchant(), "%v", of(result, g.Player))
				}
			}
			assert.GreaterOrEqual(t, exact, 6, "too few players were compared")
		})
	}
}
