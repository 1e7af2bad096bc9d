package stripgen

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// A search makes one style's tables. It stops at its first error, after which
// its steps do nothing, so that they can be read without a check between them.
type search struct {
	ctx      context.Context
	paytable *engine.Paytable
	rules    *engine.Rules
	style    *style
	options  Options
	base     *engine.Table // in a bet mode, the table whose counterpart is being made
	random   *rand.Rand
	err      error
}

func newSearch(ctx context.Context, t *Targets, style *style, o Options) *search {
	// Seeded by name, so that one style's targets have no effect on another's strips.
	name := fnv.New64a()
	_, _ = name.Write([]byte(style.String()))
	return &search{ctx: ctx, paytable: t.paytable, rules: &t.rules, style: style, options: o, random: rand.New(rand.NewPCG(t.Seed, name.Sum64()))}
}

// A trial is strips with what a run on them showed.
type trial struct {
	reels   engine.Reels // those of each frame, one after the other
	table   *engine.Table
	figures figures
	run     sim.Result
	counted bool // its RTP is exact
}

// freshSeed returns a seed that is easy to copy into `slotd simulate`.
func (s *search) freshSeed() uint64 { return s.random.Uint64N(1_000_000_000_000) }

// frameOf returns the constraints on one of a trial's strips, and its reel.
func (s *search) frameOf(strip int) (*frame, int) {
	return &s.style.frames[strip/s.rules.Cols], strip % s.rules.Cols
}

// set returns the strips of one frame.
func (s *search) set(reels engine.Reels, frame int) engine.Reels {
	return reels[frame*s.rules.Cols:][:s.rules.Cols]
}

// table takes no notice of the tier in a bet mode, whose table is that of s.base.
func (s *search) table(tier engine.Tier, reels engine.Reels) (table *engine.Table) {
	strips := engine.Strips{Reels: s.set(reels, 0)}
	if len(s.style.frames) > 1 {
		strips.FreeReels = s.set(reels, 1)
	}
	var err error
	if s.base != nil {
		table, err = s.base.NewMode(s.style.mode, strips)
	} else {
		table, err = s.paytable.NewTable(engine.TableID(s.style.name, tier), strips)
	}
	if err != nil {
		panic(fmt.Errorf("stripgen: the constraints let through impossible strips: %w", err))
	}
	return table
}

func (s *search) play(tier engine.Tier, reels engine.Reels, o sim.Options) trial {
	t := trial{reels: reels, table: s.table(tier, reels)}
	o.Workers = s.options.Workers
	if s.err == nil {
		t.run, s.err = sim.MonteCarlo(s.ctx, t.table, o)
	}
	if s.err == nil {
		var uncounted error
		if t.figures, uncounted = figuresOf(t.table, s.rules, t.run); uncounted != nil && s.style.goals[jackpotOneIn] != (span{}) {
			s.err = fmt.Errorf("jackpotOneIn: %w", uncounted)
		}
	}
	return t
}

const (
	// maxMeasuredRounds gives an interval of ±0.1 up to maxVolatility.
	maxMeasuredRounds = 4_000_000_000
	maxVolatility     = 32
	// longMeasuring is after how many rounds a measurement tells how far it is.
	longMeasuring = 300_000_000
)

// measure plays strips on a new seed until their RTP is known to within so many points.
func (s *search) measure(tier engine.Tier, reels engine.Reels, precision float64) trial {
	id, told := s.table(tier, reels).ID(), int64(0)
	t := s.play(tier, reels, sim.Options{Seed: s.freshSeed(), Rounds: maxMeasuredRounds, Precision: precision, Progress: func(done, total int64) {
		if done >= told+longMeasuring && s.options.Progress != nil {
			told = done
			s.options.Progress(fmt.Sprintf("%s, measuring: %d of about %d million rounds", id, done/1e6, total/1e6))
		}
	}})
	s.count(&t, 1)
	return t
}

// count gives a trial its exact RTP, if that has a closed form or takes at most so many combinations.
func (s *search) count(t *trial, combinations float64) {
	if s.err != nil {
		return
	}
	exact, err := sim.Exact(s.ctx, t.table, sim.ExactOptions{Limit: combinations, Workers: s.options.Workers})
	if err != nil && !errors.Is(err, sim.ErrNotExact) {
		s.err = err
	}
	if err == nil && t.run.GivesWayTo(exact.RTP) {
		t.figures.setReturn(exact.RTP, exact.Split.Features())
		t.counted = !t.run.CapMatters()
	}
}

func (s *search) report(step string, t trial) {
	if s.err != nil || s.options.Progress == nil {
		return
	}
	parts := []string{fmt.Sprintf("rtp %.2f%% ±%.2f", t.figures[rtp], t.run.Margin)}
	for f, goal := range s.style.goals {
		if goal != (span{}) {
			parts = append(parts, about[f].key+" "+figure(f).format(t.figures[f]))
		}
	}
	s.options.Progress(fmt.Sprintf("%s, %s: %s", t.table.ID(), step, strings.Join(parts, ", ")))
}
