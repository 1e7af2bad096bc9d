package chaos

import (
	"errors"
	"fmt"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// knowledge is what a bot knows of a command that it may have sent several times. It only grows.
type knowledge int

const (
	refused knowledge = iota // Every sending was refused, so it must have had no effect.
	unknown                  // A sending went unanswered.
	done                     // The platform said that it was carried out.
)

// effect is a command's fate, and the balance that came with its one clear answer.
type effect struct {
	knowledge
	balance *money.Amount
	// mayEnd says that it was sent with autoSettle and not refused, so it may have paid the step that it revealed.
	mayEnd bool
}

func (e *effect) learn(carriedOut, autoSettle bool, balance *money.Amount, err error) {
	switch {
	case err == nil && carriedOut:
		if e.knowledge == refused { // Otherwise this answer is a repeat, and its balance a later one.
			e.balance = balance
		}
		e.knowledge, e.mayEnd = done, e.mayEnd || autoSettle
	case err != nil && !errors.As(err, &protocol.Error{}):
		e.knowledge, e.mayEnd = max(e.knowledge, unknown), e.mayEnd || autoSettle
	}
}

type spin struct {
	reqID string
	game  ids.Game
	bet   money.Amount
	mode  string
	grant ids.FreeGrant
	// commitment is the same in every sending.
	commitment fair.Hex
	effect
}

func (s *spin) cost() money.Amount {
	if s.grant != 0 {
		return 0
	}
	return s.bet
}

type stepKey struct {
	round ids.Round
	step  int
}

// playerLog is a bot's own record, made only from what it sent and received.
type playerLog struct {
	spins      map[string]*spin
	acks       map[stepKey]*effect
	steps      []bot.Step
	balances   []money.Amount // Those that came with a recover.
	finished   int            // How many rounds it saw settled.
	modesOff   int            // How often it was refused a bet mode.
	complaints []string
	autoSettle bool // Whether its present connection has asked for that.
	seamless   bool // Whether that one's balances are the merchant's, which the ledger does not have.
	// These two are the operator's part of the record.
	gifts  money.Amount
	rebate money.Rate
	// sportsNet is what the book should have added to its balance.
	sportsNet money.Amount

	// seeds is empty unless its merchant is provably fair, which one with alwaysFair never stops being.
	seeds                        map[ids.Game]*bot.SeedKeeper
	alwaysFair                   bool
	seedsChanged, changesRefused int         // At its own wish; and for an open round.
	revealedEarly                []ids.Round // Those that were open before a change of seeds, and after it.
}

func newPlayerLog() playerLog {
	return playerLog{spins: map[string]*spin{}, acks: map[stepKey]*effect{}, seeds: map[ids.Game]*bot.SeedKeeper{}}
}

func (d *playerLog) complain(format string, args ...any) {
	d.complaints = append(d.complaints, fmt.Sprintf(format, args...))
}

func (d *playerLog) newSpin(game ids.Game, bet money.Amount) *spin {
	s := &spin{reqID: fmt.Sprint("spin-", len(d.spins)), game: game, bet: bet, commitment: d.commitment(game)}
	d.spins[s.reqID] = s
	return s
}

func (d *playerLog) saw(step *bot.Step) {
	if step == nil {
		return
	}
	if d.steps = append(d.steps, *step); step.Final {
		d.finished++
	}
	if step.Final && (!d.autoSettle || step.HasNext || step.StepWin != 0) {
		d.complain("had round %d ended without an ack of step %d", step.Round, step.Step)
	}
}

func (d *playerLog) recovered(state bot.Reply) {
	if !d.seamless {
		d.balances = append(d.balances, state.Balance)
	}
	d.saw(state.Open)
}

func (d *playerLog) inLedger(balance money.Amount) *money.Amount {
	if d.seamless {
		return nil
	}
	return &balance
}

func (d *playerLog) spun(s *spin, reply bot.Reply, err error) {
	s.learn(reply.Reason == "" || reply.Reason == protocol.ReasonSettled, d.autoSettle, d.inLedger(reply.Balance), err)
	switch {
	case err == nil && reply.Reason == "":
		d.saw(&reply.Step)
	case err == nil && reply.Reason == protocol.ReasonModeOff:
		d.modesOff++
	}
}

func (d *playerLog) acked(step bot.Step, reply bot.Reply, err error) {
	key := stepKey{step.Round, step.Step}
	if d.acks[key] == nil {
		d.acks[key] = &effect{}
	}
	if err == nil && d.acks[key].knowledge == done {
		d.complain("had its ack of step %d of round %d accepted twice", key.step, key.round)
	}
	d.acks[key].learn(true, d.autoSettle, d.inLedger(reply.Balance), err)
	if err == nil && reply.Settled {
		d.finished++
	} else if err == nil {
		d.saw(&reply.Step)
	}
}
