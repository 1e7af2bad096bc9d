package chaos

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const startingBalance money.Amount = 1_000_000_000_000

// player is a bot who plays, repeats itself, makes mistakes, drops and returns.
type player struct {
	name     string
	merchant *cluster.Merchant
	currency string
	dice     *rand.Rand
	launches map[ids.Game]sandbox.Launch
	// unanswered is a spin in each game whose outcome is unknown. It is sent again, as a client must.
	unanswered map[ids.Game]*spin
	playerLog  playerLog
	// bookShare is the percentage of its visits that are made by visitBook.
	bookShare int
	visitBook func(context.Context) error
	// sayLeaving tells the platform that a connection's player is going.
	sayLeaving func(context.Context, ids.Client)
	// deposit has it pay in at its merchant.
	deposit func(context.Context)
	// grant is the latest free rounds that it was given. It goes on asking for them when they are gone.
	grant atomic.Pointer[grant]
	// visits says whose turn it is among the games, so that even a short run plays them all.
	visits   int
	betModes map[ids.Game][]catalog.BetMode
	// modeBan is set, to when that began, while its market certainly forbids them.
	modeBan atomic.Pointer[time.Time]

	uid                  ids.Player
	gifts                money.Amount // What the operator has given it. The bot does not know.
	prizes               money.Amount // What the promoDriver works out that it has won.
	wasFrozen, wasBarred atomic.Bool
	playedOnceMore       bool
}

func newPlayer(name string, m *cluster.Merchant, dice *rand.Rand) *player {
	return &player{
		name: name, merchant: m, dice: dice, playerLog: newPlayerLog(),
		launches: map[ids.Game]sandbox.Launch{}, unanswered: map[ids.Game]*spin{},
	}
}

