// Package offline draws a round of a game's folder, from its seed or from chosen stops, and prints it.
//
// It is the only package that may choose a round's stops, and only cmd/slotd may import it. Its tests hold both.
package offline

import (
	"fmt"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/tools/gamedir"
)

// Load reads the game in a folder, and finds one of its tables.
func Load(dir, tableID string) (*engine.Game, *engine.Table, error) {
	files, err := gamedir.Read(dir)
	if err != nil {
		return nil, nil, fmt.Errorf("want a folder with paytable.json and strips.json: %w", err)
	}
	game, err := engine.Load(files.Paytable, files.Strips)
	if err != nil {
		return nil, nil, err
	}
	table, ok := game.Table(tableID)
	if !ok {
		var known []string
		for _, t := range game.AllTables() {
			known = append(known, t.ID())
		}
		return nil, nil, fmt.Errorf("the game has no table %.40q: it has %s", tableID, strings.Join(known, ", "))
	}
	return game, table, nil
}

// Round is a round, with all that it depends on. Amounts are in minor units.
type Round struct {
	Game            string    `json:"game"`
	PaytableVersion int       `json:"paytableVersion"`
	StripsVersion   int       `json:"stripsVersion"`
	Math            fair.Math `json:"math"`
	// Bet is the round's price, and BaseBet what its prizes go by. They differ in a bet mode.
	Bet     int64    `json:"bet"`
	BaseBet int64    `json:"baseBet"`
	Seed    fair.Hex `json:"seed"`
	// ChosenStops has those of the round's first spins, which did not come from the seed.
	ChosenStops [][]int `json:"chosenStops,omitempty"`
	Steps       []Step  `json:"steps"`
	// Win leaves out the jackpot.
	Win int64 `json:"win"`
}

// Step is an [engine.StepAtStops].
type Step struct {
	Phase      engine.Phase  `json:"phase"`
	FreeNo     int           `json:"freeNo"`
	FreeTotal  int           `json:"freeTotal"`
	Stops      []int         `json:"stops,omitempty"`
	Grid       [][]string    `json:"grid"`
	Wins       []engine.Win  `json:"wins"`
	Multiplier int64         `json:"multiplier"`
	Win        int64         `json:"win"`
	Capped     bool          `json:"capped"`
	Jackpot    bool          `json:"jackpot"`
	Extras     engine.Extras `json:"extras,omitzero"`
}

// Draw plays the seed's round on one of the game's tables, with its first spins at any chosen stops.
func Draw(game *engine.Game, table *engine.Table, seed engine.Seed, bet int64, chosen [][]int) (*Round, error) {
	steps, err := table.DrawAtStops(seed, bet, chosen)
	if err != nil {
		return nil, err
	}
	round := &Round{
		Game: game.ID(), PaytableVersion: game.PaytableVersion(), StripsVersion: game.StripsVersion(), Math: fair.MathOf(game, table.ID()),
		Bet: bet, BaseBet: table.BaseBet(bet), Seed: fair.Hex(seed), ChosenStops: chosen,
	}
	for _, s := range steps {
		round.Win += s.Win
		round.Steps = append(round.Steps, Step{
			Phase: s.Phase, FreeNo: s.FreeNo, FreeTotal: s.FreeTotal, Stops: s.Stops, Grid: s.Grid, Wins: s.Wins,
			Multiplier: s.Multiplier, Win: s.Win, Capped: s.Capped(), Jackpot: s.Jackpot, Extras: s.Extras,
		})
	}
	return round, nil
}
