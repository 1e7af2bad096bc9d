package parsheet

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// Study loads a game and works out what the options ask for. What can be
// refused comes first, so that a mistake does not cost a long run.
func Study(ctx context.Context, files Files, o Options) (*Sheet, error) {
	game, err := engine.Load(files.Paytable, files.Strips)
	if err != nil {
		return nil, err
	}
	tables, err := o.choose(game)
	if err != nil {
		return nil, err
	}
	if err := o.Confidence.Check(); err != nil {
		return nil, err
	}
	s := newSheet(game, files)
	s.Checks, s.Confidence = slices.Clone(o.Checks), o.Confidence.OrDefault()
	runs, err := s.planWater(ctx, game, tables, &o)
	if err != nil {
		return nil, err
	}
	for _, table := range tables {
		s.Tables = append(s.Tables, newTable(table, &s.rules))
	}
	for _, work := range []func(*Table, context.Context, *Options) error{(*Table).solve, (*Table).followPlayers, (*Table).play, (*Table).count} {
		for i := range s.Tables {
			if err := work(&s.Tables[i], ctx, &o); err != nil {
				return nil, err
			}
		}
	}
	for i := range s.Tables {
		s.Tables[i].Jackpot = newJackpot(&s.Tables[i], &s.rules, o.JackpotSeed)
	}
	if s.Water, err = playWater(ctx, game, runs, &o); err != nil {
		return nil, err
	}
	s.review(game, &o)
	return s, nil
}

func newTable(table *engine.Table, rules *engine.Rules) Table {
	t := Table{ID: table.ID(), StatedRTP: statedRTP(table), FirstScreen: sim.FirstScreen(table, false), table: table, counter: sim.NewCounter(table)}
	if mode := table.Mode(); mode.Name != "" {
		t.Mode = &Mode{mode.Name, costOf(mode), mode.Buys}
	}
	main, _ := table.ReelsOf(false)
	free, _ := table.ReelsOf(true)
	ownRules := rules.InFreeSpins != nil || !rules.Chosen.Symbols.IsZero() && !rules.Chosen.LineWins
	if rules.FreeSpins.Enabled && (ownRules || !sameReels(main, free)) {
		t.FreeFirstScreen = new(sim.FirstScreen(table, true))
	}
	return t
}

func sameReels(a, b engine.Reels) bool { return slices.EqualFunc(a, b, slices.Equal) }

// unaskedCombinations is some seconds of enumeration, which is all that a study spends on it unless told to.
const unaskedCombinations = 2e8

// profileScreens is the limit of any other enumeration. It is lower, since every study has a profile,
// and since a game whose RTP has a closed form should not take hours.
var profileScreens = map[Exactness]float64{SkipExact: 2e7, ExactIfPossible: 5e7, ExactOrFail: 2e9}

func (t *Table) solve(ctx context.Context, o *Options) error {
	if o.Exact == SkipExact {
		return nil
	}
	options := sim.ExactOptions{Workers: o.Workers, Progress: o.begin(t.ID + ": exact")}
	if o.Exact == ExactIfPossible {
		options.Limit = unaskedCombinations
	}
	exact, err := t.counter.Exact(ctx, options)
	switch {
	case err == nil:
		t.Exact = &exact
	case errors.Is(err, sim.ErrNotExact) && o.Exact == ExactIfPossible:
		t.NotExact = sim.WhyNotExact(err)
		t.endless = errors.Is(err, engine.ErrEndless)
	default:
		return err
	}
	return nil
}

func (t *Table) followPlayers(ctx context.Context, o *Options) error {
	// Nobody buys a feature thousands of times in a row, and playing that would take longer than the run itself.
	if o.Bankroll == 0 || t.table.Mode().Buys != "" {
		return nil
	}
	o.begin(t.ID + ": bankroll")
	result, err := sim.Bankroll(ctx, t.table, sim.BankrollOptions{Seed: o.Seed, Bets: o.Bankroll, Workers: o.Workers})
	if err != nil {
		return fmt.Errorf("follow players on %s: %w", t.ID, err)
	}
	t.Bankroll = &result
	return nil
}

func (t *Table) play(ctx context.Context, o *Options) error {
	if measured, ok := o.Measured[t.ID]; ok {
		t.MonteCarlo = measured.At(o.Confidence)
		return nil
	}
	if o.Rounds == 0 {
		return nil
	}
	rounds := o.Rounds
	if o.FewerBuys {
		rounds = sim.RoundsIn(t.table.Mode(), rounds)
	}
	result, err := sim.MonteCarlo(ctx, t.table, sim.Options{
		Seed: o.Seed, Rounds: rounds, Precision: o.Precision, Confidence: o.Confidence,
		Workers: o.Workers, Progress: o.begin(t.ID + ": rounds"),
	})
	if err != nil {
		return fmt.Errorf("simulate %s: %w", t.ID, err)
	}
	t.MonteCarlo = &result
	return nil
}

func (t *Table) count(ctx context.Context, o *Options) error {
	counter := t.counter
	if t.counter = nil; t.MonteCarlo == nil && o.Exact == SkipExact {
		return nil
	}
	options := sim.ExactOptions{Limit: profileScreens[o.Exact], Workers: o.Workers, Progress: o.begin(t.ID + ": prizes")}
	prizes, err := counter.FirstScreen(ctx, false, options)
	if t.Prizes = &prizes; err == nil && t.table.Rules().FreeSpins.Enabled {
		t.FreePrizes = new(sim.Odds)
		*t.FreePrizes, err = counter.FirstScreen(ctx, true, options)
	}
	if t.Profile = new(sim.Profile); err == nil {
		*t.Profile, err = counter.Profile(ctx, t.MonteCarlo, o.Confidence, options)
	}
	if err != nil {
		return fmt.Errorf("count the wins of %s: %w", t.ID, err)
	}
	return nil
}
