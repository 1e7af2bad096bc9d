package engine

import (
	"math/bits"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

// Jackpot holds the terms of a game's progressive pool. The engine says which
// step wins it; the pool itself is the caller's.
type Jackpot struct {
	// Contribution is the part of each bet that feeds the pool, in 1/10000.
	Contribution int64
	// FullBet is the smallest bet that wins the whole pool, or 0 if any does.
	FullBet int64
}

// Jackpot returns the game's jackpot terms, if it has a jackpot.
func (p *Paytable) Jackpot() (Jackpot, bool) {
	return p.rules.Jackpot.Jackpot, p.rules.Jackpot.Count > 0
}

// Share returns the part of amount, a pool or its seed money, that goes with a
// bet: bet/FullBet of it, rounded down, and at most all of it. Neither argument
// may be negative.
func (j Jackpot) Share(amount, bet int64) int64 {
	if bet >= j.FullBet {
		return amount
	}
	high, low := bits.Mul64(uint64(amount), uint64(bet))
	share, _ := bits.Div64(high, low, uint64(j.FullBet))
	return int64(share)
}

// showsJackpot reports whether a line starts with enough of the trigger symbol itself, or without
// lines whether it is on each of the first reels. Wilds do not stand in, and the run need not pay.
func (r *rules) showsJackpot(s *screen) bool {
	return r.reached(s.counts)&jackpotLane != 0 && r.triggersLineUp(s)
}

func (r *rules) triggersLineUp(s *screen) bool {
	cells := r.landed(s, setOf(r.Jackpot.Symbol))
	for bank := range r.banks {
		if r.scatterRuns(bank, cells)[r.Jackpot.Count] != 0 {
			return true
		}
	}
	return r.Evaluator != Lines
}

func (r *rules) readJackpot(n *jsonfile.Node) {
	if !n.Present() {
		return
	}
	n.Object("contribution", "fullBet", "trigger")
	r.Jackpot.Contribution = n.Get("contribution").Integer(0, 10_000)
	r.Jackpot.FullBet = n.Get("fullBet").IntegerOr(0, 1, MaxBet)

	trigger := n.Get("trigger")
	trigger.Object("symbol", "count")
	r.Jackpot.Symbol = r.readSymbol(trigger.Get("symbol"))
	r.Jackpot.Count = int(trigger.Get("count").Integer(1, int64(r.Cols)))
}
