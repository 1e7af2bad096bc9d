package e2e

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// punterSettings has those who walk away cashed out before they return.
func punterSettings() map[string]string { return map[string]string{"SLOTD_CASHOUT_GRACE": "1s"} }

// punters are bots who play a shipped game through whatever happens, and keep their own record of it.
type punters struct {
	t   *testing.T
	all []*punter
	// leave has each finish its round and go.
	leave   context.CancelFunc
	playing sync.WaitGroup
}

// punterScreen is a step of a round, as a bot was shown it or as it is stored.
type punterScreen struct {
	Round    ids.Round
	Step     int
	Bet, Win money.Amount
}

type punter struct {
	*player
	token string
	// stay is how many rounds it plays before it walks away for a while. Zero stays.
	stay int
	// unanswered is a spin whose outcome it does not know, and so must send again.
	unanswered string

	mu   sync.Mutex
	seen map[punterScreen]bool
}

// startPunters gives each kind of wallet a merchant, with two bots who stay and one who comes and goes.
func startPunters(t *testing.T, w *world) *punters {
	ps := &punters{t: t}
	for _, kind := range []merchant.Kind{merchant.TransferWallet, merchant.SeamlessWallet} {
		m, err := w.AddMerchant(t.Context(), uniqueName("casino"), "--wallet-kind", string(kind))
		require.NoError(t, err)
		for i, stay := range []int{0, 0, 4} {
			p := (&casino{m, t, w}).player(fmt.Sprint(kind, i), purse)
			ps.all = append(ps.all, &punter{player: p, token: p.token("fortune_ox"), stay: stay, seen: map[punterScreen]bool{}})
		}
	}
	var welcome context.Context
	welcome, ps.leave = context.WithCancel(t.Context())
	for _, p := range ps.all {
		ps.playing.Go(func() {
			for t.Context().Err() == nil {
				if err := p.visit(t.Context(), welcome); err != nil {
					time.Sleep(500 * time.Millisecond)
					continue
				}
				select {
				case <-welcome.Done():
					return
				case <-time.After(3 * time.Second):
				}
			}
		})
	}
	t.Cleanup(ps.playing.Wait)
	ps.awaitRounds(3)
	return ps
}

// visit returns nil only with no round open and no spin unanswered.
func (p *punter) visit(ctx, welcome context.Context) error {
	conn, err := bot.Dial(ctx, p.world.Centrifugo.WSURL, p.token)
	if err != nil {
		return err
	}
	defer conn.Close()
	state, err := conn.Recover(ctx)
	if err == nil && state.Open != nil {
		err = p.finishRound(ctx, conn, *state.Open)
	}
	for rounds := 0; err == nil; rounds++ {
		if p.unanswered == "" {
			if welcome.Err() != nil || (p.stay > 0 && rounds >= p.stay) {
				break
			}
			p.unanswered = rand.Text()
		}
		var reply bot.Reply
		if reply, err = conn.Spin(ctx, p.unanswered, conn.Welcome.BetLevels[0]); err != nil {
			break
		}
		if p.unanswered = ""; reply.Reason == "" {
			err = p.finishRound(ctx, conn, reply.Step)
		} else if reply.Reason == protocol.ReasonRoundOpen {
			err = errors.New("a round is open")
		}
		time.Sleep(50 * time.Millisecond)
	}
	return err
}

func (p *punter) finishRound(ctx context.Context, conn *bot.Conn, step bot.Step) error {
	for {
		p.mu.Lock()
		p.seen[punterScreen{step.Round, step.Step, step.Bet, step.StepWin}] = true
		p.mu.Unlock()
		reply, err := conn.Ack(ctx, step)
		if err != nil || reply.EndsRound() {
			return err
		}
		step = reply.Step
	}
}

func (p *punter) screens() []punterScreen {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Keys(p.seen))
}

func (p *punter) rounds() int {
	return len(slices.DeleteFunc(p.screens(), func(s punterScreen) bool { return s.Step > 0 }))
}

// screens returns all that the bots have been shown so far.
func (ps *punters) screens() (all []punterScreen) {
	for _, p := range ps.all {
		all = append(all, p.screens()...)
	}
	return all
}

// awaitRounds waits until every bot has begun so many more.
func (ps *punters) awaitRounds(more int) {
	ps.t.Helper()
	goals := make([]int, len(ps.all))
	for i, p := range ps.all {
		goals[i] = p.rounds() + more
	}
	for i, p := range ps.all {
		eventually(ps.t, p.name+" has played on", func() bool { return p.rounds() >= goals[i] })
	}
}

// leaveWithExactBalances holds the bots' own record against the ledger and against the merchants' books.
func (ps *punters) leaveWithExactBalances() {
	t, database := ps.t, ps.all[0].world.DB
	t.Helper()
	ps.leave()
	gone := make(chan struct{})
	go func() { ps.playing.Wait(); close(gone) }()
	receive(t, "the bots to leave", gone)
	eventually(t, "all money is home", func() bool {
		return testbed.Get[bool](t, database, `SELECT NOT EXISTS(SELECT 1 FROM session WHERE open_uid IS NOT NULL) AND NOT EXISTS(SELECT 1 FROM transfer WHERE next_try_at IS NOT NULL)`)
	})
	assert.ElementsMatch(t, ps.screens(), storedScreens(t, database))
	for _, p := range ps.all {
		balance := purse
		for _, s := range p.screens() {
			if balance += s.Win; s.Step == 0 {
				balance -= s.Bet
			}
		}
		assert.Equal(t, balance, p.merchantBalance(), p.name)
	}
	assert.Subset(t, testbed.Column[string](t, database, `SELECT DISTINCT kind FROM transfer WHERE status = 'done'`), []string{"deposit", "cashout", "bet", "win"})
}

func storedScreens(t *testing.T, database *db.DB) []punterScreen {
	t.Helper()
	stored, err := db.All(t.Context(), database, func(s *punterScreen) []any { return []any{&s.Round, &s.Step, &s.Bet, &s.Win} },
		`SELECT r.id, s.step, r.bet, s.win + s.jackpot_win FROM round r JOIN round_step s ON s.round_id = r.id`)
	require.NoError(t, err)
	return stored
}
