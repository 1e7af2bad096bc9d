package parsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/base/money"
)

// What a report assumes unless it is told otherwise. The last three are those of a newly added game.
const (
	DefaultBankroll    int64        = 100
	DefaultJackpotSeed money.Amount = 100_000
	DefaultTarget      money.Rate   = 9700
	DefaultThreshold   int64        = 500
)

// Options choose what to study. Nothing has a default: a zero leaves its part out.
type Options struct {
	// Tables and Styles narrow the study to the tables that either names. A style has its bet modes, and a table does not. Without both, it has all.
	Tables, Styles []string

	Seed uint64
	// Rounds is how many to play on each table, or with Precision the most.
	Rounds int64
	// FewerBuys plays only as many bought features as are the same work.
	FewerBuys bool
	// Precision ends a table's run once the RTP's interval is within so many points either side.
	Precision float64
	// Confidence is the level of every interval, and of the volatility index. It alone has a default.
	Confidence sim.Confidence
	// Measured has, by table, runs that were made already. Those tables are not played again.
	Measured map[string]sim.Result

	Exact Exactness
	// Bankroll is what a player brings, in bets.
	Bankroll int64
	// JackpotSeed is what the house adds to the pool after a win.
	JackpotSeed money.Amount
	Water       WaterOptions
	// Checks are passed on to the sheet.
	Checks []Check

	// Workers is the number of goroutines. 0 means one to a core.
	Workers int
	// Progress, if set, is called by one goroutine at a time. A total of 0 is unknown.
	Progress func(label string, done, total int64)
}

// Exactness says whether to work out each table's RTP without chance.
type Exactness int

// With ExactIfPossible, a table that has no exact answer gets [Table.NotExact].
// With ExactOrFail, the study ends with [sim.ErrNotExact] before it plays a round.
const (
	SkipExact Exactness = iota
	ExactIfPossible
	ExactOrFail
)

// WaterOptions ask for a run of the controller for each target, on each style of the chosen tables.
type WaterOptions struct {
	Targets []money.Rate
	// Threshold is in bets.
	Threshold int64
	Rounds    int64
}

// choose returns the tables to study, in the order of [Sheet.Tables].
func (o *Options) choose(game *engine.Game) ([]*engine.Table, error) {
	var chosen []*engine.Table
	var ids []string
	all := len(o.Tables)+len(o.Styles) == 0
	for _, mode := range append([]engine.BetMode{{}}, game.BetModes()...) {
		for _, style := range game.Styles() {
			for _, tier := range engine.Tiers() {
				table, ok := game.Table(engine.TableID(style, tier))
				if !ok {
					continue
				}
				table, _ = table.InMode(mode.Name) // Every table has every mode.
				ids = append(ids, table.ID())
				if all || slices.Contains(o.Styles, style) || slices.Contains(o.Tables, table.ID()) {
					chosen = append(chosen, table)
				}
			}
		}
	}
	if err := checkNames("table", o.Tables, ids); err != nil {
		return nil, err
	}
	return chosen, checkNames("style", o.Styles, game.Styles())
}

func checkNames(kind string, names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("the game has no %s %q: it has %s", kind, name, strings.Join(known, ", "))
		}
	}
	return nil
}

func styleOf(table string) string {
	style, _, _ := strings.Cut(table, ".")
	return style
}

// begin announces a piece of work, and returns its progress.
func (o *Options) begin(label string) sim.Progress {
	if o.Progress == nil {
		return func(_, _ int64) {}
	}
	o.Progress(label, 0, 0)
	return func(done, total int64) { o.Progress(label, done, total) }
}
