package parsheet

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// planWater lists the runs of the controller, and tries each for a round to see that it will be accepted.
func (s *Sheet) planWater(ctx context.Context, game *engine.Game, tables []*engine.Table, o *Options) (runs []sim.WaterOptions, err error) {
	if len(o.Water.Targets) == 0 {
		return nil, nil
	}
	var styles []string
	for _, table := range tables {
		styles = append(styles, styleOf(table.ID()))
	}
	slices.Sort(styles)
	styles = slices.Compact(styles)
	anySteered := slices.ContainsFunc(styles, func(style string) bool { return steered(game, style) })
	for _, style := range styles {
		if anySteered && !steered(game, style) {
			s.warn(NotSteered, style, "It has one table, so there is nothing for the water level to steer.")
			continue
		}
		for _, target := range o.Water.Targets {
			run := sim.WaterOptions{Style: style, Target: int64(target), Threshold: o.Water.Threshold, Seed: o.Seed, Rounds: min(o.Water.Rounds, 1)}
			if _, err := sim.Water(ctx, game, run); err != nil {
				return nil, err
			}
			run.Rounds = o.Water.Rounds
			runs = append(runs, run)
		}
	}
	return runs, nil
}

func steered(game *engine.Game, style string) bool {
	low, _ := game.TableFor(style, engine.Low)
	high, _ := game.TableFor(style, engine.High)
	return low != high
}

// playWater makes the runs side by side, since each can use only one core.
func playWater(ctx context.Context, game *engine.Game, runs []sim.WaterOptions, o *Options) ([]sim.WaterResult, error) {
	if len(runs) == 0 {
		return nil, nil
	}
	var (
		results  = make([]sim.WaterResult, len(runs))
		progress = o.begin("water level")
		mu       sync.Mutex
		played   int64
	)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(o.Workers, 0), runtime.GOMAXPROCS(0)))
	for i, run := range runs {
		var told int64
		run.Progress = func(done, total int64) {
			mu.Lock()
			defer mu.Unlock()
			played, told = played+done-told, done
			progress(played, total*int64(len(runs)))
		}
		group.Go(func() (err error) {
			if results[i], err = sim.Water(ctx, game, run); err != nil {
				return fmt.Errorf("steer %s: %w", run.Style, err)
			}
			return nil
		})
	}
	return results, group.Wait()
}
