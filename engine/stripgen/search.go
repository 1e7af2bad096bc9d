package stripgen

import (
	"context"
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
	random   *rand.Rand
	err      error
}

func newSearch(ctx context.Context, t *Targets, style *style, o Options) *search {
	// Seeded by name, so that one style's targets have no effect on another's strips.
	name := fnv.New64a()
	_, _ = name.Write([]byte(style.name))
	return &search{ctx: ctx, paytable: t.paytable, rules: &t.rules, style: style, options: o, random: rand.New(rand.NewPCG(t.Seed, name.Sum64()))}
}

// A trial is strips with what a run on them showed.
type trial struct {
	reels   engine.Reels
	figures figures
	run     sim.Result
}

// freshSeed returns a seed that is easy to copy into `slotd simulate`.
func (s *search) freshSeed() uint64 { return s.random.Uint64N(1_000_000_000_000) }

func (s *search) table(tier engine.Tier, reels engine.Reels) *engine.Table {
	table, err := s.paytable.NewTable(engine.TableID(s.style.name, tier), engine.Strips{Reels: reels})
	if err != nil {
		panic(fmt.Errorf("stripgen: the constraints let through impossible strips: %w", err))
	}
	return table
}

func (s *search) play(table *engine.Table, o sim.Options) (t trial) {
	t.reels = table.Strips().Reels
	o.Workers = s.options.Workers
	if s.err == nil {
		t.run, s.err = sim.MonteCarlo(s.ctx, table, o)
	}
	if s.err == nil {
		t.figures, s.err = figuresOf(table, s.rules, t.run)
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
	table, told := s.table(tier, reels), int64(0)
	return s.play(table, sim.Options{Seed: s.freshSeed(), Rounds: maxMeasuredRounds, Precision: precision, Progress: func(done, total int64) {
		if done >= told+longMeasuring && s.options.Progress != nil {
			told = done
			s.options.Progress(fmt.Sprintf("%s, measuring: %d of about %d million rounds", table.ID(), done/1e6, total/1e6))
		}
	}})
}

func (s *search) report(tier engine.Tier, step string, t trial) {
	if s.err != nil || s.options.Progress == nil {
		return
	}
	parts := []string{fmt.Sprintf("rtp %.2f%% ±%.2f", t.figures[rtp], t.run.Margin)}
	for f, goal := range s.style.goals {
		if goal != (span{}) {
			parts = append(parts, about[f].key+" "+figure(f).format(t.figures[f]))
		}
	}
	s.options.Progress(fmt.Sprintf("%s, %s: %s", engine.TableID(s.style.name, tier), step, strings.Join(parts, ", ")))
}