func (p *player) register(ctx context.Context) (err error) {
	if _, err := p.merchant.TopUpIn(ctx, p.currency, p.name, int64(startingBalance)); err != nil {
		return err
	}
	for _, game := range games {
		if p.launches[game], err = p.merchant.Launch(ctx, p.name, string(game)); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) chance(percent int) bool { return p.dice.IntN(100) < percent }

func (p *player) upTo(d time.Duration) time.Duration { return time.Duration(p.dice.Int64N(int64(d))) }

// play visits until ctx ends. Between visits the bot is away for less than the
// grace, for about as long, or for longer than a round waits.
func (p *player) play(ctx context.Context) {
	for away := p.upTo(time.Second); sleep(ctx, away); {
		away = time.Second
		visit := p.visitSlots
		if p.chance(p.bookShare) {
			visit = p.visitBook
		}
		if visit(ctx) == nil {
			away = []time.Duration{0, 3 * time.Second, 4 * time.Second, 12 * time.Second}[p.dice.IntN(4)] + p.upTo(1500*time.Millisecond)
		}
	}
}

func (p *player) visitSlots(ctx context.Context) error {
	moves := 3 + p.dice.IntN(120) // So it often leaves in the middle of a round.
	p.visits++
	return p.visit(ctx, games[p.visits%len(games)], func(*bot.Step) bool { moves--; return moves >= 0 })
}

// playOnceMore visits until the bot has played a round to its end.
func (p *player) playOnceMore(ctx context.Context) {
	for before := p.playerLog.finished; p.playerLog.finished == before; {
		err := p.visit(ctx, games[0], func(open *bot.Step) bool { return open != nil || p.playerLog.finished == before })
		if err != nil && !sleep(ctx, time.Second) {
			p.playerLog.complain("could not play after the faults had stopped: %v", err)
			return
		}
	}
	p.playedOnceMore = true
}

func (p *player) connect(ctx context.Context, game ids.Game) (*bot.Conn, error) {
	p.playerLog.autoSettle = p.chance(50)
	conn, err := bot.DialWith(ctx, p.launches[game].WSURL, bot.Hello(p.launches[game].Token, !p.playerLog.autoSettle))
	closed, _ := errors.AsType[bot.ClosedError](err)
	frozen := p.wasFrozen.Load() && protocol.Disconnect(closed) == protocol.Denied("player frozen") // The last round shows that it has ended.
	barred := p.wasBarred.Load() && protocol.Disconnect(closed) == protocol.Denied("the merchant refused the player")
	if err == nil {
		p.playerLog.seamless = conn.Welcome.Seamless
	}
	if !frozen && !barred && (closed.Code == protocol.NoBalance.Code || closed.Code == protocol.Denied("").Code) {
		p.playerLog.complain("was turned away: %v", err)
	}
	return conn, err
}

// visit connects, moves for as long as stay says, and leaves.
func (p *player) visit(ctx context.Context, game ids.Game, stay func(open *bot.Step) bool) error {
	conn, err := p.connect(ctx, game)
	if err != nil {
		return err
	}
	defer p.leave(ctx, conn)

	state, err := conn.Recover(ctx)
	if err != nil {
		return err
	}
	p.playerLog.recovered(state)
	open := state.Open
	for stay(open) && sleep(ctx, p.upTo(60*time.Millisecond)) {
		if open, err = p.move(ctx, conn, open); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// leave hangs up. Now and then the bot presses Leave too, so that its next visit meets a cash-out under way.
func (p *player) leave(ctx context.Context, conn *bot.Conn) {
	conn.Close()
	if p.chance(25) {
		p.sayLeaving(ctx, conn.Client)
	}
}

// move sends one command, and returns the step that the bot then has on its screen.
func (p *player) move(ctx context.Context, conn *bot.Conn, open *bot.Step) (*bot.Step, error) {
	game, levels := conn.Welcome.Game, conn.Welcome.BetLevels
	bet := levels[p.dice.IntN(len(levels))]
	if p.chance(1) {
		p.deposit(ctx)
	}
	switch free := p.grant.Load(); {
	case p.unanswered[game] != nil:
		return p.spin(ctx, conn, p.unanswered[game], open)
	case p.playerLog.commitment(game) != fair.Hex{} && p.chance(4):
		return p.changeSeed(ctx, conn, open)
	case p.chance(4):
		return p.spin(ctx, conn, p.playerLog.newSpin(game, bet+1), open) // Not a level.
	case open == nil && free != nil && p.chance(15):
		s := p.playerLog.newSpin(game, free.Bet)
		s.grant = free.ID
		return p.spin(ctx, conn, s, open)
	case open == nil || p.chance(4):
		return p.spin(ctx, conn, p.newSpin(game, bet), open) // Refused if a round is open.
	case p.chance(5):
		return p.spin(ctx, conn, p.playerLog.spins[open.ReqID], open) // A repeat.
	case p.chance(8):
		wrong := *open
		wrong.Step += []int{-1, 2}[p.dice.IntN(2)] // Not 1, which an unanswered ack may have made right.
		return open, p.ackWrongly(ctx, conn, wrong)
	}
	return p.ack(ctx, conn, *open)
}

func (p *player) spin(ctx context.Context, conn *bot.Conn, s *spin, open *bot.Step) (*bot.Step, error) {
	if s == nil {
		p.playerLog.complain("was shown a round that it never asked for")
		return nil, errors.New("a strange round")
	}
	ban, isNew := p.modeBan.Load(), s.knowledge == refused
	reply, err := conn.SendSpin(ctx, protocol.Spin{ReqID: s.reqID, Bet: s.bet, Mode: s.mode, Grant: s.grant, Commitment: s.commitment})
	p.playerLog.spun(s, reply, err)
	if isNew && s.knowledge == done && s.mode != "" && ban != nil && ban == p.modeBan.Load() {
		p.playerLog.complain("started a round in the mode %s, which its market had forbidden", s.mode)
	}
	if err != nil {
		p.unanswered[s.game] = s
		return nil, err
	}
	delete(p.unanswered, s.game)
	if reply.Reason == protocol.ReasonSeedChanged {
		p.renewSeed(ctx, s.game)
	}
	if reply.Reason != "" {
		return open, nil
	}
	return stillOpen(reply), nil
}

func stillOpen(reply bot.Reply) *bot.Step {
	if reply.EndsRound() {
		return nil
	}
	return &reply.Step
}

func (p *player) ack(ctx context.Context, conn *bot.Conn, step bot.Step) (*bot.Step, error) {
	reply, err := conn.Ack(ctx, step)
	p.playerLog.acked(step, reply, err)
	if err != nil {
		return nil, err
	}
	return stillOpen(reply), nil
}

func (p *player) ackWrongly(ctx context.Context, conn *bot.Conn, step bot.Step) error {
	_, err := p.ack(ctx, conn, step)
	if err == nil {
		p.playerLog.complain("had an ack of step %d of round %d accepted out of turn", step.Step, step.Round)
	}
	if errors.Is(err, protocol.ErrStaleStep) {
		return nil
	}
	return err
}
