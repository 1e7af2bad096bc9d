package sim

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/engine"
)

// A study of a bankroll follows so many players, each for at most so many rounds per bet that they bring.
const (
	players          = 4000
	roundsPerBet     = 100
	survivalReadings = 100
)

// MaxBankroll is the most bets that [Bankroll] lets a player bring.
const MaxBankroll = 1000

// BankrollOptions describe a player who always makes the same bet, and stops only when they cannot.
type BankrollOptions struct {
	Seed uint64
	// Bets is what they bring.
	Bets    int64
	Workers int
}

// BankrollResult says for how many rounds a bankroll lasts, the jackpot apart.
type BankrollResult struct {
	Bets    int64 `json:"bets"`
	Players int   `json:"players"`
	// Horizon is the round at which a player who still has money is no longer
	// followed. A figure below that equals it means "at least".
	Horizon int64 `json:"horizon"`
	// A tenth of the players are out of money after Unlucky rounds, half after Median, and nine tenths after Lucky.
	Unlucky int64 `json:"unlucky"`
	Median  int64 `json:"median"`
	Lucky   int64 `json:"lucky"`
	// Doubled is the share of players who at some time hold twice what they brought.
	Doubled float64 `json:"doubled"`
	// Survival has, in even steps up to Horizon, the share of players who get to play that round.
	Survival []Point `json:"survival"`
}

// Point is a value after so many rounds.
type Point struct {
	Rounds int64   `json:"rounds"`
	Value  float64 `json:"value"`
}

// Bankroll plays a table as many players would, each until their money is gone.
func Bankroll(ctx context.Context, table *engine.Table, o BankrollOptions) (BankrollResult, error) {
	if o.Bets < 1 || o.Bets > MaxBankroll {
		return BankrollResult{}, fmt.Errorf("want a bankroll of 1 to %d bets, not %d", MaxBankroll, o.Bets)
	}
	r := BankrollResult{Bets: o.Bets, Players: players, Horizon: o.Bets * roundsPerBet}
	bet := table.Rules().BetStep
	lasted, doubled := make([]int64, players), make([]int64, players)
	err := inParallel(ctx, o.Workers, players, func(run *engine.Run, player int) {
		run.Reset(forBankrolls.seed(o.Seed, int64(player)))
		balance, peak, rounds := o.Bets*bet, int64(0), int64(0)
		for ; balance >= bet && rounds < r.Horizon; rounds++ {
			// No horizon can spend this much, and it keeps the sum from overflowing.
			balance = min(balance-bet+run.Round(table).Win, engine.MaxWin)
			peak = max(peak, balance)
		}
		lasted[player], doubled[player] = rounds, oneIf(peak >= 2*o.Bets*bet)
	})
	if err != nil {
		return BankrollResult{}, err
	}

	slices.Sort(lasted)
	r.Unlucky, r.Median, r.Lucky = lasted[players/10], lasted[players/2], lasted[players*9/10]
	for _, did := range doubled {
		r.Doubled += float64(did)
	}
	r.Doubled = percent(r.Doubled, players)
	for step := range int64(survivalReadings + 1) {
		rounds := step * r.Horizon / survivalReadings
		gone, _ := slices.BinarySearch(lasted, rounds)
		r.Survival = append(r.Survival, Point{rounds, percent(float64(players-gone), players)})
	}
	return r, nil
}
