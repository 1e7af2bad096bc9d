// Package suite runs the standard benchmarks, each on a new platform of its
// own, and holds the figures against their goals. It reads /proc, so it needs Linux.
package suite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"
)

const game = "fortune_ox"

// Options describes a run of the suite.
type Options struct {
	// Runs is how many times each figure is taken.
	Runs int
	// For is the length of each run, and WarmUp of the unmeasured play before the first.
	For, WarmUp time.Duration
	// Players, if set, replaces each scenario's own number.
	Players             int
	OldClients          bool
	Pace                time.Duration
	BaselineConnections int
	// FewRounds and ManyRounds are the two sizes of history.
	FewRounds, ManyRounds int
	// Bets is how many one result settles.
	Bets int
	// Profile, if set, is a folder for each run's profiles.
	Profile string
	// Dir receives the servers' data and every log.
	Dir      string
	Binary   string
	Progress io.Writer
}

type scenario struct {
	name    string
	players int
	measure func(*trial, context.Context) error
}

var scenarios = []scenario{
	{"throughput", 256, (*trial).throughput},
	{"single", 1, (*trial).single},
	{"paced", 1000, (*trial).paced},
	{"storm", 500, (*trial).storm},
	{"overload", 6000, (*trial).overload},
	{"outage", 1000, (*trial).outage},
	{"tournament", 256, (*trial).tournament},
	{"history", 256, (*trial).history},
	{"settlement", 256, (*trial).settlement},
	{"seamless", 256, (*trial).seamless},
	{"fair", 256, (*trial).fair},
}

// Scenarios returns the names that Run takes.
func Scenarios() (names []string) {
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	return names
}

// Run fails only if the scenario could not be carried out. What the platform did wrong is in the result.
func Run(ctx context.Context, name string, o Options) (Result, error) {
	i := slices.Index(Scenarios(), name)
	if i < 0 {
		return Result{}, fmt.Errorf("there is no scenario %q", name)
	}
	if o.Players == 0 || name == "single" {
		o.Players = scenarios[i].players
	}
	o.Dir = filepath.Join(o.Dir, name)
	t := &trial{Options: o, result: &Result{Scenario: name, Players: o.Players}, began: time.Now()}
	if err := t.start(ctx); err != nil {
		return *t.result, fmt.Errorf("start a platform for %s: %w", name, err)
	}
	if err := errors.Join(scenarios[i].measure(t, ctx), ctx.Err(), t.cluster.Stop()); err != nil {
		return *t.result, fmt.Errorf("measure %s: %w", name, err)
	}
	return *t.result, nil
}
