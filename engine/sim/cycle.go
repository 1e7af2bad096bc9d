package sim

import (
	"context"
	"math/big"
	"slices"

	"github.com/slotd/slotd/engine"
)

// Whole is a whole number in decimal digits. It is text, since few readers of JSON keep more than 15 digits of a number.
type Whole string

// Cycle is the equally likely ways in which a first screen can come about.
type Cycle struct {
	// Size is the product of all that follows.
	Size Whole `json:"size"`
	// Stops has the length of each strip, or 1 for a reel that is all wild or turns with another.
	Stops []int `json:"stops"`
	// Heights has the sum of the weights of each reel's heights, if any are drawn.
	Heights []int64 `json:"heights,omitempty"`
	// Draws is the least factor that makes every prize's hits whole, where a prize depends on
	// a drawn multiplier of a wild, or on the chosen symbol. It is left out if it is 1.
	Draws Whole `json:"draws,omitempty"`

	size *big.Rat
}

func newCycle(table *engine.Table, r *engine.Rules, free bool, counted *engine.Odds) *Cycle {
	c, size := &Cycle{}, big.NewInt(1)
	c.Stops, _ = choices(table, r, free)
	for col, stops := range c.Stops {
		if size.Mul(size, big.NewInt(int64(stops))); r.HeightsDrawn() {
			c.Heights = append(c.Heights, r.Heights[col].Total())
			size.Mul(size, big.NewInt(c.Heights[col]))
		}
	}
	c.size = new(big.Rat).SetInt(size)
	for _, win := range slices.Concat(slices.Concat(counted.Wins, counted.Expanded)...) {
		if win.Fraction != nil {
			c.size.Mul(c.size, new(big.Rat).SetInt(new(big.Rat).Mul(c.size, win.Fraction).Denom()))
		}
	}
	if c.Size = Whole(c.size.RatString()); c.size.Num().Cmp(size) != 0 {
		c.Draws = Whole(new(big.Int).Quo(c.size.Num(), size).String())
	}
	return c
}

func (c *Cycle) hits(perSpin *big.Rat) Whole {
	if perSpin == nil {
		return "0"
	}
	return Whole(new(big.Rat).Mul(c.size, perSpin).RatString())
}

// FirstScreen is the function [FirstScreen] with the hits per cycle. It enumerates the prizes that have no closed form, within the options' limit.
func (c *Counter) FirstScreen(ctx context.Context, free bool, o ExactOptions) (Odds, error) {
	odds, err := (&enumerator{Counter: c, options: o}).cycleOdds(ctx, free)
	if free && err == nil {
		odds.PerRound, odds.Multiplier = c.freeSpinsWorth()
	}
	return odds, err
}

func (c *enumerator) cycleOdds(ctx context.Context, free bool) (Odds, error) {
	r, rounded := c.rules.In(free), FirstScreen(c.table, free)
	counted, tooMany := c.table.OddsInFractions(free)
	if tooMany != nil || counted.Uncounted != rounded.Uncounted {
		rounded.NoCycle = "the symbols can lie in too many ways to count in whole numbers"
		return rounded, nil //nolint:nilerr // NoCycle reports it.
	}
	screens, err := c.wholeCensus(ctx, free, counted.Wins == nil)
	why := WhyNotExact(err)
	switch {
	case err != nil && why == "":
		return Odds{}, err
	case counted.Wins != nil:
	case err != nil:
		counted.Uncounted += ", and " + why
	default:
		counted.Wins, counted.Uncounted = screens.expected(r), ""
	}
	odds := newOdds(r, &counted, newCycle(c.table, c.rules, free, &counted))
	if screens != nil {
		odds.Wins = odds.Cycle.hits(screens.fraction(screens.hits))
	}
	return odds, nil
}

// wholeCensus returns the census of first screens, if its sums are whole numbers without rounding.
func (c *enumerator) wholeCensus(ctx context.Context, free, withWins bool) (*census, error) {
	r := c.rules.In(free)
	switch {
	case free && !c.rules.Chosen.Symbols.IsZero():
		return nil, refuse("a symbol is chosen")
	case drawsFactors(r):
		return nil, refuse("the wilds' multipliers are drawn")
	}
	screens, err := c.hitRate(ctx, free)
	if withWins && err == nil {
		screens, err = c.firstScreens(ctx, free, engine.NoSymbol)
	}
	if err != nil {
		return nil, err
	}
	most := screens.weight
	for _, sum := range screens.wins {
		most = max(most, sum.times)
	}
	if most >= 1<<53 {
		return nil, refuse("the cycle is too long to count screen by screen")
	}
	return screens, nil
}

func drawsFactors(r *engine.Rules) bool {
	return slices.ContainsFunc(r.Wilds, func(w engine.Wild) bool { return slices.ContainsFunc(w.Multipliers, engine.Weights.Drawn) })
}

func (c *census) fraction(weight float64) *big.Rat { return big.NewRat(int64(weight), int64(c.weight)) }

// expected returns the wins as a closed form would.
func (c *census) expected(r *engine.Rules) [][]engine.Expected {
	highest := r.Rows * r.Cols
	if r.Evaluator == engine.Lines || r.Evaluator == engine.Ways {
		highest = r.Cols
	}
	wins := make([][]engine.Expected, len(r.PaysByCount))
	for sym := range wins {
		for count := range highest + 1 {
			sum := c.wins[prizeKey{engine.Symbol(sym), count}]
			wins[sym] = append(wins[sym], engine.Expected{Times: sum.times / c.weight, Pay: sum.pay / c.weight, Fraction: c.fraction(sum.times)})
		}
	}
	return wins
}

// freeSpinsWorth returns the mean number of free spins in a round, and the mean multiplier of their first screens.
// Both are 0 if either is unknown, or if a prize's multiplier depends on its screen or on earlier spins.
func (c *Counter) freeSpinsWorth() (perRound, multiplier float64) {
	r := c.rules.In(true)
	byScreen := r.FullReels.Symbols != 0 || r.MultiplierSymbol.Symbol != engine.NoSymbol && !r.MultiplierSymbol.WholeSpin
	if byScreen || changesFirstScreens(c.rules) != "" || c.rules.Cascade.ScattersEveryScreen || r.Cascade.ScattersEveryScreen {
		return 0, 0
	}
	main, free := firstScreens(c.table, c.rules)
	if main.awards == nil || free.awards == nil {
		return 0, 0
	}
	_, perRound = withFreeSpins(c.rules, &main, &free)
	return perRound, float64(r.Cascade.Multipliers[0]) * r.MeanSpinFactor(true)
}
